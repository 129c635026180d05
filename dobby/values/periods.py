"""A stretch of time, and the gaps in it."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple


class Period(NamedTuple):
    """The time between two instants."""

    start: datetime
    end: datetime

    @property
    def seconds(self) -> float:
        return self.end.timestamp() - self.start.timestamp()

    def holds(self, at: datetime) -> bool:
        return self.start <= at < self.end


def merged(periods: Iterable[Period]) -> list[Period]:
    whole: list[Period] = []
    for period in sorted(periods):
        if whole and period.start <= whole[-1].end:
            whole[-1] = Period(whole[-1].start, max(whole[-1].end, period.end))
        elif period.start < period.end:
            whole.append(period)
    return whole


def without(period: Period, gaps: Iterable[Period]) -> list[Period]:
    """The parts of a period that lie between its gaps."""
    ends = [period.start, *(end for gap in merged(gaps) for end in gap), period.end]
    return [Period(*it) for it in zip(ends[::2], ends[1::2], strict=True) if it[0] < it[1]]
