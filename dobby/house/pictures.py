"""Who may see a device's still picture."""

from collections.abc import Sequence

from dobby.house import rights
from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.visibility import sees
from dobby.wording import Message, say


def why_no_picture(house: House, people: Sequence[str], device: Device) -> Message | None:
    """Pass the whole house: a doorbell must not show a camera that is hidden from these people."""
    if (entity := device.picture_entity) is None:
        return say("{device} has no picture.", device=device.called)
    sources = [device, *(it for it in house.devices.values() if it.entity == entity)]
    if not all(rights.may_command(people, it, house) for it in sources):
        return say("Only an adult may see the picture from {device}.", device=device.called)
    if not all(
        person in house.askers and sees(house, person, it) for person in people for it in sources
    ):
        return say("The picture from {device} is not yours to see.", device=device.called)
    return None
