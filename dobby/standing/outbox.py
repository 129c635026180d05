"""What waits to go to a phone. A watch only leaves it here: the notifier is what sends."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid4


@dataclass(frozen=True, kw_only=True)
class Delivery:
    watch: UUID
    breach: UUID
    device: str
    person: str
    target: str
    title: str
    message: str
    urgent: bool  # It may break quiet hours.
    made: datetime
    tries: int = 0
    not_before: datetime | None = None
    id: UUID = field(default_factory=uuid4)
    live: bool = True
