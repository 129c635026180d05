"""What the encoder costs a running daemon: memory, the first guess, and pauses while it loads."""

import argparse
import asyncio
import time
from functools import partial
from pathlib import Path

import psutil

from dobby.demo.home_assistant import pretend_home
from dobby.host import encoder_files
from dobby.host.folders import DataFolder
from evals.bench import Dobby, dobby_running, in_scratch, large_house

MOST_MEGABYTES = 90
MISSES = (
    "I can hardly see my book, more light would be lovely",
    "we are done with all that glare now",
    "what is the capital of Peru",
    "it would be nice to have the lights going around supper time most evenings",
)


async def longest_pause(dobby: Dobby, during: asyncio.Task[None]) -> float:
    longest = 0.0
    while not during.done():
        began = time.perf_counter()
        async with dobby.http.get("/livez"):
            longest = max(longest, time.perf_counter() - began)
        await asyncio.sleep(0.02)
    await during
    return longest


async def measure(dobby: Dobby, label: str) -> float:
    """Print a row, and return the megabytes that the misses added."""
    process = psutil.Process(dobby.pid)
    await dobby.say("which lights are on?")
    before, began = process.memory_info().rss, time.perf_counter()
    pause = await longest_pause(dobby, asyncio.create_task(dobby.say(MISSES[0])))
    first = time.perf_counter() - began
    for text in MISSES * 10:
        await dobby.say(text)
    added: float = (process.memory_info().rss - before) / 1e6
    cells = f"{before / 1e6:.0f} MB | {added:.0f} MB | {first:.2f} s | {pause * 1000:.0f} ms"
    print(f"| {label} | {cells} |", flush=True)
    return added


async def main(devices: int, folder: Path) -> None:
    await encoder_files.fetch(fetched := encoder_files.default_folder())
    data = DataFolder(folder / "data")
    for file in encoder_files.FILES:  # In a folder of its own, no examples are kept yet.
        (data.encoder / file.name).parent.mkdir(parents=True, exist_ok=True)
        (data.encoder / file.name).symlink_to(file.path_in(fetched))
    print("| Encoder | Memory before | Added | First miss | Longest pause |\n|---|---|---|---|---|")
    async with pretend_home(folder / "home", "--extra-lights", str(devices)) as booted:
        added = []
        for label, enabled in (("Off", False), ("First use", True), ("After a restart", True)):
            house = large_house(devices, booted.url)
            data.house.write_text(f"{house}\nencoder: {{enabled: {enabled}}}\n")
            async with dobby_running(data.path, booted) as dobby:
                added.append(await measure(dobby, label))
    if max(added) > MOST_MEGABYTES:
        raise SystemExit(f"The encoder added more than {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, default=35)
    in_scratch(partial(main, parser.parse_args().devices))
