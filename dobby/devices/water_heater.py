"""A water heater. Home Assistant checks none of its ranges, so Dobby's are the only ones."""

from collections.abc import Collection
from dataclasses import replace

from dobby.devices import setpoints
from dobby.devices.actions import choose
from dobby.devices.declaration import Action, DeviceType, Dial, Step, having
from dobby.devices.fields import Field, at_level, by_english, in_mode
from dobby.devices.levels import A_BIT, LESS, MORE, PUSH, SET, Ranged
from dobby.devices.power import POWER, TURN_OFF, TURN_ON, power_phrases, restorer
from dobby.devices.setpoints import SETPOINT, UNIT, degrees
from dobby.values.reports import Report, State, Value
from dobby.values.units import Scale
from dobby.wording import say_in

WATER = Field(
    "water",
    say_in("reading", "water"),
    says=at_level,
    unit="°",
    measured=True,
    asks=("how (hot|warm) is <name>",),
)
MODE = Field(
    "mode",
    say_in("reading", "mode"),
    says=in_mode,
    words=by_english(
        say_in("mode of a water heater", "eco"),
        say_in("mode of a water heater", "electric"),
        say_in("mode of a water heater", "gas"),
        say_in("mode of a water heater", "heat pump"),
        say_in("mode of a water heater", "high demand"),
        say_in("mode of a water heater", "performance"),
        say_in("state", "on"),
        say_in("state", "off"),
    ),
    quiet=("off",),
)
_TEMPERATURE, _MODES, _ON_OFF = 1, 2, 8


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    mode = None if report.state == "unknown" else report.state  # As it is with no modes at all.
    return {
        POWER.name: mode and ("off" if mode == "off" else "on"),
        SETPOINT.name: degrees(report, "temperature", scale),
        WATER.name: degrees(report, "current_temperature", scale),
        MODE.name: mode,
    }


def restore(state: State, fields: Collection[str]) -> list[Step]:
    steps = restorer(mode="set_mode")(state, fields)
    if SETPOINT.name in fields and SETPOINT.name in state:
        steps.append(("set_temperature", {"temperature": state[SETPOINT.name]}))
    return steps


TYPES = [
    DeviceType(
        name="water_heater",
        label=say_in("type of device", "water heater"),
        plural=say_in("type of device", "water heaters"),
        icon="M6 18V7a4 4 0 0 1 4-4h4a4 4 0 0 1 4 4v11zM9 18v3M15 18v3M12 8c-2 2 2 3 0 6",
        domains=("water_heater",),
        takes_the_rest=True,
        nouns=("water", "heater", "hot", "boiler"),
        qualifiers=("water",),
        fields=(POWER, SETPOINT, WATER, MODE),
        read=read,
        settings=Ranged,
        actions=(
            Action(
                name="set_temperature",
                ability=say_in("ability", "set the temperature to hold"),
                decide=setpoints.hold,
                arguments=setpoints.Target,
                in_words=setpoints.in_words,
                offered=having(_TEMPERATURE),
                controls=(
                    Dial(
                        say_in("temperature dial", "Target"),
                        "temperature",
                        SETPOINT,
                        setpoints.span,
                    ),
                ),
                phrases=(
                    f"[{SET}] <name> [temperature|temp] [up|down] to <temperature> {UNIT}",
                    "(set|put) <name> (at|on) <temperature> (°|degrees)",
                    *(
                        f"({PUSH} <name> {way}|({PUSH} {way}|{verbs}) <name> [temperature])"
                        f" ([by] <{sign}change> {UNIT}|{A_BIT} <change={way}>)"
                        for way, verbs, sign in (("up", MORE, ""), ("down", LESS, "-"))
                    ),
                ),
                example="set {} to {hot}",
            ),
            choose(
                MODE,
                "operation_list",
                "set_operation_mode",
                "operation_mode",
                feature=_MODES,
                escapes_limits=True,
            ),
            *(
                replace(
                    action,
                    phrases=power_phrases(way, "<name>"),
                    offered=having(_ON_OFF),
                    escapes_limits=True,
                    minor=True,
                )
                for way, action in (("on", TURN_ON), ("off", TURN_OFF))
            ),
        ),
        leading=(POWER.name, MODE.name),
        restore=restore,
        confirm_within=20,
        for_adults=True,
    )
]
