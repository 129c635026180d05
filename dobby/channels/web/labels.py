"""What the pages call a role, a preset and a device in a list."""

from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.sections import Preset, Role
from dobby.wording import Message, capitalised, say, say_in

ROLES = {
    Role.OWNER: say_in("a role", "owner"),
    Role.ADULT: say_in("a role", "adult"),
    Role.CHILD: say_in("a role", "child"),
    Role.GUEST: say_in("a role", "guest"),
}
PRESETS = {
    Preset.ADVISE: say_in("a preset of the AI", "advise"),
    Preset.PROPOSE: say_in("a preset of the AI", "propose"),
    Preset.ACT: say_in("a preset of the AI", "act"),
}


def device_labels(house: House) -> dict[str, Message]:
    """Return each device's name with its room, by key."""
    return {key: device_label(device, house) for key, device in house.devices.items()}


def device_label(device: Device, house: House) -> Message:
    name, room = capitalised(device.name), house.room_of(device)
    return say("{name} ({detail})", name=name, detail=room) if room else name
