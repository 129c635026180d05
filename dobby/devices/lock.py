"""A door lock. No surface can offer unlocking, because nothing here declares it."""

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
from dobby.devices.fields import Field, by_english
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.wording import say, say_in

BOLT = Field(
    "bolt",
    say_in("reading", "bolt"),
    heed=("unlocked", "unlocking", "open", "opening", "jammed"),
    claims={"locked": ("locked",), "secure": ("locked",), "unlocked": ("unlocked", "open")},
    words=by_english(
        say_in("state", "locked"),
        say_in("state", "locking"),
        say_in("state", "unlocked"),
        say_in("state", "unlocking"),
        say_in("state", "open"),
        say_in("state", "opening"),
        say_in("state", "jammed"),
        say_in("state", "secure"),
    ),
    asks=("(is the house|are we) [all] (locked [up]|secure)",),
)


def secure(situation: Situation[Settings], _arguments: Arguments) -> Instruction | Refusal:
    if situation.state.get(BOLT.name) in ("unlocking", "opening"):
        return Refusal(
            say(
                "Someone is unlocking {device} right now. Ask again in a moment.",
                device=situation.name,
            )
        )
    # A lock that reads locked gets the call too. A stale reading is possible, and it does no harm.
    return Instruction(
        say("Locking {device}.", device=situation.name),
        Call("lock"),
        Expectation(
            {BOLT.name: "locked"},
            on_the_way={BOLT.name: ("locking",)},
            failures={BOLT.name: ("jammed",)},
        ),
    )


TYPES = [
    DeviceType(
        name="lock",
        label=say_in("type of device", "lock"),
        plural=say_in("type of device", "locks"),
        icon="M4 15.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M12 12l8-8M16.5 7.5l3 3",
        domains=("lock",),
        takes_the_rest=True,
        nouns=("lock", "door", "deadbolt"),
        fields=(BOLT,),
        read=read_one_of(
            BOLT.name, "locked", "locking", "unlocked", "unlocking", "open", "opening", "jammed"
        ),
        actions=(
            Action(
                name="secure",
                ability=say_in("ability", "lock it"),
                decide=secure,
                controls=(Button(say_in("button", "Lock")),),
                phrases=(
                    "(lock|secure|bolt) [up] <device>",
                    "lock <device> up",
                    "lock up [the house]|(lock|secure) the house [up]",
                    "get <device> locked|(engage|throw) <name>",
                    "(make sure|ensure) [that] <device> (is|are) locked",
                ),
                example="lock {}",
                in_words=lambda device, _: say_in("request", "lock {device}", device=device),
                sweeps=True,
            ),
        ),
        never=Never(
            ("(unlock|unbolt|unlatch|open [up]) <device>",),
            say("I only lock doors and never unlock them. Use the key or the lock's own app."),
        ),
        restore=lambda state, _: [("secure", {})] if state.get(BOLT.name) == "locked" else [],
        confirm_within=20,
        in_everything=True,
        in_scenes=True,
        secures=True,
    )
]
