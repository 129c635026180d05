"""Everything that Home Assistant has: its entities, with their hardware, rooms and floors."""

import asyncio
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from dobby.hass.phones import APP_PREFIX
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
    id: str = field(default="", compare=False)  # Outlives a change of name.
    level: int | None = None  # A floor's.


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
    aliases: tuple[str, ...] = ()
    category: str | None = None  # "config" or "diagnostic".
    is_hidden: bool = False
    is_named_by_user: bool = False  # Somebody typed the entity's own name.
    translation_key: str | None = None  # What its integration calls it, in any language.
    channel: str | None = None  # Home Assistant's device, if that is a child of the hardware.
    maker: str = ""
    model: str = ""
    is_hardware_named_by_user: bool = False
    is_a_service: bool = False  # Its "hardware" is an account or a program.

    @property
    def domain(self) -> str:
        return self.entity.partition(".")[0]

    @property
    def state_class(self) -> str | None:
        return self.report.word("state_class")

    @property
    def is_auxiliary(self) -> bool:
        """Whether it is diagnostic, a setting, or hidden."""
        return bool(self.category) or self.is_hidden


@dataclass(frozen=True, kw_only=True)
class Resident:
    """One of Home Assistant's persons."""

    entity: str
    name: str
    user_id: str | None
    trackers: tuple[str, ...]
    phones: tuple[str, ...]  # Notify actions, or else entities: "notify.mobile_app_pixel".


@dataclass(frozen=True)
class Inventory:
    """Home Assistant's name, configuration and entities."""

    name: str
    config: Config
    items: list[Item]
    notify_actions: tuple[str, ...] = ()  # The companion app's, without "notify.".
    own_user: str | None = None  # The id of the user whose token this is.
    energy_sources: tuple[Mapping[str, Any], ...] = ()  # The Energy dashboard's, as they came.
    currency: str = ""

    @cached_property
    def by_entity(self) -> dict[str, Item]:
        return {item.entity: item for item in self.items}

    @cached_property
    def by_hardware(self) -> dict[str, list[Item]]:
        """The entities of each piece of hardware. One that has none stands under its own id."""
        found: dict[str, list[Item]] = {}
        for item in self.items:
            found.setdefault(item.hardware or item.entity, []).append(item)
        return found

    def beside(self, item: Item) -> list[Item]:
        """Every entity of its hardware, itself included."""
        return self.by_hardware[item.hardware or item.entity]

    @cached_property
    def residents(self) -> list[Resident]:
        return [self._resident(item) for item in self.items if item.domain == "person"]

    @cached_property
    def phones(self) -> dict[str, str]:
        """How to notify each piece of hardware that runs the companion app."""
        actions = {_letters(it.removeprefix(APP_PREFIX)): it for it in self.notify_actions}
        entities: dict[str, str] = {}
        found: dict[str, str] = {}
        for item in self.items:
            if item.platform != "mobile_app" or not item.hardware:
                continue
            if item.domain == "notify":
                entities[item.hardware] = item.entity
            # The action and the tracker's id are both made from the name that the app gave.
            spellings = (item.entity.partition(".")[2], item.hardware_name)
            if action := next(filter(None, (actions.get(_letters(it)) for it in spellings)), None):
                found.setdefault(item.hardware, f"notify.{action}")
        return found | entities  # An entity leads to its own phone, even if two share a name.

    def _resident(self, item: Item) -> Resident:
        trackers = item.report.words("device_trackers")
        carried = (self.by_entity[it].hardware or "" for it in trackers if it in self.by_entity)
        return Resident(
            entity=item.entity,
            name=item.name,
            user_id=item.report.word("user_id"),
            trackers=trackers,
            phones=tuple(dict.fromkeys(self.phones[it] for it in carried if it in self.phones)),
        )


async def take_inventory(session: Session) -> Inventory:
    registries = (f"config/{name}_registry/list" for name in ("entity", "device", "area", "floor"))
    with _understood():
        config, user, entries, *others = await asyncio.gather(
            *map(session.ask, ("get_config", "auth/current_user", *registries))
        )
        states = await all_states(session)
        entries = await _with_aliases(session, _keyed(entries, "entity_id", dict), states)
        items = _items(states, entries, *others)
        has_phones = any(item.platform == "mobile_app" for item in items)
        return Inventory(
            _name(config.get("location_name")),
            Config.parse(config),
            items,
            await _app_actions(session) if has_phones else (),
            _name(user.get("id")) or None,
            await _energy_sources(session) if "energy" in config.get("components", ()) else (),
            _name(config.get("currency")),
        )


async def _energy_sources(session: Session) -> tuple[Mapping[str, Any], ...]:
    """Any user may read the Energy dashboard's settings. One that was never set up is an error."""
    answer = await session.request_in_time("energy/get_prefs")
    with suppress(*MALFORMED):
        return tuple(answer["result"]["energy_sources"])
    return ()


async def _with_aliases(
    session: Session, entries: dict[str, Any], states: States
) -> dict[str, Any]:
    """The registry's list leaves aliases out. Only an entry that is asked for by id has them."""
    wanted = [entity for entity in entries if entity in states.reports]
    answer = await session.request_in_time("config/entity_registry/get_entries", entity_ids=wanted)
    with suppress(*MALFORMED):
        return entries | _keyed(answer["result"].values(), "entity_id", dict)
    return entries


async def _app_actions(session: Session) -> tuple[str, ...]:
    """There are none if Home Assistant cannot list its actions, as a broken integration causes."""
    answer = await session.request_in_time("get_services")
    with suppress(*MALFORMED):
        return tuple(
            it for it in answer["result"]["notify"] if re.fullmatch(f"{APP_PREFIX}[a-z0-9_]+", it)
        )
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


def _current_name(report: Report, entry: Mapping[str, Any]) -> str:
    """A state keeps its old name until its integration next writes it."""
    shown, typed = _name(report.attributes.get("friendly_name")), _name(entry.get("name"))
    return shown if typed in shown else typed


def _letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", name).casefold())


def _aliases(raw: Mapping[str, Any]) -> tuple[str, ...]:
    aliases = raw["aliases"] if isinstance(raw.get("aliases"), list) else []
    return tuple(dict.fromkeys(filter(None, map(_name, aliases))))


def _area(raw: Mapping[str, Any], floor: Area | None = None) -> Area:
    key = _name(raw.get("area_id") or raw.get("floor_id"))
    level = raw["level"] if isinstance(raw.get("level"), int) else None
    return Area(_name(raw["name"]), tuple(sorted(_aliases(raw))), floor, key, level)


def _keyed(entries: Any, key: str, parse: Callable[[Any], Parsed]) -> dict[str, Parsed]:
    """A registry's entries by their ids, without any that makes no sense."""
    found = {}
    for entry in entries:
        with suppress(*MALFORMED):
            found[entry[key]] = parse(entry)
    return found


def _items(
    states: States, entries: Mapping[str, Any], devices: Any, areas: Any, floors: Any
) -> list[Item]:
    floors = _keyed(floors, "floor_id", _area)
    areas = _keyed(areas, "area_id", lambda it: _area(it, floors.get(it.get("floor_id"))))
    devices = _keyed(devices, "id", dict)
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
                name=_current_name(report, entry)
                or _name(entity.partition(".")[2].replace("_", " ")),
                report=report,
                registry_id=_name(entry.get("id")) or None,
                platform=_name(entry.get("platform")) or None,
                hardware=_name(parent.get("id")) or None,
                hardware_name=_name(parent.get("name_by_user") or parent.get("name")),
                area=areas.get(area) if isinstance(area, str) else None,
                aliases=_aliases(entry),
                category=_name(entry.get("entity_category")) or None,
                is_hidden=bool(entry.get("hidden_by")),
                is_named_by_user=bool(entry.get("name")),
                translation_key=_name(entry.get("translation_key")) or None,
                channel=None if parent is device else _name(device.get("id")),
                maker=_name(parent.get("manufacturer")),
                model=_name(parent.get("model")),
                is_hardware_named_by_user=bool(parent.get("name_by_user")),
                is_a_service=parent.get("entry_type") == "service",
            )
        )
    return items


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
