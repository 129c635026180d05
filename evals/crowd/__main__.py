"""Score labelled sentences: right at once, right with one yes, and calls that nobody asked for."""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from evals.bench import in_scratch
from evals.crowd import speakers
from evals.crowd.labels import ELSEWHERE, labels_of
from evals.crowd.speakers import Heard, Setting


class Result(StrEnum):
    """How one sentence is scored."""

    AT_ONCE = "at once"
    WITH_A_YES = "with a yes"
    WRONG_CALL = "wrong call"
    WRONG_GUESS = "wrong guess"
    NO_CALL = "no call"


def result_of(label: str, heard: Heard, entities: Mapping[str, Mapping[str, Any]]) -> Result:
    calls = heard.at_once or heard.after_a_yes
    is_right = calls and all(label in labels_of(it, entities[it.entity]) for it in calls)
    if heard.at_once:
        return Result.AT_ONCE if is_right else Result.WRONG_CALL
    if heard.is_a_guess:
        return Result.WITH_A_YES if is_right else Result.WRONG_GUESS
    return Result.NO_CALL


def _print_table(who: str, by_label: Mapping[str, Counter[Result]]) -> None:
    commands = {label: by_label[label] for label in sorted(by_label) if label != ELSEWHERE}
    print(f"\n| {who} | Sentences | At once | With one yes | Wrong calls | Wrong guesses |")
    print("|---|---|---|---|---|---|")
    for label, counts in {**commands, "All commands": sum(commands.values(), Counter())}.items():
        if total := counts.total():
            at_once, with_a_yes = counts[Result.AT_ONCE], counts[Result.WITH_A_YES]
            print(
                f"| {label} | {total} | {at_once / total:.1%}"
                f" | {(at_once + with_a_yes) / total:.1%}"
                f" | {counts[Result.WRONG_CALL]} | {counts[Result.WRONG_GUESS]} |"
            )
    if others := by_label.get(ELSEWHERE):
        guesses, total = others[Result.WRONG_GUESS], others.total()
        print(
            f"\nOf {total} other sentences, {others[Result.WRONG_CALL]} caused a call,"
            f" and {guesses} got a guess ({guesses / total:.1%})."
        )


def _is_shown(label: str, result: Result, show: str | None) -> bool:
    is_right = result is (Result.NO_CALL if label == ELSEWHERE else Result.AT_ONCE)
    return show == "all" or (show is not None and not is_right)


async def main(options: argparse.Namespace, folder: Path) -> None:
    with options.sentences.open(encoding="utf-8", newline="") as file:
        rows = [it for it in csv.DictReader(file) if it["label"].startswith(tuple(options.label))]
    home = yaml.safe_load(options.home.read_bytes())
    entities = {entity["id"]: entity for entity in home["entities"]}
    setting = Setting(home, options.room, has_encoder=not options.no_encoder)
    scores: dict[str, dict[str, Counter[Result]]] = defaultdict(lambda: defaultdict(Counter))
    async with (speakers.real if options.real else speakers.offline)(setting, folder) as answering:
        for row in rows[:: options.every]:
            label, text = row["label"], row["sentence"]
            for who, hear in answering.items():
                result = result_of(label, heard := await hear(text), entities)
                scores[who][label][result] += 1
                if who == "Dobby" and _is_shown(label, result, options.show):
                    calls = "; ".join(map(str, heard.at_once or heard.after_a_yes))
                    print(f"{result} | {label} | {text} | {heard.reply!r} | {calls}")
    for who, by_label in scores.items():
        _print_table(who, by_label)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("evals.crowd", description=__doc__)
    parser.add_argument("sentences", type=Path, help="a CSV file with columns label and sentence")
    parser.add_argument("home", type=Path, help="a home, in the form of evals/untidy's")
    parser.add_argument("--room", default="Living Room", help="where the speaker stands")
    parser.add_argument("--real", action="store_true", help="on Home Assistant, beside Assist")
    parser.add_argument("--no-encoder", action="store_true", help="with the encoder turned off")
    parser.add_argument("--label", nargs="+", default=[""], help="only labels that start so")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth row")
    parser.add_argument(
        "--show",
        nargs="?",
        const="failures",
        choices=("failures", "all"),
        help="print Dobby's replies to what was not right at once, or to all",
    )
    in_scratch(partial(main, parser.parse_args()))
