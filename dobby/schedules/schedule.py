"""A schedule, and which of its firings are accounted for. No I/O and no clock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from itertools import islice
from uuid import UUID

from dobby.control import scenes
from dobby.control.dispatcher import Wish
from dobby.house.model import House
from dobby.schedules.guards import Guard
from dobby.schedules.timing import Firing, Timing
from dobby.standing.items import Item
from dobby.values.locale import Locale

GRACE = timedelta(minutes=30)
ENDING_GRACE = timedelta(hours=24)  # A fan that was meant to stop should stop, however late.
_MOST_AT_ONCE = 366
_TOO_FAR_AHEAD = timedelta(days=2)


@dataclass(frozen=True, kw_only=True)
class Task:
    """What is to be done, and when."""

    timing: Timing
    steps: tuple[Wish, ...] = ()  # A step's device may be a group.
    scene: str | None = None
    lasts: float | None = None  # Seconds, after which Dobby ends it.
    until: Timing | None = None  # Or the time at which it does.
    ahead: bool = False  # The time is when the room should be there, so it starts earlier.
    brief: str | None = None  # A topic to look up, in place of any steps.

    def length(self, firing: Firing, now: datetime, locale: Locale) -> float | None:
        """Seconds from now to its end, if it has one."""
        end = next(self.until.firings(firing.at, None, locale), None) if self.until else None
        return (end.at - now).total_seconds() if end else self.lasts

    def wishes(self, house: House) -> list[Wish]:
        if self.scene:
            return list(scenes.running(house, self.scene).wishes)
        return [replace(it, device=key) for it in self.steps for key in house.members(it.device)]


@dataclass(frozen=True, kw_only=True)
class Schedule(Item):
    task: Task
    by_hand: bool
    cursor: datetime  # Every firing up to this is accounted for,
    last_day: date | None = None  # and so is this day's.
    owed: tuple[str, ...] = ()  # Devices that the firing at the cursor has yet to reach.
    waiting_for: datetime | None = None  # The firing that the thread knows to be held up.
    follows: UUID | None = None  # Made with that one, and paused or removed with it.
    skips: tuple[date, ...] = ()
    guards: Mapping[str, Guard] = field(default_factory=dict)  # If it ends a timed command.

    def devices(self, house: House) -> tuple[str, ...]:
        return tuple(dict.fromkeys(wish.device for wish in self.task.wishes(house)))

    @property
    def grace(self) -> timedelta:
        return ENDING_GRACE if self.guards or self.task.brief else GRACE

    def firings(self, locale: Locale) -> Iterator[Firing]:
        """All that are not yet accounted for, whether or not they will run."""
        if self.owed and self.last_day:
            yield Firing(self.cursor, self.last_day)
        yield from self.task.timing.firings(self.cursor, self.last_day, locale)

    def upcoming(self, locale: Locale) -> Iterator[Firing]:
        """Those that will run."""
        if self.paused and not self.until:
            return
        resumed = self.until and self.until - timedelta(microseconds=1)
        own = replace(self, cursor=resumed, owed=()) if resumed and resumed > self.cursor else self
        yield from (it for it in own.firings(locale) if not self.is_excused(it))

    def is_excused(self, firing: Firing) -> bool:
        return self.is_paused(firing.at) or firing.day in self.skips

    def past(self, firing: Firing, owed: tuple[str, ...] = ()) -> "Schedule":
        return replace(
            self,
            cursor=firing.at,
            last_day=firing.day,
            owed=owed,
            skips=tuple(day for day in self.skips if day > firing.day),
            live=bool(owed) or not self.task.timing.once,
        )

    def without(self, device: str) -> "Schedule":
        """An ending, less one of its devices."""
        guards = {key: it for key, it in self.guards.items() if key != device}
        owed = tuple(it for it in self.owed if it != device)
        if not guards or (self.owed and not owed):
            return replace(self, live=False)
        steps = tuple(it for it in self.task.steps if it.device != device)
        return replace(self, guards=guards, owed=owed, task=replace(self.task, steps=steps))


class Fate(StrEnum):
    SKIPPED = "skipped"
    MISSED = "missed"


def reckoned(
    schedule: Schedule, now: datetime, locale: Locale
) -> tuple[Schedule, list[tuple[Firing, Fate]]]:
    """With the firings that will never run put behind it. What is next may be due."""
    if schedule.cursor > now + _TOO_FAR_AHEAD and not schedule.task.timing.once:
        # The date was wrong, and has been put right. Waiting for it to come round would be worse.
        return replace(schedule, cursor=now, last_day=None, owed=()), []
    passed = []
    for firing in islice(schedule.firings(locale), _MOST_AT_ONCE):
        is_excused = schedule.is_excused(firing)
        if now < firing.at or not (is_excused or now >= firing.at + schedule.grace):
            break
        passed.append((firing, Fate.SKIPPED if is_excused else Fate.MISSED))
        schedule = schedule.past(firing)
    return schedule, passed
