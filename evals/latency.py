"""From a sentence or a tap to Home Assistant's state change, beside Assist and a bare call.

They take turns on one Home Assistant, and a separate subscriber stops the clock. Assist caches
what it has parsed, so no sentence is used twice.
"""

import asyncio
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
import yaml

from dobby.demo.home_assistant import pretend_home
from dobby.host.folders import shipped
from evals.bench import Dobby, HomeAssistant, disk_commits, dobby_running, in_scratch, print_times

LAMPS = ("reading_lamp", "floor_lamp")
WARM_UP = 8
QUIET = 0.08  # Seconds with no change after the answer, which show that none is coming.
DOBBY, ASSIST, OVER_HTTP = "Dobby, sentence", "Assist, on an open WebSocket", "Assist, over HTTP"


@dataclass
class LatencyTrial:
    """Times Dobby, Assist and bare calls in turn on one Home Assistant."""

    dobby: Dobby
    http: aiohttp.ClientSession  # To Home Assistant.
    caller: HomeAssistant
    admin: HomeAssistant
    watcher: HomeAssistant

    async def post(self, http: aiohttp.ClientSession, path: str, **body: object) -> None:
        async with http.post(path, json=body) as response:
            await response.read()

    def senders(self) -> dict[str, Callable[[str], Awaitable[object]]]:
        return {
            DOBBY: lambda it: self.post(self.dobby.http, "/api/messages", text=it),
            ASSIST: lambda it: self.caller.ask("conversation/process", text=it),
            OVER_HTTP: lambda it: self.post(self.http, "/api/conversation/process", text=it),
        }

    async def call(self, action: str, **data: object) -> None:
        domain, service = action.split(".")
        await self.admin.ask("call_service", domain=domain, service=service, service_data=data)

    async def timed(self, work: Awaitable[object], entity: str) -> tuple[float, Any]:
        """The time until the entity changes, and its new state (None if unchanged)."""
        await asyncio.sleep(0.02)  # Let the previous request's bookkeeping finish first.
        await self.watcher.ask("get_config")  # Drains every earlier change.
        await asyncio.sleep(0.02)
        began, task = time.perf_counter(), asyncio.ensure_future(work)
        try:
            while True:
                is_answered = task.done()
                try:
                    data = (await self.watcher.socket.receive_json(timeout=QUIET))["event"]["data"]
                except TimeoutError:
                    if is_answered:
                        return 0, None
                    continue
                if data["entity_id"] == entity:
                    new = data["new_state"]
                    return time.perf_counter() - began, (new["state"], new["attributes"])
        finally:
            await task

    async def one_shape(self) -> dict[str, list[float]]:
        """Time one sentence shape. Assist's two routes share a cache, so each gets half."""
        dice, times, senders = random.Random(1), defaultdict[str, list[float]](list), self.senders()
        cases = [(lamp, level) for lamp in LAMPS for level in range(2, 101)]
        for turn, (lamp, level) in enumerate(dice.sample(cases, len(cases))):
            entity, text = f"light.{lamp}", f"set the {lamp.replace('_', ' ')} to {level} percent"
            path, assist = f"/api/devices/{lamp}/set_brightness", (ASSIST, OVER_HTTP)[turn % 2]
            for name in dice.sample([DOBBY, assist, "Dobby, tap", "Bare `call_service`"], 4):
                await self.call("light.turn_on", entity_id=entity, brightness_pct=1)
                if name in senders:
                    work = senders[name](text)
                elif name == "Dobby, tap":
                    work = self.post(self.dobby.http, path, brightness=level)
                else:
                    work = self.call("light.turn_on", entity_id=entity, brightness_pct=level)
                took, (_, attributes) = await self.timed(work, entity)
                assert attributes["brightness"] == round(255 * level / 100)
                times[name] += [took] * (turn >= WARM_UP)
        return dict(sorted(times.items()))

    async def fresh(self) -> dict[str, list[float]]:
        """Only sentences that both carry out alike are counted."""
        cases = yaml.safe_load(Path(__file__).with_name("timed_commands.yaml").read_bytes())
        dice, times, senders = random.Random(1), defaultdict[str, list[float]](list), self.senders()
        left_out = Counter[tuple[str, ...]]()
        for case in dice.sample(cases, len(cases)):
            entity, results = case["entity"], {}
            for name in dice.sample([DOBBY, ASSIST], 2):
                await self.call("pretend.reset", fault=None, takes=0)
                if first := case.get("first"):
                    await self.call(f"{entity.partition('.')[0]}.{first}", entity_id=entity)
                results[name] = await self.timed(senders[name](case["say"]), entity)
            if results[DOBBY][1] and results[DOBBY][1] == results[ASSIST][1]:
                for name in (DOBBY, ASSIST):
                    times[name].append(results[name][0])
            else:
                left_out[tuple(it for it in (DOBBY, ASSIST) if results[it][1])] += 1
        print("Left out, by who changed the device:", dict(left_out))
        return times


async def main(folder: Path) -> None:
    async with pretend_home(folder / "home", "--assist") as booted:
        house = shipped("house.yaml").read_text().replace("http://localhost:8123", booted.url)
        (folder / "house.yaml").write_text(house)
        bearer = {"Authorization": f"Bearer {booted.token}"}
        async with (
            dobby_running(folder, booted) as dobby,
            aiohttp.ClientSession(booted.url, headers=bearer) as http,
            HomeAssistant.connected(booted.url, booted.token) as caller,
            HomeAssistant.connected(booted.url, booted.admin_token) as admin,
            HomeAssistant.connected(booted.url, booted.token) as watcher,
        ):
            await watcher.ask("subscribe_events", event_type="state_changed")
            trial = LatencyTrial(dobby, http, caller, admin, watcher)
            alike, fresh = await trial.one_shape(), await trial.fresh()
    print("Sentences of many shapes\n")
    print_times(fresh)
    ratios = [ours / theirs for ours, theirs in zip(fresh[DOBBY], fresh[ASSIST], strict=True)]
    print(f"\nDobby's time over Assist's, for the median sentence: {statistics.median(ratios):.2f}")
    print("\nOne shape\n")
    print_times({**alike, "The disk's commit": disk_commits(folder)})
    for theirs in (ASSIST, OVER_HTTP):
        ratio = statistics.median(alike[DOBBY]) / statistics.median(alike[theirs])
        print(f"\nDobby's median over that of {theirs}: {ratio:.2f}")


if __name__ == "__main__":
    in_scratch(main)
