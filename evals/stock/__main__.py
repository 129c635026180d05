"""Score what Dobby makes of the stock sentences. It fails on a wrong action."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from evals.stage import Verdict
from evals.stock import cases
from evals.stock.judge import is_for_dobby, judged


def main(options: argparse.Namespace) -> int:
    print(f"| | n | {' | '.join(Verdict)} | % right |\n{'|---' * (len(Verdict) + 3)}|")
    wrong_actions = 0
    for language in options.languages.split(","):
        verdicts = Counter[Verdict]()
        every = (
            cases.from_tests(options.tests, language)
            if options.tests
            else cases.drawn(language, options.each)
        )
        for case in filter(is_for_dobby, every):
            verdict, found = judged(case, language)
            verdicts[verdict] += 1
            if options.show and verdict is not Verdict.RIGHT:
                print(
                    f"{verdict}: {case.sentence} ({case.intent}) -> {found.frame}", file=sys.stderr
                )
        counts = " | ".join(str(verdicts[it]) for it in Verdict)
        share = verdicts[Verdict.RIGHT] / (verdicts.total() or 1)
        print(f"| {language} | {verdicts.total()} | {counts} | {share:.1%} |", flush=True)
        wrong_actions += verdicts[Verdict.WRONG_ACTION]
    return min(wrong_actions, 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tests", nargs="?", type=Path, help="their tests folder; without it, sentences are drawn"
    )
    parser.add_argument("--languages", default="de,fr,es,nl,it,sv")
    parser.add_argument("--each", type=int, default=2, help="sentences to draw from each block")
    parser.add_argument("--show", action="store_true", help="print each that is not right")
    sys.exit(main(parser.parse_args()))
