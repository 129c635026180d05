"""What a device type declares. Cards, phrases, tools, help and docs all derive from it.

Phrases are templates: `(a|b)` is a choice and `[a]` is optional. `<device>` stands for the words
that pick the device, and `<name>` for the same where a room or a fragment will not do.
`<argument>` stands for a number, and `<argument=value>` sets a fixed value.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AllowInfNan, BaseModel, BeforeValidator, ConfigDict

from dobby.values.plans import Plan, Refusal
from dobby.values.reports import Report, State, Value
from dobby.values.units import Scale, figure

DEGREES = "°"


def _not_yes_or_no(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


Number = Annotated[float, AllowInfNan(False), BeforeValidator(_not_yes_or_no)]


class Settings(BaseModel):
    """The keys that a type adds to its devices in the house file."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Arguments(BaseModel):
    """An action's arguments. Ranges stay out of the schema and are checked by the decision.

    A model server that enforces a schema bends 120 to the maximum, and a request that should have
    been refused arrives looking valid.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")


OwnSettings = TypeVar("OwnSettings", bound=Settings)


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation(Generic[OwnSettings]):
    """All that a decision may know."""

    name: str  # As it stands in a sentence: "the front door".
    settings: OwnSettings
    report: Report
    state: State
    scale: Scale  # The house's: `state` and `settings` are in it.
    call_scale: Scale  # Home Assistant's now: a call must be in it.
    busy: bool = False  # An earlier command to this device has not ended.


@dataclass(frozen=True, slots=True)
class Field:
    """One thing that a device reports."""

    name: str
    says: str = "{}"  # Completes "It is ...".
    unit: str = ""
    measured: bool = False  # The world changes it, so no command ever gets the credit.
    claims: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # "Is it shut?" -> values
    asks: tuple[str, ...] = ()  # Phrases that ask for this field.

    def unit_in(self, scale: Scale | None) -> str:
        return f"{DEGREES}{scale or ''}" if self.unit == DEGREES else self.unit

    def show(self, value: Value, scale: Scale | None = None) -> str:
        if isinstance(value, str):
            return value.replace("_", " ")
        return figure(value) + self.unit_in(scale)


@dataclass(frozen=True, slots=True)
class Button:
    label: str


@dataclass(frozen=True, slots=True)
class Span:
    low: float
    high: float
    step: float


@dataclass(frozen=True, slots=True)
class Dial:
    """A control for one number: a slider, or a stepper where a slip of the thumb would matter."""

    label: str
    argument: str
    follows: Field
    span: Callable[[Situation[Any]], Span | None]
    slider: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    name: str
    does: str
    decide: Callable[[Situation[Any], Any], Plan | Refusal]
    control: Button | Dial
    phrases: tuple[str, ...]
    example: str  # With {} for the device's name.
    arguments: type[Arguments] = Arguments
    offered: Callable[[Report], bool] = lambda _report: True  # Whether the hardware can.
    vague: bool = False  # Its verb could be said of anything, so it hints at no type of device.


@dataclass(frozen=True, slots=True)
class Never:
    """Words that people will try, for an action that exists nowhere, and the answer they get."""

    phrases: tuple[str, ...]
    answer: str


@dataclass(frozen=True, slots=True, kw_only=True)
class DeviceType:
    name: str
    domains: tuple[str, ...]
    nouns: tuple[str, ...]  # What people call one. The first fits every device of the type.
    fields: tuple[Field, ...]  # The first that is reported is the card's headline.
    read: Callable[[Report, Scale], Mapping[str, Value | None]]
    actions: tuple[Action, ...] = ()
    never: Never | None = None
    settings: type[Settings] = Settings
    confirm_within: float = 10
    stands_for_room: bool = False  # "The kitchen" alone may mean one of these.

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    def action(self, name: str) -> Action | None:
        return next((action for action in self.actions if action.name == name), None)

    def state_of(self, report: Report, scale: Scale) -> State:
        read = self.read(report, scale)
        return {name: value for name, value in read.items() if value is not None}

    def describe(self, state: State, scale: Scale | None = None) -> list[str]:
        return [
            each.says.format(each.show(state[each.name], scale))
            for each in self.fields
            if each.name in state
        ]


def one_of(name: str, *states: str) -> Callable[[Report, Scale], Mapping[str, Value | None]]:
    """Read the entity's state into one field, if it is a state that the type knows."""
    return lambda report, _scale: {name: report.state if report.state in states else None}
