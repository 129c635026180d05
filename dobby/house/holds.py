"""Keeping a change in Home Assistant from widening what anybody may see or do.

The house before a change is compared with the house after it, so this holds however the change
came about: a move, a rename, an alias, or several at once.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from dobby.house.ai_limits import sounds_hot_or_wet
from dobby.house.knowledge import DeviceHold, Hold, Knowledge, RoomHold
from dobby.house.merging import Places, merged
from dobby.house.model import House
from dobby.house.visibility import rooms_of, sees


class Widening(NamedTuple):
    """What one change in Home Assistant would show to one person, if an owner agreed."""

    person: str
    since: datetime
    rooms: tuple[str, ...]  # Their names.
    devices: tuple[str, ...]


def guarded(written: House, old: Knowledge | None, new: Knowledge, now: datetime) -> Knowledge:
    """`new`, with a hold on whatever it would show somebody that `old` did not."""
    before, new = merged(written, old), still_held(written, new)
    was, places = Places(written, old or Knowledge()), Places(written, new)
    room_holds = [
        RoomHold(person=person, since=now, name=name, area=area)
        for person in _kept_to_rooms(written)
        for name in written.askers[person].rooms or ()
        if (area := places.meaning_of(name)) and area != was.meaning_of(name)
    ]
    new = new.model_copy(update={"room_holds": (*new.room_holds, *room_holds)})
    after = merged(written, new)
    device_holds = [
        DeviceHold(
            person=person,
            since=now,
            device=key,
            entity=written.devices[key].entity,
            written_room=written.devices[key].room,
        )
        for person in _kept_to_rooms(written)
        for key in sorted(_seen(after, person) - _seen(before, person))
    ]
    changes = {
        "device_holds": (*new.device_holds, *device_holds),
        "warning_names": {**new.warning_names, **dict(_lost_warnings(before, after))},
    }
    return new.model_copy(update=changes)


def still_held(written: House, known: Knowledge) -> Knowledge:
    """Without the holds that hold nothing back, or that an owner has overruled in the file."""
    people, places = _kept_to_rooms(written), Places(written, known)
    room_holds = tuple(
        it
        for it in known.room_holds
        if it.person in people
        and it.name in (written.askers[it.person].rooms or ())
        and places.meaning_of(it.name) == it.area
    )
    free = merged(written, known.model_copy(update={"device_holds": (), "room_holds": room_holds}))
    device_holds = tuple(
        hold
        for hold in known.device_holds
        if hold.person in people
        and any(
            device.room == hold.written_room and sees(free, hold.person, free.devices[key])
            for key, device in written.devices.items()
            if key == hold.device or device.entity == hold.entity
        )
    )
    warnings = {key: it for key, it in known.warning_names.items() if key in written.devices}
    return known.model_copy(
        update={"room_holds": room_holds, "device_holds": device_holds, "warning_names": warnings}
    )


def released(known: Knowledge, person: str, since: datetime) -> Knowledge:
    """Without the holds that one change put on one person."""

    def stays(hold: Hold) -> bool:
        return (hold.person, hold.since) != (person, since)

    return known.model_copy(
        update={
            "device_holds": tuple(filter(stays, known.device_holds)),
            "room_holds": tuple(filter(stays, known.room_holds)),
        }
    )


def widenings(written: House, known: Knowledge | None) -> list[Widening]:
    """What waits for an owner's agreement."""
    if not (written.follow_home_assistant and known and (known.room_holds or known.device_holds)):
        return []
    house, found = merged(written, known), []
    holds: tuple[Hold, ...] = (*known.room_holds, *known.device_holds)
    for person, since in dict.fromkeys((it.person, it.since) for it in holds):
        if person not in written.askers:
            continue
        agreed = merged(written, released(known, person, since))
        rooms = (rooms_of(agreed, person) or set()) - (rooms_of(house, person) or set())
        names = tuple(sorted(agreed.all_rooms[key].name for key in rooms))
        devices = tuple(sorted(_seen(agreed, person) - _seen(house, person)))
        if names or devices:
            found.append(Widening(person, since, names, devices))
    return found


def _kept_to_rooms(house: House) -> list[str]:
    return [person for person in house.askers if rooms_of(house, person) is not None]


def _seen(house: House, person: str) -> set[str]:
    return {key for key, device in house.devices.items() if sees(house, person, device)}


def _lost_warnings(before: House, after: House) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A heater that is shown as a light stays out of trust windows when it is renamed."""
    for key, device in after.devices.items():
        old = before.devices[key]
        warnings = [it for it in (old.name, *old.aliases) if sounds_hot_or_wet(it)]
        names = (device.name, device.entity, *device.aliases)
        if device.kind.routine and warnings and not any(map(sounds_hot_or_wet, names)):
            yield key, (warnings[0],)
