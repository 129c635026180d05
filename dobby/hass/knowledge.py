"""From Home Assistant's inventory to what a house that follows it needs to know."""

from collections.abc import Mapping, Sequence

from dobby.hass.inventory import Area, Inventory, Item
from dobby.hass.name_words import makes_of
from dobby.hass.plain_names import other_names, plain_names
from dobby.house.knowledge import Knowledge, KnownEntity, KnownPlace
from dobby.house.merging import place_names_in
from dobby.house.model import House
from dobby.values.text import folded


def knowledge_of(inventory: Inventory, written: House, old: Knowledge | None) -> Knowledge:
    """`old`, brought up to date. An entity that is missing keeps what was last known of it."""
    old = old or Knowledge()
    areas = {it.area.id: it.area for it in inventory.items if it.area and it.area.name}
    floors = {it.floor.id: it.floor for it in areas.values() if it.floor and it.floor.name}
    in_the_file = place_names_in(written)
    return old.model_copy(
        update={
            "entities": _entities(inventory, written, old),
            "areas": _places(areas, old.areas, in_the_file),
            "floors": _places(floors, old.floors, in_the_file),
        }
    )


def _entities(inventory: Inventory, written: House, old: Knowledge) -> dict[str, KnownEntity]:
    by_registry_id = {item.registry_id: item for item in inventory.items if item.registry_id}
    known, items, types = {}, {}, {}
    for device in written.devices.values():
        if last := old.entities.get(device.entity):
            known[device.entity] = last
        # An entity with a new id is followed while its rebind waits, so a move is judged as one.
        renamed = by_registry_id.get(last.registry_id or "") if last else None
        if found := inventory.by_entity.get(device.entity) or renamed:
            items[device.entity], types[found.entity] = found, device.type
    names, aliases = plain_names(inventory, types), other_names(inventory, types)
    for entity, item in items.items():
        known[entity] = KnownEntity(
            name=(names.get(item.entity) or item.name)[:100],
            aliases=aliases.get(item.entity, ()),
            makes=makes_of(item),
            area=item.area.id if item.area else None,
            hidden=item.is_hidden,
            battery=_battery(inventory.beside(item)),
            registry_id=item.registry_id,
        )
    return known


def _battery(hardware: Sequence[Item]) -> str | None:
    """Its level, or else its warning. Of several alike, nothing says which is the device's."""
    for domain in ("sensor", "binary_sensor"):
        found = [
            it.entity
            for it in hardware
            if it.domain == domain and it.report.device_class == "battery" and not it.is_hidden
        ]
        if found:
            return found[0] if len(found) == 1 else None
    return None


def _places(
    current: Mapping[str, Area], old: Mapping[str, KnownPlace], in_the_file: set[str]
) -> dict[str, KnownPlace]:
    """An area that has emptied is still known. A name belongs to whichever has it today."""
    taken = {folded(it.name) for it in current.values()}
    places = {key: it for key, it in old.items() if folded(it.name) not in taken}
    for key, area in current.items():
        before = (old[key].name, *old[key].earlier) if key in old else ()
        places[key] = KnownPlace(
            name=area.name,
            aliases=area.aliases,
            earlier=tuple(it for it in before if folded(it) in in_the_file - taken),
            floor=area.floor.id if area.floor else None,
            level=area.level,
        )
    return dict(sorted(places.items()))
