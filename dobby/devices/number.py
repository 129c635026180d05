"""A number to set, with its range, step and unit from Home Assistant. Or its helper."""

import math
from collections.abc import Collection
from typing import Annotated

from pydantic import Field as Described
from pydantic import StringConstraints

from dobby.devices.actions import request_to_set, setting_to
from dobby.devices.declaration import Action, DeviceType, Dial, Number, Situation, Span, Step
from dobby.devices.fields import OWN, Field, own_unit, set_to
from dobby.devices.levels import (
    A_BIT,
    LESS,
    MORE,
    PUSH,
    SET,
    Amount,
    Ranged,
    allowed,
    nothing_to_change_from,
    out_of_range,
    request_to_change,
)
from dobby.devices.rounding import nearest_step
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.text import Text
from dobby.values.units import Scale, with_unit
from dobby.wording import Message, say, say_in

VALUE = Field("value", say_in("reading", "value"), says=set_to, unit=OWN)
_DIGITS = 6  # Enough for any step, and few enough to drop a float's own error.
# For each unit that a sentence can name: its words, and Home Assistant's symbols for it.
_UNITS = {
    "percent": ("%|percent|per cent", ("%",)),
    "degrees": ("°|degree|degrees", ("°", "°C", "°F")),
    "seconds": ("second|seconds|sec|secs", ("s",)),
    "minutes": ("minute|minutes|min|mins", ("min",)),
    "hours": ("hour|hours", ("h",)),
    "days": ("day|days", ("d",)),
    "amps": ("amp|amps", ("A",)),
    "watts": ("watt|watts", ("W",)),
    "kilowatts": ("kilowatt|kilowatts|kw", ("kW",)),
    "grams": ("gram|grams", ("g",)),
}
_UNIT = "[" + "|".join(f"({words}) <unit={name}>" for name, (words, _) in _UNITS.items()) + "]"


class Setting(Amount):
    """The number, or a change to it."""

    value: Number | None = Described(None, description="In the device's own unit")
    unit: Annotated[Text, StringConstraints(max_length=20)] | None = Described(
        None, description="Only if the person named one"
    )


def _hardware(report: Report) -> tuple[float, float]:
    low, high = report.number("min"), report.number("max")
    return 0 if low is None else low, 100 if high is None else high


def span(situation: Situation[Ranged]) -> Span | None:
    """The device's own steps that lie within every range."""
    hardware = _hardware(situation.report)
    step = max(abs(situation.report.number("step") or 1), 10**-_DIGITS)
    low, high = (round((end - hardware[0]) / step, _DIGITS) for end in allowed(situation, hardware))
    first, last = (
        round(hardware[0] + n * step, _DIGITS) for n in (math.ceil(low), math.floor(high))
    )
    return Span(first, last, step) if first <= last else None


def _is_its_unit(named: str, own: str) -> bool:
    symbols = _UNITS[named][1] if named in _UNITS else ()
    return not own or own in symbols or own.casefold().lstrip("°") == named.casefold().lstrip("°")


def decide(situation: Situation[Ranged], asked: Setting) -> Instruction | Refusal:
    unit, steps = own_unit(situation.report), span(situation)
    if asked.unit and not _is_its_unit(asked.unit, unit):
        why = say("{device} is set in {unit}. Give it in that.", device=situation.name, unit=unit)
        return Refusal(why, "arguments")
    if (wanted := asked.value) is None:
        if (now := as_number(situation.state.get(VALUE.name))) is None:
            return nothing_to_change_from(situation, VALUE)
        wanted = round(now + asked.step(steps.step if steps else 1), _DIGITS)
    if refusal := out_of_range(situation, _hardware(situation.report), wanted, unit):
        return refusal
    if steps is None:
        return Refusal(say("{device} has no setting in its range.", device=situation.name), "range")
    # Home Assistant checks the range, and passes on a number that lies between two steps.
    on_a_step = steps.low + round((wanted - steps.low) / steps.step) * steps.step
    sent = min(max(round(on_a_step, _DIGITS), steps.low), steps.high)
    shown = with_unit(sent, unit) if sent == wanted else nearest_step(sent, wanted, unit)
    return Instruction(
        setting_to(situation.name, shown),
        Call("set_value", {"value": sent}),
        Expectation({VALUE.name: sent}, tolerance=steps.step / 4),
    )


def in_words(device: Message | str, asked: Setting) -> Message:
    unit = _UNITS[asked.unit][1][0] if asked.unit in _UNITS else asked.unit or ""
    if asked.value is None:
        return request_to_change(device, VALUE.label, asked, unit)
    return request_to_set(device, with_unit(asked.value, unit))


def _changes(way: str, verbs: str, number: str) -> str:
    amount = f"(by {number} {_UNIT}|{A_BIT} <change={way}>)"
    return f"({PUSH} <name> {way}|({verbs}|{PUSH} {way}) <name>) {amount}"


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    return {VALUE.name: as_number(report.state)}


def restore(state: State, fields: Collection[str]) -> list[Step]:
    name = VALUE.name
    return [("set_value", {name: state[name]})] if name in fields and name in state else []


TYPES = [
    DeviceType(
        name="number",
        label=say_in("type of device", "number"),
        plural=say_in("type of device", "numbers"),
        icon="M3 12h9M18 12h3M12 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
        also=("input_number",),
        domains=("number", "input_number"),
        takes_the_rest=True,
        nouns=("slider",),
        fields=(VALUE,),
        read=read,
        actions=(
            Action(
                name="set_value",
                ability=say_in("ability", "set its value"),
                decide=decide,
                arguments=Setting,
                controls=(Dial(say_in("control", "Value"), VALUE.name, VALUE, span, slider=True),),
                phrases=(
                    f"[{SET}] <name> [up|down] to <value> {_UNIT}",
                    _changes("up", MORE, "<change>"),
                    _changes("down", LESS, "<-change>"),
                ),
                example="turn {} up",
                in_words=in_words,
            ),
        ),
        is_assumed=lambda report: report.assumed or report.state == "unknown",
        restore=restore,
        settings=Ranged,
    )
]
