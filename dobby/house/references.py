"""Mistakes between one part of the house file and another."""

from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from dobby.devices.declaration import Limits
from dobby.house.document import Place
from dobby.house.model import House
from dobby.house.scalars import did_you_mean
from dobby.house.sections import Device, Person, Role, SceneStep
from dobby.values.text import folded
from dobby.values.validation_errors import complaint

Found = Iterator[tuple[Place, str]]


def loose_ends(house: House) -> Found:
    yield from _shared_entities(house)
    yield from _shared_room_names(house)
    for key, device in house.devices.items():
        yield from _strangers(
            ("devices", key, "visible_to"), device.visible_to or (), house.people, "person"
        )
    for key, group in house.groups.items():
        if key in house.devices:
            yield ("groups", key), "a device has this id too. Give the group another"
        yield from _strangers(("groups", key, "devices"), group.devices, house.devices, "device")
    for key, scene in house.scenes.items():
        for index, step in enumerate(scene.steps):
            yield from _step(("scenes", key, "steps", index), step, house)
    for key, person in house.people.items():
        yield from _person(("people", key), person, house)
    if house.voice:
        yield from _person(("voice",), house.voice.person, house)
    for key, server in house.outside.items():
        yield from _strangers(("outside", key, "people"), server.people, house.people, "person")


def _strangers(place: Place, names: Iterable[str], known: Iterable[str], what: str) -> Found:
    for name in names:
        if name not in known:
            yield place, f"there is no {what} “{name}” in this house. {did_you_mean(name, known)}"


def _shared_entities(house: House) -> Found:
    """Two devices on one entity would let the one with looser limits get round the other's."""
    owners: dict[str, str] = {}
    for key, device in house.devices.items():
        for role, entity in device.bound.items():
            if owner := owners.get(entity):
                why = f"{entity} already belongs to {owner}. For a second name, use aliases"
                yield ("devices", key, *(("entities", role) if role else ("entity",))), why
            owners[entity] = owner or key


def _shared_room_names(house: House) -> Found:
    """A guest's rooms are given by name, so a name must mean one room."""
    owners: dict[str, str] = {}
    for key, room in house.rooms.items():
        for part, names in (("name", (key, room.name)), ("aliases", room.aliases)):
            taken = (n for n in names if owners.setdefault(folded(n), key) != key)
            if name := next(taken, None):
                yield (
                    ("rooms", key, part),
                    f"“{name}” already means the room {owners[folded(name)]}",
                )


def _step(place: Place, step: SceneStep, house: House) -> Found:
    if step.device not in house.groups:
        yield from _strangers((*place, "device"), [step.device], house.devices, "device or group")
    for key in house.members(step.device):
        if not (device := house.devices.get(key)):
            continue
        if not (action := device.kind.action(step.action)):
            mend = did_you_mean(step.action, [it.name for it in device.kind.actions], close=False)
            yield (*place, "action"), f"{key} has no action “{step.action}”. {mend}"
            return
        try:
            action.arguments.model_validate(step.arguments)
        except ValidationError as error:
            problem = error.errors()[0]
            name = f"“{problem['loc'][0]}” in " if problem["loc"] else ""
            yield place, f"for {name}{step.action}, {complaint(problem)}"
            return


def _person(place: Place, person: Person, house: House) -> Found:
    rooms = [room.name for room in house.all_rooms.values()]
    for part, names in (("room", [person.room] if person.room else []), ("rooms", person.rooms)):
        unknown = [name for name in names or () if not house.room_key(name)]
        yield from _strangers((*place, part), unknown, rooms, "room")
    if person.role is Role.OWNER:
        for part in ("rooms", "until", "shared"):
            if getattr(person, part):
                yield (
                    (*place, part),
                    "an owner can edit the house, so this would not hold. Choose another role",
                )
    for key, limits in person.limits.items():
        yield from _strangers((*place, "limits", key), [key], house.devices, "device")
        if device := house.devices.get(key):
            yield from _limits((*place, "limits", key), limits, device)


def _limits(place: Place, limits: Limits, device: Device) -> Found:
    own: list[str] = list(device.kind.settings.model_fields) if isinstance(device, Limits) else []
    if not limits.model_fields_set:
        yield place, "this limits nothing. Give a limit, or remove the key"
    for key in sorted(limits.model_fields_set):
        if key not in own:
            mend = did_you_mean(key, own, close=False)
            yield (*place, key), f"a {device.kind.label} has no such limit. {mend}"
        elif isinstance(device, Limits) and (why := device.within(limits).impossible()):
            yield (*place, key), why
