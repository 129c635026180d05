"""Reading observations back. Every query walks one device's field along the primary key."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias
from uuid import UUID

import asyncpg

from dobby.record import summaries
from dobby.record.connections import Queries
from dobby.record.gaps import OWN_GAPS, UNOBSERVED
from dobby.record.identities import device_since
from dobby.values.periods import Period, merged, without
from dobby.values.quantities import Conversion, conversion, converted
from dobby.values.reports import Value
from dobby.values.units import Scale, in_scale

Sample: TypeAlias = tuple[datetime, Value | None]

_OWN = f"device = $1 AND field = $2 AND at >= {device_since('$1')}"
_CHANGES = """SELECT o.*, i.person, i.speaker, i.channel, i.cause_kind
              FROM ({}) o LEFT JOIN intended i ON i.id = o.command ORDER BY o.at DESC, field"""
# The period's rows, from the one that stood at its start.
_STANDING = f"""FROM readings WHERE {_OWN} AND at < $4 AND at >= coalesce(
                    (SELECT at FROM readings WHERE {_OWN} AND at < $3 ORDER BY at DESC LIMIT 1),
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
                    SELECT * FROM observed WHERE {_OWN} AND at < $4
                      AND ($3::text[] = '{{}}' OR word = ANY($3)) ORDER BY at DESC LIMIT 1),
                other AS (
                    SELECT at FROM observed WHERE {_OWN} AND at < (SELECT at FROM last)
                      AND CASE WHEN $3 <> '{{}}' THEN word IS NULL OR word <> ALL($3)
                               ELSE word IS DISTINCT FROM (SELECT word FROM last)
                                 OR number IS DISTINCT FROM (SELECT number FROM last) END
                    ORDER BY at DESC LIMIT 1)
                SELECT * FROM observed WHERE {_OWN} AND at <= (SELECT at FROM last)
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
                {_STANDING} WINDOW w AS (ORDER BY at)),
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
    FROM readings WHERE {_OWN} AND at < ends AND at >= coalesce(
        (SELECT at FROM readings WHERE {_OWN} AND at <= since ORDER BY at DESC LIMIT 1), since)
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


async def figures(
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
    """As `figures`, from every reading and with no summary."""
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


async def is_folded(queries: Queries, device: str, field: str, period: Period) -> bool:
    sql = f"SELECT until FROM folded WHERE {_OWN} AND at < $3 ORDER BY at DESC LIMIT 1"
    row = await queries.row(sql, device, field, period.end)
    return row is not None and row["until"] > period.start


async def number_before(queries: Queries, change: Change) -> float | None:
    """In the change's unit. None if there was none, it has been folded or it does not convert."""
    sql = f"SELECT * FROM readings WHERE {_OWN} AND at < $3 ORDER BY at DESC LIMIT 1"
    row = await queries.row(sql, change.device, change.field, change.at)
    if row is None or row["samples"] > 1 or row["number"] is None:
        return None
    return converted(row["number"], row["unit"], change.unit)


async def last_unit(queries: Queries, device: str, field: str, period: Period) -> str | None:
    """None if the field had never been reported by the period's end."""
    sql = f"SELECT unit FROM observed WHERE {_OWN} AND at < $3 ORDER BY at DESC LIMIT 1"
    row = await queries.row(sql, device, field, period.end)
    return row["unit"] if row else None


async def words_seen(queries: Queries, device: str, field: str) -> list[str]:
    """Every word that the field has ever read."""
    sql = f"SELECT DISTINCT word FROM observed WHERE {_OWN} AND word IS NOT NULL"
    return [row["word"] for row in await queries.rows(sql, device, field)]


async def first_seen(queries: Queries, device: str) -> datetime | None:
    row = await queries.row(f"SELECT min(ended) FROM gaps WHERE {OWN_GAPS}", device)
    return row[0] if row else None


async def series(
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
        f"SELECT greatest(at, $3), word, number, unit {_STANDING} ORDER BY at",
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
    """As `series`, thinned for drawing: each 720th keeps its ends and its extremes.

    A number is given in `unit`, or as None if it was recorded in one that does not convert.
    """
    rows = await queries.rows(
        f"""SELECT greatest(min(at), $3),
                   greatest(max(coalesce(at + (until - at) / 2, at)), $3), word, unit,
                   (min(ARRAY[date_part('epoch', at), number]))[2], min(low), max(high),
                   (max(ARRAY[date_part('epoch', at), number]))[2]
            {_STANDING}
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
