"""Intents: all that a sentence can turn out to mean, with its names and times bound."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal, TypeAlias
from uuid import UUID

from dobby.devices.declaration import Function
from dobby.kitchen_timers.timer import KitchenTimer
from dobby.outside.tools import Call
from dobby.readings.energy import AskEnergy as AskEnergy
from dobby.readings.history_request import AskHistory as AskHistory
from dobby.reminders.reminder import Reminder
from dobby.standing.proviso import Proviso
from dobby.understanding.english.time_phrases import When
from dobby.understanding.reminder_intents import ManageReminders as ManageReminders
from dobby.understanding.reminder_intents import SetReminder as SetReminder
from dobby.understanding.timer_intents import AskKitchenTimers as AskKitchenTimers
from dobby.understanding.timer_intents import ChangeKitchenTimers as ChangeKitchenTimers
from dobby.understanding.timer_intents import SetKitchenTimers as SetKitchenTimers
from dobby.understanding.tools import Tool
from dobby.values.periods import Period
from dobby.values.requests import Command
from dobby.watches.condition import Condition
from dobby.wording import NOTHING, Message

if TYPE_CHECKING:
    from dobby.understanding.frames import Interpretation


@dataclass(frozen=True)
class BoundCommand:
    """One action on one device, with its arguments checked."""

    device: str
    tool: Tool
    arguments: Mapping[str, Any]

    @property
    def command(self) -> Command:
        return Command(self.device, self.tool.action.name, self.arguments)


@dataclass(frozen=True)
class RunCommands:
    """Commands to carry out now."""

    commands: tuple[BoundCommand, ...]
    unmarked: tuple[str, ...] = ()  # Devices that the words took in, and that "all" may not reach.
    unable: tuple[str, ...] = ()  # Members of a group that cannot do this.
    earlier: tuple[str, ...] = ()  # Those that it followed on from, which "them" takes in too.
    unlike: tuple[str, ...] = ()  # Near the kind that was named, as curtains are to blinds.
    sent: bool = False  # It has been given, and a call went out for it.

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(command.device for command in self.commands))

    def __add__(self, other: "RunCommands") -> "RunCommands":
        commands = (*self.commands, *other.commands)
        # Of two alike the last is kept, so that "on, off and on" ends on.
        kept = tuple(it for at, it in enumerate(commands) if it not in commands[at + 1 :])
        taken = {it.device for it in kept}
        return RunCommands(
            kept,
            self.unmarked + other.unmarked,
            self.unable + other.unable,
            unlike=tuple(it for it in self.unlike + other.unlike if it not in taken),
        )


NO_COMMANDS = RunCommands(())


@dataclass(frozen=True)
class FieldQuestion:
    """What is asked of one device. With no field, it is the whole reading."""

    device: str
    field: str | None = None
    claim: str | None = None  # The word to say yes or no to.
    function: Function | None = None  # The part of its work that is meant, such as the heating.
    sought: str | None = None  # One of the field's many values, to say whether it is there.
    fully: bool = False  # Part of the way open does not count.


class QuestionForm(StrEnum):
    """How the answers for several devices are put together."""

    EACH = "each"
    ALL = "all"
    ANY = "any"
    WHICH = "which"
    COUNT = "count"


@dataclass(frozen=True)
class AskState:
    """A question about how devices read now."""

    looks: tuple[FieldQuestion, ...]
    form: QuestionForm = QuestionForm.EACH
    found: tuple[str, ...] | None = None  # Once a survey is answered: those that "them" means.
    passed_by: tuple[str, ...] = ()  # Devices that the words took in, and that "all" may not reach.
    lacks_a_lock: bool = False  # It was asked whether they are locked, which none of them can say.
    # Whether ANY or ALL of them make the answer yes, where the form does not settle that.
    yes_if: QuestionForm | None = None

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(look.device for look in self.looks))


@dataclass(frozen=True)
class AskOutlook:
    """A question about a time to come, for a forecast or a calendar."""

    devices: tuple[str, ...]
    period: Period | None = None


@dataclass(frozen=True)
class SearchThread:
    """Find the lines that hold these words."""

    words: str


@dataclass(frozen=True)
class WhichDevice:
    """Nothing happens until the speaker has chosen. With one option, they only have to agree."""

    options: tuple[BoundCommand, ...]
    many: bool = False  # They spoke of several, so a room is an answer.
    before: RunCommands = NO_COMMANDS  # The rest of the sentence, which waits too.
    after: RunCommands = NO_COMMANDS
    preface: Message = NOTHING

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(option.device for option in self.options)


@dataclass(frozen=True)
class Confirm:
    """A question whose yes carries out `intent`."""

    question: Message
    intent: "Intent"
    is_a_guess: bool = False  # The doubt is about what was said, and not about what it would do.

    @property
    def devices(self) -> tuple[str, ...]:
        return devices_in(self.intent)


@dataclass(frozen=True)
class DeviceQuestion:
    """A device's own question. Each answer is a phrase, with the arguments that it adds."""

    commands: tuple[BoundCommand, ...]
    answers: Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class ModelQuestion:
    """The model has asked about this message, so the next one may complete it."""

    message: str


@dataclass(frozen=True)
class WhichFactToDrop:
    """A fact that waits for one of the others to be dropped."""

    text: str
    facts: tuple[UUID, ...]  # In the order in which they were listed.


@dataclass(frozen=True)
class FixedReply:
    """Understood, and it changes nothing. No model is asked for a second opinion."""

    answer: Message
    devices: tuple[str, ...] = ()
    private: bool = False


@dataclass(frozen=True)
class ShowPicture:
    """Show the still picture of each of these devices."""

    devices: tuple[str, ...]


@dataclass(frozen=True)
class RunScene:
    """Run the scene with this key."""

    scene: str


@dataclass(frozen=True)
class SaveScene:
    """Save a room's present state as a scene."""

    room: str
    name: str
    replacing: bool = False


@dataclass(frozen=True)
class RunLater:
    """A command for a time to come, or for a length of time. It may hold a question of its own."""

    what: "RunCommands | RunScene | WhichDevice | Confirm"
    when: When
    name: str | None = None
    then: "RunLater | None" = None  # What follows it, as in "70 at six and 64 at ten".
    unsure: bool = False  # It is put to the speaker in exact words first.
    answers: Mapping[str, Mapping[str, Any]] | None = None  # To a device's own question.
    only_if: Proviso | None = None

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*devices_in(self.what), *devices_in(self.only_if))))


@dataclass(frozen=True)
class StartWatch:
    """Propose a watch on each of these conditions."""

    conditions: tuple[Condition, ...]
    tell: tuple[str, ...] = ("me",)  # People's ids, "me" or "everyone".
    urgent: bool = False
    name: str | None = None
    instead: bool = False  # They asked for an automation.
    agreed: bool = False  # They have said yes to its exact words.
    news: bool | None = None  # Unless they said, each condition decides.

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for it in self.conditions for key in it.devices))


class StandingKind(StrEnum):
    """The kinds of `StandingItem`."""

    SCHEDULE = "schedule"
    TIMER = "timer"
    WATCH = "watch"
    BREACH = "breach"


@dataclass(frozen=True)
class StandingItem:
    """A schedule, timer, watch or breach that exists already, as a sentence may name it."""

    id: UUID
    noun: StandingKind
    name: str
    devices: tuple[str, ...]
    ends_with: tuple[str, ...] = ()  # Of a timer that is running, the actions that are to come.


class StandingAction(StrEnum):
    """What can be done to a `StandingItem`."""

    LIST = "list"
    PAUSE = "pause"
    RESUME = "resume"
    SKIP = "skip"
    REMOVE = "remove"
    STOP = "stop"  # Removes what runs once, and pauses what recurs.
    RENAME = "rename"
    MOVE = "move"
    EXTEND = "extend"
    CHANGE = "change"
    ACKNOWLEDGE = "acknowledge"
    SNOOZE = "snooze"
    SUGGEST = "suggest"
    AWAY = "away"  # Everybody is, so the routine is on hold. Like the next, it takes no items.
    BACK = "back"


@dataclass(frozen=True)
class ManageStanding:
    """List or change schedules, timers, watches or breaches that exist already."""

    action: StandingAction
    items: tuple[StandingItem, ...] = ()
    every: bool = False  # Otherwise they are the ones that might be meant.
    noun: StandingKind | None = None
    when: When | None = None
    text: str = ""  # A new name, or a new value.
    unsure: bool = False
    agreed: bool = False
    only_if: Proviso | None = None  # A schedule's new condition. One of no checks removes it.
    period: Period | None = None  # For which everybody is away.
    asks_if_away: bool = False  # What is to be listed is the absence.

    @property
    def is_about_an_absence(self) -> bool:
        return self.asks_if_away or self.action in (StandingAction.AWAY, StandingAction.BACK)

    @property
    def devices(self) -> tuple[str, ...]:
        own = (key for it in self.items for key in it.devices)
        return tuple(dict.fromkeys((*own, *devices_in(self.only_if))))


@dataclass(frozen=True)
class RecentItems:
    """Schedules or watches that were just spoken of."""

    items: tuple[UUID, ...]
    devices: tuple[str, ...] = ()
    new: bool = False  # So "never mind" takes them back.
    sent: bool = False  # It was a timed command, which has begun.


@dataclass(frozen=True)
class AnswerProposal:
    """A yes or a no to the proposal that was just offered."""

    proposal: UUID
    agree: bool = True


@dataclass(frozen=True)
class RememberFact:
    """Keep this for the AI to know. The text is as it was typed."""

    text: str


@dataclass(frozen=True)
class ForgetFact:
    """Drop the fact with these words, or with this number in the list that was just read out."""

    words: str


@dataclass(frozen=True)
class TeachPhrase:
    """Give some words the meaning of a sentence. Both are as they were typed."""

    text: str
    means: str


@dataclass(frozen=True)
class ForgetPhrase:
    """Drop the phrase with these words."""

    text: str


@dataclass(frozen=True)
class TellPeople:
    """Pass these words, as they were typed, to some people. With none, the speaker is asked."""

    people: tuple[str, ...]
    text: str
    is_a_question: bool = False
    is_urgent: bool = False  # It breaks quiet hours.
    may_be_a_reminder: bool = False  # It is something to do, and names a time.
    unsure: bool = False  # It is put to the speaker in exact words first.


@dataclass(frozen=True)
class EditDevice:
    """Write one of a device's keys in the house file."""

    device: str
    key: Literal["name", "room", "type"]
    value: str
    unsure: bool = False  # The sentence could be mere talk, so its speaker is asked first.

    @property
    def devices(self) -> tuple[str, ...]:
        return (self.device,)


@dataclass(frozen=True)
class StartReview:
    """Have the AI look into a problem, which is as it was typed."""

    problem: str


@dataclass(frozen=True)
class StartBrief:
    """Ask for weekly news on a topic. One that the AI worded may speak of what it had seen."""

    topic: str
    by_ai: bool = False
    devices: tuple[str, ...] = ()
    private: bool = False


@dataclass(frozen=True)
class StopBrief:
    """End the speaker's brief whose topic has these words."""

    stems: frozenset[str]


@dataclass(frozen=True)
class CallTool:
    """Have an outside server change something. Only a model asks for this."""

    says: Message
    call: Call


@dataclass(frozen=True)
class QuoteModel:
    """A model's own words, which may speak of any device or line that it had seen."""

    words: str
    question_about: str | None  # If it is a question: the request that the answer will complete.
    devices: tuple[str, ...]
    private: bool


class SimpleIntent(StrEnum):
    """The intents that take no arguments."""

    HELP = "help"
    TIME = "time"
    UNDO = "undo"
    WHATS_NEW = "what's new"
    NEVER_MIND = "never mind"
    LIST_FACTS = "list facts"
    LIST_PHRASES = "list phrases"
    WEEKLY_REPORT = "weekly report"
    STOP_AI = "stop the AI"
    STOP_REVIEW = "stop the review"
    STOP_PLAN = "stop the plan"
    END_TRUST = "end trust"


@dataclass(frozen=True)
class NotUnderstood:
    """The sentence could not be read, with whatever might help its speaker."""

    strange: tuple[str, ...] = ()  # The words or the clause at fault, as they were typed.
    too_long: bool = False
    hint: Message = NOTHING
    instead: Message = NOTHING  # All that needs saying, if there is no model to say more.
    near: AskState | AskOutlook | None = None  # For a question: the likeliest answer.
    # Devices that it seems to speak of, to take examples from.
    about: tuple[str, ...] = field(default=(), compare=False)
    is_a_clause: bool = field(default=False, compare=False)  # `strange` is one of several clauses.


@dataclass(frozen=True)
class Guess:
    """What a sentence probably meant. Nothing happens until its speaker accepts a choice."""

    sentence: str  # As it was typed.
    choices: "tuple[Interpretation, ...]"  # One or two, the likelier first.
    question: Message
    buttons: tuple[Message, ...]  # One for each choice, and then one that declines them.
    devices: tuple[str, ...] = ()
    which: WhichDevice | None = None  # If the device is in doubt: those that an answer may name.
    is_for_once: bool = False  # Its sentence alone does not mean this, so it is not to be learnt.
    is_repeated: bool = False  # It is being put for the second time, which is the last.


Inquiry: TypeAlias = AskState | AskHistory | AskOutlook | AskEnergy
Intent: TypeAlias = (
    RunCommands
    | Inquiry
    | SearchThread
    | WhichDevice
    | Confirm
    | Guess
    | FixedReply
    | ShowPicture
    | RunScene
    | SaveScene
    | EditDevice
    | TellPeople
    | RunLater
    | StartWatch
    | ManageStanding
    | SetReminder
    | ManageReminders
    | SetKitchenTimers
    | AskKitchenTimers
    | ChangeKitchenTimers
    | AnswerProposal
    | RememberFact
    | ForgetFact
    | TeachPhrase
    | ForgetPhrase
    | StartReview
    | StartBrief
    | StopBrief
    | CallTool
    | QuoteModel
    | SimpleIntent
    | NotUnderstood
)
# Those that their own handlers put in exact words first, if they are `unsure`.
Rehearsable: TypeAlias = RunLater | ManageStanding | SetReminder | ManageReminders
OpenQuestion: TypeAlias = (
    WhichDevice
    | Confirm
    | Guess
    | DeviceQuestion
    | ModelQuestion
    | SetReminder
    | ManageReminders
    | WhichFactToDrop
    | TellPeople
    | SetKitchenTimers
    | ChangeKitchenTimers
    | RunLater
    | ManageStanding
)


@dataclass(frozen=True)
class SpeakerContext:
    """What a speaker's next sentence may lean on."""

    room: str | None = None  # Its key.
    asked: OpenQuestion | None = None
    recent: RunCommands | Inquiry | RecentItems | None = None
    offered: UUID | None = None  # The proposal that a bare yes or no would be about.
    names_a_tool: bool = False  # The sentence names an outside server.
    is_away: bool = False  # Everybody is, as Dobby has been told.
    is_model_working: bool = False  # On an earlier sentence of theirs.
    reminders: tuple[Reminder, ...] = ()  # Those that they may see.
    own_reminders: frozenset[UUID] = frozenset()  # Those of them that are for the speaker.
    timers: tuple[KitchenTimer, ...] = field(default=(), compare=False, repr=False)  # Oldest first.
    language: str = "en"  # The code of the speaker's own, such as "de". English is always read too.


def devices_in(intent: object) -> tuple[str, ...]:
    """Those that its reply may name, which decides who may read the exchange."""
    return tuple(getattr(intent, "devices", ()))
