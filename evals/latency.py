"""From a sentence or a tap to Home Assistant's state change, beside Assist and a bare call.

All four take turns on one Home Assistant, and a separate subscriber stops the clock. Assist
caches what it has parsed, so no sentence is used twice.
"""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from dobby.demo.home_assistant import pretend_home
from dobby.host.folders import shipped
from evals.bench import Dobby, HomeAssistant, disk_commits, dobby_running, in_scratch, print_times

LAMPS = ("reading_lamp", "floor_lamp")
WARM_UP = 8


async def measure(
    dobby: Dobby, caller: HomeAssistant, watcher: HomeAssistant
) -> dict[str, Sequence[float]]:
    def sentence(lamp: str, level: int) -> str:
        return f"set the {lamp.replace('_', ' ')} to {level} percent"

    async def post(path: str, body: object) -> None:
        async with dobby.http.post(path, json=body) as response:
            assert response.ok, await response.text()

    def bare_call(lamp: str, level: int) -> Awaitable[object]:
        data = {"entity_id": f"light.{lamp}", "brightness_pct": level}
        return caller.ask("call_service", domain="light", service="turn_on", service_data=data)

    ways: dict[str, Callable[[str, int], Awaitable[object]]] = {
        "Dobby, sentence": lambda *it: post("/api/messages", {"text": sentence(*it)}),
        "Assist, sentence": lambda *it: caller.ask("conversation/process", text=sentence(*it)),
        "Dobby, tap": lambda lamp, level: post(
            f"/api/devices/{lamp}/set_brightness", {"brightness": level}
        ),
        "Bare `call_service`": bare_call,
    }

    async def timed(work: Awaitable[object], level: int) -> float:
        began, task = time.perf_counter(), asyncio.ensure_future(work)
        attributes: dict[str, object] = {}
        while attributes.get("brightness") != round(255 * level / 100):
            event = (await watcher.socket.receive_json(timeout=30))["event"]
            attributes = event["data"]["new_state"]["attributes"]
        took = time.perf_counter() - began
        await task
        await asyncio.sleep(0.02)  # So that nobody pays for the last one's bookkeeping.
        return took

    await watcher.ask("subscribe_events", event_type="state_changed")
    shuffled, times = random.Random(1), defaultdict(list)
    cases = [(lamp, level) for lamp in LAMPS for level in range(2, 101)]
    for lamp, level in shuffled.sample(cases, len(cases)):
        for name in shuffled.sample(list(ways), len(ways)):
            await timed(bare_call(lamp, 1), 1)
            times[name].append(await timed(ways[name](lamp, level), level))
    return {name: times[name][WARM_UP:] for name in ways}


async def main(folder: Path) -> None:
    async with pretend_home(folder / "home", "--assist") as booted:
        house = shipped("house.yaml").read_text().replace("http://localhost:8123", booted.url)
        (folder / "house.yaml").write_text(house)
        async with (
            dobby_running(folder, booted) as dobby,
            HomeAssistant.connected(booted.url, booted.token) as caller,
            HomeAssistant.connected(booted.url, booted.token) as watcher,
        ):
            times = await measure(dobby, caller, watcher)
    print_times({**times, "The disk's commit": disk_commits(folder)})


if __name__ == "__main__":
    in_scratch(main)
