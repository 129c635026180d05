"""What a device type declares. Cards, phrases, tools, forms and discovery all derive from it.

Phrases are templates, in which `(a|b)` is a choice and `[a]` is optional. The slots are:

    <device>         words that pick a device, where the rest of the phrase hints at its type
    <thing>          the same, where the verb could be said of anything
    <name>           the same, but they must say what it is: a room or a fragment will not do
    <level> <-level> a number for the argument `level`, or its negative
    <level=50>       a fixed value
    <item:text>      any words, as they were typed
    <query:title>    the same, unless they hold a time or a condition
    <query:alone>    the same, and no place either: for a phrase that picks no device
    <mode:option>    one of the options that the action's control offers for this device

A phrase that picks no device is about whichever one of the type is meant.

Phrases, nouns and examples are the English that people type, and are strings. Everything that is
shown to a person is a `Message`.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, Self, TypeAlias, TypeVar

from pydantic import (
    AllowInfNan,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    model_validator,
)

from dobby.devices.fields import OWN, Field, own_unit
from dobby.values.decisions import Call, Instruction, Refusal
from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.values.reports import Report, State, Value
from dobby.values.roundings import Roundings
from dobby.values.text import capital
from dobby.values.units import Scale, ungrouped
from dobby.wording import Message, all_of, say, say_in, say_plural, verbatim

Read: TypeAlias = Callable[[Report, Scale], Mapping[str, Value | None]]
Step: TypeAlias = tuple[str, dict[str, Any]]  # An action's name, and its arguments.
Sentence: TypeAlias = Callable[[Message], Message]  # About the device that it is given.
NO_NAME = "(?!)"  # A pattern that finds nothing.
_UTC = Locale()
_WITH_A_SCALE = re.compile(r"(?i) *([-+]?[\d.]+) ?[°º]? ?([CF]) *")
_MOST_READ_OUT = 40  # Of one field's values, such as a list's items.


def _as_typed(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(say("it should be a number"))
    return ungrouped(value.rstrip("%° ")) if isinstance(value, str) else value


Number = Annotated[float, AllowInfNan(False), BeforeValidator(_as_typed)]


@dataclass(frozen=True, slots=True)
class Caption:
    """How a form shows one of a type's settings. Each has one in its annotation."""

    label: Message
    hint: Message


class Settings(BaseModel):
    """The keys that a type adds to its devices in the house file."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def caption(cls, key: str) -> Caption:
        return next(note for note in cls.model_fields[key].metadata if isinstance(note, Caption))


class Limits(Settings):
    """Settings of which a person may have a stricter copy."""

    def within(self, stricter: Self) -> Self:
        """A copy that keeps to both these limits and the stricter ones."""
        raise NotImplementedError

    def impossible(self) -> Message | None:
        """Why nothing could keep to these limits, as a clause."""
        return None


class Arguments(BaseModel):
    """An action's arguments. Ranges stay out of the schema and are checked by the decision.

    A model server that enforces a schema bends 120 to the maximum, and a request that should have
    been refused arrives looking valid.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _split_scale(cls, given: object) -> object:
        """Read "70°F", as Dobby itself writes it, as a number and its `unit`."""
        if not isinstance(given, dict) or "unit" not in cls.model_fields:
            return given
        split = dict(given)
        for name, value in given.items():
            found = isinstance(value, str) and _WITH_A_SCALE.fullmatch(value)
            # Two scales in one request are left as they are, and so are refused.
            if found and Scale.named(str(split.get("unit") or found[2])) is Scale.named(found[2]):
                split |= {name: found[1], "unit": found[2]}
        return split


OwnSettings = TypeVar("OwnSettings", bound=Settings)


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation(Generic[OwnSettings]):
    """All that a decision may know."""

    name: Message  # As it stands in a sentence: "the front door".
    settings: OwnSettings
    report: Report
    state: State
    scale: Scale  # The house's: `state` and `settings` are in it.
    call_scale: Scale  # Home Assistant's now: a call must be in it.
    pending: tuple[Mapping[str, Value | None], ...] = ()  # What each open command asks for.
    doubted: frozenset[str] = frozenset()  # Fields that an unanswered command may have changed.
    roundings: Roundings = field(default_factory=Roundings)
    is_narrowed: bool = False  # `settings` are this person's stricter copy.
    is_one_of_several: bool = False  # The same is being asked of other devices.

    @property
    def busy(self) -> bool:
        return bool(self.pending)


@dataclass(frozen=True, slots=True)
class Utterance:
    """The words that a person used, and the device that they are about."""

    words: Collection[str]
    name: Message  # As it stands in a sentence.
    report: Report
    state: State

    def has(self, *words: str) -> bool:
        return any(word in self.words for word in words)


@dataclass(frozen=True, slots=True)
class Button:
    """A control that runs its action with fixed arguments."""

    label: Message
    arguments: Mapping[str, Any] = field(default_factory=dict)
    shown: Callable[[Report], bool] = lambda _report: True


@dataclass(frozen=True, slots=True)
class Span:
    """The ends of a dial, and the step by which it moves."""

    low: float
    high: float
    step: float


@dataclass(frozen=True, slots=True)
class Dial:
    """A control for one number: a slider, or a stepper where a wrong touch would matter."""

    label: Message
    argument: str
    follows: Field
    span: Callable[[Situation[Any]], Span | None]
    slider: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """A control for one of a list of options."""

    label: Message
    argument: str
    options: Callable[[Report], Collection[str]]
    show: Callable[[str], Message] = verbatim


@dataclass(frozen=True, slots=True)
class Typed:
    """A control for text that a person types."""

    label: Message
    argument: str


Control: TypeAlias = Button | Dial | Choice | Typed


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """Something that a device can be asked to do: its decision, controls and phrases."""

    name: str
    ability: Message  # What it does: "set its brightness".
    tool_note: str = ""  # What else a model should know of that.
    decide: Callable[[Situation[Any], Any], Instruction | Refusal]
    controls: tuple[Control, ...]
    phrases: tuple[str, ...]
    example: str  # Words that a person could type, with {} for the device's name.
    # The request in words, from the device's name and valid arguments: "set the lamp to 40%".
    in_words: Callable[[Message | str, Any], Message]
    arguments: type[Arguments] = Arguments
    offered: Callable[[Report], bool] = lambda _report: True  # Whether the hardware can.
    suits: Callable[[State], bool] | None = None  # Which is meant, if words leave it open.
    # What these words mean for this device, if that is something else: to turn the AC on is to
    # cool, and to roll an awning up is to close it.
    reinterpret: Callable[[Utterance, dict[str, Any]], Step | None] = lambda _said, _given: None
    # A question to put first, if these words could be meant either way.
    doubt: Callable[[Utterance, Mapping[str, Any]], Message | None] = lambda _said, _given: None
    # Arguments to add for a later time, when nobody will be there to answer a question.
    settle: Callable[[Report, Mapping[str, Any]], dict[str, Any]] = lambda _report, _given: {}
    itemises: str = ""  # The argument in which "rice and onions" are two commands.
    ends_with: str = ""  # The action that ends it, if it is timed. Otherwise it is put back.
    moves: Field | None = None  # What follows the argument of the same name, slowly: the room.
    minor: bool = False  # Its controls are on the device's own page only.
    sweeps: bool = False  # A plural means the whole house: "lock the doors".
    destructive: bool = False  # It loses something, so no trust window covers it.
    is_speech: bool = False  # It is said aloud: it keeps to quiet hours, and is never trusted.
    escapes_limits: bool = False  # It could get round a person's narrowed range.

    @property
    def does(self) -> str:
        """Its description for a model."""
        return ", ".join(filter(None, (capital(str(self.ability)), self.tool_note)))

    def imperative(self, name: Message | str, arguments: Mapping[str, Any]) -> Message:
        """Exactly what is asked, in words: "set the lamp to 40%"."""
        try:
            asked = self.arguments.model_validate(arguments)
        except ValidationError:  # They may have been stored for a device of another type.
            given = all_of(f"{key} {value}" for key, value in arguments.items())
            return say(
                "{action} for {device}: {arguments}",
                action=self.ability,
                device=name,
                arguments=given,
            )
        return self.in_words(name, asked)

    def parse(self, raw: Mapping[str, Any]) -> dict[str, Any]:
        """Its arguments as they are recorded, or pydantic's ValidationError."""
        return self.arguments.model_validate(raw).model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True, slots=True)
class Never:
    """Phrases for an action that Dobby never takes, such as unlocking, and its answer to them."""

    phrases: tuple[str, ...]
    answer: Message


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook:
    """How to ask a device about a time to come, such as for a forecast. The call only reads."""

    call: Callable[[Report, Period], Call | None]
    describe: Callable[[Any, Period, Situation[Any], Locale], Message]  # Home Assistant's answer.
    asks: tuple[str, ...]
    asks_with_a_time: tuple[str, ...]  # Without one, these would mean something else.
    usual_days: int


@dataclass(frozen=True, slots=True)
class Worry:
    """A watch to suggest on the first field: a word that it may read, or a number to fall below."""

    reading: str | float
    lasts: float = 0
    urgent: bool = False

    def is_met(self, field: Field, state: State, report: Report | None) -> bool:
        value = state.get(field.name)
        if isinstance(self.reading, str):
            return value in field.vocabulary(report).get(self.reading, ())
        return isinstance(value, int | float) and value < self.reading


@dataclass(frozen=True, slots=True)
class Function:
    """Something that a device does, which people ask about as if it were a device: the heating."""

    is_named: Callable[[Utterance], bool]
    is_on: Callable[[State], bool]
    is_waiting: Callable[[State], bool]  # It is on and not at work, so "yes" would mislead.
    fields: tuple[str, ...]  # Those to read out in the answer.
    # The field and the claim that stand for "on" in a watch or in the past, by what it reports.
    on_as_a_claim: Callable[[State], tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Part:
    """A further entity that a device may bind under `entities`, and the field that it fills."""

    field: Field
    domains: tuple[str, ...]
    read: Read
    classes: tuple[str, ...] = ()  # Discovery binds an entity of one of these,
    named: str = NO_NAME  # or one whose name this pattern finds.
    other_role: str = ""  # Its key under `entities`, if that is not its field's name.

    @property
    def role(self) -> str:
        return self.other_role or self.field.name


@dataclass(frozen=True, slots=True, kw_only=True)
class DeviceType:
    """A type of device: what it reports, what it can do, and how it is found and named."""

    name: str
    label: Message  # Its name for a reader: "garage door".
    plural: Message
    domains: tuple[str, ...]
    nouns: tuple[str, ...]  # What people call one. The first fits every device of the type.
    fields: tuple[Field, ...]  # The first that is reported is the card's headline.
    read: Read
    # An SVG path, stroked on a 24 by 24 grid. It shows what the device is, and never a state.
    icon: str = "M5 18a9 9 0 1 1 14 0M12 13l4-5"
    qualifiers: tuple[str, ...] = ()  # Nouns that will not do alone: "the water" is no heater.
    topics: str = NO_NAME  # A pattern for questions that it may answer without being named.
    relieves: tuple[str, ...] = ()  # Complaints that it answers: after "it's cold", "it" is one.
    verb: Literal["is", "has"] = "is"  # Whether it is what it reads, or has it, as a list does.
    is_somebody: bool = False  # So its name takes no "the".
    parts: tuple[Part, ...] = ()
    takes_a_relay: bool = False  # A `switch.` entity may stand as one, with only its first field.
    senses_room: bool = False  # A temperature that it reads is its room's.
    also: tuple[str, ...] = ()  # Other names for the type, in the house file.

    # Discovery takes an entity by its device class, else by its name, else if `takes_the_rest`.
    classes: tuple[str, ...] = ()
    named: str = NO_NAME
    takes_the_rest: bool = False

    actions: tuple[Action, ...] = ()
    functions: tuple[Function, ...] = ()
    # Fields that decide what else it will do. A later step waits until a change of one is seen.
    leading: tuple[str, ...] = ()
    is_assumed: Callable[[Report], bool] = lambda report: report.assumed
    outlook: Outlook | None = None
    never: Never | None = None
    forbids: Callable[[Report], Message | None] = lambda _report: None  # Why nothing may be sent.
    # The steps that bring back these fields of a state, for undo and for saving a scene.
    restore: Callable[[State, Collection[str]], list[Step]] = lambda _state, _fields: []
    worries: tuple[Worry, ...] = ()  # The first that suits the device is suggested.
    settings: type[Settings] = Settings
    confirm_within: float = 10

    stands_for_room: bool = False  # "Kitchen off" means all of these in it.
    serves_floor: bool = False  # From a room that has none, the one on that floor is meant.
    in_everything: bool = False
    in_scenes: bool = False  # A scene that is saved from a room includes it.
    secures: bool = False  # A switch on the same hardware might open it.
    for_adults: bool = False
    # Dobby cannot see what it does, so it is adopted singly and starts hands-only and destructive.
    opaque: bool = False
    has_members: bool = False  # It sets other entities, which are looked up at every run.
    has_picture: bool = False  # Its entity gives a still, which starts for adults only.
    runs_by_name: bool = False  # Its name alone asks for its one action.
    routine: bool = False  # It neither heats, travels nor holds water, so it may be trusted.

    def counted(self, count: int) -> Message:
        """Such as "5 lights"."""
        devices = self.label if count == 1 else self.plural
        return say_in(
            "so many of a type of device", "{count} {devices}", count=count, devices=devices
        )

    def action(self, name: str) -> Action | None:
        return next((action for action in self.actions if action.name == name), None)

    def field(self, key: str) -> Field | None:
        name = key.partition(":")[0]
        return next((each for each in self.fields if each.name == name), None)

    @property
    def own_fields(self) -> tuple[Field, ...]:
        return tuple(each for each in self.fields if not each.secondary)

    @property
    def secondary_fields(self) -> tuple[Field, ...]:
        return tuple(each for each in self.fields if each.secondary)

    def state_of(self, report: Report, parts: Mapping[str, Report], scale: Scale) -> State:
        read = {n: value for n, value in self.read(report, scale).items() if value is not None}
        for part in self.parts if read else ():
            own = parts.get(part.role)
            # A thermostat acts on its own temperature, so a common part only fills a blank.
            is_taken = part.field.secondary and part.field.name in read
            if own and own.state not in ("unknown", "unavailable") and not is_taken:
                read |= {n: v for n, v in part.read(own, scale).items() if v is not None}
        return read

    def units_of(self, report: Report, parts: Mapping[str, Report], scale: Scale) -> dict[str, str]:
        sources = {part.field.name: parts[part.role] for part in self.parts if part.role in parts}
        units = {
            each.name: own_unit(sources.get(each.name, report))
            if each.unit == OWN
            else each.unit_in(scale)
            for each in self.fields
            if each.name in sources or not each.secondary
        }
        return {name: unit for name, unit in units.items() if unit}

    def describe(
        self,
        state: State,
        units: Mapping[str, str] = {},
        locale: Locale = _UTC,
        *,
        whole: bool = False,
        with_parts: bool = False,
    ) -> list[Message]:
        """A clause for each own field that is worth saying, or with `whole`, for every field."""
        clauses = []
        for each in self.fields if whole or with_parts else self.own_fields:
            values = [value for key, value in state.items() if key.partition(":")[0] == each.name]
            shown = [
                each.show(value, units.get(each.name), locale)
                for value in values
                if whole or not (each.hidden or value in each.quiet)
            ]
            if len(shown) > _MOST_READ_OUT + 1:
                more = say_plural("{count} more", "{count} more", len(shown) - _MOST_READ_OUT)
                shown = [*shown[:_MOST_READ_OUT], more]
            if shown:
                clauses.append(each.saying(values[0], units.get(each.name))(all_of(shown)))
        return clauses


def read_one_of(name: str, *states: str) -> Read:
    """Read the entity's state into one field, if it is a state that the type knows."""
    return lambda report, _scale: {name: report.state if report.state in states else None}


def having(*features: int) -> Callable[[Report], bool]:
    return lambda report: all(map(report.supports, features))
