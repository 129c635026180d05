"""A standing item, and the person who asks to change one."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from dobby.house.model import House
from dobby.values.requests import Asker
from dobby.wording import NOTHING, Message


@dataclass(frozen=True, kw_only=True)
class Item:
    """A schedule, a timer or a watch. It is live until it ends or is removed."""

    name: str
    author: Asker
    made: datetime
    id: UUID = field(default_factory=uuid4)
    live: bool = True
    paused: bool = False
    until: datetime | None = None  # When a pause ends by itself.
    trouble: Message = NOTHING  # Why it cannot work, as the thread was last told.

    def devices(self, house: House) -> tuple[str, ...]:
        """The devices that it is about. Some may have left the house file."""
        raise NotImplementedError

    def is_paused(self, at: datetime) -> bool:
        return self.paused and (self.until is None or at < self.until)


@dataclass(frozen=True)
class Editor:
    """Whoever makes or changes an item, and how they asked."""

    asker: Asker
    by_hand: bool  # On a page, or with a token that is not an agent's.
