"""The time for which the whole household is away."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from dobby.record.documents import DocumentStore
from dobby.record.writer import Record
from dobby.values.periods import Period


@dataclass(frozen=True, kw_only=True)
class Absence:
    """One trip. It lapses at the end of its period, with nothing to wake for."""

    period: Period
    id: UUID = field(default_factory=uuid4)
    live: bool = True


class Absences:
    """Holds the one absence that is under way or to come."""

    def __init__(self, *, record: Record) -> None:
        self.store = DocumentStore(record, "absences", Absence)

    async def load(self) -> None:
        await self.store.load()

    def planned(self, now: datetime) -> Absence | None:
        """The absence that is not over yet."""
        return next((it for it in self.store.live.values() if now < it.period.end), None)

    def covers(self, at: datetime) -> bool:
        return any(it.period.holds(at) for it in self.store.live.values())
