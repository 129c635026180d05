"""When Dobby was running, so that the time between is recorded as a gap."""

from datetime import datetime
from uuid import UUID

from dobby.record.connections import Connection, Queries
from dobby.values.periods import Period


async def last_stamp(connection: Connection) -> datetime | None:
    stamp: datetime | None = await connection.fetchval(
        "SELECT last_seen FROM runs ORDER BY position DESC LIMIT 1"
    )
    return stamp


async def begin(connection: Connection, run: UUID, now: datetime) -> Period | None:
    """The time since the last run, if there was one."""
    last_seen = await connection.fetchval(
        """WITH last AS (SELECT last_seen FROM runs ORDER BY position DESC LIMIT 1),
                ended AS (UPDATE gaps SET ended = greatest(started, $2) WHERE ended IS NULL),
                away AS (INSERT INTO gaps (id, started, ended, reason)
                         SELECT $1, least(last_seen, $2), $2, 'dobby_stopped' FROM last)
           INSERT INTO runs (id, started, last_seen) VALUES ($1, $2, $2)
           RETURNING (SELECT last_seen FROM last)""",
        run,
        now,
    )
    return Period(min(last_seen, now), now) if last_seen else None


async def pins(queries: Queries, prefix: str = "") -> dict[str, str]:
    rows = await queries.rows("SELECT * FROM pins WHERE starts_with(name, $1)", prefix)
    return {row["name"]: row["value"] for row in rows}
