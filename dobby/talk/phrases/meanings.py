"""What a sentence can turn out to mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias
from uuid import UUID

from dobby.control.dispatcher import Wish
from dobby.devices.declaration import Function
from dobby.readings.history import Past
from dobby.talk.phrases.whens import When
from dobby.talk.tools.catalogue import Tool
from dobby.values.periods import Period
from dobby.watches.condition import Condition


@dataclass(frozen=True)
class Command:
    device: str
    tool: Tool
    arguments: Mapping[str, Any]

    @property
    def wish(self) -> Wish:
        return Wish(self.device, self.tool.action.name, self.arguments)


@dataclass(frozen=True)
class Order:
    commands: tuple[Command, ...]
    unmarked: tuple[str, ...] = ()  # Devices that the words took in, and that "all" may not reach.
    unable: tuple[str, ...] = ()  # Members of a group that cannot do this.
    earlier: tuple[str, ...] = ()  # Those that it followed on from, which "them" takes in too.
    sent: bool = False  # It has been given, and a call went out for it.

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(command.device for command in self.commands))

    def __add__(self, other: "Order") -> "Order":
        commands = (*self.commands, *other.commands)
        # Of two alike the last is kept, so that "on, off and on" ends on.
        kept = tuple(it for at, it in enumerate(commands) if it not in commands[at + 1 :])
        return Order(kept, self.unmarked + other.unmarked, self.unable + other.unable)


NO_ORDER = Order(())


@dataclass(frozen=True)
class Look:
    device: str
    field: str | None = None
    claim: str | None = None  # The word to say yes or no to.
    function: Function | None = None  # The part of its work that is meant, such as the heating.
    sought: str | None = None  # One of the field's many values, to say whether it is there.


class Form(StrEnum):
    EACH = "each"
    ALL = "all"
    ANY = "any"
    WHICH = "which"
    COUNT = "count"


@dataclass(frozen=True)
class Question:
    looks: tuple[Look, ...]
    form: Form = Form.EACH
    found: tuple[str, ...] | None = None  # Once a survey is answered: those that "them" means.

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(look.device for look in self.looks))


@dataclass(frozen=True)
class Ahead:
    devices: tuple[str, ...]
    period: Period | None = None


@dataclass(frozen=True)
class Search:
    words: str


@dataclass(frozen=True)
class Which:
    """Nothing happens until the speaker has chosen. With one option, they only have to agree."""

    options: tuple[Command, ...]
    many: bool = False  # They spoke of several, so a room is an answer.
    before: Order = NO_ORDER  # The rest of the sentence, which waits too.
    after: Order = NO_ORDER
    preface: str = ""

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(option.device for option in self.options)


@dataclass(frozen=True)
class Confirm:
    question: str
    meaning: "Meaning"

    @property
    def devices(self) -> tuple[str, ...]:
        return devices_in(self.meaning)


@dataclass(frozen=True)
class Clarify:
    """A device's own question. Each answer is a phrase, with the arguments that it adds."""

    commands: tuple[Command, ...]
    answers: Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Wondered:
    """The model has asked about this message, so the next one may complete it."""

    message: str


@dataclass(frozen=True)
class Crowded:
    """A fact that waits for one of the others to be dropped."""

    text: str
    facts: tuple[UUID, ...]  # In the order in which they were listed.


@dataclass(frozen=True)
class Declined:
    """Understood, and it changes nothing. No model is asked for a second opinion."""

    answer: str
    devices: tuple[str, ...] = ()


@dataclass(frozen=True)
class RunScene:
    scene: str


@dataclass(frozen=True)
class SaveScene:
    room: str
    name: str
    replacing: bool = False


@dataclass(frozen=True)
class Later:
    """A command for a time to come, or for a length of time. It may hold a question of its own."""

    what: "Order | RunScene | Which | Confirm"
    when: When
    name: str | None = None
    then: "Later | None" = None  # What follows it, as in "70 at six and 64 at ten".
    unsure: bool = False  # It is put to the speaker in exact words first.
    answers: Mapping[str, Mapping[str, Any]] | None = None  # To a device's own question.

    @property
    def devices(self) -> tuple[str, ...]:
        return devices_in(self.what)


@dataclass(frozen=True)
class Watching:
    conditions: tuple[Condition, ...]
    tell: tuple[str, ...] = ("me",)  # People's ids, "me" or "everyone".
    urgent: bool = False
    name: str | None = None
    instead: bool = False  # They asked for an automation.

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(it.device for it in self.conditions)


class Noun(StrEnum):
    SCHEDULE = "schedule"
    TIMER = "timer"
    WATCH = "watch"
    BREACH = "breach"


@dataclass(frozen=True)
class Listed:
    id: UUID
    noun: Noun
    name: str
    devices: tuple[str, ...]
    ends_with: tuple[str, ...] = ()  # Of a timer that is running, the actions that are to come.


class Chore(StrEnum):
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


@dataclass(frozen=True)
class Manage:
    chore: Chore
    items: tuple[Listed, ...] = ()
    every: bool = False  # Otherwise they are the ones that might be meant.
    noun: Noun | None = None
    when: When | None = None
    text: str = ""  # A new name, or a new value.
    unsure: bool = False
    agreed: bool = False

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for it in self.items for key in it.devices))


@dataclass(frozen=True)
class Kept:
    """Schedules or watches that were just spoken of."""

    items: tuple[UUID, ...]
    devices: tuple[str, ...] = ()
    new: bool = False  # So "never mind" takes them back.
    sent: bool = False  # It was a timed command, which has begun.


@dataclass(frozen=True)
class Agreement:
    proposal: UUID
    agree: bool = True


class Plain(StrEnum):
    HELP = "help"
    TIME = "time"
    UNDO = "undo"
    WHATS_NEW = "what's new"
    NEVER_MIND = "never mind"


@dataclass(frozen=True)
class NotUnderstood:
    strange: tuple[str, ...] = ()  # The words or the clause at fault, as they were typed.
    too_long: bool = False
    hint: str = ""
    instead: str = ""  # All that needs saying, if there is no model to say more.
    near: Question | Ahead | None = None  # For a question: the reading most likely to answer it.


Inquiry: TypeAlias = Question | Past | Ahead
Meaning: TypeAlias = (
    Order
    | Inquiry
    | Search
    | Which
    | Confirm
    | Declined
    | RunScene
    | SaveScene
    | Later
    | Watching
    | Manage
    | Agreement
    | Plain
    | NotUnderstood
)
Pending: TypeAlias = Which | Confirm | Clarify | Wondered | Crowded | Later | Manage


@dataclass(frozen=True)
class Setting:
    """What a speaker's next sentence may lean on."""

    room: str | None = None  # Its key.
    asked: Pending | None = None
    recent: Order | Inquiry | Kept | None = None
    offered: UUID | None = None  # The proposal that a bare yes or no would be about.


def devices_in(meaning: object) -> tuple[str, ...]:
    """Those that its reply may name, which decides who may read the exchange."""
    return tuple(getattr(meaning, "devices", ()))
