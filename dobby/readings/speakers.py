"""Which of a person's devices speak, when they name a place and not a device."""

from collections import defaultdict
from collections.abc import Collection

from dobby.devices.satellite import SATELLITE
from dobby.devices.speech import ANNOUNCE
from dobby.readings.latest import View
from dobby.wording import say

NO_SPEAKER = say(
    "You have no speaker or voice satellite to announce on. An owner can add one under Admin."
)


def able_to_speak(view: View) -> list[str]:
    """Every device that can announce, or that has yet to say whether it can."""
    return [
        key
        for key, device in view.house.devices.items()
        if (action := device.kind.action(ANNOUNCE))
        and ((report := view[key].report) is None or action.offered(report))
    ]


def speakers_for(view: View, rooms: Collection[str] | None = None) -> list[str]:
    """The devices that speak for these rooms, by their keys, or for the whole house.

    In each room, a satellite that can be reached speaks in place of the speakers. They would talk
    over each other, and one of them is often the satellite's own.
    """
    devices = view.house.devices
    by_room: dict[str | None, list[str]] = defaultdict(list)
    for key in able_to_speak(view):
        room = view.house.room_key(devices[key].room)
        if rooms is None or room in rooms:
            by_room[room].append(key)
    chosen = []
    for room, keys in by_room.items():
        satellites = [
            key
            for key in keys
            if devices[key].type == SATELLITE.name
            and devices[key].is_reached_by_all
            and view[key].reachable
        ]
        chosen += satellites if room and satellites else keys
    return chosen
