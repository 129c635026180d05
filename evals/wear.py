"""The bytes that Dobby and Home Assistant's own recorder send to the disk, for the same changes.

A busy house runs by the real clock, from one of PostgreSQL's checkpoints to the end of the next.
A real day has only one, so what each end costs is given apart from the minutes between them.
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil

from evals.bench import HomeAssistant, bytes_written, in_scratch, postgres_in, write_back
from evals.load import MeteredHouse, loaded
from evals.wear_day import COUNTS, URGENT, WRITEBACK

SECONDS = int(sys.argv[1]) if sys.argv[1:] else 900
METERS = 104
# A day's worth of each, as in evals.size.
SAMPLES, OTHER_CHANGES, COMMANDS = 178_560, 5000, 200
WARM_UP = 30_000  # Changes, so that each reading has pages of its own in an index.


def states_recorded(folder: Path) -> int:
    with closing(sqlite3.connect(folder / "home/home-assistant_v2.db")) as database:
        return int(database.execute("SELECT count(*) FROM states").fetchone()[0])


async def counts(house: MeteredHouse, folder: Path) -> list[float]:
    """The columns of the table, so far."""
    await asyncio.sleep(11)  # For the recorder's next commit, and PostgreSQL's next statistics.
    ((logged, syncs, pages),) = await house.queries.rows(COUNTS)
    dobby = bytes_written([psutil.Process(house.dobby.pid), *postgres_in(folder)])
    home = [it for it in psutil.Process().children() if str(folder / "home") in it.cmdline()]
    sizes = (dobby, float(logged), pages * 8192, bytes_written(home))
    return [*(it / 1e6 for it in sizes), syncs, states_recorded(folder)]


async def switch(house: MeteredHouse) -> None:
    """Change the lamp: by command, through Home Assistant as a user, and at the wall."""
    changes = OTHER_CHANGES * SECONDS // 86400
    for turn in range(changes):
        await asyncio.sleep(SECONDS / changes)
        if turn % (OTHER_CHANGES // COMMANDS) == 0:
            await house.dobby.say(f"set the lamp to {2 + turn % 97} percent")
        elif turn % round(1 / URGENT) == 2:
            async with HomeAssistant.connected(house.booted.url, house.booted.admin_token) as user:
                lamp = {"entity_id": "light.lamp"}
                await user.ask("call_service", domain="light", service="toggle", target=lamp)
        else:
            await house.service("change", entity="light.lamp", to={"is_on": turn % 2 == 0})


async def keep_writing_back(folder: Path) -> None:
    """As Linux does by default."""
    since = 0.0
    while True:
        began = time.time()
        await asyncio.to_thread(write_back, folder, since)
        since = began - 1
        await asyncio.sleep(WRITEBACK)


async def checkpoint(house: MeteredHouse) -> None:
    await house.queries.rows("CHECKPOINT")


async def warm_up(house: MeteredHouse, folder: Path) -> None:
    """Fill the record, and hurry autovacuum through its one round of a new server's catalogues."""
    await house.send_changes(WARM_UP, 1000)
    await house.recorded()
    for statement in ("SET autovacuum_naptime = 1", "RESET autovacuum_naptime"):
        await house.queries.rows(f"ALTER SYSTEM {statement}")
        await house.queries.rows("SELECT pg_reload_conf()")
        await asyncio.sleep(15 if statement.startswith("SET") else 2)
    while states_recorded(folder) < WARM_UP:  # noqa: ASYNC110
        await asyncio.sleep(1)
    await checkpoint(house)


async def first_changes(house: MeteredHouse) -> None:
    """The first change to each page after a checkpoint logs the whole page."""
    await house.send_changes(METERS, 1000)
    await house.dobby.say("set the lamp to 99 percent")
    await house.recorded()


async def ordinary_minutes(house: MeteredHouse) -> None:
    samples = house.send_changes(SAMPLES * SECONDS // 86400, SAMPLES / 86400)
    await asyncio.gather(samples, switch(house))
    await house.recorded()


async def main(folder: Path) -> None:
    async with loaded(folder, METERS + 1, "--recorder") as house:
        await warm_up(house, folder)
        writing_back = asyncio.create_task(keep_writing_back(folder))
        print("| | Dobby MB | Log MB | Pages MB | Recorder MB | Log's syncs | States |")
        print("|---|---|---|---|---|---|---|")
        before = await counts(house, folder)
        for name, stage in {
            "The first change to each page": first_changes,
            f"{SECONDS} ordinary seconds": ordinary_minutes,
            "The checkpoint": checkpoint,
        }.items():
            await stage(house)
            after = await counts(house, folder)
            cells = (f"{round(new - old, 2):g}" for old, new in zip(before, after, strict=True))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
            before = after
        writing_back.cancel()


if __name__ == "__main__":
    in_scratch(main)
