"""A field's recorded values in order of time, whole or thinned for a chart."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import datetime
from typing import TypeAlias

from dobby.record.connections import Queries
from dobby.record.history import FROM_STANDING, unobserved
from dobby.values.periods import Period, without
from dobby.values.quantities import conversion, converted
from dobby.values.reports import Value
from dobby.values.units import Scale, in_scale

Sample: TypeAlias = tuple[datetime, Value | None]


async def recorded_series(
    queries: Queries,
    device: str,
    field: str,
    period: Period,
    scale: Scale | None = None,
    *,
    unit: str | None = None,
) -> list[Sample]:
    """Oldest first, from the value that stood at the start. In a gap the value is None.

    Temperatures are given in `scale`, whichever they were recorded in. With `unit`, every number
    is given in that, or as None if it was recorded in one that does not convert.
    """

    def as_wanted(number: float, own: str) -> float | None:
        return in_scale(number, own, scale) if unit is None else converted(number, own, unit)

    rows = await queries.rows(
        f"SELECT greatest(at, $3), word, number, unit {FROM_STANDING} ORDER BY at",
        device,
        field,
        *period,
    )
    samples = [
        (at, word if number is None else as_wanted(number, own)) for at, word, number, own in rows
    ]
    return _in_sight(samples, without(period, await unobserved(queries, device, period)), period)


async def sketch(
    queries: Queries,
    device: str,
    field: str,
    period: Period,
    seen: Sequence[Period],
    unit: str,
) -> list[Sample]:
    """As `recorded_series`, thinned for drawing: each 720th keeps its ends and its extremes.

    A number is given in `unit`, or as None if it was recorded in one that does not convert.
    """
    rows = await queries.rows(
        f"""SELECT greatest(min(at), $3),
                   greatest(max(coalesce(at + (until - at) / 2, at)), $3), word, unit,
                   (min(ARRAY[date_part('epoch', at), number]))[2], min(low), max(high),
                   (max(ARRAY[date_part('epoch', at), number]))[2]
            {FROM_STANDING}
            GROUP BY width_bucket(date_part('epoch', at), $5, $6, 720),
                     width_bucket(at, $7::timestamptz[]), word, unit, number IS NULL""",
        device,
        field,
        *period,
        period.start.timestamp(),
        period.end.timestamp(),
        [end for it in seen for end in it],  # So that no sample is carried across a gap.
    )
    samples: list[Sample] = []
    for began, ended, word, own, first, low, high, last in rows:
        if last is None or (way := conversion(own, unit)) is None:
            samples += dict.fromkeys([(began, word), (ended, word)])
        else:
            between = ((ended, it) for it in (low, high) if it not in (first, last))
            kept = dict.fromkeys([(began, first), *between, (ended, last)])
            samples += [(at, way.of(it)) for at, it in kept]
    return _in_sight(sorted(samples, key=lambda it: it[0]), seen, period)


def _in_sight(samples: list[Sample], seen: Sequence[Period], period: Period) -> list[Sample]:
    times = [at for at, _ in samples]
    whole: list[Sample] = []
    for start, end in seen:
        first, last = bisect_right(times, start), bisect_left(times, end)
        whole += [(start, samples[first - 1][1] if first else None), *samples[first:last]]
        whole += [(end, None)] if end < period.end else []
    return whole
