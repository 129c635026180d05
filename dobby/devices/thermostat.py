"""A thermostat: one setpoint or a low and a high, its mode, and its presets."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import Field as Described
from pydantic import model_validator

from dobby.devices import setpoints
from dobby.devices.actions import Words, choose, no_such, pick
from dobby.devices.declaration import (
    Action,
    Arguments,
    DeviceType,
    Dial,
    Number,
    Situation,
    Span,
    Step,
)
from dobby.devices.fields import DEGREES, Field, text_of
from dobby.devices.levels import A_BIT, LESS, MORE, PUSH, SET, Ranged
from dobby.devices.power import power_phrases
from dobby.devices.sensors import TEMPERATURE
from dobby.devices.setpoints import PRECISION, SETPOINT, UNIT, degrees
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, State, Value
from dobby.values.text import capital, listing
from dobby.values.units import Scale, figure

_ON = ("heat", "cool", "heat_cool", "auto", "dry", "fan_only")
LOW = Field("low", says="heating to {}", unit=DEGREES)
HIGH = Field("high", says="cooling to {}", unit=DEGREES)
MODE = Field(
    "mode",
    says="in {} mode",
    claims={"on": _ON, "off": ("off",)},
    asks=("what mode is <device> [in|on]",),
)
PRESET = Field("preset", says="on the {} preset", quiet=("none",))
_ONE_SETPOINT, _TWO_SETPOINTS, _PRESETS = 1, 2, 16
_PAIR = {LOW.name: "target_temp_low", HIGH.name: "target_temp_high"}


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("off", *_ON):
        return {}
    return {
        TEMPERATURE.name: degrees(report, "current_temperature", scale),
        SETPOINT.name: degrees(report, "temperature", scale),
        **{name: degrees(report, attribute, scale) for name, attribute in _PAIR.items()},
        MODE.name: report.state,
        PRESET.name: text_of(report, "preset_mode"),
    }


def _has_one(report: Report) -> bool:
    return report.supports(_ONE_SETPOINT) or "temperature" in report.attributes


def _has_two(report: Report) -> bool:
    return report.supports(_TWO_SETPOINTS) or "target_temp_low" in report.attributes


def _keeps_a_pair(situation: Situation[Ranged]) -> bool:
    """Home Assistant checks the hardware's features, not its mode, so the mode is checked here."""
    state, report = situation.state, situation.report
    if not _has_one(report):
        return True
    if report.state != state.get(MODE.name):  # It is about to change.
        return report.state == "heat_cool" and _has_two(report)
    return _PAIR.keys() <= state.keys() and (
        report.state == "heat_cool" or SETPOINT.name not in state
    )


class Target(setpoints.Target):
    mode: Words | None = None
    bound: Literal["low", "high"] | None = Described(
        None, description="Where it keeps a pair: low to heat to it, high to cool to it"
    )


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


def set_temperature(situation: Situation[Ranged], target: Target) -> Plan | Refusal:
    if not _keeps_a_pair(situation):
        return setpoints.hold(situation, target)
    bound = target.bound or {"off": None, "heat": "low", "cool": "high"}.get(situation.report.state)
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
        )
    asked = setpoints.outright(situation, target, LOW if bound == "low" else HIGH)
    if isinstance(asked, Refusal):
        return asked
    return set_range(situation, Pair.model_validate({bound: asked[0], "unit": asked[1]}))


def set_range(situation: Situation[Ranged], pair: Pair) -> Plan | Refusal:
    name = situation.name
    if not _keeps_a_pair(situation):
        return Refusal(f"{capital(name)} keeps one temperature in this mode. Give just one.")
    sent, expected, said = {}, {}, []
    for field, asked in ((LOW, pair.low), (HIGH, pair.high)):
        attribute = _PAIR[field.name]
        if asked is None:  # Home Assistant takes both or neither.
            kept = degrees(situation.report, attribute, situation.call_scale)
            if kept is None:
                return Refusal(f"I don't know the {field.name} of {name} now. Give both ends.")
            sent[attribute], expected[field.name] = kept, situation.state[field.name]
            continue
        found = setpoints.setting(situation, asked, pair.unit or situation.scale)
        if isinstance(found, Refusal):
            return found
        sent[attribute], expected[field.name], words = found
        said.append(f"{'heat' if field is LOW else 'cool'} to {words}")
    if sent[_PAIR[LOW.name]] > sent[_PAIR[HIGH.name]]:
        return Refusal(f"That would put the low of {name} above its high. Give both ends.", "range")
    return Plan(
        f"Setting {name} to {listing(said)}.",
        Call("set_temperature", sent),
        Expectation(expected, tolerance=PRECISION[situation.scale]),
    )


def _with_its_mode(
    decide: Callable[[Situation[Ranged], Any], Plan | Refusal],
) -> Callable[[Situation[Ranged], Any], Plan | Refusal]:
    """A setpoint is judged in the mode that it comes with, and both go in one call."""

    def together(situation: Situation[Ranged], asked: Target | Pair) -> Plan | Refusal:
        report, modes = situation.report, situation.report.words("hvac_modes")
        if asked.mode is None or (mode := pick(asked.mode, modes)) == report.state:
            return decide(situation, asked)
        if mode is None:
            return no_such("mode", asked.mode, situation.name, modes)
        if situation.whose == "your":
            return Refusal(
                f"{capital(situation.name)} is in another mode. Ask an adult to change it.",
                "narrowed",
            )
        plan = decide(replace(situation, report=replace(report, state=mode)), asked)
        if isinstance(plan, Refusal) or plan.call is None:
            return plan
        return Plan(
            f"{plan.says.removesuffix('.')}, in {mode.replace('_', ' ')} mode.",
            replace(plan.call, data={**plan.call.data, "hvac_mode": mode}),
            replace(plan.expect, values={**plan.expect.values, MODE.name: mode}),
        )

    return together


_SET_MODE = choose(
    MODE,
    "hvac_modes",
    "set_hvac_mode",
    "hvac_mode",
    escapes_limits=True,
    phrases=(
        *(f"({it}) <mode={way}>" for way in ("on", "off") for it in power_phrases(way, "<name>")),
        "[set|switch|change|put] <name> [over] (to|on|in|into)"
        " (cooling <mode=cool>|heating <mode=heat>) [mode]",
    ),
)


def set_mode(situation: Situation[Ranged], asked: Any) -> Plan | Refusal:
    if asked.mode == "on":
        modes = [mode for mode in situation.report.words("hvac_modes") if mode != "off"]
        modes = [situation.report.state] if situation.report.state in modes else modes
        if len(modes) != 1:
            spoken = {mode.replace("_", " "): mode for mode in modes}
            question = f"Which mode for {situation.name}: {listing(spoken, 'or')}?"
            return Refusal(
                question, "unclear", {f"{s} [mode]": {"mode": m} for s, m in spoken.items()}
            )
        asked = asked.model_copy(update={"mode": modes[0]})
    return _SET_MODE.decide(situation, asked)


def restore(state: State, fields: Collection[str]) -> list[Step]:
    wanted = {name: state[name] for name in fields if name in state}
    mode = {MODE.name: wanted[MODE.name]} if MODE.name in wanted else {}
    if mode.get(MODE.name) != "off":
        if pair := {name: wanted[name] for name in _PAIR if name in wanted}:
            return [("set_range", pair | mode)]
        if SETPOINT.name in wanted:  # A preset brings a setpoint of its own, so never both.
            return [("set_temperature", {"temperature": wanted[SETPOINT.name], **mode})]
    preset = {PRESET.name: wanted[PRESET.name]} if PRESET.name in wanted and not mode else {}
    return [(f"set_{name}", {name: it}) for name, it in (mode | preset).items()]


def _one(situation: Situation[Ranged]) -> Span | None:
    return None if _keeps_a_pair(situation) else setpoints.span(situation)


def _two(situation: Situation[Ranged]) -> Span | None:
    return setpoints.span(situation) if _keeps_a_pair(situation) else None


def _nudges(way: str, verbs: str, feeling: str, doing: str) -> list[str]:
    sign = "" if way == "up" else "-"
    degrees = (
        f"(<{sign}change> (°|degrees|degree)|a degree <change={sign}1>"
        f"|half a degree <change={sign}0.5>|a couple [of] degrees <change={sign}2>)"
    )
    number = f"(<{sign}change> {UNIT}|{degrees})"
    bit = f"({A_BIT}|[by] a few degrees) <change={way}>"
    return [
        f"([{PUSH}] <name> {way}|({PUSH} {way}|{verbs}) <name>) ([by] [another] {number}|{bit})",
        f"([{PUSH}] [<device>] {way}|({PUSH} {way}|{verbs}) <device>) [by] [another] {degrees}",
        f"[make|get] [it|<device>] ({number}|{bit}) {feeling} [(on|for) <name>|in here]",
        f"[make|get] [it|<device>] {feeling} [in here] by {number}",
        f"({doing} (it|things|<device>) {way}|{doing} {way} [<device>]) ([by] {degrees}|{bit})",
    ]


def _doubt(words: Collection[str], arguments: Mapping[str, Any]) -> str | None:
    """To turn the AC up is warmer to some people, and colder to others."""
    way = arguments.get("change")
    if way in words and not set(_COOLERS).isdisjoint(words):
        return f"Do you mean {'warmer' if way == 'up' else 'cooler'}?"
    return None


def _heard(words: Collection[str], arguments: dict[str, Any]) -> dict[str, Any]:
    modes = {mode for word, mode in _MEANS.items() if word in words and "pump" not in words}
    return {"mode": modes.pop()} if arguments["mode"] == "on" and len(modes) == 1 else arguments


_COOLERS = ("ac", "aircon", "con", "conditioner", "conditioning")
_MEANS = {"heat": "heat", "heating": "heat", **dict.fromkeys(_COOLERS, "cool")}
_TO = f"to [about|around] <temperature> {UNIT}"

TYPES = [
    DeviceType(
        name="thermostat",
        icon="M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 12l3.5-4.5M10 17h4",
        also=("climate",),
        domains=("climate",),
        takes_the_rest=True,
        nouns=("thermostat", "temperature", "temp", "heat", "heating", "air", *_COOLERS),
        fields=(TEMPERATURE, SETPOINT, LOW, HIGH, MODE, PRESET),
        read=read,
        settings=Ranged,
        actions=(
            Action(
                name="set_temperature",
                does="Set the temperature to hold",
                decide=_with_its_mode(set_temperature),
                arguments=Target,
                doubt=_doubt,
                moves=TEMPERATURE,
                offered=lambda report: _has_one(report) or _has_two(report),
                controls=(Dial("Target", "temperature", SETPOINT, _one),),
                phrases=(
                    f"[{SET} [up|down]] <device> [up|down] {_TO}",
                    f"{SET} [the] (temperature|temp) (of|on|for) <device> {_TO}",
                    f"((heat|warm) [up] <device> [up]|set <device> to heat) {_TO} <bound=low>",
                    f"(cool [down] <device> [down]|set <device> to cool) {_TO} <bound=high>",
                    "make (it|<device>) (warmer <bound=low>"
                    f"|cooler <bound=high>) [to] <temperature> {UNIT}",
                    # "At 7" may be a time of day, so here the number must say that it is degrees.
                    "(set|put|get|keep) <device> (at|for) <temperature> (°|degrees)",
                    f"(<name>|put <name> on) <temperature> {UNIT}",
                    f"(make|get) it <temperature> {UNIT} [<device>|in here]",
                    "[make|get] <device> <temperature> (°|degrees)",
                    *_nudges("up", MORE, "(warmer|hotter)", "(warm|heat)"),
                    *_nudges("down", LESS, "(cooler|colder)", "cool"),
                ),
                example="set {} to {degrees}",
            ),
            Action(
                name="set_range",
                does="Set the low and the high to keep between",
                decide=_with_its_mode(set_range),
                arguments=Pair,
                offered=_has_two,
                controls=(Dial("Heat to", "low", LOW, _two), Dial("Cool to", "high", HIGH, _two)),
                phrases=(
                    f"(set|keep) <device> [range] [to] (between <low> {UNIT} and"
                    f"|from <low> {UNIT} to) <high> {UNIT}",
                ),
                example="keep {} between {degrees} and {more}",
            ),
            replace(_SET_MODE, decide=set_mode, heard=_heard),
            choose(
                PRESET,
                "preset_modes",
                "set_preset_mode",
                "preset_mode",
                feature=_PRESETS,
                escapes_limits=True,
            ),
        ),
        restore=restore,
        confirm_within=15,
        serves_floor=True,
        in_scenes=True,
    )
]
