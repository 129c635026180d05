"""Reading meters back: the samples of a running total, and power summed over time."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from dobby.record.connections import Queries
from dobby.record.identities import device_since
from dobby.values.periods import Period
from dobby.values.quantities import converted

_OWN = f"device = $1 AND field = $2 AND at >= {device_since('$1')}"
_PATIENCE = 60  # Seconds. A meter that reports each second has millions of rows in a month.
_LOOKED_BACK = 4  # Rows before the period, to tell a glitch that it opens with from a reset.


class Total(NamedTuple):
    """What a running total read. None if that was no amount of energy."""

    at: datetime
    kwh: float | None
    folded_until: datetime | None = None


class SummedPower(NamedTuple):
    """The energy that a power reading adds up to, on each side of zero."""

    above_kwh: float
    below_kwh: float
    read: list[Period]  # From its first number to its last.
    unread: list[Period]  # When it was no amount of power.


async def totals(queries: Queries, device: str, field: str, period: Period) -> list[Total]:
    """Oldest first, from just before the period. Steady counting is thinned to one an hour."""
    rows = await queries.rows(
        f"""WITH paired AS (
                SELECT at, first, low, high, until, unit,
                       at < $3 OR cause = 'found' OR lead(cause) OVER w = 'found'
                       OR until IS NOT NULL OR lag(until) OVER w IS NOT NULL
                       OR unit <> lag(unit) OVER w OR unit <> lead(unit) OVER w
                       OR date_bin('1 hour', at, $3) <> date_bin('1 hour', lead(at) OVER w, $3)
                       OR abs(first - lag(first) OVER w) > least(abs(first) / 20, 1)
                       OR abs(first - lead(first) OVER w) > least(abs(first) / 20, 1) AS matters
                FROM readings WHERE {_OWN} AND at < $4 AND at >= coalesce((SELECT min(at) FROM (
                    SELECT at FROM readings WHERE {_OWN} AND at < $3
                    ORDER BY at DESC LIMIT {_LOOKED_BACK}) earlier), $3)
                WINDOW w AS (ORDER BY at))
            SELECT at, first, low, high, until, unit FROM paired
            WHERE matters IS NOT FALSE ORDER BY at""",
        device,
        field,
        *period,
        patience=_PATIENCE,
    )
    found = []
    for at, first, low, high, until, unit in rows:
        # A folded hour that dropped had reached its high before its low.
        has_dropped = until is not None and 0 <= low < first / 2
        found.append(Total(at, None if first is None else converted(first, unit, "kWh"), until))
        if has_dropped:
            middle = at + (until - at) / 2
            found += [Total(middle, converted(it, unit, "kWh"), until) for it in (high, low)]
    return found


async def summed_power(
    queries: Queries, device: str, field: str, seen: Sequence[Period]
) -> SummedPower:
    """Over the stretches that were observed. Each reading stands until the next."""
    rows = await queries.rows(
        f"""SELECT unit, min(start), max(stop),
                   sum(greatest(number, 0) * date_part('epoch', stop - start)) / 3600,
                   sum(greatest(-number, 0) * date_part('epoch', stop - start)) / 3600,
                   bool_or(number IS NULL)
            FROM unnest($3::timestamptz[], $4::timestamptz[]) AS span (since, ends), LATERAL (
                SELECT number, unit, greatest(at, since) AS start,
                       lead(at, 1, ends) OVER (ORDER BY at) AS stop
                FROM readings WHERE {_OWN} AND at < ends AND at >= coalesce((
                    SELECT at FROM readings WHERE {_OWN} AND at <= since
                    ORDER BY at DESC LIMIT 1), since)) held
            GROUP BY unit, CASE WHEN number IS NULL THEN start END""",
        device,
        field,
        [it.start for it in seen],
        [it.end for it in seen],
        patience=_PATIENCE,
    )
    above, below, read, unread = 0.0, 0.0, [], []
    for unit, start, stop, positive, negative, is_missing in rows:
        if is_missing or (kilowatts := converted(1, unit, "kW")) is None:
            unread.append(Period(start, stop))
        else:
            above, below = above + positive * kilowatts, below + negative * kilowatts
            read.append(Period(start, stop))
    return SummedPower(above, below, read, unread)
