"""A thermostat with one setpoint, held to the household's range within the hardware's."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator
from pydantic import Field as Described

from dobby.devices.declaration import (
    DEGREES,
    Action,
    Arguments,
    DeviceType,
    Dial,
    Field,
    Number,
    Settings,
    Situation,
    Span,
)
from dobby.devices.sensors import TEMPERATURE
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, Value
from dobby.values.text import capital
from dobby.values.units import Scale, as_shown, convert, figure

SETPOINT = Field(
    "setpoint",
    says="set to {}",
    unit=DEGREES,
    asks=("what [temperature] is <device> set (to|at)", "what is the setpoint (of|for) <device>"),
)
MODE = Field("mode", says="in {} mode", asks=("what mode is <device> [in|on]",))
_MODES = ("off", "heat", "cool", "heat_cool", "auto", "dry", "fan_only")
_ONE_SETPOINT = 1  # ClimateEntityFeature.TARGET_TEMPERATURE
# Reports are rounded, and a device that works in the other scale rounds once more.
_PRECISION = {Scale.F: 0.5, Scale.C: 0.3}


def _two_ends(value: object) -> object:
    if isinstance(value, str):
        value = re.split(r"(?<=[\d°])\s*(?:-|–|to|,)\s*", value)
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("write the lowest and the highest, such as [60, 78]")
    return [end.rstrip("° ") if isinstance(end, str) else end for end in value]


def _low_first(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] > ends[1]:
        raise ValueError(f"the lowest comes first: write [{figure(ends[1])}, {figure(ends[0])}]")
    return ends


class Limits(Settings):
    range: (
        Annotated[tuple[Number, Number], BeforeValidator(_two_ends), AfterValidator(_low_first)]
        | None
    ) = None


class Target(Arguments):
    temperature: Number = Described(description="The number that was asked for, unconverted")
    unit: Annotated[Scale, BeforeValidator(lambda name: Scale.named(str(name)) or name)] | None = (
        Described(default=None, description="Only if the person named a unit")
    )


def _degrees(report: Report, attribute: str, scale: Scale) -> float | None:
    degrees = report.number(attribute)
    source = Scale.named(report.word("temperature_unit") or "") or report.scale
    return None if degrees is None else as_shown(degrees, source, scale)


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    if report.state not in _MODES:
        return {}
    return {
        TEMPERATURE.name: _degrees(report, "current_temperature", scale),
        SETPOINT.name: _degrees(report, "temperature", scale),
        MODE.name: report.state,
    }


def _hardware(report: Report, scale: Scale) -> tuple[float, float]:
    """Its own ends. One that gives none has Home Assistant's defaults."""
    low, high = _degrees(report, "min_temp", scale), _degrees(report, "max_temp", scale)
    return (
        as_shown(7, Scale.C, scale) if low is None else low,
        as_shown(35, Scale.C, scale) if high is None else high,
    )


def _allowed(situation: Situation[Limits]) -> tuple[float, float]:
    hardware = _hardware(situation.report, situation.scale)
    household = situation.settings.range or hardware
    return max(hardware[0], household[0]), min(hardware[1], household[1])


def _keeps_a_pair(situation: Situation[Limits]) -> bool:
    return SETPOINT.name not in situation.state and situation.report.state in ("heat_cool", "auto")


def _out_of_range(situation: Situation[Limits], wanted: float) -> Refusal | None:
    low, high = _allowed(situation)
    if low > high:
        least, most = map(figure, _hardware(situation.report, situation.scale))
        return Refusal(
            f"The household's range for {situation.name} is outside what it can do, which is"
            f" {least}° to {most}°{situation.scale}. Mend its range in the house file.",
            "range",
        )
    if low <= wanted <= high:
        return None
    household = situation.settings.range
    ours = household is not None and (low if wanted < low else high) in household
    limit = "the household's range for" if ours else "the hardware's range for"
    return Refusal(
        f"{figure(wanted)}° is outside {limit} {situation.name}."
        f" Choose from {figure(low)}° to {figure(high)}°.",
        "range",
    )


def _nearest_setting(situation: Situation[Limits], degrees: float) -> float | None:
    """The closest value that the device can hold, in the call's scale, that is within range."""
    scale = situation.call_scale
    step = max(0.1, situation.report.number("target_temp_step") or (1 if scale is Scale.F else 0))
    (low, high), (least, most) = _allowed(situation), _hardware(situation.report, scale)
    near = [round((round(degrees / step) + offset) * step, 2) for offset in (0, -1, 1)]
    inside = [
        value
        for value in near
        if least <= value <= most and low <= as_shown(value, scale, situation.scale) <= high
    ]
    return min(inside, key=lambda value: abs(value - degrees), default=None)


def set_temperature(situation: Situation[Limits], target: Target) -> Plan | Refusal:
    name, scale, call_scale = situation.name, situation.scale, situation.call_scale
    if _keeps_a_pair(situation):
        return Refusal(
            f"{capital(name)} has no single temperature to set in this mode."
            " Put it in heat or cool mode first."
        )
    unit = target.unit or scale
    wanted = as_shown(target.temperature, unit, scale)
    if refusal := _out_of_range(situation, wanted):
        return refusal
    sent = _nearest_setting(situation, convert(target.temperature, unit, call_scale))
    if sent is None:
        return Refusal(f"{capital(name)} has no setting near that within its range.", "range")

    expected = as_shown(sent, call_scale, scale)
    only_converted = scale is not call_scale and abs(expected - wanted) <= _PRECISION[scale]
    says = f"Setting {name} to {figure(wanted if only_converted else expected)}°"
    says += "." if unit is scale else f" ({figure(target.temperature)}°{unit})."
    if situation.report.state == "off":
        says += " It reads off, so it will not heat or cool until it is turned on."
    return Plan(
        says,
        Call("set_temperature", {"temperature": sent}),
        Expectation({SETPOINT.name: expected}, tolerance=_PRECISION[scale]),
    )


def _span(situation: Situation[Limits]) -> Span | None:
    low, high = _allowed(situation)
    if low > high or _keeps_a_pair(situation):
        return None
    own = situation.report.number("target_temp_step") if situation.scale is Scale.C else None
    return Span(low, high, max(own or 0, 1 if situation.scale is Scale.F else 0.5))


_DEGREES = "<temperature> [°|degrees|degree|deg] [(c|celsius) <unit=C>|(f|fahrenheit) <unit=F>]"
_SET = "(set|change|put|turn|adjust|raise|lower|drop|bump|increase|decrease|heat|cool|warm)"

TYPES = [
    DeviceType(
        name="thermostat",
        domains=("climate",),
        nouns=("thermostat", "temperature", "temp", "heat", "heating"),
        fields=(TEMPERATURE, SETPOINT, MODE),
        read=read,
        settings=Limits,
        actions=(
            Action(
                name="set_temperature",
                does="Set the temperature to hold",
                decide=set_temperature,
                arguments=Target,
                offered=lambda report: (
                    report.supports(_ONE_SETPOINT) or "temperature" in report.attributes
                ),
                control=Dial("Adjust", "temperature", SETPOINT, _span),
                phrases=(
                    f"[{_SET} [up|down]] <device> [up|down] to {_DEGREES}",
                    # "At 7" may be a time of day, so here the number must say that it is degrees.
                    "(set|put) <device> at <temperature> (°|degrees)",
                    "make it <temperature> [°|degrees] [in] <device>",
                    "make <device> <temperature> (°|degrees)",
                ),
                example="set {} to {degrees}",
            ),
        ),
        confirm_within=15,
        stands_for_room=True,
    )
]
