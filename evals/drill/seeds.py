"""Several drills side by side, each with its own seed, and their results added up.

Any other option is passed on to each drill.
"""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from evals.drill.result import Result


def run(folder: Path, options: list[str], seed: int) -> Result | None:
    """None if the drill broke off before its audit."""
    result, log = folder / f"{seed}.json", folder / f"{seed}.log"
    result.unlink(missing_ok=True)
    own = (f"--seed={seed}", f"--json={result}", f"--keep={log}")
    with (folder / f"{seed}.txt").open("w") as output:
        command = (sys.executable, "-m", "evals.drill", *own, *options)
        subprocess.run(command, stdout=output, stderr=output, check=False)
    return Result.model_validate_json(result.read_text()) if result.exists() else None


def main() -> None:
    parser = argparse.ArgumentParser("evals.drill.seeds", description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="for each seed's output, log and result")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4])
    parser.add_argument("--at-once", type=int, default=2)
    options, others = parser.parse_known_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(options.at_once) as pool:
        results = list(pool.map(partial(run, options.folder, others), options.seeds))
    broken = [seed for seed, result in zip(options.seeds, results, strict=True) if not result]
    if broken:
        print(f"Seeds {broken} broke off, and are not counted. See {options.folder}.")
    sum(filter(None, results), Result()).report()
    sys.exit(bool(broken))


if __name__ == "__main__":
    main()
