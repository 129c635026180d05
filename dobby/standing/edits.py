"""A change that has been checked and worded. It is committed with the line that tells it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from dobby.record.documents import DocumentStore
from dobby.record.entries import Entry, Line, LineKind
from dobby.record.lines import retraction
from dobby.record.writer import Record
from dobby.values.audience import EVERYONE, Audience
from dobby.values.requests import Asker


@dataclass(frozen=True)
class Edit:
    """It is made from the shelves as they stand, so nothing may be awaited before it is applied."""

    text: str = ""
    devices: tuple[str, ...] = ()  # Those that the text is about.
    things: tuple[tuple[DocumentStore[Any], Any], ...] = ()
    entries: tuple[Entry, ...] = ()
    audience: Audience = EVERYONE
    outside: bool = False  # The text may hold an outside server's words.

    def __add__(self, other: "Edit") -> "Edit":
        return Edit(
            f"{self.text} {other.text}".strip(),
            tuple(dict.fromkeys(self.devices + other.devices)),
            self.things + other.things,
            self.entries + other.entries,
            self.audience & other.audience,
            self.outside or other.outside,
        )

    def by(self, asker: Asker, at: datetime, key: UUID | None = None) -> Line:
        """Its line, if it was made on a page or through the API."""
        return Line(
            key=key or uuid4(),
            at=at,
            kind=LineKind.TAP,
            text=self.text,
            author=asker.person,
            speaker=asker.speaker,
            devices=self.devices,
            audience=self.audience,
            detail={"outside": True} if self.outside else {},
        )

    def to(self, asker: Asker, at: datetime, kind: LineKind, key: UUID | None = None) -> Line:
        """Its line, if it is what Dobby has to tell them."""
        return replace(self.by(asker, at, key), kind=kind, speaker="Dobby")

    @contextmanager
    def staged(self) -> Iterator[list[Entry]]:
        with ExitStack() as stack:
            each = [stack.enter_context(store.staged(thing)) for store, thing in self.things]
            yield [*each, *self.entries]

    async def commit(self, record: Record, *lines: Line) -> None:
        """If this raises, the change does not stand, even if its line reached the thread."""
        with self.staged() as entries:
            await record.commit(*lines, *entries, amend=lambda it: record.enqueue(retraction(it)))

    def enqueue(self, record: Record) -> None:
        """For what Dobby does by itself, which waits out an outage of the record."""
        changes = [store.put(thing) for store, thing in self.things]
        record.enqueue(*changes, *self.entries)
