"""Mistakes between one part of the house file and another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic import ValidationError

from dobby.devices.declaration import Limits
from dobby.house.device import Device
from dobby.house.document import Place
from dobby.house.energy import Flow, is_metered
from dobby.house.model import House
from dobby.house.scalars import did_you_mean
from dobby.house.sections import Person, Role, SceneStep
from dobby.values.text import folded
from dobby.values.validation_errors import complaint
from dobby.wording import NOTHING, Message, say


class Problem(NamedTuple):
    """A mistake whose line has yet to be looked up."""

    place: Place
    why: Message
    hint: Message = NOTHING


def bad_references(house: House) -> Iterator[Problem]:
    yield from _shared_entities(house)
    yield from _shared_room_names(house)
    yield from _shared_users(house)
    for key, device in house.devices.items():
        yield from _unknown_people(("devices", key, "visible_to"), device.visible_to or (), house)
    for key, group in house.groups.items():
        if key in house.devices:
            yield Problem(("groups", key), say("a device has this id too. Give the group another"))
        yield from _unknown_devices(("groups", key, "devices"), group.devices, house)
    for key, scene in house.scenes.items():
        for index, step in enumerate(scene.steps):
            yield from _step(("scenes", key, "steps", index), step, house)
    for key, person in house.people.items():
        yield from _person(("people", key), person, house)
    if house.voice:
        yield from _person(("voice",), house.voice.person, house)
    for key, server in house.outside.items():
        yield from _unknown_people(("outside", key, "people"), server.people, house)
    yield from _meters(house)


def _meters(house: House) -> Iterator[Problem]:
    named: set[str] = set()
    for flow in Flow:
        place = ("energy", flow.value)
        yield from _unknown_devices(place, house.energy.meters_of(flow), house)
        for key in house.energy.meters_of(flow):
            if key in house.devices and not is_metered(house.devices[key]):
                yield Problem(place, say("{device} reports neither power nor energy", device=key))
            elif key in named:
                why = say("{device} is named twice, so it would be counted twice", device=key)
                yield Problem(place, why)
            named.add(key)


def _unknown_people(place: Place, names: Iterable[str], house: House) -> Iterator[Problem]:
    for name in names:
        if name not in house.people:
            why = say("there is no person “{name}” in this house", name=name)
            yield Problem(place, why, did_you_mean(name, house.people))


def _unknown_devices(place: Place, names: Iterable[str], house: House) -> Iterator[Problem]:
    for name in names:
        if name not in house.devices:
            why = say("there is no device “{name}” in this house", name=name)
            yield Problem(place, why, did_you_mean(name, house.devices))


def _shared_entities(house: House) -> Iterator[Problem]:
    """Two devices on one entity would let the one with looser limits get round the other's."""
    owners: dict[str, str] = {}
    for key, device in house.devices.items():
        for role, entity in device.bound.items():
            if owner := owners.get(entity):
                why = say(
                    "{entity} already belongs to {device}. For a second name, use aliases",
                    entity=entity,
                    device=owner,
                )
                yield Problem(("devices", key, *(("entities", role) if role else ("entity",))), why)
            owners[entity] = owner or key


def _shared_users(house: House) -> Iterator[Problem]:
    for key, person in house.people.items():
        first = house.person_with(person.ha_user) if person.ha_user else None
        if first and first != key:
            why = say(
                "{first} and {second} cannot have the same Home Assistant user",
                first=house.people[first].name,
                second=person.name,
            )
            yield Problem(("people", key, "ha_user"), why)


def _shared_room_names(house: House) -> Iterator[Problem]:
    """A guest's rooms are given by name, so a name must mean one room."""
    owners: dict[str, str] = {}
    for key, room in house.rooms.items():
        for part, names in (("name", (key, room.name)), ("aliases", room.aliases)):
            taken = (name for name in names if owners.setdefault(folded(name), key) != key)
            if name := next(taken, None):
                owner = owners[folded(name)]
                why = say("“{name}” already means the room {room}", name=name, room=owner)
                yield Problem(("rooms", key, part), why)


def _step(place: Place, step: SceneStep, house: House) -> Iterator[Problem]:
    if step.device not in house.groups and step.device not in house.devices:
        why = say("there is no device or group “{name}” in this house", name=step.device)
        yield Problem((*place, "device"), why, did_you_mean(step.device, house.devices))
    for key in house.members(step.device):
        if not (device := house.devices.get(key)):
            continue
        if not (action := device.kind.action(step.action)):
            why = say("{device} has no action “{action}”", device=key, action=step.action)
            hint = did_you_mean(step.action, [it.name for it in device.kind.actions], close=False)
            yield Problem((*place, "action"), why, hint)
            return
        try:
            action.arguments.model_validate(step.arguments)
        except ValidationError as error:
            yield Problem(place, _bad_argument(step.action, error))
            return


def _bad_argument(action: str, error: ValidationError) -> Message:
    first = error.errors()[0]
    why = complaint(first)
    if not first["loc"]:
        return say("for {action}, {why}", action=action, why=why)
    return say("for “{key}” in {action}, {why}", key=str(first["loc"][0]), action=action, why=why)


def _person(place: Place, person: Person, house: House) -> Iterator[Problem]:
    rooms = [room.name for room in house.all_rooms.values()]
    for part, names in (("room", [person.room] if person.room else []), ("rooms", person.rooms)):
        for name in names or ():
            # Home Assistant may have the room, or may lose it. `file_warnings` looks for that.
            if not (house.room_key(name) or house.follow_home_assistant):
                why = say("there is no room “{name}” in this house", name=name)
                yield Problem((*place, part), why, did_you_mean(name, rooms))
    if person.role is Role.OWNER:
        for part in ("rooms", "until", "shared"):
            if getattr(person, part):
                why = say(
                    "an owner can edit the house, so this would not hold. Choose another role"
                )
                yield Problem((*place, part), why)
    for key, limits in person.limits.items():
        yield from _unknown_devices((*place, "limits", key), [key], house)
        if device := house.devices.get(key):
            yield from _limits((*place, "limits", key), limits, device)


def _limits(place: Place, limits: Limits, device: Device) -> Iterator[Problem]:
    own: list[str] = list(device.kind.settings.model_fields) if isinstance(device, Limits) else []
    if not limits.model_fields_set:
        yield Problem(place, say("this limits nothing. Give a limit, or remove the key"))
    for key in sorted(limits.model_fields_set):
        if key not in own:
            why = say("a {type} has no such limit", type=device.kind.label)
            yield Problem((*place, key), why, did_you_mean(key, own, close=False))
        elif isinstance(device, Limits) and (conflict := device.within(limits).impossible()):
            yield Problem((*place, key), conflict)
