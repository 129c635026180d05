"""What the doctor says of the running daemon's loops."""

from dobby.maintenance.findings import Finding, Verdict
from dobby.values.loops import Loops, in_words
from dobby.wording import say, say_plural

_LOOPS = say("Loops")


def check_loops(loops: Loops) -> list[Finding]:
    found = []
    for name, restarts in loops.restarts.items():
        if error := loops.failing.get(name):
            verdict = Verdict.BAD
            text = say(
                "{loop} is failing with {error}, and is being restarted. The log says why.",
                loop=in_words(name),
                error=error,
            )
        else:
            verdict = Verdict.DOUBTFUL
            text = say_plural(
                "{loop} is running, after {count} restart. The log says why.",
                "{loop} is running, after {count} restarts. The log says why.",
                restarts,
                loop=in_words(name),
            )
        found.append(Finding(_LOOPS, verdict, text))
    return found or [Finding(_LOOPS, Verdict.GOOD, say("None has failed since Dobby started."))]
