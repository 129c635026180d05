"""Which device or person each id stands for, remembered after its entry leaves the house file.

The record is keyed by id. When a different device or person takes an id, `since` marks where its
past begins, and whatever was recorded before that is not its own.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.sections import Person
from dobby.house.visibility import rooms_of, sees

# A person has no hardware to be known by, so only a removal that is soon undone keeps their past.
PERSON_RETURNS_WITHIN = timedelta(hours=1)


@dataclass(frozen=True, kw_only=True)
class Visibility:
    """What decided who could see a device."""

    visible_to: tuple[str, ...] | None = None
    room: str | None = None
    # Who could see it, if Home Assistant had a say. There, `room` may come to mean another room.
    seen_by: tuple[str, ...] | None = None

    def opens_to_more(self, device: Device) -> bool:
        """Whether the device was private from somebody whom `device` lets in."""
        if self.visible_to is None:
            return False
        return device.visible_to is None or not set(device.visible_to) <= set(self.visible_to)


class Unbound(NamedTuple):
    """A private entity that the house no longer has."""

    entity: str
    visibility: Visibility
    at: datetime


@dataclass(frozen=True, kw_only=True)
class DeviceIdentity:
    """The device that an id stands for, and the devices that had the id before."""

    entities: tuple[str, ...]  # Its main entity, or the candidates if that was never stored.
    visibility: Visibility
    since: datetime | None = None  # None if no other device has had the id.
    removed: datetime | None = None
    earlier: tuple[tuple[Visibility, datetime], ...] = ()  # Each earlier device, and until when.
    unbound: tuple[Unbound, ...] = ()  # The private entities that the id stood for before.

    def may_differ_from(self, device: Device) -> bool:
        """Whether `device` is another one, unless its entity proves to be the same.

        A changed entity is taken for replaced hardware, unless that would uncover a private past.
        """
        is_swapped = device.entity not in self.entities and self.visibility.opens_to_more(device)
        return self.removed is not None or is_swapped

    def private_entities(self, until: datetime) -> tuple[Unbound, ...]:
        """The device's entities as `Unbound`, if the device is private."""
        entities = self.entities if self.visibility.visible_to else ()
        return tuple(Unbound(it, self.visibility, until) for it in entities)


@dataclass(frozen=True, kw_only=True)
class PersonIdentity:
    """The person that an id stands for."""

    name: str
    role: str
    since: datetime | None = None  # None if nobody else has had the id.
    removed: datetime | None = None


@dataclass(frozen=True)
class Identities:
    """The identity of each device and person that the house has ever had, by id."""

    devices: Mapping[str, DeviceIdentity] = field(default_factory=dict)
    people: Mapping[str, PersonIdentity] = field(default_factory=dict)

    def in_question(self, house: House) -> dict[str, DeviceIdentity]:
        """The devices whose ids may stand for others in this house."""
        return {
            key: it
            for key, it in self.devices.items()
            if key in house.devices and it.may_differ_from(house.devices[key])
        }

    def following(self, house: House, same_devices: Collection[str], now: datetime) -> "Identities":
        """The identities once `house` is applied. `same_devices` are those that were put back."""
        devices = {
            key: replace(it, removed=it.removed or now) for key, it in self.devices.items()
        } | {
            key: _device(it, house, self.devices.get(key), now, is_put_back=key in same_devices)
            for key, it in house.devices.items()
        }
        people = {
            key: replace(it, removed=it.removed or now) for key, it in self.people.items()
        } | {key: _person(it, self.people.get(key), now) for key, it in house.people.items()}
        return Identities(devices, people)

    def reused_since(self, old: "Identities") -> "Identities":
        """The entries of `old` whose ids now stand for another device or person."""
        return Identities(
            {key: it for key, it in old.devices.items() if it.since != self.devices[key].since},
            {key: it for key, it in old.people.items() if it.since != self.people[key].since},
        )

    def person_since(self, person: str) -> datetime | None:
        return self.people[person].since if person in self.people else None

    def is_earlier_device(self, key: str, at: datetime) -> bool:
        """Whether the id stood for a different device at that time."""
        since = self.devices[key].since if key in self.devices else None
        return since is not None and at < since

    def removed_and_hidden(self, house: House, person: str | None) -> set[str]:
        """The removed devices that this person could not see. With None, the private ones."""
        return {
            key
            for key, it in self.devices.items()
            if key not in house.devices
            and not self._could_see(house, person, it.visibility, it.removed)
        }

    def private_entities(self, house: House) -> dict[str, tuple[str, ...]]:
        """Who may see each removed private device if it is put back. Failing anyone, the owners."""
        unbound = [each for it in self.devices.values() for each in it.unbound]
        for it in self.devices.values():
            unbound += it.private_entities(it.removed) if it.removed else ()
        return {
            entity: tuple(
                person
                for person in visibility.visible_to or ()
                if self._could_see(house, person, visibility, at)
            )
            or tuple(house.owners)
            for entity, visibility, at in sorted(unbound, key=lambda it: it.at)
        }

    def hidden_until(self, house: House, person: str | None) -> dict[str, datetime]:
        """For each reused id, until when it stood for a device that this person could not see."""
        return {
            key: until
            for key, it in self.devices.items()
            for visibility, until in it.earlier
            if not self._could_see(house, person, visibility, until)
        }

    def _could_see(
        self, house: House, person: str | None, visibility: Visibility, until: datetime | None
    ) -> bool:
        if person is None:
            return visibility.visible_to is None
        if person not in house.askers:
            return False
        if visibility.visible_to is not None:
            since = self.person_since(person)
            is_a_newcomer = since is not None and until is not None and since >= until
            if is_a_newcomer or person not in visibility.visible_to:
                return False
        if (rooms := rooms_of(house, person)) is None:
            return True
        is_by_room_alone = visibility.seen_by is None and not house.follow_home_assistant
        could_see = is_by_room_alone or person in (visibility.seen_by or ())
        return could_see and house.room_key(visibility.room) in rooms


def _device(
    device: Device, house: House, old: DeviceIdentity | None, now: datetime, *, is_put_back: bool
) -> DeviceIdentity:
    seen_by = None
    if house.follow_home_assistant:
        seen_by = tuple(it for it in house.askers if sees(house, it, device))
    visibility = Visibility(visible_to=device.visible_to, room=device.room, seen_by=seen_by)
    new = DeviceIdentity(entities=(device.entity,), visibility=visibility)
    if old is None:
        return new
    left = old.removed or now
    unbound = (*old.unbound, *old.private_entities(left))
    new = replace(new, unbound=tuple(it for it in unbound if it.entity != device.entity))
    if is_put_back or not old.may_differ_from(device):
        return replace(new, since=old.since, earlier=old.earlier)
    since = max(now, left)  # A clock that is behind must not uncover the earlier device.
    return replace(new, since=since, earlier=(*old.earlier, (old.visibility, since)))


def _person(person: Person, old: PersonIdentity | None, now: datetime) -> PersonIdentity:
    new = PersonIdentity(name=person.name, role=person.role.value)
    if old is None:
        return new
    if old.removed is None:
        return replace(new, since=old.since)
    is_alike = (old.name, old.role) == (new.name, new.role)
    is_put_back = is_alike and now - old.removed <= PERSON_RETURNS_WITHIN
    return replace(new, since=old.since if is_put_back else max(now, old.removed))
