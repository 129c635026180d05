"""What set-up proposes for a Home Assistant: its people, its devices and its meters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dobby.hass.discovery import (
    Binding,
    found_device,
    guards_by_hardware,
    is_a_group,
    scene_reader,
    with_its_picture,
)
from dobby.hass.energy_meters import SuggestedEnergy, suggest_energy
from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import lowered
from dobby.hass.plain_names import plain_names
from dobby.hass.vehicles import vehicles
from dobby.house.adoption import FoundDevice
from dobby.house.model import House
from dobby.setup.board import is_off_the_board
from dobby.setup.cards import Card, cards_by_hardware, is_wrapped
from dobby.setup.clutter import clutter, doubles
from dobby.setup.groups import SuggestedGroup, named_groups, stands_for_its_members
from dobby.setup.people import OWNER, SuggestedPerson, residents, suggest_people
from dobby.setup.protection import Household, Protection, protection
from dobby.values.units import Scale
from dobby.wording import NOTHING, Message, say, sentences


@dataclass(frozen=True)
class SuggestedDevice:
    """A device to offer. If it is not ticked, `reason` says why."""

    found: FoundDevice
    is_ticked: bool
    reason: Message = NOTHING
    is_clutter: bool = False  # And not merely waiting for an owner to agree to it by itself.


@dataclass(frozen=True)
class LeftOut:
    """An entity that is neither offered nor a part of anything that is."""

    entity: str
    name: str
    reason: Message


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A whole house. The owner is the first of its people, and its devices are in room order."""

    name: str
    units: Scale
    people: tuple[SuggestedPerson, ...]
    devices: tuple[SuggestedDevice, ...]
    left_out: tuple[LeftOut, ...] = ()
    groups: tuple[SuggestedGroup, ...] = ()
    energy: SuggestedEnergy = field(default_factory=SuggestedEnergy)
    language: str = "en"

    @property
    def ticked(self) -> list[FoundDevice]:
        return [device.found for device in self.devices if device.is_ticked]


def suggest(inventory: Inventory) -> Suggestion:
    people, energy = suggest_people(inventory), suggest_energy(inventory)
    household = _household(inventory, (OWNER,), {it.id: it.name for it in people})
    devices = _devices(inventory, energy, household, None)
    offered = {it.found.entity: it.found for it in devices}
    used = {*offered, *(part for it in offered.values() for part in it.entities.values())}
    groups = _groups(inventory)
    names = {entity: it.name for entity, it in offered.items()}
    return Suggestion(
        name=inventory.name or "Home",
        units=inventory.config.scale,
        language=inventory.config.language,
        people=people,
        devices=devices,
        left_out=tuple(
            LeftOut(
                it.entity, it.name, _why_left_out(it, inventory, is_a_group=it.entity in groups)
            )
            for it in inventory.items
            if it.entity not in used
        ),
        groups=tuple(named_groups(inventory, list(groups.values()), offered.keys(), names)),
        energy=energy,
    )


def suggest_more(inventory: Inventory, house: House) -> tuple[SuggestedDevice, ...]:
    """The devices that set-up would offer, of those that the house lacks."""
    names = {key: person.name for key, person in house.people.items()}
    household = _household(inventory, tuple(house.owners), names)
    return _devices(inventory, suggest_energy(inventory), household, house)


def _household(
    inventory: Inventory, owners: tuple[str, ...], names: Mapping[str, str]
) -> Household:
    ids = {name.casefold(): key for key, name in names.items()}
    phones = {
        tracker.hardware: ids[resident.name.casefold()]
        for resident in inventory.residents
        for tracker in map(inventory.by_entity.get, resident.trackers)
        if tracker and tracker.hardware and resident.name.casefold() in ids
    }
    first_names = {lowered(name).partition(" ")[0]: key for key, name in names.items()}
    return Household(owners, first_names, phones)


def _groups(inventory: Inventory) -> dict[str, Item]:
    hardware = {it.entity: it.hardware for it in inventory.items}
    return {
        it.entity: it
        for it in inventory.items
        if not it.is_hidden and is_a_group(it, hardware)
        if not stands_for_its_members(inventory, it)
    }


def _devices(
    inventory: Inventory, energy: SuggestedEnergy, household: Household, house: House | None
) -> tuple[SuggestedDevice, ...]:
    managed = list(house.devices.values()) if house else []
    bound = {entity for device in managed for entity in device.bound.values()}
    judged = [
        _without_parts(it, bound)
        for it in _judged(inventory, energy, household, house)
        if it.found.entity not in bound
    ]
    # What is ticked is named without the rest, as following will name it.
    kept = {it.entity: it.type for it in managed}
    ticked = {it.found.entity: it.found.type for it in judged if it.is_ticked}
    names = plain_names(inventory, kept | {it.found.entity: it.found.type for it in judged})
    names |= plain_names(inventory, kept | ticked)
    named = (_changed(it, name=names[it.found.entity]) for it in judged)
    return tuple(sorted(named, key=_room_order))


def _judged(
    inventory: Inventory, energy: SuggestedEnergy, household: Household, house: House | None
) -> Iterator[SuggestedDevice]:
    guards, scenes = guards_by_hardware(inventory, house), scene_reader(inventory, house)
    cars = vehicles(inventory)
    nobody = {it.entity for it in inventory.residents} - {it.entity for it in residents(inventory)}
    passed_over = nobody | _groups(inventory).keys()
    hardware = list(cards_by_hardware(inventory, energy.meters, passed_over))
    repeated = {card.item.entity: why for card, why in doubles(_flat(hardware))}
    for together in hardware:
        for card in together:
            item = card.item
            contents = scenes.contents(item.entity) if item.domain == "scene" else None
            if contents and contents.holds_a_way_in:
                continue
            found = found_device(
                Binding(card.kind, item, item.name, card.parts),
                guards.get(item.hardware or ""),
                bool(contents and contents.is_opaque),
            )
            found = with_its_picture(found, inventory)
            is_a_vehicle = item.hardware in cars
            limits = protection(card, together, household, is_a_vehicle=is_a_vehicle)
            reason = repeated.get(item.entity)
            if not is_a_vehicle:
                reason = reason or clutter(card, together)
            device = _suggested(found, limits, limits.objection or reason)
            # Whoever ticks something that was left out expects to see it.
            is_aside = is_off_the_board(card, together, is_a_vehicle=is_a_vehicle)
            yield _changed(device, hidden=device.is_ticked and is_aside)


def _flat(hardware: Sequence[Sequence[Card]]) -> list[Card]:
    return [card for together in hardware for card in together]


def _suggested(found: FoundDevice, limits: Protection, reason: Message | None) -> SuggestedDevice:
    update = {
        "for_adults": found.for_adults or limits.for_adults,
        "destructive": limits.destructive,
        "in_all": limits.in_all,
        "visible_to": limits.visible_to,
    }
    return SuggestedDevice(
        found.model_copy(update=update),
        is_ticked=reason is None and not found.is_adopted_singly,
        reason=sentences(reason or NOTHING, found.warning),
        is_clutter=reason is not None,
    )


def _changed(device: SuggestedDevice, **changes: object) -> SuggestedDevice:
    return replace(device, found=device.found.model_copy(update=changes))


def _without_parts(device: SuggestedDevice, bound: set[str]) -> SuggestedDevice:
    free = {role: it for role, it in device.found.entities.items() if it not in bound}
    return _changed(device, entities=free)


def _room_order(device: SuggestedDevice) -> tuple[bool, str, str, str]:
    found = device.found
    return found.room is None, found.room or "", found.name.casefold(), found.entity


def _why_left_out(item: Item, inventory: Inventory, *, is_a_group: bool) -> Message:
    if item.is_hidden:
        return say("It is hidden in Home Assistant.")
    if item.category:
        return say("Home Assistant marks it as a setting or a diagnostic.")
    if item.report.attributes.get("restored"):
        return say("Home Assistant no longer has anything that provides it.")
    if is_wrapped(item, inventory.beside(item)):
        return say("Another card stands for the same thing.")
    if is_a_group:
        return say("It is a group, and its members have cards of their own.")
    if item.domain == "scene":
        return say("It holds a lock, a garage door, a gate or an alarm.")
    if item.domain == "person":
        return say("It is Dobby's own account.")
    return say("Dobby has no type of device for it.")
