"""A thermostat's modes, and what words such as "the heating" mean in each."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from dobby.devices.actions import choose, which_mode
from dobby.devices.declaration import Function, Situation, Step, Utterance
from dobby.devices.fields import Field, by_english, in_mode
from dobby.devices.levels import Ranged
from dobby.devices.power import power_phrases
from dobby.values.decisions import Instruction, Refusal
from dobby.values.reports import Report, State
from dobby.wording import Message, say, say_in

RUNNING_MODES = ("heat", "cool", "heat_cool", "auto", "dry", "fan_only")
EITHER_WAY = ("heat_cool", "auto")  # In these the thermostat chooses between heating and cooling.
MODE = Field(
    "mode",
    say_in("reading", "mode"),
    says=in_mode,
    words=by_english(
        say_in("mode of a thermostat", "heat"),
        say_in("mode of a thermostat", "cool"),
        say_in("mode of a thermostat", "heat cool"),
        say_in("mode of a thermostat", "auto"),
        say_in("mode of a thermostat", "dry"),
        say_in("mode of a thermostat", "fan only"),
        say_in("state", "on"),
        say_in("state", "off"),
        say_in("state", "in heat mode"),
        say_in("state", "in cool mode"),
    ),
    claims={
        "on": RUNNING_MODES,
        "off": ("off",),
        "in heat mode": ("heat",),
        "in cool mode": ("cool",),
    },
    asks=("what mode is <device> [in|on]",),
)
_HEATING, _COOLING = ("heating", "preheating", "defrosting"), ("cooling", "drying")
ACTIVITY = Field(
    "activity",
    say_in("reading", "activity"),
    measured=True,
    words=by_english(
        say_in("what a thermostat is doing", "heating"),
        say_in("what a thermostat is doing", "preheating"),
        say_in("what a thermostat is doing", "defrosting"),
        say_in("what a thermostat is doing", "cooling"),
        say_in("what a thermostat is doing", "drying"),
        say_in("what a thermostat is doing", "fanning"),
        say_in("state", "running"),
        say_in("state", "idle"),
        say_in("state", "off"),
    ),
    quiet=("off",),
    lively=(*_HEATING, *_COOLING),
    claims={
        "heating": _HEATING,
        "cooling": _COOLING,
        "running": (*_HEATING, *_COOLING, "fanning"),
        "idle": ("idle", "off"),
    },
)
TOO_COLD = ("cold", "freezing", "chilly", "nippy")
TOO_HOT = ("hot", "boiling", "roasting", "sweltering", "sweating")
COOLERS = ("ac", "aircon", "con", "conditioner", "conditioning")
_NOUNS = {"heat": ("heat", "heating"), "cool": (*COOLERS, "cooling")}


def _named_in(words: Collection[str]) -> str | None:
    """Heat or cool, if the words name just one of them. A heat pump does both."""
    named = [way for way, nouns in _NOUNS.items() if any(noun in words for noun in nouns)]
    return named[0] if len(named) == 1 and "pump" not in words else None


def function_in(said: Utterance) -> str | None:
    """As `_named_in`, but a unit that is itself called the AC may be heating as well."""
    own_words = set(str(said.name).casefold().split())
    return _named_in([it for it in said.words if not (it in COOLERS and it in own_words)])


def _function(way: str, own: tuple[str, ...], other: tuple[str, ...]) -> Function:
    modes = ("heat",) if way == "heat" else ("cool", "dry")

    def is_on(state: State) -> bool:
        mode, activity = state.get(MODE.name), state.get(ACTIVITY.name)
        return mode in modes or (mode in EITHER_WAY and activity not in other)

    def is_waiting(state: State) -> bool:
        if ACTIVITY.name not in state:
            return state.get(MODE.name) == "heat_cool"
        return state[ACTIVITY.name] not in own

    def on_as_a_claim(state: State) -> tuple[str, str]:
        if ACTIVITY.name in state:
            return ACTIVITY.name, f"{way}ing"
        is_its_own_choice = state.get(MODE.name) in EITHER_WAY
        return MODE.name, "on" if is_its_own_choice else f"in {way} mode"

    return Function(
        is_named=lambda said: function_in(said) == way,
        is_on=is_on,
        is_waiting=is_waiting,
        fields=(MODE.name, ACTIVITY.name),
        on_as_a_claim=on_as_a_claim,
    )


FUNCTIONS = (_function("heat", _HEATING, _COOLING), _function("cool", _COOLING, _HEATING))


def modes_of(report: Report) -> tuple[str, ...]:
    return report.words("hvac_modes")


def mode_that_can(way: str, report: Report) -> str | None:
    """The plainest of its modes that heats, or that cools."""
    modes = modes_of(report)
    chooses = [it for it in EITHER_WAY if it == "heat_cool" or not {"heat", "cool"} & set(modes)]
    return next((mode for mode in (way, *chooses) if mode in modes), None)


def _set_mode(situation: Situation[Ranged], asked: Any) -> Instruction | Refusal:
    if asked.mode == "on":
        modes = [mode for mode in modes_of(situation.report) if mode != "off"]
        now = str(situation.state.get(MODE.name))
        modes = [now] if now in modes else modes
        if {*modes} == {"heat", "auto"}:  # It only heats, and its "auto" is a schedule.
            modes = ["heat"]
        if len(modes) != 1:
            return which_mode(MODE, situation.name, modes)
        asked = asked.model_copy(update={"mode": modes[0]})
    return _CHOOSE_MODE.decide(situation, asked)


def _reinterpret(said: Utterance, given: dict[str, Any]) -> Step | None:
    if given["mode"] != "on" or not (way := _named_in(said.words)):
        return None
    return "set_mode", {"mode": mode_that_can(way, said.report) or way}


def _doubt(said: Utterance, given: Mapping[str, Any]) -> Message | None:
    """Turning the heating off must not stop the cooling."""
    match given["mode"], function_in(said), said.report.state:
        case "off", "heat", "cool":
            return say(
                "{device} is in cool mode, so it is not heating. Turn it off anyway?",
                device=said.name,
            )
        case "off", "cool", "heat":
            return say(
                "{device} is in heat mode, so it is not cooling. Turn it off anyway?",
                device=said.name,
            )
    return None


def _settle(report: Report, given: Mapping[str, Any]) -> dict[str, Any]:
    """The mode that a later "on" stands for: the present one, since by then it may be off."""
    is_open = given.get("mode") == "on" and report.state in RUNNING_MODES
    return {"mode": report.state} if is_open else {}


_CHOOSE_MODE = choose(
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
SET_MODE = replace(
    _CHOOSE_MODE, decide=_set_mode, reinterpret=_reinterpret, doubt=_doubt, settle=_settle
)
