"""A watch, and a breach of one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated
from uuid import UUID, uuid4

from pydantic import Field

from dobby.house.model import House
from dobby.standing.items import Item
from dobby.standing.state_check import Check
from dobby.watches.condition import Condition
from dobby.watches.watch_state import WatchState
from dobby.wording import Message


@dataclass(frozen=True, kw_only=True)
class WatchTerms:
    """What a watch is to look for and whom it is to tell, as a person agrees to it."""

    condition: Condition
    tell: tuple[str, ...]  # Whose phones. The thread is always told.
    urgent: bool = False  # It may break quiet hours.
    news: bool = False  # It raises no breach, so there is nothing to acknowledge.
    name: str | None = None
    id: UUID = field(default_factory=uuid4)  # Of the watch that it will be, or will change.

    @property
    def waits_for_a_change(self) -> bool:
        """Whether a condition that is met already does not count."""
        condition = self.condition
        return (self.news or condition.once) and not (condition.at or condition.is_of_any_device)

    def does_the_same_as(self, other: "WatchTerms") -> bool:
        def essence(terms: WatchTerms) -> WatchTerms:
            condition = terms.condition
            if condition.check is Check.FINISHED:  # What was learnt of it depends on the day.
                condition = replace(condition, number=0, lasts=0)
            return replace(terms, condition=condition, name=None, id=self.id)

        return self.condition.device == other.condition.device and essence(self) == essence(other)


def devices_of(terms: Iterable[WatchTerms]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for it in terms for key in it.condition.devices))


@dataclass(frozen=True)
class Member:
    """How far a watch of any device has got with one of them."""

    condition: Condition
    watch_state: WatchState
    breach: UUID | None = None


@dataclass(frozen=True, kw_only=True)
class Watch(Item):
    """A condition that Dobby looks for, and how far it has got towards a breach."""

    condition: Condition
    tell: tuple[str, ...]
    urgent: bool
    watch_state: Annotated[WatchState, Field(alias="vigil")]  # As it is stored.
    breach: UUID | None = None  # The latest.
    news: bool = False
    members: dict[str, Member] = field(default_factory=dict)  # By device, for a watch of any.

    def devices(self, house: House) -> tuple[str, ...]:
        return self.condition.devices

    @property
    def terms(self) -> WatchTerms:
        return WatchTerms(
            condition=self.condition,
            tell=self.tell,
            urgent=self.urgent,
            news=self.news,
            name=self.name,
            id=self.id,
        )

    def of_each_device(self) -> list["Watch"]:
        """Itself, or if it is of any device, itself as it stands for each of them."""
        if not self.condition.is_of_any_device:
            return [self]
        return [self.of(device) for device in self.members]

    def with_each_state(self, change: Callable[[Condition, WatchState], WatchState]) -> "Watch":
        if not self.condition.is_of_any_device:
            return replace(self, watch_state=change(self.condition, self.watch_state))
        members = {
            key: replace(it, watch_state=change(it.condition, it.watch_state))
            for key, it in self.members.items()
        }
        return replace(self, members=members)

    def of(self, device: str) -> "Watch":
        """Itself as a watch of one of its members. `Watches.changed` folds that back in."""
        if (member := self.members.get(device)) is None:
            return self
        return replace(
            self, condition=member.condition, watch_state=member.watch_state, breach=member.breach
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
    others: tuple[str, ...] = ()  # The devices of its watch's proviso, which its text names.
    is_the_last: bool = False  # Its watch ended with it, so it will never clear.

    @property
    def devices(self) -> tuple[str, ...]:
        return (self.device, *self.others)
