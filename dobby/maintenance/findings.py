"""What the doctor says of one thing."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    GOOD = "ok"
    DOUBTFUL = "note"
    BAD = "fault"


@dataclass(frozen=True)
class Finding:
    subject: str
    verdict: Verdict
    text: str
