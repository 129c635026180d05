"""A house for one case. It gains a decoy, and the device itself if their test has none."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dobby.house.parsing import parse_house
from dobby.readings.latest import Readings, View
from dobby.readings.reading import Reading
from dobby.values.locale import Locale
from dobby.values.reports import Report
from dobby.values.units import Scale
from evals.stock.cases import HERE, Case

_ELSEWHERE, _ON_THAT_FLOOR = "Another Place", "Third Place"
_TYPES = {
    "binary_sensor": "indicator", "climate": "thermostat", "cover": "shade",
    "input_boolean": "switch", "input_button": "button", "media_player": "speaker",
    "person": "presence",
}  # fmt: skip
_ENTRANCES = {"garage": "garage_door", "gate": "gate", "door": "gate"}
# The domain that an intent is for if its sentence names nothing, by how the intent's name begins.
_IMPLIED = {
    "HassBroadcast": "media_player", "HassClimate": "climate", "HassFan": "fan",
    "HassGetWeather": "weather", "HassLawnMower": "lawn_mower", "HassLight": "light",
    "HassMedia": "media_player", "HassSetPosition": "cover", "HassSetVolume": "media_player",
    "HassShoppingList": "todo", "HassVacuum": "vacuum",
}  # fmt: skip
_ONE_TO_A_HOUSE = ("HassBroadcast", "HassGetWeather", "HassLawnMower", "HassShopping", "HassVacuum")
_ATTRIBUTES = {"supported_features": 2**23 - 1, "hvac_modes": ["off", "heat"], "temperature": 20}


@dataclass(frozen=True)
class Home:
    """The house as its owner sees it, and the devices that the case is about."""

    view: View
    meant: frozenset[str]


def home_for(case: Case) -> Home:
    entities = [*case.home.get("entities", ()), *_stand_ins(case)]
    rooms: dict[str, dict[str, str]] = {
        it["name"]: {"floor": it["floor"]} if it.get("floor") else {}
        for it in case.home.get("areas", ())
    }
    rooms |= {HERE: {}, _ELSEWHERE: {}}
    if "floor" in case.slots:
        rooms[_ON_THAT_FLOOR] = {"floor": case.slots["floor"]}
    by_key = {f"d{at}": _placed(it, case) for at, it in enumerate(entities)}
    house = {
        "name": "Scored",
        "units": "C",
        "home_assistant": {"url": "http://localhost:8123"},
        "people": {"owner": {"role": "owner"}},
        "rooms": {f"r{at}": {"name": name, **it} for at, (name, it) in enumerate(rooms.items())},
        "devices": {key: _device(key, it) for key, it in by_key.items()},
    }
    readings = Readings(
        parse_house(json.dumps(house, ensure_ascii=False).encode()), Locale(Scale.C)
    )
    for key, entity in by_key.items():
        report = Report("on", _ATTRIBUTES | {"device_class": _class_of(entity)}, Scale.C)
        readings.publish(key, Reading(unknown=None, state={}, report=report))
    meant = (key for key, it in by_key.items() if _is_meant(it, case, rooms))
    return Home(readings.view("owner"), frozenset(meant))


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) else value


def _class_of(entity: Mapping[str, Any]) -> Any:
    return entity.get("device_class") or entity.get("attributes", {}).get("device_class")


def _domain(case: Case) -> str | None:
    implied = next((it for start, it in _IMPLIED.items() if case.intent.startswith(start)), None)
    return _first(case.slots.get("domain")) or (
        "cover" if "device_class" in case.slots else implied
    )


def _room(case: Case) -> str:
    return _ON_THAT_FLOOR if "floor" in case.slots else case.slots.get("area", HERE)


def _stand_ins(case: Case) -> list[dict[str, Any]]:
    if "name" in case.slots or not (domain := _domain(case)):
        return []
    kind = {"domain": domain, "device_class": _first(case.slots.get("device_class"))}
    own = kind | {"name": "Stand-in", "area": _room(case), "is_a_stand_in": True}
    if case.intent.startswith(_ONE_TO_A_HOUSE) or kind["device_class"] in ("garage", "gate"):
        return [own]
    decoy = kind | {"name": "Decoy", "area": _ELSEWHERE}
    there = (it for it in case.home.get("entities", ()) if it.get("area") == _room(case))
    if any(it["domain"] == domain and _class_of(it) == kind["device_class"] for it in there):
        return [decoy]
    return [own, decoy]


def _placed(entity: Mapping[str, Any], case: Case) -> Mapping[str, Any]:
    is_named = entity["name"] == case.slots.get("name")
    return {"area": _room(case), **entity} if is_named else entity


def _device(key: str, entity: Mapping[str, Any]) -> dict[str, Any]:
    domain = entity["domain"]
    kind = _ENTRANCES.get(_class_of(entity) or "") if domain == "cover" else None
    own = "shopping_list" if domain == "todo" and "is_a_stand_in" in entity else key
    room = {"room": entity["area"]} if entity.get("area") else {}
    kind = kind or _TYPES.get(domain, domain)
    return {"type": kind, "entity": f"{domain}.{own}", "name": entity["name"], **room}


def _is_meant(
    entity: Mapping[str, Any], case: Case, rooms: Mapping[str, Mapping[str, str]]
) -> bool:
    slots, room = case.slots, entity.get("area")
    if "name" in slots:
        return bool(entity["name"] == slots["name"])
    if entity["domain"] != _domain(case):
        return False
    if "device_class" in slots and _class_of(entity) != _first(slots["device_class"]):
        return False
    if "floor" in slots:
        return bool(rooms.get(room or "", {}).get("floor") == slots["floor"])
    return "area" not in slots or room == slots["area"]
