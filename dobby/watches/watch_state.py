"""One watch's progress, as a state machine with no I/O and no clock.

The watcher and the backtest over the record both run this, so they cannot disagree.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from dobby.standing.state_check import Check
from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.values.reports import Value
from dobby.watches.condition import CheckTime, Condition

BLIND_FOR = timedelta(minutes=30)
CHECK_WITHIN = timedelta(minutes=2)  # How long a check at a time waits to see its device.
SHORTEST_RUN = timedelta(minutes=2)  # A machine that draws power for less has run no cycle.
WORTH_A_MENTION = 1  # Seconds unseen.


class Event(StrEnum):
    """What a watch can have to report."""

    BREACHED = "breached"
    CLEARED = "cleared"
    BLIND = "blind"
    NOT_SO = "not so"  # At the time of its check.
    NOT_CHECKED = "not checked"
    ENDED = "ended"


class Due(NamedTuple):
    """An event, and when it comes if nothing changes."""

    at: datetime
    event: Event


@dataclass(frozen=True, kw_only=True)
class WatchState:
    """What a watch has seen of its condition, and what it has reported."""

    armed: datetime  # Hours that ended before this, and times to check up to it, raise no breach.
    since: datetime | None = None  # The condition has held from then, as far as was seen.
    unseen: float = 0  # Seconds of that time.
    breached: bool = False
    clear_since: datetime | None = None
    blind_since: datetime | None = None
    patient_since: datetime | None = None  # Dobby's start, before which blindness goes unsaid.
    said_blind: bool = False
    value: Value | None = None  # Only if it is a change that is looked for.
    momentary: bool = False  # What it saw at `since` was over at once, as a ring is.
    busy_since: datetime | None = None  # The start of the cycle whose end it waits for.

    def seeing(
        self, condition: Condition, value: Value | None, at: datetime, *, counts: bool | None = True
    ) -> "WatchState":
        """The state after a reading, which is None if the device cannot be seen.

        `counts` is whether the proviso holds. An interval outlives a gap if the condition holds
        on both sides of the gap.
        """
        if value is None or counts is None:
            return self if self.blind_since else replace(self, blind_since=at, clear_since=None)
        watch_state = self
        if self.blind_since:
            gap = max(0, (at - self.blind_since).total_seconds()) if self.since else 0
            watch_state = replace(
                self, unseen=self.unseen + gap, blind_since=None, said_blind=False
            )
        if condition.check is Check.FINISHED:
            return watch_state._seeing_power(condition, value, at, counts=counts)
        if condition.check is Check.IS and condition.is_a_stamp(value):
            if value == self.value:
                return watch_state
            # A stamp that moved during a gap is old news.
            is_news = counts and self.value is not None and not self.blind_since
            return replace(
                watch_state, value=value, since=at if is_news else self.since, momentary=True
            )
        if not counts:
            cleared = self.clear_since or (at if self.breached else None)
            return watch_state._with(since=None, unseen=0, value=None, clear_since=cleared)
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

    def _seeing_power(
        self, condition: Condition, value: Value, at: datetime, *, counts: bool
    ) -> "WatchState":
        """`since` is when a machine that had been running went idle."""
        if condition.holds(value):
            since = (self.since or at) if self.busy_since and counts else None
            return self._with(since=since, busy_since=self.busy_since if counts else None)
        was_a_blip = self.since and (at - self.since).total_seconds() >= condition.lasts
        return self._with(
            since=None,
            unseen=0,
            busy_since=at if was_a_blip else self.busy_since or at,
            clear_since=self.clear_since or (at if self.breached else None),
        )

    def _with(self, **changes: Any) -> "WatchState":
        """The same object if nothing changes, so that nothing is stored."""
        is_the_same = all(getattr(self, name) == value for name, value in changes.items())
        return self if is_the_same else replace(self, **changes)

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
            busy_since=moved(self.busy_since),
        )

    def due(self, condition: Condition, locale: Locale) -> Due | None:
        due, ends = self._due(condition, locale), condition.ends
        return Due(ends, Event.ENDED) if ends and not (due and due.at <= ends) else due

    def _due(self, condition: Condition, locale: Locale) -> Due | None:
        if condition.at:
            return self._due_at_a_time(condition, condition.at, locale)
        if self.blind_since:
            late = max(self.blind_since, self.armed, self.patient_since or self.armed) + BLIND_FOR
            return None if self.said_blind else Due(late, Event.BLIND)
        if self.momentary:
            return self._due_for_a_moment(condition, locale)
        if self.breached:
            after = timedelta(seconds=condition.clears_after)
            return Due(self.clear_since + after, Event.CLEARED) if self.clear_since else None
        if self.since is None or (self.busy_since and self.since < self.busy_since + SHORTEST_RUN):
            return None
        lasts = timedelta(seconds=condition.lasts)
        if condition.check is Check.FINISHED:  # It is a moment, and no news in later hours.
            at = self.since + lasts
            return (
                Due(at, Event.BREACHED)
                if at >= self.armed and _within(condition, at, locale)
                else None
            )
        if condition.hours is None:
            return Due(self.since + lasts, Event.BREACHED)
        for period in condition.hours.periods(max(self.since, self.armed), locale):
            if (at := max(self.since, period.start) + lasts) <= period.end:
                return Due(at, Event.BREACHED)
        return None

    def _due_at_a_time(self, condition: Condition, when: CheckTime, locale: Locale) -> Due:
        """A check that falls in a gap is made as soon as the device is seen, if that is soon."""
        at = when.next_after(self.armed, locale)
        if self.blind_since:
            return Due(max(at, self.patient_since or at) + CHECK_WITHIN, Event.NOT_CHECKED)
        if self.breached and self.clear_since:
            cleared = self.clear_since + timedelta(seconds=condition.clears_after)
            return Due(min(cleared, at), Event.CLEARED)
        lasts = timedelta(seconds=condition.lasts)
        is_so = self.since and (not lasts or self.since + lasts <= at)
        return Due(at, Event.BREACHED if is_so else Event.NOT_SO)

    def _due_for_a_moment(self, condition: Condition, locale: Locale) -> Due | None:
        if self.since is None:
            return None
        if self.breached:
            return Due(self.since + timedelta(seconds=condition.clears_after), Event.CLEARED)
        is_in_hours = _within(condition, self.since, locale)
        return Due(self.since, Event.BREACHED) if is_in_hours and self.since >= self.armed else None

    def after(self, event: Event, checked: datetime | None = None) -> "WatchState":
        """The state once the event is reported. A watch that checks at a time gives `checked`."""
        if event is Event.BLIND:
            return replace(self, said_blind=True)
        if event is Event.CLEARED:
            since = None if self.momentary else self.since
            return replace(self, breached=False, since=since, clear_since=None)
        armed = checked or self.armed
        if event is not Event.BREACHED:
            return replace(self, armed=armed)
        since = None if self.busy_since else self.since
        return replace(
            self, armed=armed, breached=True, since=since, clear_since=None, busy_since=None
        )


def _within(condition: Condition, at: datetime, locale: Locale) -> bool:
    hours = condition.hours
    return hours is None or any(start <= at <= end for start, end in hours.periods(at, locale))
