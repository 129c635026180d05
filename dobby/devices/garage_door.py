"""A garage door or a gate, which Dobby only closes.

Many openers are one relay that toggles, so "close" at the wrong moment opens the door. A call is
therefore sent only to a door that is known to stand open, with no earlier call unanswered.
"""

from dataclasses import replace

from dobby.devices.actions import already_reads
from dobby.devices.declaration import (
    Action,
    Arguments,
    Button,
    DeviceType,
    Never,
    Settings,
    Situation,
    read_one_of,
)
from dobby.devices.fields import Field
from dobby.devices.travel import OPENNESS, is_a_group
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report
from dobby.wording import Message, say, say_in

_AJAR = ("open", "opening", "closing")
DOOR = Field(
    "door",
    say_in("reading", "door"),
    words=OPENNESS.words,
    heed=_AJAR,
    claims={"open": _AJAR, "up": _AJAR, **dict.fromkeys(("closed", "shut", "down"), ("closed",))},
)
CLOSED = Expectation(
    {DOOR.name: "closed"},
    on_the_way={DOOR.name: ("closing",)},
    failures={DOOR.name: ("opening",)},  # It met something and went back up.
)


def close(situation: Situation[Settings], _arguments: Arguments) -> Instruction | Refusal:
    name, door = situation.name, situation.state.get(DOOR.name)
    if situation.report.assumed:
        return Refusal(
            say(
                "Home Assistant only guesses where {device} is, and on some openers “close” opens a"
                " closed door. Use its own button.",
                device=name,
            )
        )
    if door in ("closed", "closing"):
        return Instruction(already_reads(name, DOOR.show(door)), None, CLOSED)
    if door != "open":
        return Refusal(
            say("{device} is opening right now. Ask again once it has stopped.", device=name)
        )
    if situation.busy:
        return Refusal(
            say(
                "I have already asked {device} to close, and a second press could reopen it."
                " Wait for it to report.",
                device=name,
            )
        )
    if DOOR.name in situation.doubted:
        return Refusal(
            say(
                "{device} never answered the last request, so it may be closed, and a second"
                " press could open it. Look at it, then dismiss the NOT KNOWN on its card.",
                device=name,
            )
        )
    return Instruction(say("Closing {device}.", device=name), Call("close_cover"), CLOSED)


def forbids(report: Report) -> Message | None:
    """A group reads open if any member is, and "close" would then open the closed ones."""
    if is_a_group(report):
        return say("it is a group in Home Assistant. Bind each door by itself")
    return None


_NOT_A_SHADE = "^(?!.*(blind|shade|curtain|drape|awning|window)).*"
GARAGE_DOOR = DeviceType(
    name="garage_door",
    label=say_in("type of device", "garage door"),
    plural=say_in("type of device", "garage doors"),
    icon="M3 20V9l9-5 9 5v11M7 20v-8h10v8M7 16h10",
    also=("garage",),
    domains=("cover",),
    classes=("garage",),
    named=f"{_NOT_A_SHADE}(garage|opener)",
    forbids=forbids,
    nouns=("door", "garage"),
    fields=(DOOR,),
    read=read_one_of(DOOR.name, "closed", *_AJAR),
    actions=(
        Action(
            name="close",
            ability=say_in("ability", "close it"),
            decide=close,
            controls=(Button(say_in("button", "Close")),),
            phrases=(
                "(close|shut|lower) [up] <thing>",
                "[put|bring|pull] <name> down|get <name> (closed|shut)",
                "(make sure|ensure) [that] <thing> (is|are) (closed|shut)",
            ),
            example="close {}",
            in_words=lambda device, _: say_in("request", "close {device}", device=device),
        ),
    ),
    never=Never(
        ("(open [up]|raise|lift) <device>",),
        say(
            "I only close garage doors and gates, and never open them."
            " Use the remote or the button."
        ),
    ),
    restore=lambda state, _: [("close", {})] if state.get(DOOR.name) == "closed" else [],
    confirm_within=45,
    secures=True,
)
TYPES = [
    GARAGE_DOOR,
    replace(
        GARAGE_DOOR,
        name="gate",
        label=say_in("type of device", "gate"),
        plural=say_in("type of device", "gates"),
        icon="M4 21V5M20 21V5M4 10h16M4 18h16M9.3 7v11M14.7 7v11",
        also=(),
        classes=("gate", "door"),
        named=rf"{_NOT_A_SHADE}\b(gates?|doors?)\b",
        nouns=("gate",),
        confirm_within=60,
    ),
]
