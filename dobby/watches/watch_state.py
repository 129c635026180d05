"""One watch's progress, as a state machine with no I/O and no clock.

The watcher and the backtest over the record both run this, so they cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.values.reports import Value
from dobby.watches.condition import Check, Condition

BLIND_FOR = timedelta(minutes=30)
WORTH_A_MENTION = 1  # Seconds unseen.


class Event(StrEnum):
    """What a watch can have to report."""

    BREACHED = "breached"
    CLEARED = "cleared"
    BLIND = "blind"


class Due(NamedTuple):
    """An event, and when it comes if nothing changes."""

    at: datetime
    event: Event


@dataclass(frozen=True, kw_only=True)
class WatchState:
    """What a watch has seen of its condition, and what it has reported."""

    armed: datetime  # Hours that ended before this raise no breach.
    since: datetime | None = None  # The condition has held from then, as far as was seen.
    unseen: float = 0  # Seconds of that time.
    breached: bool = False
    clear_since: datetime | None = None
    blind_since: datetime | None = None
    patient_since: datetime | None = None  # Dobby's start, before which blindness goes unsaid.
    said_blind: bool = False
    value: Value | None = None  # Only if it is a change that is looked for.
    momentary: bool = False  # What it saw at `since` was over at once, as a ring is.

    def seeing(self, condition: Condition, value: Value | None, at: datetime) -> "WatchState":
        """The state after a reading, which is None if the device cannot be seen.

        An interval outlives a gap if the condition holds on both sides of the gap.
        """
        if value is None:
            return self if self.blind_since else replace(self, blind_since=at, clear_since=None)
        watch_state = self
        if self.blind_since:
            gap = max(0, (at - self.blind_since).total_seconds()) if self.since else 0
            watch_state = replace(
                self, unseen=self.unseen + gap, blind_since=None, said_blind=False
            )
        if condition.check is Check.IS and condition.is_a_stamp(value):
            if value == self.value:
                return watch_state
            # A stamp that moved during a gap is old news.
            is_news = self.value is not None and not self.blind_since
            return replace(
                watch_state, value=value, since=at if is_news else self.since, momentary=True
            )
        if condition.check is Check.UNCHANGED or condition.is_a_stamp(value):
            if value == self.value:
                return watch_state
            cleared = self.clear_since or (at if self.breached else None)
            return replace(watch_state, since=at, unseen=0, value=value, clear_since=cleared)
        holds = condition.holds(value)
        is_clearing = self.breached and condition.is_well_clear(value)
        is_certain = self.clear_since and not condition.clears_after
        since = (self.since or at) if holds else None
        clear_since = (self.clear_since or at) if is_clearing or is_certain else None
        if (since, clear_since, False) == (
            watch_state.since,
            watch_state.clear_since,
            watch_state.momentary,
        ):
            return watch_state
        unseen = watch_state.unseen if holds else 0
        return replace(
            watch_state, since=since, unseen=unseen, clear_since=clear_since, momentary=False
        )

    def after_a_jump(self, jump: timedelta, before: Period) -> "WatchState":
        """The state after the date jumped, with each time that lies within `before` moved too.

        An interval that began in an earlier run keeps its start, and the jump counts as unseen.
        """

        def moved(at: datetime | None) -> datetime | None:
            return at + jump if at and before.start <= at <= before.end else at

        spans_the_jump = self.since and self.since < before.start and not self.blind_since
        return replace(
            self,
            armed=moved(self.armed) or self.armed,
            since=moved(self.since),
            unseen=max(0, self.unseen + jump.total_seconds()) if spans_the_jump else self.unseen,
            clear_since=moved(self.clear_since),
            blind_since=moved(self.blind_since),
            patient_since=moved(self.patient_since),
        )

    def due(self, condition: Condition, locale: Locale) -> Due | None:
        if self.blind_since:
            late = max(self.blind_since, self.armed, self.patient_since or self.armed) + BLIND_FOR
            return None if self.said_blind else Due(late, Event.BLIND)
        if self.momentary:
            return self._due_for_a_moment(condition, locale)
        if self.breached:
            after = timedelta(seconds=condition.clears_after)
            return Due(self.clear_since + after, Event.CLEARED) if self.clear_since else None
        if self.since is None:
            return None
        lasts = timedelta(seconds=condition.lasts)
        if condition.hours is None:
            return Due(self.since + lasts, Event.BREACHED)
        for period in condition.hours.periods(max(self.since, self.armed), locale):
            if (at := max(self.since, period.start) + lasts) <= period.end:
                return Due(at, Event.BREACHED)
        return None

    def _due_for_a_moment(self, condition: Condition, locale: Locale) -> Due | None:
        if self.since is None:
            return None
        if self.breached:
            return Due(self.since + timedelta(seconds=condition.clears_after), Event.CLEARED)
        periods = condition.hours.periods(self.since, locale) if condition.hours else None
        is_in_hours = periods is None or any(start <= self.since <= end for start, end in periods)
        return Due(self.since, Event.BREACHED) if is_in_hours and self.since >= self.armed else None

    def after(self, event: Event) -> "WatchState":
        if event is Event.BLIND:
            return replace(self, said_blind=True)
        since = None if self.momentary and event is Event.CLEARED else self.since
        return replace(self, breached=event is Event.BREACHED, since=since, clear_since=None)


@dataclass(frozen=True)
class Backtest:
    """What a watch would have done over a past period."""

    firings: int
    observed: int  # Those whose whole interval was seen.
    seconds_seen: float
    watch_state: WatchState


def replayed(
    condition: Condition,
    series: Iterable[tuple[datetime, Value | None]],
    start: datetime,
    end: datetime,
    locale: Locale,
) -> Backtest:
    """Run a condition over recorded values."""
    watch_state = WatchState(armed=start, blind_since=start)
    firings, observed, seen, last, due = 0, 0, 0.0, start, None
    for at, value in (*series, (end, ...)):
        while due and due.at <= at:
            if due.event is Event.BREACHED:
                firings, observed = firings + 1, observed + (watch_state.unseen < WORTH_A_MENTION)
            watch_state = watch_state.after(due.event)
            due = watch_state.due(condition, locale)
        seen, last = seen + (at - last).total_seconds() * (not watch_state.blind_since), at
        if (
            value is not ...
            and (changed := watch_state.seeing(condition, value, at)) is not watch_state
        ):
            watch_state, due = changed, changed.due(condition, locale)
    return Backtest(firings, observed, seen, watch_state)
