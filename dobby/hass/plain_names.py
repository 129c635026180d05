"""What a family would call each entity. Set-up and following share it, so that they agree.

A name that somebody chose stays. One from a factory gives way to an alias made in Home Assistant,
or else to its room and kind. These names are English, but an appliance also answers to its kind in
Home Assistant's language.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from dobby.devices.registry import TYPES
from dobby.hass.energy_meters import suggest_energy
from dobby.hass.inventory import Area, Inventory, Item
from dobby.hass.name_words import (
    brands_in,
    is_a_product_word,
    is_about_the_house,
    is_code,
    is_from_a_catalogue,
    is_serial,
    lowered,
    says_window,
    split_name,
    without_a_closing_model,
    without_a_long_maker,
    words_of,
)
from dobby.hass.occasional import occasional
from dobby.hass.vehicles import vehicles
from dobby.values.text import folded
from dobby.wording.catalogues import language_for

_LONGEST = 90  # Leaves room for a number within the house file's limit.
_NOUN_OF_CLASS = {
    ("contact", "door"): "door",
    ("contact", "window"): "window",
    ("contact", "garage_door"): "garage door sensor",
    ("switch", "outlet"): "plug",
    ("humidity", "moisture"): "moisture",
    ("air_quality", "carbon_dioxide"): "CO2",
    ("air_quality", "pm25"): "PM2.5",
    **{("shade", it): it for it in ("blind", "curtain", "shutter", "awning", "window")},
    ("shade", "damper"): "vent",
}
_NOUN_OF_TYPE = {
    "carbon_monoxide": "carbon monoxide alarm",
    "contact": "contact sensor",
    "gas": "gas alarm",
    "leak": "leak sensor",
    "occupancy": "motion sensor",
    "presence": "tracker",
    "shade": "blind",
    "smoke": "smoke alarm",
    "todo": "list",
    "tv": "TV",
}
# A house has one of each, or it moves about, so its room says nothing.
_ROOMLESS = (
    "alarm", "dishwasher", "doorbell", "dryer", "garage_door", "lawn_mower", "vacuum", "washer",
    "water_heater", "weather",
)  # fmt: skip
# Their names hold no kind: a person, a scene, a list, or a reading that only its name explains.
_SELF_NAMED = (
    "button", "calendar", "indicator", "number", "presence", "scene", "script", "select", "sensor",
    "todo",
)  # fmt: skip
_READINGS = ("air_quality", "battery", "energy", "humidity", "light_level", "power", "temperature")
_MARKED_BY_CLASS = ("contact", "leak", "occupancy", "doorbell", "camera")
_ALSO_SAYS_ITS_KIND = {
    "contact": {"doors", "gate", "slider"},
    "occupancy": {"pir"},
    "camera": {"cam"},
}
# These say what the thing is, though they are not its type's nouns.
_THINGS = {"light": {"spot", "strip", "floodlight", "spotlight", "ambilight"}, "fan": {"purifier"}}
# An app's default, which names the account's holder and not the thing.
_SOMEBODYS_DEVICE = re.compile(r"(?i)\w+['’]s device( \d+)?")
# What an integration calls a thing until somebody names it, by type.
_UNNAMED = {
    "thermostat": re.compile(r"(?i)(zone|room|heating circuit|thermostat) \d+"),
    "weather": re.compile(r"(?i)forecast\b.*"),
}
# What an integration calls an entity that is simply the hardware's purpose.
_ADDS_NOTHING = re.compile(
    r"((switch|relay|channel|output|outlet|socket|light|cover|l) ?\d*|state|status|door|contact"
    r"|opening|(window )?door is open|moisture|water leak|motion|occupancy|presence|media player"
    r"|(smoke|co)( (alarm|detected|status))?|carbon monoxide|lock|climate|thermostat|ding|doorbell"
    r"|(\w+ resolution )?channel|live view|(main|sub) ?stream|fluent|camera|none)?"
)


@dataclass
class _Named:
    item: Item
    type: str
    name: str
    is_chosen: bool  # By a person, so it is the last to give way.

    @property
    def is_a_control(self) -> bool:
        return bool(TYPES[self.type].actions)

    @property
    def room(self) -> str:
        return folded(self.item.area.name) if self.item.area else ""


def plain_names(inventory: Inventory, devices: Mapping[str, str]) -> dict[str, str]:
    """A name for each entity that Home Assistant has, distinct in its room.

    `devices` gives each one's type. Pass the whole house, since twins are numbered among them.
    """
    return {it.item.entity: it.name for it in _Namer(inventory).name_all(devices)}


def other_names(inventory: Inventory, devices: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """Each entity's aliases: those made in Home Assistant, and its full name there.

    One is left out if it would also mean a room, or another device of the same room.
    """
    namer = _Namer(inventory)
    everything = namer.name_all(devices)
    taken = {(it.room, folded(it.name)) for it in everything}
    found: dict[str, list[str]] = {it.item.entity: [] for it in everything}
    wanted = [(it, alias) for it in everything for alias in it.item.aliases]
    implied = [(it, alias) for it in everything for alias in namer.implied_names(it)]
    # Where a control and a reading have one name in Home Assistant, it means the control.
    for is_a_control in (True, False):
        rivals = [pair for pair in implied if pair[0].is_a_control == is_a_control]
        claims = Counter((it.room, folded(alias)) for it, alias in rivals)
        wanted += [(it, alias) for it, alias in rivals if claims[it.room, folded(alias)] == 1]
    for named, alias in wanted:
        key = (named.room, folded(alias))
        if key not in taken and folded(alias) not in namer.places and words_of(alias):
            taken.add(key)
            found[named.item.entity].append(alias[:100].strip())
    return {entity: tuple(aliases) for entity, aliases in found.items()}


def is_a_window(item: Item) -> bool:
    """Whether a contact is on a window. Many report the class "door" wherever they are."""
    is_named_so = any(map(says_window, (item.name, *item.aliases)))
    return item.report.device_class == "window" or is_named_so


class _Namer:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        areas = {it.area for it in inventory.items if it.area}
        places = [*areas, *(area.floor for area in areas if area.floor)]
        names = [name for place in places for name in (place.name, *place.aliases)]
        self.places = set(map(folded, names))
        self._people = {word for it in inventory.residents for word in lowered(it.name).split()}
        self._household = self._people | {word for it in names for word in lowered(it).split()}
        self._household |= {re.sub("['’]s$", "", word) for word in self._household}
        self._meters = {it.entities[0]: it.name for it in suggest_energy(inventory).meters}
        self._vehicles = vehicles(inventory)
        self._occasional = occasional(inventory)
        self._rooms_with: dict[str, set[Area | None]] = defaultdict(set)  # By hardware's name.
        for first, *_ in inventory.by_hardware.values():
            self._rooms_with[first.hardware_name].add(first.area)

    def name_all(self, devices: Mapping[str, str]) -> list[_Named]:
        known = self._inventory.by_entity
        entities = sorted((it for it in devices if it in known), key=_natural_order)
        everything = [self._named(known[entity], devices[entity]) for entity in entities]
        rooms: dict[str, list[_Named]] = defaultdict(list)
        namesakes = Counter(folded(it.name) for it in everything)
        for named in everything:
            rooms[named.room].append(named)
            if (
                named.type in _ROOMLESS
                and not named.is_chosen
                and namesakes[folded(named.name)] > 1
            ):
                named.name = self._in_its_room(named.item, named.name)
        for together in rooms.values():
            _tell_apart(together)
        return everything

    def implied_names(self, named: _Named) -> Iterator[str]:
        item = named.item
        names = {item.name}
        if known := self._occasional.get(item.entity):
            names |= {known.name, *known.aliases}
        if named.type == "contact" and is_a_window(item):
            names = {it for it in names if "door" not in lowered(it).split()}
            if "window" not in lowered(" ".join((named.name, *item.aliases))):
                names.add(self._in_its_room(item, "window"))
        if item.hardware in self._vehicles and len(self._vehicles) == 1:
            noun = {"lock": "car", "thermostat": "car climate", "battery": "car battery"}
            names |= {noun[named.type]} if named.type in noun else set()
        if named.type in _ROOMLESS and not named.is_chosen:
            label = TYPES[named.type].label
            names |= {label.render(language_for(self._inventory.config.language))} - {str(label)}
        yield from sorted(names)

    def _named(self, item: Item, kind: str) -> _Named:
        if not item.is_named_by_user and (known := self._occasional.get(item.entity)):
            return _Named(item, kind, known.name[:_LONGEST].strip(), is_chosen=False)
        prefix, suffix = split_name(item)
        if TYPES[kind].parts and item.hardware_name and not item.is_named_by_user:
            prefix, suffix = item.hardware_name, ""  # An appliance is named after all of it.
        is_typed = item.is_named_by_user or item.is_hardware_named_by_user
        prefix = without_a_closing_model(prefix) if item.hardware and not is_typed else prefix
        kept = self._without_factory_words(item, prefix)
        is_placed = item.area or kind in _ROOMLESS
        if not is_typed and is_placed and kind in _UNNAMED and _UNNAMED[kind].fullmatch(item.name):
            kept, suffix = [], ""
        is_from_a_factory = kept is not None or any(map(is_serial, words_of(suffix)))
        is_machine_made = re.search(r"\w[_/]\w", prefix) or re.fullmatch(r"[a-z]+(-\w+)+", prefix)
        is_a_place = folded(f"{prefix}{suffix}") in self.places and kind not in _SELF_NAMED
        is_a_meter = item.entity in self._meters and item.hardware and not is_typed
        if is_from_a_factory or is_machine_made or is_a_place or is_a_meter:
            if alias := next(filter(self._is_sayable, item.aliases), None):
                return _Named(item, kind, alias[:_LONGEST].strip(), is_chosen=True)
            if item.entity in self._meters:
                return _Named(item, kind, self._meters[item.entity], is_chosen=False)
        if is_from_a_factory:
            words = words_of(prefix) if kept is None else kept
            return _Named(item, kind, self._room_and_kind(item, kind, words, suffix), False)
        name = " ".join(words_of(prefix)) if is_machine_made else prefix
        if suffix and not self._is_redundant(item, kind, name, suffix):
            is_a_stream = kind == "camera" and _ADDS_NOTHING.fullmatch(lowered(suffix))
            name = _joined(name, "camera" if is_a_stream else suffix.replace("_", " "))
        if folded(name) in self.places and kind not in _SELF_NAMED:
            return _Named(item, kind, f"{self._spoken(name)} {_noun(item, kind)}"[:_LONGEST], False)
        return _Named(item, kind, name[:_LONGEST].strip(), is_chosen=True)

    def _is_sayable(self, name: str) -> bool:
        words = words_of(name)
        return bool(words) and folded(name) not in self.places and not any(map(is_serial, words))

    def _is_redundant(self, item: Item, kind: str, name: str, suffix: str) -> bool:
        """Whether "Back door" says all that "Back door Contact" does."""
        if item.is_named_by_user or item.hardware in self._vehicles:
            return False
        said = set(lowered(name).split())
        if set(lowered(suffix).split()) <= said:
            return True
        if kind == "contact" and is_a_window(item):
            return says_window(name)
        kinds = {*lowered(_noun(item, kind)).split(), "door", "sensor"}
        kinds |= _ALSO_SAYS_ITS_KIND.get(kind, set())
        is_explained = bool(said & kinds) and kind in _MARKED_BY_CLASS
        return is_explained and bool(_ADDS_NOTHING.fullmatch(lowered(suffix)))

    def _without_factory_words(self, item: Item, name: str) -> list[str] | None:
        """The words of a factory's name that are worth keeping, or None if somebody chose it."""
        words = words_of(name)
        if not words:
            return []
        is_typed = item.is_named_by_user or item.is_hardware_named_by_user
        if is_typed or item.domain == "person" or not (item.hardware or item.platform):
            is_sayable = not any(map(is_serial, words))
            return None if is_sayable else [it for it in words if not is_serial(it)]
        if item.hardware in self._vehicles and not any(map(is_serial, words)):
            return None  # A car is called by its make or its model.
        if item.area and _SOMEBODYS_DEVICE.fullmatch(name):
            return []
        words = without_a_long_maker(item, words)
        brands = brands_in(item, words, self._household)
        model, first = set(lowered(item.model).split()), words[0]
        is_its_model = bool(model) and not item.is_a_service and _is_a_model(words, model, brands)
        stands_out = not name.isupper() or "ikea" in item.maker.casefold()
        product = words[1] if first.casefold() == "ikea" and len(words) > 1 else first
        is_in_capitals = len(product) > 4 and product.isupper() and stands_out
        is_a_range = is_in_capitals and not self._is_familiar(product)  # As IKEA names them.
        leading = words[: 2 if first.isupper() and not name.isupper() else 1]  # "SNZB-02D".
        has_a_code = any(is_code(it) and (brands or it in leading) for it in words)
        is_described = self._describes_a_product(item, name, words)
        is_counted = bool(brands) and words[-1].isdigit()
        is_coded = has_a_code or is_counted or any(map(is_serial, words))
        if is_its_model or is_a_range or is_described or is_coded:
            own = words_of(re.sub(r"(?i)\bin.wall\b", "", name))  # Which is no wall light.
            return [it for it in own if self._is_familiar(it)]
        # "Kitchen Sonos" is what somebody calls it, and "Sonos Kitchen" is what Sonos does.
        leader = words[1] if first.casefold() == "my" and len(words) > 1 else first
        if leader.casefold() not in (*brands, "smart"):
            return None
        return [
            it
            for it in words
            if self._is_familiar(it)
            or not (it.casefold() in brands | model or is_a_product_word(it))
        ]

    def _describes_a_product(self, item: Item, name: str, words: list[str]) -> bool:
        """As "Air Purifier 3H" does. With no room to call it by, even that is the better name."""
        if not item.area or not self._household.isdisjoint(map(str.casefold, words)):
            return False
        codes = {it.casefold() for it in words if is_code(it) and name == item.hardware_name}
        if item.model:  # "Fairy lights C9" is somebody's own name, unless C9 is its model.
            codes &= set(lowered(item.model).split())
        # Nobody types one long name for things in several rooms.
        is_stock = len(words) > 3 and item.domain != "switch" and len(self._rooms_with[name]) > 1
        is_an_id = re.match(r"[a-z]+\.[a-z]", name)
        return bool(codes or is_stock or is_an_id or is_from_a_catalogue(words))

    def _is_familiar(self, word: str) -> bool:
        return (word.casefold() in self._household and not word.isdigit()) or is_about_the_house(
            word
        )

    def _room_and_kind(self, item: Item, kind: str, kept: list[str], suffix: str) -> str:
        own = [it for it in words_of(suffix) if not is_serial(it)]
        if kind not in _SELF_NAMED and _ADDS_NOTHING.fullmatch(" ".join(own).casefold()):
            own = []
        room = set(lowered(item.area.name).split()) if item.area else set()
        room |= {re.sub("['’]s$", "", word) for word in room}
        spoken = self._spoken(" ".join((*kept, *own))).split()
        words = [it for it in dict.fromkeys(spoken) if it.casefold() not in room]
        noun = _noun(item, kind)
        if item.hardware in self._vehicles:
            return " ".join(("car", *(words or [noun])))[:_LONGEST].strip()
        if own and not (kept or item.area):  # With no room, only its product says whose it is.
            words[:0] = [it for it in words_of(item.hardware_name) if it.isalpha()][:1]
        nouns = {*lowered(noun).split(), *TYPES[kind].nouns}
        nouns |= _THINGS.get(kind, set())
        nouns -= {"door"} if kind == "lock" else set()
        said = {it.casefold() for it in words}
        particular = {it for it in said if not {it, it.removesuffix("s")} & nouns}
        needs_no_noun = kind in (*_SELF_NAMED, "switch") or (kind in _READINGS and own)
        if not (said - particular or (particular and needs_no_noun)):
            words += noun.split()
        elif kind in _ROOMLESS and not particular:
            words = noun.split()
        name = " ".join(words)
        had_its_room = not room.isdisjoint(lowered(" ".join(kept)).split())
        says_where = particular & self._household or (particular and kind == "switch" and not own)
        is_placed = kind in _ROOMLESS or (says_where and not had_its_room)
        return (name if is_placed else self._in_its_room(item, name))[:_LONGEST].strip()

    def _in_its_room(self, item: Item, name: str) -> str:
        if not item.area or folded(name).startswith(folded(item.area.name)):
            return name
        return f"{self._spoken(item.area.name)} {name}"[:_LONGEST].strip()

    def _spoken(self, name: str) -> str:
        """In lower case, but for initials and people: "Kim's room", "TV room"."""

        def keeps_its_case(word: str) -> bool:
            is_somebody = re.search("(['’]s|s['’])$", word) or word.casefold() in self._people
            return bool(is_somebody) or not word.istitle()

        return " ".join(it if keeps_its_case(it) else it.lower() for it in name.split())


def _joined(name: str, suffix: str) -> str:
    """A word that ends the one and starts the other is said once."""
    first, _, rest = suffix.partition(" ")
    is_repeated = name.casefold().split()[-1:] == [first.casefold()]
    return f"{name} {rest if is_repeated else suffix}".strip()


def _is_a_model(words: list[str], model: set[str], brands: set[str]) -> bool:
    """Whether the name is no more than its maker, its model and a count."""
    rest = {it.casefold() for it in words if not it.isdigit()} - brands
    return rest <= model and (bool(brands) or len(rest) > 1)


def _noun(item: Item, kind: str) -> str:
    if kind == "contact" and is_a_window(item):
        return "window"
    by_class = _NOUN_OF_CLASS.get((kind, item.report.device_class or ""))
    return by_class or _NOUN_OF_TYPE.get(kind) or kind.replace("_", " ")


def _natural_order(entity: str) -> str:
    return re.sub(r"\d+", lambda found: found[0].zfill(8), entity)


def _tell_apart(room: list[_Named]) -> None:
    """Namesakes of different types each say their kind, and twins are numbered."""
    for twins in _namesakes(room):
        first = min(twins, key=lambda it: not it.is_a_control)
        for named in twins:
            noun = "sensor" if named.type == "contact" else _noun(named.item, named.type)
            if named.type != first.type and not named.name.casefold().endswith(noun.casefold()):
                named.name = f"{named.name[: _LONGEST - len(noun)]} {noun}"
    groups = _namesakes(room)
    # Beside other lights, "the kitchen light" is any of them, so no one of them may be given it.
    lights = [it for it in room if it.type == "light"]
    groups += [
        [it]
        for it in lights
        if len(lights) > 1 and not it.is_chosen and folded(it.name) == f"{it.room}light"
        if not any(other is it for twins in groups for other in twins)
    ]
    taken = {folded(it.name) for it in room}
    for twins in groups:
        chosen = [it for it in twins if it.is_chosen]
        keeper = chosen[0] if len(chosen) == 1 else None
        numbers = count(2 if keeper else 1)
        for named in twins:
            if named is not keeper:
                names = (f"{named.name} {number}" for number in numbers)
                named.name = next(it for it in names if folded(it) not in taken)
                taken.add(folded(named.name))


def _namesakes(room: list[_Named]) -> list[list[_Named]]:
    by_name: dict[str, list[_Named]] = defaultdict(list)
    for named in room:
        by_name[folded(named.name)].append(named)
    return [twins for twins in by_name.values() if len(twins) > 1]
