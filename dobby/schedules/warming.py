"""How long a room takes to reach a temperature, going by what it has done before. No I/O."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median
from typing import TypeAlias

from dobby.values.reports import Value
from dobby.values.units import Scale

Series: TypeAlias = Sequence[tuple[datetime, Value | None]]  # With None where nothing was seen.

LONGEST_LEAD = timedelta(hours=4)
LEAST_RUNS = 3
USUAL = {Scale.F: 2.0, Scale.C: 1.0}  # Degrees an hour.
_WORTH_A_RUN = {Scale.F: 1.5, Scale.C: 0.8}
_SHORTEST_RUN = timedelta(minutes=10)


@dataclass(frozen=True)
class WarmingRate:
    """How fast a room warms or cools, and from how many recorded runs that is known."""

    degrees_an_hour: float
    runs: int  # With none, it is the default.

    def lead(self, degrees: float) -> timedelta:
        return min(LONGEST_LEAD, timedelta(minutes=round(60 * abs(degrees) / self.degrees_an_hour)))


def warming_rate(room: Series, setpoints: Iterable[Series], way: int, scale: Scale) -> WarmingRate:
    """The median rate of the recorded runs. `way` is 1 for warming and -1 for cooling."""
    rates = [rate for it in setpoints for rate in _rates(room, it, way, _WORTH_A_RUN[scale])]
    return (
        WarmingRate(median(rates), len(rates))
        if len(rates) >= LEAST_RUNS
        else WarmingRate(USUAL[scale], 0)
    )


def _rates(room: Series, setpoint: Series, way: int, least: float) -> Iterator[float]:
    """The rate of each run, which begins when the setpoint is moved well past the room.

    A run ends when the room gets there, the setpoint moves again, or sight is lost.
    """
    events = [
        (at, is_setpoint, way * value if isinstance(value, int | float) else None)
        for series, is_setpoint in ((room, False), (setpoint, True))
        for at, value in series
    ]
    events.sort(key=lambda it: it[0])  # At one instant, the room's reading stays first.
    actual = wanted = None
    run: list[tuple[datetime, float]] = []
    for at, is_setpoint, value in events:
        if is_setpoint and value != wanted:
            yield from _rate(run)
            run = []
            if value is not None and wanted is not None and actual is not None:
                run = [(at, actual)] if value - actual >= least > wanted - actual else []
            wanted = value
        elif not is_setpoint:
            actual = value
            is_in_time = bool(run) and at - run[0][0] <= LONGEST_LEAD
            if is_in_time and actual is not None:
                run.append((at, actual))
            if not is_in_time or actual is None or wanted is None or actual >= wanted:
                yield from _rate(run)
                run = []
    yield from _rate(run)


def _rate(run: Sequence[tuple[datetime, float]]) -> Iterator[float]:
    if run and run[-1][0] - run[0][0] >= _SHORTEST_RUN and run[-1][1] > run[0][1]:
        yield (run[-1][1] - run[0][1]) / ((run[-1][0] - run[0][0]) / timedelta(hours=1))
