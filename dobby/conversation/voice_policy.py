"""How much of a spoken request is on the owner's list, `voice.may`, and so needs no Proceed."""

from collections.abc import Sequence

from dobby.conversation.effects import Effect, effect_of
from dobby.house import rights
from dobby.house.model import House
from dobby.services.command_lists import commands_in
from dobby.understanding.intents import Intent, RunCommands, RunLater, RunScene, SimpleIntent
from dobby.values.requests import Asker, Command


def listed_commands(intent: Intent, house: House) -> Sequence[Command]:
    """Those of its commands that a voice may give."""
    return [
        command
        for command in commands_in(intent, house)
        if (device := house.devices.get(command.device))
        and rights.a_voice_may_command(device, command.action, house)
    ]


def is_listed(intent: Intent, asker: Asker, house: House) -> bool:
    """Whether the list covers all of it. It never covers a schedule, which outlasts its speaker."""
    if effect_of(intent) is Effect.TIMER:
        return rights.may_use_timers(asker, house)
    if intent is SimpleIntent.UNDO:  # The checkpoint judges each command that comes of it.
        return bool(house.voice and house.voice.device_types)
    is_for_a_while = isinstance(intent, RunLater) and intent.when.is_now
    if not (is_for_a_while or isinstance(intent, RunCommands | RunScene)):
        return False
    return 0 < len(listed_commands(intent, house)) == len(commands_in(intent, house))
