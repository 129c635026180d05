"""Words for a part of a device, as in "the front door's battery"."""

from collections.abc import Collection

from dobby.devices.parts import COMMON_PARTS
from dobby.house.sections import Device
from dobby.readings.latest import View
from dobby.understanding.english.words import Words, stem

_ROLES = {stem(role.partition("_")[0]): role for role in COMMON_PARTS if role != "light_level"}
_BATTERY = ("battery", "batteries")
_JOINERS = ("of", "in", "on", "for", "level", "levels")
_ANY = ("the", "a", "an", "any", "all", "every", "my", "our", "of")


def having_part(word: str, view: View) -> list[str]:
    """The devices that bind the part for which this is the stemmed word."""
    role = "battery" if word in _BATTERY else _ROLES.get(word)
    return [key for key, it in view.house.devices.items() if role in it.entities] if role else []


def battery_owner(words: Words) -> Words | None:
    """Whose battery the words are about: empty for every battery, and None if they name none."""
    at = next((at for at, word in enumerate(words) if word in _BATTERY), None)
    if at is None:
        return None
    before, after = words[:at], words[at + 1 :]
    while after and after[0] in _JOINERS:
        after = after[1:]
    return after if all(word in _ANY for word in before) else (*before, *after)


def gives_its_own(device: Device, fields: Collection[str]) -> bool:
    """Whether it has one of these as a part that says nothing of the room, as a plug's heat."""
    return any(it.incidental and it.name in fields for it in device.kind.secondary_fields)
