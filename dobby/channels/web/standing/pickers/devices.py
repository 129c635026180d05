"""The devices that a picker offers, under their rooms."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from dobby.house.device import Device
from dobby.house.model import House
from dobby.values.text import folded
from dobby.wording import Message, capitalised, say

Targets: TypeAlias = dict[Message, dict[str, Message]]  # Under each heading, the labels by key.


def by_room(keys: Iterable[str], house: House) -> Targets:
    """Return each room's devices, with labels that tell them apart."""
    rooms: dict[Message, dict[str, Device]] = {}
    for key in keys:
        device = house.devices[key]
        room = house.room_of(device)
        rooms.setdefault(capitalised(room) if room else say("Elsewhere"), {})[key] = device
    return {heading: _labels(devices) for heading, devices in rooms.items()}


def _labels(devices: Mapping[str, Device]) -> dict[str, Message]:
    by_name: dict[str, list[Device]] = {}
    for device in devices.values():
        by_name.setdefault(folded(device.name), []).append(device)
    return {key: _label(device, by_name[folded(device.name)]) for key, device in devices.items()}


def _label(device: Device, namesakes: list[Device]) -> Message:
    name, kind = capitalised(device.name), device.kind.label
    if len(namesakes) == 1:
        return name
    is_the_only_one_of_its_kind = sum(other.kind.label == kind for other in namesakes) == 1
    detail = kind if is_the_only_one_of_its_kind else device.entity
    return say("{name} ({detail})", name=name, detail=detail)
