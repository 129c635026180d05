"""Temperatures to hold: converted once, rounded as the device would, and never out of range."""

from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator
from pydantic import Field as Described

from dobby.devices.actions import request_to_set, setting_to
from dobby.devices.declaration import Number, Situation, Span
from dobby.devices.fields import DEGREES, Field, set_to
from dobby.devices.levels import (
    Amount,
    Ranged,
    allowed,
    nothing_to_change_from,
    out_of_range,
    request_to_change,
)
from dobby.devices.rounding import changed_by, expect_near, nearest_step
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report, as_number
from dobby.values.units import Scale, as_shown, convert, with_unit
from dobby.wording import Message, say, say_in, sentences

_TARGET = "(setpoint|set point|(target|desired) (temperature|temp))"
SETPOINT = Field(
    "setpoint",
    say_in("reading", "setpoint"),
    says=set_to,
    unit=DEGREES,
    asks=(
        "what [temperature] is <device> set (to|at)",
        f"[what is] ([the] {_TARGET} [(of|for|on) <device>]|<device> {_TARGET})",
    ),
)
# Reports are rounded, and a device that works in the other scale rounds once more.
PRECISION = {Scale.F: 0.5, Scale.C: 0.3}
_A_NUDGE = {Scale.F: 2, Scale.C: 1}

UNIT = "[°|degrees|degree|deg] [(c|celsius) <unit=C>|(f|fahrenheit) <unit=F>]"
Unit = Annotated[
    Annotated[Scale, BeforeValidator(lambda name: Scale.named(str(name)) or name)] | None,
    Described(description="Only if the person named a unit"),
]


class Target(Amount):
    """A temperature to hold, or a change to it."""

    temperature: Number | None = Described(None, description="As it was said, unconverted")
    unit: Unit = None


def degrees(report: Report, attribute: str, scale: Scale) -> float | None:
    number = report.number(attribute)
    source = Scale.named(report.word("temperature_unit") or "") or report.scale
    return None if number is None else as_shown(number, source, scale)


def _hardware(report: Report, scale: Scale) -> tuple[float, float]:
    """The device's own range, or else Home Assistant's default for a thermostat."""
    low, high = degrees(report, "min_temp", scale), degrees(report, "max_temp", scale)
    return (
        as_shown(7, Scale.C, scale) if low is None else low,
        as_shown(35, Scale.C, scale) if high is None else high,
    )


def span(situation: Situation[Ranged]) -> Span | None:
    low, high = allowed(situation, _hardware(situation.report, situation.scale))
    own = situation.report.number("target_temp_step") if situation.scale is Scale.C else None
    step = max(own or 0, 1 if situation.scale is Scale.F else 0.5)
    return Span(low, high, step) if low <= high else None


def _is_whole_celsius(fahrenheit: float) -> bool:
    return as_shown(round(convert(fahrenheit, Scale.F, Scale.C)), Scale.C, Scale.F) == round(
        fahrenheit
    )


def _may_count_in_celsius(situation: Situation[Ranged], now: float | None) -> bool:
    """Whether a device that is shown in °F may work in whole degrees of °C.

    Home Assistant converts its temperatures and not its step, and never says which scale it works
    in. Its range and its setpoint are the only clue.
    """
    known = (*_hardware(situation.report, Scale.F), *([] if now is None else [now]))
    is_in_fahrenheit = situation.scale is Scale.F and situation.call_scale is Scale.F
    return is_in_fahrenheit and all(map(_is_whole_celsius, known))


def _step(situation: Situation[Ranged]) -> float:
    """The device's step, in the scale of a call."""
    usual = 1 if situation.call_scale is Scale.F else 0
    return max(0.1, situation.report.number("target_temp_step") or usual)


def outright(
    situation: Situation[Ranged], target: Target, field: Field
) -> tuple[float, Scale] | Refusal:
    """What is asked for, with any change worked out from what the device reports."""
    scale = situation.scale
    if target.temperature is not None:
        return target.temperature, target.unit or scale
    if (now := as_number(situation.state.get(field.name))) is None:
        return nothing_to_change_from(situation, field)
    unit, theirs = target.unit or scale, situation.call_scale
    change = convert(target.step(_A_NUDGE[unit]), unit, scale) - convert(0, unit, scale)
    step = convert(_step(situation), theirs, scale) - convert(0, theirs, scale)
    return round(changed_by(situation, field, now, change, step), 2), scale


def setting(
    situation: Situation[Ranged], asked: float, unit: Scale
) -> tuple[float, float, Message] | Refusal:
    """What to send, what the device should then read, and how to say it."""
    report, scale, theirs = situation.report, situation.scale, situation.call_scale
    wanted, hardware = as_shown(asked, unit, scale), _hardware(report, scale)
    if refusal := out_of_range(situation, hardware, wanted, DEGREES):
        return refusal

    exact = convert(asked, unit, theirs)
    step = _step(situation)
    (low, high), (least, most) = allowed(situation, hardware), _hardware(report, theirs)
    near = [round((round(exact / step) + offset) * step, 2) for offset in (0, -1, 1)]
    inside = [n for n in near if least <= n <= most and low <= as_shown(n, theirs, scale) <= high]
    if not inside:
        return Refusal(
            say("{device} has no setting near that in its range.", device=situation.name), "range"
        )

    sent = min(inside, key=lambda value: abs(value - exact))
    expected = as_shown(sent, theirs, scale)
    shown = with_unit(expected if scale is theirs else wanted, DEGREES)
    if unit is not scale:
        shown = say(
            "{value} ({asked})",
            value=with_unit(expected, DEGREES),
            asked=with_unit(asked, f"{DEGREES}{unit}"),
        )
    elif abs(expected - wanted) > PRECISION[scale]:
        shown = nearest_step(expected, wanted, DEGREES)
    return sent, expected, shown


def expect_setting(situation: Situation[Ranged], field: Field, expected: float) -> Expectation:
    """A unit that gives no step may keep whole degrees, and one in °C does so unseen in °F."""
    scale, now = situation.scale, as_number(situation.state.get(field.name))
    has_a_step = bool(situation.report.number("target_temp_step"))
    rounding = 1 if scale is Scale.F else PRECISION[scale] if has_a_step else 0.5
    expect = expect_near(situation, field, expected, rounding=rounding)
    is_a_whole_step = scale is Scale.F and now is not None and abs(now - expected) == 1
    if is_a_whole_step and (
        _is_whole_celsius(expected) or not _may_count_in_celsius(situation, now)
    ):
        expect = replace(expect, may_not_move=False)
    return replace(expect, tolerance=0.05)


def _past_halfway(situation: Situation[Ranged], sent: float) -> float:
    """For one degree up or down, a figure that also moves a unit with whole steps of °C.

    From 72°F, 71 would round back to 22°C. 70.6 is 21°C, and still 71 to a unit that counts in °F.
    """
    report, now = situation.report, as_number(situation.state.get(SETPOINT.name))
    has_own_ends = _hardware(report, Scale.F) != (45, 95)  # Those are Home Assistant's defaults.
    is_likely = report.number("target_temp_step") == 1 and has_own_ends
    if now is None or not (is_likely and _may_count_in_celsius(situation, now)):
        return sent
    stays = round(convert(sent, Scale.F, Scale.C)) == round(convert(now, Scale.F, Scale.C))
    low, high = allowed(situation, _hardware(report, Scale.F))
    has_room = low <= sent + (sent - now) <= high
    return (
        round(sent + 0.4 * (sent - now), 1) if stays and has_room and abs(sent - now) == 1 else sent
    )


def hold(
    situation: Situation[Ranged], target: Target, new_mode: Message | None = None
) -> Instruction | Refusal:
    """Set a single setpoint. `new_mode` is named if the device is being switched to it."""
    asked = outright(situation, target, SETPOINT)
    found = asked if isinstance(asked, Refusal) else setting(situation, *asked)
    if isinstance(found, Refusal):
        return found
    sent, expected, shown = found
    if target.change is not None:
        sent = _past_halfway(situation, sent)
    says = setting_to(situation.name, shown)
    if new_mode:
        says = say(
            "Setting {device} to {value}, in {mode} mode.",
            device=situation.name,
            value=shown,
            mode=new_mode,
        )
    # Some leave their own schedule, or come on, when they are given a setpoint.
    expect = replace(expect_setting(situation, SETPOINT, expected), starts_from={"mode": None})
    if situation.state.get("mode") == "off":
        says = sentences(says, say("It reads off, and I am not asking it to turn on."))
        expect = replace(expect, optional=(SETPOINT.name,))
    return Instruction(says, Call("set_temperature", {"temperature": sent}), expect)


def in_words(device: Message | str, target: Target) -> Message:
    unit = f"{DEGREES}{target.unit or ''}"
    if target.temperature is None:
        return request_to_change(device, SETPOINT.label, target, unit)
    return request_to_set(device, with_unit(target.temperature, unit))
