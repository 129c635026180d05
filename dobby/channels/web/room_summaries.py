"""What a room's heading says: its temperature, and what is on."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from dobby.channels.web.cards import Tone, tone
from dobby.devices.registry import TYPES
from dobby.devices.sensors import TEMPERATURE
from dobby.house.device import Device
from dobby.readings.latest import View
from dobby.wording import NOTHING, Message, comma_list, say, verbatim

# Home Assistant gives these thermometers the same class as one on a wall.
_NOT_THE_AIR = re.compile(
    r"(?i)\b(fridge|refrigerator|freezer|oven|grill|meat|probe|water|boiler|tank|flow|return|pipe"
    r"|pool|spa|tub|aquarium|soil|cpu|gpu|processor|disk|drive|device|internal|battery|inverter"
    r"|printer|nozzle|car|dew|target)\b"
)


@dataclass(frozen=True)
class _Share:
    """What one device adds to its room's heading."""

    degrees: float | None
    is_on: bool


class RoomSummaries:
    """One person's room headings. Only the devices given to `note` are checked again."""

    def __init__(self, view: View, rooms: Mapping[str, Sequence[str]]) -> None:
        self._view = view
        self._rooms = rooms
        self._room_of = {key: room for room, keys in rooms.items() for key in keys}
        self._shares: dict[str, _Share] = {}

    def note(self, devices: Iterable[str]) -> dict[str, Message]:
        """Check these devices again, and return the summaries that may have changed, by room."""
        changed = set()
        for key in self._room_of.keys() & devices:  # A hidden device is in no room's heading.
            if (share := self._share(key)) != self._shares.get(key):
                self._shares[key] = share
                changed.add(self._room_of[key])
        return {room: self.of(room) for room in changed}

    def of(self, room: str) -> Message:
        """Return such as "21°C · On: 2 lights, TV"."""
        keys = self._rooms[room]
        self._shares |= {key: self._share(key) for key in keys if key not in self._shares}
        temperature, on = self._temperature(keys), self._what_is_on(keys)
        if temperature and on:
            return say("{temperature} · {devices}", temperature=temperature, devices=on)
        return temperature or on

    def _share(self, key: str) -> _Share:
        device, reading = self._view.house.devices[key], self._view[key]
        degrees = reading.state.get(TEMPERATURE.name)
        is_the_rooms = (
            degrees is not None and _reads_its_room(device) and not reading.is_a_difference
        )
        return _Share(
            degrees if isinstance(degrees, int | float) and is_the_rooms else None,
            _can_be_on(device) and not reading.assumed and tone(device, reading) is Tone.LIVELY,
        )

    def _temperature(self, keys: Sequence[str]) -> Message:
        """A thermometer comes first, since a radiator's valve or a motion sensor runs warm."""
        devices = self._view.house.devices
        for key in sorted(keys, key=lambda key: _rank(devices[key])):
            if (degrees := self._shares[key].degrees) is not None:
                unit = self._view[key].units.get(TEMPERATURE.name)
                return TEMPERATURE.show(degrees, unit, self._view.locale)
        return NOTHING

    def _what_is_on(self, keys: Sequence[str]) -> Message:
        on = [self._view.house.devices[key] for key in keys if self._shares[key].is_on]
        counts = Counter(device.type for device in on)
        listed = {
            device.type: device.kind.counted(counts[device.type])
            if counts[device.type] > 1
            else verbatim(_short_name(device))
            for device in on
        }
        return say("On: {devices}", devices=comma_list(listed.values())) if on else NOTHING


def _reads_its_room(device: Device) -> bool:
    """What is kept out of "all" is not the house's own, like a car's climate in the garage."""
    is_of_the_house = device.room and device.is_reached_by_all
    is_of_the_air = not _NOT_THE_AIR.search(_short_name(device))
    return bool(device.kind.senses_room and is_of_the_house and is_of_the_air)


def _short_name(device: Device) -> str:
    """Under "Kitchen", the kitchen speaker is "speaker"."""
    return re.sub(rf"(?i)^{re.escape(device.room or '')} (?=\D)", "", device.name)


def _rank(device: Device) -> tuple[bool, bool]:
    field = device.kind.field(TEMPERATURE.name)
    return not field or field.secondary, bool(device.kind.actions)


def _can_be_on(device: Device) -> bool:
    """A motion sensor's card lights up, and yet it is not on as a lamp or a washer is."""
    kind = TYPES[device.type]
    return bool(kind.actions or kind.parts)
