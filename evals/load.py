"""A house of meters that change constantly, and the measures that the load benchmarks share."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from dobby.demo.home_assistant import Booted, pretend_home
from dobby.record.connections import Queries, open_queries
from dobby.record.private import PrivateServer
from evals.bench import Dobby, HomeAssistant, dobby_running

# It ends with its parent, in case that is killed.
_SPIN = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100_000))"


@dataclass
class MeteredHouse:
    """A running Dobby whose devices are meters that can be made to change."""

    dobby: Dobby
    booted: Booted
    queries: Queries
    meters: list[str]
    said: int = 0  # The meters have read each number up to this.

    async def service(self, name: str, seconds: float = 0, /, **data: object) -> None:
        """Call one of the pretend home's services, which should take about `seconds`."""
        async with HomeAssistant.connected(self.booted.url, self.booted.admin_token) as admin:
            admin.patience += 2 * seconds
            await admin.ask("call_service", domain="pretend", service=name, service_data=data)

    async def send_changes(self, changes: int, rate: float) -> float:
        """Make the meters change, and return the seconds that Home Assistant took."""
        first, began = self.said + 1, time.perf_counter()
        self.said += changes
        await self.service(
            "chatter", changes / rate, entities=self.meters, first=first, last=self.said, rate=rate
        )
        return time.perf_counter() - began

    async def caught_up(self) -> float:
        """The seconds until each meter's last change can be read from Dobby."""
        began, count = time.perf_counter(), len(self.meters)
        last = {f"meter_{it % count}": it for it in range(1, self.said + 1)[-count:]}
        while True:
            async with self.dobby.http.get("/api/devices") as answer:
                states = {it["id"]: it["state"] for it in (await answer.json())["devices"]}
            if all(states[key].get("draw") == draw for key, draw in last.items()):
                return time.perf_counter() - began
            assert time.perf_counter() < began + 120, "the last change never came"

    async def recorded(self) -> int:
        await asyncio.sleep(2)  # In a flood, samples may wait a second for their actor.
        async with self.dobby.http.get("/record") as page:  # Reading the past writes what waits.
            assert page.ok
        sql = "SELECT count(*) FROM observed WHERE field = 'draw' AND number > 0"
        return int((await self.queries.rows(sql))[0][0])

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.dobby.pid).memory_info().rss / 1e6

    @property
    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self.dobby.pid).cpu_times()[:2])


@asynccontextmanager
async def busy_cores() -> AsyncIterator[None]:
    """Pin a busy process to each core, which leaves any other about half of that core's time."""
    async with AsyncExitStack() as stack:
        for core in psutil.Process().cpu_affinity():
            spinner = await asyncio.create_subprocess_exec(sys.executable, "-c", _SPIN)
            stack.push_async_callback(spinner.wait)
            stack.callback(spinner.kill)
            psutil.Process(spinner.pid).cpu_affinity([core])
        yield


def metered_house(meters: int, url: str) -> str:
    """The house file: one lamp, and ten meters to a room."""
    lines = (
        f"  meter_{it}: {{type: power, entity: sensor.meter_{it}, room: room {it // 10 + 1}}}\n"
        for it in range(meters)
    )
    return (
        f'home_assistant: {{url: "{url}"}}\nunits: F\npeople: {{alex: {{role: owner}}}}\n'
        f"devices:\n  lamp: {{type: light, entity: light.lamp}}\n{''.join(lines)}"
    )


@asynccontextmanager
async def loaded(folder: Path, devices: int, *options: str) -> AsyncIterator[MeteredHouse]:
    folder.mkdir(exist_ok=True)
    meters = [f"sensor.meter_{it}" for it in range(devices - 1)]
    own = {"kind": "Gauge", "value": 0, "device_class": "power", "unit": "W"}
    things = [{"kind": "Dimmer", "entity_id": "light.lamp"}]
    plan = {"floors": {}, "rooms": {"": [*things, *({**own, "entity_id": it} for it in meters)]}}
    (folder / "plan.json").write_text(json.dumps(plan))
    async with pretend_home(
        folder / "home", "--plan", str(folder / "plan.json"), *options
    ) as booted:
        (folder / "house.yaml").write_text(metered_house(len(meters), booted.url))
        async with (
            dobby_running(folder, booted) as dobby,
            open_queries(PrivateServer(folder / "postgres")) as queries,
        ):
            yield MeteredHouse(dobby, booted, queries, meters)
