"""Binding a command's values to the arguments of an action, on one device."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from dobby.devices.declaration import Action, Button, Choice, Dial
from dobby.readings.latest import View
from dobby.understanding.english.words import QUOTES, Sentence, Words, numbers_at
from dobby.understanding.frames import VALUE
from dobby.understanding.intents import BoundCommand
from dobby.understanding.parsers.templates import Quoted
from dobby.understanding.resolve.direction import said_of
from dobby.understanding.resolve.quotations import is_fit
from dobby.understanding.tools import TOOLS, Tool
from dobby.understanding.work_limit import spend
from dobby.values.reports import Report
from dobby.values.text import folded

_UNITS = {"%": "%", "percent": "%", "°": "°", "degree": "°", "degrees": "°", "kelvin": "K"}


class Verb(NamedTuple):
    """An action with its values as a frame gave them, before a device is chosen."""

    tool: Tool
    values: Mapping[str, Any]
    slot: str | None  # How firmly the words must name the device.


def bound_command(key: str, verb: Verb, sentence: Sentence, view: View) -> BoundCommand | None:
    """None if the values do not suit the action or the device."""
    tool, arguments = verb.tool, dict[str, Any]()
    for slot, value in verb.values.items():
        name = _main_argument(tool.action) if slot == VALUE else slot
        if isinstance(value, Quoted):
            value = _unquoted(value, tool.action, sentence, view[key].report)
        elif isinstance(value, tuple):
            value = _in_span(value, name, tool.action, sentence, view[key].report)
        if name is None or value is None:
            return None
        arguments[name] = value
    if meant := tool.action.reinterpret(said_of(key, sentence.words, view), arguments):
        tool, arguments = TOOLS[f"{tool.kind.name}_{meant[0]}"], meant[1]
    try:
        return BoundCommand(key, tool, tool.action.parse(arguments) if arguments else {})
    except ValidationError:
        return None


def _main_argument(action: Action) -> str | None:
    """The argument that its controls set, if they set just one."""
    names = {control.argument for control in action.controls if not isinstance(control, Button)}
    return names.pop() if len(names) == 1 else None


def _in_span(
    words: Words, name: str | None, action: Action, sentence: Sentence, report: Report | None
) -> float | str | None:
    """A number in the dial's own unit, one of the device's options, or else the words as typed."""
    for dial in action.controls:
        if isinstance(dial, Dial) and dial.argument == name:
            for number, end in numbers_at(words, 0):
                if [_UNITS.get(word) for word in words[end:]] in ([], [dial.follows.unit]):
                    return number
            return None
    text = sentence.quote(words)
    return _option(text, action, report) or text.strip(QUOTES) or None


def _unquoted(
    quoted: Quoted, action: Action, sentence: Sentence, report: Report | None
) -> str | None:
    spend(10 + len(quoted.words))
    text = sentence.quote(quoted.words)
    if quoted.form == "option":
        return _option(text, action, report)
    return (is_fit(quoted) and text.strip(QUOTES)) or None


def _option(text: str, action: Action, report: Report | None) -> str | None:
    if report is None:
        return None
    for control in action.controls:
        if isinstance(control, Choice):
            for option in control.options(report):
                if folded(option) == folded(text):
                    return option
    return None
