"""Noticing that an outside tool has changed since Dobby first saw it.

The model reads a tool's description, and a name can come to mean something else. So a tool that
changes is withheld until an owner accepts it.
"""

import json
from collections.abc import Mapping

from dobby.house import rights
from dobby.house.voice_and_tools import Server
from dobby.outside.tools import Definition, bounded, digest_of, exactly
from dobby.proposals.service import ProposalKind, Proposals
from dobby.readings.latest import Readings
from dobby.record import runs
from dobby.record.entries import Line, LineKind, Pin
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.requests import Asker
from dobby.values.text import scrub
from dobby.wording import Message, all_of, from_stored, one_of, say, sentences, to_stored

KIND = "tool"
_MOST_NAMED = 8


class ToolFingerprints(ProposalKind):
    """Stores a digest of each allowed tool, and proposes a changed tool to the owners."""

    only = say("Only an owner can accept a changed tool, and not through an agent.")

    def __init__(
        self, proposals: Proposals, readings: Readings, record: Record, clock: Clock
    ) -> None:
        self.withheld: dict[str, list[str]] = {}
        self._proposals = proposals
        self._readings = readings
        self._record = record
        self._clock = clock
        proposals.handlers[KIND] = self

    async def unchanged(
        self, key: str, server: Server, offered: Mapping[str, Definition]
    ) -> list[str]:
        await self._record.flush()
        pins, unchanged = await runs.pins(self._record.queries, _pin(key, server, "")), []
        for name in (it for it in server.levels if it in offered):
            pin, digest = _pin(key, server, name), offered[name].digest
            if pin not in pins:
                self._record.enqueue(Pin(pin, digest))
            if pins.get(pin, digest) == digest:
                unchanged.append(name)
            else:
                await self._put_to_owners(server, name, pin, offered[name])
        self.withheld[key] = [it for it in server.levels if it not in unchanged]
        self._compare(server, _pin(key, server, ""), pins, offered)
        return unchanged

    def tell_owners(self, text: Message, **detail: object) -> None:
        now, owners = self._clock.now(), self._readings.house.owners_only
        detail["outside"] = True  # The server chose its tools' names.
        self._record.enqueue(
            Line(at=now, kind=LineKind.NOTICE, text=text, audience=owners, detail=detail)
        )

    def is_for(self, asker: Asker, _proposal: Proposal) -> bool:
        return rights.may_change_house_file(asker, self._readings.house)

    async def carry_out(self, _asker: Asker, proposal: Proposal) -> Edit:
        said = say("Accepted {tool} as it now is.", tool=from_stored(proposal.payload["called"]))
        pin = Pin(proposal.payload["pin"], proposal.payload["digest"])
        return Edit(said, entries=(pin,), audience=self._readings.house.owners_only)

    def declined(self, proposal: Proposal) -> Edit:
        tool = from_stored(proposal.payload["called"])
        said = say("Declined {tool} as it now is, so it stays out of use.", tool=tool)
        return Edit(said, audience=self._readings.house.owners_only)

    async def _put_to_owners(
        self, server: Server, name: str, pin: str, offered: Definition
    ) -> None:
        called = say("the tool {name} of {server}", name=name, server=server.name)
        shown = bounded(exactly({"description": offered.description, "arguments": offered.schema}))
        proposal = Proposal(
            at=self._clock.now(),
            kind=KIND,
            subject=f"{pin}:{offered.digest}",
            title=say(
                "Use {tool} again, which now reads: {definition}", tool=called, definition=shown
            ),
            payload={"pin": pin, "digest": offered.digest, "called": to_stored(called)},
        )
        older = [
            it.id
            for it in self._proposals.of_kind(KIND)
            if it.payload["pin"] == pin and it.subject != proposal.subject
        ]
        if await self._proposals.add([proposal], older):
            self.tell_owners(
                say(
                    "{server} has changed its tool {name}, so I have stopped using that one.",
                    server=server.name,
                    name=name,
                ),
                proposals=[proposal.id],
            )

    def _compare(
        self, server: Server, pin: str, pins: Mapping[str, str], offered: Mapping[str, Definition]
    ) -> None:
        had = json.loads(pins.get(pin, "null"))
        missing = [it for it in server.levels if it not in offered]
        has = {"names": sorted(scrub(it, 64) for it in offered)[:1000], "missing": missing}
        if had == has:
            return
        self._record.enqueue(Pin(pin, json.dumps(has)))
        new = [it for it in has["names"] if had and it not in (*had["names"], *server.levels)]
        lacks = say(
            "{server} has no tool called {names}, which the house file lists.",
            server=server.name,
            names=one_of(missing),
        )
        offers = say(
            "{server} now also offers {names}. I use only what the house file lists.",
            server=server.name,
            names=all_of(new[:_MOST_NAMED]),
        )
        if news := sentences(lacks if missing else None, offers if new else None):
            self.tell_owners(news)


def _pin(key: str, server: Server, tool: str) -> str:
    """An owner who names another program in the house file has chosen its tools afresh."""
    return f"outside:{key}:{digest_of(server.whereabouts)}:{tool}"
