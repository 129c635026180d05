"""1,000 schedules and 1,000 watches: what they cost while idle, and how punctually they fire."""

import asyncio
import time
from datetime import datetime
from pathlib import Path
from typing import Any

import psutil

from dobby.demo.home_assistant import pretend_home
from dobby.record.connections import open_queries
from dobby.record.private import PrivateServer
from evals.bench import Dobby, HomeAssistant, dobby_running, in_scratch, large_house, print_times

ITEMS, LIGHTS, FIRINGS, TOGETHER, IDLE = 1000, 100, 100, 10, 60


async def make(dobby: Dobby, kind: str, **draft: str) -> Any:
    async with dobby.http.post(f"/api/{kind}", json=draft) as made:
        assert made.status == 201, await made.text()
        return await made.json()


async def idle_share(pid: int) -> float:
    process = psutil.Process(pid)
    before = sum(process.cpu_times()[:2])
    await asyncio.sleep(IDLE)
    return float(sum(process.cpu_times()[:2]) - before) / IDLE


async def lateness(
    dobby: Dobby, admin: HomeAssistant, whens: list[str], action: str
) -> list[float]:
    """From a schedule's time to the state change that a separate subscriber hears."""
    due, late = {}, []
    for number, when in enumerate(whens, 1):
        made = await make(dobby, "schedules", when=when, device=f"light_{number}", action=action)
        due[f"light.extra_{number}"] = datetime.fromisoformat(made["next"]).timestamp()
    assert time.time() < min(due.values())
    while due:
        heard = await admin.socket.receive_json(timeout=60)
        if (entity := heard["event"]["data"]["entity_id"]) in due:
            late.append(time.time() - due.pop(entity))
    return late


async def main(folder: Path) -> None:
    async with pretend_home(folder / "home", "--extra-lights", str(LIGHTS)) as booted:
        (folder / "house.yaml").write_text(large_house(LIGHTS, booted.url))
        async with dobby_running(folder, booted) as dobby:
            bare, hour = await idle_share(dobby.pid), (time.gmtime().tm_hour + 6) % 24
            for number in range(ITEMS):
                light = f"light_{number % LIGHTS + 1}"
                await make(
                    dobby,
                    "schedules",
                    when=f"every day at {hour:02}:{number // LIGHTS:02}",
                    device=light,
                    action="turn_on",
                )
                lasts = "1s" if number < LIGHTS else f"{number} minutes"
                await make(dobby, "watches", device=light, condition=f"on for {lasts}")
            laden = await idle_share(dobby.pid)
            async with HomeAssistant.connected(booted.url, booted.admin_token) as admin:
                await admin.ask("subscribe_events", event_type="state_changed")
                apart = await lateness(
                    dobby,
                    admin,
                    [f"in {5 + it * 0.2:.1f} seconds" for it in range(FIRINGS)],
                    "turn_on",
                )
                await asyncio.sleep(2)
                at_once = time.strftime("at %H:%M:%S", time.gmtime(time.time() + 5))
                together = await lateness(dobby, admin, [at_once] * TOGETHER, "turn_off")
    async with (
        PrivateServer(folder / "postgres").in_use() as server,
        open_queries(server) as queries,
    ):
        rows = await queries.rows("SELECT at - due FROM happenings WHERE what = 'breached'")
    print_times(
        {
            "A schedule's time to the state change": apart,
            f"The same, for {TOGETHER} at one instant": together,
            "A watch's time to its breach": [it[0].total_seconds() for it in rows],
        }
    )
    print(f"\nIdle: {bare:.2%} of a core with none, and {laden:.2%} with {ITEMS} of each")


if __name__ == "__main__":
    in_scratch(main)
