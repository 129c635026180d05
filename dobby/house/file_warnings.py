"""What is allowed in a house file, and yet is probably not what was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from dobby.house.model import House
from dobby.values.text import folded
from dobby.values.units import Scale
from dobby.wording import Message, all_of, say

_HOTTEST_ROOM_C, _COLDEST_ROOM_F = 45, 32
_MOST_QUIET_HOURS = 16
_DESCRIBED: dict[str, Callable[[str], Message]] = {
    "device": lambda name: say("the device “{name}”", name=name),
    "group": lambda name: say("the group “{name}”", name=name),
    "scene": lambda name: say("the scene “{name}”", name=name),
    "floor": lambda name: say("the floor “{name}”", name=name),
    "person": lambda name: say("the person “{name}”", name=name),
}


def warnings_about(house: House) -> Iterator[Message]:
    yield from house.left_out
    yield from clashes(house)
    yield from _unknown_rooms(house)
    yield from _unlikely_users(house)
    yield from _fractional_volumes(house)
    yield from _long_quiet_hours(house)
    if house.outside and house.model is None:
        yield say("Only the AI uses outside tools, and this house has no model.")
    for key, server in house.outside.items():
        if "fetch" in server.levels and not server.web:
            yield say("If the tool fetch of {server} reads the web, give it web: true.", server=key)
    for name, count in Counter(folded(it.name) for it in house.people.values()).items():
        if count > 1:
            yield say(
                "{count} people are called “{name}”, so the thread cannot tell them apart.",
                count=count,
                name=name,
            )
    for key, device in house.devices.items():
        ends = getattr(device, "range", None)
        if not (ends and device.kind.field("temperature") and house.units):
            continue
        if ends[0] > _HOTTEST_ROOM_C if house.units is Scale.C else ends[1] < _COLDEST_ROOM_F:
            yield say(
                "The range of {device}, {low} to {high}, does not look like °{scale}.",
                device=key,
                low=ends[0],
                high=ends[1],
                scale=house.units.value,
            )


def _unknown_rooms(house: House) -> Iterator[Message]:
    """Only a house that follows Home Assistant can have any."""
    for person in house.askers.values():
        for name in dict.fromkeys((person.room, *(person.rooms or ()))):
            if name and not house.room_key(name):
                yield say(
                    "{person} is given the room “{name}”, which is not in the house file,"
                    " and which Dobby has not seen in Home Assistant.",
                    person=person.name,
                    name=name,
                )


def _unlikely_users(house: House) -> Iterator[Message]:
    for person in house.people.values():
        if person.ha_user and not re.fullmatch(r"[0-9a-f]{32}", person.ha_user):
            yield say(
                "The ha_user of {person}, “{user}”, is not a user's id in Home Assistant, which has"
                " 32 digits and small letters.",
                person=person.name,
                user=person.ha_user,
            )


def _fractional_volumes(house: House) -> Iterator[Message]:
    """Home Assistant's volumes run from 0 to 1, so people copy those."""
    own = (it for person in house.askers.values() for it in person.limits.items())
    for key, limits in (*house.devices.items(), *own):
        if 0 < (getattr(limits, "max_volume", None) or 0) < 1:
            yield say("A max_volume for {device} is under 1, but volumes run to 100.", device=key)


def _long_quiet_hours(house: House) -> Iterator[Message]:
    """With no am or pm, "10:00 to 7:00" is read on the 24-hour clock."""
    own = (person.quiet_hours for person in house.people.values())
    for hours in (house.quiet_hours, house.announcements.quiet_hours, *own):
        if hours and (hours.end.hour - hours.start.hour) % 24 > _MOST_QUIET_HOURS:
            yield say(
                "The quiet hours from {start} to {end} take most of the day. Is a pm missing?",
                start=hours.start.isoformat("minutes"),
                end=hours.end.isoformat("minutes"),
            )


def namesake(house: House, part: str, key: str | None, name: str, room: str = "") -> Message | None:
    """Return the other entry that words could not tell from one of this name, if there is one.

    `room` is a device's. The entry is described for a sentence: "the group “reading corner”".
    """

    def room_id(named: str | None) -> str:
        return house.room_key(named) or folded(named or "")

    devices = {
        other: it
        for other, it in house.devices.items()
        if part == "groups" or room_id(it.room) == room_id(room)
    }
    rivals: dict[str, dict[str, Mapping[str, Any]]] = {
        "devices": {"device": devices, "group": house.groups},
        "groups": {"group": house.groups, "device": devices},
        "scenes": {"scene": house.scenes},
        "floors": {"floor": house.floors},
        "people": {"person": house.people},
    }
    for noun, entries in rivals.get(part, {}).items():
        for other, entry in entries.items():
            if other != key and folded(name) in map(folded, _names(entry)):
                return _DESCRIBED[noun](entry.name)
    return None


def _names(entry: Any) -> Iterable[str]:
    return (entry.name, *getattr(entry, "aliases", ()))


def _shared_names(entries: Mapping[str, Any]) -> Iterator[tuple[str, Message]]:
    """Each name that several entries have, with a list of their ids."""
    named: dict[str, dict[str, str]] = defaultdict(dict)
    for key, entry in entries.items():
        for name in _names(entry):
            named[folded(name)][key] = name
    for keys in named.values():
        if len(keys) > 1:
            yield next(iter(keys.values())), all_of(keys)


def clashes(house: House) -> Iterator[Message]:
    """Names that no sentence could tell apart. Devices in different rooms may share a name."""
    for name, ids in _shared_names(house.groups):
        yield say(
            "“{name}” names the groups {ids}. Rename one: words reach only one.", name=name, ids=ids
        )
    for name, ids in _shared_names(house.scenes):
        yield say(
            "“{name}” names the scenes {ids}. Rename one: words reach only one.", name=name, ids=ids
        )
    for name, ids in _shared_names(house.floors):
        yield say(
            "“{name}” names the floors {ids}. Rename one: words reach only one.", name=name, ids=ids
        )
    yield from _device_clashes(house)


def _device_clashes(house: House) -> Iterator[Message]:
    named: dict[tuple[str, str | None], dict[str, str]] = defaultdict(dict)
    for key, device in house.devices.items():
        for name in (device.name, *device.aliases):
            named[folded(name), house.room_key(device.room)][key] = name
    groups = {
        folded(name): key for key, it in house.groups.items() for name in (it.name, *it.aliases)
    }
    for (name, room), keys in named.items():
        spelled, ids = next(iter(keys.values())), all_of(keys)
        if len(keys) > 1 and room:
            yield say(
                "“{name}” names {ids}, in the {room}. Rename one, or Dobby must ask which.",
                name=spelled,
                ids=ids,
                room=house.all_rooms[room].name,
            )
        elif len(keys) > 1:
            yield say(
                "“{name}” names {ids}, with no room. Rename one, or Dobby must ask which.",
                name=spelled,
                ids=ids,
            )
        if name in groups:
            yield say(
                "“{name}” names the group {group} as well as {ids}. Rename one.",
                name=spelled,
                group=groups[name],
                ids=ids,
            )
