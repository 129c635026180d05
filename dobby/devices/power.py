"""On and off, for the types that have them."""

from collections.abc import Callable, Collection
from dataclasses import replace

from dobby.devices.actions import press
from dobby.devices.declaration import Action, Step
from dobby.devices.fields import Field
from dobby.values.decisions import Call, Expectation
from dobby.values.reports import State

POWER = Field("power", claims={"on": ("on",), "off": ("off",), "running": ("on",)}, lively=("on",))
TURN = "(turn|switch|put|power|flip|flick|pop|stick|bung|whack|click|toggle)"


def power_phrases(position: str, slot: str = "<thing>") -> tuple[str, ...]:
    verbs = {
        "on": f"(activate|enable|start [up]|(fire|power) up) {slot}|(start|fire|power) {slot} up"
        f"|get {slot} (going|running|started)",
        "off": f"(deactivate|disable|kill|cut [off]|(shut|power) (off|down)) {slot}"
        f"|(shut|power) {slot} down|cut [the] power to {slot}",
    }
    return (
        f"{TURN} {position} {slot}",
        f"[{TURN}|get|shut|set] {slot} {position}",
        f"(set|switch|turn|change) {slot} to {position}",
        f"get {slot} [to be] (turned|switched) {position}",
        f"(make sure|ensure) [that] {slot} (is|are) [turned|switched] {position}",
        verbs[position],
    )


def _turn(position: str) -> Action:
    return press(
        f"turn_{position}",
        f"Turn {position}",
        f"Turning {position} {{}}.",
        Call(f"turn_{position}"),
        Expectation({POWER.name: position}),
        does=f"Turn it {position}",
        phrases=power_phrases(position),
        example=f"turn {position} {{}}",
        ends_with="turn_off" if position == "on" else "turn_on",
    )


TURN_ON, TURN_OFF = _turn("on"), _turn("off")
# For what runs, as a light does not.
RUN = replace(TURN_ON, phrases=(*TURN_ON.phrases, "run <name>"))
HALT = replace(TURN_OFF, phrases=(*TURN_OFF.phrases, "stop <name>"))


def restorer(
    *, turns_on: Collection[str] = (), **actions: str
) -> Callable[[State, Collection[str]], list[Step]]:
    """Brings back power, and each named field through the action that takes it as an argument."""

    def restore(state: State, fields: Collection[str]) -> list[Step]:
        power = state.get(POWER.name) if POWER.name in fields else None
        if power == "off":
            return [(TURN_OFF.name, {})]
        wanted = [name for name in actions if name in fields and name in state]
        steps: list[Step] = [(actions[name], {name: state[name]}) for name in wanted]
        if power == "on" and not any(name in turns_on for name in wanted):
            steps.insert(0, (TURN_ON.name, {}))
        return steps

    return restore
