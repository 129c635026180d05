"""Which devices and places some words could mean. Every one of the words must belong."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise, takewhile
from types import MappingProxyType
from typing import NamedTuple

from dobby.devices.registry import TYPES
from dobby.house.model import House
from dobby.house.sections import Device
from dobby.understanding.english import kinds, synonyms
from dobby.understanding.english.words import Words, stem, words_of
from dobby.understanding.work_limit import spend

_ARTICLES = frozenset({"the", "my", "our"})
_HERE = frozenset({("here",), ("this", "room"), ("room",)})
_EVERYWHERE = frozenset({
    ("house",), ("home",), ("whole", "house"), ("entire", "house"), ("everywhere",),
    ("every", "room"), ("all", "room"), ("apartment",), ("flat",),
})  # fmt: skip
_TIMES = frozenset({
    "today", "yesterday", "tomorrow", "tonight", "this", "last", "morning", "afternoon", "evening",
    "day", "week", "month", "year", "now",
})  # fmt: skip
_NOUNS = frozenset(
    {"window", *(stem(noun) for kind in TYPES.values() for noun in kind.nouns)},
)
_A_ROOM = ("room", "bedroom", "zimmer", "kamer")


class Closeness(IntEnum):
    """How well some words name a device."""

    LOOSE = 1  # It took another word for the type: "lamp" for a light.
    PLACED = 2  # The words are only where it is.
    PART = 3
    EXACT = 4


class Fit(NamedTuple):
    """A device that some words could mean."""

    key: str
    device: Device
    room: str | None
    closeness: Closeness
    headed: bool  # The words say what the thing is: "porch light", not just "porch".
    distinct: bool = False  # They hold a word of its name that is no place and no kind of thing.


@dataclass(frozen=True, slots=True)
class Where:
    """A place. With neither rooms nor words, it is the whole house."""

    rooms: frozenset[str] = frozenset()
    words: Words = ()  # For a device with no room, whose name may say where it is.


def bare(words: Iterable[str]) -> Words:
    return tuple([word for word in words if word not in _ARTICLES])


def _plain(text: str) -> Words:
    return tuple(map(stem, bare(words_of(text))))


def _without_a_model(name: str) -> Words:
    """The words before a model number, as in "Roborock S7 MaxV"."""
    return _plain(" ".join(takewhile(lambda it: not any(map(str.isdigit, it)), name.split())))


class _Known:
    """The words that belong to one device."""

    def __init__(
        self,
        key: str,
        device: Device,
        room: str | None,
        device_class: str | None,
        *,
        places: list[Words],
        taken: set[Words],
    ) -> None:
        self.device, self.room, self._places = device, room, places
        given = (device.name, *device.aliases)
        self.spelled = {bare(words_of(name)) for name in given} - {()}
        self.names = {tuple(map(stem, name)) for name in self.spelled}
        self.names |= synonyms.others(self.names, taken)
        self.place = {word for name in places for word in name}
        self.named = {word for name in self.names for word in name}
        of_its_key = set(filter(str.isalpha, _plain(key))) - _TIMES
        self.sure, self.nouns, self.foreign = kinds.nouns_of(device, device_class, self.named)
        self.generic = self.sure & {stem(device.kind.nouns[0]), "door", "window"}
        lasts = ([word for word in name if not word.isdigit()][-1:] for name in self.names)
        self.lasts = {word for last in lasts for word in last}
        self.heads = (self.lasts - self.foreign) | self.nouns
        self.heads -= set(device.kind.qualifiers)
        self.own = {*self.named, *of_its_key, *self.place, *self.sure}
        # Common parts are left out: "the power" must not pick a plug for having a meter.
        roles = {part.role for part in device.kind.parts if not part.field.secondary}
        self.loose = self.nouns | (roles & device.entities.keys())
        self.distinctive: set[str] = set()
        self.cores = [_without_a_model(name) for name in given]
        if grounds := synonyms.watered(device.type, self.own):
            self.heads.add("watering")
            self.own.add("watering")
            self.loose |= grounds
        if device.kind.stands_for_room and kinds.is_outdoors(self.place):
            self.own |= {"outside", "outdoor", "exterior"}
        if kinds.is_a_decoration(device, self.named):
            self.loose.add("light")
        self.own |= kinds.words_for_a_car(self.named)

    def learn_the_places(self, places: set[str]) -> None:
        """A "Roborock Downstairs" is a Roborock, and the place is only where it is."""
        self.distinctive = self.named - places - _NOUNS - _TIMES
        self.distinctive = {it for it in self.distinctive if len(it) > 2 and not it.isdigit()}
        for core in self.cores:
            last = [word for word in core if word not in places][-1:]
            if self.nouns.isdisjoint(self.named) and self.distinctive.issuperset(last):
                self.heads.update(last)

    def also_call(self, name: Words) -> None:
        self.names.add(name)
        self.named.update(name)
        self.own.update(name)

    def is_another_kind_than(self, words: Words) -> bool:
        """The words "bay window" may be a blind's name, but "the window" is no blind."""
        if words[-1] not in self.foreign or words in self.names:
            return False
        return words[-1] not in self.lasts or self.place.issuperset(words[:-1])

    def begins_with(self, word: str) -> bool:
        return any(name[0] == word for name in (*self.names, *self._places))


class Names:
    """An index of the words for a house's devices, groups and places.

    `classes` has devices' classes in Home Assistant, and `person` is whose "my room" is meant.
    """

    def __init__(
        self,
        house: House,
        classes: Mapping[str, str | None] = MappingProxyType({}),
        person: str | None = None,
    ) -> None:
        self._places: dict[Words, set[str]] = defaultdict(set)
        called: dict[str | None, list[Words]] = defaultdict(list)
        for key, room in house.all_rooms.items():
            for place in filter(None, (room, house.floor_of(key))):
                for name in filter(None, map(_plain, (place.name, *place.aliases))):
                    self._places[name].add(key)
                    called[key].append(name)
        taken = {_plain(name) for it in house.devices.values() for name in (it.name, *it.aliases)}
        taken |= {_plain(name) for it in house.groups.values() for name in (it.name, *it.aliases)}
        taken |= self._places.keys()
        for name, keys in list(self._places.items()):
            for other in sorted(synonyms.others([name], taken)):
                self._places[other] |= keys
                for key in keys:
                    called[key].append(other)
        for floor, way in synonyms.storeys(set(self._places)).items():
            self._places[way] |= self._places[floor]
            for key in self._places[floor]:
                called[key].append(way)
        self._rewordings = _other_words_for_rooms(self._places)
        self._places |= _by_one_word(self._places)
        outdoors = {
            key for key, names in called.items() if key and names and kinds.is_outdoors(names[0])
        }
        if outdoors and ("outside",) not in taken | self._places.keys():
            self._places["outside",] = outdoors
        speaker = house.people.get(person or "")
        hers = (*_plain(speaker.name)[:1], "room") if speaker else ()
        self.own_room = self._places.get(self._rewordings.get(hers, hers), set())
        self._known: dict[str, _Known] = {}
        place_words = {word for name in self._places for word in name}
        for key, device in house.devices.items():
            its_room = house.room_key(device.room)
            self._known[key] = _Known(
                key, device, its_room, classes.get(key), places=called[its_room], taken=taken
            )
            self._known[key].learn_the_places(place_words)
        _name_locks_after_their_doors(list(self._known.values()))
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for key, known in self._known.items():
            for word in known.own | known.loose:
                self._by_word[word].add(key)
        self._private = {k: it for k, it in self._known.items() if it.device.visible_to is not None}
        self._order = {key: position for position, key in enumerate(house.devices)}
        self._groups = {
            _plain(name): group.devices
            for group in house.groups.values()
            for name in (group.name, *group.aliases)
        }
        names = (
            *self._places,
            *self._rewordings,
            *self._groups,
            *(n for it in self._known.values() for n in it.names),
        )
        self.vocabulary = frozenset({*self._by_word, *(word for name in names for word in name)})
        self._halves = {"".join(pair): pair for name in names for pair in pairwise(name)}
        self._spelled = lru_cache(maxsize=512)(self._spell)

    def private_in(self, words: Words) -> list[str]:
        """Private devices that are named whole, or by a word that only such devices have."""
        said = set(map(stem, words)) if self._private else set()
        return [
            key
            for key, known in self._private.items()
            if any(map(said.issuperset, known.names))
            or any(self._by_word[word] <= self._private.keys() for word in said & known.named)
        ]

    def knows(self, word: str) -> bool:
        return word in _ARTICLES or stem(word) in self.vocabulary or stem(word) in self._halves

    def spell(self, words: Words) -> Words:
        """As the house spells them: "coffeemaker" may be two words here, and "bed room" one."""
        spend(2 + len(words))
        return self._spelled(words)

    def _spell(self, words: Words) -> Words:
        spelled: list[str] = []
        for word in map(stem, bare(words)):
            joined = spelled[-1] + word if spelled else ""
            if joined in self.vocabulary and joined not in self._halves and not joined.isdigit():
                spelled[-1] = joined
            else:
                spelled += [word] if word in self.vocabulary else self._halves.get(word, [word])
            if self._rewordings and (room := self._rewordings.get(tuple(spelled[-2:]))):
                spelled[-2:] = room
        return tuple(spelled)

    def place(self, words: Words, room: str | None) -> Where | None:
        """A room, a floor, the speaker's room, the whole house, or several rooms."""
        name = self.spell(words)
        if self.own_room and words in (("my", "room"), ("my", "bedroom")):
            return Where(frozenset(self.own_room))
        if rooms := self._places.get(name) or (
            name[-1:] in (("room",), ("floor",), ("area",)) and self._places.get(name[:-1])
        ):
            return Where(frozenset(rooms), name)
        if name in _HERE:
            return Where(frozenset([room])) if room else None
        if name in _EVERYWHERE:
            return Where()
        if "and" in words[1:-1]:
            at = words.index("and", 1)
            first = self.place(words[:at], room)
            rest = first and self.place(words[at + 1 :], room)
            if first and rest and first.rooms and rest.rooms:
                return Where(first.rooms | rest.rooms)
        return None

    def whereabouts(self, words: Words, room: str | None) -> Where | None:
        """A place, or failing that, words that may be part of a room's or a device's name."""
        name = self.spell(words)
        # "In 2" is a time cut short, not bedroom 2.
        is_vague = all(it in self.vocabulary for it in name) and not all(map(str.isdigit, name))
        return self.place(words, room) or (Where(words=name) if is_vague else None)

    def place_within(self, words: Words) -> Where | None:
        """The place that these words begin or end with, as "guest bedroom lights" does."""
        name = self.spell(words)
        parts = (part for n in range(len(name) - 1, 0, -1) for part in (name[:n], name[-n:]))
        return next(
            (Where(frozenset(self._places[it]), it) for it in parts if it in self._places), None
        )

    def group(self, words: Words) -> tuple[str, ...]:
        name = self.spell(words)
        return self._groups.get(name) or (
            self._groups.get(name[:-1], ()) if name[-1:] == ("group",) else ()
        )

    def these(
        self, keys: Iterable[str] | None, closeness: Closeness, where: Where | None
    ) -> list[Fit]:
        """The given devices, or with None all of them, as far as they stand there."""
        spend(len(self._known) if keys is None else 1)
        found = ((key, self._known.get(key)) for key in (self._known if keys is None else keys))
        return [
            Fit(key, known.device, known.room, closeness, headed=closeness is not Closeness.PLACED)
            for key, known in found
            if known and self.stands_in(key, where)
        ]

    def fits(self, target: Words, where: Where | None) -> list[Fit]:
        words = self.spell(target)
        if not words or not self._by_word.keys() >= set(words):
            return []
        keys = sorted(
            set.intersection(*(self._by_word[it] for it in words)), key=self._order.__getitem__
        )
        if words[0].isdigit() and len(words) > 1:  # "Two lamps" are not lamp 2.
            keys = [it for it in keys if self._known[it].begins_with(words[0])]
        if _TIMES.issuperset(words):
            keys = [it for it in keys if words in self._known[it].names]
        if words[-1] in _NOUNS:
            keys = [it for it in keys if not self._known[it].is_another_kind_than(words)]
        spend(len(keys) * (2 + len(words) // 4))
        return [self._fit(key, words, where) for key in keys if self.stands_in(key, where)]

    def _fit(self, key: str, words: Words, where: Where | None) -> Fit:
        known = self._known[key]
        # A device that is simply called "Light" has no better claim to that word than the others.
        generic = len(words) == 1 and words[0] in known.generic
        if (words in known.names and not generic) or (
            where and (*where.words, *words) in known.names and where.words
        ):
            closeness = Closeness.EXACT
        elif known.place.issuperset(words) and not known.named.issuperset(words):
            closeness = Closeness.PLACED
        else:
            closeness = Closeness.PART if known.own.issuperset(words) else Closeness.LOOSE
        headed = not known.heads.isdisjoint(words) or words in known.names
        distinct = not known.distinctive.isdisjoint(words)
        return Fit(key, known.device, known.room, closeness, headed, distinct)

    def stands_in(self, key: str, where: Where | None) -> bool:
        known = self._known[key]
        if where is None or not (where.rooms or where.words):
            return True
        if known.room is None:
            return bool(where.words) and (known.named - known.nouns).issuperset(where.words)
        return known.room in where.rooms if where.rooms else known.place.issuperset(where.words)

    def is_one_of(self, key: str, noun: str) -> bool:
        """A ceiling fan light is one of the lights, and not one of the fans."""
        return stem(noun) in self._known[key].heads

    def is_surely(self, key: str, noun: str) -> bool:
        """Whether it is one by its type and class, whatever it is called."""
        return noun in self._known[key].sure

    def words_for(self, key: str) -> tuple[set[str], set[str]]:
        """The words of its names, and those of its place."""
        return self._known[key].named, self._known[key].place

    def is_a_name(self, words: Words) -> bool:
        return any(fit.closeness is Closeness.EXACT for fit in self.fits(words, None))

    def is_called(self, key: str, words: Words) -> bool:
        return bare(words) in self._known[key].spelled

    def singles_out(self, key: str, words: Words) -> bool:
        """Whether the words say more of it than its type, and more than roughly where it is."""
        known = self._known[key]
        extra = set(self.spell(words)) - known.nouns
        return bool(extra) and extra.isdisjoint(known.place)

    def means_it_itself(self, key: str, words: Words) -> bool:
        """Whether the words say more of it than its kind and its place."""
        known = self._known[key]
        extra = set(self.spell(words)) & known.own - known.nouns - known.place
        return bool(extra) or (len(words) > 1 and self.is_called(key, words))


def _other_words_for_rooms(places: Mapping[Words, set[str]]) -> dict[Words, Words]:
    """From "Emma's bedroom" to "Emma's room", if only the second is a place here."""
    return {
        (name[0], other): name
        for name in places
        if len(name) == 2 and name[1] in _A_ROOM
        for other in _A_ROOM[:2]
        if (name[0], other) not in places
    }


def _by_one_word(places: Mapping[Words, set[str]]) -> dict[Words, set[str]]:
    """The master bedroom is "the bedroom", if no other place has that word."""
    found: dict[str, list[set[str]]] = defaultdict(list)
    for name, rooms in places.items():
        for word in name:
            found[word].append(rooms)
    return {
        (word,): found[word][0]
        for word in ("bedroom", "bathroom", "garden", "porch", "office", "hall", "hallway", "yard")
        if found[word] and (word,) not in places and all(it == found[word][0] for it in found[word])
    }


def _name_locks_after_their_doors(devices: list[_Known]) -> None:
    """A room's one lock, if it is named for no door, is on that room's one door.

    Failing a contact, the house's one lock is on the front door if it is in the hall.
    """
    locks = [it for it in devices if it.device.type == "lock" and it.device.is_reached_by_all]
    contacts = [it for it in devices if it.device.type == "contact" and "door" in it.sure]
    for lock in locks:
        is_alone = lock.room and sum(it.room == lock.room for it in locks) == 1
        if not is_alone or any("door" in name[1:] for name in lock.names):
            continue
        doors = [it for it in contacts if it.room == lock.room]
        if len(doors) == 1:
            for name in [it for it in doors[0].names if "door" in it[1:]]:
                lock.also_call(name[: name.index("door", 1) + 1])
        elif len(locks) == 1 and not kinds.HALLS.isdisjoint(lock.place):
            lock.also_call(("front", "door"))
