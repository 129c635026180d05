"""A mansion for the benchmarks, whose devices read as the pretend home's do."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from dobby.demo.home_assistant import Booted, pretend_home
from dobby.devices.registry import TYPES
from dobby.house.parsing import parse_house
from dobby.readings.latest import Readings, View
from dobby.readings.reading import Reading
from dobby.values.locale import Locale
from dobby.values.reports import Report
from dobby.values.units import Scale
from evals.bench import HomeAssistant

WHOLE_HOUSE = yaml.safe_load(Path(__file__).with_name("whole_house.yaml").read_bytes())
_FLOORS = {
    "basement": "cellar, gym, cinema, workshop, boiler room, games room, sauna, store room",
    "ground floor": "hall, kitchen, living room, dining room, utility room, pantry, library,"
    " conservatory, cloakroom, garage, snug, porch",
    "upstairs": "bedroom, study, landing, master bedroom, guest bedroom, nursery, bathroom,"
    " master bathroom, dressing room, Robin's room, Sam's room, guest bathroom",
    "attic": "loft, studio, playroom, music room",
    "grounds": "garden, patio, pool house, greenhouse",
}
ROOMS = {room: floor for floor, rooms in _FLOORS.items() for room in rooms.split(", ")}
_IN_EVERY_ROOM = {
    "main light": "light",
    "temperature": "temperature",
    "motion": "occupancy",
    "window": "contact",
}
_IN_SOME_ROOMS = {
    "light": "floor lamp, table lamp, wall lights, spotlights, LED strip, desk lamp, pendant",
    "shade": "left blind, right blind, curtains",
    "switch": "plug, heater, charger",
    "speaker": "speaker",
    "tv": "TV",
    "fan": "ceiling fan",
    "thermostat": "thermostat",
    "humidity": "humidity",
    "smoke": "smoke alarm",
    "power": "power",
}
# The types that the pretend home lacks, each with one that reports alike.
_ALIKE = dict.fromkeys(("appliance", "dishwasher", "dryer", "oven"), "washer")
_ALIKE |= {"freezer": "fridge", "indicator": "network"}
_SAMPLES = {it["type"]: it for it in reversed(WHOLE_HOUSE["devices"].values())}


def _fittings() -> Iterator[tuple[str, str, str]]:
    """Each device's room, name and type."""
    for room, (name, kind) in itertools.product(ROOMS, _IN_EVERY_ROOM.items()):
        yield room, name, kind
    some = [(name, kind) for kind, names in _IN_SOME_ROOMS.items() for name in names.split(", ")]
    for turn, (at, room) in itertools.product(range(len(some)), enumerate(ROOMS)):
        yield room, *some[(at + turn * 3) % len(some)]


def mansion(devices: int) -> dict[str, Any]:
    """The whole pretend home, so that its sentences still apply, with every type and 40 rooms."""
    own = {key: dict(it) for key, it in WHOLE_HOUSE["devices"].items()}
    for it in own.values():
        it |= {"room": "garden"} if it.get("room") == "outside" else {}
    rare = (("kitchen", kind, kind) for kind in _ALIKE)
    for room, name, kind in itertools.chain(rare, _fittings()):
        key = f"{room} {name}".lower().replace("'", "").replace(" ", "_")
        if len(own) < devices and key not in own:
            domain = _SAMPLES[_ALIKE.get(kind, kind)]["entity"].partition(".")[0]
            called = name if len(own) % 3 == 0 else f"{room} {name}"  # Households do both.
            own[key] = {"type": kind, "entity": f"{domain}.{key}_2", "name": called, "room": room}
    assert len(own) == devices
    assert {it["type"] for it in own.values()} == TYPES.keys()
    rooms = {room: {"floor": floor} for room, floor in ROOMS.items()}
    rooms["living room"] = WHOLE_HOUSE["rooms"]["living room"]
    return {**WHOLE_HOUSE, "rooms": rooms, "devices": own}


async def give_readings(readings: Readings, booted: Booted) -> None:
    """A device that the pretend home lacks reads as one of its type there does."""
    async with HomeAssistant.connected(booted.url, booted.token) as client:
        reports = {
            it["entity_id"]: Report(it["state"], it["attributes"], Scale.F)
            for it in await client.ask("get_states")
        }
    for key, device in readings.house.devices.items():
        sample = _SAMPLES[_ALIKE.get(device.type, device.type)]
        report = reports.get(device.entity) or reports[sample["entity"]]
        parts = {role: reports[it] for role, it in sample.get("entities", {}).items()}
        state = device.kind.state_of(report, parts, Scale.F)
        units = device.kind.units_of(report, parts, Scale.F)
        readings.publish(key, Reading(unknown=None, state=state, units=units, report=report))


async def view_of(house: dict[str, Any], folder: Path) -> View:
    """The owner's view of the house. Home Assistant is stopped before anything is timed."""
    readings = Readings(parse_house(yaml.safe_dump(house).encode()), Locale(Scale.F))
    async with pretend_home(folder / "home") as booted:
        await give_readings(readings, booted)
    return readings.view(readings.house.owners[0])


def everyday_cases() -> list[dict[str, Any]]:
    files = sorted(Path(__file__).with_name("sentences").glob("*.yaml"))
    return [case for path in files for case in yaml.safe_load(path.read_bytes())["cases"]]
