"""The commands that a scene stands for."""

from dobby.house.model import House
from dobby.values.requests import Command


def scene_commands(house: House, key: str) -> list[Command]:
    """A command for each device of each step. A scene that has left the house file has none."""
    scene, commands = house.scenes.get(key), []
    for step in scene.steps if scene else ():
        for device in house.members(step.device):
            action = house.devices[device].kind.action(step.action)
            assert action  # The house file has been checked.
            commands.append(Command(device, action.name, action.parse(step.arguments)))
    return commands
