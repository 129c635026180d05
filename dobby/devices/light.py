"""A light, with as much of brightness, warmth and colour as its hardware has."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from pydantic import Field as Described

from dobby.devices import colours
from dobby.devices.actions import (
    Words,
    choose,
    expecting,
    no_such,
    pick,
    request_to_set,
    setting_to,
)
from dobby.devices.colours import WHITE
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
    Utterance,
)
from dobby.devices.fields import Field, at_level, text_of
from dobby.devices.levels import A_BIT, by_saying_so, level, low_to_high, percentage
from dobby.devices.power import POWER, TURN_OFF, TURN_ON, restorer
from dobby.devices.rounding import expect_near
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.units import Scale
from dobby.wording import Message, capitalised, say, say_in

BRIGHTNESS = Field(
    "brightness",
    say_in("reading", "brightness"),
    says=at_level,
    unit="%",
    asks=(
        "how bright (is|are) <device>",
        "what is ([the] brightness of <device>|<device> brightness)",
    ),
)
WARMTH = Field("warmth", say_in("reading", "warmth"), unit="K")
COLOUR = Field(
    "colour",
    say_in("reading", "colour"),
    words=colours.WORDS,
    asks=("what (colour|color) (is|are) <device>",),
)
RGB = Field(
    "rgb", say_in("reading", "rgb"), hidden=True
)  # Exact, so that undo and scenes bring back more than "blue".
# What makers call having no effect, the likeliest first.
_NO_EFFECT = ("off", "None", "none", "Solid", "stop_effect", "effect_stop", "no_effect")
EFFECT = Field(
    "effect",
    say_in("reading", "effect"),
    says=lambda value: say_in("after “It is”", "running the {value} effect", value=value),
    says_for=dict.fromkeys(_NO_EFFECT, lambda _: say_in("after “It is”", "running no effect")),
    quiet=_NO_EFFECT,
    asks=("(what|which) effect is (on <device>|<device> [on|using|doing|running])",),
)

_COLOUR_MODES = ("hs", "xy", "rgb", "rgbw", "rgbww")
_EFFECTS = 4  # LightEntityFeature
_WARM, _NEUTRAL, _DAYLIGHT = 2700, 4000, 5500
_ON = {POWER.name: "on"}


def _modes(report: Report) -> set[str]:
    return set(report.words("supported_color_modes")) - {"onoff", "unknown"}


def _has_colours(report: Report) -> bool:
    return not _modes(report).isdisjoint(_COLOUR_MODES)


def _has_whites(report: Report) -> bool:
    return "color_temp" in _modes(report)


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state != "on":
        return {POWER.name: "off" if report.state == "off" else None}
    shine, mode = report.number("brightness"), report.word("color_mode")
    state: dict[str, Value | None] = {
        POWER.name: "on",
        BRIGHTNESS.name: max(1, round(shine * 100 / 255)) if shine else None,
        WARMTH.name: report.number("color_temp_kelvin") if mode == "color_temp" else None,
        EFFECT.name: text_of(report, "effect"),
    }
    match report.attributes.get("hs_color"):
        case [raw_hue, raw_saturation] if mode in _COLOUR_MODES:
            hue = as_number(raw_hue) or 0
            saturation = min(100, max(0, as_number(raw_saturation) or 0))
            if not _has_whites(report) and (kelvin := colours.kelvin_of(hue, saturation)):
                state[WARMTH.name] = kelvin
            else:
                state[COLOUR.name] = colours.name_of(hue, saturation)
                state[RGB.name] = colours.as_hex(hue, saturation)
    return state


def _instruction(
    situation: Situation[Settings], says: Message, data: dict[str, Any], expect: Expectation
) -> Instruction:
    """While an effect runs, a light may report no colour, and even no brightness."""
    has_an_effect = situation.state.get(EFFECT.name, _NO_EFFECT[0]) not in _NO_EFFECT
    optional = (BRIGHTNESS.name, WARMTH.name, COLOUR.name) if has_an_effect else ()
    return Instruction(says, Call("turn_on", data), replace(expect, optional=optional))


def set_brightness(situation: Situation[Settings], percent: int) -> Instruction | Refusal:
    if percent == 0:
        return TURN_OFF.decide(situation, Arguments())
    # Many dimmers count to 99 or 254. One that reads between two percentages is such a dimmer,
    # and a point off is as near as it gets.
    shine = situation.report.number("brightness") or 0
    counts_otherwise = shine != round(255 * round(shine * 100 / 255) / 100)
    expect = expect_near(
        situation, BRIGHTNESS, percent, rounding=5, same_within=int(counts_otherwise), beside=_ON
    )
    says = setting_to(situation.name, BRIGHTNESS.show(percent))
    return _instruction(situation, says, {"brightness_pct": percent}, expect)


class Warmth(Arguments):
    """How warm a white to set, in kelvin."""

    warmth: Number = Described(
        description=f"Kelvin: {_WARM} is warm, {_NEUTRAL} neutral and {_DAYLIGHT} daylight"
    )


def _kelvins(situation: Situation[Settings]) -> Span:
    if not _has_whites(situation.report):
        return Span(2200, 6000, 50)  # Beyond these, a mixed white reads as orange or as no warmth.
    low, high = (situation.report.number(f"{end}_color_temp_kelvin") for end in ("min", "max"))
    return Span(low or 2000, high or 6535, 1)


def set_warmth(situation: Situation[Settings], asked: Warmth) -> Instruction | Refusal:
    span, wanted = _kelvins(situation), round(asked.warmth)
    kelvin = round(min(span.high, max(span.low, wanted)))  # Home Assistant would take anything.
    if kelvin != wanted and wanted not in (_WARM, _NEUTRAL, _DAYLIGHT):
        why = say(
            "{device} goes from {low} to {high}. Choose in between.",
            device=situation.name,
            low=WARMTH.show(span.low),
            high=WARMTH.show(span.high),
        )
        return Refusal(why, "range")
    # Bulbs count in mireds, which are 7 K apart at the warm end and 40 K at the cool one.
    mired = kelvin**2 / 1e6 if _has_whites(situation.report) else kelvin / 50
    expect = expect_near(
        situation,
        WARMTH,
        kelvin,
        rounding=kelvin / 15,
        same_within=mired,
        beside={**_ON, COLOUR.name: None},
    )
    shown = WARMTH.show(kelvin)
    if kelvin != wanted:
        shown = say("{value}, its nearest to {asked}", value=shown, asked=WARMTH.show(wanted))
    says = setting_to(situation.name, shown)
    return _instruction(situation, says, {"color_temp_kelvin": kelvin}, expect)


class Colour(Arguments):
    """A colour to set, by its name or as `#rrggbb`."""

    colour: Words = Described(description=f"One of {', '.join(colours.NAMES)}")


def set_colour(situation: Situation[Settings], asked: Colour) -> Instruction | Refusal:
    report, now = situation.report, situation.state.get(COLOUR.name)
    if re.fullmatch("#[0-9a-fA-F]{6}", asked.colour):
        hue, saturation = colours.from_hex(asked.colour)
    elif name := pick(asked.colour, colours.NAMES):
        hue, saturation = colours.HUES.get(name, 0), 0 if name == WHITE else 100
    else:
        return no_such(COLOUR, asked.colour, situation.name, colours.NAMES)
    name = colours.name_of(hue, saturation)
    says = say("Turning {device} {colour}.", device=situation.name, colour=COLOUR.word(name))
    if saturation == 0 and _has_whites(report):  # Some would switch to their whites anyway.
        white = set_warmth(situation, Warmth(warmth=_NEUTRAL))
        return white if isinstance(white, Refusal) else replace(white, says=says)
    if not _has_whites(report) and (kelvin := colours.kelvin_of(hue, saturation)):
        reads_as = expect_near(situation, WARMTH, kelvin, rounding=kelvin / 15, beside=_ON)
        return _instruction(situation, says, {"hs_color": [hue, saturation]}, reads_as)
    # A bulb that takes xy moves a colour that it cannot show to the edge of its gamut.
    beside = colours.neighbours(name) if "xy" in _modes(report) else ()
    expect = Expectation(
        {**_ON, COLOUR.name: name, WARMTH.name: None},
        nearest={COLOUR.name: tuple(it for it in beside if it != now)},
        starts_from={COLOUR.name: now},
        may_not_move=now in beside,
    )
    return _instruction(situation, says, {"hs_color": [hue, saturation]}, expect)


def set_effect(situation: Situation[Settings], asked: Any) -> Instruction | Refusal:
    if asked.effect not in _NO_EFFECT:
        instruction = _SET_EFFECT.decide(situation, asked)
        if isinstance(instruction, Refusal):
            return instruction
        return expecting(
            instruction, values={**_ON, **instruction.expect.values}, optional=(EFFECT.name,)
        )
    # Its own word for none, or else Home Assistant's. Afterwards it may report any, or no effect.
    listed = situation.report.words("effect_list")
    word = next((it for it in _NO_EFFECT if it in listed), _NO_EFFECT[0])
    return Instruction(
        say("Stopping the effect on {device}.", device=situation.name),
        Call("turn_on", {"effect": word}),
        Expectation({**_ON, EFFECT.name: None}, as_good={EFFECT.name: _NO_EFFECT}),
    )


def _reinterpret_effect(said: Utterance, given: dict[str, Any]) -> Step | None:
    if given[EFFECT.name] == "stop":
        return "set_effect", {EFFECT.name: _NO_EFFECT[0]}
    if said.has("effect"):
        return None
    # An effect that is called "off" or "red" does not take those words over.
    if given[EFFECT.name] == "off":
        return TURN_OFF.name, {}
    colour = pick(given[EFFECT.name], colours.NAMES) if _has_colours(said.report) else None
    return ("set_colour", {COLOUR.name: colour}) if colour else None


def _reinterpret_colour(said: Utterance, given: dict[str, Any]) -> Step | None:
    is_only_whites = _has_whites(said.report) and not _has_colours(said.report)
    if given[COLOUR.name] == WHITE and is_only_whites:
        return "set_warmth", {WARMTH.name: _NEUTRAL}
    return None


_restore = restorer(
    turns_on=("brightness", "warmth", "colour", "effect"),
    brightness="set_brightness",
    warmth="set_warmth",
    colour="set_colour",
    effect="set_effect",
)


def restore(state: State, fields: Collection[str]) -> list[Step]:
    exact = {COLOUR.name: state[RGB.name]} if RGB.name in state else {}
    is_whole = set(fields) >= set(state)
    if is_whole and state.get(EFFECT.name) in _NO_EFFECT:  # A scene needs no step for that.
        fields = [name for name in fields if name != EFFECT.name]
    elif EFFECT.name in fields and not is_whole:
        exact[EFFECT.name] = state.get(EFFECT.name, _NO_EFFECT[0])
    return _restore({**state, **exact}, fields)


_MAKE = "(set|change|turn|make|switch|get|put)"
_MAKE_IT = "[make|get|turn|set|put] [it|<device>]"
_HUE = "(colour|color|colours|colors)"
_WHITES = (
    f"(<warmth> (k|kelvin)|(warm|soft) white <warmth={_WARM}>"
    f"|(neutral|natural) white <warmth={_NEUTRAL}>"
    f"|(cool white|cold white|daylight) <warmth={_DAYLIGHT}>)"
)
_SET_EFFECT = choose(
    EFFECT,
    "effect_list",
    "turn_on",
    "effect",
    feature=_EFFECTS,
    ability=say_in("ability", "run one of its effects"),
    reinterpret=_reinterpret_effect,
    phrases=(
        "[start|run|play|use|(put|turn) on|put] [the] <effect:option> effect (on|for) <device>",
        "<name> <effect:option> effect",
        "(stop|end|cancel|clear|turn off) ([the] effect (on|of) <device>|<device> effect)"
        " <effect=stop>",
    ),
    example="set {} to the {option} effect",
)

TYPES = [
    DeviceType(
        name="light",
        label=say_in("type of device", "light"),
        plural=say_in("type of device", "lights"),
        icon="M9.5 19.5h5M9 16c0-2-3-3-3-7a6 6 0 0 1 12 0c0 4-3 5-3 7z",
        also=("lamp",),
        domains=("light",),
        takes_a_relay=True,
        takes_the_rest=True,
        nouns=("light", "lamp", "bulb", "lighting"),
        relieves=("dark", "gloomy", "dim", "bright", "blinding"),
        fields=(POWER, BRIGHTNESS, WARMTH, COLOUR, RGB, EFFECT),
        read=read,
        actions=(
            replace(
                TURN_ON,
                phrases=(
                    *TURN_ON.phrases,
                    "(light up|illuminate) <device>|light <device> up",
                    "get some light [on|out]",
                    "(make|have) <name> (come|go|turn) on",
                ),
            ),
            replace(
                TURN_OFF,
                phrases=(
                    *TURN_OFF.phrases,
                    "([turn|put] <thing> out|(turn|put) out <thing>)",
                    "(make|have) <name> (go|turn) (off|out)",
                ),
            ),
            percentage(
                BRIGHTNESS,
                set_brightness,
                ability=say_in("ability", "set its brightness"),
                tool_note="turning it on if it is off",
                offered=lambda report: bool(_modes(report)),
                step=20,
                zero_is_off=True,
                phrases=(
                    f"(dim|brighten) [<device>] [up|down] to {level('brightness')}",
                    f"[{_MAKE}] (<device> brightness|[the] brightness [of <device>]) to [the]"
                    " (minimum|min|lowest) <brightness=1>",
                    f"(dim|darken) [down] <device> [down] {by_saying_so('down')}",
                    f"brighten [up] <device> [up] {by_saying_so('up')}",
                    "[get] [a (bit|little|little bit|touch)|some]"
                    " (more light <change=up>|less light <change=down>)",
                    "(dim <device> <-change>|brighten <device> <change>) (%|percent) more",
                    f"{_MAKE_IT} ({A_BIT} <change=up>|<change> (%|percent)) brighter",
                    f"{_MAKE_IT} ({A_BIT} <change=down>|<-change> (%|percent))"
                    " (dimmer|darker|less bright)",
                    f"{_MAKE_IT} (as bright as (possible|it goes)|fully bright) <brightness=100>",
                    "(dim|turn) <name> (all the way down|down all the way|to [the]"
                    " (minimum|lowest))"
                    " <brightness=1>",
                    f"(dim|{_MAKE}) (<name>|<device> brightness|[the] brightness [of <device>])"
                    f" [up|down] [to|on] {low_to_high('brightness')}",
                    f"{_MAKE} <name> to [the|its] (brightest <brightness=100>"
                    "|dimmest <brightness=1>) [level|setting]",
                    f"[get] {A_BIT} (brighter <change=up>|(dimmer|softer) <change=down>) <name>",
                    f"(make|turn) <name> {A_BIT} ((softer|dim) <change=down>"
                    "|(stronger|bright) <change=up>)",
                    f"(dim <change=down>|brighten <change=up>) {A_BIT} [the] brightness",
                ),
                example="dim {} to 40%",
            ),
            Action(
                name="set_warmth",
                ability=say_in("ability", "set how warm its white is"),
                decide=set_warmth,
                arguments=Warmth,
                offered=lambda report: _has_whites(report) or _has_colours(report),
                controls=(
                    Dial(capitalised(WARMTH.label), "warmth", WARMTH, _kelvins, slider=True),
                ),
                phrases=(
                    f"[{_MAKE}] <device> [to|on] [a] {_WHITES}",
                    f"{_MAKE} <name> [{_HUE}] to [a] (warm <warmth={_WARM}>"
                    f"|(cool|cold) <warmth={_DAYLIGHT}>) [colour|color|tone|light]",
                    f"[{_MAKE}] (<device> [colour|color] temperature|[the] (colour|color)"
                    f" temperature [(of|on) <device>]) [to] {_WHITES}",
                ),
                example="make {} warm white",
                in_words=lambda device, asked: say_in(
                    "request", "set {device} to {kelvin}K", device=device, kelvin=asked.warmth
                ),
                minor=True,
            ),
            Action(
                name="set_colour",
                ability=say_in("ability", "set its colour"),
                decide=set_colour,
                arguments=Colour,
                offered=_has_colours,
                reinterpret=_reinterpret_colour,
                controls=(
                    Choice(
                        capitalised(COLOUR.label), "colour", lambda _: colours.NAMES, COLOUR.word
                    ),
                ),
                phrases=(
                    f"{_MAKE} <device> [{_HUE}] [to|go] <colour:option>",
                    f"{_MAKE} <name> [to] ([a] <colour:option> (colour|color|light|hue|shade)"
                    "|[the] (colour|color) <colour:option>)",
                    f"{_MAKE} [the] {_HUE} [(of|on|in|for) <device>] to <colour:option>"
                    " [colour|color]",
                    f"{_MAKE} <name> {_HUE} (as|in) <colour:option>",
                    "(change|switch) to <colour:option>",
                    "get [some|a] <colour:option> <name>",
                    "<name> [to] <colour:option>",
                ),
                example="make {} blue",
                in_words=lambda device, asked: request_to_set(device, COLOUR.word(asked.colour)),
                minor=True,
            ),
            replace(_SET_EFFECT, decide=set_effect),
        ),
        restore=restore,
        stands_for_room=True,
        in_everything=True,
        in_scenes=True,
        routine=True,
    )
]
