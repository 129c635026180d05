"""Reading observations back. Every query walks one device's field along the primary key."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import asyncpg

from dobby.record.connections import Queries
from dobby.record.gaps import OWN_GAPS, UNOBSERVED
from dobby.record.identities import device_since
from dobby.values.periods import Period, merged
from dobby.values.quantities import converted
from dobby.values.reports import Value

# One field of one device, since the device took its id.
OWN_ROWS = f"device = $1 AND field = $2 AND at >= {device_since('$1')}"
_CHANGES = """SELECT o.*, i.person, i.speaker, i.channel, i.cause_kind
              FROM ({}) o LEFT JOIN intended i ON i.id = o.command ORDER BY o.at DESC, field"""
# The period's rows, from the one that stood at its start.
FROM_STANDING = f"""FROM readings WHERE {OWN_ROWS} AND at < $4 AND at >= coalesce(
                    (SELECT at FROM readings WHERE {OWN_ROWS} AND at < $3 ORDER BY at DESC LIMIT 1),
                    $3)"""
# Of a row called `new`. A first report after a gap that only restates the value is no news.
IS_NEWS = f"""(cause <> 'found' OR (
                 SELECT (word, number) IS DISTINCT FROM (new.word, new.number) FROM observed
                 WHERE device = new.device AND field = new.field AND at < new.at
                   AND at >= {device_since("new.device")}
                 ORDER BY at DESC LIMIT 1))"""


@dataclass(frozen=True, kw_only=True)
class Change:
    """One observed change, with the command behind it if there was one."""

    device: str
    field: str
    at: datetime
    value: Value | None
    unit: str
    cause: str
    origin: str | None
    command: UUID | None
    person: str | None
    speaker: str | None
    channel: str | None
    cause_kind: str | None


def _change(row: asyncpg.Record) -> Change:
    columns = {**row, "value": row["number"] if row["word"] is None else row["word"]}
    return Change(**{name: columns[name] for name in Change.__dataclass_fields__})


async def unobserved(queries: Queries, device: str, period: Period) -> list[Period]:
    """Gaps, and the time before the device was first seen."""
    rows = await queries.rows(UNOBSERVED, device, *period)
    return merged(Period(*row) for row in rows)


async def gap_reasons(
    queries: Queries, device: str, period: Period
) -> list[tuple[datetime, str | None]]:
    """Each change in why the device was not being seen, oldest first. None is for seen.

    The reason is empty while the house had a gap, and before the device was first seen.
    """
    rows = await queries.rows(
        f"""SELECT greatest(started, $2), least(ended, $3), CASE WHEN device IS NULL THEN ''
                   ELSE reason END
            FROM gaps
            WHERE ({OWN_GAPS} OR device IS NULL) AND started < $3 AND coalesce(ended, $3) > $2
            UNION ALL SELECT $2, least(min(started), $3), '' FROM gaps WHERE {OWN_GAPS}""",
        device,
        *period,
    )
    steps: dict[datetime, Counter[str]] = defaultdict(Counter, {period.start: Counter()})
    for start, end, reason in rows:
        if start < end:
            steps[start][reason] += 1
            steps[end][reason] -= 1
    open_gaps, changes = Counter[str](), list[tuple[datetime, str | None]]()
    for at in sorted(steps.keys() - {period.end}):
        open_gaps.update(steps[at])
        changes.append((at, min(+open_gaps, default=None)))
    return changes


async def longest_unobserved(queries: Queries, devices: Sequence[str], period: Period) -> float:
    """The seconds that the worst off of these devices went unobserved."""
    row = await queries.row(
        f"""WITH own AS (
               SELECT device, range_agg(tstzrange(started, ended)) AS spans FROM gaps
               WHERE (device = ANY($1) OR device IS NULL) AND started < $3
                 AND coalesce(ended, $3) > $2 AND started >= {device_since("device")}
               GROUP BY device),
           house AS MATERIALIZED (
               SELECT tstzmultirange(tstzrange(NULL, (SELECT min(started) FROM runs)))
                      + coalesce((SELECT spans FROM own WHERE device IS NULL), '{{}}') AS spans)
           SELECT max((SELECT sum(date_part('epoch', upper(part) - lower(part))) FROM unnest(
                      (each.spans + house.spans) * tstzmultirange(tstzrange($2, $3))) AS part))
           FROM (SELECT spans FROM own UNION ALL SELECT '{{}}') each, house""",
        devices,
        *period,
    )
    return float(row[0] or 0) if row else 0


async def last_change(
    queries: Queries, device: str, field: str, into: Sequence[str], until: datetime
) -> Change | None:
    """When the field last became one of `into`. With no words, when it last changed."""
    rows = await queries.rows(
        _CHANGES.format(
            f"""WITH last AS (
                    SELECT * FROM observed WHERE {OWN_ROWS} AND at < $4
                      AND ($3::text[] = '{{}}' OR word = ANY($3)) ORDER BY at DESC LIMIT 1),
                other AS (
                    SELECT at FROM observed WHERE {OWN_ROWS} AND at < (SELECT at FROM last)
                      AND CASE WHEN $3 <> '{{}}' THEN word IS NULL OR word <> ALL($3)
                               ELSE word IS DISTINCT FROM (SELECT word FROM last)
                                 OR number IS DISTINCT FROM (SELECT number FROM last) END
                    ORDER BY at DESC LIMIT 1)
                SELECT * FROM observed WHERE {OWN_ROWS} AND at <= (SELECT at FROM last)
                  AND at > coalesce((SELECT at FROM other), '-infinity') ORDER BY at LIMIT 1"""
        ),
        device,
        field,
        into,
        until,
    )
    return _change(rows[0]) if rows else None


async def changes(
    queries: Queries, fields: Sequence[tuple[str, str]], period: Period, most: int
) -> list[Change]:
    """The newest of these devices' fields, without rows that only restate a value."""
    rows = await queries.rows(
        _CHANGES.format(
            f"""SELECT found.* FROM unnest($1::text[], $2::text[]) wanted (device, field), LATERAL (
                   SELECT * FROM observed new
                   WHERE device = wanted.device AND field = wanted.field AND at >= $3 AND at < $4
                     AND at >= {device_since("wanted.device")} AND {IS_NEWS}
                   ORDER BY at DESC LIMIT $5) found
               ORDER BY at DESC, field LIMIT $5"""
        ),
        [device for device, _ in fields],
        [field for _, field in fields],
        *period,
        most,
    )
    return [_change(row) for row in rows]


@dataclass(frozen=True)
class Tally:
    """How often and for how long a field read certain words."""

    times: int  # That it became one of the words, or with none, that it changed.
    seconds: float  # That it was seen to be one of them.


async def tally(
    queries: Queries,
    device: str,
    field: str,
    period: Period,
    words: Sequence[str],
    blind: Sequence[Period],
) -> Tally:
    (row,) = await queries.rows(
        f"""WITH blind AS MATERIALIZED (
                SELECT coalesce(range_agg(tstzrange(s, e)), '{{}}') AS spans
                FROM unnest($6::timestamptz[], $7::timestamptz[]) AS gap (s, e)),
            held AS (
                SELECT at, number, word, cause, samples, greatest(at, $3) AS since,
                       lead(at, 1, $4) OVER w AS until, lag(at) OVER w AS earlier,
                       lag(word) OVER w AS last_word, lag(number) OVER w AS last_number
                {FROM_STANDING} WINDOW w AS (ORDER BY at)),
            seen AS (
                SELECT *, CASE WHEN tstzrange(since, until) && spans THEN (
                    SELECT coalesce(sum(date_part('epoch', upper(part) - lower(part))), 0)
                    FROM unnest(tstzmultirange(tstzrange(since, until)) - spans) AS part)
                    ELSE date_part('epoch', until - since) END AS seconds
                FROM held, blind OFFSET 0)
            SELECT coalesce(sum(samples) FILTER (
                       WHERE earlier IS NOT NULL AND cause <> 'found' AND CASE
                       WHEN $5::text[] = '{{}}'
                       THEN (word, number) IS DISTINCT FROM (last_word, last_number)
                       ELSE word = ANY($5) AND coalesce(last_word, '') <> ALL($5) END), 0),
                   coalesce(sum(seconds) FILTER (WHERE word = ANY($5)), 0)
            FROM seen""",
        device,
        field,
        *period,
        words,
        [gap.start for gap in blind],
        [gap.end for gap in blind],
    )
    return Tally(*row)


async def is_folded(queries: Queries, device: str, field: str, period: Period) -> bool:
    sql = f"SELECT until FROM folded WHERE {OWN_ROWS} AND at < $3 ORDER BY at DESC LIMIT 1"
    row = await queries.row(sql, device, field, period.end)
    return row is not None and row["until"] > period.start


async def number_before(queries: Queries, change: Change) -> float | None:
    """In the change's unit. None if there was none, it has been folded or it does not convert."""
    sql = f"SELECT * FROM readings WHERE {OWN_ROWS} AND at < $3 ORDER BY at DESC LIMIT 1"
    row = await queries.row(sql, change.device, change.field, change.at)
    if row is None or row["samples"] > 1 or row["number"] is None:
        return None
    return converted(row["number"], row["unit"], change.unit)


async def last_unit(queries: Queries, device: str, field: str, period: Period) -> str | None:
    """None if the field had never been reported by the period's end."""
    sql = f"SELECT unit FROM observed WHERE {OWN_ROWS} AND at < $3 ORDER BY at DESC LIMIT 1"
    row = await queries.row(sql, device, field, period.end)
    return row["unit"] if row else None


async def words_seen(queries: Queries, device: str, field: str) -> list[str]:
    """Every word that the field has ever read."""
    sql = f"SELECT DISTINCT word FROM observed WHERE {OWN_ROWS} AND word IS NOT NULL"
    return [row["word"] for row in await queries.rows(sql, device, field)]


async def first_seen(queries: Queries, device: str) -> datetime | None:
    row = await queries.row(f"SELECT min(ended) FROM gaps WHERE {OWN_GAPS}", device)
    return row[0] if row else None
