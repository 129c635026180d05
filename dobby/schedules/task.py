"""What a schedule does, when it starts and how it ends. No I/O and no clock."""

from dataclasses import dataclass, replace
from datetime import datetime

from dobby.house.model import House
from dobby.house.scene_commands import scene_commands
from dobby.schedules import spans
from dobby.schedules.timing import Firing, Timing
from dobby.standing.proviso import Proviso
from dobby.values.locale import Locale
from dobby.values.requests import Command


@dataclass(frozen=True, kw_only=True)
class End:
    """A schedule's second half, which runs whatever has happened since its start."""

    timing: Timing  # An instant, or a time of day with no days: it follows each start.
    steps: tuple[Command, ...] = ()  # With none, it does the opposite of the start.
    ahead: bool = False


@dataclass(frozen=True, kw_only=True)
class Task:
    """What is to be done, and when. It has at most one of `lasts`, `until` and `end`."""

    timing: Timing
    steps: tuple[Command, ...] = ()  # A step's device may be a group.
    scene: str | None = None
    lasts: float | None = None  # Seconds, after which a timer puts things back.
    until: Timing | None = None  # Or the time at which the timer does.
    end: End | None = None
    ahead: bool = False  # The time is when the room should be there, so it starts earlier.
    brief: str | None = None  # A topic to look up, in place of any steps.
    only_if: Proviso | None = None  # Checked at each start. If that is stopped, so is its end.

    @property
    def end_time(self) -> Timing | None:
        """The time at which it ends, whether by an `end` or by a timer."""
        return self.end.timing if self.end else self.until

    def ending_at(self, timing: Timing | None) -> "Task":
        """A copy with this end in place of any other. `settled` then chooses how it ends."""
        if timing and self.end:
            return replace(self, end=replace(self.end, timing=replace(timing, days=())))
        return replace(self, lasts=None, until=timing and replace(timing, days=()), end=None)

    def lasting(self, seconds: float | None) -> "Task":
        """A copy with this length in place of any other end."""
        return replace(self, lasts=seconds, until=None, end=None)

    def without_end(self) -> "Task":
        return self.lasting(None)

    def settled(self, house: House) -> "Task":
        """A copy with an `end` if every step has an opposite, and otherwise with a timer."""
        timing = self.end_time
        if timing is None or (self.end and self.end.steps):
            return self
        if self.steps and len(self.opposites(house)) == len(self.commands(house)):
            return replace(self.without_end(), end=End(timing=replace(timing, days=())))
        return self.by_timer()

    def by_timer(self) -> "Task":
        """A copy with a timer that puts things back at its end time, if it has one."""
        if (timing := self.end_time) is None:
            return self
        if timing.once and self.timing.once:
            return self.lasting((timing.once - self.timing.once).total_seconds())
        return self.without_end().ending_at(timing)

    def end_of(self, start: Firing, locale: Locale) -> datetime | None:
        return spans.end_of(start, self.timing, self.end_time, locale) if self.end_time else None

    def is_crossed(self, firing: Firing, locale: Locale) -> bool:
        """Whether this is a start that comes after its own end, as a sunset may in summer."""
        end = self.end_time
        if end is None or firing.is_end or (end.sun and locale.place is None):
            return False
        return self.end_of(firing, locale) is None

    def length(self, firing: Firing, now: datetime, locale: Locale) -> float | None:
        """Seconds from now until a timer is to put things back, if one is."""
        end = self.end_of(firing, locale) if self.until else None
        return (end - now).total_seconds() if end else self.lasts

    def commands(self, house: House) -> list[Command]:
        """The commands of its start."""
        if self.scene:
            return scene_commands(house, self.scene)
        return [replace(it, device=key) for it in self.steps for key in house.members(it.device)]

    def opposites(self, house: House) -> tuple[Command, ...]:
        """The opposite of each starting command that has one."""
        found = []
        for command in self.commands(house):
            device = house.devices.get(command.device)
            action = device and device.kind.action(command.action)
            if action and action.ends_with:
                found.append(Command(command.device, action.ends_with, {}))
        return tuple(found)

    def second_half(self, house: House) -> "Task | None":
        """Its `end`, as a task by itself."""
        if self.end is None:
            return None
        steps = self.end.steps or self.opposites(house)
        return Task(timing=self.end.timing, steps=steps, ahead=self.end.ahead)

    def half(self, firing: Firing, house: House) -> "Task":
        """What this firing is to do."""
        return (self.second_half(house) if firing.is_end else None) or replace(self, end=None)

    def devices(self, house: House) -> tuple[str, ...]:
        """Those that it commands, and then those that its condition looks at."""
        commanded = (command.device for command in self.all_commands(house))
        return tuple(dict.fromkeys((*commanded, *(self.only_if.devices if self.only_if else ()))))

    def all_commands(self, house: House) -> list[Command]:
        """The commands of its start, and then of its `end`."""
        second = self.second_half(house)
        return [*self.commands(house), *(second.commands(house) if second else ())]
