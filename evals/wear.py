"""The bytes that Dobby and its PostgreSQL send to the disk, in an hour of a busy house.

The hour runs from one checkpoint to the end of the next, as PostgreSQL's own hours do.
"""

import asyncio
import sys
from pathlib import Path

import psutil

from evals.bench import bytes_written, in_scratch, postgres_in
from evals.load import MeteredHouse, loaded

SECONDS = int(sys.argv[1]) if sys.argv[1:] else 3600
# A day's worth of each, as in evals.size.
SAMPLES, OTHER_CHANGES, COMMANDS = 178_560, 5000, 200


def written(house: MeteredHouse, folder: Path) -> int:
    return bytes_written([psutil.Process(house.dobby.pid), *postgres_in(folder)])


async def switch(house: MeteredHouse) -> None:
    changes = OTHER_CHANGES * SECONDS // 86400
    for turn in range(changes):
        await asyncio.sleep(SECONDS / changes)
        if turn % (OTHER_CHANGES // COMMANDS) == 0:
            await house.dobby.say(f"set the lamp to {2 + turn % 97} percent")
        else:
            await house.service("change", entity="light.lamp", to={"is_on": bool(turn % 2)})


async def main(folder: Path) -> None:
    async with loaded(folder, 355) as house:
        # A day's rows first, so that each reading has pages of its own in the index.
        await house.send_changes(SAMPLES, 2000)
        await house.recorded()
        await house.queries.rows("VACUUM ANALYZE")
        await house.queries.rows("CHECKPOINT")
        before = written(house, folder)
        await asyncio.gather(
            house.send_changes(SAMPLES * SECONDS // 86400, SAMPLES / 86400), switch(house)
        )
        await house.queries.rows("CHECKPOINT")
        spent = written(house, folder) - before
    print(
        f"{spent / 1e6:.1f} MB in {SECONDS} s, which is {spent * 86400 / SECONDS / 1e6:.0f} MB a"
        " day."
    )


if __name__ == "__main__":
    in_scratch(main)
