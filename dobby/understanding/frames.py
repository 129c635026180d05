"""Frames: what a parser makes of a sentence, before anything in it is bound to the house.

Each kind lists its slots. A slot holds a span of the sentence, unless its kind says otherwise.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.intents import Intent

AREA = "area"  # The slot that says where the devices are.
EXCEPT = "except"  # The slot that names devices to leave out.
VALUE = "value"  # The slot for an action's argument, from a parser that does not know its name.
NEVER = "never"  # In place of an action's name: what a type is never asked to do, such as unlock.


class Source(StrEnum):
    """The kind of parser that read a sentence. The policy trusts each differently."""

    GRAMMAR = "grammar"
    STOCK = "stock"  # Home Assistant's own sentences, in a language other than English.
    PHRASEBOOK = "phrasebook"
    ENCODER = "encoder"  # It only ever guesses.
    MODEL = "model"
    AGENT = "agent"  # An outside one, through MCP.


class FrameKind(StrEnum):
    """What a whole sentence asks for. `resolve.precedence` says which kind wins."""

    # Means tools ("light_turn_on") or actions ("turn_on"). Slots: device, area, except, and either
    # value or the action's own arguments, each a span or a number.
    COMMAND = "command"
    COMMAND_RUN = "run of commands"  # Plainly several. Slots: pieces.
    CLAUSES = "clauses"  # Perhaps several. Slots: pieces.
    COMMAND_AGAIN = "command again"  # Means a `FollowUp`. Slots: device, or value and command.
    RUN_SCENE = "run a scene"  # Slots: scene.
    CLEAN_ROOM = "clean a room"  # Slots: room, vacuum.
    # Slots: text (as it was typed), words (the same, unless it was in quotation marks), verb, where
    # (empty for everywhere), except, when, and command (one that comes before it). Flags: anyway,
    # audience, is_an_order and may_be_said (its time may belong to the message).
    ANNOUNCE = "announce"
    PICTURE = "picture"  # Slots: device.
    SAVE_SCENE = "save a scene"  # Slots: room, title.
    # Means fields, or none for the whole reading. Slots: device, area, except, sought, claim (one
    # that a field declares), and form and "yes if" (each a `QuestionForm`).
    QUESTION = "question"
    QUESTION_AGAIN = "question again"  # Slots: device.
    LOOSE_QUESTION = "loose question"  # Slots: device, pronoun, or rest (beside a remark).
    HISTORY = "history"  # As a question, with period, and asks (a `HistoryKind`).
    HISTORY_AGAIN = "history again"  # Slots: period, device, asks.
    OUTLOOK = "outlook"  # Means device types. Slots: device, period.
    # Means an `EnergyTopic`, or none for the last one. Slots: period, device, and tense ("now",
    # "past", or "again" for the time of the last question).
    ENERGY = "energy"
    TIMED_COMMAND = "timed command"  # Slots: command, when, clauses.
    TIMED_PAIR = "two timed commands"  # Slots: first, second.
    # Slots: command (with its time), condition, unless, is_first (the condition is) and loose.
    CONDITIONAL_COMMAND = "conditional command"
    NEW_CONDITION = "new condition"  # For a schedule. Slots: item, condition, unless.
    ABSENCE = "absence"  # Means a `StandingAction`. Slots: when or end, unsure, shy.
    WATCH = "watch"  # Slots: condition, who, device, urgent.
    AUTOMATION = "automation"  # Slots: condition, command.
    MANAGE = "manage"  # Means a `StandingAction`. Slots: item, text, when, time, end, more.
    MORE_TIME = "more time"  # Slots: item, more.
    TIMER_QUESTION = "timer question"  # Slots: device.
    # Slots: words (the whole request), or length and title (as it was typed).
    NEW_KITCHEN_TIMER = "new kitchen timer"
    # Means a `TimerAction`, a question or taking back. Slots: item, length, time, when, text.
    KITCHEN_TIMER = "kitchen timer"
    KITCHEN_TIMER_ANSWER = "answer about a kitchen timer"
    ANSWER = "answer"  # Means an `Answer`. Slots: device, position (a number) or words.
    SIMPLE = "simple"  # Means a `SimpleIntent`.
    AI_REQUEST = "AI request"  # Means a `SimpleIntent`.
    SEARCH = "search"  # Slots: words.
    REMEMBER = "remember"  # Slots: text, verb, room. From here on, text is as it was typed.
    # Slots: text, who, when, follow_up, joiner (the word before the text), left_out (other words),
    # early (in seconds), has_two_times, is_plain (it has the word for a reminder) and is_loose
    # (it may be only a note).
    REMIND = "remind"
    # Means a `ReminderAction`. Slots: which or report (words that may fit one), when, text, shift
    # (seconds) and is_named (it has the word for a reminder).
    MANAGE_REMINDERS = "manage reminders"
    FORGET = "forget"  # Slots: text.
    DROP_FACT = "drop a fact"  # Slots: number or text.
    REVIEW = "review"  # Slots: text.
    START_BRIEF = "start a brief"  # Slots: text.
    STOP_BRIEF = "stop a brief"  # Slots: text.
    # Means "name" or "room". Slots: device (a span), text, new (it asks for a new room) and
    # is_a_thing (the text counts only if it ends in a noun for a device).
    EDIT_DEVICE = "edit a device"
    PERHAPS_EDIT_DEVICE = "perhaps edit a device"  # The same, in words that could be mere talk.
    PHRASEBOOK = "phrasebook"  # Means a `PhraseRequest`. Slots: phrase and means, each as typed.
    # Slots: who and text, each as typed, and the flags asks, is_a_task, is_urgent, is_by_phone,
    # unsure and is_loose (it counts only if it names one of the household).
    TELL = "tell a person"
    WORDS_TO_TELL = "words to tell"  # Slots: text, unsure.
    COURTESY = "courtesy"  # Means a `Courtesy`.
    UNREAD = "unread"


class PartKind(StrEnum):
    """What part of a sentence is. A resolver asks for these about a span that it was given."""

    CLAUSE = "clause"  # Slots: command or aside.
    PLAIN_COMMAND = "plain command"  # A command for later, reworded for now. Slots: command.
    CONDITION = "condition"  # Means a `Check`. Slots: device, word, an amount, lasts, hours.
    ASIDE = "aside"  # Slots: rest, and aside, reply, thing or room.
    # A clause beside a command. Slots: rest, remark, is_plain (it is surely just a reason) and
    # is_marked (a pause or a word such as "because" parts it from the rest).
    REMARK = "remark"
    REMEDY = "remedy"  # A command that could answer a complaint. Slots: command, room.
    UNTIMED_TIMER = "timer without its time"  # Slots: title, alarm, wakes, timed.
    QUESTION_TAG = "question tag"  # Such as "or not". Slots: rest.


class Answer(StrEnum):
    """What a reply to a question may come to."""

    ALL = "all"
    BOTH = "both"
    YES = "yes"
    AGREED = "agreed"  # A yes that only suits a proposal.
    NO = "no"
    NOT_THAT = "not that"  # A no to a guess, from somebody who still wants what they asked for.
    NOT_AT_ALL = "not_at_all"  # The request is dropped along with the guess.
    THE_OTHER = "the_other"  # The second of two guesses.
    NAME = "name"
    ORDINAL = "ordinal"
    OTHER = "other"


class FollowUp(StrEnum):
    """How a sentence leans on the last command."""

    MORE = "more"
    POWER = "on or off"
    LEVEL = "level"
    NUMBER = "number"
    DEVICES = "devices"


class PhraseRequest(StrEnum):
    """What a sentence asks of the phrasebook."""

    TEACH = "teach"
    PERHAPS_TEACH = "perhaps teach"  # It counts only if what the phrase means is a command.
    FORGET = "forget"
    LIST = "list"


class Courtesy(StrEnum):
    """What a sentence of nothing but politeness comes to."""

    GLADLY = "gladly"  # A yes, but only to a question that was just asked.
    THANKS = "thanks"
    OK = "ok"
    HELLO = "hello"


class Frame(NamedTuple):
    """One candidate reading of some words. A tuple, since one sentence may make dozens."""

    kind: FrameKind | PartKind
    slots: Mapping[str, Any] = MappingProxyType({})
    means: tuple[str, ...] = ()  # What its fixed words stand for, as its kind describes.
    source: Source = Source.GRAMMAR
    unread: Words = ()  # Words that it does not account for.
    # Other cuts of the same command, as likely as this. The one that names a device best wins.
    rivals: tuple["Frame", ...] = ()


_NO_FRAME = Frame(FrameKind.UNREAD)


@dataclass(frozen=True, slots=True)
class Interpretation:
    """What a sentence means, and the frame that it was resolved from."""

    intent: Intent
    frame: Frame = _NO_FRAME
    parts: tuple[Frame, ...] = ()  # The frames of its clauses, its command or its condition.
    interrupts: bool = False  # It also stops whatever the model is working on for its speaker.

    @property
    def frames(self) -> tuple[Frame, ...]:
        return (self.frame, *self.parts)


class KnownNames(Protocol):
    """Yes or no about a span, so that a parser can tell where a name ends. It binds nothing."""

    def is_a_place(self, words: Words, *, loosely: bool = False) -> bool: ...

    def names_devices(self, words: Words) -> bool: ...

    def strays(self, words: Words) -> set[str]:
        """Those of the words that can be in no span that names devices."""


class Lexicon(KnownNames, Protocol):
    """As `KnownNames`, for people and times too."""

    def is_a_person(self, word: str) -> bool: ...

    def is_a_time(self, words: Words) -> bool: ...

    def is_a_period(self, words: Words, *, ahead: bool) -> bool: ...

    def are_hours(self, words: Words) -> bool: ...


class Parser(Protocol):
    """Gives a sentence's candidate frames of one kind, the likeliest first, or none.

    It is asked kind by kind, and only until a frame resolves, so it should give them lazily.
    """

    def __call__(
        self, kind: FrameKind | PartKind, sentence: Sentence, lexicon: Lexicon
    ) -> Iterable[Frame]: ...
