"""From an intent for now to the commands that it stands for."""

from collections.abc import Sequence

from dobby.control import scenes
from dobby.control.dispatcher import CommandList
from dobby.house.model import House
from dobby.readings.latest import View
from dobby.thread.batch_wording import some
from dobby.understanding.intents import Intent, RunCommands, RunLater, RunScene
from dobby.values.requests import Command
from dobby.wording import Message, say


def commands_in(intent: Intent, house: House) -> Sequence[Command]:
    """Those that it would send, now or later."""
    match intent:
        case RunCommands():
            return [bound.command for bound in intent.commands]
        case RunScene():
            return scenes.running(house, intent.scene).commands
        case RunLater():
            return commands_in(intent.what, house)
    return ()


def command_list_for(intent: RunCommands | RunScene, view: View, house: House) -> CommandList:
    """`house` is the whole house, since a scene may hold devices that `view` lacks."""
    if isinstance(intent, RunScene):
        return scenes.running(house, intent.scene)
    return CommandList(
        commands_in(intent, house),
        remarks=remarks_on(intent, view),
        about=(*intent.unmarked, *intent.unable),
    )


def remarks_on(intent: RunCommands, view: View) -> list[Message]:
    """A sentence for each set of devices that the words took in and the commands leave out."""
    remarks = []
    if intent.unmarked:
        remarks.append(
            say(
                "I left {devices} alone: “all” reaches only what an owner has marked for it.",
                devices=some(view.house, intent.unmarked),
            )
        )
    if intent.unable:
        remarks.append(say("{devices} can't do that.", devices=some(view.house, intent.unable)))
    if not (remarks or intent.commands):
        remarks.append(say("That leaves nothing to change."))
    return remarks
