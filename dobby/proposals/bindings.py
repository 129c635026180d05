"""Discovery's proposals: to adopt an entity, and to follow one that Home Assistant has renamed."""

import asyncio
import logging
from dataclasses import asdict

from dobby.control.discovery import Discovery, DiscoveryResult, Renamed
from dobby.house import rights
from dobby.house.adoption import FoundDevice, adoption
from dobby.house.house_file import HouseFile
from dobby.proposals.service import ProposalKind, Proposals
from dobby.readings.latest import Readings
from dobby.record.entries import Line, LineKind
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.reports import Unknown
from dobby.values.requests import Asker
from dobby.wording import say, sentences

ADOPT, REBIND = "adopt", "rebind"
_SETTLE = 0.5  # A renamed entity goes before it comes back.

log = logging.getLogger(__name__)


class Bindings(ProposalKind):
    """Proposes new and renamed entities, and edits the house file once an owner agrees."""

    only = say("Only an owner can answer that, and by hand.")

    def __init__(
        self,
        discovery: Discovery,
        proposals: Proposals,
        house_file: HouseFile,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self._discovery = discovery
        self._proposals = proposals
        self._house_file = house_file
        self._readings = readings
        self._record = record
        self._clock = clock
        proposals.handlers |= {ADOPT: self, REBIND: self}

    def is_for(self, asker: Asker, _proposal: Proposal) -> bool:
        return rights.may_change_house_file(asker, self._readings.house)

    async def carry_out(self, _asker: Asker, proposal: Proposal) -> Edit:
        if proposal.kind == ADOPT:
            find = FoundDevice.model_validate(proposal.payload)
            await self._house_file.edit(lambda house: adoption([find], house))
            text = say("Added {device} to the house.", device=find.title)
        else:
            moved = Renamed(**proposal.payload)
            device = self._readings.house.devices.get(moved.device)
            if device is None or device.bound.get(moved.role) != moved.old:
                raise Failure(
                    say("That device has been changed since, so there is nothing to rebind.")
                )
            keys = {"entities": {moved.role: moved.new}} if moved.role else {"entity": moved.new}
            await self._house_file.edit({"devices": {moved.device: keys}})
            text = say("Rebound {device}.", device=device.called)
        return Edit(text, audience=self._readings.house.owners_only)

    async def look(self) -> DiscoveryResult:
        """Survey Home Assistant, and offer a rebind for whatever it has renamed."""
        survey, devices = await self._discovery.survey(), self._readings.house.devices
        rebinds = [
            Proposal(
                at=self._clock.now(),
                kind=REBIND,
                subject=f"{moved.device} {moved.old} {moved.new}",
                title=say(
                    "Rebind {device} to {entity}",
                    device=devices[moved.device].called,
                    entity=moved.new,
                ),
                payload=asdict(moved),
            )
            for moved in survey.renamed
            if moved.device in devices
        ]
        for new in await self._proposals.offer(REBIND, rebinds):
            self._record.enqueue(
                Line(
                    at=new.at,
                    kind=LineKind.NOTICE,
                    text=say(
                        "Home Assistant has renamed the entity of {device}.",
                        device=devices[new.payload["device"]].called,
                    ),
                    audience=self._readings.house.owners_only,
                    detail={"proposals": [new.id]},
                )
            )
        return survey

    async def propose(self) -> list[Proposal]:
        """Any rebinds, then one proposal for each entity not managed, declined or clutter."""
        survey = await self.look()
        adoptions = [
            Proposal(
                at=self._clock.now(),
                kind=ADOPT,
                subject=find.entity,
                title=sentences(say("Add {device}.", device=find.title), find.warning),
                payload=find.model_dump(mode="json"),
            )
            for find in survey.finds
            if find.entity not in survey.clutter
        ]
        await self._proposals.offer(ADOPT, adoptions)
        return self._proposals.of_kind(REBIND) + self._proposals.of_kind(ADOPT)

    async def run(self) -> None:
        """Remember the bound entities whenever they change, and survey when one goes missing."""
        readings, woken, missing = self._readings, asyncio.Event(), set[str]()

        def note(key: str | None) -> None:
            is_missing = key is not None and readings[key].unknown is Unknown.MISSING
            if key is None or is_missing != (key in missing):
                woken.set()

        with readings.changed.subscribe(note):
            while True:
                woken.clear()
                missing = {
                    key
                    for key in readings.house.devices
                    if readings[key].unknown is Unknown.MISSING
                }
                try:
                    if readings.home_assistant is None:
                        await self._discovery.remember()
                        await self._withdraw_adopted()
                        if missing or self._proposals.of_kind(REBIND):
                            await asyncio.sleep(_SETTLE)
                            await self.look()
                except Failure as failure:  # The link and the record each report their own.
                    log.debug("Could not look for renamed entities: %s", failure)
                await woken.wait()

    async def _withdraw_adopted(self) -> None:
        devices = self._readings.house.devices.values()
        bound = {entity for device in devices for entity in device.bound.values()}
        waiting = self._proposals.of_kind(ADOPT)
        if any(it.subject in bound for it in waiting):
            await self._proposals.offer(ADOPT, [it for it in waiting if it.subject not in bound])
