"""On and off, for the types that have them."""

from collections.abc import Callable, Collection
from dataclasses import replace

from dobby.devices.actions import press
from dobby.devices.declaration import Step
from dobby.devices.fields import Field, by_english
from dobby.values.decisions import Call, Expectation
from dobby.values.reports import State
from dobby.wording import say, say_in

POWER = Field(
    "power",
    say_in("whether it is on or off", "power"),
    words=by_english(
        say_in("state", "on"),
        say_in("state", "off"),
        say_in("state", "running"),
    ),
    claims={"on": ("on",), "off": ("off",), "running": ("on",)},
    lively=("on",),
)
TURN = "(turn|switch|put|power|flip|flick|pop|stick|bung|whack|click|toggle)"
_ONLY_ON = "(kick|chuck|throw|slap)"  # To kick a thing off is to start it.


def power_phrases(
    position: str, slot: str = "<thing>", *, travels: bool = False
) -> tuple[str, ...]:
    """Ways to say on or off. To "set off" a thing that `travels` may be to start it."""
    verbs = {
        "on": f"(activate|enable|start [up]|(fire|power) up) {slot}|(start|fire|power) {slot} up"
        f"|get {slot} (going|running|started)|set {slot} going|(tell|ask) {slot} to start"
        f"|{_ONLY_ON} (on {slot}|{slot} on)",
        "off": f"(deactivate|disable|kill|cut [off]|(shut|power) (off|down)) {slot}"
        f"|(shut|power) {slot} down|cut [the] power to {slot}",
    }
    return (
        f"{TURN} {position} {slot}",
        f"[{TURN}|get|shut{'' if travels else '|set'}] {slot} {position}",
        f"(set|switch|turn|change) {slot} to {position}",
        f"get {slot} [to be] (turned|switched) {position}",
        f"(make sure|ensure) [that] {slot} (is|are) [turned|switched] {position}",
        f"{slot} can (go|be turned|be switched) {position}",
        verbs[position],
    )


TURN_ON = press(
    "turn_on",
    say_in("button", "Turn on"),
    lambda device: say("Turning on {device}.", device=device),
    Call("turn_on"),
    Expectation({POWER.name: "on"}),
    ability=say_in("ability", "turn it on"),
    phrases=power_phrases("on"),
    example="turn on {}",
    in_words=lambda device, _: say_in("request", "turn on {device}", device=device),
    ends_with="turn_off",
)
TURN_OFF = press(
    "turn_off",
    say_in("button", "Turn off"),
    lambda device: say("Turning off {device}.", device=device),
    Call("turn_off"),
    Expectation({POWER.name: "off"}),
    ability=say_in("ability", "turn it off"),
    phrases=power_phrases("off"),
    example="turn off {}",
    in_words=lambda device, _: say_in("request", "turn off {device}", device=device),
    ends_with="turn_on",
)
# With further phrases, for a device that runs, such as a fan.
RUN = replace(TURN_ON, phrases=(*TURN_ON.phrases, "run <name>"))
HALT = replace(TURN_OFF, phrases=(*TURN_OFF.phrases, "stop <name>"))


def restorer(
    *, turns_on: Collection[str] = (), **actions: str
) -> Callable[[State, Collection[str]], list[Step]]:
    """A `restore` for power, and for each named field through the action that is given for it."""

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
