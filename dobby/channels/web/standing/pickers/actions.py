"""What a person can ask of a device or a group, and the values that each action takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from dobby.channels.web.cards import Control, card
from dobby.devices.declaration import Action, Button, Choice, Dial, Span
from dobby.devices.fields import DEGREES
from dobby.readings.latest import View
from dobby.wording import Message, capitalised, verbatim
from dobby.wording.figures import figure


@dataclass(frozen=True)
class ValueInput:
    """The input for one argument: a number, one of some options, or text."""

    argument: str
    label: Message
    is_a_number: bool = False
    unit: str = ""
    span: Span | None = None  # The hardware's range, within the household's and the person's.
    slider: bool = False
    options: tuple[str, ...] = ()
    option_label: Callable[[str], Message] = verbatim
    usual: str = ""  # What it starts at.


@dataclass(frozen=True)
class ActionOption:
    """One entry in the menu of what a device is to do."""

    key: str  # From `option_key`.
    label: Message
    inputs: tuple[ValueInput, ...] = ()


def option_key(action: str, fixed: Mapping[str, Any]) -> str:
    """Name an action together with its arguments that have no input: "set_volume?change=up"."""
    return f"{action}?{urlencode(sorted(fixed.items()))}" if fixed else action


def split_key(key: str) -> tuple[str, dict[str, str]]:
    action, _, fixed = key.partition("?")
    return action, dict(parse_qsl(fixed))


def action_of(target: str, name: str, view: View) -> Action | None:
    """Return the action of this name, if the device or every member of the group has it."""
    actions = [view.house.devices[key].kind.action(name) for key in _members(target, view)]
    return actions[0] if actions and all(actions) else None


def inputs_of(action: Action, view: View) -> tuple[ValueInput, ...]:
    """Return an action's inputs as it declares them, with no device's range or options."""
    controls = (Control(action.name, it, action.minor) for it in action.controls)
    return tuple(_input(it, view) for it in controls if not isinstance(it.declared, Button))


def offered(target: str, view: View) -> list[ActionOption]:
    """Return what a device's card offers this person. A group offers what all its members do."""
    each = [_offered_by(key, view) for key in _members(target, view)]
    shared = [key for key in each[0] if all(key in it for it in each)] if each else []
    return [_common([it[key] for it in each]) for key in shared]


def _members(target: str, view: View) -> list[str]:
    return [key for key in view.house.members(target) if key in view.house.devices]


def _offered_by(key: str, view: View) -> dict[str, ActionOption]:
    actions, controls = view.house.devices[key].kind.actions, card(key, view).controls
    if view[key].report is None:  # It has not been seen yet, so its ranges are not known.
        controls = [Control(it.name, each, it.minor) for it in actions for each in it.controls]
    options = []
    for action in sorted(actions, key=lambda it: it.minor):
        own = [it for it in controls if it.action == action.name]
        if inputs := [_input(it, view) for it in own if not isinstance(it.declared, Button)]:
            options.append(ActionOption(action.name, capitalised(action.ability), tuple(inputs)))
        options += [
            ActionOption(option_key(action.name, it.declared.arguments), it.declared.label)
            for it in own
            if isinstance(it.declared, Button)
        ]
    return {it.key: it for it in options}


def _input(control: Control, view: View) -> ValueInput:
    declared, span, scale = control.declared, control.span, view.locale.scale
    assert not isinstance(declared, Button)
    if isinstance(declared, Choice):
        usual = control.options[0] if control.options else ""
        return ValueInput(
            declared.argument,
            declared.label,
            options=control.options,
            option_label=declared.show,
            usual=usual,
        )
    if not isinstance(declared, Dial):
        return ValueInput(declared.argument, declared.label)
    unit = control.unit
    return ValueInput(
        declared.argument,
        declared.label,
        is_a_number=True,
        unit=f"{unit}{scale}" if unit == DEGREES and scale else unit,
        span=span,
        slider=declared.slider,
        usual=_within(control.value, span) if span else "",
    )


def _within(value: float | None, span: Span) -> str:
    if value is None:
        value = (span.low + span.high) // 2
    return figure(min(max(value, span.low), span.high))


def _common(options: Sequence[ActionOption]) -> ActionOption:
    columns = zip(*(it.inputs for it in options), strict=False)
    return replace(options[0], inputs=tuple(map(_narrowest, columns)))


def _narrowest(inputs: Sequence[ValueInput]) -> ValueInput:
    first = inputs[0]
    if spans := [it.span for it in inputs if it.span]:
        low, high = max(it.low for it in spans), min(it.high for it in spans)
        span = Span(low, high, min(it.step for it in spans))
        return replace(first, span=span, usual=_within(float(first.usual or low), span))
    options = tuple(it for it in first.options if all(it in each.options for each in inputs))
    return replace(first, options=options, usual=options[0] if options else "")
