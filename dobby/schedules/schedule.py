"""A schedule, and which of its firings are accounted for. No I/O and no clock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from itertools import islice
from uuid import UUID

from dobby.house.model import House
from dobby.schedules.guards import Guard
from dobby.schedules.task import Task
from dobby.schedules.timing import Firing
from dobby.standing.items import Item
from dobby.values.locale import Locale
from dobby.values.periods import Period

__all__ = ["GRACE", "FiringResult", "Schedule", "Task", "reckoned"]

GRACE = timedelta(minutes=30)
ENDING_GRACE = timedelta(hours=24)  # A fan that was meant to stop should stop, however late.
_MOST_AT_ONCE = 366
_LONGEST_LULL = timedelta(days=2 * 366)
_LONGEST_RUN = timedelta(days=2)  # Of one that repeats, with room to spare.
_TOO_FAR_AHEAD = timedelta(days=2)


@dataclass(frozen=True, kw_only=True)
class Schedule(Item):
    """A named task, with a cursor past the firings that have run or never will.

    The ending of a timed command is a schedule too: one that has `guards`.
    """

    task: Task
    by_hand: bool
    cursor: datetime  # Every firing up to this is accounted for,
    last_day: date | None = None  # and so is this day's,
    end_is_due: bool = False  # except for its end.
    owed: tuple[str, ...] = ()  # Devices that the firing at the cursor has yet to reach.
    waiting_for: datetime | None = None  # The firing that the thread knows to be held up.
    follows: UUID | None = None  # Made with that one, and paused or removed with it.
    end_id: UUID | None = None  # The id that its end had when that was a schedule by itself.
    skips: tuple[date, ...] = ()
    guards: Mapping[str, Guard] = field(default_factory=dict)  # If it ends a timed command.
    away: Period | None = None  # It is on hold for this time, since everybody is away.

    def devices(self, house: House) -> tuple[str, ...]:
        return self.task.devices(house)

    def is_paused(self, at: datetime) -> bool:
        return super().is_paused(at) or bool(self.away and self.away.holds(at))

    def is_on_hold(self, firing: Firing, locale: Locale) -> bool:
        """Whether everybody is away for it. What started before they left still ends."""
        if not (self.away and self.away.holds(firing.at)):
            return False
        start = self.task.timing.on(firing.day, locale) if firing.is_end else None
        return start is None or self.away.holds(start)

    def commanded(self, house: House) -> tuple[str, ...]:
        return tuple(dict.fromkeys(command.device for command in self.task.all_commands(house)))

    def deadline(self, firing: Firing, locale: Locale) -> datetime:
        """When it is too late for this firing. Neither half runs once the other is due."""
        end = self.task.end
        is_an_ending = self.guards or (firing.is_end and end and not end.steps)
        latest = firing.at + (ENDING_GRACE if is_an_ending or self.task.brief else GRACE)
        following = next(self.past(firing).firings(locale), None) if end else None
        return min(latest, following.at) if following else latest

    def firings(self, locale: Locale) -> Iterator[Firing]:
        """The firings not yet accounted for, whether or not they will run."""
        if self.owed and self.last_day:
            yield Firing(self.cursor, self.last_day, bool(self.task.end) and not self.end_is_due)
        if self.task.end:
            yield from self._starts_and_ends(locale)
        else:
            yield from self.task.timing.firings(self.cursor, self.last_day, locale)

    def _starts_and_ends(self, locale: Locale) -> Iterator[Firing]:
        timing = self.task.timing
        for start in timing.firings(self.cursor - _LONGEST_RUN, None, locale):
            is_new = self.last_day is None or start.day > self.last_day
            if is_new and (timing.once or start.at > self.cursor):
                yield start
            is_open = is_new or (self.end_is_due and start.day == self.last_day)
            end = self.task.end_of(start, locale) if is_open else None
            if end and (timing.once or end > self.cursor):
                yield Firing(end, start.day, is_end=True)

    def upcoming(self, locale: Locale) -> Iterator[Firing]:
        """The firings that will run."""
        if self.paused and not self.until:
            return
        resumed = self.until and self.until - timedelta(microseconds=1)
        own = replace(self, cursor=resumed, owed=()) if resumed and resumed > self.cursor else self
        last = own.cursor
        for firing in own.firings(locale):
            if not self.is_excused(firing, locale):
                last = firing.at
                yield firing
            elif firing.at - last > _LONGEST_LULL:
                return  # In a house that has moved, the sun may cross its end on every day.

    def awaited_end(self, locale: Locale) -> Firing | None:
        """The end that is to come, if its start has come already."""
        firing = next(self.firings(locale), None) if self.end_is_due else None
        return firing if firing and firing.is_end and not self.is_excused(firing, locale) else None

    def is_excused(self, firing: Firing, locale: Locale) -> bool:
        """Whether the firing is paused, skipped, or a start that would come after its end."""
        is_off = super().is_paused(firing.at) or firing.day in self.skips
        return is_off or self.is_on_hold(firing, locale) or self.task.is_crossed(firing, locale)

    def past(self, firing: Firing, owed: tuple[str, ...] = ()) -> "Schedule":
        """A copy with this firing accounted for, except for the devices in `owed`."""
        end_is_due = bool(self.task.end) and not firing.is_end
        first_open_day = firing.day if end_is_due else firing.day + timedelta(1)
        return replace(
            self,
            cursor=firing.at,
            last_day=firing.day,
            end_is_due=end_is_due,
            owed=owed,
            away=self.away if self.away and firing.at < self.away.end else None,
            skips=tuple(day for day in self.skips if day >= first_open_day),
            live=bool(owed) or end_is_due or self.task.timing.repeats_after(firing.day),
        )

    def past_its_run(self, start: Firing) -> "Schedule":
        """A copy with this start accounted for, and its end too, since nothing was started."""
        return self.past(start._replace(is_end=True))

    def without(self, device: str) -> "Schedule":
        """A copy of a timer that leaves out one of its devices."""
        guards = {key: it for key, it in self.guards.items() if key != device}
        owed = tuple(it for it in self.owed if it != device)
        if not guards or (self.owed and not owed):
            return replace(self, live=False)
        steps = tuple(it for it in self.task.steps if it.device != device)
        return replace(self, guards=guards, owed=owed, task=replace(self.task, steps=steps))


class FiringResult(StrEnum):
    """Why a firing never ran."""

    SKIPPED = "skipped"
    MISSED = "missed"


def reckoned(
    schedule: Schedule, now: datetime, locale: Locale
) -> tuple[Schedule, list[tuple[Firing, FiringResult]]]:
    """The schedule moved past the firings that will never run, and those firings."""
    if schedule.cursor > now + _TOO_FAR_AHEAD and not schedule.task.timing.once:
        # The date was wrong, and has been put right. Waiting for it to come round would be worse.
        return replace(schedule, cursor=now, last_day=None, end_is_due=False, owed=()), []
    passed = []
    for firing in islice(schedule.firings(locale), _MOST_AT_ONCE):
        is_excused = schedule.is_excused(firing, locale)
        if now < firing.at or not (is_excused or now >= schedule.deadline(firing, locale)):
            break
        passed.append((firing, FiringResult.SKIPPED if is_excused else FiringResult.MISSED))
        has_no_end = schedule.task.is_crossed(firing, locale)
        schedule = schedule.past_its_run(firing) if has_no_end else schedule.past(firing)
    return schedule, passed
