"""The commented house file that `dobby init` writes."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from dobby.house.adoption import FoundDevice, adoption
from dobby.house.editing import block

_NOTES = {
    "name": (
        "Dobby's house file. Edit it here or on the admin page: most changes apply as you save."
    ),
    "units": "Ranges and everything Dobby says are in this, whatever Home Assistant uses later.",
    "home_assistant": "Its token is never written here.",
    "web": "0.0.0.0 lets phones connect, and 127.0.0.1 is this machine only.",
    "people": "Roles are owner, adult, child and guest. For instance:\n"
    "  kim: {role: child, limits: {DEVICE: {range: [LOW, HIGH]}}}\n"
    "  lou: {role: guest, rooms: [ROOM], until: 2030-01-31}",
    "floors": "Other names for floors.",
    "rooms": "A room is listed only if it has a floor or other names.",
    "devices": "History stays with each id, so rename with `name`. A device can also\n"
    "have aliases, hands_only, often_offline and visible_to; a thermostat a range; a speaker a\n"
    "max_volume; and a switch in_all, without which “all” and “everything” pass it by.",
}
_ENDING = """
# scenes:
#   good night:
#     - {device: DEVICE, action: turn_off}

# With no model, Dobby still understands everyday sentences. To add one:
# model: {base_url: "http://localhost:11434/v1", name: "qwen3:8b", preset: advise}
"""


def first_file(head: Mapping[str, Any], finds: Sequence[FoundDevice]) -> bytes:
    """`head` is everything that comes before the rooms and the devices."""
    found = {"devices": {}, **adoption(finds, each_was_agreed=True)}
    devices, paragraphs = found.pop("devices"), []
    for key, value in {**head, **found, "devices": None}.items():
        lines = [f"# {line}" for line in _NOTES[key].splitlines()]
        paragraphs.append("\n".join([*lines, *(block(key, value) if value else [f"{key}:"])]))
    for room, own in groupby(devices.items(), lambda pair: pair[1].get("room", "No room")):
        entries = (line for key, device in own for line in block(key, device, 2))
        paragraphs.append("\n".join([f"  # {''.join(filter(str.isprintable, room))}", *entries]))
    return ("\n\n".join(paragraphs) + "\n" + _ENDING).encode()
