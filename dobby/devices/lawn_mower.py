"""A robot lawn mower. "Stop" pauses it, which more makes can do than can stop."""

from collections.abc import Collection

from dobby.devices.actions import at_work, halting, press
from dobby.devices.declaration import DeviceType, Step, having, read_one_of
from dobby.devices.fields import Field, by_english
from dobby.values.decisions import Call
from dobby.values.reports import State
from dobby.wording import say, say_in

ACTIVITY = Field(
    "activity",
    say_in("reading", "activity"),
    lively=("mowing", "returning"),
    heed=("error",),
    words=by_english(
        say_in("state", "mowing"),
        say_in("state", "docked"),
        say_in("state", "idle"),
        say_in("state", "paused"),
        say_in("state", "returning"),
        say_in("state", "error"),
        say_in("state", "running"),
        say_in("state", "on"),
        say_in("on its dock", "home"),
    ),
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
        label=say_in("type of device", "lawn mower"),
        plural=say_in("type of device", "lawn mowers"),
        icon="M3 15v-3l5-4h9l4 4v4H10M4 16a3 3 0 1 0 6 0 3 3 0 1 0-6 0M17 16v3",
        domains=("lawn_mower",),
        takes_the_rest=True,
        nouns=("mower", "lawnmower"),
        fields=(ACTIVITY,),
        read=read_one_of(ACTIVITY.name, "mowing", "docked", "idle", "paused", "returning", "error"),
        actions=(
            press(
                "start",
                say_in("button", "Mow"),
                lambda device: say("Starting {device}.", device=device),
                Call("start_mowing"),
                at_work(ACTIVITY, "mowing"),
                ability=say_in("ability", "start mowing"),
                offered=having(_START),
                phrases=(
                    "(start|run|resume) <name>",
                    "(send <name> out|send out <name>) [to mow]",
                    f"(mow|cut) {_GRASS}|start mowing [{_GRASS}]",
                ),
                example="start {}",
                in_words=lambda device, _: say_in("request", "start {device}", device=device),
                ends_with="dock",
            ),
            press(
                "dock",
                say_in("button", "Dock"),
                lambda device: say("Sending {device} home.", device=device),
                Call("dock"),
                at_work(ACTIVITY, "docked", "returning"),
                ability=say_in("ability", "send it back to its dock"),
                offered=having(_DOCK),
                phrases=(
                    "send <name> (home|back [to [its|the] (dock|base)])",
                    "(dock|park) <name>",
                ),
                example="send {} home",
                in_words=lambda device, _: say_in("request", "send {device} home", device=device),
            ),
            halting(
                press(
                    "pause",
                    say_in("button", "Pause"),
                    lambda device: say("Pausing {device}.", device=device),
                    Call("pause"),
                    at_work(ACTIVITY, "paused", "idle", "docked"),
                    ability=say_in("ability", "stop it where it is"),
                    offered=having(_PAUSE),
                    phrases=("(pause|stop) (<name>|[the] mowing)",),
                    example="pause {}",
                    in_words=lambda device, _: say_in("request", "pause {device}", device=device),
                )
            ),
        ),
        restore=restore,
        confirm_within=60,
    )
]
