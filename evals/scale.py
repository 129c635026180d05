"""A house of 500 devices: how soon they are known, its memory, and how quickly it reloads."""

import asyncio
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import psutil

from dobby.demo.home_assistant import pretend_home
from dobby.record.connections import open_queries
from dobby.record.private import PrivateServer
from evals.bench import Dobby, dobby_running, in_scratch, large_house, print_times

DEVICES, STARTS, EDITS = int(sys.argv[1]) if sys.argv[1:] else 500, 5, 50


async def until_known(folder: Path) -> float:
    """From before Dobby dials Home Assistant to its last device's first reading."""
    async with open_queries(PrivateServer(folder / "postgres")) as queries:
        (row,) = await queries.rows(
            """SELECT max(ended) - min(started) AS took FROM gaps
               WHERE reason = 'connecting' AND started >= (SELECT max(started) FROM runs)"""
        )
    return float(row["took"].total_seconds())


async def edits(dobby: Dobby) -> Sequence[float]:
    """Saving a device's admin form, which answers once its new actor has caught up."""
    path, times = "/admin/edit/devices?id=light_1", []
    for number in range(EDITS):
        async with dobby.http.get(path) as page:
            version = (await page.text()).partition('name="version" value="')[2].partition('"')[0]
        fields = {"version": version, "was": json.dumps({"aliases": "?"}), "aliases": f"a{number}"}
        began = time.perf_counter()
        async with dobby.http.post(path, data=fields, allow_redirects=False) as saved:
            assert saved.status == 303, await saved.text()
        times.append(time.perf_counter() - began)
    return times


async def main(folder: Path) -> None:
    known = []
    async with pretend_home(folder / "home", "--extra-lights", str(DEVICES)) as booted:
        (folder / "house.yaml").write_text(large_house(DEVICES, booted.url))
        for start in range(STARTS):
            async with dobby_running(folder, booted) as dobby:
                async with dobby.http.get("/api/devices") as listed:
                    assert sum(it["known"] for it in (await listed.json())["devices"]) == DEVICES
                await asyncio.sleep(1)
                known.append(await until_known(folder))
                if start == STARTS - 1:
                    saves = await edits(dobby)
                    memory = psutil.Process(dobby.pid).memory_info().rss
    print_times({"Every device known": known, "An admin form saved and applied": saves})
    print(f"\nResident memory after the edits: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    in_scratch(main)
