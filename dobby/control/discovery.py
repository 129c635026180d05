"""Searching Home Assistant for what the house lacks, and for entities that were renamed."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from dobby.hass.discovery import discover, relays
from dobby.hass.inventory import registry_ids, take_inventory
from dobby.hass.link import Link
from dobby.house.adoption import FoundDevice
from dobby.readings.latest import Readings
from dobby.record import runs
from dobby.record.entries import Pin
from dobby.record.identities import REGISTRY
from dobby.record.writer import Record
from dobby.setup.suggestion import suggest_more
from dobby.values.failures import Failure
from dobby.wording import Message


@dataclass(frozen=True)
class Renamed:
    """A device's entity that has a new id in Home Assistant."""

    device: str
    role: str | None
    old: str
    new: str


@dataclass(frozen=True)
class DiscoveryResult:
    """What Home Assistant has that the house file does not."""

    finds: list[FoundDevice]
    renamed: list[Renamed]
    relays: dict[str, str]  # By entity, what each might open.
    clutter: dict[str, Message] = field(default_factory=dict)  # By entity, why it is not suggested.


class Discovery:
    """Compares the house file with Home Assistant's registries."""

    def __init__(self, link: Link, readings: Readings, record: Record) -> None:
        self._link = link
        self._readings = readings
        self._record = record

    async def remember(self) -> None:
        """Note each entity's id in the registry, which is all that outlives a rename."""
        devices = self._readings.house.devices.values()
        entities = [entity for device in devices for entity in device.bound.values()]
        found, known = await registry_ids(self._link.session, entities), await self._pins()
        self._record.enqueue(
            *(
                Pin(_pin(entity), registry_id)
                for entity, registry_id in found.items()
                if known.get(_pin(entity)) != registry_id
            )
        )

    async def survey(self) -> DiscoveryResult:
        inventory, known = await take_inventory(self._link.session), await self._pins()
        house = self._readings.house
        present = {item.entity for item in inventory.items}
        now_called = {item.registry_id: item.entity for item in inventory.items if item.registry_id}
        renamed = [
            Renamed(key, role, entity, new)
            for key, device in house.devices.items()
            for role, entity in device.bound.items()
            if entity not in present and (new := now_called.get(known.get(_pin(entity), "")))
        ]
        moved = {each.new for each in renamed}
        private = {
            now_called.get(known.get(_pin(entity), ""), entity): people
            for entity, people in self._readings.identities.private_entities(house).items()
        }
        suggested = suggest_more(inventory, house) if house.follow_home_assistant else None
        offered = (
            discover(inventory, house) if suggested is None else [it.found for it in suggested]
        )
        clutter = {it.found.entity: it.reason for it in suggested or () if it.is_clutter}
        finds = [
            it.model_copy(update={"visible_to": private[it.entity]}) if it.entity in private else it
            for it in offered
            if moved.isdisjoint((it.entity, *it.entities.values()))
        ]
        return DiscoveryResult(finds, renamed, relays(inventory, house), clutter)

    async def same_entities(self, pairs: Collection[tuple[str, str]]) -> set[tuple[str, str]]:
        """Of pairs of an entity once bound and one of today, those that are the same entity.

        The registry decides where it can, since an entity may have been renamed, and a new one may
        have been given the name of a deleted one. Otherwise their names do.
        """
        known: dict[str, str] = {}
        found: dict[str, str] = {}
        if pairs and self._readings.home_assistant is None:
            with suppress(Failure):
                known = await self._pins()
                found = await registry_ids(self._link.session, list({new for _, new in pairs}))

        def is_same(old: str, new: str) -> bool:
            was, now = known.get(_pin(old)), found.get(new)
            return was == now if was and now else old == new

        return {pair for pair in pairs if is_same(*pair)}

    async def _pins(self) -> dict[str, str]:
        await self._record.flush()
        return await runs.pins(self._record.queries)


def _pin(entity: str) -> str:
    return REGISTRY + entity
