"""A robot lawn mower. "Stop" pauses it, which more makes can do than can stop."""

from collections.abc import Collection

from dobby.devices.actions import at_work, halting, press
from dobby.devices.declaration import DeviceType, Step, having, one_of
from dobby.devices.fields import Field
from dobby.values.decisions import Call
from dobby.values.reports import State

ACTIVITY = Field(
    "activity",
    lively=("mowing", "returning"),
    heed=("error",),
    claims={
        **dict.fromkeys(("mowing", "running", "on"), ("mowing",)),
        **dict.fromkeys(("docked", "home"), ("docked",)),
    },
    asks=("where is <name>",),
)
_START, _PAUSE, _DOCK = 1, 2, 4
_GRASS = "[the] (lawn|grass)"


def restore(state: State, fields: Collection[str]) -> list[Step]:
    """Undo may send it home, and never starts the blades."""
    was_home = ACTIVITY.name in fields and state.get(ACTIVITY.name) in ("docked", "returning")
    return [("dock", {})] if was_home else []


TYPES = [
    DeviceType(
        name="lawn_mower",
        icon="M3 15v-3l5-4h9l4 4v4H10M4 16a3 3 0 1 0 6 0 3 3 0 1 0-6 0M17 16v3",
        domains=("lawn_mower",),
        takes_the_rest=True,
        nouns=("mower", "lawnmower"),
        fields=(ACTIVITY,),
        read=one_of(ACTIVITY.name, "mowing", "docked", "idle", "paused", "returning", "error"),
        actions=(
            press(
                "start",
                "Mow",
                "Starting {}.",
                Call("start_mowing"),
                at_work(ACTIVITY, "mowing"),
                does="Start mowing",
                offered=having(_START),
                phrases=(
                    "(start|run|resume) <name>",
                    f"(mow|cut) {_GRASS}|start mowing [{_GRASS}]",
                ),
                example="start {}",
                ends_with="dock",
            ),
            press(
                "dock",
                "Dock",
                "Sending {} home.",
                Call("dock"),
                at_work(ACTIVITY, "docked", "returning"),
                does="Send it back to its dock",
                offered=having(_DOCK),
                phrases=(
                    "send <name> (home|back [to [its|the] (dock|base)])",
                    "(dock|park) <name>",
                ),
                example="send {} home",
            ),
            halting(
                press(
                    "pause",
                    "Pause",
                    "Pausing {}.",
                    Call("pause"),
                    at_work(ACTIVITY, "paused", "idle", "docked"),
                    does="Stop it where it is",
                    offered=having(_PAUSE),
                    phrases=("(pause|stop) (<name>|[the] mowing)",),
                    example="pause {}",
                )
            ),
        ),
        restore=restore,
        confirm_within=60,
    )
]
