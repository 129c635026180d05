"""One person's reminder, and each step of its life. Nothing here does any I/O."""

from collections import deque
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import Self
from uuid import UUID, uuid4, uuid5

from dobby.reminders.triggers import Crossing, Trigger, repeats
from dobby.values.audience import Audience
from dobby.values.locale import Locale
from dobby.values.requests import Asker

LONGEST_TEXT = 200
MOST_EACH = 100  # Unfinished reminders that one person has set.
FURTHEST_AHEAD = timedelta(days=5 * 366)
USUAL_SNOOZE, LONGEST_SNOOZE = timedelta(minutes=10), timedelta(days=7)
USUAL_FOLLOW_UP = timedelta(minutes=30)
SHORTEST_FOLLOW_UP, LONGEST_FOLLOW_UP = timedelta(minutes=1), timedelta(days=3)
LAPSES_AFTER = timedelta(days=7)  # With no answer.
LISTED_FOR = timedelta(days=7)  # Once it is finished.


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What somebody asks for. Each of the people gets a reminder of their own."""

    text: str
    people: tuple[str, ...]
    trigger: Trigger
    follow_up: timedelta | None = None  # The asker is told if it is not done within this.


@dataclass(frozen=True, kw_only=True)
class Occasion:
    """One time that a reminder came up, until it is answered."""

    due: datetime
    given: datetime  # When it was last put to its person.
    snoozed_until: datetime | None = None
    follow_up_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Result:
    """How an occasion ended."""

    at: datetime
    done_by: str | None  # A speaker's name. None if nobody marked it done.


@dataclass(frozen=True, kw_only=True)
class Reminder:
    """It stays live for a week after it is finished, so that its author can see how it ended."""

    text: str
    person: str
    author: Asker
    made: datetime
    trigger: Trigger
    follow_up: timedelta | None = None
    next_at: datetime | None = None  # If its trigger is a time.
    last_day: date | None = None  # That of its last firing. No day has two, whatever the clocks do.
    is_armed: bool = False  # Of a crossing: the person has been seen on the other side.
    occasion: Occasion | None = None
    result: Result | None = None  # The latest.
    finished: datetime | None = None
    id: UUID = field(default_factory=uuid4)
    live: bool = True

    @property
    def is_own(self) -> bool:
        """Whether its person set it for themselves."""
        return self.person == self.author.people[-1]

    @property
    def audience(self) -> Audience:
        return Audience.only((self.person, self.author.people[-1]))

    @property
    def is_due(self) -> bool:
        return self.occasion is not None and self.occasion.snoozed_until is None

    @property
    def occasion_id(self) -> UUID | None:
        return uuid5(self.id, self.occasion.due.isoformat()) if self.occasion else None

    @property
    def follow_up_id(self) -> UUID | None:
        """The occasion of telling its author that it was not done."""
        return uuid5(self.occasion_id, "follow-up") if self.occasion_id else None

    @property
    def wakes_at(self) -> datetime | None:
        """When the clock next changes anything about it."""
        if self.finished:
            return self.finished + LISTED_FOR
        times = [self.next_at]
        if occasion := self.occasion:
            lapses = occasion.given + LAPSES_AFTER
            times += [occasion.snoozed_until or lapses, occasion.follow_up_at]
        return min(filter(None, times), default=None)

    def timed_from(self, now: datetime, locale: Locale) -> Self:
        if isinstance(self.trigger, Crossing):
            return replace(self, next_at=None)
        firing = next(self.trigger.firings(now, self.last_day, locale), None)
        return replace(self, next_at=firing.at if firing else None)

    def come_up(self, now: datetime, locale: Locale) -> Self:
        """With a new occasion. Of several firings that Dobby was away for, that is the latest."""
        due, day = now, self.last_day
        if self.next_at and not isinstance(self.trigger, Crossing):
            firings = self.trigger.firings(self.next_at - timedelta(seconds=1), day, locale)
            passed = deque(takewhile(lambda it: it.at <= now, firings), maxlen=1)
            if not passed:  # The house's time zone or place has changed, so it is still to come.
                return self.timed_from(now, locale)
            due, day = passed[0].at, passed[0].day
        follow_up_at = now + self.follow_up if self.follow_up else None
        return replace(
            self,
            occasion=Occasion(due=due, given=now, follow_up_at=follow_up_at),
            result=Result(at=self.occasion.due, done_by=None) if self.occasion else self.result,
            last_day=day,
            is_armed=False,
        ).timed_from(now, locale)

    def closed(self, now: datetime, done_by: str | None) -> Self:
        """With its occasion ended. It is finished, unless it will come up again."""
        goes_on = repeats(self.trigger) and (self.next_at or isinstance(self.trigger, Crossing))
        at = self.occasion.due if self.occasion and not done_by else now
        ended = replace(self, occasion=None, result=Result(at=at, done_by=done_by))
        return ended if goes_on else replace(ended, next_at=None, finished=now)

    @property
    def awaits_a_crossing(self) -> bool:
        is_spent = self.finished or (self.occasion and not repeats(self.trigger))
        return isinstance(self.trigger, Crossing) and self.live and not is_spent
