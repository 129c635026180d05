"""A device's card, made from its type's declaration and its reading. No type is named here."""

from dataclasses import dataclass, replace
from enum import StrEnum
from operator import itemgetter

from dobby.channels.web.card_parts import SmallReading, small_readings
from dobby.devices import declaration
from dobby.devices.declaration import Action, Button, Choice, DeviceType, Dial, Span
from dobby.house import rights
from dobby.house.device import Device
from dobby.readings.latest import View
from dobby.readings.reading import Asked, Countdown, Reading
from dobby.values.decisions import Instruction
from dobby.values.reports import Report, Unknown, as_number
from dobby.wording import NOTHING, Message, capitalised, comma_list, say, say_in

NOT_KNOWN = say_in("what a device reads", "NOT KNOWN")
_MOST_ON_A_FACE = 4  # Clauses.


class Tone(StrEnum):
    """How a card looks, the most pressing first. Only what was observed decides it."""

    DANGER = "danger"
    HEED = "heed"
    UNKNOWN = "unknown"
    LIVELY = "lively"
    PLAIN = "plain"
    RESTING = "resting"  # The device reports nothing, which is usual for it.


@dataclass(frozen=True)
class Control:
    """A declared button, dial, menu or text field, with its present range and value."""

    action: str
    declared: declaration.Control
    minor: bool
    span: Span | None = None
    value: float | None = None
    unit: str = ""
    requested: bool = False  # The value is what was asked for, so a next nudge builds on that.
    options: tuple[str, ...] = ()
    needless: bool = False  # The device already reads as the button would leave it.

    @property
    def is_a_step(self) -> bool:
        """One of a pair of buttons, such as Quieter and Louder."""
        return isinstance(self.declared, Button) and bool(self.declared.arguments)

    @property
    def shape(self) -> str:
        return type(self.declared).__name__.lower()


@dataclass(frozen=True, kw_only=True)
class Card:
    """All that the template needs to draw one device."""

    key: str
    device: Device
    tone: Tone
    headline: Message
    detail: Message
    detail_lines: int
    parts: list[SmallReading]
    more: Message  # What the face has no room for.
    items: list[str]  # Of a field with many values, such as a list.
    remark: Message  # Why the device reads nothing, or cannot be moved.
    assumed: bool
    reachable: bool
    asked: tuple[Asked, ...]
    wanted: Message | None  # What a pending command asks for, in a word. It may be empty.
    controls: list[Control]
    countdown: Countdown | None
    ends: Message  # When the countdown does.


def card(key: str, view: View) -> Card:
    device, reading, countdown = view.house.devices[key], view[key], view.countdown(key)
    kind, own_tone = device.kind, tone(device, reading)
    first = next((field.name for field in kind.fields if field.name in reading.state), None)
    rest = {name: value for name, value in reading.state.items() if name != first}
    clauses = kind.describe(rest, reading.units, view.locale)
    pending = [asked for asked in reading.asked if asked.outcome is None]
    controls = [
        control
        for action in allowed_actions(key, view)
        for control in _controls(action, device, reading)
    ]
    controls.sort(
        key=lambda control: (control.minor, control.shape != "button", not control.is_a_step)
    )
    return Card(
        key=key,
        device=device,
        tone=own_tone,
        headline=headline(key, view),
        detail=capitalised(comma_list(clauses[:_MOST_ON_A_FACE])),
        more=capitalised(comma_list(clauses[_MOST_ON_A_FACE:])),
        detail_lines=_detail_lines(kind),
        parts=small_readings(key, view),
        items=[str(value) for name, value in reading.state.items() if ":" in name],
        remark=_remark(device, reading, own_tone),
        assumed=reading.assumed and reading.reachable,
        reachable=reading.reachable,
        asked=reading.asked,
        wanted=_wanted(pending[-1], kind, view) if pending else None,
        countdown=countdown,
        ends=view.locale.time(countdown.at) if countdown else NOTHING,
        controls=controls,
    )


def _remark(device: Device, reading: Reading, own_tone: Tone) -> Message:
    if reading.report and (reason := device.kind.forbids(reading.report)):
        return say("Dobby will not move it: {reason}", reason=reason)
    if own_tone is not Tone.RESTING:
        return capitalised(reading.unknown.why(device.entity)) if reading.unknown else NOTHING
    if reading.reachable:
        return say("It cannot report")
    return say_in("under a device's “Offline”", "As it often is")


def headline(key: str, view: View) -> Message:
    """Return the first field that the device reports, in a word or two."""
    device, reading = view.house.devices[key], view[key]
    for field in device.kind.own_fields:
        if (value := reading.state.get(field.name)) is not None:
            unit = reading.units.get(field.name)
            if not (isinstance(value, str) or field.unit):  # A bare count needs its noun.
                return field.clause(value, unit, view.locale)
            return capitalised(field.show(value, unit, view.locale))
    return say("Offline") if _is_away_as_usual(device, reading) else NOT_KNOWN


def tone(device: Device, reading: Reading) -> Tone:
    kind, state = device.kind, reading.state
    if reading.unknown:
        is_usual = _is_away_as_usual(device, reading) or reading.reachable
        return Tone.RESTING if is_usual else Tone.UNKNOWN
    for worry in kind.worries:
        if worry.is_met(kind.fields[0], state, reading.report):
            return Tone.DANGER if worry.urgent else Tone.HEED
    shown = [
        (state.get(field.name), field.meaning(reading.report))
        for field in kind.own_fields
        if not field.hidden
    ]
    if any(value in meaning.heed for value, meaning in shown):
        return Tone.HEED
    return Tone.LIVELY if any(value in meaning.lively for value, meaning in shown) else Tone.PLAIN


def _is_away_as_usual(device: Device, reading: Reading) -> bool:
    return device.often_offline and reading.unknown is Unknown.UNAVAILABLE


def _detail_lines(kind: DeviceType) -> int:
    """Return the lines to reserve. The type decides, so that no report moves a control."""
    others = [it for it in kind.own_fields[1:] if not it.hidden]
    if len(others) > 3 or any(field.verbatim or field.measured for field in others):
        return 2
    return 1 if others or (kind.actions and not kind.secondary_fields) else 0


def _wanted(asked: Asked, kind: DeviceType, view: View) -> Message:
    """Return one value that was asked for, a number if there is one: "on, at 40%" gives 40%."""
    shown = [
        (isinstance(value, str), field.show(value, None, view.locale))
        for key, value in reversed([*asked.wants.items()])
        if value is not None and (field := kind.field(key)) and not field.hidden
    ]
    return capitalised(min(shown, key=itemgetter(0))[1]) if shown else NOTHING


def allowed_actions(key: str, view: View) -> list[Action]:
    """Return the actions to offer, leaving out those that the checkpoint would always refuse."""
    device, people = view.house.devices[key], [view.house.people[it] for it in view.people]
    if not rights.may_command(view.people, device, view.house):
        return []
    is_limited = any(key in person.limits for person in people)
    return [it for it in view[key].offered(device) if not (it.escapes_limits and is_limited)]


def _controls(action: Action, device: Device, reading: Reading) -> list[Control]:
    """A device that drops off the network keeps its controls where they were, switched off."""
    situation = replace(reading, unknown=None).situation(device)
    wants = {k: v for it in reading.asked if it.outcome is None for k, v in it.wants.items()}
    controls = []
    for each in action.controls:
        if isinstance(each, Button) and not each.shown(reading.report or Report("unknown")):
            continue
        control = Control(action.name, each, action.minor)
        if isinstance(each, Button) and situation and reading.state and not reading.assumed:
            plan = action.decide(situation, action.arguments.model_validate(each.arguments))
            is_met = (
                isinstance(plan, Instruction)
                and plan.expect.verifiable
                and plan.expect.met_by(reading.state)
            )
            control = replace(control, needless=is_met)
        if isinstance(each, Dial):
            if situation is None or (span := each.span(situation)) is None:
                continue
            name = each.follows.name
            value = as_number(wants.get(name, reading.state.get(name)))
            unit = each.follows.unit_of(reading.units)
            control = replace(control, span=span, value=value, unit=unit, requested=name in wants)
        if isinstance(each, Choice):
            if situation is None:
                continue
            control = replace(control, options=tuple(each.options(situation.report)))
        controls.append(control)
    return controls
