"""Chatty numbers older than 30 days, folded into each hour's low, mean and high.

What a command or a person accounts for, what an outcome cites, and the first report after a gap
all stay as they are, and end the run before them. So does each run's last sample, which means that
`observed` still says truly what stood at the end of every hour.
"""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

import asyncpg

from dobby.record import summaries
from dobby.record.connections import LOST, Connection, RecordDown, Server, connect

KEPT_WHOLE = timedelta(days=30)
CHATTY = 6  # More samples than this in an hour.
_LOOKED_AT_FOR = timedelta(days=45)  # From its first day, in case a rewrite was put off.
_WORTH_A_REWRITE = 2**18  # Bytes.
_PIN = "folded_until"
_FOLDING = 0xD0BB3

# Along the primary key, one step for each field, where DISTINCT would read every row.
_SERIES = """
    WITH RECURSIVE series AS (
        (SELECT device, field FROM observed ORDER BY device, field LIMIT 1)
        UNION ALL SELECT next.* FROM series, LATERAL (
            SELECT device, field FROM observed
            WHERE (device, field) > (series.device, series.field)
            ORDER BY device, field LIMIT 1) next)
    SELECT coalesce(array_agg(device), '{}'), coalesce(array_agg(field), '{}') FROM series"""
# A row is `apart` if no run may hold it. One that is cited may end a run, as its last sample.
_FOLD = f"""
    WITH cited AS MATERIALIZED (
        SELECT device, array_agg(observed_at ORDER BY observed_at) AS times
        FROM outcomes JOIN intended ON id = command
        WHERE observed_at >= $3 AND observed_at < $4 GROUP BY device),
    made AS (
        INSERT INTO folded (device, field, at, until, first, low, mean, high, rise, samples, unit)
        SELECT series.device, series.field, run.*
        FROM unnest($1::text[], $2::text[]) series (device, field)
        LEFT JOIN cited USING (device), LATERAL (
            WITH marked AS (
                SELECT at, number, unit, date_bin('1 hour', at, $3) AS hour,
                       coalesce(width_bucket(at - interval '1 microsecond', times), 0) AS citations,
                       number IS NULL OR command IS NOT NULL OR cause <> 'outside'
                           OR coalesce(origin, '') LIKE 'user:%' AS apart
                FROM observed
                WHERE device = series.device AND field = series.field AND at >= $3 AND at < $4),
            paired AS (
                SELECT *, lead(at) OVER w AS until, lead(number) OVER w AS next,
                       NOT apart AND (false, unit, hour, citations) IS NOT DISTINCT FROM (
                           lead(apart) OVER w, lead(unit) OVER w, lead(hour) OVER w,
                           lead(citations) OVER w) AS goes_on
                FROM marked WINDOW w AS (ORDER BY at)),
            numbered AS (
                SELECT *, date_part('epoch', until - at) AS seconds,
                       count(*) FILTER (WHERE NOT goes_on) OVER (ORDER BY at) AS run
                FROM paired)
            SELECT min(at), max(until), (array_agg(number ORDER BY at))[1], min(number),
                   sum(number * seconds) / sum(seconds), max(number), sum(risen(number, next)),
                   count(*), min(unit)
            FROM numbered WHERE goes_on GROUP BY run HAVING count(*) >= {CHATTY}) run
        ON CONFLICT DO NOTHING RETURNING device, field, at, until)
    DELETE FROM observed o USING made
    WHERE (o.device, o.field) = (made.device, made.field) AND o.at >= made.at AND o.at < made.until
      AND o.at >= $3 AND o.at < $4"""


async def fold(server: Server, now: datetime) -> None:
    """Fold from where the last one left off, each day whole or not at all, and then summarise."""
    connection = await connect(server, "dobby folding")
    try:
        if await connection.fetchval("SELECT pg_try_advisory_lock($1)", _FOLDING):
            await _fold_until(connection, (now - KEPT_WHOLE).astimezone(UTC).date())
            await summarise(connection, now)
    except LOST as error:
        raise RecordDown(error) from error
    finally:
        connection.terminate()


async def summarise(connection: Connection, now: datetime) -> None:
    """Bring the summaries up to the last UTC midnight."""
    months = [first for _, first in await _months(connection)]
    await summaries.catch_up(connection, months, now.astimezone(UTC).date())


async def _fold_until(connection: Connection, horizon: date) -> None:
    pinned = await connection.fetchval("SELECT value FROM pins WHERE name = $1", _PIN)
    # If a clock that was far ahead has moved the pin, going over a day again changes nothing.
    begin = min(date.fromisoformat(pinned), horizon - timedelta(1)) if pinned else date.min
    if pinned == str(horizon):
        return
    await connection.execute(
        "SET dobby.folding = on; SET plan_cache_mode = force_custom_plan; SET work_mem = '16MB';"
        "SET enable_hashjoin = off; SET enable_mergejoin = off"
    )
    (series,) = await connection.fetch(_SERIES)
    for table, first in await _months(connection):
        month = (first + timedelta(it) for it in range(31))
        days = [it for it in month if it.month == first.month and begin <= it < horizon]
        if days:  # Vacuum would write each folded page of the index, which the rewrite throws away.
            await _unless_busy(connection, f"ALTER TABLE {table} SET (autovacuum_enabled = off)")
        for day in days:
            start, after = datetime.combine(day, time.min, UTC), day + timedelta(1)
            async with connection.transaction():
                await connection.execute(_FOLD, *series, start, start + timedelta(1))
                await summaries.make_again(connection, day)
                await connection.execute(
                    """INSERT INTO pins VALUES ($1, $2)
                       ON CONFLICT (name) DO UPDATE SET value = excluded.value""",
                    _PIN,
                    str(after),
                )
        if days or first < horizon < first + _LOOKED_AT_FOR:
            is_finished = horizon.replace(day=1) > first
            await _give_back_space(connection, table, is_finished=is_finished)


async def _months(connection: Connection) -> list[tuple[str, date]]:
    rows = await connection.fetch(
        """SELECT relname::text, to_date(right(relname, 7), 'YYYY_MM') FROM pg_inherits
           JOIN pg_class ON oid = inhrelid WHERE inhparent = 'observed'::regclass ORDER BY 1"""
    )
    return [(row[0], row[1]) for row in rows]


async def _give_back_space(connection: Connection, table: str, *, is_finished: bool) -> None:
    """Nothing more is written to an old month, so only rewriting it frees what was folded.

    That writes all that is left and shuts readers out, so it waits until the month is finished.
    """
    # This also prunes the pages just folded. Left to the next reader, they would be written twice.
    ((used, size),) = await connection.fetch(
        f"SELECT sum(pg_column_size(t) + 8), pg_relation_size('{table}') FROM {table} t"
    )
    if not is_finished:
        return
    if size > _WORTH_A_REWRITE and (used or 0) < size * 2 / 3:
        await _unless_busy(connection, f"VACUUM (FULL, ANALYZE) {table}")
    await _unless_busy(connection, f"ALTER TABLE {table} RESET (autovacuum_enabled)")


async def _unless_busy(connection: Connection, statement: str) -> None:
    # Long enough for autovacuum to give way, and not for a backup, with readers queuing behind.
    await connection.execute("SET lock_timeout = '3s'")
    with suppress(asyncpg.LockNotAvailableError):
        await connection.execute(statement)
    await connection.execute("RESET lock_timeout")
