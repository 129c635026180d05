"""The statement that writes each kind of entry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from dobby.record.connections import Connection
from dobby.record.entries import Acceptance, Clearing, Ending, Entry, Gap, Line, Observation, Pin
from dobby.values.plans import Expectation
from dobby.values.requests import Request

EXPECTATIONS = TypeAdapter(Expectation)


@dataclass(frozen=True)
class _Insert:
    sql: str
    row: Callable[[Any], tuple[Any, ...]]
    repeatable: str = "ON CONFLICT DO NOTHING"


def _intended(it: Request) -> tuple[Any, ...]:
    cause = (it.cause.kind, it.cause.id) if it.cause else (None, None)
    who = (it.asker.person, it.asker.speaker, it.channel, it.as_words)
    return it.id, it.at, it.deadline, *who, *cause, it.batch, it.device, it.action, it.arguments


def _accepted(it: Acceptance) -> tuple[Any, ...]:
    call = it.plan.call and {
        "entity": it.entity,
        "service": it.plan.call.service,
        "data": it.plan.call.data,
    }
    expectation = EXPECTATIONS.dump_python(it.plan.expect, mode="json")
    return it.command, it.at, it.plan.says, call, expectation, it.before, it.scale


def _observed(it: Observation) -> tuple[Any, ...]:
    number, word = (None, it.value) if isinstance(it.value, str) else (it.value, None)
    return (
        it.device,
        it.field,
        it.at,
        number,
        word,
        it.unit,
        it.cause,
        it.command,
        it.origin,
        it.assumed,
    )


def _line(it: Line) -> tuple[Any, ...]:
    about = (it.audience, it.devices, it.commands, it.detail)
    return it.key, it.at, it.kind, it.author, it.speaker, it.text, *about


# In the order that they refer to each other. An ending or a line may be about a command whose
# commit was lost with the connection, and then it is left out with it.
_INSERTS: dict[type[Entry], _Insert] = {
    Request: _Insert(
        """INSERT INTO intended (id, at, deadline, person, speaker, channel, as_words,
                                 cause_kind, cause, batch, device, action, arguments)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)""",
        _intended,
    ),
    Acceptance: _Insert(
        """INSERT INTO accepted (command, at, says, call, expectation, before, scale)
           VALUES ($1, $2, $3, $4, $5, $6, $7)""",
        _accepted,
    ),
    Observation: _Insert(
        """INSERT INTO observed (device, field, at, number, word, unit, cause, command, origin,
                                 assumed)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)""",
        _observed,
    ),
    Gap: _Insert(
        "INSERT INTO gaps (id, device, started, ended, reason) VALUES ($1, $2, $3, $4, $5)",
        lambda it: (it.id, it.device, it.started, it.ended, it.reason),
        "ON CONFLICT (id) DO UPDATE SET ended = coalesce(excluded.ended, gaps.ended)",
    ),
    Ending: _Insert(
        """INSERT INTO outcomes (command, outcome, at, reason, rule, observed_at)
           SELECT id, $2, $3, $4, $5, $6 FROM intended WHERE id = $1""",
        lambda it: (it.command, it.outcome, it.at, it.reason, it.rule, it.observed_at),
    ),
    Clearing: _Insert(
        "INSERT INTO cleared (command, outcome, at, person) VALUES ($1, $2, $3, $4)",
        lambda it: (it.command, it.outcome, it.at, it.person),
    ),
    Line: _Insert(
        """INSERT INTO thread (key, at, kind, author, speaker, text, audience, devices, commands,
                               detail)
           SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9::uuid[], $10
           WHERE $9 = '{}' OR EXISTS (SELECT FROM intended WHERE id = ANY($9))""",
        _line,
    ),
    Pin: _Insert(
        "INSERT INTO pins (name, value) VALUES ($1, $2)",
        lambda it: (it.name, it.value),
        "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
    ),
}


async def insert(connection: Connection, entries: Sequence[Entry], *, repeatable: bool) -> None:
    """Write entries. Unless `repeatable`, one that is already there is an error."""
    for kind, statement in _INSERTS.items():
        if rows := [statement.row(entry) for entry in entries if type(entry) is kind]:
            sql = f"{statement.sql} {statement.repeatable}" if repeatable else statement.sql
            await connection.executemany(sql, rows)
