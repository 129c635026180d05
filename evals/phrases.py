"""Score the phrase path on model-labelled sentences about the demo house. Needs nothing running."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from dobby.host.folders import shipped
from dobby.house.file import load_house
from dobby.talk.phrases.interpreter import Interpreter
from dobby.talk.phrases.meanings import Command, Meaning, Question, Which


def verdict(case: dict[str, Any], meaning: Meaning) -> str:
    if isinstance(meaning, Command):
        action = meaning.tool.action
        arguments = action.arguments(**meaning.arguments).model_dump(exclude_none=True)
        done = [meaning.device, action.name, arguments]
        return "right" if done == [*case.get("do", []), {}][:3] else "wrong action"
    if "nothing" in case or ("ask" in case and isinstance(meaning, Which)):
        return "right"
    if isinstance(meaning, Question) and case.get("look") in [it.device for it in meaning.looks]:
        return "right"
    return "asked" if isinstance(meaning, Which) else "not understood"


def main(paths: list[Path]) -> None:
    interpreter = Interpreter(load_house(shipped("house.yaml")))
    for path in paths:
        tally: Counter[tuple[str, str]] = Counter()
        for case in yaml.safe_load(path.read_bytes()):
            result = verdict(case, interpreter.understand(case["say"]))
            tally[next(kind for kind in case if kind != "say"), result] += 1
            if result != "right":
                print(f"{result}: {case['say']}", file=sys.stderr)
        for (kind, result), count in sorted(tally.items()):
            print(f"{path.stem}: {kind}: {result}: {count}")


if __name__ == "__main__":
    given = [Path(argument) for argument in sys.argv[1:]]
    main(given or sorted(Path(__file__).with_name("sentences").glob("*.yaml")))
