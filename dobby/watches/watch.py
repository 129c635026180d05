"""A watch, and a breach of one."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated
from uuid import UUID, uuid4

from pydantic import Field

from dobby.house.model import House
from dobby.standing.items import Item
from dobby.watches.condition import Condition
from dobby.watches.watch_state import WatchState
from dobby.wording import Message


@dataclass(frozen=True, kw_only=True)
class WatchTerms:
    """What a watch is to look for and whom it is to tell, as a person agrees to it."""

    condition: Condition
    tell: tuple[str, ...]  # Whose phones. The thread is always told.
    urgent: bool = False  # It may break quiet hours.
    name: str | None = None
    id: UUID = field(default_factory=uuid4)  # Of the watch that it will be, or will change.


@dataclass(frozen=True, kw_only=True)
class Watch(Item):
    """A condition that Dobby looks for, and how far it has got towards a breach."""

    condition: Condition
    tell: tuple[str, ...]
    urgent: bool
    watch_state: Annotated[WatchState, Field(alias="vigil")]  # As it is stored.
    breach: UUID | None = None  # The latest.

    def devices(self, house: House) -> tuple[str, ...]:
        return (self.condition.device,)

    @property
    def terms(self) -> WatchTerms:
        return WatchTerms(
            condition=self.condition, tell=self.tell, urgent=self.urgent, name=self.name, id=self.id
        )


@dataclass(frozen=True, kw_only=True)
class Breach:
    """One firing of a watch. It is live until it is acknowledged, even if it has cleared."""

    watch: UUID
    name: str
    device: str
    author: str
    tell: tuple[str, ...]
    urgent: bool
    at: datetime
    text: Message
    cleared: datetime | None = None
    snoozed_until: datetime | None = None
    acknowledged: datetime | None = None
    acknowledged_by: str | None = None
    id: UUID = field(default_factory=uuid4)
    live: bool = True
    reading: str = ""  # The field that was watched.
