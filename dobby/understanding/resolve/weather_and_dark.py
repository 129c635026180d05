"""From "it is raining" and "it is dark" to a proviso on whichever device can tell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dobby.standing.proviso import Proviso
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.resolve.provisos import ProvisoResolver, opposite_of
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.wording import say

DARK_BELOW_LUX = 20

_SKIES = {
    **dict.fromkeys(("raining", "rains", "rain", "rainy", "wet", "dry"), "rainy"),
    **dict.fromkeys(("snowing", "snows", "snow", "snowy"), "snowy"),
    **dict.fromkeys(("cloudy", "overcast"), "cloudy"),
    **dict.fromkeys(("foggy", "fog"), "fog"),
    "sunny": "sunny",
    "windy": "windy",
}
_OPPOSITES = ("dry", "light", "daylight")
_SAID = re.compile(
    r"(?:it|there|the weather)(?: is)?(?P<denied> not| no| isnt| doesnt| does not)?"
    rf" (?P<state>{'|'.join(_SKIES)}|dark|light|daylight)(?P<outside> out| outside| outdoors)?"
)
_OUTDOORS = frozenset({"outside", "outdoor", "outdoors", "garden", "yard", "porch", "patio"})
_WAYS_TO_BE_DARK: tuple[Words, ...] = (
    ("it", "is", "dark"),
    ("light", "level", "is", "below", str(DARK_BELOW_LUX)),
)


def weather_or_dark(
    words: Words, commanded: Sequence[str], provisos: ProvisoResolver
) -> Proviso | Unwatchable | None:
    """None if the words are about neither. The dark is that around the `commanded` devices."""
    if not (said := _SAID.fullmatch(" ".join(words))):
        return None
    ways: list[tuple[str, Words]]
    if sky := _SKIES.get(said["state"]):
        devices = provisos.conditions.view.house.devices
        ways = [(key, ("it", "is", sky)) for key, it in devices.items() if it.type == "weather"]
        why = say("I have nothing here that reports that of the weather.")
    else:
        near = _nearest_first(() if said["outside"] else commanded, provisos)
        ways = [(key, way) for key in near for way in _WAYS_TO_BE_DARK]
        why = say("I have no light sensor there to tell whether it is dark.")
    is_opposite = bool(said["denied"]) != (said["state"] in _OPPOSITES)
    for key, way in ways:
        found = replace(provisos, conditions=replace(provisos.conditions, device=key)).resolve(way)
        if isinstance(found, Proviso) and found.devices == (key,):
            return opposite_of(found) if is_opposite else found
    return Unwatchable("", why, why)


def _nearest_first(commanded: Sequence[str], provisos: ProvisoResolver) -> Iterator[str]:
    """The light sensors in those devices' rooms, then those outdoors. Other rooms say nothing."""
    view = provisos.conditions.view
    sensors = {
        key: view.house.room_of(device)
        for key, device in view.house.devices.items()
        if "light_level" in view[key].state
        or any("dark" in it.vocabulary(view[key].report) for it in device.kind.fields)
    }
    rooms = [view.house.room_of(view.house.devices[key]) for key in commanded]
    yield from (key for key, room in sensors.items() if room and room in rooms)
    for key, room in sensors.items():
        if not _OUTDOORS.isdisjoint(words_of(f"{room or ''} {view.house.devices[key].name}")):
            yield key
