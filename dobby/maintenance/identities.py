"""Keeps identities in step with the house file, and notices when an id is used again."""

from dataclasses import dataclass

from dobby.control.discovery import Discovery
from dobby.house.identities import Identities
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.record import identities
from dobby.record.entries import Pin
from dobby.record.writer import Record
from dobby.values.clock import Clock


@dataclass(frozen=True)
class IdentityChange:
    """What applying a house changes about who or what each id stands for."""

    reused: Identities  # The earlier holders of the ids that have been used again.
    pins: list[Pin]  # To be written together with whatever those leave behind.


class IdentityTracker:
    """Works out each `IdentityChange`, and gives the readings the new identities."""

    def __init__(
        self, readings: Readings, record: Record, discovery: Discovery, clock: Clock
    ) -> None:
        self._readings = readings
        self._record = record
        self._discovery = discovery
        self._clock = clock

    async def load(self) -> IdentityChange:
        """Takes in what changed while Dobby was stopped. Call it before anything is observed."""
        queries, house = self._record.queries, self._readings.house
        known = stored = await identities.load(queries)
        if not stored.people:
            known = await identities.reconstruct(queries, house, self._clock.now())
        return await self._advance(stored, known, house)

    async def follow(self, house: House) -> IdentityChange:
        """The change that `house` makes. Call this just before the house is applied."""
        known = self._readings.identities
        return await self._advance(known, known, house)

    async def _advance(self, stored: Identities, known: Identities, house: House) -> IdentityChange:
        put_back = await self._put_back(known, house)
        new = known.following(house, put_back, self._clock.now())
        self._readings.identify(new)
        return IdentityChange(new.reused_since(known), identities.changes(stored, new))

    async def _put_back(self, known: Identities, house: House) -> set[str]:
        """Of the ids in question, those that stand for the same device as before."""
        pairs = {
            (old, house.devices[key].entity): key
            for key, identity in known.in_question(house).items()
            for old in identity.entities
        }
        return {pairs[it] for it in await self._discovery.same_entities(pairs.keys())}
