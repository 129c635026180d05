"""What a decision gives: a refusal, or a call and what should come of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self
from uuid import UUID

from dobby.values.reports import State, Value
from dobby.wording import Message

# Two rules that the wording treats apart.
UNREACHABLE = "unreachable"
UNSEEN = "not_yours"  # The device is hidden from whoever asked, so it is never named to them.


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why something will not be done, or a question that must be answered first."""

    reason: Message  # A sentence a child could read: the one rule, and the way forward.
    rule: str = "device"
    # If the reason is a question: each answer, as a phrase, and the arguments that it adds.
    answers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    choices: tuple[Message, ...] = ()  # A button for each answer. Its English fits the phrase.


@dataclass(frozen=True, slots=True)
class Call:
    """A Home Assistant action on the device's own entity. No decision can name another."""

    service: str
    data: Mapping[str, Any] = field(default_factory=dict)
    search: "Search | None" = None
    is_speech: bool = False  # Its words need a text-to-speech engine, which is found at the send.
    engine: str | None = None  # That engine. It is called in the device's place, to speak on it.

    @property
    def needs_a_look_up(self) -> bool:
        return self.search is not None or self.is_speech


@dataclass(frozen=True, slots=True)
class Search:
    """A read that is asked with a call's data, and whose answer gives the data to send instead."""

    service: str
    choose: Callable[[Any], Mapping[str, Any] | None]


@dataclass(frozen=True, slots=True)
class Expectation:
    """The report that would show a command to have worked. It is stored with the acceptance."""

    values: Mapping[str, Value | None]  # None is a field that should stop being reported.
    tolerance: float = 0
    as_good: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    on_the_way: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    failures: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    interrupts: tuple[str, ...] = ()  # Fields whose commands this one cuts short, as "stop" does.
    means: Message | None = None  # A clause to show, where the fields' own words would not do.
    within: float = 0  # Seconds. The device's deadline is filled in after its type has decided.
    verifiable: bool = True

    # Hardware rounds. A number that moves to within this of the wanted one is its nearest.
    rounding: Mapping[str, float] = field(default_factory=dict)
    nearest: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)  # Moved or not.
    # These fields as they read before the command. A confirmation names any that has changed.
    starts_from: Mapping[str, Value | None] = field(default_factory=dict)
    direction: int = 0  # For a step of unknown size: 1 to end above `values`, or -1 below.
    may_not_move: bool = False  # What it reads already could be its nearest step.
    optional: tuple[str, ...] = ()  # Fields that some devices obey and never report.

    @classmethod
    def merged(cls, parts: Sequence[Self]) -> Self:
        """What one device should read after several commands, given in their order."""
        return cls(
            {name: value for part in parts for name, value in part.values.items()},
            max(part.tolerance for part in parts),
            {name: words for part in parts for name, words in part.as_good.items()},
            {name: words for part in parts for name, words in part.on_the_way.items()},
            rounding={name: gap for part in parts for name, gap in part.rounding.items()},
            nearest={name: values for part in parts for name, values in part.nearest.items()},
            starts_from={
                name: value for part in reversed(parts) for name, value in part.starts_from.items()
            },
            direction=parts[0].direction if len(parts) == 1 else 0,
        )

    @property
    def targets(self) -> Mapping[str, Value | None]:
        """The values that are asked for. A step of unknown size has none."""
        return {} if self.direction else self.values

    def holds(self, name: str, value: Value | None) -> bool:
        return self._is_exact(name, value) or self._is_nearest(name, value)

    def _is_exact(self, name: str, value: Value | None) -> bool:
        wanted = self.values[name]
        if not (isinstance(wanted, int | float) and isinstance(value, int | float)):
            return value == wanted or value in self.as_good.get(name, ())
        if self.direction:
            return (value - wanted) * self.direction > 0
        return abs(value - wanted) <= self.tolerance + 1e-9

    def _is_nearest(self, name: str, value: Value | None) -> bool:
        wanted, start = self.values[name], self.starts_from.get(name)
        if value in self.nearest.get(name, ()):
            return True
        if name not in self.rounding:
            return False
        if not (isinstance(wanted, int | float) and isinstance(value, int | float)):
            return False
        farthest = self.rounding[name]
        if isinstance(start, int | float):
            farthest = min(farthest, abs(start - wanted))
        return value != start and abs(value - wanted) <= farthest + 1e-9

    def unmet_in(self, state: State) -> list[str]:
        return [name for name in self.values if not self.holds(name, state.get(name))]

    def met_by(self, state: State) -> bool:
        return bool(self.values and state) and not self.unmet_in(state)

    def rounded_in(self, state: State) -> list[str]:
        """The fields that read as the device's nearest, and not as they were asked."""
        return [
            name
            for name in self.values
            if not self._is_exact(name, state.get(name)) and self._is_nearest(name, state.get(name))
        ]

    def fixed_at(self, state: State) -> Self:
        """A copy that accepts only the values that the device took in this matching state."""
        taken = self.values if self.direction else self.rounded_in(state)
        values = {**self.values, **{name: state[name] for name in taken}}
        return replace(self, values=values, rounding={}, nearest={}, direction=0)

    def under_way_in(self, state: State) -> bool:
        return any(state.get(name) in values for name, values in self.on_the_way.items())

    def failed_in(self, state: State) -> bool:
        return any(state.get(name) in values for name, values in self.failures.items())

    def overlaps(self, other: "Expectation") -> bool:
        return not self.values.keys().isdisjoint(other.values)

    def contradicts(self, other: "Expectation") -> bool:
        return any(other.values.get(name, value) != value for name, value in self.values.items())

    def replaces(self, older: "Expectation") -> bool:
        """Whether this command takes the place of an older one.

        Dimming and colouring both turn a light on, and yet neither replaces the other.
        """
        shared = self.values.keys() & older.values.keys()
        return (
            self.contradicts(older)
            or (bool(shared) and shared == older.values.keys())
            or not older.values.keys().isdisjoint(self.interrupts)
        )

    def sharpened(self, state: State) -> "Expectation":
        """Narrow the tolerance until the value being changed cannot pass for the new one."""
        tolerance = self.tolerance
        for name, wanted in self.values.items():
            now = state.get(name)
            if isinstance(wanted, int | float) and isinstance(now, int | float) and now != wanted:
                tolerance = min(tolerance, abs(now - wanted) / 2)
        starts_from = {name: state.get(name) for name in (*self.rounding, *self.starts_from)}
        return replace(self, tolerance=tolerance, starts_from=starts_from)


@dataclass(frozen=True, slots=True)
class Prerequisite:
    """What a device must report before a call is sent to it, such as its new mode."""

    expect: Expectation
    call: Call | None = None  # The call that brings it about,
    command: UUID | None = None  # unless this earlier command of the batch does.


@dataclass(frozen=True, slots=True)
class Instruction:
    """An accepted command: what Dobby says, what it sends, and what it expects to see."""

    says: Message  # Declares intent, never state: "Locking the front door."
    call: Call | None  # None where the safe thing is to send nothing and only look.
    expect: Expectation
    first: Prerequisite | None = None
