"""Start-up time and memory of this checkout beside another commit's, started in turn."""

import argparse
import statistics
import sys
import time
from functools import partial
from pathlib import Path

import psutil

from dobby.demo.home_assistant import pretend_home
from dobby.host.programs import run_to_end
from evals.bench import dobby_running, in_scratch, large_house

DEVICES, STARTS = 35, 11


async def main(commit: str, folder: Path) -> None:
    here, other = Path(__file__).parent.parent, folder / "checkout"
    await run_to_end("Cloning", "git", "clone", "--quiet", here, other)
    await run_to_end("Checking out", "git", "-C", other, "checkout", "--quiet", commit)
    checkouts = {commit: other, "This checkout": here}
    figures: dict[str, list[tuple[float, float]]] = {name: [] for name in checkouts}
    async with pretend_home(folder / "home", "--extra-lights", str(DEVICES)) as booted:
        for number, checkout in enumerate(checkouts.values()):
            await run_to_end("Compiling", sys.executable, "-m", "compileall", checkout / "dobby")
            (folder / str(number)).mkdir()
            (folder / f"{number}/house.yaml").write_text(large_house(DEVICES, booted.url))
        for _ in range(1 + STARTS):
            for number, (name, checkout) in enumerate(checkouts.items()):
                began = time.perf_counter()
                async with dobby_running(folder / str(number), booted, checkout) as dobby:
                    took = time.perf_counter() - began
                    figures[name].append((took, psutil.Process(dobby.pid).memory_info().rss / 1e6))
    print("| | Start, median | fastest | slowest | Memory |\n|---|---|---|---|---|")
    for name, (_, *warm) in figures.items():  # The first start makes the database.
        times, sizes = zip(*warm, strict=True)
        cells = " | ".join(f"{pick(times):.2f} s" for pick in (statistics.median, min, max))
        print(f"| {name} | {cells} | {statistics.median(sizes):.1f} MB |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    in_scratch(partial(main, parser.parse_args().commit))
