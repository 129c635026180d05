"""An alarm panel. Dobby arms it, and never to a mode that guards less."""

from pydantic import Field as Described

from dobby.devices.actions import Words, already_reads, no_such, pick, which_mode
from dobby.devices.declaration import (
    Action,
    Arguments,
    Choice,
    DeviceType,
    Never,
    Settings,
    Situation,
    Worry,
    read_one_of,
)
from dobby.devices.fields import Field, by_english
from dobby.devices.power import power_phrases
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report
from dobby.wording import Message, say, say_in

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
    say_in("reading", "guard"),
    lively=_STRENGTHS[1:],
    heed=("pending",),
    claims={
        **dict.fromkeys(("armed", "on", "set"), (*_STRENGTHS[1:], "pending", "triggered")),
        **dict.fromkeys(("disarmed", "off"), ("disarmed",)),
        "triggered": ("triggered",),
    },
    words=by_english(
        say_in("state of an alarm", "armed"),
        say_in("state of an alarm", "disarmed"),
        say_in("state of an alarm", "armed home"),
        say_in("state of an alarm", "armed night"),
        say_in("state of an alarm", "armed custom bypass"),
        say_in("state of an alarm", "armed away"),
        say_in("state of an alarm", "armed vacation"),
        say_in("state of an alarm", "arming"),
        say_in("state of an alarm", "pending"),
        say_in("state of an alarm", "disarming"),
        say_in("state of an alarm", "triggered"),
        say_in("state of an alarm", "set"),
        say_in("state", "on"),
        say_in("state", "off"),
    ),
)
# What it is asked to be armed in. It reports that as part of `GUARD`.
MODE = Field(
    "mode",
    say_in("reading", "mode"),
    words=by_english(
        say_in("mode of an alarm", "home"),
        say_in("mode of an alarm", "night"),
        say_in("mode of an alarm", "away"),
        say_in("mode of an alarm", "vacation"),
    ),
)


def modes(report: Report) -> list[str]:
    return [mode for mode, feature in _FEATURES.items() if report.supports(feature)]


class Arming(Arguments):
    """The mode to arm in, which may be left out if the panel has only one."""

    mode: Words | None = Described(None, description=f"One of {', '.join(_FEATURES)}")


def arm(situation: Situation[Settings], asked: Arming) -> Instruction | Refusal:
    name, offered = situation.name, modes(situation.report)
    now = str(situation.state.get(GUARD.name))
    # In each of these, nobody can say which mode a call would take the place of.
    if situation.report.assumed:
        return Refusal(
            say("Home Assistant only guesses the mode of {device}. Use its own panel.", device=name)
        )
    if asked.mode is None and len(offered) > 1:
        return which_mode(MODE, name, offered, "[arm] {} [mode]")
    if now in _UNSETTLED:
        return Refusal(
            say(
                "{device} is {state} right now. Wait, or use its own panel.",
                device=name,
                state=GUARD.word(now),
            )
        )
    if situation.busy:
        return Refusal(
            say("{device} is being armed right now. Wait, or use its own panel.", device=name)
        )
    if (mode := pick(asked.mode or offered[0], offered)) is None:
        return no_such(MODE, asked.mode or "", name, offered)

    wanted = f"armed_{mode}"
    armed = Expectation({GUARD.name: wanted}, on_the_way={GUARD.name: ("arming", "pending")})
    if now == wanted:
        return Instruction(already_reads(name, GUARD.word(now)), None, armed)
    if _STRENGTHS.index(wanted) < _STRENGTHS.index(now):
        return Refusal(
            say(
                "{device} is {state}, and {mode} would guard less. Use its own panel.",
                device=name,
                state=GUARD.word(now),
                mode=MODE.word(mode),
            )
        )
    says = say("Arming {device} in {mode} mode.", device=name, mode=MODE.word(mode))
    return Instruction(says, Call(f"alarm_arm_{mode}"), armed)


def _in_words(device: Message | str, asked: Arming) -> Message:
    if asked.mode is None:
        return say_in("request", "arm {device} in any mode", device=device)
    return say_in(
        "request", "arm {device} in {mode} mode", device=device, mode=MODE.word(asked.mode)
    )


_MODE = "[to|in|into|for|on] [the] <mode:option> [mode]"

TYPES = [
    DeviceType(
        name="alarm",
        label=say_in("type of device", "alarm"),
        plural=say_in("type of device", "alarms"),
        icon="M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
        also=("alarm_control_panel",),
        domains=("alarm_control_panel",),
        takes_the_rest=True,
        nouns=("alarm", "security", "system"),
        fields=(GUARD,),
        read=read_one_of(GUARD.name, *_STRENGTHS, *_UNSETTLED),
        actions=(
            Action(
                name="arm",
                ability=say_in("ability", "arm it"),
                decide=arm,
                arguments=Arming,
                offered=lambda report: bool(modes(report)),
                controls=(Choice(say_in("button", "Arm"), "mode", modes, MODE.word),),
                phrases=(
                    f"arm (<device> [{_MODE}]|[the house] {_MODE})",
                    "((set|activate|(turn|switch|put) on) <name>|(turn|switch|put) <name> on)"
                    f" [{_MODE}]",
                    "([put|switch] <name> (to|in|into) <mode:option> [mode])|set <name> to armed"
                    " <mode:option>",
                ),
                example="arm {} in {option} mode",
                in_words=_in_words,
            ),
        ),
        never=Never(
            ("disarm [<device>]|(disable|silence|stop) <device>", *power_phrases("off", "<name>")),
            say("I only arm alarms and never disarm them. Use the panel or its own app."),
        ),
        confirm_within=120,  # Long enough for an exit delay.
        worries=(Worry("triggered", urgent=True),),
        secures=True,
        for_adults=True,
    )
]
