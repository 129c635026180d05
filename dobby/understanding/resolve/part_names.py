"""Words for a part of a device, as in "the front door's battery"."""

import re
from collections.abc import Collection, Iterator

from dobby.devices.parts import COMMON_PARTS
from dobby.house.device import Device
from dobby.readings.latest import View
from dobby.understanding.english.words import Words, bare, stem, words_of
from dobby.understanding.resolve.names import Closeness, Fit, Names

AIR_QUALITY = "air_quality"
_ROLES = {stem(role.partition("_")[0]): role for role in COMMON_PARTS if role != "light_level"}
_PHONES = ("phone", "iphone", "pixel", "galaxy")
_SUPPLIES = frozenset({"ink", "toner"})
_BATTERY = ("battery", "batteries")
_JOINERS = ("of", "in", "on", "for", "level", "levels")
_ANY = ("the", "a", "an", "any", "all", "every", "my", "our", "of")
# What an air-quality part measures shows only in its entity's id.
_POLLUTANTS = [
    (re.compile(said), re.compile(in_an_id))
    for said, in_an_id in (
        (r"\b(pm 2\.5|pm 25|particulates?|fine dust)\b", r"pm_?2_?5"),
        (r"\bpm 10\b", r"pm_?10"),
        (r"\b(co 2|carbon dioxide)\b", r"co2|carbon_dioxide"),
        (r"\bt?vocs?\b", r"voc|volatile"),
        (r"\baqi\b", r"aqi|air_quality_index"),
    )
]


def measuring(words: Words, names: Names) -> list[Fit]:
    """The devices whose air-quality part measures what the words name, and that fit the rest."""
    text = " ".join(words)
    for said, in_an_id in _POLLUTANTS:
        if said.search(text):
            rest = tuple(said.sub("", text).split())
            fits = names.fits(rest, None) if rest else names.these(None, Closeness.PART, None)
            return [it for it in fits if in_an_id.search(it.device.entities.get(AIR_QUALITY, ""))]
    return []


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


def other_names(words: Words, names: Names) -> Iterator[Words]:
    """What the same thing's other readings may be called: only one of a car's is "the car"."""
    said = bare(words)

    def swapped(old: str, *new: str) -> Words:
        return tuple(it for word in said for it in (new if stem(word) == old else (word,)))

    if "car" in map(stem, said):
        makes = (words_of(it.device.name)[:1] for it in names.fits(("car",), None))
        yield from (swapped("car", *make) for make in dict.fromkeys(makes) if make != ("car",))
    for phone in (it for it in _PHONES if it in said[1:]):
        yield from (swapped(phone, it) for it in _PHONES if it != phone and names.knows(it))
        if any(it.device.kind.is_somebody for it in names.fits(said[:1], None)):
            yield swapped(phone)  # A person's battery is that of their phone.
    if not _SUPPLIES.isdisjoint(said):
        plain = swapped("printer")
        yield from (tuple(it if w in _SUPPLIES else w for w in plain) for it in sorted(_SUPPLIES))
