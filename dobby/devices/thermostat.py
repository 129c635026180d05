"""A thermostat: its setpoints, mode and presets, and the fan and humidity of one that has them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from dobby.devices import climate_targets, setpoints
from dobby.devices.actions import adjusted, choose, expecting
from dobby.devices.climate_modes import (
    ACTIVITY,
    COOLERS,
    EITHER_WAY,
    FUNCTIONS,
    MODE,
    RUNNING_MODES,
    SET_MODE,
    TOO_COLD,
    TOO_HOT,
    function_in,
    mode_that_can,
    modes_of,
)
from dobby.devices.climate_targets import BOUNDS, HIGH, LOW, PAIR, has_one, has_two, keeps_a_pair
from dobby.devices.declaration import (
    Action,
    DeviceType,
    Dial,
    Situation,
    Span,
    Step,
    Utterance,
    having,
)
from dobby.devices.fields import DEGREES, Field, text_of
from dobby.devices.humidity import humidity_to_hold
from dobby.devices.levels import A_BIT, LESS, MORE, PUSH, SET, Ranged
from dobby.devices.sensors import HUMIDITY, TEMPERATURE
from dobby.devices.setpoints import SETPOINT, UNIT, degrees
from dobby.values.decisions import Instruction
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.units import Scale, with_unit
from dobby.wording import Message, say, say_in

PRESET = Field(
    "preset",
    say_in("reading", "preset"),
    says=lambda value: say_in("after “It is”", "on the {value} preset", value=value),
    quiet=("none",),
)
FAN = Field(
    "fan",
    say_in("reading", "fan"),
    says=lambda value: say_in("after “It is”", "in fan mode “{value}”", value=value),
    quiet=("auto",),
    asks=("what is <device> fan [set] (to|on|at)", "is <name> fan (on|off|running)"),
)
TARGET_HUMIDITY = Field(
    "target_humidity",
    say_in("reading", "target humidity"),
    says=lambda value: say_in("after “It is”", "holding {value} humidity", value=value),
    unit="%",
)
_HUMIDITY, _FAN_MODES, _PRESETS = 4, 8, 16  # ClimateEntityFeature


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("off", *RUNNING_MODES):
        return {}
    activity = text_of(report, "hvac_action")
    return {
        TEMPERATURE.name: degrees(report, "current_temperature", scale),
        SETPOINT.name: degrees(report, "temperature", scale),
        **{name: degrees(report, attribute, scale) for name, attribute in PAIR.items()},
        MODE.name: report.state,
        ACTIVITY.name: "fanning" if activity == "fan" else activity,
        PRESET.name: text_of(report, "preset_mode"),
        FAN.name: text_of(report, "fan_mode"),
        HUMIDITY.name: report.number("current_humidity"),
        TARGET_HUMIDITY.name: report.number("humidity"),
    }


def restore(state: State, fields: Collection[str]) -> list[Step]:
    wanted = {name: state[name] for name in fields if name in state}
    if wanted.get(MODE.name) == "off":
        return [("set_mode", {MODE.name: "off"})]
    mode = {MODE.name: wanted[MODE.name]} if MODE.name in wanted else {}
    steps: list[Step]
    if pair := {name: wanted[name] for name in PAIR if name in wanted}:
        steps = [("set_range", pair | mode)]
    elif SETPOINT.name in wanted:  # A preset brings a setpoint of its own, so never both.
        steps = [("set_temperature", {"temperature": wanted[SETPOINT.name], **mode})]
    elif mode:
        steps = [("set_mode", mode)]
    else:
        steps = (
            [("set_preset", {PRESET.name: wanted[PRESET.name]})] if PRESET.name in wanted else []
        )
    others = [name for name in (FAN.name, TARGET_HUMIDITY.name) if name in wanted]
    return [*steps, *((f"set_{name}", {name: wanted[name]}) for name in others)]


def _one(situation: Situation[Ranged]) -> Span | None:
    return None if keeps_a_pair(situation) else setpoints.span(situation)


def _two(situation: Situation[Ranged]) -> Span | None:
    return setpoints.span(situation) if keeps_a_pair(situation) else None


def _with_no_range(situation: Situation[Ranged]) -> Situation[Ranged]:
    """A thermostat's range is in degrees, and says nothing of humidity."""
    return replace(situation, settings=Ranged())


def _leaving_a_preset(situation: Situation[Ranged], instruction: Instruction) -> Instruction:
    """Asked for no preset, some go back to their schedule and report whichever preset that has."""
    if instruction.expect.values[PRESET.name] != "none":
        return instruction
    now = situation.state.get(PRESET.name)
    others = tuple(preset for preset in situation.report.words("preset_modes") if preset != now)
    return expecting(instruction, as_good={PRESET.name: others}, optional=(PRESET.name,))


def _of_its_fan(situation: Situation[Ranged], instruction: Instruction) -> Instruction:
    mode = FAN.word(str(instruction.expect.values[FAN.name]))
    says = say("Setting the fan of {device} to {mode}.", device=situation.name, mode=mode)
    return replace(instruction, says=says)


def _nudges(way: str, verbs: str, feeling: str, doing: str) -> list[str]:
    sign = "" if way == "up" else "-"
    in_degrees = (
        f"(<{sign}change> (°|degrees|degree)|a degree <change={sign}1>"
        f"|half a degree <change={sign}0.5>|a couple [of] degrees <change={sign}2>)"
    )
    number = f"(<{sign}change> {UNIT}|{in_degrees})"
    bit = f"({A_BIT}|[by] a few degrees) <change={way}>"
    return [
        f"([{PUSH}] <name> {way}|({PUSH} {way}|{verbs}) <name>) ([by] [another] {number}|{bit})",
        f"([{PUSH}] [<device>] {way}|({PUSH} {way}|{verbs}) <device>) [by] [another] {in_degrees}",
        f"[make|get] [it|<device>] ({number}|{bit}) {feeling} [(on|for) <name>|in here]",
        f"[make|get] [it|<device>] {feeling} [in here] by {number}",
        f"({doing} (it|things|<device>) {way}|{doing} {way} [<device>]) ([by] {in_degrees}|{bit})",
    ]


def _doubt(said: Utterance, arguments: Mapping[str, Any]) -> Message | None:
    way = arguments.get("change")
    if way in said.words and said.has(*COOLERS):  # Up is warmer to some, and colder to others.
        return say("Do you mean warmer?") if way == "up" else say("Do you mean cooler?")
    # The grammar gives a heat or cool word its `bound`. A model may leave that out.
    mode, is_bare = said.report.state, arguments.keys() <= {"temperature", "unit"}
    verb = "heat" if said.has("warm") else "cool" if said.has("cool", "chill") else None
    if is_bare and mode in BOUNDS and (function_in(said) or verb) not in (None, mode):
        about = {"device": said.name, "value": with_unit(arguments["temperature"], DEGREES)}
        if mode == "heat":
            return say("{device} is in heat mode, so it would heat to {value}. Go ahead?", **about)
        return say("{device} is in cool mode, so it would cool to {value}. Go ahead?", **about)
    return _against_the_complaint(said, arguments)


def _against_the_complaint(said: Utterance, arguments: Mapping[str, Any]) -> Message | None:
    """Whoever says that they are freezing does not want the setpoint lower."""
    now, wanted = as_number(said.state.get(SETPOINT.name)), arguments.get("temperature")
    if now is None or wanted is None or "unit" in arguments:
        return None
    is_lower = said.has(*TOO_COLD) and not said.has(*TOO_HOT) and wanted < now
    is_higher = said.has(*TOO_HOT) and not said.has(*TOO_COLD) and wanted > now
    if not (is_lower or is_higher) or arguments.get("mode", said.report.state) != said.report.state:
        return None
    about = {
        "device": said.name,
        "now": with_unit(now, DEGREES),
        "value": with_unit(wanted, DEGREES),
    }
    if is_lower:
        return say("{device} is set to {now}, so {value} is cooler. Go ahead?", **about)
    return say("{device} is set to {now}, so {value} is warmer. Go ahead?", **about)


def _reinterpret(said: Utterance, given: dict[str, Any]) -> Step | None:
    """To heat to 70, or to set "the heating" to 70, is for a mode that heats."""
    way = next(
        (mode for mode, bound in BOUNDS.items() if bound == given.get("bound")), function_in(said)
    )
    if way is None:
        return None
    report, other = said.report, "cool" if way == "heat" else "heat"
    is_two_way = not {other, "heat_cool"}.isdisjoint(modes_of(report))
    meant = {**given, "bound": BOUNDS[way]} if is_two_way else given
    # Nobody who turns the heat down wants it turned on.
    wants_less = said.has("down", "lower", "drop") if way == "heat" else said.has("up", "raise")
    may_switch = "temperature" in given and not wants_less and report.state not in EITHER_WAY
    if may_switch and (is_two_way or report.state != way) and (mode := mode_that_can(way, report)):
        meant = {**meant, "mode": mode}
    return "set_temperature", meant


_HERE = "(it|things|(the|this) (place|room|house))"
_ITS_FAN = "(<device> fan|[the] fan (of|on) <device>) [mode|speed]"
_TO = f"to [about|around] <temperature> {UNIT}"

TYPES = [
    DeviceType(
        name="thermostat",
        label=say_in("type of device", "thermostat"),
        plural=say_in("type of device", "thermostats"),
        icon="M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 12l3.5-4.5M10 17h4",
        also=("climate",),
        domains=("climate",),
        takes_the_rest=True,
        nouns=(
            "thermostat",
            "temperature",
            "temp",
            "heat",
            "heating",
            "furnace",
            "air",
            "cooling",
            *COOLERS,
        ),
        fields=(
            TEMPERATURE,
            SETPOINT,
            LOW,
            HIGH,
            MODE,
            ACTIVITY,
            PRESET,
            FAN,
            HUMIDITY,
            TARGET_HUMIDITY,
        ),
        relieves=(*TOO_COLD, *TOO_HOT, "warm", "stuffy"),
        read=read,
        senses_room=True,
        settings=Ranged,
        actions=(
            Action(
                name="set_temperature",
                ability=say_in("ability", "set the temperature to hold"),
                decide=climate_targets.set_temperature,
                arguments=climate_targets.Target,
                reinterpret=_reinterpret,
                settle=climate_targets.settle,
                in_words=climate_targets.target_in_words,
                doubt=_doubt,
                moves=TEMPERATURE,
                offered=lambda report: has_one(report) or has_two(report),
                controls=(
                    Dial(say_in("temperature dial", "Target"), "temperature", SETPOINT, _one),
                ),
                phrases=(
                    f"[{SET} [up|down]] <device> [up|down] {_TO}",
                    f"{SET} the [whole] house [temperature|temp] [up|down] {_TO}",
                    f"{SET} [the] (temperature|temp) (of|on|for) <device> {_TO}",
                    f"((heat|warm) [up] <device> [up]|set <device> to heat) {_TO} <bound=low>",
                    f"(cool [down] <device> [down]|set <device> to cool) {_TO} <bound=high>",
                    f"((heat|warm) {_HERE} [up] <bound=low>"
                    f"|cool {_HERE} [down] <bound=high>) {_TO} [in here]",
                    "(set|put|switch|turn) <device> (to|on) ((heat|heating) <mode=heat>"
                    "|(cool|cooling) <mode=cool>) [mode] (and [(set|put) it] (to|at)|at)"
                    f" <temperature> {UNIT}",
                    "make (it|<device>) (warmer <end=low>"
                    f"|cooler <end=high>) [to] <temperature> {UNIT}",
                    # "At 7" may be a time of day, so here the number must say that it is degrees.
                    "(set|put|get|keep) <device> (at|for) <temperature> (°|degrees)",
                    f"(<name>|put <name> on) <temperature> {UNIT}",
                    f"(make|get) it <temperature> {UNIT} [<device>|in here]",
                    "[make|get] <device> <temperature> (°|degrees)",
                    f"(warm|heat) (up the house|the house up) {A_BIT} <change=up>",
                    f"cool (down the house|the house down) {A_BIT} <change=down>",
                    *_nudges("up", MORE, "(warmer|hotter)", "(warm|heat)"),
                    *_nudges("down", LESS, "(cooler|colder)", "cool"),
                ),
                example="set {} to {degrees}",
            ),
            Action(
                name="set_range",
                ability=say_in("ability", "set the low and the high to keep between"),
                decide=climate_targets.set_range,
                arguments=climate_targets.Pair,
                in_words=climate_targets.pair_in_words,
                offered=has_two,
                controls=(
                    Dial(say_in("temperature dial", "Heat to"), "low", LOW, _two),
                    Dial(say_in("temperature dial", "Cool to"), "high", HIGH, _two),
                ),
                phrases=(
                    f"(set|keep) <device> [range] [to] (between <low> {UNIT} and"
                    f"|from <low> {UNIT} to) <high> {UNIT}",
                ),
                example="keep {} between {degrees} and {more}",
            ),
            SET_MODE,
            adjusted(
                choose(
                    PRESET,
                    "preset_modes",
                    "set_preset_mode",
                    "preset_mode",
                    feature=_PRESETS,
                    escapes_limits=True,
                ),
                _leaving_a_preset,
            ),
            adjusted(
                choose(
                    FAN,
                    "fan_modes",
                    "set_fan_mode",
                    "fan_mode",
                    feature=_FAN_MODES,
                    ability=say_in("ability", "choose how its fan runs"),
                    usual_phrases=False,
                    phrases=(
                        f"[{SET}|run] {_ITS_FAN} [to|on|at] <fan:option> [mode|speed]",
                        f"(turn|switch) <fan:option> {_ITS_FAN}",
                        f"{SET} [the] fan [mode|speed] to <fan:option> [(on|for) <device>]",
                    ),
                    in_words=lambda device, asked: say_in(
                        "request",
                        "set the fan of {device} to {mode}",
                        device=device,
                        mode=FAN.word(asked.fan),
                    ),
                    example="set {} fan to {option}",
                ),
                _of_its_fan,
            ),
            humidity_to_hold(
                TARGET_HUMIDITY,
                lambda device, value: say(
                    "Setting the humidity of {device} to {value}.", device=device, value=value
                ),
                limited=_with_no_range,
                offered=having(_HUMIDITY),
                usual_phrases=False,
                example="set {} humidity to 45%",
                minor=True,
            ),
        ),
        functions=FUNCTIONS,
        leading=(MODE.name,),
        restore=restore,
        confirm_within=15,
        serves_floor=True,
        in_scenes=True,
    )
]
