"""An alarm panel. Dobby arms it, and never to a mode that guards less."""

from pydantic import Field as Described

from dobby.devices.actions import Words, no_such, pick
from dobby.devices.declaration import (
    Action,
    Arguments,
    Choice,
    DeviceType,
    Never,
    Settings,
    Situation,
    Worry,
    one_of,
)
from dobby.devices.fields import Field
from dobby.devices.power import power_phrases
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report
from dobby.values.text import capital, listing

_FEATURES = {"home": 1, "night": 4, "away": 2, "vacation": 32}  # From the weakest.
# A custom bypass may guard anything short of everything, so only away is surely stronger.
_STRENGTHS = (
    "disarmed",
    "armed_home",
    "armed_night",
    "armed_custom_bypass",
    "armed_away",
    "armed_vacation",
)
_UNSETTLED = ("arming", "pending", "disarming", "triggered")
GUARD = Field(
    "guard",
    lively=_STRENGTHS[1:],
    heed=("pending",),
    claims={
        **dict.fromkeys(("armed", "on", "set"), (*_STRENGTHS[1:], "pending", "triggered")),
        **dict.fromkeys(("disarmed", "off"), ("disarmed",)),
        "triggered": ("triggered",),
    },
)


def modes(report: Report) -> list[str]:
    return [mode for mode, feature in _FEATURES.items() if report.supports(feature)]


class Arming(Arguments):
    mode: Words | None = Described(None, description=f"One of {', '.join(_FEATURES)}")


def arm(situation: Situation[Settings], asked: Arming) -> Instruction | Refusal:
    name, offered = situation.name, modes(situation.report)
    now = str(situation.state.get(GUARD.name))
    # In each of these, nobody can say which mode a call would take the place of.
    if situation.report.assumed:
        return Refusal(f"Home Assistant only guesses the mode of {name}. Use its own panel.")
    if asked.mode is None and len(offered) > 1:
        answers = {f"[arm] {mode} [mode]": {"mode": mode} for mode in offered}
        return Refusal(
            f"Which mode for {name}: {listing(offered, 'or')}?",
            "unclear",
            answers,
            tuple(it.capitalize() for it in offered),
        )
    if now in _UNSETTLED or situation.busy:
        doing = now if now in _UNSETTLED else "being armed"
        return Refusal(f"{capital(name)} is {doing} right now. Wait, or use its own panel.")
    if (mode := pick(asked.mode or offered[0], offered)) is None:
        return no_such("mode", asked.mode or "", name, offered)

    wanted, reads = f"armed_{mode}", now.replace("_", " ")
    armed = Expectation({GUARD.name: wanted}, on_the_way={GUARD.name: ("arming", "pending")})
    if now == wanted:
        return Instruction(
            f"{capital(name)} already reads {reads}, so I sent nothing.", None, armed
        )
    if _STRENGTHS.index(wanted) < _STRENGTHS.index(now):
        return Refusal(
            f"{capital(name)} is {reads}, and {mode} would guard less. Use its own panel."
        )
    return Instruction(f"Arming {name} in {mode} mode.", Call(f"alarm_arm_{mode}"), armed)


_MODE = "[to|in|into|for|on] [the] <mode:option> [mode]"

TYPES = [
    DeviceType(
        name="alarm",
        icon="M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
        also=("alarm_control_panel",),
        domains=("alarm_control_panel",),
        takes_the_rest=True,
        nouns=("alarm", "security", "system"),
        fields=(GUARD,),
        read=one_of(GUARD.name, *_STRENGTHS, *_UNSETTLED),
        actions=(
            Action(
                name="arm",
                does="Arm it",
                decide=arm,
                arguments=Arming,
                offered=lambda report: bool(modes(report)),
                controls=(Choice("Arm", "mode", modes),),
                phrases=(
                    f"arm (<device> [{_MODE}]|[the house] {_MODE})",
                    "((set|activate|(turn|switch|put) on) <name>|(turn|switch|put) <name> on)"
                    f" [{_MODE}]",
                    "([put|switch] <name> (to|in|into) <mode:option> [mode])|set <name> to armed"
                    " <mode:option>",
                ),
                example="arm {} in {option} mode",
                wording="arm {0} in {1} mode",
            ),
        ),
        never=Never(
            ("disarm [<device>]|(disable|silence|stop) <device>", *power_phrases("off", "<name>")),
            "I only arm alarms and never disarm them. Use the panel or its own app.",
        ),
        confirm_within=120,  # Long enough for an exit delay.
        worries=(Worry("triggered", urgent=True),),
        secures=True,
        for_adults=True,
    )
]
