"""Reading commands back: one's whole story, and those that a restart must pick up."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter

from dobby.record import lines
from dobby.record.connections import Queries
from dobby.record.identities import device_since
from dobby.record.sentences import message_from
from dobby.values.decisions import Expectation
from dobby.values.reports import Value
from dobby.values.requests import Outcome
from dobby.wording import Message

EXPECTATIONS = TypeAdapter(Expectation)


@dataclass(frozen=True, kw_only=True)
class Intended:
    """What was asked for, by whom and how."""

    at: datetime
    person: str
    speaker: str
    channel: str
    as_words: bool
    device: str
    action: str
    arguments: dict[str, Any]
    batch: UUID
    message: str | None


@dataclass(frozen=True, kw_only=True)
class Accepted:
    """What the device's rules made of a request: the call, and the state to expect."""

    at: datetime
    says: Message
    call: dict[str, Any] | None
    expectation: Expectation


@dataclass(frozen=True, kw_only=True)
class Observed:
    """The report that a command's outcome cites."""

    at: datetime
    state: dict[str, Value | None]  # None is a field that stopped being reported.


@dataclass(frozen=True, kw_only=True)
class Ended:
    """One outcome of a command. A later one may follow it."""

    at: datetime
    outcome: Outcome
    reason: Message
    rule: str | None


@dataclass(frozen=True, kw_only=True)
class Story:
    """All that the record holds of one command."""

    id: UUID
    intended: Intended
    accepted: Accepted | None
    observed: Observed | None
    outcomes: list[Ended]

    @property
    def outcome(self) -> str:
        return self.outcomes[-1].outcome if self.outcomes else "pending"


async def story(queries: Queries, reader: lines.Reader, command: UUID) -> Story | None:
    # Outcomes first: whatever one refers to was committed with it or before it.
    endings = await queries.rows(
        "SELECT * FROM outcomes WHERE command = $1 ORDER BY position", command
    )
    row = await queries.row(
        """SELECT i.*, a.at AS accepted_at, a.says, a.message AS accepted_message, a.call,
                  a.expectation
           FROM intended i LEFT JOIN accepted a ON a.command = i.id WHERE i.id = $1""",
        command,
    )
    if row is None or reader.hides(row["device"], row["at"]):
        return None
    if reader.own_only and not reader.was(row["person"], row["at"]):
        return None
    columns = {**row, "message": await lines.text_of(queries, reader, row["batch"])}
    accepted = observed = None
    if row["accepted_at"]:
        expectation = EXPECTATIONS.validate_python(row["expectation"])
        accepted = Accepted(
            at=row["accepted_at"],
            says=message_from(row["says"], row["accepted_message"]),
            call=row["call"],
            expectation=expectation,
        )
        if endings and (cited := endings[-1]["observed_at"]):
            observed = await _observed(queries, row["device"], list(expectation.values), cited)
    return Story(
        id=command,
        intended=Intended(**{name: columns[name] for name in Intended.__dataclass_fields__}),
        accepted=accepted,
        observed=observed,
        outcomes=[
            Ended(
                at=it["at"],
                outcome=Outcome(it["outcome"]),
                reason=message_from(it["reason"], it["message"]),
                rule=it["rule"],
            )
            for it in endings
        ],
    )


async def _observed(
    queries: Queries, device: str, fields: list[str], until: datetime
) -> Observed | None:
    rows = await queries.rows(
        """SELECT o.* FROM unnest($2::text[]) AS wanted, LATERAL (
               SELECT * FROM observed WHERE device = $1 AND field = wanted AND at <= $3
               ORDER BY at DESC LIMIT 1) o""",
        device,
        fields,
        until,
    )
    if not rows:
        return None
    state = {row["field"]: row["number"] if row["word"] is None else row["word"] for row in rows}
    return Observed(at=max(row["at"] for row in rows), state=state)


@dataclass(frozen=True, kw_only=True)
class Unfinished:
    """A command with no outcome, or with one that still stands on its card."""

    id: UUID
    device: str
    person: str
    batch: UUID
    accepted: Accepted | None
    outcome: Outcome | None
    reason: Message | None
    cleared: bool
    overtaken: bool  # Cleared by a later report or command, and not by a person.
    contradicted: bool


async def unfinished(queries: Queries, recent: datetime) -> list[Unfinished]:
    """The commands to pick up, oldest first.

    A dismissed NOT KNOWN from after `recent` is among them, since it may yet be confirmed.
    """
    rows = await queries.rows(
        f"""WITH open AS MATERIALIZED (
               SELECT id FROM intended WHERE NOT EXISTS (SELECT FROM outcomes WHERE command = id)
               UNION SELECT command FROM outcomes o LEFT JOIN cleared c USING (command, outcome)
               WHERE outcome IN ('held', 'not_known') AND (c.at IS NULL OR o.at > $1))
           SELECT i.id, i.device, i.person, i.batch, a.at, a.says, a.call, a.expectation, o.outcome,
                  a.message AS accepted_message, o.reason, o.message,
                  c.at IS NOT NULL AS cleared, c.person AS dismisser,
                  EXISTS (SELECT FROM observed
                          WHERE device = i.device AND at > a.at AND cause = 'outside'
                            AND field IN (SELECT jsonb_object_keys(a.expectation -> 'values'))
                  ) AS contradicted
           FROM open JOIN intended i USING (id)
           LEFT JOIN accepted a ON a.command = i.id
           LEFT JOIN LATERAL (SELECT * FROM outcomes WHERE command = i.id
                              ORDER BY position DESC LIMIT 1) o ON true
           LEFT JOIN cleared c ON (c.command, c.outcome) = (i.id, o.outcome)
           WHERE o.outcome IS NULL
              OR (o.outcome IN ('held', 'not_known') AND (c.at IS NULL OR o.at > $1)
                  AND i.at >= {device_since("i.device")})
           ORDER BY coalesce(a.at, i.at)""",
        recent,
        patience=300,  # It looks at every command ever made, and Dobby cannot start without it.
    )
    return [
        Unfinished(
            id=row["id"],
            device=row["device"],
            person=row["person"],
            batch=row["batch"],
            accepted=row["at"]
            and Accepted(
                at=row["at"],
                says=message_from(row["says"], row["accepted_message"]),
                call=row["call"],
                expectation=EXPECTATIONS.validate_python(row["expectation"]),
            ),
            outcome=row["outcome"] and Outcome(row["outcome"]),
            reason=row["outcome"] and message_from(row["reason"], row["message"]),
            cleared=row["cleared"],
            overtaken=row["cleared"] and row["dismisser"] is None,
            contradicted=row["contradicted"],
        )
        for row in rows
    ]
