"""Trying a condition against the record, with the state machine that the watcher runs."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from heapq import merge
from itertools import groupby

from dobby.readings.latest import Readings
from dobby.record import history
from dobby.record.series import Sample, recorded_series
from dobby.record.writer import Record
from dobby.standing.state_check import AVAILABILITY_IN_A_GAP, ONLINE, StateCheck
from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.values.reports import Value
from dobby.watches.condition import Condition
from dobby.watches.watch import WatchTerms
from dobby.watches.watch_state import WORTH_A_MENTION, Event, WatchState

LOOKS_BACK = timedelta(days=30)
_IN_A_GAP: dict[str, Value] = {str(reason): it for reason, it in AVAILABILITY_IN_A_GAP.items()}


@dataclass(frozen=True)
class Backtest:
    """What a watch would have done over a past period."""

    firings: int
    observed: int  # Those whose whole interval was seen.
    seconds_seen: float
    watch_state: WatchState
    latest: datetime | None = None  # The last firing.


async def series_of(
    check: StateCheck, period: Period, readings: Readings, record: Record
) -> list[Sample]:
    """The recorded values that the check would have judged."""
    await record.flush()
    if check.is_of_availability:
        reasons = await history.gap_reasons(record.queries, check.device, period)
        return [(at, ONLINE if reason is None else _IN_A_GAP.get(reason)) for at, reason in reasons]
    field = check.stamp_in(readings[check.device]) or check.field
    unit = check.unit if check.is_of_a_number else None
    series = await recorded_series(record.queries, check.device, field, period, unit=unit)
    if check.is_of_a_number:
        return [(at, None if isinstance(it, str) else it) for at, it in series]
    return series


async def backtest(
    terms: WatchTerms, period: Period, readings: Readings, record: Record
) -> Backtest:
    condition = replace(terms.condition, ends=None)
    checks = (condition, *(condition.proviso.checks if condition.proviso else ()))
    own, *others = [await series_of(it, period, readings, record) for it in checks]
    return await asyncio.to_thread(
        replayed,
        condition,
        own,
        *period,
        readings.locale,
        others,
        only_changes=terms.waits_for_a_change,
    )


def replayed(
    condition: Condition,
    series: Iterable[Sample],
    start: datetime,
    end: datetime,
    locale: Locale,
    others: Sequence[Iterable[Sample]] = (),
    *,
    only_changes: bool = False,
) -> Backtest:
    """Run a condition over recorded values. `others` has a series for each check of its proviso.

    With `only_changes`, what was so when first seen is no firing.
    It must not be a condition for one date, which has no past.
    """
    watch_state = WatchState(armed=start, blind_since=start)
    firings, observed, seen, last, latest = 0, 0, 0.0, start, None
    due, first_seen = watch_state.due(condition, locale), None
    for at, values in (*_side_by_side([series, *others]), (end, None)):
        while due and due.at <= at:
            was_so_at_first = only_changes and watch_state.since == first_seen
            if due.event is Event.BREACHED and not was_so_at_first:
                firings, observed = firings + 1, observed + (watch_state.unseen < WORTH_A_MENTION)
                latest = due.at
            watch_state = watch_state.after(due.event, due.at if condition.at else None)
            due = watch_state.due(condition, locale)
        seen, last = seen + (at - last).total_seconds() * (not watch_state.blind_since), at
        if values is None:
            break
        counts = condition.proviso.judge(values[1:]) if condition.proviso else True
        changed = watch_state.seeing(condition, values[0], at, counts=counts)
        first_seen = first_seen or (None if changed.blind_since else at)
        if changed is not watch_state:
            watch_state, due = changed, changed.due(condition, locale)
    return Backtest(firings, observed, seen, watch_state, latest)


def _side_by_side(
    every: Sequence[Iterable[Sample]],
) -> Iterator[tuple[datetime, list[Value | None]]]:
    """At each change in any series, the value that each has."""
    if len(every) == 1:
        yield from ((at, [value]) for at, value in every[0])
        return
    values: list[Value | None] = [None] * len(every)
    numbered = [[(at, index, it) for at, it in series] for index, series in enumerate(every)]
    for at, changes in groupby(merge(*numbered, key=lambda it: it[0]), key=lambda it: it[0]):
        for _, index, value in changes:
            values[index] = value
        yield at, list(values)
