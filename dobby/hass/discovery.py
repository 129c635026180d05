"""From Home Assistant's inventory to bindings that an owner might want. It adopts nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from dobby.devices.declaration import DeviceType, Part
from dobby.devices.registry import TYPES
from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import lowered, own_words
from dobby.hass.scene_contents import SceneReader
from dobby.house.adoption import FoundDevice
from dobby.house.model import House
from dobby.values.reports import Report

_HELPERS = ("input_boolean",)  # An automation may do anything when one of these flips.
_COULD_OPEN = ("switch", "button", "select", "number")  # On a lock's or a garage's hardware.
_STATUS = r"\b(status|state|running|operation)\b"
_NOT_OF_THE_CYCLE = re.compile(
    r"\b(door|remote|lock|connect\w*|wi ?fi|node|filter|detergent|softener|salt|rinse aid|tabs"
    r"|battery|delay\w*|sub cycle)\b"
)
_OF_THE_CYCLE = ("program", "remaining")  # Some integrations mark these as diagnostics.


@dataclass
class Binding:
    """A type of device, with the entities that it would bind."""

    kind: DeviceType
    main: Item
    name: str
    parts: dict[str, str] = field(default_factory=dict)


def discover(inventory: Inventory, house: House | None = None) -> list[FoundDevice]:
    bound = {
        e for device in (house.devices.values() if house else ()) for e in device.bound.values()
    }
    guards, scenes = guards_by_hardware(inventory, house), scene_reader(inventory, house)
    contents = {
        it.entity: scenes.contents(it.entity) for it in inventory.items if it.domain == "scene"
    }
    refused = {entity for entity, it in contents.items() if it.holds_a_way_in}
    opaque = {entity for entity, it in contents.items() if it.is_opaque}
    hardware = {it.entity: it.hardware for it in inventory.items}
    by_hardware: dict[str, list[Item]] = defaultdict(list)
    for item in inventory.items:
        if _is_fit_for_a_card(item, hardware) and item.entity not in refused:
            by_hardware[item.hardware or item.entity].append(item)
    finds = [
        found_device(
            binding, guards.get(binding.main.hardware or ""), binding.main.entity in opaque
        )
        for items in by_hardware.values()
        for binding in _bindings(items)
        if bound.isdisjoint((binding.main.entity, *binding.parts.values()))
    ]
    return sorted(
        (with_its_picture(find, inventory) for find in finds),
        key=lambda it: (it.room is None, it.room or "", it.name.casefold(), it.entity),
    )


def with_its_picture(find: FoundDevice, inventory: Inventory) -> FoundDevice:
    """A doorbell with the camera of its own hardware, or else its image. Others are unchanged."""
    if "picture" not in TYPES[find.type].settings.model_fields:
        return find
    beside = inventory.beside(inventory.by_entity[find.entity])
    stills = [it.entity for domain in ("camera", "image") for it in beside if it.domain == domain]
    return find.model_copy(update={"picture": stills[0], "for_adults": True}) if stills else find


def scene_reader(inventory: Inventory, house: House | None = None) -> SceneReader:
    """A reader of Home Assistant's scenes that knows this house's ways in."""
    secured = {it.entity for it in inventory.items if _secures(it, house)}
    return SceneReader(inventory, secured | relays(inventory, house).keys())


def relays(inventory: Inventory, house: House | None) -> dict[str, str]:
    """Return each relay, managed or not, with the name of the lock or door that it might open."""
    guards = guards_by_hardware(inventory, house)
    return {
        item.entity: guard.name
        for item in inventory.items
        if is_a_relay(item) and (guard := guards.get(item.hardware or "")) and guard is not item
    }


def guards_by_hardware(inventory: Inventory, house: House | None) -> dict[str, Item]:
    return {it.hardware: it for it in inventory.items if it.hardware and _secures(it, house)}


def is_a_relay(item: Item) -> bool:
    return item.domain in _COULD_OPEN or item.platform == "switch_as_x"


def is_a_group(item: Item, hardware: Mapping[str, str | None]) -> bool:
    """A light strip lists its own segments as `group_entities`, and is one light all the same."""
    if item.domain == "scene":
        return False
    members = item.report.words("group_entities")
    if item.domain == "light" and item.hardware:
        members = tuple(it for it in members if hardware.get(it, item.hardware) != item.hardware)
    return bool(members or item.report.words("entity_id")) or item.platform == "group"


def _is_fit_for_a_card(item: Item, hardware: Mapping[str, str | None]) -> bool:
    is_left_over = item.report.attributes.get("restored")
    return not (
        item.is_auxiliary or is_a_group(item, hardware) or is_left_over or item.domain in _HELPERS
    )


def _secures(item: Item, house: House | None) -> bool:
    devices = house.devices.values() if house and item.domain == "cover" else ()
    kinds = [kind_of(item), *(device.kind for device in devices if device.entity == item.entity)]
    return any(kind and kind.secures for kind in kinds)


def _class(domain: str, report: Report) -> str:
    return report.device_class or domain


def kind_of(item: Item) -> DeviceType | None:
    if item.domain == "image":  # It is as likely to be a map or a Wi-Fi code as a camera's.
        return None
    kinds = [kind for kind in TYPES.values() if item.domain in kind.domains and not kind.parts]
    its_class, name = _class(item.domain, item.report), item.name.casefold()
    by_class = (kind for kind in kinds if its_class in kind.classes)
    by_name = (kind for kind in kinds if re.search(kind.named, name))
    return (
        next(by_class, None)
        or next(by_name, None)
        or next((k for k in kinds if k.takes_the_rest), None)
    )


def _bindings(items: Sequence[Item]) -> Iterator[Binding]:
    """The bindings for the entities of one piece of hardware."""
    taken: set[str] = set()
    if whole := appliance_of(items):
        taken = {whole.main.entity, *whole.parts.values()}
        yield whole
    for item in items:
        if item.entity not in taken and (its_kind := kind_of(item)):
            yield Binding(its_kind, item, item.name)


def appliance_of(items: Sequence[Item], diagnostics: Sequence[Item] = ()) -> Binding | None:
    """The appliance that one piece of hardware's entities make up, if its name or model says so."""
    if not items or re.search(r"\b(leak|flood)\b", lowered(items[0].hardware_name)):
        return None
    names = (items[0].hardware_name.casefold(), lowered(items[0].model))
    appliances = [it for it in TYPES.values() if it.parts]
    kinds = (it for name in names for it in appliances if re.search(it.named, name))
    return _appliance(kind, items, diagnostics) if (kind := next(kinds, None)) else None


def _plays(item: Item, part: Part) -> bool:
    if part.role in _OF_THE_CYCLE:
        is_a_level = item.report.word("unit_of_measurement") == "%"
        if is_a_level or _NOT_OF_THE_CYCLE.search(own_words(item)):
            return False
    suits = item.report.device_class in part.classes or re.search(part.named, item.name.casefold())
    return bool(suits) and item.domain in part.domains


def _status(items: Sequence[Item]) -> Item | None:
    """The sensor that has the appliance's own name, or else one whose name says status."""
    for item in items:
        is_in_words = item.domain == "sensor" and item.report.device_class in (None, "enum")
        if is_in_words and item.name == item.hardware_name:
            return item
    statuses = (
        it
        for it in items
        if re.search(_STATUS, f"{own_words(it)} {it.report.device_class}")
        and not _NOT_OF_THE_CYCLE.search(own_words(it))
    )
    return next(statuses, None)


def _appliance(
    kind: DeviceType, items: Sequence[Item], diagnostics: Sequence[Item]
) -> Binding | None:
    parts: dict[str, Item] = {}
    for part in kind.parts:
        offered = (*items, *diagnostics) if part.role in _OF_THE_CYCLE else items
        if found := next(
            (it for it in offered if _plays(it, part) and it not in parts.values()), None
        ):
            parts[part.field.name] = found
    rest = [it for it in items if it.domain in kind.domains and it not in parts.values()]
    gauges = (
        it for it in parts.values() if any(it.report.device_class in p.classes for p in kind.parts)
    )
    if (main := _status(rest) or next(gauges, None)) is None:
        return None
    others = {role: it.entity for role, it in parts.items() if it is not main}
    return Binding(kind, main, main.hardware_name, others)


def found_device(binding: Binding, guard: Item | None, is_an_opaque_scene: bool) -> FoundDevice:
    item, area = binding.main, binding.main.area
    floor = area.floor if area else None
    return FoundDevice(
        type=binding.kind.name,
        entity=item.entity,
        entities=binding.parts,
        name=binding.name,
        room=area.name if area else None,
        room_aliases=area.aliases if area else (),
        floor=floor.name if floor else None,
        floor_aliases=floor.aliases if floor else (),
        for_adults=binding.kind.has_picture,
        is_opaque=binding.kind.opaque or is_an_opaque_scene,
        beside=guard.name if guard and is_a_relay(item) and not binding.kind.secures else None,
    )
