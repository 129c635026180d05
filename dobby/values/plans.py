"""What a decision gives: a refusal, or a call and what should come of it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dobby.values.reports import State, Value

# Two rules that the wording treats apart.
UNREACHABLE = "unreachable"
UNSEEN = "not_yours"  # The device is hidden from whoever asked, so it is never named to them.


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: str  # A sentence a child could read: the one rule, and the way forward.
    rule: str = "device"
    # If the reason is a question: each answer, as a phrase, and the arguments that it adds.
    answers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def choices(self) -> list[str]:
        """Each answer in its shortest words, for a button."""
        needed = (re.sub(r"\[.*?]", "", phrase) for phrase in self.answers)
        return [re.sub(r"\((\w+).*?\)", r"\1", it).strip().capitalize() for it in needed]


@dataclass(frozen=True, slots=True)
class Call:
    """A Home Assistant action on the device's own entity. No decision can name another."""

    service: str
    data: Mapping[str, Any] = field(default_factory=dict)
    search: "Search | None" = None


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
    means: str | None = None  # In words, where the fields' own would not do.
    within: float = 0  # Seconds. The device's deadline is filled in after its type has decided.
    verifiable: bool = True

    def holds(self, name: str, value: Value | None) -> bool:
        wanted = self.values[name]
        if isinstance(wanted, int | float) and isinstance(value, int | float):
            return abs(value - wanted) <= self.tolerance + 1e-9
        return value == wanted or value in self.as_good.get(name, ())

    def met_by(self, state: State) -> bool:
        known = bool(self.values and state)
        return known and all(self.holds(name, state.get(name)) for name in self.values)

    def under_way_in(self, state: State) -> bool:
        return any(state.get(name) in values for name, values in self.on_the_way.items())

    def failed_in(self, state: State) -> bool:
        return any(state.get(name) in values for name, values in self.failures.items())

    def overlaps(self, other: "Expectation") -> bool:
        return not self.values.keys().isdisjoint(other.values)

    def contradicts(self, other: "Expectation") -> bool:
        return any(other.values.get(name, it) != it for name, it in self.values.items())

    def replaces(self, older: "Expectation") -> bool:
        """Dimming and colouring both turn a light on, and yet neither replaces the other."""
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
        return replace(self, tolerance=tolerance)


@dataclass(frozen=True, slots=True)
class Plan:
    says: str  # Declares intent, never state: "Locking the front door."
    call: Call | None  # None where the safe thing is to send nothing and only look.
    expect: Expectation
