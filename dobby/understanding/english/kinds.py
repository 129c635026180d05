"""What kind of thing a device is, in English nouns: one type may hold curtains and roof windows.

Its class in Home Assistant decides, and its name where the class is missing or too coarse.
"""

from collections.abc import Collection, Set
from itertools import pairwise
from typing import NamedTuple

from dobby.devices.sensors import POWER_DRAW
from dobby.house.device import Device
from dobby.understanding.english.words import Words, stem


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


# The types whose nouns depend on the entity's class.
CLASSED = frozenset(
    {"shade", "contact", "gate", "switch", "air_quality", "humidifier", "speaker", "tv"}
)
HALLS = _stems("hall hallway entry entrance entryway foyer lobby porch landing corridor flur")
# Before "room", these make it nobody's own.
SHARED_ROOMS = _stems("living dining family sitting front great utility laundry powder")
RADIATORS = _stems("radiator rad trv valve heizkörper")
MAIN_LIGHTS = _stems("main ceiling overhead big")
OVERHEAD = MAIN_LIGHTS | _stems(
    "pendant chandelier spot spotlight downlight recessed can pot batten track"
)
# These say what sort of thing it is, and any room may have one.
SORTS = OVERHEAD | _stems(
    "bedside nightstand desk table floor reading wall vanity closet night strip led roller"
    " blackout exhaust extractor"
)
# Words for what is playing. Products have them too: an Echo Show, a Game Console.
WATCHED = frozenset({"show", "movie", "film", "game", "match", "video"})
PLAYED = WATCHED | {"music", "song", "track", "news", "podcast", "episode", "sound", "audio"}

_WINDOWS = _stems("window skylight rooflight velux fenster fenêtre raam ventana finestra")
_OUTDOORS = _stems(
    "garden yard backyard porch patio terrace deck driveway balcony veranda verandah alfresco lanai"
    " courtyard carport pergola gazebo lawn pool outside outdoor outdoors exterior out"
)
_WET_ROOMS = _stems("bathroom ensuite shower toilet wc bath")
_EXTRACTORS = _stems("extractor exhaust extraction vent")
_OTHER_FANS = _EXTRACTORS | _stems(
    "desk table tower pedestal standing floor box portable purifier hood attic heater ventilation"
)
_NOT_WATER = _stems("oil fuel gas propane lpg diesel salt")
_MEASURES = _stems("uv ph orp tds chlorine rain wind pollen")
_OTHER_NOUNS: dict[str, dict[Words, Words]] = {
    "thermostat": {("split", "system"): ("aircon",), ("mini", "split"): ("aircon",)},
}
_MACHINES = _stems("washer washing dryer dishwasher")
_DECORATIONS = _stems("christmas xmas festoon mirror")
_LAMPS = _stems("bedside nightstand")
_DOORS = _stems("door tür tuer porte deur puerta porta")
# Each class of cover, with the words that mark a name as one. Coverings come first, since a
# "window blind" is a blind.
_COVERS = {
    "curtain": _stems("curtain drape drapery"),
    "shutter": _stems("shutter"),
    "blind": _stems("blind shade"),
    "awning": _stems("awning"),
    "damper": _stems("vent damper"),
    "window": _WINDOWS,
}
_COVERINGS = _stems("shade blind curtain drape shutter cover covering")
_COVER_NOUNS = {
    "curtain": _stems("curtain drape shade cover covering"),
    "shutter": _stems("shutter shade cover covering"),
    "blind": _stems("blind shade cover covering"),
    "awning": _stems("awning cover"),
    "damper": _stems("vent damper"),
    "window": _stems("window"),
}
_EVERY_COVER_NOUN = _COVERINGS.union(*_COVER_NOUNS.values())
# Nouns that suit every device of a type as well as its first does.
_OF_EVERY = {
    "lock": _stems("door"),
    "thermostat": _stems("temperature temp heat heating"),
    "vacuum": _stems("robot hoover cleaner"),
}
_BY_CLASS = {
    "outlet": _stems("plug outlet socket"),
    "receiver": _stems("receiver amplifier"),
    "dehumidifier": _stems("dehumidifier"),
    "carbon_dioxide": _stems("co 2 carbon dioxide"),
}
_CARS = _stems(
    "tesla bmw audi volvo polestar kia hyundai ioniq renault skoda enyaq vw volkswagen mercedes"
    " toyota nissan rivian subaru vehicle"
)
_MAKES = _stems(
    "sonos echo alexa homepod bose chromecast roku samsung lg sony vizio nest ecobee honeywell tado"
    " hive roomba roborock deebot eufy dyson levoit daikin mitsubishi fujitsu sensibo panasonic"
    " toshiba netatmo vaillant wiim denon yamaha hisense tcl dreame neato"
)
_CURRENT = _stems("current amp amperage")


class Nouns(NamedTuple):
    """What one device may be called, apart from its names."""

    sure: frozenset[str]  # It is one of these, whatever its name.
    loose: frozenset[str]  # These will do, if nothing is surely one.
    foreign: frozenset[str] = frozenset()  # It is none of these, though its name holds the word.


def nouns_of(device: Device, device_class: str | None, named: Set[str]) -> Nouns:
    """`named` holds the words of its names."""
    nouns = frozenset(map(stem, device.kind.nouns))
    sure = frozenset({stem(device.kind.nouns[0])})
    if device.type == "shade":
        return _of_a_cover(device_class, named)
    if device.type == "contact":
        return _of_a_contact(device_class, named, Nouns(sure, nouns))
    if device.type == "gate" and device_class == "door" and "gate" not in named:
        sure |= {"door"}
    if device.type == "light" and any(it in _LAMPS or it.endswith("lampe") for it in named):
        sure |= {"lamp"}
    if device.type == "switch" and named & {"extractor", "ventilation"}:
        nouns |= {"fan"}
    if device.type == "thermostat":  # Any may be a radiator's valve, if its name does not say.
        nouns |= {"radiator"}
        sure |= {"radiator"} if named & RADIATORS else set()
    sure |= _OF_EVERY.get(device.type, frozenset()) | _BY_CLASS.get(device_class or "", frozenset())
    # "The window" is not the candles in it.
    is_in_a_window = device.type in ("light", "switch") and "window" in named
    return Nouns(sure, nouns | sure, frozenset({"window"} if is_in_a_window else ()))


def _of_a_cover(device_class: str | None, named: Set[str]) -> Nouns:
    by_name = next((kind for kind, words in _COVERS.items() if words & named), None)
    kind = device_class if device_class in _COVERS else "blind" if device_class else by_name
    if device_class is None and kind == "window" and not named & (_WINDOWS - {"window"}):
        return Nouns(_COVER_NOUNS["window"] | {"shade"}, _COVERINGS | {"window"})  # Or its blind.
    sure = _COVER_NOUNS[kind or "blind"]
    if kind == "shutter" and by_name != "shutter":  # Most people call a roller shutter a blind.
        sure |= {"blind"}
    is_a_covering = "shade" in sure
    if is_a_covering and by_name and "shade" in _COVER_NOUNS[by_name]:
        sure |= _COVER_NOUNS[by_name]
    loose = sure | _COVERINGS if is_a_covering else sure
    return Nouns(sure, loose, _EVERY_COVER_NOUN - loose)


def _of_a_contact(device_class: str | None, named: Set[str], usual: Nouns) -> Nouns:
    """Some bridges class every contact as a door, so a name that says "window" comes first."""
    if named & _WINDOWS or (device_class == "window" and not named & _DOORS):
        own, foreign = {"window"}, frozenset({"door"})
    elif named & _DOORS or device_class in ("door", "garage_door"):
        own, foreign = {"door"}, frozenset()
    else:
        return usual
    return Nouns(usual.sure | own, usual.loose | own, foreign)


def is_a_decoration(device: Device, named: Collection[str]) -> bool:
    """Whether it is a plug that people call "the Christmas lights"."""
    return device.type == "switch" and not _DECORATIONS.isdisjoint(named)


def is_a_main_light(device: Device, named: Set[str]) -> bool:
    """Whether its name says that it is what a room is lit by."""
    is_called_so = bool(named & MAIN_LIGHTS) and named.isdisjoint(("fan", "lamp"))
    return device.type == "light" and is_called_so


def goes_by_its_make(device: Device) -> bool:
    """Whether its make alone will do as its name, as in "the Sonos". "The Hue" will not."""
    return device.type in ("speaker", "tv", "thermostat", "vacuum", "fan", "lock", "lawn_mower")


def makes_of(device: Device) -> frozenset[str]:
    """The well-known makers in its entity's id, which outlives a change of name."""
    if not goes_by_its_make(device):
        return frozenset()
    words = [stem(it) for it in device.entity.partition(".")[2].split("_")]
    coded = tuple(word for word in words if not word.isalpha())  # As "daikinap12345" is.
    glued = (make for make in _MAKES if any(it.startswith(make) for it in coded))
    return _MAKES.intersection(words).union(glued)


def sorts_of_a_fan(device: Device, named: Set[str], place: Set[str]) -> frozenset[str]:
    """What a fan may be, if its name does not say: a bathroom's is no ceiling fan."""
    if device.type != "fan" or "ceiling" in named or makes_of(device):
        return frozenset()
    if named & _OTHER_FANS:
        return _EXTRACTORS if named & _EXTRACTORS else frozenset()
    return _EXTRACTORS if (named | place) & _WET_ROOMS else frozenset({"ceiling"})


def may_be_a_roller(device: Device, sure: Set[str]) -> bool:
    return device.type == "shade" and not sure.isdisjoint(("shutter", "blind"))


def measures_of(device: Device, named: Set[str]) -> frozenset[str]:
    """What a plain sensor is asked for by, wherever in its name that stands."""
    if device.type != "sensor":
        return frozenset()
    holds_water = "tank" in named and named.isdisjoint(_NOT_WATER)
    return (_MEASURES & named) | ({"water"} if holds_water else set())


def other_nouns(types: Collection[str], names: Collection[Words]) -> dict[Words, Words]:
    """From two words for a type of device to its usual noun, unless a name holds them."""
    in_use = {pair for name in names for pair in pairwise(name)}
    own = (pair for kind in types for pair in _OTHER_NOUNS.get(kind, {}).items())
    return {said: noun for said, noun in own if said not in in_use}


def sets_a_chargers_current(device: Device, named: Set[str]) -> bool:
    """Whether it is what people mean by "set the car charger to 16 amps"."""
    is_of_charging = any(word.startswith("charg") for word in named)
    is_a_cars = named.isdisjoint(("battery", "inverter"))
    return device.type == "number" and is_of_charging and is_a_cars and bool(named & _CURRENT)


def is_outdoors(place: Collection[str]) -> bool:
    return not _OUTDOORS.isdisjoint(place) and "room" not in place


def feeds_a_machine(device: Device, named: Collection[str]) -> bool:
    """Whether it is a washer's plug or the like: on all day, so only its power shows a cycle."""
    is_metered = device.type == "switch" and device.kind.field(POWER_DRAW.name) is not None
    return is_metered and not _MACHINES.isdisjoint(named)


def words_for_a_car(named: Collection[str]) -> set[str]:
    """What else it may be called, if its name is a car's."""
    if "model" in named and not {"s", "x", "y", "3"}.isdisjoint(named):
        return {"car", "tesla"}
    return set() if _CARS.isdisjoint(named) else {"car"}
