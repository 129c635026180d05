"""Entries as rows. Any number, of any kinds, go in one statement: one round trip, one commit."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, is_dataclass
from typing import Any, assert_never

from pydantic_core import PydanticSerializationError, to_json

from dobby.record.commands import EXPECTATIONS
from dobby.record.entries import (
    Acceptance,
    Answer,
    Clearing,
    Ending,
    Entry,
    Gap,
    Happening,
    Line,
    Observation,
    Pin,
    Spending,
    Stamp,
    StoredDocument,
)
from dobby.record.sentences import message_columns
from dobby.values.requests import Request
from dobby.values.text import scrub, scrub_json
from dobby.wording import to_stored

# A row of these is replaced by its next, whether or not the write may be a repeat.
_REWRITES = {
    "gaps": "ended = coalesce(excluded.ended, gaps.ended)",
    "pins": "value = excluded.value",
    "runs": "last_seen = excluded.last_seen",
    "proposals": """(answer, answerer, answered) =
                    (excluded.answer, excluded.answerer, excluded.answered)""",
    **{
        table: f"""(version, live, body) = (excluded.version, excluded.live, excluded.body)
                   WHERE excluded.version > {table}.version"""
        for table in (
            *("schedules", "setpoints", "watches", "breaches", "outbox"),
            *("transcripts", "plans", "facts", "phrases"),
            *("kitchen_timers", "reminders", "absences"),
        )
    },
}


class Unwritable(Exception):
    """An entry cannot be made into a row. That is a bug, and no fault of the connection's."""


def _key_of(table: str) -> str:
    return "name" if table == "pins" else "id"


def _call_of(accepted: Acceptance) -> dict[str, Any] | None:
    instruction = accepted.instruction
    if instruction.call is None:
        return None
    call = {"entity": accepted.entity, **_columns(instruction.call, "service data")}
    if instruction.first and instruction.first.call:
        call["first"] = _columns(instruction.first.call, "service data")
    return call


def _stored_detail(detail: Mapping[str, Any]) -> Mapping[str, Any]:
    """The answers that a question offers are messages, which `lines` reads back."""
    if "answers" not in detail:
        return detail
    return {**detail, "answers": [to_stored(answer) for answer in detail["answers"]]}


def _columns(entry: object, names: str) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in names.split()}


def _row(entry: Entry) -> tuple[str, dict[str, Any]]:  # noqa: C901  One case for each table.
    match entry:
        case Request(cause=cause):
            return "intended", {
                **_columns(entry, "id at deadline channel as_words batch device action arguments"),
                **_columns(entry.asker, "person speaker named"),
                "cause_kind": cause and cause.kind,
                "cause": cause and cause.id,
            }
        case Acceptance(instruction=instruction):
            return "accepted", {
                **_columns(entry, "command at before scale"),
                **message_columns("says", instruction.says),
                "call": _call_of(entry),
                "expectation": EXPECTATIONS.dump_python(
                    instruction.expect, by_alias=True, warnings=False
                ),
            }
        case Observation(value=value):
            return "observed", {
                # Spelt out, since `_columns` would take twice as long over a flood's rows.
                "device": entry.device,
                "field": entry.field,
                "at": entry.at,
                "unit": entry.unit,
                "cause": str(entry.cause),  # An enum is slow to make into JSON.
                "command": entry.command,
                "origin": entry.origin,
                "assumed": entry.assumed,
                "number": None if isinstance(value, str) else value,
                "word": value if isinstance(value, str) else None,
            }
        case Gap():
            return "gaps", _columns(entry, "id device started ended reason")
        case Ending():
            return "outcomes", {
                **_columns(entry, "command outcome at rule observed_at"),
                **message_columns("reason", entry.reason),
            }
        case Clearing():
            return "cleared", _columns(entry, "command outcome at person")
        case Line():
            return "thread", {
                **_columns(entry, "key at kind author speaker devices commands"),
                "detail": _stored_detail(entry.detail),
                "audience": entry.audience.people,
                **message_columns("text", entry.text),
            }
        case Pin():
            return "pins", _columns(entry, "name value")
        case Stamp():
            return "runs", {"id": entry.run, "started": entry.at, "last_seen": entry.at}
        case Spending():
            return "turns", asdict(entry)
        case Happening():
            return "happenings", {
                **_columns(entry, "key item at what devices due commands"),
                **message_columns("text", entry.text),
            }
        case Answer():
            return "proposals", {**entry.proposal, **_columns(entry, "answer answerer answered")}
        case StoredDocument():
            return entry.table, _columns(entry, "id version live body")
    assert_never(entry)


def _scrubbed(value: Any) -> Any:
    if isinstance(value, str):
        return scrub(value, len(value))
    if isinstance(value, Mapping):
        return {_scrubbed(key): _scrubbed(each) for key, each in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_scrubbed(each) for each in value]
    if is_dataclass(value):
        return {field.name: _scrubbed(getattr(value, field.name)) for field in fields(value)}
    return value


def storable_json(rows: list[dict[str, Any]]) -> str:
    """The rows as JSON, with each character that PostgreSQL cannot hold replaced."""
    try:
        return scrub_json(to_json(rows).decode())
    except (PydanticSerializationError, UnicodeError):
        return to_json(_scrubbed(rows)).decode()


def insertion(entries: Sequence[Entry], *, repeatable: bool) -> tuple[str, list[str]]:
    """The statement and its arguments. Unless `repeatable`, a row already there is an error."""
    try:
        return _insertion(entries, repeatable=repeatable)
    except Exception as error:
        raise Unwritable from error


def _insertion(entries: Sequence[Entry], *, repeatable: bool) -> tuple[str, list[str]]:
    tables: dict[str, dict[object, dict[str, Any]]] = defaultdict(dict)
    for position, (table, row) in enumerate(map(_row, entries)):
        # A statement may rewrite a row only once, so of a gap's opening and end, the end is kept.
        tables[table][row[_key_of(table)] if table in _REWRITES else position] = row
    steps, arguments = [], []
    for table, rows in sorted(tables.items()):
        arguments.append(storable_json(list(rows.values())))
        columns = ", ".join(next(iter(rows.values())))
        source = f"jsonb_populate_recordset(NULL::{table}, ${len(arguments)}::text::jsonb)"
        again = "ON CONFLICT DO NOTHING" if repeatable else ""
        if table in _REWRITES:
            again = f"ON CONFLICT ({_key_of(table)}) DO UPDATE SET {_REWRITES[table]}"
        steps.append(
            f"into_{table} AS (INSERT INTO {table} ({columns})"
            f" SELECT {columns} FROM {source} WITH ORDINALITY"
            f" ORDER BY ordinality {again})"
        )
    return f"WITH {', '.join(steps)} SELECT" if steps else "SELECT", arguments
