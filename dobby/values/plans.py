"""What a decision gives: a refusal, or a call and what should come of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dobby.values.reports import State, Value


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: str  # A sentence a child could read: the one rule, and the way forward.
    rule: str = "device"


@dataclass(frozen=True, slots=True)
class Call:
    """A Home Assistant action on the device's own entity. No decision can name another."""

    service: str
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Expectation:
    """The report that would show a command to have worked. It is stored with the acceptance."""

    values: Mapping[str, Value]
    tolerance: float = 0
    on_the_way: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    failures: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    within: float = 0  # Seconds. The device's deadline is filled in after its type has decided.
    verifiable: bool = True

    def holds(self, name: str, value: Value | None) -> bool:
        wanted = self.values[name]
        if isinstance(wanted, str) or value is None or isinstance(value, str):
            return value == wanted
        return abs(value - wanted) <= self.tolerance + 1e-9

    def met_by(self, state: State) -> bool:
        return bool(self.values) and all(self.holds(name, state.get(name)) for name in self.values)

    def under_way_in(self, state: State) -> bool:
        return any(state.get(name) in values for name, values in self.on_the_way.items())

    def failed_in(self, state: State) -> bool:
        return any(state.get(name) in values for name, values in self.failures.items())

    def overlaps(self, other: "Expectation") -> bool:
        return not self.values.keys().isdisjoint(other.values)

    def sharpened(self, state: State) -> "Expectation":
        """Narrow the tolerance until the value being changed cannot pass for the new one."""
        tolerance = self.tolerance
        for name, wanted in self.values.items():
            now = state.get(name)
            if not isinstance(wanted, str) and isinstance(now, int | float) and now != wanted:
                tolerance = min(tolerance, abs(now - wanted) / 2)
        return replace(self, tolerance=tolerance)


@dataclass(frozen=True, slots=True)
class Plan:
    says: str  # Declares intent, never state: "Locking the front door."
    call: Call | None  # None where the safe thing is to send nothing and only look.
    expect: Expectation
