"""The check of a Home Assistant scene's members, so that no scene is a way round a rule.

A scene's values cannot be read, so a member with any limit on it refuses the whole scene. No member
is named: the refusal is read by people who may not see that device.
"""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from dobby.devices.declaration import Limits
from dobby.hass.discovery import kind_of, scene_reader
from dobby.hass.inventory import Inventory, Item, take_inventory
from dobby.hass.link import Link
from dobby.house import rights
from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.visibility import rooms_of
from dobby.values.decisions import UNREACHABLE, UNSEEN, Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Request
from dobby.wording import Message, say, sentences

Checkpoint: TypeAlias = Callable[[Request, House], Request | Refusal]

_PATIENCE = 6
_CAUTIOUS_KEYS = ("hands_only", "destructive")


async def look_up_scenes(link: Link) -> Inventory | None:
    """Home Assistant as it is now, or None if it does not say in time."""
    try:
        async with asyncio.timeout(_PATIENCE):
            return await take_inventory(link.session)
    except (Failure, TimeoutError):
        return None


def check_members(
    request: Request, house: House, inventory: Inventory | None, checkpoint: Checkpoint
) -> Refusal | None:
    """Why this scene may not be run for this request. The scene itself has passed `checkpoint`."""
    scene = house.devices[request.device]
    if inventory is None or scene.entity not in inventory.by_entity:
        why = say(
            "Home Assistant did not say what {device} holds, so nothing was sent. Ask again.",
            device=scene.called,
        )
        return Refusal(why, UNREACHABLE)
    reader = scene_reader(inventory, house)
    contents = reader.contents(scene.entity)
    if contents.holds_a_way_in:
        why = say(
            "I won't run {device}: it holds a lock, a garage door, a gate or an alarm, or"
            " something that might open one. Take that out of it in Home Assistant.",
            device=scene.called,
        )
        return Refusal(why, "way_in")
    if contents.is_opaque and (refusal := _as_opaque(request, house, checkpoint)):
        return refusal
    managed = set[str]()
    for key, device in house.devices.items():
        if key == request.device:
            continue
        # One scene does not answer for another that happens to set the same lamp.
        reach = {device.entity} if device.kind.has_members else reader.reach_of(device.entity)
        if reach.isdisjoint(contents.entities):
            continue
        managed |= reach
        verdict = checkpoint(replace(request, device=key), house)
        if refusal := _for_a_managed_member(scene.called, device, verdict):
            return refusal
    others = (inventory.by_entity.get(it) for it in sorted(contents.entities - managed))
    # A group is judged by what is in it.
    ends = [it for it in others if it and len(reader.reach_of(it.entity)) == 1]
    return next(_for_other_members(scene.called, ends, request, house), None)


def _as_opaque(request: Request, house: House, checkpoint: Checkpoint) -> Refusal | None:
    """Hold it to a script's rules, but for any that the house file lifts in so many words."""
    scene = house.devices[request.device]
    unsaid = {key: True for key in _CAUTIOUS_KEYS if key not in scene.model_fields_set}
    devices = {**house.devices, request.device: scene.model_copy(update=unsaid)}
    verdict = checkpoint(request, house.with_parts(devices=devices))
    if not isinstance(verdict, Refusal):
        return None
    unseen = say("I cannot see what {device} does.", device=scene.called)
    return replace(verdict, reason=sentences(unseen, verdict.reason))


def _for_a_managed_member(
    scene: Message, member: Device, verdict: Request | Refusal
) -> Refusal | None:
    if isinstance(verdict, Request):
        return _limited(scene) if verdict.limits or _has_limits(member) else None
    if verdict.rule == UNSEEN:
        return _not_theirs(scene)
    if verdict.rule == "role":
        return _for_adults(scene)
    if verdict.rule == "voice":
        why = say(
            "{device} holds something that a voice may not command. Use its card.", device=scene
        )
    elif verdict.rule == "hands_only":
        why = say(
            "{device} holds something that is hands-only, so words cannot run it. Use its card.",
            device=scene,
        )
    else:
        why = say("{device} holds something that needs a Proceed. Use its card.", device=scene)
    return Refusal(why, verdict.rule)


def _has_limits(device: Device) -> bool:
    settings = device.kind.settings
    return issubclass(settings, Limits) and any(
        getattr(device, key) != field.get_default(call_default_factory=True)
        for key, field in settings.model_fields.items()
    )


def _for_other_members(
    scene: Message, members: list[Item], request: Request, house: House
) -> Iterator[Refusal]:
    """An entity that is not in the house file still has a type and a room."""
    people = request.asker.people
    own_rooms = [rooms for it in people if (rooms := rooms_of(house, it)) is not None]
    for item in members:
        room, kind = house.room_key(item.area.name) if item.area else None, kind_of(item)
        if any(room not in rooms for rooms in own_rooms):
            yield _not_theirs(scene)
        if kind and kind.for_adults and not rights.are_adults(people, house):
            yield _for_adults(scene)


def _not_theirs(scene: Message) -> Refusal:
    why = say("{device} holds something that is not yours to command. Ask an owner.", device=scene)
    return Refusal(why, "members")


def _for_adults(scene: Message) -> Refusal:
    why = say("{device} holds something that only an adult may command. Ask one.", device=scene)
    return Refusal(why, "role")


def _limited(scene: Message) -> Refusal:
    why = say(
        "{device} holds something that has a limit, and I cannot see what it would be set to."
        " Use one of Dobby's own scenes for that.",
        device=scene,
    )
    return Refusal(why, "range")
