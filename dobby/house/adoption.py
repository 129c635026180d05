"""A binding that discovery has found, and the change to the house file that would adopt it."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from dobby.devices.registry import TYPES
from dobby.house.editing import Patch
from dobby.house.model import House
from dobby.house.scalars import as_key
from dobby.values.failures import Failure
from dobby.values.text import folded
from dobby.wording import NOTHING, Message, say, sentences, the

OPAQUE_WARNING = say("Dobby cannot see what it does. It could do anything, even unlock a door.")


class FoundDevice(BaseModel, frozen=True):
    """A device that Home Assistant has and the house file does not."""

    type: str
    entity: str
    entities: dict[str, str] = {}
    name: str
    room: str | None = None
    room_aliases: tuple[str, ...] = ()
    floor: str | None = None
    floor_aliases: tuple[str, ...] = ()
    beside: str | None = None  # A lock, garage or alarm on the same hardware, which it might open.
    picture: str | None = None  # A doorbell's camera.
    is_opaque: bool = False  # Dobby cannot see what it does: a script, a button or such a scene.
    visible_to: tuple[str, ...] = ()  # If it was private when it was last in the house.
    for_adults: bool = False
    destructive: bool = False
    hidden: bool = False
    in_all: bool | None = None  # None leaves it to the type.
    is_renamed: bool = False  # An owner typed the name, so it does not follow Home Assistant's.

    def renamed(self, name: str) -> "FoundDevice":
        if name == self.name:
            return self
        return self.model_copy(update={"name": name, "is_renamed": True})

    @property
    def title(self) -> Message:
        """Such as "Lamp (light, Kitchen)"."""
        label = TYPES[self.type].label
        if self.room:
            return say("{name} ({type}, {room})", name=self.name, type=label, room=self.room)
        return say("{name} ({type})", name=self.name, type=label)

    @property
    def warning(self) -> Message:
        return sentences(
            OPAQUE_WARNING if self.is_opaque else NOTHING,
            relay_warning(self.beside) if self.beside else NOTHING,
        )

    @property
    def is_adopted_singly(self) -> bool:
        """Whether an owner must agree to this one by itself, having read its `warning`."""
        return self.is_opaque or bool(self.beside)


def relay_warning(beside: str) -> Message:
    return say("It is on the same hardware as {device}, and might open it.", device=the(beside))


def adoption(
    finds: Iterable[FoundDevice],
    house: House | None = None,
    *,
    each_was_agreed: bool = False,
    follows: bool = False,
) -> Patch:
    """The change that adds these devices, with any rooms and floors that the house lacks.

    Names and rooms are left out for a house that follows Home Assistant, or they would stop
    following. `follows` says so of a house that has no file yet.
    """
    follows = house.follow_home_assistant if house else follows
    finds, taken = list(finds), {*house.devices, *house.groups} if house else set[str]()
    if (
        len(finds) > 1
        and not each_was_agreed
        and (risky := next((find for find in finds if find.is_adopted_singly), None))
    ):
        alone = say("{name} can only be added by itself.", name=risky.name)
        raise Failure(sentences(alone, risky.warning))
    devices, rooms, floors = {}, {}, {}
    # A name may mean only one room, so an alias that is anybody's name is left out.
    spoken = {folded(name) for find in finds for name in (find.room, find.floor) if name}
    known = {folded(room.floor) for room in house.rooms.values() if room.floor} if house else set()

    def fresh(aliases: Iterable[str]) -> list[str]:
        kept = [
            it for it in aliases if folded(it) not in spoken and not (house and house.room_key(it))
        ]
        spoken.update(map(folded, kept))
        return kept

    placed, names = set[str](), Counter(folded(find.name) for find in finds)
    for find in finds:
        taken.add(
            key := free_id(
                _slug(find, shared=names[folded(find.name)] > 1 or id_from(find.name) in taken),
                taken,
            )
        )
        devices[key] = _given(
            type=find.type,
            entity=find.entity,
            entities=find.entities,
            name=(find.is_renamed if follows else find.name != key.replace("_", " ")) and find.name,
            room=not follows and find.room,
            hands_only=find.is_adopted_singly,
            destructive=find.is_opaque or find.destructive,
            hidden=find.hidden,
            picture=find.picture,
            for_adults=find.for_adults,
            visible_to=list(find.visible_to),
        )
        if find.in_all is not None:
            devices[key]["in_all"] = find.in_all
        if follows:
            continue
        if not find.room or folded(find.room) in placed or (house and house.room_key(find.room)):
            continue
        placed.add(folded(find.room))
        if room := _given(floor=find.floor, aliases=fresh(find.room_aliases)):
            rooms[find.room] = room
        if (
            find.floor
            and folded(find.floor) not in known
            and (aliases := fresh(find.floor_aliases))
        ):
            floors[find.floor] = {"aliases": aliases}
    return _given(floors=floors, rooms=rooms, devices=devices)


def free_id(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted}_{number}" for number in range(2, len(taken) + 3))
    return next(key for key in (wanted, *numbered) if key not in taken)


def id_from(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", as_key(name))))[:56]


def _slug(find: FoundDevice, *, shared: bool) -> str:
    needs_room = shared and find.room and folded(find.room) not in folded(find.name)
    return id_from(f"{find.room} {find.name}" if needs_room else find.name) or find.type


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
