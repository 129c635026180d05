"""Stored JSON documents, such as schedules: held in memory, and written through."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any, Generic, Protocol, TypeVar
from uuid import UUID

from pydantic import TypeAdapter

from dobby.record.entries import Entry, Happening, StoredDocument
from dobby.record.sentences import message_from
from dobby.record.writer import Record
from dobby.values.signals import Signal


class Storable(Protocol):
    """A document has an id, and is live until it is ended."""

    @property
    def id(self) -> UUID: ...

    @property
    def live(self) -> bool: ...


Document = TypeVar("Document", bound=Storable)


@cache
def adapter_for(kind: type) -> TypeAdapter[Any]:
    """Building one is slow, and it holds no state."""
    return TypeAdapter(kind)


class DocumentStore(Generic[Document]):
    """One table's documents. The live ones are in `live`."""

    def __init__(self, record: Record, table: str, shape: type[Document]) -> None:
        self.live: dict[UUID, Document] = {}  # Oldest first.
        self.changed: Signal[Document] = Signal()
        self._record = record
        self._table = table
        self._shape: TypeAdapter[Document] = adapter_for(shape)
        self._version = 0
        self._staged: Counter[UUID] = Counter()
        self._committed: dict[UUID, Document | None] = {}  # Of those that are staged.

    async def load(self) -> None:
        queries = self._record.queries
        rows = await queries.rows(f"SELECT body FROM {self._table} WHERE live ORDER BY position")
        documents = (self._shape.validate_python(row["body"]) for row in rows)
        self.live = {document.id: document for document in documents}
        (last,) = await queries.rows(f"SELECT coalesce(max(version), 0) FROM {self._table}")
        self._version = last[0]

    async def find(self, key: UUID) -> Document | None:
        """The document with this id, even if it has ended."""
        if key in self.live:
            return self.live[key]
        await self._record.flush()
        row = await self._record.queries.row(f"SELECT body FROM {self._table} WHERE id = $1", key)
        return self._shape.validate_python(row["body"]) if row else None

    async def newest(self, most: int, **having: str) -> list[Document]:
        """The newest documents whose fields have these values, ended ones included."""
        await self._record.flush()
        sql = f"SELECT body FROM {self._table} WHERE body @> $2 ORDER BY position DESC LIMIT $1"
        rows = await self._record.queries.rows(sql, most, having)
        return [self._shape.validate_python(row["body"]) for row in rows]

    async def holding(self, word: str, since: datetime) -> list[Document]:
        """The documents that hold a word and whose `at` is recent. JSON must not escape `word`."""
        await self._record.flush()
        rows = await self._record.queries.rows(
            f"""SELECT body FROM {self._table}
                WHERE (body ->> 'at')::timestamptz >= $2 AND strpos(body::text, $1) > 0""",
            word,
            since,
        )
        return [self._shape.validate_python(row["body"]) for row in rows]

    def among(self, keys: Iterable[UUID]) -> list[Document]:
        return [self.live[key] for key in keys if key in self.live]

    def is_settled(self, key: UUID) -> bool:
        """Whether the document has no staged change, which might yet be taken back."""
        return key not in self._staged

    def put(self, document: Document) -> Entry:
        """Change the document in memory, and return the entry for `Record.enqueue`."""
        entry = self._store(document, live=document.live)
        self.changed.emit(document)
        return entry

    @contextmanager
    def staged(self, document: Document) -> Iterator[Entry]:
        """An entry to commit inside the block. If that raises, the change is taken back.

        Memory changes first, so that a second change made during the commit builds on this one.
        """
        key = document.id
        self._committed.setdefault(key, self.live.get(key))
        self._staged[key] += 1
        try:
            yield self._store(document, live=document.live)
        except BaseException:
            if self._staged[key] == 1:
                # The commit may have happened all the same, so the record is told as well.
                before = self._committed[key]
                self._record.enqueue(self._store(before or document, live=before is not None))
            raise
        else:
            self._committed[key] = document if document.live else None
        finally:
            self._staged[key] -= 1
            if not self._staged[key]:
                del self._staged[key], self._committed[key]
            self.changed.emit(self.live.get(key, document))

    def _store(self, document: Document, *, live: bool) -> Entry:
        if live:
            self.live[document.id] = document
        else:
            self.live.pop(document.id, None)
        self._version += 1
        body = self._shape.dump_python(document, mode="json", by_alias=True) | {"live": live}
        return StoredDocument(self._table, document.id, self._version, live, body)


async def history(record: Record, item: UUID, most: int) -> list[Happening]:
    """What has happened to a schedule or a watch, newest first."""
    await record.flush()
    rows = await record.queries.rows(
        "SELECT * FROM happenings WHERE item = $1 ORDER BY at DESC, position DESC LIMIT $2",
        item,
        most,
    )
    return [
        Happening(
            item,
            row["at"],
            row["what"],
            message_from(row["text"], row["message"]),
            (*row["devices"],),
            row["due"],
            (*row["commands"],),
            row["key"],
        )
        for row in rows
    ]
