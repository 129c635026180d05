"""A door lock. No surface can offer unlocking, because nothing here declares it."""

from dobby.devices.declaration import (
    Action,
    Arguments,
    Button,
    DeviceType,
    Never,
    Settings,
    Situation,
    one_of,
)
from dobby.devices.fields import Field
from dobby.values.decisions import Call, Expectation, Instruction, Refusal

BOLT = Field(
    "bolt",
    heed=("unlocked", "unlocking", "open", "opening", "jammed"),
    claims={"locked": ("locked",), "secure": ("locked",), "unlocked": ("unlocked", "open")},
    asks=("is the house (locked [up]|secure)",),
)


def secure(situation: Situation[Settings], _arguments: Arguments) -> Instruction | Refusal:
    if situation.state.get(BOLT.name) in ("unlocking", "opening"):
        return Refusal(f"Someone is unlocking {situation.name} right now. Ask again in a moment.")
    # A lock that reads locked gets the call too. A stale reading is possible, and it does no harm.
    return Instruction(
        f"Locking {situation.name}.",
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
        icon="M4 15.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M12 12l8-8M16.5 7.5l3 3",
        domains=("lock",),
        takes_the_rest=True,
        nouns=("lock", "door", "deadbolt"),
        fields=(BOLT,),
        read=one_of(
            BOLT.name, "locked", "locking", "unlocked", "unlocking", "open", "opening", "jammed"
        ),
        actions=(
            Action(
                name="secure",
                does="Lock it",
                decide=secure,
                controls=(Button("Lock"),),
                phrases=(
                    "(lock|secure|bolt) [up] <device>",
                    "lock <device> up",
                    "lock up [the house]|(lock|secure) the house [up]",
                    "get <device> locked|(engage|throw) <name>",
                    "(make sure|ensure) [that] <device> (is|are) locked",
                ),
                example="lock {}",
                sweeps=True,
            ),
        ),
        never=Never(
            ("(unlock|unbolt|unlatch|open [up]) <device>",),
            "I only lock doors and never unlock them. Use the key or the lock's own app.",
        ),
        restore=lambda state, _: [("secure", {})] if state.get(BOLT.name) == "locked" else [],
        confirm_within=20,
        in_everything=True,
        in_scenes=True,
        secures=True,
    )
]
