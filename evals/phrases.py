"""How soon a sentence is understood among 500 devices, and how long the worst can take.

Each sentence is timed once, so that no cache has seen it, and each awkward text three times.
"""

import gc
import random
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from dobby.readings.latest import View
from dobby.understanding.intents import (
    Confirm,
    Inquiry,
    Intent,
    RunCommands,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.interpreter import LONGEST, Interpreter
from dobby.understanding.parsers import grammar
from dobby.values.clock import Clock
from evals.bench import in_scratch, print_times
from evals.houses import ROOMS, everyday_cases, mansion, view_of

DEVICES, EACH_KIND = 500, 100
_OPENINGS = (
    "", "turn off", "turn on all the", "set", "dim the", "is", "which", "play", "add",
    "who turned off", "how long was", "what happened", "turn off everything except",
)  # fmt: skip
_ENDINGS = ("", "off", "on?", "to 40%", "in the kitchen", "last night", "to the shopping list")
_PIECES = {
    "Prepositions": "in|in the|on|on the|of|at|to|for|by|up|in the kitchen|in the bedroom",
    "Device nouns": "light|lights|lamp|the light|sensor|blind|speaker|room|main|all",
    "Numbers": "1|2|10|40|72.5|-3|100%|20°|to 5|by 7",
    "Number words": "one|two|twenty|five|a hundred|hundred|thousand|and a half|point|percent",
    "Exceptions": "except the lamp|but not the hall|apart from lights|except|but|and upstairs",
    "Quoted titles": "“Lights Out”|by The Doors|on the speaker|'In the Kitchen'|on|in the hall",
    "Time words": "last night|since Tuesday|between 3 and 4|yesterday|at 7 pm|for an hour|from|to",
    "Asides": "please|thanks,|I'm going to bed,|if you can,|it's dark,|because|ok so|Dobby,",
    "Pronouns": "it|them|that one|the other one|both|everything|and|here",
}


def naming(view: View) -> Iterator[str]:
    """For each device, a question or its type's own example of a command."""
    chance = random.Random(1)
    for device in view.house.devices.values():
        is_placed = not device.room or device.room in device.name
        name = device.called if is_placed else f"{device.called} in the {device.room}"
        questions = (f"what is the status of {name}?", f"when did {name} last change?")
        plain = [it.example for it in device.kind.actions if not re.search(r"{\w", it.example)]
        yield chance.choice([it.format(name) for it in plain] or questions)
    for place in sorted({*ROOMS, *ROOMS.values()}):
        yield f"turn off the {place} lights"
        yield f"are any windows open in the {place}?"


def awkward(interpreter: Interpreter) -> dict[str, list[str]]:
    chance = random.Random(2)
    names = [it.name for it in interpreter.view.house.devices.values()]
    words = sorted(grammar.VOCABULARY), sorted(interpreter.names.vocabulary)

    def misspelt(name: str) -> str:
        at = chance.randrange(len(name))
        return name[:at] + name[at + 1 :]

    def filled(pieces: list[str]) -> str:
        """Some repeat one piece, and some are short enough to pass the parser's own limits."""
        pieces = chance.sample(pieces, chance.choice((1, 2, 3, len(pieces))))
        text, ending = chance.choice(_OPENINGS), chance.choice(_ENDINGS)
        most = chance.choice((LONGEST, LONGEST, LONGEST, 150, 80))
        while len(more := f"{text} {chance.choice(pieces)}") + len(ending) < most:
            text = more
        return f"{text} {ending}".strip()

    def each(wording: Callable[[str], str]) -> list[str]:
        return [wording(it) for it in (*names, *ROOMS, "lights", "blinds")]

    kinds = {
        "Lists with “and”": each("{} and".format),
        "Lists with commas": [*each("{},".format), *["and"] * 50],
        "Many commands": each("{} off and".format) + each("turn on the {},".format),
        "Plurals and places": ["lights and", "all lights,", "upstairs", "and", "room", "sensors"],
        "Typos": each(misspelt),
        **{kind: pieces.split("|") for kind, pieces in _PIECES.items()},
        "The grammar's and the house's words": [*words[0], *words[1]],
    }
    return {kind: [filled(it) for _ in range(EACH_KIND)] for kind, it in kinds.items()}


def timed(interpreter: Interpreter, *texts: str, room: str | None = None) -> float:
    """The seconds taken to read the last text. The earlier texts are its context."""
    meaning: Intent | None = None
    for text in texts:
        setting = SpeakerContext(
            interpreter.view.house.room_key(room),
            meaning if isinstance(meaning, WhichDevice | Confirm) else None,
            meaning if isinstance(meaning, RunCommands | Inquiry) else None,
        )
        began = time.perf_counter()
        meaning = interpreter.understand(text, setting)
    return time.perf_counter() - began


async def main(folder: Path) -> None:
    view = await view_of(mansion(DEVICES), folder)
    began, interpreter = time.perf_counter(), Interpreter(view, Clock())
    indexing = time.perf_counter() - began
    gc.freeze()  # As the daemon does once it has started.
    everyday = [
        timed(interpreter, *it.get("after", ()), it["say"], room=it.get("room"))
        for it in everyday_cases()
    ]
    named = [timed(interpreter, it) for it in naming(view)]
    print_times({"Everyday sentences": everyday, "Sentences that name its devices": named})
    print(f"\nIndexing the names, once for each person and house file: {indexing * 1000:.0f} ms\n")
    # Every other one comes from a room and follows a command, which opens more readings.
    # Each is timed as its best of three, so that a busy machine is not taken for a hard sentence.
    times = {
        kind: sorted(
            min(timed(interpreter, *said, room=room) for _ in range(3))
            for at, text in enumerate(texts)
            for said, room in [(("all lights off", text), "kitchen") if at % 2 else ((text,), None)]
        )
        for kind, texts in awkward(interpreter).items()
    }
    print(f"| Up to {LONGEST} characters | n | p50 ms | worst ms |\n|---|---|---|---|")
    for kind, own in sorted(times.items(), key=lambda it: -it[1][-1]):
        print(f"| {kind} | {len(own)} | {own[len(own) // 2] * 1000:.1f} | {own[-1] * 1000:.1f} |")


if __name__ == "__main__":
    in_scratch(main)
