"""Small inventories, written by hand, for what needs no Home Assistant."""

from dataclasses import replace

from dobby.hass.inventory import Area, Inventory, Item
from dobby.hass.wire import Config
from dobby.values.reports import Report
from dobby.values.units import Scale

_OF_THE_ITEM = ("aliases", "category", "is_hidden", "is_named_by_user", "platform", "channel")


def entity(entity_id, name="", device_class=None, room=None, members=None, **given):
    """`given` holds fields of the item, and attributes of its state."""
    fields = {"platform": "any"} | {key: given.pop(key) for key in _OF_THE_ITEM if key in given}
    return Item(
        entity=entity_id,
        name=name,
        report=Report("on", {"device_class": device_class, "entity_id": members, **given}),
        registry_id=entity_id,
        hardware=None,
        hardware_name="",
        area=Area(room, ()) if room else None,
        **fields,
    )


def hardware(name, room, *entities, **fields):
    """Its entities, each named after it as Home Assistant does."""
    return [
        replace(
            it,
            name=it.name if it.is_named_by_user else f"{name} {it.name}".strip(),
            hardware=entities[0].entity,
            hardware_name=name,
            area=it.area or (Area(room, ()) if room else None),
            **fields,
        )
        for it in entities
    ]


def inventory(*things, **fields):
    items = [it for thing in things for it in (thing if isinstance(thing, list) else [thing])]
    return Inventory("Home", Config(Scale.C, "UTC", running=True), items, **fields)
