"""How a timed command ends, and whether it can."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from dobby.house.device import Device
from dobby.house.model import House
from dobby.schedules.guards import Guard
from dobby.values.decisions import Refusal
from dobby.values.reports import State
from dobby.values.requests import Command
from dobby.values.units import Scale
from dobby.wording import say, sentences


def way_back(
    device: Device,
    commands: Sequence[Command],
    before: State,
    fields: Collection[str],
    replaced: Sequence[Guard] = (),
) -> list[Command]:
    """The commands that end these, which changed these fields of one device.

    An action with an opposite ends with that, and any other puts the fields back.
    """
    key, actions = commands[0].device, [device.kind.action(command.action) for command in commands]
    if opposite := next((it.ends_with for it in actions if it and it.ends_with), None):
        return [Command(key, opposite, {})]
    fields = {*fields, *(name for it in replaced for name in it.expect.values)}
    return [Command(key, *step) for step in device.kind.restore(at_first(before, replaced), fields)]


def at_first(before: State, replaced: Sequence[Guard]) -> State:
    """The device's state before any of the timed commands, which is what it goes back to."""
    older = {
        name: it.before[name] for it in replaced for name in it.expect.values if name in it.before
    }
    return {**before, **older}


def endless(device: Device) -> Refusal:
    """The refusal of a timed command that Dobby could not end."""
    reason = sentences(
        say(
            "I would have no way to end that for {device}, so I did nothing.", device=device.called
        ),
        device.kind.never.answer if device.kind.never and device.kind.secures else None,
        say("Ask without a length of time."),
    )
    return Refusal(reason, "endless")


def with_unit(command: Command, house: House, scale: Scale | None) -> Command:
    """The command with its temperature's unit, so that 70 never becomes 70°C later."""
    device = next(
        (house.devices[it] for it in house.members(command.device) if it in house.devices), None
    )
    action = device and device.kind.action(command.action)
    has_a_figure = any(isinstance(it, int | float) for it in command.arguments.values())
    if scale and action and has_a_figure and "unit" in action.arguments.model_fields:
        return replace(
            command, arguments={**command.arguments, "unit": command.arguments.get("unit", scale)}
        )
    return command
