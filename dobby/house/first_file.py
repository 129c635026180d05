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
    "language": "For everyone with no `language` of their own. English is always understood too.",
    "units": "Ranges and everything Dobby says are in this, whatever Home Assistant uses later.",
    "home_assistant": "Its token is never written here.",
    "follow_home_assistant": "Names, aliases, rooms and floors come from Home Assistant, and"
    " change when it does.\nA name or a room that you write here wins.",
    "web": "0.0.0.0 lets phones connect, and 127.0.0.1 is this machine only.",
    "people": "Roles are owner, adult, child and guest. For instance:\n"
    "  kim: {role: child, limits: {DEVICE: {range: [LOW, HIGH]}}}\n"
    "  lou: {role: guest, rooms: [ROOM], until: 2030-01-31}",
    "floors": "Other names for floors.",
    "rooms": "A room is listed only if it has a floor or other names.",
    "devices": "History stays with each id, so rename with `name`. A device can also\n"
    "have aliases, hands_only, often_offline and visible_to; a thermostat a range; a speaker a\n"
    "max_volume; and a switch in_all, without which “all” and “everything” pass it by.",
    "groups": "One name for several devices.",
    "energy": "The whole house's meters. To be told costs, add price (for one kWh) and currency.",
}
_ENDING = """
# scenes:
#   good night:
#     - {device: DEVICE, action: turn_off}

# With no model, Dobby still understands everyday sentences. To add one:
# model: {base_url: "http://localhost:11434/v1", name: "qwen3:8b", preset: advise}
"""


def first_file(
    head: Mapping[str, Any], finds: Sequence[FoundDevice], tail: Mapping[str, Any] | None = None
) -> bytes:
    """`head` is everything that comes before the rooms and the devices, and `tail` comes after."""
    follows = bool(head.get("follow_home_assistant"))
    found = {"devices": {}, **adoption(finds, each_was_agreed=True, follows=follows)}
    devices = found.pop("devices")
    paragraphs = [_section(*pair) for pair in {**head, **found, "devices": None}.items()]
    for room, own in groupby(zip(finds, devices, strict=True), lambda pair: pair[0].room):
        lines = [f"  {_comment(room or 'No room')}"]
        for find, key in own:
            first, *rest = block(key, devices[key], 2)
            is_unnamed = follows and not find.is_renamed
            lines += [f"{first}  {_comment(find.name)}" if is_unnamed else first, *rest]
        paragraphs.append("\n".join(lines))
    paragraphs += [_section(*pair) for pair in (tail or {}).items()]
    return ("\n\n".join(paragraphs) + "\n" + _ENDING).encode()


def _section(key: str, value: object) -> str:
    notes = map(_comment, _NOTES[key].splitlines())
    return "\n".join([*notes, *(block(key, value) if value else [f"{key}:"])])


def _comment(text: str) -> str:
    return f"# {''.join(filter(str.isprintable, text))}"
