"""What a language costs: its memory, its loading, and the time to read a sentence beside hassil's.

Each language is measured in a fresh process. It fails if one adds 25 MB or more.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil
import yaml

from dobby.understanding import stock_reader
from dobby.understanding.intents import SpeakerContext
from dobby.wording.catalogues import language_for
from evals import native_names
from tests.rig.house import whole_house
from tests.rig.talker import Talker

MOST_MEGABYTES = 25
_CASES = Path(__file__).parent.parent / "languages"


def median_ms(read: Callable[[str], object], sentences: Sequence[str]) -> float:
    """Of this process's own time, once every sentence has been read before."""
    times = []
    for sentence in sentences:
        read(sentence)
    for sentence in sentences:
        began = time.process_time()
        read(sentence)
        times.append(time.process_time() - began)
    return statistics.median(times) * 1000


def measure(language: str) -> float:
    """Print a row, and return the megabytes that the language added."""
    written = yaml.safe_load((_CASES / f"{language}.yaml").read_bytes())
    talker = Talker(native_names.in_the_house(whole_house(), written))
    talker.understand("is the frobnicator on?")
    if "hassil" in sys.modules:
        raise SystemExit("English alone loaded hassil.")
    before, began = psutil.Process().memory_info().rss, time.process_time()
    language_for(language)
    stock_reader.load(language)
    loading, context = time.process_time() - began, SpeakerContext(language=language)
    sentences = [case["say"] for case in written["cases"]]
    own = median_ms(lambda it: talker.interpreter.interpret(it, context), sentences)
    added: float = (psutil.Process().memory_info().rss - before) / 1e6

    from evals.stock.cases import as_assist_reads

    house = talker.view.house
    things = [(it.name, it.entity.partition(".")[0]) for it in house.devices.values()]
    home = {
        "entities": [{"name": name, "domain": domain} for name, domain in things],
        "areas": [{"name": it.name} for it in house.all_rooms.values()],
    }
    theirs = median_ms(lambda it: as_assist_reads(it, language, home), sentences)
    print(
        f"| {language} | {added:.0f} MB | {loading:.1f} s | {own:.1f} | {theirs:.1f} |", flush=True
    )
    return added


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=sorted(it.stem for it in _CASES.iterdir()))
    print("| | Added | Loading | Dobby, ms | hassil alone, ms |\n|---|---|---|---|---|", flush=True)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        if max(pool.map(measure, parser.parse_args().languages)) >= MOST_MEGABYTES:
            raise SystemExit(f"A language added {MOST_MEGABYTES} MB or more.")
