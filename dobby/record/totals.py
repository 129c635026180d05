"""Sums over a stretch of the record, for the caps and the report."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from dobby.record.connections import Queries
from dobby.record.entries import Spending
from dobby.record.identities import device_since
from dobby.record.lines import VISIBLE, Reader
from dobby.values.periods import Period

# A line that everybody but a guest may read, and that is about none of the devices in $3.
_PUBLIC = """at >= $1 AND at < $2 AND audience IS NULL AND NOT devices && $3::text[]
             AND NOT detail ? 'redacted'"""


async def spending(queries: Queries, since: datetime) -> list[Spending]:
    rows = await queries.rows("SELECT * FROM turns WHERE at >= $1 ORDER BY at", since)
    return [Spending(**dict(row)) for row in rows]


async def turns(queries: Queries, period: Period, readers: Sequence[str]) -> list[Spending]:
    """The AI's runs that hold nothing that is hidden from any of these people."""
    rows = await queries.rows(
        """SELECT turns.* FROM turns LEFT JOIN transcripts USING (id)
           WHERE at >= $1 AND at < $2
             AND coalesce((body -> 'readers' || to_jsonb(person)) ?& $3, true)
           ORDER BY at""",
        *period,
        readers,
    )
    return [Spending(**dict(row)) for row in rows]


async def commands(
    queries: Queries, period: Period, reader: Reader | None
) -> list[tuple[str, str, str | None, int]]:
    """How many commands the reader may see, by channel, outcome and device (None if replaced)."""
    reader = reader or Reader("")
    rows = await queries.rows(
        f"""SELECT channel, coalesce((SELECT outcome FROM outcomes WHERE command = id
                                      ORDER BY position DESC LIMIT 1), 'pending'),
                   CASE WHEN at >= {device_since("device")} THEN device END, count(*)
            FROM intended WHERE at >= $1 AND at < $2 AND device <> ALL($3) AND NOT EXISTS (
                SELECT FROM unnest($4::text[], $5::timestamptz[]) AS reused (key, until)
                WHERE key = device AND at < until)
            GROUP BY 1, 2, 3""",
        *period,
        reader.hidden,
        reader.reused,
        reader.reused_at,
    )
    return [(row[0], row[1], row[2], row[3]) for row in rows]


async def replies(queries: Queries, period: Period, reader: Reader | None) -> Counter[str]:
    """How many replies the reader may see, by source: phrases, model, or puzzled if neither."""
    rows = await queries.rows(
        f"""SELECT CASE WHEN detail ->> 'understood' = 'false' THEN 'puzzled'
                        ELSE detail ->> 'via' END, count(*)
            FROM thread WHERE kind = 'reply' AND at >= $7 AND at < $8 AND ($9 OR {VISIBLE})
            GROUP BY 1""",
        *(reader or Reader("")),
        *period,
        reader is None,
    )
    return Counter({row[0]: row[1] for row in rows})


async def puzzles(queries: Queries, period: Period, private: Sequence[str]) -> Counter[str]:
    """Sentences that were not understood, or whose guess was not taken.

    Each was committed with its reply, or just before.
    """
    rows = await queries.rows(
        f"""SELECT (SELECT CASE WHEN {_PUBLIC} THEN text END FROM thread
                    WHERE id < reply.id AND author = reply.author AND kind = 'message'
                    ORDER BY id DESC LIMIT 1)
            FROM thread reply
            WHERE kind = 'reply' AND {_PUBLIC} AND (
                detail ->> 'understood' = 'false'
                OR detail ->> 'guessed' = 'true' AND (
                    SELECT detail ->> 'settled' FROM thread
                    WHERE id > reply.id AND author = reply.author AND kind = 'reply'
                    ORDER BY id LIMIT 1) IS NULL)
            ORDER BY id""",
        *period,
        private,
    )
    return Counter(row[0] for row in rows if row[0])


async def messages(
    queries: Queries, period: Period, private: Sequence[str], authors: Sequence[str], most: int
) -> list[tuple[str, str]]:
    """The speaker and the text of the last that these people said in the open, oldest first."""
    rows = await queries.rows(
        f"""SELECT speaker, text FROM thread WHERE kind = 'message' AND {_PUBLIC}
            AND author = ANY($4) ORDER BY id DESC LIMIT $5""",
        *period,
        private,
        authors,
        most,
    )
    return [(row[0], row[1]) for row in reversed(rows)]


async def dropouts(queries: Queries, period: Period) -> dict[str, tuple[int, float]]:
    """For each device, how often it alone was unavailable, and for how many seconds."""
    rows = await queries.rows(
        f"""SELECT device, count(*),
                  sum(date_part('epoch', least(ended, $2) - greatest(started, $1)))
           FROM gaps WHERE reason IN ('unavailable', 'entity_missing', 'state_unreadable')
             AND started < $2 AND coalesce(ended, $2) > $1
             AND started >= {device_since("device")} GROUP BY device""",
        *period,
    )
    return {row[0]: (row[1], row[2]) for row in rows}


async def reports(queries: Queries, period: Period, devices: Sequence[str]) -> Counter[str]:
    """How many changes each device reported. A day at a time, so that no query is slow."""
    counts, start = Counter[str](), period.start
    while start < period.end:
        rows = await queries.rows(
            f"""WITH wanted AS MATERIALIZED (
                    SELECT device, {device_since("device")} AS since FROM unnest($3::text[]) device)
                SELECT device, count(*) FROM observed JOIN wanted USING (device)
                WHERE at >= $1 AND at < $2 AND at >= since GROUP BY device""",
            start,
            start := min(start + timedelta(1), period.end),
            devices,
        )
        counts.update({row[0]: row[1] for row in rows})
    return counts
