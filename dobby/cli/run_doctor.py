"""`dobby doctor`. A running daemon is asked, since it has the secrets and this shell may not."""

import asyncio

from pydantic import TypeAdapter

from dobby.cli import client
from dobby.cli.locations import Locations
from dobby.cli.serve import door_to
from dobby.cli.sign_ins import its_record
from dobby.control.probe import ProbeResult, probe
from dobby.house.ai_limits import why_no_ai
from dobby.house.model import House
from dobby.house.parsing import load_house
from dobby.maintenance.doctor import Doctor
from dobby.maintenance.findings import Finding, Verdict
from dobby.record.connections import described
from dobby.record.private import has_a_record
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.text import counted

_PATIENCE = 10


async def show(places: Locations) -> None:
    findings = await _examined(places)
    for it in findings:
        print(f"{it.verdict:6}{it.subject}: {it.text}")
    if faults := sum(it.verdict is Verdict.BAD for it in findings):
        raise Failure(f"Found {counted(faults, 'fault')}.")


async def _examined(places: Locations) -> list[Finding]:
    house, clock, data = load_house(places.house), Clock(), places.data
    found = []
    if data.is_claimed():
        try:
            async with asyncio.timeout(_PATIENCE):  # The checks themselves may take minutes.
                await client.get(data, "/api/scenes")
            answer = await client.get(data, "/api/doctor")
            return TypeAdapter(list[Finding]).validate_python(answer["findings"])
        except (Failure, TimeoutError):
            mend = "It is running, and not answering. If it is not just starting, restart it."
            found.append(Finding("Dobby", Verdict.BAD, mend))

    async def look(house: House) -> ProbeResult:
        return await probe(door_to(places, house), clock, house)

    async def describe() -> tuple[str, int, bool]:
        if not has_a_record(data):
            raise Failure(f"There is none in {data.path} yet: `dobby run` makes one.")
        async with its_record(places) as server:
            return await described(server)

    doctor = Doctor(look, describe, places.house, data, clock)
    return found + await doctor.examine(house, why_no_ai(house))
