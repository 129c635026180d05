"""From a guess that leaves the device open to commands that one yes can run."""

from dobby.devices.power import POWER
from dobby.readings.latest import View
from dobby.understanding.intents import BoundCommand, Confirm, Intent, RunCommands, WhichDevice

_MOST_TO_CHOOSE_FROM = 3  # Among more, any one is unlikely, and it is quicker to ask which.


def likeliest(intent: Intent, view: View) -> list[Intent]:
    """What to offer for it, the likeliest first. Nothing, if no device of its can do it."""
    match intent:
        case Confirm(_, inner):  # A guess is put in exact words in any case.
            return likeliest(inner, view)
        case RunCommands(commands):
            return [intent] if any(_is_offered(it, view) for it in commands) else []
        case WhichDevice(options, many, before, after):
            able = [it for it in options if _is_offered(it, view)]
            useful = [it for it in able if not _is_idle(it, view)] or able
            if len(useful) > _MOST_TO_CHOOSE_FROM:
                return [intent]
            each = [tuple(useful)] if many and useful else [(it,) for it in useful]
            return [before + RunCommands(commands) + after for commands in each]
    return [intent]


def changes_nothing(intent: Intent, view: View) -> bool:
    return isinstance(intent, RunCommands) and all(_is_idle(it, view) for it in intent.commands)


def _is_offered(command: BoundCommand, view: View) -> bool:
    report = view[command.device].report
    return report is None or command.tool.action.offered(report)


def _is_idle(command: BoundCommand, view: View) -> bool:
    """Whether the device is so already, or is off and would only be nudged."""
    state, action = view[command.device].state, command.tool.action
    power = state.get(POWER.name)
    if action.name == f"turn_{power}" or (power == "off" and "change" in command.arguments):
        return True
    if command.arguments:
        return all(state.get(name) == value for name, value in command.arguments.items())
    return action.suits is not None and not action.suits(state)
