from dobby.hass.discovery import discover
from dobby.hass.inventory import Inventory, Item
from dobby.hass.wire import Config
from dobby.values.reports import Report
from dobby.values.units import Scale


def light(name, hardware, *members, is_hidden=False):
    return Item(
        entity=f"light.{name}",
        name=name,
        report=Report("on", {"group_entities": [f"light.{it}" for it in members]}),
        registry_id=name,
        platform="any",
        hardware=hardware,
        hardware_name=hardware,
        area=None,
        is_hidden=is_hidden,
    )


def test_a_strip_made_of_segments_is_found_and_a_group_of_lights_is_not():
    items = [
        light("strip", "strip", "segment"),
        light("segment", "strip", is_hidden=True),
        light("bulb", "bulb"),
        light("both", "bridge", "strip", "bulb"),
    ]
    found = discover(Inventory("Home", Config(Scale.C, "UTC", running=True), items))
    assert {it.entity for it in found} == {"light.strip", "light.bulb"}
