"""500 devices beside 5,000, and the smaller house's memory over a million changes."""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from evals.bench import in_scratch, postgres_in
from evals.load import MeteredHouse, loaded

CHANGES = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
IDLE = 60


async def milliseconds(ask: Callable[[int], Awaitable[object]], times: int) -> float:
    took = []
    for turn in range(times):
        began = time.perf_counter()
        await ask(2 + turn)
        took.append(time.perf_counter() - began)
        await asyncio.sleep(0.05)
    return 1000 * statistics.median(took)


def server_seconds(folder: Path) -> float:
    return sum(sum(it.cpu_times()[:4]) for it in postgres_in(folder))


async def costs(house: MeteredHouse, folder: Path) -> dict[str, float]:
    async def fetch(method: str, path: str, body: object = None) -> None:
        async with house.dobby.http.request(method, path, json=body) as answer:
            assert answer.ok, await answer.text()
            await answer.read()

    found = {"Start, CPU seconds": house.cpu_seconds}
    await asyncio.sleep(10)
    ours, theirs = house.cpu_seconds, server_seconds(folder)
    await asyncio.sleep(IDLE)
    found["Idle, % of a core"] = 100 * (house.cpu_seconds - ours) / IDLE
    found["PostgreSQL idle, % of a core"] = 100 * (server_seconds(folder) - theirs) / IDLE
    ours = house.cpu_seconds
    await house.send_changes(20_000, 1000)
    await house.caught_up()
    found["A change, CPU ms"] = (house.cpu_seconds - ours) / 20
    tap = "/api/devices/lamp/set_brightness"
    return found | {
        "A tap, ms": await milliseconds(lambda it: fetch("POST", tap, {"brightness": it}), 50),
        "A sentence, ms": await milliseconds(
            lambda it: house.dobby.say(f"set the lamp to {it} percent"), 50
        ),
        "The whole board, ms": await milliseconds(lambda _: fetch("GET", "/"), 5),
        "Memory after all that, MB": house.megabytes,
    }


async def main(folder: Path) -> None:
    async with loaded(folder / "large", 5000) as house:
        large = await costs(house, folder / "large")
    async with loaded(folder / "small", 500) as house:
        small = await costs(house, folder / "small")
        print("| | 500 devices | 5,000 | Ratio |\n|---|---|---|---|")
        for name, it in small.items():
            print(f"| {name} | {it:.3g} | {large[name]:.4g} | {large[name] / it:.1f} |", flush=True)
        memory = []
        for _ in range(10):
            await house.send_changes(CHANGES // 10, 2500)
            await house.caught_up()
            memory.append(f"{house.megabytes:.1f}")
        print(f"\nMB after each {CHANGES // 10:,} changes: {', '.join(memory)}.")
        print(f"{await house.recorded():,} of {house.said:,} were recorded.")


if __name__ == "__main__":
    in_scratch(main)
