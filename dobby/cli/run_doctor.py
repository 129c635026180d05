"""`dobby doctor`. A running daemon is asked, since it has the secrets and this shell may not."""

import asyncio

from pydantic import TypeAdapter

from dobby.cli import client
from dobby.cli.locations import Locations
from dobby.cli.serve import hass_endpoint
from dobby.cli.sign_ins import record_server
from dobby.control.probe import ProbeResult, probe
from dobby.house.ai_limits import why_no_ai
from dobby.house.model import House
from dobby.maintenance.doctor import Doctor
from dobby.maintenance.findings import Finding, Verdict
from dobby.record.connections import described
from dobby.record.private import has_a_record
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.text import counted
from dobby.wording import say, verbatim

_PATIENCE = 10


async def show(locations: Locations) -> None:
    findings = await _examined(locations)
    for finding in findings:
        print(f"{finding.verdict:6}{finding.subject}: {finding.text}")
    if faults := sum(it.verdict is Verdict.BAD for it in findings):
        raise Failure(f"Found {counted(faults, 'fault')}.")


async def _examined(locations: Locations) -> list[Finding]:
    house, clock, data = locations.running_house(), Clock(), locations.data
    found = []
    if data.is_claimed():
        try:
            async with asyncio.timeout(_PATIENCE):  # The checks themselves may take minutes.
                await client.get(data, "/api/scenes")
            answer = await client.get(data, "/api/doctor")
            return TypeAdapter(list[Finding]).validate_python(answer["findings"])
        except (Failure, TimeoutError):
            text = say("It is running, and not answering. If it is not just starting, restart it.")
            found.append(Finding(verbatim("Dobby"), Verdict.BAD, text))

    async def probe_home_assistant(house: House) -> ProbeResult:
        return await probe(hass_endpoint(locations, house), clock, house)

    async def describe() -> tuple[str, int, bool]:
        if not has_a_record(data):
            raise Failure(f"There is none in {data.path} yet: `dobby run` makes one.")
        async with record_server(locations) as server:
            return await described(server)

    doctor = Doctor(probe_home_assistant, describe, locations.house, data, clock)
    return found + await doctor.examine(house, why_no_ai(house))
