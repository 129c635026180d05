"""Discovery's proposals: to adopt an entity, and to follow one that Home Assistant has renamed."""

import asyncio
import logging
from dataclasses import asdict

from dobby.control.checkpoint import may_keep_house
from dobby.control.scout import Renamed, Scout, Survey
from dobby.house.adoption import Find, adoption
from dobby.house.steward import Steward
from dobby.proposals.desk import Desk, Handler
from dobby.readings.latest import Readings
from dobby.record.entries import Kind, Line
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.reports import Unknown
from dobby.values.requests import Asker

ADOPT, REBIND = "adopt", "rebind"
_SETTLE = 0.5  # A renamed entity goes before it comes back.

log = logging.getLogger(__name__)


class Bindings(Handler):
    only = "Only an owner can answer that, and by hand."

    def __init__(
        self,
        scout: Scout,
        desk: Desk,
        steward: Steward,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self._scout = scout
        self._desk = desk
        self._steward = steward
        self._readings = readings
        self._record = record
        self._clock = clock
        desk.handlers |= {ADOPT: self, REBIND: self}

    def is_for(self, asker: Asker, _proposal: Proposal) -> bool:
        return may_keep_house(asker, self._readings.house)

    async def carry_out(self, _asker: Asker, proposal: Proposal) -> Edit:
        if proposal.kind == ADOPT:
            find = Find.model_validate(proposal.payload)
            await self._steward.edit(lambda house: adoption([find], house))
            text = f"Added {find.title} to the house."
        else:
            moved = Renamed(**proposal.payload)
            device = self._readings.house.devices.get(moved.device)
            if device is None or device.bound.get(moved.role) != moved.old:
                raise Failure("That device has been changed since, so there is nothing to rebind.")
            keys = {"entities": {moved.role: moved.new}} if moved.role else {"entity": moved.new}
            await self._steward.edit({"devices": {moved.device: keys}})
            text = f"Rebound {device.called}."
        return Edit(text, audience=tuple(self._readings.house.owners))

    async def look(self) -> Survey:
        """Survey Home Assistant, and offer a rebind for whatever it has renamed."""
        survey, devices = await self._scout.survey(), self._readings.house.devices
        rebinds = [
            Proposal(
                at=self._clock.now(),
                kind=REBIND,
                subject=f"{moved.device} {moved.old} {moved.new}",
                title=f"Rebind {devices[moved.device].called} to {moved.new}",
                payload=asdict(moved),
            )
            for moved in survey.renamed
            if moved.device in devices
        ]
        for new in await self._desk.offer(REBIND, rebinds):
            self._record.keep(
                Line(
                    at=new.at,
                    kind=Kind.NOTICE,
                    text=(
                        "Home Assistant has renamed the entity of"
                        f" {devices[new.payload['device']].called}."
                    ),
                    audience=tuple(self._readings.house.owners),
                    detail={"proposals": [new.id]},
                )
            )
        return survey

    async def propose(self) -> list[Proposal]:
        """A proposal for each entity that is neither managed nor declined, after any rebinds."""
        adoptions = [
            Proposal(
                at=self._clock.now(),
                kind=ADOPT,
                subject=find.entity,
                title=f"Add {find.title}. {find.warning}".strip(),
                payload=find.model_dump(mode="json"),
            )
            for find in (await self.look()).finds
        ]
        await self._desk.offer(ADOPT, adoptions)
        return self._desk.of_kind(REBIND) + self._desk.of_kind(ADOPT)

    async def keep_watch(self) -> None:
        """Remember what is bound whenever that changes, and look when an entity goes missing."""
        readings, stirred, missing = self._readings, asyncio.Event(), set[str]()

        def note(key: str | None) -> None:
            is_missing = key is not None and readings[key].unknown is Unknown.MISSING
            if key is None or is_missing != (key in missing):
                stirred.set()

        with readings.changed.heard_by(note):
            while True:
                stirred.clear()
                missing = {
                    k for k in readings.house.devices if readings[k].unknown is Unknown.MISSING
                }
                try:
                    if readings.home_assistant is None:
                        await self._scout.remember()
                        await self._withdraw_the_bound()
                        if missing or self._desk.of_kind(REBIND):
                            await asyncio.sleep(_SETTLE)
                            await self.look()
                except Failure as failure:  # The link and the record each report their own.
                    log.debug("Could not look for renamed entities: %s", failure)
                await stirred.wait()

    async def _withdraw_the_bound(self) -> None:
        devices = self._readings.house.devices.values()
        bound = {entity for device in devices for entity in device.bound.values()}
        waiting = self._desk.of_kind(ADOPT)
        if any(it.subject in bound for it in waiting):
            await self._desk.offer(ADOPT, [it for it in waiting if it.subject not in bound])
