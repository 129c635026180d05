"""Proposals: made, listed, and answered once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

import asyncpg

from dobby.record.connections import Queries
from dobby.record.entries import Line
from dobby.record.inserts import storable_json
from dobby.record.sentences import message_columns, message_from
from dobby.wording import Message


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """Something that Dobby will do only if a person agrees. `kind` says who handles it."""

    at: datetime
    kind: str
    subject: str
    title: Message
    payload: dict[str, Any]
    id: UUID = field(default_factory=uuid4)

    def as_row(self) -> dict[str, Any]:
        return vars(self) | message_columns("title", self.title)


def _proposal(row: asyncpg.Record) -> Proposal:
    columns = {name: row[name] for name in Proposal.__dataclass_fields__}
    columns["title"] = message_from(row["title"], row["message"])
    return Proposal(**columns)


async def make(queries: Queries, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Store and return the proposals that are neither waiting already nor were declined."""
    rows = await queries.rows(
        """INSERT INTO proposals (id, at, kind, subject, title, message, payload)
           SELECT id, at, kind, subject, title, message, payload
           FROM jsonb_populate_recordset(NULL::proposals, $1::text::jsonb) WITH ORDINALITY new
           WHERE (kind, subject) NOT IN (
               SELECT kind, subject FROM proposals WHERE answer = 'declined')
           ORDER BY ordinality ON CONFLICT DO NOTHING RETURNING *""",
        storable_json([proposal.as_row() for proposal in proposals]),
    )
    return [_proposal(row) for row in rows]


async def waiting(queries: Queries) -> list[Proposal]:
    rows = await queries.rows("SELECT * FROM proposals WHERE answer IS NULL ORDER BY position")
    return [_proposal(row) for row in rows]


async def answer(queries: Queries, ids: Collection[UUID], how: str, now: datetime) -> None:
    """End proposals that nobody answered, as expired or withdrawn."""
    await queries.rows(
        "UPDATE proposals SET answer = $2, answered = $3 WHERE id = ANY($1) AND answer IS NULL",
        list(ids),
        how,
        now,
    )


async def answer_of(queries: Queries, proposal: UUID) -> str | None:
    row = await queries.row("SELECT answer FROM proposals WHERE id = $1", proposal)
    return row["answer"] if row else None


async def lately_unanswered(queries: Queries, most: int) -> dict[UUID, str]:
    """How each of the newest proposals that nobody answered came to an end."""
    rows = await queries.rows(
        """SELECT id, answer FROM proposals WHERE answer IN ('expired', 'withdrawn')
           ORDER BY position DESC LIMIT $1""",
        most,
    )
    return {row["id"]: row["answer"] for row in rows}


async def near(queries: Queries, kind: str, line: Line, within: timedelta) -> list[Proposal]:
    """Those that were made or answered at about the line's time, and have not been erased."""
    rows = await queries.rows(
        """SELECT * FROM proposals WHERE kind = $1 AND payload <> '{}'
             AND (at BETWEEN $2 AND $3 OR answered BETWEEN $2 AND $3)""",
        kind,
        line.at - within,
        line.at + within,
    )
    return [_proposal(row) for row in rows]


async def erase(queries: Queries, proposal: UUID, left: Message) -> None:
    """Keep only how an ended proposal was answered. The plan that came of it goes too."""
    await queries.rows(
        """WITH forgotten AS (DELETE FROM plans WHERE id = $1)
           UPDATE proposals SET title = $2, message = NULL, payload = '{}'
           WHERE id = $1 AND answer IS NOT NULL""",
        proposal,
        str(left),
    )
