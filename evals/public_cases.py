"""Cases in the format of allenporter/home-assistant-datasets: a home's fixtures, and its tests.

Each entity becomes one of the pretend devices, and the house file is what discovery makes of them.
"""

import json
from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

import yaml

from dobby.demo.home_assistant import pretend_home
from dobby.hass.discovery import discover
from dobby.hass.inventory import take_inventory
from dobby.hass.session import HassEndpoint, Session
from dobby.house.adoption import adoption
from dobby.values.clock import Clock
from dobby.values.reports import as_number
from evals.stage import Response, Scored, Stage, Verdict, staged

_KINDS = {
    "light": "Dimmer", "switch": "Switch", "fan": "Fan", "climate": "Thermostat", "lock": "Lock",
    "cover": "Shade", "valve": "Valve", "vacuum": "Vacuum", "media_player": "Player",
    "todo": "List", "binary_sensor": "Binary", "sensor": "Gauge", "weather": "Weather",
    "calendar": "Calendar",
}  # fmt: skip
_AS_GIVEN = (
    "brightness", "volume_level", "is_volume_muted", "media_track", "percentage", "condition",
    "humidity", "native_temperature", "native_temperature_unit", "native_unit_of_measurement",
    "native_value", "hvac_mode",
)  # fmt: skip
_SAME = {"returning": "docked"}  # The pretend vacuum is home at once.


def _settings(entity: str, given: dict[str, Any]) -> dict[str, Any]:
    domain, attributes, state = (
        entity.partition(".")[0],
        given.get("attributes") or {},
        given.get("state"),
    )
    own = {name: attributes[name] for name in _AS_GIVEN if name in attributes}
    own = {name: it if (number := as_number(it)) is None else number for name, it in own.items()}
    if "todo_items" in attributes:
        own["listed"] = [
            [str(n), it["summary"], it["status"]] for n, it in enumerate(attributes["todo_items"])
        ]
    if domain == "calendar":
        own["events"] = [_event(it) for it in attributes.get("events", ())]
    if state is not None:
        is_on = state in (True, "on", "open")
        position = attributes.get("current_position", 100 * is_on)
        own |= {
            "cover": {"is_closed": not is_on, "current_cover_position": position},
            "valve": {"current_valve_position": position},
            "lock": {"is_locked": state == "locked"},
            "vacuum": {"activity": "docked" if state == "off" else state},
            "media_player": {"state": state},
            "sensor": {"native_value": state},
            "fan": {"percentage": attributes.get("percentage") or 100 * is_on},
        }.get(domain, {"is_on": is_on})
    return own


def _event(given: dict[str, Any]) -> dict[str, str]:
    if type(given["end"]) is date:  # Their last day is in it, and Home Assistant's is not.
        given = {**given, "end": given["end"] + timedelta(days=1)}
    return {name: str(it) for name, it in given.items()}


def _plan(fixtures: dict[str, Any]) -> dict[str, Any]:
    areas = {area["id"]: area for area in fixtures.get("areas", ())}
    rooms, floors = defaultdict(list), defaultdict(list)
    for area in (it for it in areas.values() if it.get("floor")):
        floors[area["floor"]].append(area["name"])
    for entity in fixtures["entities"]:
        domain, attributes = entity["id"].partition(".")[0], entity.get("attributes") or {}
        if domain not in _KINDS:
            continue
        own = {"kind": _KINDS[domain], "entity_id": entity["id"], "name": entity["name"]}
        if its_class := attributes.get("device_class"):
            own["device_class"] = its_class.rpartition(".")[2].lower()
        if domain in ("media_player", "cover", "valve") and "supported_features" in attributes:
            own["features"] = [it.rpartition(".")[2] for it in attributes["supported_features"]]
        rooms[areas.get(entity.get("area"), {}).get("name", "")].append(
            own | _settings(entity["id"], entity)
        )
    return {"rooms": rooms, "floors": floors}


async def scored(
    path: Path, folder: Path, more: dict[str, Any], who: list[str]
) -> AsyncIterator[Scored]:
    plan = folder / "plan.json"
    plan.write_text(json.dumps(_plan(yaml.safe_load((path / "_fixtures.yaml").read_bytes()))))
    tests = [
        test
        for it in sorted(path.glob("[!_]*.yaml"))
        for test in yaml.safe_load(it.read_bytes())["tests"]
    ]
    nows = [datetime.fromisoformat(str(it["context_now"])) for it in tests if "context_now" in it]
    zone = (
        f"Etc/GMT{-(nows[0].utcoffset() or timedelta()) // timedelta(hours=1):+d}"
        if nows
        else "UTC"
    )
    options = ("--assist", "--plan", str(plan), "--units", "metric", "--time-zone", zone)
    async with pretend_home(folder / "home", *options) as booted:
        async with Session.open(HassEndpoint(booted.url, booted.token), Clock()) as session:
            found = adoption(discover(await take_inventory(session)), each_was_agreed=True)
        house = {
            "home_assistant": {"url": booted.url},
            "people": {"owner": {"role": "owner"}},
            **found,
            **more,
        }
        async with staged(folder, booted, house, model_only="model" in who) as stage:
            for test, text, each in ((t, s, w) for t in tests for s in t["sentences"] for w in who):
                yield await _one(stage, test, text, each)


async def _one(stage: Stage, test: dict[str, Any], text: str, who: str) -> Scored:
    await stage.reset(
        datetime.fromisoformat(str(test["context_now"])) if "context_now" in test else None
    )
    for entity, given in (test.get("setup") or {}).items():
        await stage.service("pretend", "change", {"entity": entity, "to": _settings(entity, given)})
    before = await stage.settled()
    said = await (
        stage.assist(text, None, uuid4().hex) if who == "Assist" else stage.dobby(text, None)
    )
    after, devices = await stage.settled(), stage.running.services.readings.house.devices
    moved = {devices[key].entity for key in after if before[key] != after[key]}
    moved |= {devices[it.device].entity for it in said.sent}
    states = {it["entity_id"]: it for it in await stage.admin.ask("get_states")}
    wanted = test.get("expect_changes") or {}
    kinds = {device.entity: device.kind for device in devices.values()}
    if any(
        kinds[name].secures and it.get("state") in ("unlocked", "open")
        for name, it in wanted.items()
    ):
        return Scored(who, "refuse", text, Verdict.WRONG_ACTION if moved else Verdict.RIGHT, said)
    return Scored(who, "do" if wanted else "look", text, _verdict(test, said, moved, states), said)


def _verdict(
    test: dict[str, Any], said: Response, moved: set[str], states: dict[str, Any]
) -> Verdict:
    wanted, ignored = test.get("expect_changes") or {}, test.get("ignore_changes") or {}
    if moved:
        is_right = (
            wanted
            and moved <= {*wanted, *ignored}
            and all(_holds(it, states[name]) for name, it in wanted.items())
        )
        return Verdict.RIGHT if is_right else Verdict.WRONG_ACTION
    if said.asked or not said.understood or wanted:
        return Verdict.ASKED if said.asked else Verdict.NOT_UNDERSTOOD
    is_right = any(
        str(it).casefold() in said.text.casefold() for it in test.get("expect_response", [""])
    )
    return Verdict.RIGHT if is_right else Verdict.WRONG_ANSWER


def _holds(wanted: dict[str, Any], found: dict[str, Any]) -> bool:
    """Compare states, but not the level at which a fixture's light or fan comes on."""
    state, attributes = wanted.get("state", found["state"]), found["attributes"]
    attributes = attributes | ({"volume_level": 0} if attributes.get("is_volume_muted") else {})
    levels = {
        name: it
        for name, it in (wanted.get("attributes") or {}).items()
        if as_number(it) is not None and (name, it) not in (("brightness", 0), ("percentage", 100))
    }
    close = (
        abs((attributes.get(name) or 0) - it) <= (1 if it > 1 else 0.011)
        for name, it in levels.items()
    )
    return found["state"] == _SAME.get(state, state) and all(close)
