"""Something that stands until it ends or is removed, and whoever would change it."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from dobby.house.model import House
from dobby.values.requests import Asker


@dataclass(frozen=True, kw_only=True)
class Item:
    name: str
    author: Asker
    made: datetime
    id: UUID = field(default_factory=uuid4)
    live: bool = True
    paused: bool = False
    until: datetime | None = None  # When a pause ends by itself.
    trouble: str = ""  # Why it cannot work, as the thread was last told.

    def devices(self, house: House) -> tuple[str, ...]:
        """Some may have left the house file."""
        raise NotImplementedError

    def is_paused(self, at: datetime) -> bool:
        return self.paused and (self.until is None or at < self.until)


@dataclass(frozen=True)
class Editor:
    asker: Asker
    by_hand: bool  # On a page, or with a token that is not an agent's.
