"""Reading the thread, and the changes that a redaction makes."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID, uuid5

import asyncpg

from dobby.record.connections import Queries
from dobby.record.entries import Line, LineKind
from dobby.record.searching import patterns_for
from dobby.record.sentences import message_columns, message_from
from dobby.values.audience import Audience
from dobby.wording import Message, from_stored, say

LAST_ID = 2**63 - 1
_RETRACTION = "retraction"
# Whether the reader in $1 to $6 may read a row of the thread.
VISIBLE = """((author = $1 AND at >= $4) OR (
    NOT $3 AND (audience IS NULL OR ($1 = ANY(audience) AND at >= $4))
    AND NOT devices && $2::text[]
    AND NOT (devices && $5::text[] AND EXISTS (
        SELECT FROM unnest($5::text[], $6::timestamptz[]) AS reused (device, until)
        WHERE device = ANY(devices) AND at < until))))"""
ALWAYS = datetime(1, 1, 2, tzinfo=UTC)


class Reader(NamedTuple):
    """A person, and what is hidden from them in the thread. They may read their own lines."""

    person: str
    hidden: tuple[str, ...] = ()  # Devices, with those that have left the house file.
    own_only: bool = False
    since: datetime = ALWAYS  # Before this, their id was somebody else's.
    reused: tuple[str, ...] = ()  # Ids that once stood for a device hidden from them,
    reused_at: tuple[datetime, ...] = ()  # and until when.

    def hides(self, device: str, at: datetime) -> bool:
        """Whether what was recorded of this id at that time is hidden from them."""
        spans = zip(self.reused, self.reused_at, strict=True)
        return device in self.hidden or any(key == device and at < until for key, until in spans)

    def was(self, person: str | None, at: datetime) -> bool:
        """Whether this id, at that time, was the reader."""
        return person == self.person and at >= self.since

    @property
    def ever_hidden(self) -> tuple[str, ...]:
        return (*self.hidden, *self.reused)


def _line(row: asyncpg.Record) -> Line:
    detail = row["detail"]
    if "answers" in detail:
        detail["answers"] = [from_stored(answer) for answer in detail["answers"]]
    return Line(
        id=row["id"],
        key=row["key"],
        at=row["at"],
        kind=LineKind(row["kind"]),
        author=row["author"],
        speaker=row["speaker"],
        text=message_from(row["text"], row["message"]),
        audience=Audience.of(row["audience"]),
        devices=tuple(row["devices"]),
        commands=tuple(row["commands"]),
        detail=detail,
    )


async def before(
    queries: Queries, reader: Reader, line: int | None, limit: int, holding: str = ""
) -> list[Line]:
    """The newest page before a line, oldest first.

    Each holds every word and quoted phrase of `holding`, in its text or its speaker's name.
    """
    sql = f"""SELECT thread.* FROM thread, LATERAL (SELECT speaker || ': ' || text AS said) it
              WHERE {VISIBLE} AND id < $7
                AND (lower(said COLLATE "C") LIKE ALL($9)
                     OR (octet_length(said) > length(said) AND said ~ ALL($10)))
              ORDER BY id DESC LIMIT $8"""
    last = LAST_ID if line is None else line
    rows = await queries.rows(sql, *reader, last, limit, *patterns_for(holding))
    return [_line(row) for row in reversed(rows)]


async def after(queries: Queries, reader: Reader, line: int, limit: int) -> list[Line]:
    sql = f"SELECT * FROM thread WHERE {VISIBLE} AND id > $7 ORDER BY id LIMIT $8"
    return [_line(row) for row in await queries.rows(sql, *reader, line, limit)]


async def latest(queries: Queries, limit: int) -> list[Line]:
    """The newest lines, whoever they are for, oldest first."""
    rows = await queries.rows("SELECT * FROM thread ORDER BY id DESC LIMIT $1", limit)
    return [_line(row) for row in reversed(rows)]


async def of_run(queries: Queries, reader: Reader, run: UUID) -> list[Line]:
    sql = f"""SELECT * FROM thread WHERE {VISIBLE} AND kind = 'review' AND detail ->> 'run' = $7
              ORDER BY id"""
    return [_line(row) for row in await queries.rows(sql, *reader, str(run))]


async def last_id(queries: Queries) -> int:
    (row,) = await queries.rows("SELECT coalesce(max(id), 0) FROM thread")
    return int(row[0])


async def text_of(queries: Queries, reader: Reader, key: UUID) -> str | None:
    sql = f"SELECT text FROM thread WHERE {VISIBLE} AND key = $7 AND NOT detail ? 'redacted'"
    row = await queries.row(sql, *reader, key)
    return row["text"] if row else None


async def keyed(queries: Queries, key: UUID) -> Line | None:
    row = await queries.row("SELECT * FROM thread WHERE key = $1", key)
    return _line(row) if row else None


def retraction(line: Line) -> Line:
    text = say("The record failed just as that change was made, so I took it back. Ask again.")
    key, via = uuid5(line.key, _RETRACTION), {k: it for k, it in line.detail.items() if k == "via"}
    return replace(line, key=key, kind=LineKind.REPLY, speaker="Dobby", text=text, detail=via)


async def standing_answer(queries: Queries, key: UUID) -> Line | None:
    """For a request that comes again: the line with this key, or the one that took it back."""
    return await keyed(queries, uuid5(key, _RETRACTION)) or await keyed(queries, key)


async def numbered(queries: Queries, reader: Reader, line: int) -> Line | None:
    row = await queries.row(f"SELECT * FROM thread WHERE {VISIBLE} AND id = $7", *reader, line)
    return _line(row) if row else None


async def redact(queries: Queries, line: int, person: str, left: Message) -> None:
    """Put `left` in place of the line's text, its stored message and its answers."""
    columns = message_columns("text", left)
    await queries.rows(
        """UPDATE thread SET text = $3, message = $4,
                  detail = detail - 'answers' || jsonb_build_object('redacted', $2::text)
           WHERE id = $1""",
        line,
        person,
        columns["text"],
        columns["message"],
    )


async def quoting(queries: Queries, line: Line, opening: str) -> list[Line]:
    """Dobby's later lines that quote this opening of the line, whoever they are for."""
    sql = """SELECT * FROM thread WHERE id > $1 AND kind <> 'message'
               AND (strpos(text, '“' || $2) > 0 OR strpos(text, '"' || $2) > 0)"""
    return [_line(row) for row in await queries.rows(sql, line.id, opening)]


async def told_near(queries: Queries, line: Line, within: timedelta) -> list[Line]:
    """The copies of the personal messages that the line's writer sent at about its time."""
    sql = """SELECT * FROM thread WHERE at BETWEEN $1 AND $2 AND detail ->> 'sender' = $3
               AND detail ? 'told' AND NOT detail ? 'redacted'"""
    sender = line.detail.get("sender", line.author)
    return [
        _line(row) for row in await queries.rows(sql, line.at - within, line.at + within, sender)
    ]


async def briefs_after(queries: Queries, line: Line, opening: str) -> list[int]:
    """The ids of the later briefs that begin with these words."""
    sql = "SELECT id FROM thread WHERE id > $1 AND kind = 'brief' AND starts_with(text, $2)"
    return [row["id"] for row in await queries.rows(sql, line.id, opening)]


async def reword(queries: Queries, line: int, text: str) -> None:
    """Replace a line's English. Its stored message goes, since an argument holds the old words."""
    await queries.rows("UPDATE thread SET text = $2, message = NULL WHERE id = $1", line, text)
