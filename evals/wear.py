"""The bytes that Dobby and Home Assistant's own recorder send to the disk, for the same changes.

A busy house runs by the real clock. PostgreSQL writes its tables out at a daily checkpoint, which
this leaves out. `evals.wear_day` measures a whole day.
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psutil

from evals.bench import bytes_written, in_scratch, postgres_in, uncache
from evals.load import MeteredHouse, loaded

SECONDS = int(sys.argv[1]) if sys.argv[1:] else 600
# A day's worth of each, as in evals.size.
SAMPLES, OTHER_CHANGES, COMMANDS = 178_560, 5000, 200
WARM_UP = 30_000  # Changes, so that each reading has pages of its own in an index.


def written(house: MeteredHouse, folder: Path) -> tuple[int, int]:
    """By Dobby with its PostgreSQL, and by Home Assistant."""
    home = [it for it in psutil.Process().children() if str(folder / "home") in it.cmdline()]
    dobby = [psutil.Process(house.dobby.pid), *postgres_in(folder)]
    return bytes_written(dobby), bytes_written(home)


def states_recorded(folder: Path) -> int:
    with closing(sqlite3.connect(folder / "home/home-assistant_v2.db")) as database:
        return int(database.execute("SELECT count(*) FROM states").fetchone()[0])


async def switch(house: MeteredHouse) -> None:
    changes = OTHER_CHANGES * SECONDS // 86400
    for turn in range(changes):
        await asyncio.sleep(SECONDS / changes)
        if turn % (OTHER_CHANGES // COMMANDS) == 0:
            await house.dobby.say(f"set the lamp to {2 + turn % 97} percent")
        else:
            await house.service("change", entity="light.lamp", to={"is_on": bool(turn % 2)})


async def main(folder: Path) -> None:
    async with loaded(folder, 355, "--recorder") as house:
        await house.send_changes(WARM_UP, 1000)
        await house.recorded()
        while states_recorded(folder) < WARM_UP:  # noqa: ASYNC110
            await asyncio.sleep(1)
        await house.queries.rows("VACUUM ANALYZE")
        await house.queries.rows("CHECKPOINT")
        uncache(folder)
        # The first change to each page after a checkpoint logs the whole page, once a day.
        await house.send_changes(2 * len(house.meters), 1000)
        await house.dobby.say("set the lamp to 99 percent")
        await house.recorded()
        await asyncio.sleep(6)  # For the recorder's next commit.
        before, states = written(house, folder), states_recorded(folder)
        await asyncio.gather(
            house.send_changes(SAMPLES * SECONDS // 86400, SAMPLES / 86400), switch(house)
        )
        await house.recorded()
        dobby, home = (new - old for old, new in zip(before, written(house, folder), strict=True))
        states = states_recorded(folder) - states
    print(
        f"In {SECONDS} s, Dobby wrote {dobby / 1e6:.2f} MB. Home Assistant wrote"
        f" {home / 1e6:.2f} MB, and recorded {states:,} states."
    )


if __name__ == "__main__":
    in_scratch(main)
