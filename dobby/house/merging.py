"""The house file merged with what Home Assistant knows. The file's own values always win."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from dobby.devices.parts import roles_of
from dobby.devices.registry import TYPES
from dobby.house.device import Device
from dobby.house.knowledge import Knowledge, KnownEntity, KnownPlace
from dobby.house.model import House, Withheld, by_any_name
from dobby.house.scalars import as_key
from dobby.house.sections import Floor, Group, Room, Scene
from dobby.values.text import folded

BATTERY = "battery"


def merged(written: House, known: Knowledge | None) -> House:
    """The house to run. It is valid whatever Home Assistant calls things."""
    if not written.follow_home_assistant or known is None:
        return written
    places = Places(written, known)
    names, batteries = _DeviceNames(written, places), _batteries(written, known)
    devices = {}
    for key, device in written.devices.items():
        changes: dict[str, Any] = {}
        if entity := known.entities.get(device.entity):
            room = device.room or places.name_of(entity.area)
            changes = {"room": room, **names.of(key, entity)}
            if "hidden" not in device.model_fields_set:
                changes["hidden"] = entity.hidden
        if key in batteries:
            changes["entities"] = {**device.entities, BATTERY: batteries[key]}
        if warnings := known.warning_names.get(key):
            aliases = changes.get("aliases", device.aliases)
            changes["aliases"] = _added(changes.get("name", device.name), aliases, warnings)
        devices[key] = device.model_copy(update=changes).made_by(entity.makes if entity else ())
    rooms = places.rooms_in_use(devices.values())
    return written.with_parts(
        _withheld(written, known), devices=devices, rooms=rooms, floors=places.floors_of(rooms)
    )


def inherited(written: House, known: Knowledge | None, part: str, key: str) -> dict[str, Any]:
    """The keys of a device, a room or a floor that Home Assistant gives, or would give."""
    if not written.follow_home_assistant or known is None:
        return {}
    house, given = merged(written, known), dict[str, Any]()
    if part == "devices" and (entity := known.entities.get(written.devices[key].entity)):
        room = Places(written, known).name_of(entity.area)
        given = {"name": entity.name, "room": room, "hidden": entity.hidden}
    if part in ("devices", "rooms", "floors") and (entry := getattr(house, part).get(key)):
        own = getattr(getattr(written, part).get(key), "aliases", ())
        given["aliases"] = [it for it in entry.aliases if it not in own]
    return given


def place_names_in(written: House) -> set[str]:
    """Every name that the file gives a room or a floor, folded."""
    names = [*written.floors, *written.all_rooms, *_rooms_of_people(written)]
    for place in (*written.all_rooms.values(), *written.floors.values()):
        names += (place.name, *place.aliases)
    names += (room.floor for room in written.rooms.values() if room.floor)
    return set(map(folded, names))


def _rooms_of_people(written: House) -> Iterator[str]:
    for person in written.askers.values():
        yield from filter(None, (person.room, *(person.rooms or ())))


class Places:
    """The file's rooms and floors together with Home Assistant's. A name means one room."""

    def __init__(self, written: House, known: Knowledge) -> None:
        self._written = written
        self._rooms = dict(written.all_rooms)
        self._floors = dict(written.floors)
        self._room_keys = by_any_name(self._rooms)
        self._by_area = {key: self._room_for(area) for key, area in known.areas.items()}
        floors = {key: self._floor_for(floor) for key, floor in known.floors.items()}
        floor_names = by_any_name(self._floors)
        for key, area in known.areas.items():
            room_key = self._by_area[key]
            room = self._rooms[room_key]
            spoken = [it for it in area.aliases if folded(it) not in floor_names]
            free = [
                name
                for name in (area.name, *area.earlier, *spoken)
                if self._room_keys.setdefault(folded(name), room_key) == room_key
            ]
            changes = {
                "aliases": _added(room.name, room.aliases, free),
                "floor": room.floor or floors.get(area.floor or ""),
            }
            self._rooms[room_key] = room.model_copy(update=changes)

    def name_of(self, area: str | None) -> str | None:
        """The name of the room that an area is."""
        return self._rooms[self._by_area[area]].name if area in self._by_area else None

    def key_of(self, name: str | None) -> str | None:
        return self._room_keys.get(folded(name)) if name else None

    def meaning_of(self, name: str) -> str | None:
        """The area that a name means, if it takes Home Assistant to say so."""
        if self._written.room_key(name):
            return None
        key = self.key_of(name)
        return " ".join(sorted(area for area, it in self._by_area.items() if it == key)) or None

    def rooms_in_use(self, devices: Iterable[Device]) -> dict[str, Room]:
        """The file's rooms, and the areas that hold a device or that a person is given."""
        names = (*(device.room for device in devices), *_rooms_of_people(self._written))
        used = {*self._written.all_rooms, *map(self.key_of, names)}
        return {key: room for key, room in self._rooms.items() if key in used}

    def floors_of(self, rooms: dict[str, Room]) -> dict[str, Floor]:
        keys = by_any_name(self._floors)
        used = {keys.get(folded(room.floor)) for room in rooms.values() if room.floor}
        return {k: it for k, it in self._floors.items() if k in used or k in self._written.floors}

    def _room_for(self, area: KnownPlace) -> str:
        written = self._written
        key = self.key_of(area.name) or next(filter(None, map(written.room_key, area.earlier)), "")
        if not key:
            self._rooms[key := as_key(area.name)] = Room.model_construct(name=area.name)
        elif key in written.rooms and not self._is_named_by_the_file(key, area):
            self._rooms[key] = self._rooms[key].model_copy(update={"name": area.name})
        self._room_keys[folded(area.name)] = key
        return key

    def _is_named_by_the_file(self, key: str, area: KnownPlace) -> bool:
        written = self._written
        return (
            written.gives_name("rooms", key)
            or folded(area.name) in map(folded, written.rooms[key].aliases)
            or any(written.room_key(it.room) == key for it in written.devices.values())
        )

    def _floor_for(self, known: KnownPlace) -> str:
        """Add the floor, or join it to the file's. Returns its name."""
        keys = by_any_name(self._floors)
        names = (known.name, *known.earlier)
        key = next((keys[it] for it in map(folded, names) if it in keys), as_key(known.name))
        floor = self._floors.get(key) or Floor.model_construct(name=known.name)
        is_own = self._written.gives_name("floors", key) or known.name in floor.aliases
        name = floor.name if is_own else known.name
        spoken = [it for it in known.aliases if not self.key_of(it)]
        free = [it for it in (*names, *spoken) if keys.get(folded(it), key) == key]
        aliases = _added(name, floor.aliases, free)
        floor = floor.model_copy(update={"name": name, "aliases": aliases})
        self._floors[key] = floor.at_level(known.level)
        return name


class _DeviceNames:
    """Chooses each device's name and aliases. None may take a name that the file has given away."""

    def __init__(self, written: House, places: Places) -> None:
        self._written, self._places = written, places
        entries: list[Scene | Group] = [*written.scenes.values(), *written.groups.values()]
        self._reserved = {folded(name) for it in entries for name in (it.name, *it.aliases)}
        self._given: dict[str, list[str]] = defaultdict(list)  # Devices, by the file's names.
        for key, device in written.devices.items():
            own = (device.name,) if written.gives_name("devices", key) else ()
            for name in (*own, *device.aliases):
                self._given[folded(name)].append(key)

    def of(self, key: str, entity: KnownEntity) -> dict[str, Any]:
        device = self._written.devices[key]
        is_own = self._written.gives_name("devices", key)
        name = device.name if is_own or folded(entity.name) in self._reserved else entity.name
        # "Light" would only make a device that the file names answer for every light.
        is_unlike_its_type = entity.name.casefold() not in device.kind.nouns
        free = [
            it
            for it in (*entity.aliases, *([entity.name] if is_unlike_its_type else []))
            if folded(it) not in self._reserved
            and not self._places.key_of(it)
            and set(self._given.get(folded(it), ())) <= {key}
        ]
        return {"name": name, "aliases": _added(name, device.aliases, free)}


def _batteries(written: House, known: Knowledge) -> dict[str, str]:
    """The battery that each device gains. Of several on one piece of hardware, one gets it."""
    taken = {entity for it in written.devices.values() for entity in it.bound.values()}
    found = {}
    # A private device comes first, so that its battery never shows on a public one.
    for key, device in sorted(written.devices.items(), key=lambda it: it[1].visible_to is None):
        entity = known.entities.get(device.entity)
        if not (entity and entity.battery) or entity.battery in taken:
            continue
        part = roles_of(TYPES[device.type]).get(BATTERY)
        if part and BATTERY not in device.entities and entity.battery.split(".")[0] in part.domains:
            found[key] = entity.battery
            taken.add(entity.battery)
    return found


def _withheld(written: House, known: Knowledge) -> Withheld:
    devices = {(it.person, it.entity) for it in known.device_holds}
    # A device may have been rebound, or an entity given another id in the file.
    devices |= {
        (it.person, written.devices[it.device].entity)
        for it in known.device_holds
        if it.device in written.devices
    }
    rooms = frozenset((it.person, folded(it.name)) for it in known.room_holds)
    return Withheld(frozenset(devices), rooms)


def _added(name: str, aliases: tuple[str, ...], more: Iterable[str]) -> tuple[str, ...]:
    """The aliases, and then those of `more` that say something new."""
    known = {folded(it) for it in (name, *aliases)}
    return (*aliases, *{folded(it): it for it in more if folded(it) not in known}.values())
