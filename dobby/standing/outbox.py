"""Notifications that wait to go to phones. Watches add them, and the notifier sends them."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from dobby.wording import Message


@dataclass(frozen=True, kw_only=True)
class Delivery:
    """One notification of a breach, for one phone."""

    watch: UUID
    breach: UUID
    device: str
    person: str
    target: str
    title: str  # The watch's name.
    message: Message
    urgent: bool  # It may break quiet hours.
    made: datetime
    tries: int = 0
    not_before: datetime | None = None
    id: UUID = field(default_factory=uuid4)
    live: bool = True
