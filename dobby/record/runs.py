"""When Dobby was running, so that the time between is recorded as a gap."""

from datetime import datetime
from uuid import UUID

from dobby.record.connections import Connection, Queries


async def begin(connection: Connection, run: UUID, now: datetime) -> None:
    await connection.execute(
        """WITH last AS (SELECT last_seen FROM runs ORDER BY position DESC LIMIT 1),
                ended AS (UPDATE gaps SET ended = greatest(started, $2) WHERE ended IS NULL),
                away AS (INSERT INTO gaps (id, started, ended, reason)
                         SELECT $1, least(last_seen, $2), $2, 'dobby_stopped' FROM last)
           INSERT INTO runs (id, started, last_seen) VALUES ($1, $2, $2)""",
        run,
        now,
    )


async def stamp(connection: Connection, run: UUID, now: datetime) -> None:
    await connection.execute("UPDATE runs SET last_seen = $2 WHERE id = $1", run, now)


async def pins(queries: Queries) -> dict[str, str]:
    return {row["name"]: row["value"] for row in await queries.rows("SELECT * FROM pins")}
