"""From an intent for now to the commands that it stands for."""

from collections.abc import Sequence

from dobby.control import scenes
from dobby.control.dispatcher import CommandList
from dobby.devices.lock import BOLT
from dobby.house.model import House
from dobby.readings.latest import View
from dobby.thread.batch_wording import some
from dobby.thread.wording import reads
from dobby.understanding.english.words import words_of
from dobby.understanding.intents import Intent, RunCommands, RunLater, RunScene
from dobby.values.requests import Command
from dobby.wording import Message, say, sentences

_THE_WHOLE_HOUSE = frozenset({"up", "all", "every", "everything", "house", "doors", "locks"})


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
        about=(*intent.unmarked, *intent.unable, *intent.unlike),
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
    if intent.unlike:
        remarks.append(say("I left {devices} alone.", devices=some(view.house, intent.unlike)))
    if intent.unable:
        remarks.append(say("{devices} can't do that.", devices=some(view.house, intent.unable)))
    if not (remarks or intent.commands):
        remarks.append(say("That leaves nothing to change."))
    return remarks


def left_unlocked(intent: RunCommands, text: str, view: View) -> dict[str, Message]:
    """After "lock up", a remark for each lock sensor that does not read locked, by its id."""
    locks = any(BOLT in command.tool.kind.fields for command in intent.commands)
    if not locks or _THE_WHOLE_HOUSE.isdisjoint(words_of(text)):
        return {}
    remarks = {}
    for key, device in view.house.devices.items():
        reading, field = view[key], device.kind.fields[0]
        is_a_lock_sensor = field.meaning(reading.report).answers_for == BOLT.name
        if is_a_lock_sensor and reading.state.get(field.name) != "locked":
            state = reads(device, reading, view.locale)
            remarks[key] = sentences(state, say("I can only read its lock."))
    return remarks
