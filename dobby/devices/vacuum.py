"""A robot vacuum."""

from collections.abc import Collection

from dobby.devices.actions import at_work, halting, press
from dobby.devices.declaration import DeviceType, Step, having, one_of
from dobby.devices.fields import Field
from dobby.devices.power import power_phrases
from dobby.values.decisions import Call
from dobby.values.reports import State

ACTIVITY = Field(
    "activity",
    lively=("cleaning", "returning"),
    heed=("error",),
    claims={
        **dict.fromkeys(("cleaning", "running", "on"), ("cleaning",)),
        **dict.fromkeys(("docked", "home"), ("docked",)),
    },
    asks=("where is <name>",),
)
_PAUSE, _STOP, _RETURN_HOME, _START = 4, 8, 16, 8192
_HOME = "[back] (home|to [its|the|his|her] [charging] (dock|base|charger|station|charge))"
_CLEANING = "(vacuuming|hoovering|cleaning)"
_FLOORS = "[the] (floor|floors|carpet|carpets|[whole] house)"


def restore(state: State, fields: Collection[str]) -> list[Step]:
    actions = {"cleaning": "start", "docked": "dock", "returning": "dock", "paused": "pause"}
    action = actions.get(str(state.get(ACTIVITY.name)))
    return [(action, {})] if action and ACTIVITY.name in fields else []


TYPES = [
    DeviceType(
        name="vacuum",
        icon="M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M10 9a2 2 0 1 0 4 0 2 2 0 1 0-4 0M4 15h16",
        domains=("vacuum",),
        takes_the_rest=True,
        nouns=("vacuum", "robot", "hoover", "cleaner", "roomba"),
        fields=(ACTIVITY,),
        read=one_of(ACTIVITY.name, "cleaning", "docked", "idle", "paused", "returning", "error"),
        actions=(
            press(
                "start",
                "Start",
                "Starting {}.",
                Call("start"),
                at_work(ACTIVITY, "cleaning"),
                does="Start cleaning",
                offered=having(_START),
                phrases=(
                    *power_phrases("on", "<name>"),
                    "(run|resume) <name>",
                    f"(start|resume|continue|do the|do some) {_CLEANING} [{_FLOORS}]",
                    f"(vacuum|hoover) ({_FLOORS}|<device>)|clean {_FLOORS}",
                    "(send <name> out|send out <name>|set <name> going)",
                    "(tell|get|ask) <name> to (start [cleaning]|clean)|start <name> cleaning",
                ),
                example="start {}",
                ends_with="dock",
            ),
            press(
                "dock",
                "Dock",
                "Sending {} home.",
                Call("return_to_base"),
                at_work(ACTIVITY, "docked", "returning"),
                does="Send it back to its dock",
                offered=having(_RETURN_HOME),
                phrases=(
                    f"[send|return|put|get] <device> {_HOME}|send <name> back",
                    "(dock|recall) <device>",
                    f"(tell|get|ask) <device> to ((go|return) {_HOME}|dock|[go [and]] charge)",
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
                    does="Pause it",
                    offered=having(_PAUSE),
                    phrases=(f"pause (<name>|[the] {_CLEANING})",),
                    example="pause {}",
                    minor=True,
                )
            ),
            halting(
                press(
                    "stop",
                    "Stop",
                    "Stopping {}.",
                    Call("stop"),
                    at_work(ACTIVITY, "idle", "paused", "returning", "docked"),
                    does="Stop cleaning",
                    offered=having(_STOP),
                    phrases=(*power_phrases("off", "<name>"), f"stop (<name>|[the] {_CLEANING})"),
                    example="stop {}",
                    minor=True,
                )
            ),
        ),
        restore=restore,
        confirm_within=30,
    )
]
