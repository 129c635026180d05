"""What each server's tools were when first met. A description is read by the model, and a name
can come to mean something else, so a tool that changes is withheld until an owner accepts it."""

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
from dobby.values.text import listing, scrub

KIND = "tool"
_MOST_NAMED = 8


class ToolFingerprints(ProposalKind):
    only = "Only an owner can accept a changed tool, and not through an agent."

    def __init__(
        self, proposals: Proposals, readings: Readings, record: Record, clock: Clock
    ) -> None:
        self.withheld: dict[str, list[str]] = {}
        self._proposals = proposals
        self._readings = readings
        self._record = record
        self._clock = clock
        proposals.handlers[KIND] = self

    async def unbroken(self, key: str, server: Server, now: Mapping[str, Definition]) -> list[str]:
        await self._record.flush()
        pins, sound = await runs.pins(self._record.queries, _pin(key, server, "")), []
        for name in (it for it in server.levels if it in now):
            pin, digest = _pin(key, server, name), now[name].digest
            if pin not in pins:
                self._record.enqueue(Pin(pin, digest))
            if pins.get(pin, digest) == digest:
                sound.append(name)
            else:
                await self._put_to_owners(server, name, pin, now[name])
        self.withheld[key] = [it for it in server.levels if it not in sound]
        self._compare(server, _pin(key, server, ""), pins, now)
        return sound

    def tell_owners(self, text: str, **detail: object) -> None:
        now, owners = self._clock.now(), self._readings.house.owners_only
        detail["outside"] = True  # The server chose its tools' names.
        self._record.enqueue(
            Line(at=now, kind=LineKind.NOTICE, text=text, audience=owners, detail=detail)
        )

    def is_for(self, asker: Asker, _proposal: Proposal) -> bool:
        return rights.may_change_house_file(asker, self._readings.house)

    async def carry_out(self, _asker: Asker, proposal: Proposal) -> Edit:
        said = f"Accepted {proposal.payload['called']} as it now is."
        pin = Pin(proposal.payload["pin"], proposal.payload["digest"])
        return Edit(said, entries=(pin,), audience=self._readings.house.owners_only)

    def declined(self, proposal: Proposal) -> Edit:
        said = f"Declined {proposal.payload['called']} as it now is, so it stays out of use."
        return Edit(said, audience=self._readings.house.owners_only)

    async def _put_to_owners(self, server: Server, name: str, pin: str, now: Definition) -> None:
        called = f"the tool {name} of {server.name}"
        shown = bounded(exactly({"description": now.description, "arguments": now.schema}))
        proposal = Proposal(
            at=self._clock.now(),
            kind=KIND,
            subject=f"{pin}:{now.digest}",
            title=f"Use {called} again, which now reads: {shown}",
            payload={"pin": pin, "digest": now.digest, "called": called},
        )
        older = [
            it.id
            for it in self._proposals.of_kind(KIND)
            if it.payload["pin"] == pin and it.subject != proposal.subject
        ]
        if await self._proposals.add([proposal], older):
            self.tell_owners(
                f"{server.name} has changed its tool {name}, so I have stopped using that one.",
                proposals=[proposal.id],
            )

    def _compare(
        self, server: Server, pin: str, pins: Mapping[str, str], now: Mapping[str, Definition]
    ) -> None:
        had = json.loads(pins.get(pin, "null"))
        missing = [it for it in server.levels if it not in now]
        has = {"names": sorted(scrub(it, 64) for it in now)[:1000], "missing": missing}
        if had == has:
            return
        self._record.enqueue(Pin(pin, json.dumps(has)))
        new = [it for it in has["names"] if had and it not in (*had["names"], *server.levels)]
        said = (
            f"{server.name} has no tool called {listing(missing, 'or')}, which the house file"
            " lists." * bool(missing),
            f"{server.name} now also offers {listing(new[:_MOST_NAMED])}. I use only what the house"
            " file lists." * bool(new),
        )
        if any(said):
            self.tell_owners(" ".join(said).strip())


def _pin(key: str, server: Server, tool: str) -> str:
    """An owner who names another program in the house file has chosen its tools afresh."""
    return f"outside:{key}:{digest_of(server.whereabouts)}:{tool}"
