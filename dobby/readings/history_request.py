"""What a question about the past asks, and of which devices."""

from dataclasses import dataclass
from enum import StrEnum

from dobby.values.periods import Period


class HistoryKind(StrEnum):
    """What a question asks about the past."""

    WHO = "who"
    WHEN = "when"
    COUNT = "count"
    DURATION = "duration"
    LOWEST = "lowest"
    HIGHEST = "highest"
    MEAN = "mean"
    USED = "used"  # How far a meter went up.
    HAPPENED = "happened"


@dataclass(frozen=True)
class Subject:
    """The device that a question is about, and which of its fields or states."""

    device: str
    field: str | None = None
    claim: str | None = None  # Such as "open": one of its field's claims.


@dataclass(frozen=True)
class AskHistory:
    """A question about the past."""

    asks: HistoryKind
    subjects: tuple[Subject, ...]
    period: Period | None = None

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(subject.device for subject in self.subjects))
