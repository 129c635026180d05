"""The result of one of the doctor's checks."""

from dataclasses import dataclass
from enum import StrEnum

from dobby.wording import Message, say

HOUSE_FILE = say("House file")  # The subject of the findings about it.


class Verdict(StrEnum):
    """How serious a finding is, from the least."""

    GOOD = "ok"
    DOUBTFUL = "note"
    BAD = "fault"


@dataclass(frozen=True)
class Finding:
    """What was checked, how it went, and what to do about it."""

    subject: Message
    verdict: Verdict
    text: Message
