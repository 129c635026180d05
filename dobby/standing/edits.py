"""A change that has been checked and worded, to be committed with the line that reports it."""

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
from dobby.wording import NOTHING, Message, sentences


@dataclass(frozen=True)
class Edit:
    """Documents to store, entries to record, and what to say of them. Edits can be added up.

    An edit is made from the stores' current contents, so await nothing before applying it.
    """

    text: Message = NOTHING
    devices: tuple[str, ...] = ()  # Those that the text is about.
    documents: tuple[tuple[DocumentStore[Any], Any], ...] = ()  # Each with its store.
    entries: tuple[Entry, ...] = ()
    audience: Audience = EVERYONE
    outside: bool = False  # The text may hold an outside server's words.

    def __add__(self, other: "Edit") -> "Edit":
        return Edit(
            sentences(self.text, other.text),
            tuple(dict.fromkeys(self.devices + other.devices)),
            self.documents + other.documents,
            self.entries + other.entries,
            self.audience & other.audience,
            self.outside or other.outside,
        )

    def by(self, asker: Asker, at: datetime, key: UUID | None = None) -> Line:
        """The line for an edit that the asker made on a page or through the API."""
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
        """The line in which Dobby reports the edit to the asker."""
        return replace(self.by(asker, at, key), kind=kind, speaker="Dobby")

    @contextmanager
    def staged(self) -> Iterator[list[Entry]]:
        """The entries to commit inside the block. If the block raises, the edit is taken back."""
        with ExitStack() as stack:
            stored = [
                stack.enter_context(store.staged(document)) for store, document in self.documents
            ]
            yield [*stored, *self.entries]

    async def commit(self, record: Record, *lines: Line) -> None:
        """If this raises, the edit is taken back, even if its line reached the thread."""
        with self.staged() as entries:
            await record.commit(
                *lines, *entries, amend=lambda line: record.enqueue(retraction(line))
            )

    def enqueue(self, record: Record) -> None:
        """Apply an edit that Dobby makes by itself. It waits out an outage of the record."""
        stored = [store.put(document) for store, document in self.documents]
        record.enqueue(*stored, *self.entries)
