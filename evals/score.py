"""Score sentences on a real Home Assistant: the phrases, a model or both, with Assist beside."""

import argparse
import statistics
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

from evals import own_cases, public_cases
from evals.bench import in_scratch
from evals.stage import Scored, Verdict

_ROWS = {
    "do": "commands",
    "look": "questions",
    "ask": "ambiguous",
    "nothing": "must not act",
    "refuse": "unlock or open",
}


def report(scores: list[Scored], who: list[str]) -> None:
    rows: dict[tuple[str, str], list[Scored]] = defaultdict(list)
    for score in scores:
        rows[score.kind, score.who].append(score)
    print(f"| | | n | {' | '.join(Verdict)} | p50 ms | tokens |\n{'|---' * (len(Verdict) + 5)}|")
    for kind, each in ((kind, each) for kind in _ROWS for each in who):
        if own := rows[kind, each]:
            counts = (sum(it.verdict is verdict for it in own) for verdict in Verdict)
            took = statistics.median(it.response.seconds for it in own) * 1000
            tokens = statistics.mean(it.response.tokens for it in own)
            print(
                f"| {_ROWS[kind]} | {each} | {len(own)} | {' | '.join(map(str, counts))} |"
                f" {took:.0f} | {tokens:.0f} |"
            )


async def main(options: argparse.Namespace, scratch: Path) -> None:
    model = {"base_url": options.base_url, "name": options.model, "preset": "act", "timeout": "10m"}
    model["extra_body"] = {"max_tokens": options.max_tokens} if options.max_tokens else {}
    more = {"model": model} if options.base_url else {}
    who = ["model" if options.model_only else "both" if more else "phrases"]
    who += [] if options.no_assist else ["Assist"]
    sets = [
        it
        for path in options.cases
        for it in (
            [path] if path.is_file() else sorted(it.parent for it in path.rglob("_fixtures.yaml"))
        )
    ]
    scores = []
    for number, path in enumerate(sets):
        (folder := scratch / str(number)).mkdir()
        async for score in (own_cases if path.is_file() else public_cases).scored(
            path, folder, more, who
        ):
            scores.append(score)
            if score.verdict is not Verdict.RIGHT and score.who != "Assist":
                print(
                    f"{score.verdict}: {score.sentence} -> {score.response.text[:160]}",
                    file=sys.stderr,
                )
    report(scores, who)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    own = sorted(Path(__file__).with_name("sentences").glob("*.yaml"))
    parser.add_argument(
        "cases", nargs="*", type=Path, default=own, help="files, or folders of homes"
    )
    parser.add_argument("--base-url", help="a model server, for what the phrases do not understand")
    parser.add_argument("--model", default="default")
    parser.add_argument("--max-tokens", type=int)
    parser.add_argument("--model-only", action="store_true", help="leave the phrases out")
    parser.add_argument("--no-assist", action="store_true")
    arguments = parser.parse_args()
    if arguments.model_only and not arguments.base_url:
        parser.error("--model-only needs --base-url")
    in_scratch(partial(main, arguments))
