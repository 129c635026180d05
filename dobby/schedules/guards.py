"""Whether a device is still as a command left it. No I/O and no clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from uuid import UUID

from dobby.readings.reading import Reading
from dobby.record.entries import Acceptance
from dobby.values.decisions import Expectation
from dobby.values.reports import State
from dobby.values.requests import Outcome


class Overridden(StrEnum):
    """Why a device is not as a command left it."""

    HELD = "held"  # The command never took.
    COMMANDED = "commanded"
    CHANGED = "changed"  # Outside Dobby.


@dataclass(frozen=True)
class Guard:
    """What a command left a device as, and which other commands do not count as changing that."""

    expect: Expectation
    before: State
    own: tuple[UUID, ...]
    allowed: tuple[UUID, ...]  # Commands that were on their way already, or are another timer's.
    shared: tuple[str, ...] = ()  # The fields that another timer has.
    met: bool = False

    @classmethod
    def over(cls, accepted: Sequence[Acceptance], reading: Reading) -> "Guard":
        """The guard for one device's commands, given in their order."""
        expect = Expectation.merged([it.instruction.expect for it in accepted])
        own, earlier = (it.command for it in accepted), (it.command for it in reading.asked)
        return cls(expect, accepted[0].before, tuple(own), tuple(earlier))

    def is_replaced_by(self, newer: Expectation) -> bool:
        """Whether a newer timed command is about the same thing. A TV's volume is not its power."""
        return newer.values.keys() <= self.expect.values.keys() or newer.contradicts(self.expect)

    def beside(self, other: "Guard") -> "Guard":
        return replace(
            self, allowed=(*self.allowed, *other.own), shared=(*self.shared, *other.expect.values)
        )

    def after(self, reading: Reading) -> "Guard | Overridden":
        """The guard after this reading, or how the command has been overridden."""
        for asked in reading.asked:
            if asked.command in self.own and asked.outcome is Outcome.HELD:
                return Overridden.HELD
            if asked.command not in (*self.own, *self.allowed) and asked.outcome is None:
                return Overridden.COMMANDED
        if any(it.outcome is None for it in reading.asked) or not reading.state:
            return self
        if self.expect.met_by(reading.state):
            return replace(self, expect=self.expect.fixed_at(reading.state), met=True)
        is_undone = self.met and not self.expect.under_way_in(reading.state)
        return Overridden.CHANGED if is_undone else self
