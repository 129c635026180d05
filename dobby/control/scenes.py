"""Scenes: running one is a list of ordinary requests, and saving one reads the room."""

from typing import Any
from uuid import NAMESPACE_URL, uuid5

from dobby.control.dispatcher import CommandList
from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.scene_commands import scene_commands
from dobby.readings.latest import View
from dobby.readings.reading import Reading
from dobby.values.decisions import Refusal
from dobby.values.requests import Cause
from dobby.wording import capitalised, say


def running(house: House, key: str) -> CommandList:
    """A scene's commands. Pass the whole house: the checkpoint says which the asker may run."""
    if (scene := house.scenes.get(key)) is None:
        return CommandList(remarks=[say("That scene is no longer in the house file.")])
    cause = Cause("scene", uuid5(NAMESPACE_URL, key))
    preface = say("{scene}:", scene=capitalised(scene.name))
    return CommandList(scene_commands(house, key), preface, cause=cause)


def _can_be_done(device: Device, reading: Reading, name: str, arguments: dict[str, Any]) -> bool:
    """Whether the hardware can. A TV may report its volume and be unable to set it."""
    action, situation = device.kind.action(name), reading.situation(device)
    if not (action and situation and action in reading.offered(device)):
        return False
    verdict = action.decide(situation, action.arguments.model_validate(arguments))
    return not (isinstance(verdict, Refusal) and verdict.rule == "hardware")


def as_it_stands(view: View, room: str) -> tuple[list[dict[str, Any]], list[str]]:
    """The steps that would bring a room back to what is observed, and the devices left out."""
    steps, left_out = [], []
    for key, device in view.house.devices.items():
        if not device.kind.in_scenes or view.house.room_key(device.room) != room:
            continue
        reading = view[key]
        own = [
            {"device": key, "action": action, **arguments}
            for action, arguments in device.kind.restore(reading.state, reading.state)
            if _can_be_done(device, reading, action, arguments)
        ]
        # A scene may be run by words, and everybody can see it.
        if device.hands_only or device.visible_to is not None or not own:
            left_out.append(key)
        else:
            steps += own
    return steps, left_out
