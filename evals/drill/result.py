"""What one drill found, or several together."""

import sys
from collections import Counter

from pydantic import BaseModel

from evals.drill.audit import Finding


class Result(BaseModel):
    """The counts of faults and outcomes, and the findings of each check."""

    faults: dict[str, int] = {}
    outcomes: dict[str, int] = {}
    failed_starts: int = 0
    findings: dict[str, Finding] = {}

    def __add__(self, other: "Result") -> "Result":
        findings = dict(self.findings)
        for name, (checked, wrong) in other.findings.items():
            so_far, wrong_so_far = findings.get(name, (0, []))
            findings[name] = so_far + checked, wrong_so_far + wrong
        return Result(
            faults=Counter(self.faults) + Counter(other.faults),
            outcomes=Counter(self.outcomes) + Counter(other.outcomes),
            failed_starts=self.failed_starts + other.failed_starts,
            findings=findings,
        )

    def report(self) -> None:
        """Print it, and exit with an error if a check failed or had nothing to look at."""
        for title, counts in (("Faults", self.faults), ("Outcomes", self.outcomes)):
            each = (f"{name} {count}" for name, count in Counter(counts).most_common())
            print(f"{title}: {', '.join(each)}")
        print(f"Starts that Dobby gave up on: {self.failed_starts}\n")
        print("| | Checked | Wrong |\n|---|---|---|")
        failed: list[str] = []
        for name, (checked, wrong) in self.findings.items():
            print(f"| {name} | {checked:,} | {len(wrong)} |")
            failed += wrong[:: 1 + len(wrong) // 20]
        if failed:
            sys.exit("\n".join(["The audit failed.", *failed]))
        if idle := [name for name, (checked, _) in self.findings.items() if not checked]:
            sys.exit(f"There was nothing to check for: {idle}")
