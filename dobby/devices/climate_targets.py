"""What a thermostat holds: one setpoint or a low and a high, each in the mode that it is for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal, Self

from pydantic import Field as Described
from pydantic import model_validator
from pydantic.json_schema import SkipJsonSchema

from dobby.devices import setpoints
from dobby.devices.actions import Words, no_such, pick
from dobby.devices.climate_modes import EITHER_WAY, MODE, mode_that_can, modes_of
from dobby.devices.declaration import Arguments, Number, Situation
from dobby.devices.fields import DEGREES, Field, in_mode
from dobby.devices.levels import Ranged, request_to_change
from dobby.devices.setpoints import SETPOINT, degrees
from dobby.values.decisions import Call, Expectation, Instruction, Prerequisite, Refusal
from dobby.values.reports import Report, as_number
from dobby.values.units import as_shown, with_unit
from dobby.wording import Message, all_of, say, say_in

LOW = Field(
    "low",
    say_in("the lower of two setpoints", "low"),
    says=lambda value: say_in("after “It is”", "set to heat to {value}", value=value),
    unit=DEGREES,
)
HIGH = Field(
    "high",
    say_in("the higher of two setpoints", "high"),
    says=lambda value: say_in("after “It is”", "set to cool to {value}", value=value),
    unit=DEGREES,
)
PAIR = {LOW.name: "target_temp_low", HIGH.name: "target_temp_high"}
BOUNDS = {"heat": "low", "cool": "high"}
_WAYS = {bound: way for way, bound in BOUNDS.items()}
_ONE_SETPOINT, _TWO_SETPOINTS = 1, 2  # ClimateEntityFeature


def has_one(report: Report) -> bool:
    return report.supports(_ONE_SETPOINT) or "temperature" in report.attributes


def has_two(report: Report) -> bool:
    return report.supports(_TWO_SETPOINTS) or "target_temp_low" in report.attributes


def keeps_a_pair(situation: Situation[Ranged]) -> bool:
    """Home Assistant checks the hardware's features, not its mode, so the mode is checked here."""
    state, report, mode = situation.state, situation.report, situation.state.get(MODE.name)
    if not has_one(report):
        return True
    if mode and mode != report.state:  # It is about to change.
        return mode == "heat_cool" and has_two(report)
    return PAIR.keys() <= state.keys() and (mode == "heat_cool" or SETPOINT.name not in state)


class Target(setpoints.Target):
    """A thermostat's temperature to hold, with the mode or the end of a pair that it is for."""

    mode: Words | None = Described(
        None, description="To switch to first, if they said heat or cool"
    )
    bound: Literal["low", "high"] | None = Described(
        None, description="Where it keeps a pair: low to heat to it, high to cool to it"
    )
    # Which end is meant if it keeps a pair by then. Unlike `bound`, this suits any mode.
    end: SkipJsonSchema[Literal["low", "high"] | None] = None


class Pair(Arguments):
    """A low and a high to keep between. Either may be left as it is."""

    low: Number | None = Described(None, description="Heat when it is colder than this")
    high: Number | None = Described(None, description="Cool when it is warmer than this")
    unit: setpoints.Unit = None
    mode: Words | None = None

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.low is None and self.high is None:
            raise ValueError(say("give “{one}”, “{other}” or both", one=LOW.name, other=HIGH.name))
        return self


def set_temperature(situation: Situation[Ranged], target: Target) -> Instruction | Refusal:
    return _in_mode(situation, target.mode, partial(_set_temperature, target))


def set_range(situation: Situation[Ranged], pair: Pair) -> Instruction | Refusal:
    return _in_mode(situation, pair.mode, partial(_set_range, pair))


def _against_its_mode(situation: Situation[Ranged], target: Target) -> Refusal | None:
    """To heat to 70 in cool mode would chill the room."""
    name, now = situation.name, situation.state.get(MODE.name)
    way = _WAYS.get(target.bound or "")
    if way is None or now in (None, way):
        return None
    heats = way == "heat"
    if mode_that_can(way, situation.report) is None:
        if heats:
            return Refusal(say("{device} cannot heat.", device=name), "hardware")
        return Refusal(say("{device} cannot cool.", device=name), "hardware")
    if now in EITHER_WAY or (now == "off" and target.change is None):
        return None
    state = MODE.word("off") if now == "off" else in_mode(MODE.word(str(now)))
    if heats:
        return Refusal(
            say(
                "{device} is {state}, so it is not heating. Say what to heat it to.",
                device=name,
                state=state,
            )
        )
    return Refusal(
        say(
            "{device} is {state}, so it is not cooling. Say what to cool it to.",
            device=name,
            state=state,
        )
    )


def _in_mode(
    situation: Situation[Ranged],
    asked: str | None,
    decide: Callable[[Situation[Ranged], Message | None], Instruction | Refusal],
) -> Instruction | Refusal:
    """Judge a setpoint in the mode that it is for, and send that mode first.

    Most integrations ignore a mode that comes in the same call as the setpoint. `decide` is given
    the mode to name, if that changes.
    """
    modes = modes_of(situation.report)
    if asked is None:
        return decide(situation, None)
    if (mode := pick(asked, modes)) is None:
        return no_such(MODE, asked, situation.name, modes)
    if mode == situation.state.get(MODE.name) and MODE.name not in situation.doubted:
        return decide(situation, None)
    if situation.is_narrowed:
        why = say("{device} is in another mode. Ask an adult to change it.", device=situation.name)
        return Refusal(why, "narrowed")
    switched = replace(situation, state={**situation.state, MODE.name: mode})
    instruction = decide(switched, MODE.word(mode))
    if isinstance(instruction, Refusal):
        return instruction
    return replace(
        instruction,
        expect=replace(instruction.expect, values={**instruction.expect.values, MODE.name: mode}),
        first=Prerequisite(
            Expectation({MODE.name: mode}), Call("set_hvac_mode", {"hvac_mode": mode})
        ),
    )


def _set_temperature(
    target: Target, situation: Situation[Ranged], new_mode: Message | None
) -> Instruction | Refusal:
    if refusal := _against_its_mode(situation, target):
        return refusal
    if not keeps_a_pair(situation):
        return setpoints.hold(situation, target, new_mode)
    bound = target.bound or BOUNDS.get(str(situation.state.get(MODE.name))) or target.end
    if bound is None and target.change is not None:
        bound = "low" if target.step(1) > 0 else "high"
    if bound is None:
        return Refusal(
            say(
                "{device} keeps a low and a high. Should it heat to {temperature}, or cool to it?",
                device=situation.name,
                temperature=with_unit(target.temperature or 0, DEGREES),
            ),
            "unclear",
            {
                "[the] (heat|heating|warm|warmer|low|lower) [one|to it]": {"bound": "low"},
                "[the] (cool|cooling|cooler|high|higher|upper) [one|to it]": {"bound": "high"},
            },
            (say_in("button", "Heat"), say_in("button", "Cool")),
        )
    asked = setpoints.outright(situation, target, LOW if bound == "low" else HIGH)
    if isinstance(asked, Refusal):
        return asked
    return _set_range(Pair.model_validate({bound: asked[0], "unit": asked[1]}), situation, new_mode)


def _set_range(
    pair: Pair, situation: Situation[Ranged], new_mode: Message | None
) -> Instruction | Refusal:
    name = situation.name
    if not keeps_a_pair(situation):
        return Refusal(
            say("{device} keeps one temperature in this mode. Give just one.", device=name)
        )
    sent, expected, shown = {}, [], {}
    for field, asked in ((LOW, pair.low), (HIGH, pair.high)):
        attribute = PAIR[field.name]
        if asked is None:  # Home Assistant takes both or neither.
            if (kept := _as_it_stands(situation, field)) is None:
                return Refusal(
                    say(
                        "I don't know the {setting} of {device} now. Give both ends.",
                        setting=field.label,
                        device=name,
                    )
                )
            sent[attribute] = kept
            continue
        found = setpoints.setting(situation, asked, pair.unit or situation.scale)
        if isinstance(found, Refusal):
            return found
        sent[attribute], reads, shown[field.name] = found
        expected.append(setpoints.expect_setting(situation, field, reads))
    if sent[PAIR[LOW.name]] > sent[PAIR[HIGH.name]]:
        return Refusal(
            say("That would put the low of {device} above its high. Give both ends.", device=name),
            "range",
        )
    # Only what was asked is expected, since some move the other end to keep the two apart.
    expect = replace(
        Expectation.merged(expected),
        starts_from=dict.fromkeys(PAIR),
        may_not_move=all(it.may_not_move for it in expected),
    )
    says = _setting_range(name, shown.get(LOW.name), shown.get(HIGH.name), new_mode)
    return Instruction(says, Call("set_temperature", sent), expect)


def _setting_range(
    device: Message, low: Message | None, high: Message | None, mode: Message | None
) -> Message:
    parts = {"device": device, "low": low, "high": high, "mode": mode}
    given = {name: part for name, part in parts.items() if part}
    if low and high and mode:
        return say("Setting {device} to heat to {low} and cool to {high}, in {mode} mode.", **given)
    if low and high:
        return say("Setting {device} to heat to {low} and cool to {high}.", **given)
    if low and mode:
        return say("Setting {device} to heat to {low}, in {mode} mode.", **given)
    if low:
        return say("Setting {device} to heat to {low}.", **given)
    if mode:
        return say("Setting {device} to cool to {high}, in {mode} mode.", **given)
    return say("Setting {device} to cool to {high}.", **given)


def _as_it_stands(situation: Situation[Ranged], field: Field) -> float | None:
    """One end of the pair in the scale of a call, allowing for an earlier step that changes it."""
    report, expected = situation.report, as_number(situation.state.get(field.name))
    if expected is not None and expected != degrees(report, PAIR[field.name], situation.scale):
        return as_shown(expected, situation.scale, situation.call_scale)
    return degrees(report, PAIR[field.name], situation.call_scale)


def settle(report: Report, given: Mapping[str, Any]) -> dict[str, Any]:
    """The end that a later setpoint is for, since by then the thermostat may keep a pair."""
    is_open = "temperature" in given and not {"bound", "end", "mode"} & given.keys()
    can_keep_a_pair = has_two(report) and "heat_cool" in modes_of(report)
    end = BOUNDS.get(report.state)
    return {"end": end} if is_open and can_keep_a_pair and end else {}


def target_in_words(device: Message | str, target: Target) -> Message:
    way = _WAYS.get(target.bound or "")
    unit = f"{DEGREES}{target.unit or ''}"
    if way is None:
        request = setpoints.in_words(device, target)
    elif target.temperature is None:
        function = say_in("reading", "heating") if way == "heat" else say_in("reading", "cooling")
        request = request_to_change(device, function, target, unit)
    elif way == "heat":
        request = say_in(
            "request",
            "heat {device} to {value}",
            device=device,
            value=with_unit(target.temperature, unit),
        )
    else:
        request = say_in(
            "request",
            "cool {device} to {value}",
            device=device,
            value=with_unit(target.temperature, unit),
        )
    if target.mode is None or (target.mode == way and target.change is None):
        return request
    return say("{request}, in {mode} mode", request=request, mode=MODE.word(target.mode))


def pair_in_words(device: Message | str, pair: Pair) -> Message:
    given = ((LOW, pair.low), (HIGH, pair.high), (MODE, pair.mode))
    settings = all_of(
        say(
            "{setting} {value}",
            setting=field.label,
            value=field.word(value) if isinstance(value, str) else value,
        )
        for field, value in given
        if value is not None
    )
    return say_in("request", "set {device}: {settings}", device=device, settings=settings)
