"""A fan, an air purifier or a cooker hood."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field as Described

from dobby.devices.actions import adjusted, choose, pick, setting_to
from dobby.devices.climate_modes import TOO_HOT
from dobby.devices.declaration import (
    Arguments,
    DeviceType,
    Number,
    Settings,
    Situation,
    Span,
    Step,
    Utterance,
    having,
)
from dobby.devices.fields import Field, at_level, in_mode, text_of
from dobby.devices.levels import A_BIT, PUSH, SET, Amount, percentage
from dobby.devices.power import HALT, POWER, RUN, TURN_OFF, restorer
from dobby.devices.rounding import expect_near
from dobby.values.decisions import Call, Instruction, Refusal
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.units import Scale, with_unit
from dobby.wording import Message, say, say_in
from dobby.wording.figures import figure

SPEED = Field(
    "speed",
    say_in("reading", "speed"),
    says=at_level,
    unit="%",
    asks=("(how fast|what speed) is <device> [on|going]",),
)
PRESET = Field("preset", say_in("reading", "preset"), says=in_mode)
_SET_SPEED, _PRESETS, _TURN_ON = 1, 8, 32  # FanEntityFeature
_MOST_NUMBERED = 12  # With more speeds than this, nobody counts them.
_NOTCH_NAMES = ("low", "medium", "high")
_NOTCH = (
    "[the|its] (low <speed=33>|medium <speed=66>|high <speed=100>|(lowest|slowest|minimum)"
    " <speed=1>)"
    " [speed|setting]"
)


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state != "on":
        return {POWER.name: "off" if report.state == "off" else None}
    return {
        POWER.name: "on",
        SPEED.name: report.number("percentage") or None,
        PRESET.name: text_of(report, "preset_mode"),
    }


def _speeds(report: Report) -> int:
    return max(1, round(100 / max(1, report.number("percentage_step") or 1)))


def _switched_on(situation: Situation[Settings], instruction: Instruction) -> Instruction:
    """Many fans take a speed or a preset and stay off, unless it comes with `turn_on`."""
    if not instruction.call or instruction.call.service == TURN_OFF.name:
        return instruction
    is_on = situation.report.state == "on" and POWER.name not in situation.doubted
    can_switch = situation.report.supports(_TURN_ON) and not is_on
    return replace(
        instruction,
        call=Call("turn_on", instruction.call.data) if can_switch else instruction.call,
        expect=replace(instruction.expect, values={POWER.name: "on", **instruction.expect.values}),
    )


def _set_percentage(situation: Situation[Settings], percent: int) -> Instruction | Refusal:
    if percent == 0:
        return HALT.decide(situation, Arguments())
    # Home Assistant rounds up to a speed, so on a three-speed fan 67% would be flat out.
    speeds = _speeds(situation.report)
    notch = max(1, math.floor(percent * speeds / 100 + 0.5))
    percent = notch * 100 // speeds
    is_numbered = 3 < speeds <= _MOST_NUMBERED
    shown = with_unit(percent, "%")
    if is_numbered:
        shown = say("speed {speed} of {speeds} ({level})", speed=notch, speeds=speeds, level=shown)
    # One that gives no step may have a few all the same.
    rounding, same_within = (1, 1) if speeds < 100 else (10, 0)
    return Instruction(
        setting_to(situation.name, shown),
        Call("set_percentage", {"percentage": percent}),
        expect_near(situation, SPEED, percent, rounding=rounding, same_within=same_within),
    )


class Speed(Amount):
    """A fan's speed or a change of it, in percent or in its own numbered speeds."""

    speed: Number | None = Described(None, description="Percent")
    counted_in: Literal["steps"] | None = Described(
        None, description="If the number is one of its numbered speeds, as in “speed 3”"
    )


def _set_speed(situation: Situation[Settings], asked: Speed) -> Instruction | Refusal:
    if asked.counted_in is None:
        return _IN_PERCENT.decide(situation, asked)
    name, speeds = situation.name, _speeds(situation.report)
    if speeds > _MOST_NUMBERED:
        return Refusal(
            say("{device} has no numbered speeds. Give a percentage.", device=name), "hardware"
        )
    if asked.speed is not None and not 0 <= asked.speed <= speeds:
        return Refusal(
            say(
                "{device} has speeds 1 to {speeds}. Choose one, or a percentage.",
                device=name,
                speeds=speeds,
            ),
            "range",
        )
    numbers = {key: as_number(getattr(asked, key)) for key in ("speed", "change")}
    percents = {key: count * 100 / speeds for key, count in numbers.items() if count is not None}
    return _IN_PERCENT.decide(situation, asked.model_copy(update=percents))


def _reinterpret_speed(said: Utterance, given: dict[str, Any]) -> Step | None:
    """A bare small number is one of its speeds, and a preset of that name comes before either."""
    presets = said.report.words("preset_modes")
    for word in filter(said.has, _NOTCH_NAMES):
        if SPEED.name in given and (preset := pick(word, presets)):
            return "set_preset", {PRESET.name: preset}
    number = given.get(SPEED.name, given.get("change"))
    if isinstance(number, str) or said.has("%", "percent", "cent") or not number:
        return None
    for form in ("{}", "speed {}", "level {}") if SPEED.name in given else ():
        if preset := pick(form.format(figure(number)), presets):
            return "set_preset", {PRESET.name: preset}
    speeds = _speeds(said.report)
    if speeds <= _MOST_NUMBERED and abs(number) <= max(speeds, 9):
        return "set_speed", {**given, "counted_in": "steps"}
    return None


def _reinterpret_preset(_said: Utterance, given: dict[str, Any]) -> Step | None:
    """A preset that is called "on" or "off" does not take those words over."""
    word = given[PRESET.name].casefold()
    return (f"turn_{word}", {}) if word in ("on", "off") else None


def _speed_in_words(device: Message | str, asked: Speed) -> Message:
    if asked.counted_in is None or isinstance(asked.change, str):
        return _IN_PERCENT.in_words(device, asked)
    if asked.speed is not None:
        return say_in("request", "set {device} to speed {speed}", device=device, speed=asked.speed)
    change = asked.change or 0
    if change > 0:
        return say_in(
            "request", "turn {device} up {steps} of its speeds", device=device, steps=change
        )
    return say_in(
        "request", "turn {device} down {steps} of its speeds", device=device, steps=-change
    )


def restore(state: State, fields: Collection[str]) -> list[Step]:
    """On most fans a speed puts an end to a preset, so the preset comes last."""
    if {SPEED.name, PRESET.name}.isdisjoint(fields):
        return restorer()(state, fields)
    both = restorer(turns_on=("speed", "preset"), speed="set_speed", preset="set_preset")
    return both(state, (POWER.name, SPEED.name, PRESET.name))


_IN_PERCENT = adjusted(
    percentage(
        SPEED,
        _set_percentage,
        ability=say_in("ability", "set its speed"),
        offered=having(_SET_SPEED),
        span=lambda situation: Span(0, 100, math.floor(10000 / _speeds(situation.report)) / 100),
        step=25,
        zero_is_off=True,
        phrases=(
            f"[{SET}|run] <name> [speed] [up|down] [to|on|on to|at|on at] {_NOTCH}",
            f"(turn|switch|put) on <name> (to|on|at) {_NOTCH}",
            f"[{SET}|run] <name> [up|down] [to|on|at|on at] (speed|level|setting|number) <speed>",
            "(put|set|stick|run) <name> on <speed>",
            f"[{PUSH}] <name> (up [by] <change>|down [by] <-change>) (speeds|notches|steps|levels)",
            "(turn|switch|put) on <name> (to|on|at) (speed|level|setting) <speed>",
            f"(speed up <name>|speed <name> up) {A_BIT} <change=up>",
            f"(slow [down] <name>|slow <name> down) {A_BIT} <change=down>",
            f"[make|get] [<name>] [go|spin] {A_BIT} (faster <change=up>|slower <change=down>)",
        ),
        example="set {} to 50%",
    ),
    _switched_on,
)
_SET_PRESET = choose(
    PRESET,
    "preset_modes",
    "set_preset_mode",
    "preset_mode",
    feature=_PRESETS | _SET_SPEED,
    phrases=("[stick|pop] <name> [on|in] <preset:option> [mode]",),
    reinterpret=_reinterpret_preset,
)

TYPES = [
    DeviceType(
        name="fan",
        label=say_in("type of device", "fan"),
        plural=say_in("type of device", "fans"),
        icon="M12 12c-4-3-3-9 1-9s3 6-1 9c5-2 9 2 7 5.5S12.5 17 12 12c-.5 5-6 7-8 3.5S7 10 12 12",
        also=("purifier", "air_purifier", "hood"),
        domains=("fan",),
        takes_a_relay=True,
        takes_the_rest=True,
        nouns=("fan",),
        relieves=(*TOO_HOT, "warm", "stuffy"),
        fields=(POWER, SPEED, PRESET),
        read=read,
        actions=(
            RUN,
            HALT,
            replace(
                _IN_PERCENT,
                decide=_set_speed,
                arguments=Speed,
                reinterpret=_reinterpret_speed,
                in_words=_speed_in_words,
            ),
            adjusted(_SET_PRESET, _switched_on),
        ),
        restore=restore,
        in_everything=True,
        in_scenes=True,
        routine=True,
    )
]
