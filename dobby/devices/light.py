"""A light, which dims if its hardware says that it can."""

from dataclasses import replace

from pydantic import Field as Described

from dobby.devices.declaration import (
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
from dobby.devices.power import POWER, TURN_OFF, TURN_ON
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, Value
from dobby.values.units import Scale

BRIGHTNESS = Field(
    "brightness",
    says="at {}",
    unit="%",
    asks=("how bright is <device>", "what is the brightness of <device>"),
)


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("on", "off"):
        return {}
    level = report.number("brightness") if report.state == "on" else None
    percent = max(1, round(level * 100 / 255)) if level else None
    return {POWER.name: report.state, BRIGHTNESS.name: percent}


def dims(report: Report) -> bool:
    return any(mode not in ("onoff", "unknown") for mode in report.words("supported_color_modes"))


class Level(Arguments):
    brightness: Number = Described(description="Percent, from 0 (off) to 100")


def set_brightness(situation: Situation[Settings], level: Level) -> Plan | Refusal:
    if not 0 <= level.brightness <= 100:
        return Refusal("Brightness goes from 0% to 100%. Choose a level in between.", "range")
    if level.brightness == 0:
        return TURN_OFF.decide(situation, Arguments())
    percent = max(1, round(level.brightness))
    return Plan(
        f"Setting {situation.name} to {percent}%.",
        Call("turn_on", {"brightness_pct": percent}),
        # Many dimmers count to 99 or 254, and so report one point off.
        Expectation({POWER.name: "on", BRIGHTNESS.name: percent}, tolerance=1),
    )


_PERCENT = (
    "(<brightness> (%|percent|per cent)|half <brightness=50>|(full|max|maximum) <brightness=100>)"
    " [brightness]"
)
_LEVEL = f"({_PERCENT}|<brightness>)"
_SET = "(set|change|put|turn|adjust|bring)"

SET_BRIGHTNESS = Action(
    name="set_brightness",
    does="Set its brightness, turning it on if it is off",
    decide=set_brightness,
    arguments=Level,
    offered=dims,
    control=Dial("Brightness", "brightness", BRIGHTNESS, lambda _: Span(0, 100, 1), slider=True),
    phrases=(
        f"[{_SET}] <device> [up|down] to {_PERCENT}",
        # "Set the lounge to 72" is not about its lamp, so a bare number needs more to go on.
        f"[{_SET}] <name> [up|down] to <brightness>",
        f"(dim|brighten) <device> [up|down] to {_LEVEL}",
        f"[{_SET}] <device> brightness to {_LEVEL}",
        f"{_SET} [the] brightness (of|for|on|in) <device> to {_LEVEL}",
        f"(turn|switch) (on <device>|<device> on) (to|at) {_PERCENT}",
        f"[set|put|make] <device> [at] {_PERCENT}",
    ),
    example="dim {} to 40%",
)

TYPES = [
    DeviceType(
        name="light",
        domains=("light",),
        nouns=("light", "lamp", "bulb", "lighting"),
        fields=(POWER, BRIGHTNESS),
        read=read,
        actions=(
            TURN_ON,
            replace(TURN_OFF, phrases=(*TURN_OFF.phrases, "[turn|put] <device> out")),
            SET_BRIGHTNESS,
        ),
        stands_for_room=True,
    )
]
