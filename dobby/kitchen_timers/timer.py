"""One kitchen timer or alarm, and each change that it can go through. Nothing here does I/O."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Self
from uuid import UUID, uuid4, uuid5

from dobby.schedules.timing import Timing
from dobby.values.locale import Locale
from dobby.values.requests import Asker

MOST_IN_A_HOUSE, MOST_FOR_A_CHILD_OR_GUEST = 2000, 50
SHORTEST, LONGEST = timedelta(seconds=1), timedelta(days=7)
FURTHEST_ALARM = timedelta(days=366)
LONGEST_NAME = 40
RINGS_FOR = timedelta(minutes=30)  # So that an empty house does not ring all day.
USUAL_SNOOZE = timedelta(minutes=9)


class TimerState(StrEnum):
    """What a kitchen timer is doing."""

    RUNNING = "running"
    PAUSED = "paused"  # Of an alarm: switched off.
    RINGING = "ringing"


class TimerAction(StrEnum):
    """What can be asked of one that exists."""

    STOP = "stop"  # Silences it if it rings. Otherwise it is cancelled, or paused if it repeats.
    CANCEL = "cancel"
    PAUSE = "pause"
    RESUME = "resume"
    RESTART = "restart"
    SNOOZE = "snooze"
    SKIP = "skip"
    ADD = "add"
    MOVE = "move"  # To a new length or a new time.
    RENAME = "rename"


@dataclass(frozen=True)
class TimerChange:
    """An action, with what it needs."""

    action: TimerAction
    seconds: float | None = None  # Negative to take time off.
    timing: Timing | None = None
    name: str = ""
    day: date | None = None  # The one to skip, if not the next.


@dataclass(frozen=True)
class Place:
    """Where it is heard, beside the pages and the phone of the person whom it is for."""

    room: str | None = None  # Its key.
    satellite: str | None = None  # The entity that it was asked of.


@dataclass(frozen=True, kw_only=True)
class KitchenTimer:
    """A countdown of `length` seconds, or an alarm if it has a `timing`."""

    author: Asker
    at: datetime  # When it was set.
    due: datetime  # When it next rings. While it rings, when that was due.
    name: str = ""
    length: float = 0
    timing: Timing | None = None
    place: Place = Place()
    sleeper: str | None = None  # The id of whoever it wakes, if that is not its author.
    devices: tuple[str, ...] = ()  # Private ones that its name gives away.
    state: TimerState = TimerState.RUNNING
    since: datetime | None = None  # When it was paused, or began to ring.
    day: date | None = None  # The day that an alarm's `due` belongs to.
    last_day: date | None = None  # No day rings twice, whatever the clocks do.
    skipped: tuple[date, ...] = ()
    is_snoozed: bool = False
    is_unheard: bool = False  # Its speaker could not be reached, so it rings on every page.
    id: UUID = field(default_factory=uuid4)
    live: bool = True

    @property
    def is_an_alarm(self) -> bool:
        return self.timing is not None

    @property
    def rings_for(self) -> str:
        """The person on whose pages and phone it rings."""
        return self.sleeper or self.author.person

    @property
    def repeats(self) -> bool:
        return self.timing is not None and self.timing.once is None

    @property
    def is_ringing(self) -> bool:
        return self.state is TimerState.RINGING

    @property
    def is_paused(self) -> bool:
        return self.state is TimerState.PAUSED

    @property
    def occasion(self) -> UUID:
        """Tells this ringing from the one after a snooze, and from tomorrow's."""
        return uuid5(self.id, str(self.due.timestamp()))

    @property
    def needs_attention_at(self) -> datetime | None:
        if not self.live or self.is_paused:
            return None
        return self.since + RINGS_FOR if self.since else self.due

    def left(self, now: datetime) -> timedelta:
        counted_to = self.since if self.is_paused and self.since else now
        return max(timedelta(), self.due - counted_to)

    def running_until(self, due: datetime) -> Self:
        return replace(self, state=TimerState.RUNNING, due=due, since=None, is_unheard=False)

    def paused(self, now: datetime) -> Self:
        return replace(self, state=TimerState.PAUSED, since=now)

    def ringing(self, now: datetime) -> Self:
        return replace(self, state=TimerState.RINGING, since=now, last_day=self.day)

    def snoozed(self, now: datetime, length: timedelta) -> Self:
        return replace(self.running_until(now + length), is_snoozed=True)

    def ended(self) -> Self:
        return replace(self, live=False)

    def at_its_next_time(self, now: datetime, locale: Locale) -> Self:
        """It ends if it has none, as a countdown never has."""
        if self.timing is None:
            return self.ended()
        for firing in self.timing.firings(now, self.last_day, locale):
            if firing.at > now and firing.day not in self.skipped:
                ahead = tuple(it for it in self.skipped if it >= locale.date(now))
                running = self.running_until(firing.at)
                return replace(running, day=firing.day, skipped=ahead, is_snoozed=False)
        return self.ended()
