"""Proposals to let a person see what Home Assistant has moved into their rooms."""

from datetime import datetime

from dobby.house import rights
from dobby.house.holds import Widening, released, widenings
from dobby.house.house_file import HouseFile
from dobby.house.knowledge import Knowledge
from dobby.house.model import House
from dobby.proposals.service import ProposalKind, Proposals
from dobby.record.entries import Line, LineKind
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.thread.batch_wording import some
from dobby.thread.wording import told_apart
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.wording import Message, all_of, capitalised, say, the

KIND = "show"


class RoomMoves(ProposalKind):
    """Asks the owners about each widening that is held back, and releases it if one agrees."""

    only = say("Only an owner can answer that, and by hand.")

    def __init__(
        self, proposals: Proposals, house_file: HouseFile, record: Record, clock: Clock
    ) -> None:
        self._proposals = proposals
        self._house_file = house_file
        self._record = record
        self._clock = clock
        self._offered: list[Widening] | None = None
        proposals.handlers[KIND] = self

    def is_for(self, asker: Asker, _proposal: Proposal) -> bool:
        return rights.may_change_house_file(asker, self._house_file.house)

    def steps(self, proposal: Proposal) -> list[Message]:
        house = self._house_file.house
        devices = [key for key in proposal.payload["devices"] if key in house.devices]
        return list(map(capitalised, told_apart(house, devices))) if len(devices) > 1 else []

    async def carry_out(self, _asker: Asker, proposal: Proposal) -> Edit:
        person, since = proposal.payload["person"], proposal.payload["since"]

        def release(written: House, known: Knowledge | None) -> Knowledge:
            if not known or proposal.payload not in map(_payload, widenings(written, known)):
                raise Failure(say("That has changed since, so nothing more is shown."))
            return released(known, person, datetime.fromisoformat(since))

        await self._house_file.revise(release)
        text = say("Agreed: {proposal}", proposal=proposal.title)
        return Edit(text, audience=self._house_file.house.owners_only)

    async def propose(self) -> None:
        """Make the open proposals match what is held back."""
        house = self._house_file.house
        wanted = widenings(self._house_file.written, self._house_file.known)
        if wanted == self._offered or not (wanted or self._proposals.of_kind(KIND)):
            return
        proposals = [
            Proposal(
                at=self._clock.now(),
                kind=KIND,
                subject=f"{it.person} {it.since.isoformat()}",
                title=_title(it, house),
                payload=_payload(it),
            )
            for it in wanted
        ]
        for new in await self._proposals.offer(KIND, proposals):
            text = say(
                "A change in Home Assistant would show {person} more of the house."
                " It stays out of their sight until an owner agrees.",
                person=house.askers[new.payload["person"]].name,
            )
            self._record.enqueue(
                Line(
                    at=new.at,
                    kind=LineKind.NOTICE,
                    text=text,
                    audience=house.owners_only,
                    detail={"proposals": [new.id]},
                )
            )
        self._offered = wanted


def _payload(widening: Widening) -> dict[str, object]:
    return {
        "person": widening.person,
        "since": widening.since.isoformat(),
        "rooms": list(widening.rooms),
        "devices": list(widening.devices),
    }


def _title(widening: Widening, house: House) -> Message:
    person = house.askers[widening.person].name
    if widening.rooms:
        rooms = all_of(map(the, widening.rooms))
        return say("Let {person} see and use what is in {rooms}.", person=person, rooms=rooms)
    devices = some(house, widening.devices)
    return say("Let {person} see and use {devices}.", person=person, devices=devices)
