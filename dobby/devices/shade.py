"""A blind, a curtain, a shutter or an awning."""

import re
from collections.abc import Collection

from dobby.devices import garage_door
from dobby.devices.declaration import DeviceType, Step
from dobby.devices.travel import OPENNESS, POSITION, read, travelling
from dobby.values.reports import Report, State

_PULL = "(pull|roll|put|bring|get|wind)"


def forbids(report: Report) -> str | None:
    """Asked at every decision: a class can be changed in Home Assistant after the binding."""
    if report.device_class in ("garage", "gate", "door"):
        return (
            f"Home Assistant says that it is a {report.device_class}, and a shade can be opened."
            " Give it the type garage_door or gate"
        )
    name = (report.word("friendly_name") or "").casefold()
    if report.device_class is None and any(re.search(it.named, name) for it in garage_door.TYPES):
        return (
            "by its name it may be a garage or a gate, and a shade can be opened. If it is not,"
            " set “Show as” for it in Home Assistant"
        )
    if report.words("entity_id"):
        return (
            "it is a group in Home Assistant, which could hold a door. Use a group of Dobby's own"
        )
    return None


def restore(state: State, fields: Collection[str]) -> list[Step]:
    match state.get(OPENNESS.name) if OPENNESS.name in fields else None, state.get(POSITION.name):
        case "closed", _:
            return [("close", {})]
        case "open", None | 100:
            return [("open", {})]
        case "open", position:
            return [("set_position", {"position": position})]
    return []


TYPES = [
    DeviceType(
        name="shade",
        icon="M3 4h18M5 4v12h14V4M5 8h14M5 12h14M12 16v5",
        also=("blind", "curtain", "shutter", "awning", "cover"),
        domains=("cover",),
        classes=("shade", "blind", "curtain", "shutter", "awning", "window", "damper"),
        takes_the_rest=True,
        nouns=("shade", "blind", "curtain", "drape", "shutter", "cover"),
        fields=(OPENNESS, POSITION),
        read=read,
        forbids=forbids,
        actions=travelling(
            "cover",
            {
                "open": (
                    f"(raise|lift|{_PULL} up|(pull|draw) back) <name>",
                    f"[{_PULL}|lift] <name> [all the way] up",
                    "(pull|draw) <name> (back|open)",
                ),
                "close": (
                    f"(lower|drop|draw|{_PULL} down) <name>",
                    f"[{_PULL}] <name> [all the way] down",
                    "(pull|draw) <name> (closed|shut)",
                ),
                "stop": ("stop [moving] <name> [moving|where it is]",),
            },
        ),
        restore=restore,
        confirm_within=60,
        in_everything=True,
        in_scenes=True,
    )
]
