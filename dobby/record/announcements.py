"""The words of announcements. They are the only part of a command that can be erased."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from dobby.record.connections import Queries
from dobby.record.entries import Line


async def near(queries: Queries, line: Line, within: timedelta) -> dict[UUID, str]:
    """The words of each that the line tells of, or that its author asked for at about its time."""
    rows = await queries.rows(
        """SELECT id, arguments ->> 'message' AS words FROM intended
           WHERE (id = ANY($1) OR person = $2 AND at BETWEEN $3 AND $4)
             AND action = 'announce' AND arguments ->> 'message' <> '[redacted]'""",
        list(line.commands),
        line.author,
        line.at - within,
        line.at + within,
    )
    return {row["id"]: row["words"] for row in rows}


async def erase(queries: Queries, commands: Collection[UUID], words: str) -> None:
    await queries.rows(
        """WITH erased AS (
               UPDATE intended SET arguments = jsonb_set(arguments, '{message}', '"[redacted]"')
               WHERE id = ANY($1))
           UPDATE accepted SET says = replace(says, '“' || $2 || '”', '[redacted]'), message = NULL,
                               call = jsonb_set(call, '{data,message}', '"[redacted]"')
           WHERE command = ANY($1)""",
        list(commands),
        words,
    )
