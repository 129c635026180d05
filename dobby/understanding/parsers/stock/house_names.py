"""The names in a house, as the lists that the stock sentences leave to be filled in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from hassil import TextChunk, TextSlotList, TextSlotValue
from hassil.util import normalize_text, remove_punctuation

from dobby.house.device import Device
from dobby.house.model import House
from dobby.readings.latest import View
from dobby.understanding.english.words import Words, words_of
from dobby.values.text import plain_spellings

HOUSE_SCENE = "house scene"  # In place of a device's type.
_SHOPPING_LIST = "todo.shopping_list"  # Home Assistant's own, which its sentences do not name.
_SWITCHED = frozenset({"light", "switch", "input_boolean", "fan", "media_player", "humidifier"})
# The sentences suit only some of Home Assistant's domains. These types borrow another's as well.
_BORROWS: Mapping[str, tuple[str, ...]] = {
    "alarm": ("switch",),
    "contact": ("cover",),
    "garage_door": ("switch",),
    "gate": ("switch",),
    "humidifier": ("switch",),
    "lawn_mower": ("switch",),
    "lock": ("cover", "switch"),
    "thermostat": ("switch",),
    "vacuum": ("switch",),
    "valve": ("switch", "cover"),
    "water_heater": ("switch", "climate"),
}


class Named(NamedTuple):
    """What a name stands for, in sentences about one of Home Assistant's domains."""

    words: Words  # As the house file has them.
    domain: str = ""
    types: tuple[str, ...] = ()  # More than one only for a group.
    is_borrowed: bool = False


class HouseNames:
    """Each name of a thing, a room or a floor, in every spelling that has no accents."""

    def __init__(self, house: House) -> None:
        rooms = house.all_rooms
        floors = filter(None, map(house.floor_of, rooms))
        self._lists = {
            "name": _by_spelling(_things(house)),
            "area": _places(name for it in rooms.values() for name in (it.name, *it.aliases)),
            "floor": _places(name for it in floors for name in (it.name, *it.aliases)),
        }
        self.spellings = frozenset(
            way for names in self._lists.values() for ways in names.values() for way, _ in ways
        )
        own = (it for it in house.devices.values() if it.entity == _SHOPPING_LIST)
        self.shopping_list = next((_words(it.name) for it in own), ())

    def found_in(self, text: str) -> dict[str, TextSlotList]:
        """The lists, with only the names that this text holds."""
        squeezed = _squeezed(text)
        return {
            slot: TextSlotList(
                slot,
                [
                    TextSlotValue(
                        TextChunk(spelling), it, {"domain": it.domain} if it.domain else None
                    )
                    for key, spellings in names.items()
                    if key in squeezed
                    for spelling, it in spellings
                ],
            )
            for slot, names in self._lists.items()
        }


@lru_cache(maxsize=16)
def house_names(view: View) -> HouseNames:
    return HouseNames(view.house)


def _things(house: House) -> Iterator[tuple[str, Named]]:
    for device in house.devices.values():
        own, *borrowed = _domains(device)
        for name in (device.name, *device.aliases):
            for domain in (own, *borrowed):
                yield name, Named(_words(name), domain, (device.type,), domain != own)
    for group in house.groups.values():
        members = [house.devices[key] for key in group.devices if key in house.devices]
        domains = {it.type: _domains(it)[0] for it in members}
        for domain in set(domains.values()):
            alike = _SWITCHED if domain in _SWITCHED else {domain}
            types = tuple(kind for kind, its in domains.items() if its in alike)
            for name in (group.name, *group.aliases):
                yield name, Named(_words(name), domain, types)
    for scene in house.scenes.values():
        for name in (scene.name, *scene.aliases):
            yield name, Named(_words(name), "scene", (HOUSE_SCENE,))


def _domains(device: Device) -> list[str]:
    """Its own first. Anything can be asked about as a sensor is, or asked whether it is on."""
    own, suited = device.entity.partition(".")[0], device.kind.domains
    borrowed = _BORROWS.get(device.type, () if device.kind.actions else ("switch",))
    return list(dict.fromkeys((own if own in suited else suited[0], *borrowed, "sensor")))


def _places(names: Iterable[str]) -> dict[str, list[tuple[str, Named]]]:
    return _by_spelling((name, Named(_words(name))) for name in names)


def _by_spelling(names: Iterable[tuple[str, Named]]) -> dict[str, list[tuple[str, Named]]]:
    """Keyed by their letters alone, so that a search of the text finds them."""
    found = defaultdict(list)
    for name, named in dict.fromkeys(names):
        for plain in sorted(plain_spellings(name)):
            spelling = remove_punctuation(normalize_text(plain))
            for way in dict.fromkeys((spelling, spelling.replace("-", " "), _squeezed(spelling))):
                found[_squeezed(spelling)].append((way, named))
    found.pop("", None)
    return dict(found)


def _squeezed(text: str) -> str:
    return "".join(letter for letter in text if letter not in " -_'’.,:!?\u00a0")


def _words(name: str) -> Words:
    return tuple(map(str, words_of(name)))
