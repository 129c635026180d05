"""What one person may see of the house. Every page, route and sentence goes through this."""

from datetime import date

from dobby.devices.declaration import Limits
from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.sections import Role
from dobby.house.voice_and_tools import VOICE
from dobby.values.audience import Audience
from dobby.values.decisions import Refusal
from dobby.values.text import folded
from dobby.wording import say

NO_PLACE = Refusal(say("You no longer have a place in this house. Ask an owner."), "person")


def belongs(house: House, person: str, today: date) -> bool:
    found = house.askers.get(person)
    return found is not None and (found.until is None or today <= found.until)


def rooms_of(house: House, person: str) -> set[str] | None:
    """The only rooms that the person may see, or None if they may see the whole house."""
    found = house.askers[person]
    if found.rooms is None and found.role is not Role.GUEST:
        return None
    names = [it for it in found.rooms or () if (person, folded(it)) not in house.withheld.rooms]
    return {key for name in names if (key := house.room_key(name))}


def sees(house: House, person: str, device: Device) -> bool:
    if device.visible_to is not None and person not in device.visible_to:
        return False
    rooms = rooms_of(house, person)
    if rooms is None:
        return True
    is_withheld = (person, device.entity) in house.withheld.devices
    return house.room_key(device.room) in rooms and not is_withheld


def adults_who_see(house: House, *devices: Device) -> list[str]:
    return [
        key
        for key, person in house.people.items()
        if person.grown and all(sees(house, key, it) for it in devices)
    ]


def confidants(house: House, person: str) -> Audience:
    """Who reads this person's private lines. The adults may read what was said aloud."""
    if person != VOICE:
        return Audience.only([person])
    return Audience.only(it for it in adults_who_see(house) if rooms_of(house, it) is None)


def narrowed(house: House, person: str, key: str, device: Device) -> Device:
    limits = house.askers[person].limits.get(key)
    return device.within(limits) if limits and isinstance(device, Limits) else device


def seen_by(house: House, person: str) -> House:
    """The house without what is hidden from the person, and with their limits on its devices."""
    known = person in house.askers
    devices = {
        key: narrowed(house, person, key, device)
        for key, device in house.devices.items()
        if known and sees(house, person, device)
    }
    own = rooms_of(house, person) if known else set()
    groups = {
        key: group.model_copy(update={"devices": members})
        for key, group in house.groups.items()
        if (members := tuple(member for member in group.devices if member in devices))
    }
    scenes = {
        key: scene
        for key, scene in house.scenes.items()
        if any(step.device in devices or step.device in groups for step in scene.steps)
    }
    rooms = {key: room for key, room in house.all_rooms.items() if own is None or key in own}
    return house.with_parts(devices=devices, groups=groups, scenes=scenes, rooms=rooms)
