"""On and off, for the types that have them."""

from dobby.devices.declaration import Action, Arguments, Button, Field, Settings, Situation
from dobby.values.plans import Call, Expectation, Plan

POWER = Field("power", claims={"on": ("on",), "off": ("off",), "running": ("on",)})


def _turn(position: str, *phrases: str) -> Action:
    def decide(situation: Situation[Settings], _arguments: Arguments) -> Plan:
        return Plan(
            f"Turning {position} {situation.name}.",
            Call(f"turn_{position}"),
            Expectation({POWER.name: position}),
        )

    return Action(
        name=f"turn_{position}",
        does=f"Turn it {position}",
        decide=decide,
        control=Button(position.capitalize()),
        phrases=(
            f"(turn|switch|put|power|flip|flick) [back] {position} <device> [again]",
            f"[turn|switch|put|power|flip|flick|get] <device> [back] {position} [again]",
            f"(set|switch|turn) <device> to {position}",
            f"i (want|need|would like) <device> [turned|switched] {position}",
            *phrases,
        ),
        example=f"turn {position} {{}}",
        vague=True,
    )


TURN_ON = _turn("on", "(activate|start) <device>")
TURN_OFF = _turn("off", "(deactivate|kill|stop|shut off) <device>", "shut <device> off")
