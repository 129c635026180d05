"""The record as one list, newest first: commands, changes that no command explains, and gaps.

No table is indexed by time alone, which spares every write an index. So each query looks at one
window of time, along each device's own index, and the window widens while it finds too little.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID

from dobby.record.connections import Queries
from dobby.record.history import IS_NEWS
from dobby.record.identities import device_since, person_since
from dobby.record.sentences import message_from
from dobby.values.periods import Period
from dobby.values.reports import Value
from dobby.wording import Message

_FIRST_WINDOW, _LEAST_WINDOW = timedelta(days=1), timedelta(minutes=1)
_LEAST_GAP = timedelta(seconds=5)  # Less is a reload or a reconnect.


class LedgerCursor(NamedTuple):
    """Where an entry stands in the list. Many can share one instant."""

    at: datetime
    tie: str


@dataclass(frozen=True, kw_only=True)
class LedgerCommand:
    """A command, with its latest outcome."""

    place: LedgerCursor
    id: UUID
    device: str
    action: str
    arguments: dict[str, Any]
    person: str
    speaker: str
    channel: str
    cause_kind: str | None
    accepted: datetime | None
    observed: datetime | None
    outcome: str
    reason: Message


@dataclass(frozen=True, kw_only=True)
class LedgerChange:
    """The fields that one report changed."""

    place: LedgerCursor
    device: str
    state: Mapping[str, Value | None]
    units: Mapping[str, str]
    cause: str
    origin: str | None
    assumed: bool


@dataclass(frozen=True, kw_only=True)
class LedgerGap:
    """Gaps that began in one second and ended in one minute. No devices means the house."""

    place: LedgerCursor
    devices: list[str]
    ended: datetime | None
    reason: str


Entry: TypeAlias = LedgerCommand | LedgerChange | LedgerGap


@dataclass(frozen=True, kw_only=True)
class LedgerFilter:
    """Which entries to list."""

    period: Period
    commands_of: Sequence[str] = ()  # Devices.
    changes_of: Sequence[tuple[str, str]] = ()  # Devices' fields.
    gaps_of: Sequence[str] = ()
    # These four narrow the commands.
    asked_by: str | None = None  # Signed in as themselves, or named on a shared screen.
    person: str | None = None  # Signed in as themselves.
    channel: str | None = None
    outcome: str | None = None


# $1 and $2 are the window, $3 is the tie at its end, and $4 is how many.
_COMMANDS = f"""
    SELECT c.*, a.at AS accepted FROM unnest($5::text[]) wanted, LATERAL (
        SELECT i.*, 'c' || id AS tie, coalesce(o.outcome, 'pending') AS outcome,
               coalesce(o.reason, '') AS reason, o.message, o.observed_at AS observed
        FROM intended i LEFT JOIN LATERAL (
            SELECT * FROM outcomes WHERE command = i.id ORDER BY position DESC LIMIT 1) o ON true
        WHERE device = wanted AND i.at BETWEEN $1 AND $2
          AND i.at >= {device_since("wanted")} AND i.at >= {person_since("$6")}
          AND (i.at, 'c' || id::text COLLATE "C") < ($2, $3)
          AND ($6::text IS NULL OR $6 IN (person, named))
          AND person = coalesce($9, person) AND channel = coalesce($7, channel)
          AND ($8::text IS NULL OR coalesce(o.outcome, 'pending') = $8)
        ORDER BY i.at DESC, id DESC LIMIT $4) c
    LEFT JOIN accepted a ON a.command = c.id ORDER BY c.at DESC, c.id DESC LIMIT $4"""
_CHANGES = f"""
    SELECT at, 'b' || o.device AS tie, o.device, min(cause) AS cause, min(origin) AS origin,
           bool_or(assumed) AS assumed, jsonb_object_agg(o.field, unit) AS units,
           jsonb_object_agg(o.field, coalesce(to_jsonb(word), to_jsonb(number))) AS state
    FROM unnest($5::text[], $6::text[]) wanted (device, field), LATERAL (
        SELECT * FROM observed new
        WHERE device = wanted.device AND field = wanted.field AND at BETWEEN $1 AND $2
          AND at >= {device_since("wanted.device")}
          AND (at, 'b' || device COLLATE "C") < ($2, $3) AND cause <> 'dobby' AND {IS_NEWS}
        ORDER BY at DESC LIMIT $4) o
    GROUP BY at, o.device ORDER BY at DESC, o.device COLLATE "C" DESC LIMIT $4"""
_GAPS = f"""
    SELECT * FROM (
        SELECT date_trunc('second', started) AS at, reason,
               concat('a', reason, extract(epoch FROM date_trunc('minute', ended)))
                   COLLATE "C" AS tie,
               array_remove(array_agg(DISTINCT device), NULL) AS devices,
               max(ended) AS ended
        FROM gaps WHERE (device = ANY($5) OR device IS NULL)
          AND started >= {device_since("device")}
          AND started BETWEEN $1 AND $2::timestamptz + '1 second'
          AND (ended IS NULL OR ended - started >= $6)
        GROUP BY at, reason, tie) g
    WHERE at >= $1 AND (at, tie) < ($2, $3) ORDER BY at DESC, tie DESC LIMIT $4"""


async def pages(
    queries: Queries, selection: LedgerFilter, size: int, before: LedgerCursor | None = None
) -> AsyncIterator[list[Entry]]:
    """The entries, newest first, in pages of one to `size`."""
    (first,) = await queries.rows("SELECT date_trunc('second', min(started)) FROM runs")
    floor, end = max(selection.period.start, first[0]), LedgerCursor(selection.period.end, "")
    place, window = min(before or end, end), _FIRST_WINDOW
    while place > (floor, ""):
        start = place.at - min(window, place.at - floor)
        if found := await _within(queries, selection, start, place, size):
            yield found
        if len(found) == size:
            window = max(2 * (place.at - found[-1].place.at), _LEAST_WINDOW)
            place = found[-1].place
        else:
            place, window = LedgerCursor(start, ""), 4 * window


async def newest(
    queries: Queries, selection: LedgerFilter, most: int, before: LedgerCursor | None = None
) -> list[Entry]:
    found: list[Entry] = []
    async for page in pages(queries, selection, most, before):
        if len(found := found + page) >= most:
            break
    return found[:most]


async def _within(
    queries: Queries, selection: LedgerFilter, start: datetime, before: LedgerCursor, most: int
) -> list[Entry]:
    fields = [list(column) for column in zip(*selection.changes_of, strict=True)]
    narrowed = (
        selection.commands_of,
        selection.asked_by,
        selection.channel,
        selection.outcome,
        selection.person,
    )
    sources: list[tuple[object, type[Entry], str, Sequence[object]]] = [
        (selection.commands_of, LedgerCommand, _COMMANDS, narrowed),
        (fields, LedgerChange, _CHANGES, fields),
        (selection.gaps_of, LedgerGap, _GAPS, (selection.gaps_of, _LEAST_GAP)),
    ]
    found: list[Entry] = []
    for wanted, shape, sql, arguments in sources:
        for row in await queries.rows(sql, start, *before, most, *arguments) if wanted else ():
            columns: dict[str, Any] = {**row, "place": LedgerCursor(row["at"], row["tie"])}
            if shape is LedgerCommand:
                columns["reason"] = message_from(row["reason"], row["message"])
            found.append(shape(**{name: columns[name] for name in shape.__dataclass_fields__}))
    return sorted(found, key=lambda it: it.place, reverse=True)[:most]
