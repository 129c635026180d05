"""The low, high, mean and rise of a recorded number over a period."""

from collections.abc import Sequence
from dataclasses import dataclass

from dobby.record import summaries
from dobby.record.connections import Queries
from dobby.record.history import OWN_ROWS
from dobby.values.periods import Period
from dobby.values.quantities import Conversion, conversion


@dataclass(frozen=True)
class Figures:
    """The low, high, mean and rise of a numeric field over a period."""

    low: float
    high: float
    mean: float  # Over time, and not over samples.
    rise: float
    units: tuple[str, ...]  # More than one only if they do not convert.
    is_rough: bool  # It takes in only a part of some hour that has been folded.
    net: float  # Its rises less its falls, for a meter that can run backwards.
    seconds: float  # That it read a number.


# Each stretch's rows, from the one that stood at its start.
_HELD = f"""FROM unnest($3::timestamptz[], $4::timestamptz[]) AS span (since, ends), LATERAL (
    SELECT at, number{{to_unit}} AS number, low{{to_unit}} AS low, high{{to_unit}} AS high,
           rise{{times}} AS rise, first{{to_unit}} AS first, unit,
           lead(first{{to_unit}}) OVER w AS next,
           date_part('epoch', lead(at, 1, ends) OVER w - greatest(at, since)) seconds,
           date_part('epoch', until - at) AS whole
    FROM readings WHERE {OWN_ROWS} AND at < ends AND at >= coalesce(
        (SELECT at FROM readings WHERE {OWN_ROWS} AND at <= since ORDER BY at DESC LIMIT 1), since)
    WINDOW w AS (ORDER BY at)) held
    WHERE number IS NOT NULL"""
_FIGURES = """SELECT min(low), max(high), sum(number * seconds) / sum(seconds),
    sum(coalesce(rise * seconds / whole, risen(number, next))),
    coalesce(bool_or(seconds < whole), false),
    coalesce(sum((next - first) * coalesce(seconds / whole, 1)), 0), sum(seconds),
    min(unit COLLATE "C"), max(unit COLLATE "C") """
_AS_RECORDED = _HELD.format(to_unit="", times="")
_TIMES = " * ($6::float8[])[array_position($5::text[], unit)]"
_CONVERTED = _HELD.format(
    to_unit=f"{_TIMES} + ($7::float8[])[array_position($5::text[], unit)]", times=_TIMES
)


async def figures_over(
    queries: Queries, device: str, field: str, seen: Sequence[Period]
) -> Figures | None:
    """Over the stretches that were observed. If the unit changed, they are in the last one."""
    if (sums := await summaries.sums(queries, device, field, seen)) is None:
        return None
    if len(sums.units) > 1:  # A meter's rise cannot be converted once it is summed.
        return await figures_row_by_row(queries, device, field, seen)
    mean, units = sums.total / sums.seconds, tuple(sums.units)
    return Figures(
        sums.low, sums.high, mean, sums.rise, units, sums.is_rough, sums.net, sums.seconds
    )


async def figures_row_by_row(
    queries: Queries, device: str, field: str, seen: Sequence[Period]
) -> Figures | None:
    """As `figures_over`, from every reading and with no summary."""
    stretches = (device, field, [it.start for it in seen], [it.end for it in seen])
    (row,) = await queries.rows(_FIGURES + _AS_RECORDED, *stretches)
    if row[0] is None:
        return None
    units = [row[-1]]
    if row[-2] != row[-1]:
        by_unit = f"SELECT unit {_AS_RECORDED} GROUP BY unit ORDER BY max(at)"
        units = [found["unit"] for found in await queries.rows(by_unit, *stretches)]
        ways: list[Conversion] = [way for unit in units if (way := conversion(unit, units[-1]))]
        if len(ways) == len(units):
            factors, offsets = zip(*ways, strict=True)
            (row,) = await queries.rows(_FIGURES + _CONVERTED, *stretches, units, factors, offsets)
            units = units[-1:]
    low, high, mean, rise, is_rough, net, seconds, *_ = row
    return Figures(low, high, mean, rise, tuple(units), is_rough, net, seconds)
