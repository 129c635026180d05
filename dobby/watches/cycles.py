"""Learning from a machine's recorded power what the end of its cycle looks like."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from dobby.record.series import Sample
from dobby.values.periods import Period
from dobby.values.quantities import converted
from dobby.watches.condition import Condition
from dobby.watches.watch_state import SHORTEST_RUN

_USUAL_IDLE, _HIGHEST_STANDBY = 5, 30  # Watts.
# Seconds. A longer rest than the last is taken for the time between two loads.
_SHORTEST_WAIT, _USUAL_WAIT, _LONGEST_REST = 120, 300, 900
_ENOUGH_CYCLES = 3


def fitted(condition: Condition, series: Sequence[Sample], end: datetime) -> Condition:
    """The condition with an idle level and a wait that suit this machine, where it has none.

    The level is a little above its standby. The wait outlasts its longest rest within a cycle.
    """
    spells = [
        (Period(start, stop), value)
        for (start, value), (stop, _) in pairwise([*series, (end, None)])
        if isinstance(value, int | float)
    ]
    idle = condition.number or _idle_level(spells, condition.unit)
    busy = [period for period, value in spells if value >= idle]
    return replace(condition, number=idle, lasts=condition.lasts or _wait(busy))


def _idle_level(spells: Sequence[tuple[Period, float]], unit: str) -> float:
    one_watt = converted(1, "W", unit) or 1
    low = sorted(
        (value / one_watt, period.seconds)
        for period, value in spells
        if value / one_watt <= _HIGHEST_STANDBY
    )
    # A machine idles for most of its life, so its standby is the level of most of that time.
    left, standby = sum(seconds for _, seconds in low) * 0.8, 0.0
    is_mostly_idle = left > sum(period.seconds for period, _ in spells) / 2
    for watts, seconds in low if is_mostly_idle else ():
        standby, left = watts, left - seconds
        if left <= 0:
            break
    return round(max(_USUAL_IDLE, math.ceil(standby * 1.25 + 2)) * one_watt, 6)


def _wait(busy: Sequence[Period]) -> float:
    cycles = [it for it in _cycles(busy) if (it[-1].end - it[0].start) >= SHORTEST_RUN]
    rests = [(b.start - a.end).total_seconds() for it in cycles for a, b in pairwise(it)]
    least = _SHORTEST_WAIT if len(cycles) >= _ENOUGH_CYCLES else _USUAL_WAIT
    return max(least, 60 * math.ceil(max(rests, default=0) / 60 + 1))


def _cycles(busy: Sequence[Period]) -> Iterator[list[Period]]:
    cycle: list[Period] = []
    for period in busy:
        if cycle and (period.start - cycle[-1].end).total_seconds() > _LONGEST_REST:
            yield cycle
            cycle = []
        cycle.append(period)
    if cycle:
        yield cycle
