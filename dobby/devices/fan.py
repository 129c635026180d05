"""A fan, an air purifier or a cooker hood."""

import math
from collections.abc import Collection

from dobby.devices.actions import choose
from dobby.devices.declaration import Arguments, DeviceType, Settings, Situation, Span, Step, having
from dobby.devices.fields import Field, text_of
from dobby.devices.levels import A_BIT, SET, percentage
from dobby.devices.power import HALT, POWER, RUN, TURN_OFF, restorer
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, State, Value
from dobby.values.units import Scale

SPEED = Field(
    "speed", says="at {}", unit="%", asks=("(how fast|what speed) is <device> [on|going]",)
)
PRESET = Field("preset", says="in {} mode")
_SET_SPEED, _PRESETS = 1, 8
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


def _speeds(situation: Situation[Settings]) -> int:
    return max(1, round(100 / max(1, situation.report.number("percentage_step") or 1)))


def set_speed(situation: Situation[Settings], percent: int) -> Plan | Refusal:
    if percent == 0:
        return TURN_OFF.decide(situation, Arguments())
    # Home Assistant rounds up to a speed, so on a three-speed fan 67% would be flat out.
    speeds = _speeds(situation)
    percent = max(1, math.floor(percent * speeds / 100 + 0.5)) * 100 // speeds
    return Plan(
        f"Setting {situation.name} to {percent}%.",
        Call("set_percentage", {"percentage": percent}),
        Expectation({POWER.name: "on", SPEED.name: percent}, tolerance=1),
    )


def restore(state: State, fields: Collection[str]) -> list[Step]:
    """A preset and a speed each put an end to the other."""
    if PRESET.name in state and not {SPEED.name, PRESET.name}.isdisjoint(fields):
        return [("set_preset", {PRESET.name: state[PRESET.name]})]
    fields = {*fields, *([POWER.name, SPEED.name] if PRESET.name in fields else [])}
    return restorer(turns_on=("speed",), speed="set_speed")(state, fields)


TYPES = [
    DeviceType(
        name="fan",
        icon="M12 12c-4-3-3-9 1-9s3 6-1 9c5-2 9 2 7 5.5S12.5 17 12 12c-.5 5-6 7-8 3.5S7 10 12 12",
        also=("purifier", "air_purifier", "hood"),
        domains=("fan",),
        takes_the_rest=True,
        nouns=("fan",),
        fields=(POWER, SPEED, PRESET),
        read=read,
        actions=(
            RUN,
            HALT,
            percentage(
                SPEED,
                set_speed,
                does="Set its speed",
                offered=having(_SET_SPEED),
                span=lambda situation: Span(0, 100, math.floor(10000 / _speeds(situation)) / 100),
                step=25,
                phrases=(
                    f"[{SET}|run] <name> [speed] [up|down] [to|on|on to|at|on at] {_NOTCH}",
                    f"(turn|switch|put) on <name> (to|on|at) {_NOTCH}",
                    f"(speed up <name>|speed <name> up) {A_BIT} <change=up>",
                    f"(slow [down] <name>|slow <name> down) {A_BIT} <change=down>",
                    f"[make|get] [<name>] [go|spin] {A_BIT} (faster <change=up>|slower"
                    " <change=down>)",
                ),
                example="set {} to low",
            ),
            choose(PRESET, "preset_modes", "set_preset_mode", "preset_mode", feature=_PRESETS),
        ),
        restore=restore,
        in_everything=True,
        in_scenes=True,
        routine=True,
    )
]
