"""Everything that Home Assistant has: its entities, with their hardware, rooms and floors."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from dobby.hass.session import MALFORMED, Session
from dobby.hass.wire import Config
from dobby.values.failures import Failure
from dobby.values.reports import Report
from dobby.values.text import scrub


@dataclass(frozen=True)
class Area:
    name: str
    aliases: tuple[str, ...]
    floor: "Area | None" = None


@dataclass(frozen=True, kw_only=True)
class Item:
    entity: str
    name: str
    report: Report
    registry_id: str | None  # Outlives a change of entity id. Not every entity has one.
    platform: str | None
    hardware: str | None  # Home Assistant's device, or its parent if it has one.
    hardware_name: str
    area: Area | None
    backstage: bool  # Diagnostic, a setting, or hidden.

    @property
    def domain(self) -> str:
        return self.entity.partition(".")[0]


@dataclass(frozen=True)
class Inventory:
    name: str
    config: Config
    items: list[Item]


async def take_inventory(session: Session) -> Inventory:
    registries = (f"config/{name}_registry/list" for name in ("entity", "device", "area", "floor"))
    answers = await asyncio.gather(*map(session.ask, ("get_config", "get_states", *registries)))
    with _understood():
        return _parsed(*answers)


async def registry_ids(session: Session, entities: list[str]) -> dict[str, str]:
    entries = await session.ask("config/entity_registry/get_entries", entity_ids=entities)
    with _understood():
        return {scrub(entity): scrub(entry["id"]) for entity, entry in entries.items() if entry}


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except MALFORMED as error:
        raise Failure(f"Home Assistant's registries cannot be read ({error!r:.100}).") from None


def _name(raw: object) -> str:
    return " ".join(scrub(str(raw or ""), 100).split())


def _area(raw: Mapping[str, Any], floor: Area | None = None) -> Area:
    return Area(_name(raw["name"]), tuple(sorted(filter(None, map(_name, raw["aliases"])))), floor)


def _parsed(
    config: Any, states: Any, entries: Any, devices: Any, areas: Any, floors: Any
) -> Inventory:
    floors = {floor["floor_id"]: _area(floor) for floor in floors}
    areas = {area["area_id"]: _area(area, floors.get(area["floor_id"])) for area in areas}
    devices = {device["id"]: device for device in devices}
    entries = {entry["entity_id"]: entry for entry in entries}
    items = []
    for state in states:  # Not the registry, which lacks any entity with no unique id.
        entity, entry = scrub(state["entity_id"]), entries.get(state["entity_id"], {})
        device = devices.get(entry.get("device_id"), {})
        parent = devices.get(device.get("parent_device_id"), device)
        items.append(
            Item(
                entity=entity,
                name=_name(state["attributes"].get("friendly_name"))
                or _name(entity.partition(".")[2].replace("_", " ")),
                report=Report(scrub(state["state"]), state["attributes"]),
                registry_id=_name(entry.get("id")) or None,
                platform=_name(entry.get("platform")) or None,
                hardware=_name(parent.get("id")) or None,
                hardware_name=_name(parent.get("name_by_user") or parent.get("name")),
                area=areas.get(
                    entry.get("area_id") or device.get("area_id") or parent.get("area_id")
                ),
                backstage=bool(entry.get("entity_category") or entry.get("hidden_by")),
            )
        )
    return Inventory(_name(config.get("location_name")), Config.parse(config), items)


async def area_of(session: Session, entity: str | None, device: str | None) -> Area | None:
    """Where a satellite is: its entity's own area, or else its device's."""
    areas, devices, entries = await asyncio.gather(
        session.ask("config/area_registry/list"),
        session.ask("config/device_registry/list"),
        session.ask("config/entity_registry/get_entries", entity_ids=[entity] if entity else []),
    )
    entry = entries.get(entity) or {}
    found: Any = next((it for it in devices if it["id"] == (entry.get("device_id") or device)), {})
    key = entry.get("area_id") or found.get("area_id")
    return next((_area(it) for it in areas if it["area_id"] == key), None)
