"""What the doctor says of the running daemon's loops."""

from dobby.maintenance.findings import Finding, Verdict
from dobby.values.loops import Loops, in_words
from dobby.values.text import counted


def check_loops(loops: Loops) -> list[Finding]:
    found = []
    for name, restarts in loops.restarts.items():
        if error := loops.failing.get(name):
            verdict, state = Verdict.BAD, f"is failing with {error}, and is being restarted"
        else:
            verdict, state = Verdict.DOUBTFUL, f"is running, after {counted(restarts, 'restart')}"
        found.append(Finding("Loops", verdict, f"{in_words(name)} {state}. The log says why."))
    return found or [Finding("Loops", Verdict.GOOD, "None has failed since Dobby started.")]
