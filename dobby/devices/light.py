"""A light, with as much of brightness, warmth and colour as its hardware has."""

import colorsys
import re
from collections.abc import Collection
from dataclasses import replace

from pydantic import Field as Described

from dobby.devices.actions import Words, no_such, pick
from dobby.devices.declaration import (
    Action,
    Arguments,
    Choice,
    DeviceType,
    Dial,
    Number,
    Settings,
    Situation,
    Span,
    Step,
)
from dobby.devices.fields import Field
from dobby.devices.levels import A_BIT, by_saying_so, level, percentage
from dobby.devices.power import POWER, TURN_OFF, TURN_ON, restorer
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.text import capital
from dobby.values.units import Scale, figure

BRIGHTNESS = Field(
    "brightness",
    says="at {}",
    unit="%",
    asks=(
        "how bright (is|are) <device>",
        "what is ([the] brightness of <device>|<device> brightness)",
    ),
)
WARMTH = Field("warmth", unit="K")
COLOUR = Field("colour", asks=("what (colour|color) (is|are) <device>",))
RGB = Field("rgb", hidden=True)  # Exact, so that undo and scenes bring back more than "blue".

_HUES = {
    "red": 0, "orange": 30, "yellow": 57, "green": 120, "turquoise": 175, "blue": 235,
    "purple": 275, "magenta": 300, "pink": 330,
}  # fmt: skip
_WHITE = "white"
_COLOUR_MODES = ("hs", "xy", "rgb", "rgbw", "rgbww")


def _modes(report: Report) -> set[str]:
    return set(report.words("supported_color_modes")) - {"onoff", "unknown"}


def _named(hue: float, saturation: float) -> str:
    if saturation < 20:
        return _WHITE
    return min(_HUES, key=lambda name: abs((_HUES[name] - hue + 180) % 360 - 180))


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state != "on":
        return {POWER.name: "off" if report.state == "off" else None}
    shine, mode = report.number("brightness"), report.word("color_mode")
    state: dict[str, Value | None] = {
        POWER.name: "on",
        BRIGHTNESS.name: max(1, round(shine * 100 / 255)) if shine else None,
        WARMTH.name: report.number("color_temp_kelvin") if mode == "color_temp" else None,
    }
    match report.attributes.get("hs_color"):
        case [raw_hue, raw_saturation] if mode in _COLOUR_MODES:
            hue = as_number(raw_hue) or 0
            saturation = min(100, max(0, as_number(raw_saturation) or 0))
            rgb = colorsys.hsv_to_rgb(hue % 360 / 360, saturation / 100, 1)
            state[COLOUR.name] = _named(hue, saturation)
            state[RGB.name] = "#" + bytes(round(part * 255) for part in rgb).hex()
    return state


def set_brightness(situation: Situation[Settings], percent: int) -> Plan | Refusal:
    if percent == 0:
        return TURN_OFF.decide(situation, Arguments())
    return Plan(
        f"Setting {situation.name} to {percent}%.",
        Call("turn_on", {"brightness_pct": percent}),
        # Many dimmers count to 99 or 254, and so report one point off.
        Expectation({POWER.name: "on", BRIGHTNESS.name: percent}, tolerance=1),
    )


class Warmth(Arguments):
    warmth: Number = Described(description="Kelvin: 2700 is warm, 4000 neutral and 5500 daylight")


def _kelvins(situation: Situation[Settings]) -> Span:
    low, high = (situation.report.number(f"{end}_color_temp_kelvin") for end in ("min", "max"))
    return Span(low or 2000, high or 6535, 1)


def set_warmth(situation: Situation[Settings], asked: Warmth) -> Plan | Refusal:
    span, kelvin = _kelvins(situation), round(asked.warmth)
    if not span.low <= kelvin <= span.high:  # Home Assistant would take anything.
        ends = f"{figure(span.low)} K to {figure(span.high)} K"
        return Refusal(f"{capital(situation.name)} goes from {ends}. Choose in between.", "range")
    return Plan(
        f"Setting {situation.name} to {kelvin} K.",
        Call("turn_on", {"color_temp_kelvin": kelvin}),
        # Bulbs count in mireds, which are 40 K apart at the cool end.
        Expectation({POWER.name: "on", WARMTH.name: kelvin, COLOUR.name: None}, tolerance=50),
    )


class Colour(Arguments):
    colour: Words = Described(description=f"One of {', '.join(_HUES)}, {_WHITE}")


def set_colour(situation: Situation[Settings], asked: Colour) -> Plan | Refusal:
    if re.fullmatch("#[0-9a-fA-F]{6}", asked.colour):
        hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(asked.colour[1:]))
        hue, saturation = round(hue * 360, 1), round(saturation * 100, 1)
    elif name := pick(asked.colour, (*_HUES, _WHITE)):
        hue, saturation = _HUES.get(name, 0), 0 if name == _WHITE else 100
    else:
        return no_such("colour", asked.colour, situation.name, (*_HUES, _WHITE))
    name = _named(hue, saturation)
    return Plan(
        f"Turning {situation.name} {name}.",
        Call("turn_on", {"hs_color": [hue, saturation]}),
        Expectation({POWER.name: "on", COLOUR.name: name, WARMTH.name: None}),
    )


_restore = restorer(
    turns_on=("brightness", "warmth", "colour"),
    brightness="set_brightness",
    warmth="set_warmth",
    colour="set_colour",
)


def restore(state: State, fields: Collection[str]) -> list[Step]:
    exact = {COLOUR.name: state[RGB.name]} if RGB.name in state else {}
    return _restore({**state, **exact}, fields)


_MAKE = "(set|change|turn|make|switch|get|put)"
_MAKE_IT = "[make|get] [it|<device>]"
_WHITES = (
    "(<warmth> (k|kelvin)|(warm|soft) white <warmth=2700>|(neutral|natural) white <warmth=4000>"
    "|(cool white|cold white|daylight) <warmth=5500>)"
)

TYPES = [
    DeviceType(
        name="light",
        icon="M9.5 19.5h5M9 16c0-2-3-3-3-7a6 6 0 0 1 12 0c0 4-3 5-3 7z",
        also=("lamp",),
        domains=("light",),
        takes_the_rest=True,
        nouns=("light", "lamp", "bulb", "lighting"),
        fields=(POWER, BRIGHTNESS, WARMTH, COLOUR, RGB),
        read=read,
        actions=(
            replace(
                TURN_ON,
                phrases=(
                    *TURN_ON.phrases,
                    "(light up|illuminate) <device>|light <device> up",
                    "get some light [on]",
                ),
            ),
            replace(
                TURN_OFF,
                phrases=(*TURN_OFF.phrases, "([turn|put] <thing> out|(turn|put) out <thing>)"),
            ),
            percentage(
                BRIGHTNESS,
                set_brightness,
                does="Set its brightness, turning it on if it is off",
                offered=lambda report: bool(_modes(report)),
                step=20,
                phrases=(
                    f"(dim|brighten) [<device>] [up|down] to {level('brightness')}",
                    f"(dim|darken) [down] <device> [down] {by_saying_so('down')}",
                    f"brighten [up] <device> [up] {by_saying_so('up')}",
                    "(dim <device> <-change>|brighten <device> <change>) (%|percent) more",
                    f"{_MAKE_IT} ({A_BIT} <change=up>|<change> (%|percent)) brighter",
                    f"{_MAKE_IT} ({A_BIT} <change=down>|<-change> (%|percent))"
                    " (dimmer|darker|less bright)",
                    f"{_MAKE_IT} (as bright as (possible|it goes)|fully bright) <brightness=100>",
                    "(dim|turn) <name> (all the way down|down all the way|to [the]"
                    " (minimum|lowest))"
                    " <brightness=1>",
                ),
                example="dim {} to 40%",
            ),
            Action(
                name="set_warmth",
                does="Set how warm its white is",
                decide=set_warmth,
                arguments=Warmth,
                offered=lambda report: "color_temp" in _modes(report),
                controls=(Dial("Warmth", "warmth", WARMTH, _kelvins, slider=True),),
                phrases=(f"[{_MAKE}] <device> [to|on] [a] {_WHITES}",),
                example="make {} warm white",
                minor=True,
            ),
            Action(
                name="set_colour",
                does="Set its colour",
                decide=set_colour,
                arguments=Colour,
                offered=lambda report: not _modes(report).isdisjoint(_COLOUR_MODES),
                controls=(Choice("Colour", "colour", lambda _: (*_HUES, _WHITE)),),
                phrases=(
                    f"{_MAKE} <device> [colour|color] [to|go] <colour:option>",
                    f"{_MAKE} [the] (colour|color) (of|on) <device> to <colour:option>",
                    "<name> [to] <colour:option>",
                ),
                example="make {} blue",
                minor=True,
            ),
        ),
        restore=restore,
        stands_for_room=True,
        in_everything=True,
        in_scenes=True,
        routine=True,
    )
]
