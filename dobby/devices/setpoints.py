"""Temperatures to hold: converted once, rounded as the device would, and never out of range."""

from typing import Annotated

from pydantic import BeforeValidator
from pydantic import Field as Described

from dobby.devices.declaration import Number, Situation, Span
from dobby.devices.fields import DEGREES, Field
from dobby.devices.levels import Amount, Ranged, allowed, nothing_to_change_from, out_of_range
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, as_number
from dobby.values.text import capital
from dobby.values.units import Scale, as_shown, convert, figure

SETPOINT = Field(
    "setpoint",
    says="set to {}",
    unit=DEGREES,
    asks=("what [temperature] is <device> set (to|at)", "what is the setpoint (of|for) <device>"),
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
    temperature: Number | None = Described(None, description="As it was said, unconverted")
    unit: Unit = None


def degrees(report: Report, attribute: str, scale: Scale) -> float | None:
    number = report.number(attribute)
    source = Scale.named(report.word("temperature_unit") or "") or report.scale
    return None if number is None else as_shown(number, source, scale)


def _hardware(report: Report, scale: Scale) -> tuple[float, float]:
    """Its own ends. One that gives none has Home Assistant's defaults for a thermostat."""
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


def outright(
    situation: Situation[Ranged], target: Target, field: Field
) -> tuple[float, Scale] | Refusal:
    """What is asked for, with any change worked out from what the device reports."""
    scale = situation.scale
    if target.temperature is not None:
        return target.temperature, target.unit or scale
    if (now := as_number(situation.state.get(field.name))) is None:
        return nothing_to_change_from(situation, field.name)
    unit = target.unit or scale
    return now + convert(target.step(_A_NUDGE[unit]), unit, scale) - convert(0, unit, scale), scale


def setting(
    situation: Situation[Ranged], asked: float, unit: Scale
) -> tuple[float, float, str] | Refusal:
    """What to send, what the device should then read, and how to say it."""
    report, scale, theirs = situation.report, situation.scale, situation.call_scale
    wanted, hardware = as_shown(asked, unit, scale), _hardware(report, scale)
    if refusal := out_of_range(situation, hardware, wanted, DEGREES):
        return refusal

    exact = convert(asked, unit, theirs)
    step = max(0.1, report.number("target_temp_step") or (1 if theirs is Scale.F else 0))
    (low, high), (least, most) = allowed(situation, hardware), _hardware(report, theirs)
    near = [round((round(exact / step) + offset) * step, 2) for offset in (0, -1, 1)]
    inside = [n for n in near if least <= n <= most and low <= as_shown(n, theirs, scale) <= high]
    if not inside:
        return Refusal(f"{capital(situation.name)} has no setting near that in its range.", "range")

    sent = min(inside, key=lambda value: abs(value - exact))
    expected = as_shown(sent, theirs, scale)
    said = f"{figure(expected if scale is theirs else wanted)}°"
    if unit is not scale:
        said = f"{figure(expected)}° ({figure(asked)}°{unit})"
    elif abs(expected - wanted) > PRECISION[scale]:
        said = f"{figure(expected)}°, its nearest step to {figure(wanted)}°"
    return sent, expected, said


def hold(situation: Situation[Ranged], target: Target) -> Plan | Refusal:
    asked = outright(situation, target, SETPOINT)
    found = asked if isinstance(asked, Refusal) else setting(situation, *asked)
    if isinstance(found, Refusal):
        return found
    sent, expected, said = found
    off = " It reads off, so nothing will happen until it is on." * (
        situation.report.state == "off"
    )
    return Plan(
        f"Setting {situation.name} to {said}.{off}",
        Call("set_temperature", {"temperature": sent}),
        Expectation({SETPOINT.name: expected}, tolerance=PRECISION[situation.scale]),
    )
