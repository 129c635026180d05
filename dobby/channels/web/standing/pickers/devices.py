"""The devices that a picker offers, under their rooms."""

from collections.abc import Iterable, Mapping

from dobby.house.model import House
from dobby.house.sections import Device
from dobby.values.text import capital, folded


def by_room(keys: Iterable[str], house: House) -> dict[str, dict[str, str]]:
    """Return each room's devices, with labels that tell them apart."""
    rooms: dict[str, dict[str, Device]] = {}
    for key in keys:
        device = house.devices[key]
        rooms.setdefault(capital(house.room_of(device) or "elsewhere"), {})[key] = device
    return {room: _labels(devices) for room, devices in rooms.items()}


def _labels(devices: Mapping[str, Device]) -> dict[str, str]:
    by_name: dict[str, list[Device]] = {}
    for device in devices.values():
        by_name.setdefault(folded(device.name), []).append(device)
    return {key: _label(it, by_name[folded(it.name)]) for key, it in devices.items()}


def _label(device: Device, namesakes: list[Device]) -> str:
    name, kinds = capital(device.name), [it.kind.label for it in namesakes]
    if len(namesakes) == 1:
        return name
    return f"{name} ({device.kind.label if kinds.count(device.kind.label) == 1 else device.entity})"
