"""Reading back commands that were made together."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from uuid import UUID

from dobby.record.commands import EXPECTATIONS
from dobby.record.connections import Queries
from dobby.record.entries import Ending
from dobby.record.identities import device_since, person_since
from dobby.record.sentences import message_from
from dobby.values.decisions import Expectation
from dobby.values.reports import State
from dobby.values.requests import Asker, Outcome


@dataclass(frozen=True, kw_only=True)
class Member:
    """One command of a batch, and what has happened to its device since."""

    id: UUID
    batch: UUID
    at: datetime
    person: str
    device: str
    is_undo: bool
    ending: Ending | None
    expectation: Expectation | None  # None unless a call was cleared.
    before: State
    touched: bool  # Something outside these batches has changed one of its fields since.
    overtaken: bool  # A later command, outside them, has asked for one of its fields.


async def members(queries: Queries, batches: Collection[UUID]) -> list[Member]:
    """The batches' commands in the order decided, without those of devices since replaced."""
    if not batches:
        return []
    rows = await queries.rows(
        f"""SELECT i.id, i.batch, i.at, i.person, i.device, i.cause_kind, a.before,
                  CASE WHEN a.call <> 'null' THEN a.expectation END AS expectation,
                  o.outcome, o.reason, o.message, o.rule, o.at AS ended,
                  EXISTS (SELECT FROM observed
                          WHERE device = i.device AND at > coalesce(o.observed_at, o.at, a.at)
                            AND field IN (SELECT jsonb_object_keys(a.expectation -> 'values'))
                            AND cause <> 'found'
                            AND NOT EXISTS (SELECT FROM intended
                                            WHERE id = observed.command AND batch = ANY($1))
                  ) AS touched,
                  EXISTS (SELECT FROM intended later JOIN accepted its ON its.command = later.id
                          WHERE later.device = i.device AND later.at > i.at
                            AND later.batch <> ALL($1) AND its.call <> 'null'
                            AND its.expectation -> 'values'
                                ?| ARRAY(SELECT jsonb_object_keys(a.expectation -> 'values'))
                            AND NOT EXISTS (SELECT FROM outcomes WHERE command = later.id
                                                 AND outcome IN ('refused', 'held'))
                  ) AS overtaken
           FROM intended i
           LEFT JOIN accepted a ON a.command = i.id
           LEFT JOIN LATERAL (SELECT * FROM outcomes WHERE command = i.id
                              ORDER BY position DESC LIMIT 1) o ON true
           WHERE i.batch = ANY($1) AND i.at >= {device_since("i.device")} ORDER BY a.at""",
        list(batches),
    )
    return [
        Member(
            id=row["id"],
            batch=row["batch"],
            at=row["at"],
            person=row["person"],
            device=row["device"],
            is_undo=row["cause_kind"] == "undo",
            ending=row["outcome"]
            and Ending(
                row["id"],
                Outcome(row["outcome"]),
                row["ended"],
                message_from(row["reason"], row["message"]),
                row["rule"],
            ),
            expectation=row["expectation"] and EXPECTATIONS.validate_python(row["expectation"]),
            before=row["before"] or {},
            touched=row["touched"],
            overtaken=row["overtaken"],
        )
        for row in rows
    ]


async def repeats(queries: Queries, batch: UUID, since: datetime) -> list[UUID]:
    """This batch, and the unbroken run of its asker's batches before it that asked the same."""
    rows = await queries.rows(
        """SELECT i.batch, array_agg((i.device, i.action, i.arguments)::text
                                     ORDER BY i.device, i.action) AS asked
           FROM intended i, (SELECT person, speaker, at FROM intended WHERE batch = $1 LIMIT 1) own
           WHERE (i.person, i.speaker) = (own.person, own.speaker) AND i.at BETWEEN $2 AND own.at
             AND (i.batch = $1 OR i.channel <> 'schedule')
           GROUP BY i.batch ORDER BY i.batch = $1 DESC, max(i.at) DESC LIMIT 20""",
        batch,
        since,
    )
    return [it["batch"] for it in takewhile(lambda it: it["asked"] == rows[0]["asked"], rows)]


async def latest(queries: Queries, asker: Asker) -> UUID | None:
    row = await queries.row(
        f"""SELECT batch FROM intended WHERE person = $1 AND speaker = $2 AND channel <> 'schedule'
             AND at >= {person_since("$1")}
           ORDER BY at DESC LIMIT 1""",
        asker.person,
        asker.speaker,
    )
    return row["batch"] if row else None
