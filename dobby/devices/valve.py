"""A water or gas valve."""

from collections.abc import Collection
from dataclasses import replace

from dobby.devices.declaration import DeviceType, Step
from dobby.devices.power import power_phrases
from dobby.devices.travel import FURTHER, LESS_FAR, OPENNESS, POSITION, read, travelling
from dobby.values.reports import State
from dobby.wording import say_in


def restore(state: State, fields: Collection[str]) -> list[Step]:
    """Only ever closes: it may have been shut for a leak."""
    return (
        [("close", {})] if OPENNESS.name in fields and state.get(OPENNESS.name) == "closed" else []
    )


TYPES = [
    DeviceType(
        name="valve",
        label=say_in("type of device", "valve"),
        plural=say_in("type of device", "valves"),
        icon="M3 10v9l18-9v9zM12 14V6M8 6h8",
        domains=("valve",),
        takes_the_rest=True,
        nouns=("valve",),
        fields=(replace(OPENNESS, lively=("open",)), POSITION),
        read=read,
        actions=travelling(
            "valve",
            {
                "open": (*power_phrases("on", "<name>"), "run <name>"),
                # To stop the sprinklers is to close them, not to leave them half open.
                "close": (*power_phrases("off", "<name>"), "stop <name>"),
                "position": (
                    f"(raise <name>|[put|pull|bring|move] <name> up) {FURTHER}",
                    f"(lower <name>|[put|pull|bring|move] <name> down) {LESS_FAR}",
                ),
                "stop": ("stop <name> where it is",),
            },
            reopens=False,
        ),
        restore=restore,
        confirm_within=30,
        for_adults=True,
    )
]
