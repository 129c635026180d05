"""Each person's favourite devices. They are held in memory, so the board outlives an outage."""

import asyncio
from collections.abc import Collection

from dobby.record.connections import Queries
from dobby.values.signals import Signal


class Favourites:
    """The ids of each person's favourite devices."""

    def __init__(self, queries: Queries) -> None:
        self.changed: Signal[None] = Signal()
        self._queries = queries
        self._chosen: dict[str, list[str]] = {}
        self._lock = asyncio.Lock()

    def of(self, person: str) -> list[str]:
        """The person's favourites in the order chosen. Some may have left the house file."""
        return self._chosen.get(person, [])

    async def load(self) -> None:
        rows = await self._queries.rows(
            "SELECT person, array_agg(device ORDER BY position) FROM favourites GROUP BY person"
        )
        self._chosen = {row[0]: row[1] for row in rows}
        self.changed.emit(None)

    async def drop(self, people: Collection[str], devices: Collection[str]) -> None:
        """Unmark every favourite of these people, and these devices for everybody."""
        self._chosen = {
            person: [key for key in chosen if key not in devices]
            for person, chosen in self._chosen.items()
            if person not in people
        }
        sql = "DELETE FROM favourites WHERE person = ANY($1) OR device = ANY($2)"
        async with self._lock:
            await self._queries.rows(sql, list(people), list(devices))
            await self.load()

    async def mark(self, person: str, device: str, *, favourite: bool) -> None:
        sql = (
            "INSERT INTO favourites (person, device) VALUES ($1, $2) ON CONFLICT DO NOTHING"
            if favourite
            else "DELETE FROM favourites WHERE (person, device) = ($1, $2)"
        )
        async with self._lock:
            await self._queries.rows(sql, person, device)
            await self.load()
