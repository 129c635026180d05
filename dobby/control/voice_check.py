"""The check of what a spoken command would really reach, whatever the house file calls it.

A "light" may be a relay on the garage's opener, or a group with the boiler's plug in it. Only Home
Assistant knows that, so it is asked at each command. No member is named, since anybody may hear.
"""

import re

from dobby.hass.discovery import is_a_relay, kind_of, scene_reader
from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import stands_as
from dobby.house import rights
from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.voice_and_tools import VOICE, is_open_to_a_voice
from dobby.house.ways_in import says_a_way_in
from dobby.values.decisions import UNREACHABLE, Refusal
from dobby.values.requests import Request
from dobby.wording import say

_NO_RELAY_STANDS_AS = ("media_player", "todo", "vacuum", "lawn_mower", "assist_satellite")
_WATER_OR_AN_ALARM = re.compile(
    r"(?i)\b(valves?|stopcock|sprinklers?|irrigation|water (main|supply)|alarm|siren)\b"
)


def needs_looking_up(request: Request, house: House) -> bool:
    device = house.devices.get(request.device)
    if request.asker.person != VOICE or device is None:
        return False
    return device.entity.partition(".")[0] not in _NO_RELAY_STANDS_AS


def check_reach(request: Request, house: House, inventory: Inventory | None) -> Refusal | None:
    """Why this spoken request, which has passed the checkpoint, may not be sent."""
    device = house.devices[request.device]
    if inventory is None:
        why = say(
            "Home Assistant did not say what {device} is wired to, so nothing was sent. Ask again.",
            device=device.called,
        )
        return Refusal(why, UNREACHABLE)
    reader = scene_reader(inventory, house)
    reach = reader.reach_of(device.entity)
    items = [inventory.by_entity[entity] for entity in reach if entity in inventory.by_entity]
    others = [it for it in house.devices.values() if it is not device and it.entity in reach]
    is_unknown = device.kind.has_members and reader.contents(device.entity).is_opaque
    if (
        is_unknown
        or any(map(reader.is_a_way_in, reach))
        or any(_may_be_out_of_bounds(item, device, inventory) for item in items)
        or not all(rights.a_voice_may_command(other, request.action, house) for other in others)
        or (device.kind.has_members and _holds_an_unlisted_type(items, house))
    ):
        why = say(
            "{device} may work something that a voice must not, so nothing was sent. Use its card.",
            device=device.called,
        )
        return Refusal(why, "voice")
    return None


def _may_be_out_of_bounds(item: Item, device: Device, inventory: Inventory) -> bool:
    """Whether it is of a type that no voice reaches, or is a relay beside or named for one."""
    suspects = inventory.beside(item) if is_a_relay(item) else [item]
    kinds = (kind for it in suspects if (kind := kind_of(it)) and kind.actions)
    # Much hardware has a button, to restart it or the like, which says nothing of its relay.
    if any(not is_open_to_a_voice(kind) and not kind.opaque for kind in kinds):
        return True
    if not is_a_relay(item):
        return False
    names = [item.name, *item.aliases]
    if item.entity == device.entity:
        names += (device.name, *device.aliases)
    return any(
        says_a_way_in(name) or (_WATER_OR_AN_ALARM.search(name) and not stands_as(name))
        for name in names
    )


def _holds_an_unlisted_type(items: list[Item], house: House) -> bool:
    """For the members of a scene that are not in the house file. They still have a type."""
    managed = {device.entity for device in house.devices.values()}
    listed = house.voice.device_types if house.voice else ()
    kinds = (kind_of(item) for item in items if item.entity not in managed)
    return any(kind is None or kind.name not in listed for kind in kinds)
