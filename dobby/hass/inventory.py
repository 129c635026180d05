"""Everything that Home Assistant has: its entities, with their hardware, rooms and floors."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from dobby.hass.session import Session
from dobby.hass.unsendable import States, all_states
from dobby.hass.wire import MALFORMED, Config
from dobby.values.failures import Failure
from dobby.values.reports import Report
from dobby.values.text import scrub
from dobby.wording import say

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class Area:
    """A room or a floor in Home Assistant's registries."""

    name: str
    aliases: tuple[str, ...]
    floor: "Area | None" = None


@dataclass(frozen=True, kw_only=True)
class Item:
    """One entity, with what the registries say of it."""

    entity: str
    name: str
    report: Report
    registry_id: str | None  # Outlives a change of entity id. Not every entity has one.
    platform: str | None
    hardware: str | None  # Home Assistant's device, or its parent if it has one.
    hardware_name: str
    area: Area | None
    is_auxiliary: bool  # Diagnostic, a setting, or hidden.

    @property
    def domain(self) -> str:
        return self.entity.partition(".")[0]


@dataclass(frozen=True)
class Inventory:
    """Home Assistant's name, configuration and entities."""

    name: str
    config: Config
    items: list[Item]
    energy_sources: tuple[Mapping[str, Any], ...] = ()  # The Energy dashboard's, as they came.
    currency: str = ""


async def take_inventory(session: Session) -> Inventory:
    registries = (f"config/{name}_registry/list" for name in ("entity", "device", "area", "floor"))
    with _understood():
        answers = await asyncio.gather(*map(session.ask, ("get_config", *registries)))
        inventory = _parsed(await all_states(session), *answers)
        sources = await _energy_sources(session, answers[0])
    return replace(inventory, energy_sources=sources, currency=_name(answers[0].get("currency")))


async def _energy_sources(session: Session, config: Any) -> tuple[Mapping[str, Any], ...]:
    """Any user may read the Energy dashboard's settings. One that was never set up is an error."""
    if "energy" in config.get("components", ()):
        answer = await session.request_in_time("energy/get_prefs")
        with suppress(*MALFORMED):
            return tuple(answer["result"]["energy_sources"])
    return ()


async def registry_ids(session: Session, entities: list[str]) -> dict[str, str]:
    entries = await session.ask("config/entity_registry/get_entries", entity_ids=entities)
    with _understood():
        return {
            entity: scrub(entry["id"])
            for entity, entry in entries.items()
            if isinstance(entry, dict) and isinstance(entry.get("id"), str)
        }


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except MALFORMED as error:
        raise Failure(
            say("Home Assistant's registries cannot be read ({error}).", error=repr(error)[:100])
        ) from None


def _name(raw: object) -> str:
    return " ".join(scrub(str(raw or ""), 100).split())


def _area(raw: Mapping[str, Any], floor: Area | None = None) -> Area:
    aliases = raw["aliases"] if isinstance(raw.get("aliases"), list) else []
    return Area(_name(raw["name"]), tuple(sorted(filter(None, map(_name, aliases)))), floor)


def _keyed(entries: Any, key: str, parse: Callable[[Any], Parsed]) -> dict[str, Parsed]:
    """A registry's entries by their ids, without any that makes no sense."""
    found = {}
    for entry in entries:
        with suppress(*MALFORMED):
            found[entry[key]] = parse(entry)
    return found


def _parsed(
    states: States, config: Any, entries: Any, devices: Any, areas: Any, floors: Any
) -> Inventory:
    floors = _keyed(floors, "floor_id", _area)
    areas = _keyed(areas, "area_id", lambda it: _area(it, floors.get(it.get("floor_id"))))
    devices, entries = _keyed(devices, "id", dict), _keyed(entries, "entity_id", dict)
    items = []
    # From the states and not the registry, which lacks any entity with no unique id.
    for entity, report in states.reports.items():
        entry = entries.get(entity, {})
        device = devices.get(str(entry.get("device_id")), {})
        parent = devices.get(str(device.get("parent_device_id")), device)
        area = entry.get("area_id") or device.get("area_id") or parent.get("area_id")
        items.append(
            Item(
                entity=entity,
                name=_name(report.attributes.get("friendly_name"))
                or _name(entity.partition(".")[2].replace("_", " ")),
                report=report,
                registry_id=_name(entry.get("id")) or None,
                platform=_name(entry.get("platform")) or None,
                hardware=_name(parent.get("id")) or None,
                hardware_name=_name(parent.get("name_by_user") or parent.get("name")),
                area=areas.get(area) if isinstance(area, str) else None,
                is_auxiliary=bool(entry.get("entity_category") or entry.get("hidden_by")),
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
