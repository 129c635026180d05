"""What a thermostat holds: one setpoint or a low and a high, each in the mode that it is for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import Field as Described
from pydantic import model_validator
from pydantic.json_schema import SkipJsonSchema

from dobby.devices import setpoints
from dobby.devices.actions import Words, no_such, pick
from dobby.devices.climate_modes import EITHER_WAY, MODE, mode_that_can, modes_of
from dobby.devices.declaration import Arguments, Number, Situation
from dobby.devices.fields import DEGREES, Field
from dobby.devices.levels import Ranged
from dobby.devices.setpoints import SETPOINT, degrees
from dobby.values.decisions import Call, Expectation, Instruction, Prerequisite, Refusal
from dobby.values.reports import Report, as_number
from dobby.values.text import capital, listing
from dobby.values.units import as_shown
from dobby.wording.figures import figure

LOW = Field("low", says="set to heat to {}", unit=DEGREES)
HIGH = Field("high", says="set to cool to {}", unit=DEGREES)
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
    mode: Words | None = Described(
        None, description="To switch to first, if they said heat or cool"
    )
    bound: Literal["low", "high"] | None = Described(
        None, description="Where it keeps a pair: low to heat to it, high to cool to it"
    )
    # Which end is meant if it keeps a pair by then. Unlike `bound`, this suits any mode.
    end: SkipJsonSchema[Literal["low", "high"] | None] = None


class Pair(Arguments):
    low: Number | None = Described(None, description="Heat when it is colder than this")
    high: Number | None = Described(None, description="Cool when it is warmer than this")
    unit: setpoints.Unit = None
    mode: Words | None = None

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.low is None and self.high is None:
            raise ValueError("give “low”, “high” or both")
        return self


def set_temperature(situation: Situation[Ranged], target: Target) -> Instruction | Refusal:
    return _in_mode(situation, target.mode, lambda it: _set_temperature(it, target))


def set_range(situation: Situation[Ranged], pair: Pair) -> Instruction | Refusal:
    return _in_mode(situation, pair.mode, lambda it: _set_range(it, pair))


def _against_its_mode(situation: Situation[Ranged], target: Target) -> Refusal | None:
    """To heat to 70 in cool mode would chill the room."""
    name, now = capital(situation.name), situation.state.get(MODE.name)
    way = _WAYS.get(target.bound or "")
    if way is None or now in (None, way):
        return None
    if mode_that_can(way, situation.report) is None:
        return Refusal(f"{name} cannot {way}.", "hardware")
    if now in EITHER_WAY or (now == "off" and target.change is None):
        return None
    reads = "off" if now == "off" else f"in {str(now).replace('_', ' ')} mode"
    return Refusal(f"{name} is {reads}, so it is not {way}ing. Say what to {way} it to.")


def _in_mode(
    situation: Situation[Ranged],
    asked: str | None,
    decide: Callable[[Situation[Ranged]], Instruction | Refusal],
) -> Instruction | Refusal:
    """Judge a setpoint in the mode that it is for, and send that mode first.

    Most integrations ignore a mode that comes in the same call as the setpoint.
    """
    modes = modes_of(situation.report)
    if asked is None:
        return decide(situation)
    if (mode := pick(asked, modes)) is None:
        return no_such("mode", asked, situation.name, modes)
    if mode == situation.state.get(MODE.name) and MODE.name not in situation.doubted:
        return decide(situation)
    if situation.whose == "your":
        why = f"{capital(situation.name)} is in another mode. Ask an adult to change it."
        return Refusal(why, "narrowed")
    instruction = decide(replace(situation, state={**situation.state, MODE.name: mode}))
    if isinstance(instruction, Refusal):
        return instruction
    return replace(
        instruction,
        says=f"{instruction.says.removesuffix('.')}, in {mode.replace('_', ' ')} mode.",
        expect=replace(instruction.expect, values={**instruction.expect.values, MODE.name: mode}),
        first=Prerequisite(
            Expectation({MODE.name: mode}), Call("set_hvac_mode", {"hvac_mode": mode})
        ),
    )


def _set_temperature(situation: Situation[Ranged], target: Target) -> Instruction | Refusal:
    if refusal := _against_its_mode(situation, target):
        return refusal
    if not keeps_a_pair(situation):
        return setpoints.hold(situation, target)
    bound = target.bound or BOUNDS.get(str(situation.state.get(MODE.name))) or target.end
    if bound is None and target.change is not None:
        bound = "low" if target.step(1) > 0 else "high"
    if bound is None:
        said = f"{figure(target.temperature or 0)}°"
        return Refusal(
            f"{capital(situation.name)} keeps a low and a high."
            f" Should it heat to {said}, or cool to it?",
            "unclear",
            {
                "[the] (heat|heating|warm|warmer|low|lower) [one|to it]": {"bound": "low"},
                "[the] (cool|cooling|cooler|high|higher|upper) [one|to it]": {"bound": "high"},
            },
            ("Heat", "Cool"),
        )
    asked = setpoints.outright(situation, target, LOW if bound == "low" else HIGH)
    if isinstance(asked, Refusal):
        return asked
    return _set_range(situation, Pair.model_validate({bound: asked[0], "unit": asked[1]}))


def _set_range(situation: Situation[Ranged], pair: Pair) -> Instruction | Refusal:
    name = situation.name
    if not keeps_a_pair(situation):
        return Refusal(f"{capital(name)} keeps one temperature in this mode. Give just one.")
    sent, expected, said = {}, [], []
    for field, asked in ((LOW, pair.low), (HIGH, pair.high)):
        attribute = PAIR[field.name]
        if asked is None:  # Home Assistant takes both or neither.
            if (kept := _as_it_stands(situation, field)) is None:
                return Refusal(f"I don't know the {field.name} of {name} now. Give both ends.")
            sent[attribute] = kept
            continue
        found = setpoints.setting(situation, asked, pair.unit or situation.scale)
        if isinstance(found, Refusal):
            return found
        sent[attribute], reads, words = found
        expected.append(setpoints.expect_setting(situation, field, reads))
        said.append(f"{'heat' if field is LOW else 'cool'} to {words}")
    if sent[PAIR[LOW.name]] > sent[PAIR[HIGH.name]]:
        return Refusal(f"That would put the low of {name} above its high. Give both ends.", "range")
    # Only what was asked is expected, since some move the other end to keep the two apart.
    expect = replace(
        Expectation.merged(expected),
        starts_from=dict.fromkeys(PAIR),
        may_not_move=all(it.may_not_move for it in expected),
    )
    return Instruction(f"Setting {name} to {listing(said)}.", Call("set_temperature", sent), expect)


def _as_it_stands(situation: Situation[Ranged], field: Field) -> float | None:
    """In the scale of a call. An earlier step may be about to change it."""
    report, expected = situation.report, as_number(situation.state.get(field.name))
    if expected is not None and expected != degrees(report, PAIR[field.name], situation.scale):
        return as_shown(expected, situation.scale, situation.call_scale)
    return degrees(report, PAIR[field.name], situation.call_scale)


def settle(report: Report, given: Mapping[str, Any]) -> dict[str, Any]:
    """One that is heating now may keep a pair by then, and would ask which end is meant."""
    is_open = "temperature" in given and not {"bound", "end", "mode"} & given.keys()
    can_keep_a_pair = has_two(report) and "heat_cool" in modes_of(report)
    end = BOUNDS.get(report.state)
    return {"end": end} if is_open and can_keep_a_pair and end else {}


def in_words(name: str, given: Mapping[str, Any]) -> str | None:
    if not {"bound", "end", "mode"} & given.keys():
        return None
    if "temperature" not in given:
        change, way = given["change"], _WAYS.get(given.get("bound", ""))
        size = as_number(change)
        amount = f"{'down' if size < 0 else 'up'} by {figure(abs(size))}°" if size else change
        return f"turn the {way}ing of {name} {amount}" if way and "mode" not in given else None
    verb = _WAYS.get(given.get("bound", ""), "set")
    is_news = given.get("mode", verb) != verb
    mode = f", in {given['mode'].replace('_', ' ')} mode" if is_news else ""
    return f"{verb} {name} to {figure(given['temperature'])}°{given.get('unit', '')}{mode}"
