"""The record gives back each message as it was written, and a redaction leaves none of it."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest

from dobby.record import commands, documents, lines, proposals
from dobby.record.connections import OwnServer
from dobby.record.entries import Acceptance, Ending, Happening, Line, LineKind
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.decisions import Expectation, Instruction
from dobby.values.requests import Asker, Channel, Outcome, Request
from dobby.values.units import Scale
from dobby.wording import all_of, duration, identifier, say, say_plural, sentences, the, verbatim

NOW = datetime(2026, 1, 5, 7, tzinfo=UTC)
NESTED = sentences(
    say("{devices} ran for {time}.", devices=all_of([the("fan"), "Sam"]), time=duration(3900)),
    say_plural("{file} has {count} line.", "{file} has {count} lines.", 2, file=identifier("a.b")),
    verbatim("As {it} was said."),
)
EVERY_KIND = ("line", "answer", "accepted", "outcome", "happening", "proposal")


@pytest.fixture
async def record(database):
    async with Record.open(OwnServer(database.url), Clock()) as record:
        yield record


async def write_everywhere(record, message):
    """Returns the id that the line, the command and the happening's item all have."""
    key = uuid4()
    request = Request(
        id=key,
        at=NOW,
        deadline=NOW,
        asker=Asker("sam", "Sam"),
        channel=Channel.CARD,
        as_words=False,
        cause=None,
        batch=uuid4(),
        device="fan",
        action="turn_on",
        arguments={},
    )
    instruction = Instruction(call=None, expect=Expectation({"power": "on"}), says=message)
    await record.commit(
        Line(key=key, at=NOW, kind=LineKind.REPLY, text=message, detail={"answers": [message]}),
        request,
        Acceptance(key, NOW, instruction, "fan.one", {}, Scale.C),
        Ending(key, Outcome.HELD, NOW, message),
        Happening(key, NOW, "fired", message, ()),
    )
    proposal = Proposal(at=NOW, kind="fact", subject="one", title=message, payload={})
    await proposals.make(record.queries, [proposal])
    return key


async def read_everywhere(record, key):
    line = await lines.keyed(record.queries, key)
    story = await commands.story(record.queries, lines.Reader("sam"), key)
    (happening,) = await documents.history(record, key, 5)
    (proposal,) = await proposals.waiting(record.queries)
    return {
        "line": line.text,
        "answer": line.detail["answers"][0],
        "accepted": story.accepted.says,
        "outcome": story.outcomes[0].reason,
        "happening": happening.text,
        "proposal": proposal.title,
    }


def assert_each_is(found, message):
    assert found == dict.fromkeys(EVERY_KIND, message)
    assert {type(each) for each in found.values()} == {type(message)}


async def test_a_message_comes_back_as_it_was_written(record):
    key = await write_everywhere(record, NESTED)
    assert_each_is(await read_everywhere(record, key), NESTED)
    row = await record.queries.row("SELECT text FROM thread")
    assert row["text"] == (
        "The fan and Sam ran for 1 hour 5 minutes. a.b has 2 lines. As {it} was said."
    )


async def test_a_row_with_no_stored_message_comes_back_verbatim(record):
    """Such rows are what the released version wrote, and are how people's own words are stored."""
    key = await write_everywhere(record, verbatim("The {fan} is on."))
    for table in ("thread", "accepted", "outcomes", "happenings", "proposals"):
        rows = await record.queries.rows(f"SELECT message IS NULL FROM {table}")
        assert [row[0] for row in rows] == [True]
    assert_each_is(await read_everywhere(record, key), verbatim("The {fan} is on."))


@pytest.mark.parametrize("odd", ["\x00", "\ud800"], ids=["NUL", "lone surrogate"])
async def test_an_argument_that_postgresql_cannot_hold_is_stored_scrubbed(record, odd):
    def reading(word):
        return say("It reads {word}.", word=all_of([word, verbatim(word)]))

    key = await write_everywhere(record, reading(f"a{odd}b"))
    assert_each_is(await read_everywhere(record, key), reading("a\ufffdb"))


async def test_a_redaction_leaves_the_words_in_no_stored_message(rig):
    record, now = rig.services.record, rig.clock.now()
    words = "the code for the safe is 4711"
    said = Line(
        at=now,
        kind=LineKind.REPLY,
        text=say("{words}.", words=identifier(words)),
        detail={"answers": [say("Yes, {words}", words=words)]},
    )
    quoting = Line(at=now, kind=LineKind.REPLY, text=say("I found “{line}”.", line=said.text))
    await record.commit(said, quoting)
    holding = "SELECT id FROM thread WHERE message::text LIKE '%4711%' ORDER BY id"
    (first,), _ = await rig.rows(holding)

    assert (await rig.send("DELETE", f"/api/thread/{first}"))[0] == 200
    assert await rig.rows("SELECT id FROM thread t WHERE t::text LIKE '%4711%'") == []
    left = (await lines.keyed(record.queries, said.key)).text
    assert left == say("Redacted by {owner}.", owner=verbatim("Alex"))
    assert (await lines.keyed(record.queries, quoting.key)).text == verbatim("I found [redacted].")
