"""What is allowed in a house file, and yet is probably not what was meant."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dobby.house.model import House
from dobby.values.text import folded, listing
from dobby.values.units import Scale
from dobby.wording.figures import figure

_HOTTEST_ROOM_C, _COLDEST_ROOM_F = 45, 32


def doubts(house: House) -> Iterator[str]:
    yield from clashes(house)
    if house.outside and house.model is None:
        yield "Only the AI uses outside tools, and this house has no model."
    for key, server in house.outside.items():
        if "fetch" in server.levels and not server.web:
            yield f"If the tool fetch of {key} reads the web, give it web: true."
    for name, count in Counter(folded(it.name) for it in house.people.values()).items():
        if count > 1:
            yield f"{count} people are called “{name}”, so the thread cannot tell them apart."
    for key, device in house.devices.items():
        ends = getattr(device, "range", None)
        if not (ends and device.kind.field("temperature") and house.units):
            continue
        if ends[0] > _HOTTEST_ROOM_C if house.units is Scale.C else ends[1] < _COLDEST_ROOM_F:
            said = " to ".join(map(figure, ends))
            yield f"The range of {key}, {said}, does not look like °{house.units}."


def namesake(house: House, part: str, key: str | None, name: str, room: str = "") -> str | None:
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
                return f"the {noun} “{entry.name}”"
    return None


def _names(entry: Any) -> Iterable[str]:
    return (entry.name, *getattr(entry, "aliases", ()))


def _shared_names(noun: str, entries: Mapping[str, Any]) -> Iterator[str]:
    named: dict[str, dict[str, str]] = defaultdict(dict)
    for key, entry in entries.items():
        for name in _names(entry):
            named[folded(name)][key] = name
    for keys in named.values():
        if len(keys) > 1:
            spelled = next(iter(keys.values()))
            yield f"“{spelled}” names the {noun} {listing(keys)}. Rename one: words reach only one."


def clashes(house: House) -> Iterator[str]:
    """Names that no sentence could tell apart. In different rooms, the room does."""
    yield from _shared_names("groups", house.groups)
    yield from _shared_names("scenes", house.scenes)
    yield from _shared_names("floors", house.floors)
    named: dict[tuple[str, str | None], dict[str, str]] = defaultdict(dict)
    for key, device in house.devices.items():
        for name in (device.name, *device.aliases):
            named[folded(name), house.room_key(device.room)][key] = name
    groups = {
        folded(name): key for key, it in house.groups.items() for name in (it.name, *it.aliases)
    }
    for (name, room), keys in named.items():
        spelled = next(iter(keys.values()))
        if len(keys) > 1:
            where = f"in the {house.all_rooms[room].name}" if room else "with no room"
            yield (
                f"“{spelled}” names {listing(keys)}, {where}. Rename one, or Dobby must ask which."
            )
        if name in groups:
            yield (
                f"“{spelled}” names the group {groups[name]} as well as {listing(keys)}."
                " Rename one."
            )
