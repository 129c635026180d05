"""Each past day of a chatty number, worked out once, so that a year's figures read few rows.

A period is cut at its gaps and at each UTC midnight. A piece that has no summary with just those
ends is worked out from the readings, so a summary never changes an answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

import asyncpg

from dobby.record.connections import Connection, Queries
from dobby.record.gaps import UNOBSERVED
from dobby.record.identities import device_since
from dobby.values.periods import Period, without

_PIN = "summarised_until"
_CHATTY = 24  # Rows in a day, which a folded day still has.
_DAY, _INSTANT = timedelta(days=1), timedelta(microseconds=1)

_PAST_BEGINS = device_since("$1")
_OWN = f"device = $1 AND field = $2 AND at >= {_PAST_BEGINS}"
_SUMS = "low, high, total, rise, net, seconds, is_rough, least_unit, greatest_unit"
# A reading at the very end of a piece that goes on is read only for the step up to it.
_OF_PIECES = f"""
    SELECT since, ends, goes_on, sums.*
    FROM unnest($3::timestamptz[], $4::timestamptz[], $5::boolean[]) piece (since, ends, goes_on),
    LATERAL (
        SELECT min(low) AS low, max(high) AS high, sum(number * seconds) AS total,
               sum(coalesce(rise * seconds / whole, risen(number, next))) AS rise,
               sum((next - first) * coalesce(seconds / whole, 1)) AS net, sum(seconds) AS seconds,
               coalesce(bool_or(seconds < whole), false) AS is_rough,
               min(unit COLLATE "C") AS least_unit, max(unit COLLATE "C") AS greatest_unit
        FROM (SELECT at, number, low, high, rise, first, unit, lead(first) OVER w AS next,
                     date_part('epoch', lead(at, 1, ends) OVER w - greatest(at, since)) AS seconds,
                     date_part('epoch', until - at) AS whole
              FROM readings WHERE {_OWN} AND at <= ends AND (at < ends OR goes_on)
                AND at >= coalesce((SELECT at FROM readings WHERE {_OWN} AND at <= since
                                    ORDER BY at DESC LIMIT 1), since)
              WINDOW w AS (ORDER BY at)) held
        WHERE number IS NOT NULL AND at < ends) sums"""
_STORED = f"""
    SELECT since, ends, goes_on, {_SUMS} FROM summaries
    WHERE device = $1 AND field = $2 AND since >= $3 AND since < $4
      AND past_begins = {_PAST_BEGINS}
      AND ends <= (SELECT value::timestamp AT TIME ZONE 'UTC' FROM pins WHERE name = '{_PIN}')"""
_STORE = f"""
    INSERT INTO summaries (device, field, past_begins, since, ends, goes_on, {_SUMS})
    SELECT $1, $2, {_PAST_BEGINS}, * FROM ({_OF_PIECES}) made"""
_CHATTY_DAYS = f"""
    SELECT device, field, array_agg(day) FROM (
        SELECT device, field, date_bin('1 day', at, $1) AS day FROM observed
        WHERE at >= $1 AND at < $2 AND number IS NOT NULL
        GROUP BY 1, 2, 3 HAVING count(*) >= {_CHATTY}) days
    GROUP BY 1, 2"""


class Sums(NamedTuple):
    """What the numbers of a field add up to, in the units that they were recorded in."""

    low: float
    high: float
    total: float  # Of each number times its seconds.
    rise: float
    net: float
    seconds: float
    is_rough: bool
    units: frozenset[str]  # At least two of them, if there were several.


class _Piece(NamedTuple):
    since: datetime
    ends: datetime
    goes_on: bool


async def sums(queries: Queries, device: str, field: str, seen: Sequence[Period]) -> Sums | None:
    """Over the stretches that were observed, oldest first. None if they hold no number."""
    if not seen:
        return None
    rows = await queries.rows(_STORED, device, field, seen[0].start, seen[-1].end)
    stored = {_Piece(*row[:3]): row for row in rows}
    found: list[asyncpg.Record] = []
    missing: list[_Piece] = []
    for piece in _pieces(seen):
        if piece in stored:
            found.append(stored[piece])
        elif missing and missing[-1].goes_on and missing[-1].ends == piece.since:
            missing[-1] = piece._replace(since=missing[-1].since)
        else:
            missing.append(piece)
    if missing:
        found += await queries.rows(_OF_PIECES, device, field, *zip(*missing, strict=True))
    return _added([row for row in found if row["low"] is not None])


def _added(rows: Sequence[asyncpg.Record]) -> Sums | None:
    if not rows:
        return None
    return Sums(
        low=min(row["low"] for row in rows),
        high=max(row["high"] for row in rows),
        total=sum(row["total"] for row in rows),
        rise=sum(row["rise"] for row in rows),
        net=sum(row["net"] or 0.0 for row in rows),
        seconds=sum(row["seconds"] for row in rows),
        is_rough=any(row["is_rough"] for row in rows),
        units=frozenset(row[it] for row in rows for it in ("least_unit", "greatest_unit")),
    )


def _pieces(seen: Iterable[Period]) -> Iterator[_Piece]:
    for stretch in seen:
        since, ends = (it.astimezone(UTC) for it in stretch)
        while (midnight := _start_of(since.date()) + _DAY) < ends:
            yield _Piece(since, midnight, goes_on=True)
            since = midnight
        yield _Piece(since, ends, goes_on=False)


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)


async def catch_up(connection: Connection, months: Iterable[date], today: date) -> None:
    """Summarise the days before `today` that are not yet. Only one connection may, at a time."""
    for first in months:
        after = min(today, (first + timedelta(31)).replace(day=1))
        if (begin := await _claim(connection, first, after)) is not None:
            await _make(connection, begin, after)


async def _claim(connection: Connection, first: date, after: date) -> date | None:
    """Move the pin on to `after`, and return the first day to summarise, if there is one.

    The pin moves first, so an observation that comes too late for `_make` moves it back.
    """
    read_pin = "SELECT coalesce((SELECT value::date FROM pins WHERE name = $1), '1900-01-01')"
    if max(first, await connection.fetchval(read_pin, _PIN)) >= after:
        return None
    async with connection.transaction():
        # A write that is under way has looked at the pin already.
        await connection.execute("LOCK TABLE ONLY observed IN SHARE MODE")
        pinned: date = await connection.fetchval(read_pin, _PIN)
        await connection.execute("DELETE FROM summaries WHERE ends > $1", _start_of(pinned))
        await connection.execute(
            """INSERT INTO pins VALUES ($1, $2)
               ON CONFLICT (name) DO UPDATE SET value = excluded.value""",
            _PIN,
            str(after),
        )
    return max(first, pinned)


async def make_again(connection: Connection, day: date) -> None:
    """Replace the summaries of a day that has been folded, if it has any."""
    start = _start_of(day)
    forget = "DELETE FROM summaries WHERE since >= $1 AND since < $2 RETURNING true"
    if await connection.fetch(forget, start, start + _DAY):
        await _make(connection, day, day + _DAY)


async def _make(connection: Connection, begin: date, after: date) -> None:
    """Summarise the chatty numbers from the day `begin` until the day `after`."""
    period = Period(_start_of(begin), _start_of(after))
    with_midnight = Period(period.start, period.end + _INSTANT)
    await connection.execute("SET enable_sort = off")  # A day's rows would be sorted on the disk.
    chatty = await connection.fetch(_CHATTY_DAYS, *period)
    await connection.execute("RESET enable_sort")
    for device, field, days in chatty:
        gaps = await connection.fetch(UNOBSERVED, device, *with_midnight)
        seen = without(with_midnight, (Period(*row) for row in gaps))
        if pieces := [it for it in _pieces(seen) if _start_of(it.since.date()) in days]:
            await connection.execute(_STORE, device, field, *zip(*pieces, strict=True))
