"""A sentence's words, held against the device: "down to 75" cannot be meant when it is at 68."""

from dataclasses import replace

from dobby.devices.declaration import Dial, Function, Utterance
from dobby.readings.latest import View
from dobby.understanding.english.words import Words, without_a_joiner
from dobby.understanding.frames import Interpretation
from dobby.understanding.intents import Confirm, RunCommands
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.request import Request
from dobby.values.reports import Report, as_number
from dobby.wording import Message, say

_WAYS = {
    **dict.fromkeys(("up", "raise", "increase"), 1),
    **dict.fromkeys(("down", "lower", "decrease", "reduce", "drop"), -1),
}


def said_of(key: str, words: Words, view: View) -> Utterance:
    """The words beside this device's reading, as a device type's own rules take them."""
    name, reading = view.house.devices[key].called, view[key]
    return Utterance(words, name, reading.report or Report("unknown"), reading.state)


def function_named(key: str, words: Words, view: View) -> Function | None:
    functions = view.house.devices[key].kind.functions
    return next((it for it in functions if it.is_named(said_of(key, words, view))), None)


def checked(found: Interpretation | None, request: Request) -> Interpretation | None:
    """The same, or a question first if its words could be meant the other way."""
    if found is None or not isinstance(found.intent, RunCommands):
        return found
    words, house = without_a_joiner(request.sentence.words), request.house
    intent = _doubted(found.intent, words, house.view, house.names)
    return found if intent is found.intent else replace(found, intent=intent)


def _doubted(run: RunCommands, words: Words, view: View, names: Names) -> RunCommands | Confirm:
    for it in run.commands:
        if question := it.tool.action.doubt(said_of(it.device, words, view), it.arguments):
            return Confirm(question, run)
    ways = {_WAYS[word] for word in words if word in _WAYS and not names.knows(word)}
    if len(ways) != 1 or len(run.commands) != 1:
        return run
    (way,), (command,) = ways, run.commands
    if {"unit", "counted_in"} & command.arguments.keys():  # Its number is on another scale.
        return run
    for dial in command.tool.action.controls:
        if not isinstance(dial, Dial):
            continue
        now = as_number(view[command.device].state.get(dial.follows.name))
        wanted = as_number(command.arguments.get(dial.argument))
        if now is not None and wanted is not None and (wanted - now) * way < 0:
            device = view.house.devices[command.device].called
            state = dial.follows.clause(now, None, view.locale)
            value = dial.follows.show(wanted, None, view.locale)
            return Confirm(_other_way(device, state, value, is_down=way > 0), run)
    return run


def _other_way(device: Message, state: Message, value: Message, *, is_down: bool) -> Message:
    parts = {"device": device, "state": state, "value": value}
    if is_down:
        return say("{device} is {state}, so {value} is down. Go ahead?", **parts)
    return say("{device} is {state}, so {value} is up. Go ahead?", **parts)
