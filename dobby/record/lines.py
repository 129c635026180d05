"""Reading the thread."""

from uuid import UUID

import asyncpg

from dobby.record.connections import Queries
from dobby.record.entries import Kind, Line

_VISIBLE = "(audience IS NULL OR $1 = ANY(audience))"
LAST_ID = 2**63 - 1


def _line(row: asyncpg.Record) -> Line:
    return Line(
        id=row["id"],
        key=row["key"],
        at=row["at"],
        kind=Kind(row["kind"]),
        author=row["author"],
        speaker=row["speaker"],
        text=row["text"],
        audience=None if row["audience"] is None else tuple(row["audience"]),
        devices=tuple(row["devices"]),
        commands=tuple(row["commands"]),
        detail=row["detail"],
    )


async def before(queries: Queries, person: str, line: int | None, limit: int) -> list[Line]:
    """The newest page before a line, oldest first."""
    sql = f"SELECT * FROM thread WHERE {_VISIBLE} AND id < $2 ORDER BY id DESC LIMIT $3"
    rows = await queries.rows(sql, person, LAST_ID if line is None else line, limit)
    return [_line(row) for row in reversed(rows)]


async def after(queries: Queries, person: str, line: int, limit: int) -> list[Line]:
    sql = f"SELECT * FROM thread WHERE {_VISIBLE} AND id > $2 ORDER BY id LIMIT $3"
    return [_line(row) for row in await queries.rows(sql, person, line, limit)]


async def keyed(queries: Queries, key: UUID) -> Line | None:
    row = await queries.row("SELECT * FROM thread WHERE key = $1", key)
    return _line(row) if row else None
