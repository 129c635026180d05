"""Which devices and places some words could mean. Every one of the words must belong."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache, partial
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.sections import Group
from dobby.understanding.english import synonyms
from dobby.understanding.english.kinds import MAIN_LIGHTS, SORTS, other_nouns
from dobby.understanding.english.words import (
    ARTICLES,
    Words,
    bare,
    is_plural,
    stem,
    stemmed,
    words_of,
)
from dobby.understanding.resolve.device_words import (
    NOUNS,
    TIMES,
    DeviceWords,
    name_devices_after_their_makes,
    name_locks_after_their_doors,
    name_settings_after_their_devices,
)
from dobby.understanding.resolve.place_words import PlaceWords
from dobby.understanding.work_limit import spend
from dobby.values.text import plain_spellings

_MY_ROOM = (("my", "room"), ("my", "bedroom"))
_HERE = frozenset({("here",), ("this", "room"), ("room",)})
_EVERYWHERE = frozenset({
    ("house",), ("home",), ("whole", "house"), ("entire", "house"), ("everywhere",),
    ("every", "room"), ("all", "room"), ("apartment",), ("flat",),
})  # fmt: skip
_GENERAL = {"floor", "area", "group", "and"}.union(*_MY_ROOM, *_HERE, *_EVERYWHERE)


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
        self.house = house
        things: list[Device | Group] = [*house.devices.values(), *house.groups.values()]
        taken = {stemmed(name) for it in things for name in (it.name, *it.aliases)}
        places = PlaceWords(house, taken)
        self._places, self._rewordings = places.rooms, places.rewordings
        self._bedrooms = places.bedrooms
        types = {device.type for device in house.devices.values()}
        self._rewordings |= other_nouns(types, taken)
        speaker = house.people.get(person or "")
        self.own_room = places.room_of(speaker.name) if speaker else set()
        self._known: dict[str, DeviceWords] = {}
        for key, device in house.devices.items():
            room = house.room_key(device.room)
            self._known[key] = DeviceWords(key, device, room, classes.get(key), places)
        name_devices_after_their_makes(list(self._known.values()))
        name_locks_after_their_doors(list(self._known.values()))
        name_settings_after_their_devices(list(self._known.values()))
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for key, known in self._known.items():
            for word in known.own | known.loose:
                self._by_word[word].add(key)
        self._private = {k: it for k, it in self._known.items() if it.device.visible_to is not None}
        self._makes = frozenset({"sonos"}).union(*(it.makes for it in house.devices.values()))
        self._order = {key: position for position, key in enumerate(house.devices)}
        self._groups = {
            stemmed(name): group.devices
            for group in house.groups.values()
            for name in (group.name, *group.aliases)
        }
        self._short_groups: dict[Words, list[tuple[str, ...]]] = defaultdict(list)
        self._name_groups_further(places.taken)
        names = (
            *self._places,
            *self._rewordings,
            *self._groups,
            *(n for it in self._known.values() for n in it.names),
        )
        self.vocabulary = frozenset({*self._by_word, *(word for name in names for word in name)})
        self._halves = {"".join(pair): pair for name in names for pair in pairwise(name)}
        self._accented = {
            plain: word
            for word in sorted(it for it in self.vocabulary if not it.isascii())
            for plain in map(stem, plain_spellings(word))
        }
        self._as_text = " ".join((*self.vocabulary, *self._halves))
        self.may_use = lru_cache(maxsize=1024)(self._may_use)
        self._spelled = lru_cache(maxsize=512)(self._spell)
        self._all_in = lru_cache(maxsize=64)(partial(self._these, self._known))

    def _name_groups_further(self, taken: set[Words]) -> None:
        """A group answers to a synonym, and to its name with its noun or without its place."""
        for name, keys in list(self._groups.items()):
            members = [self._known[key] for key in keys if key in self._known]
            place = {word for it in members for word in it.place}
            nouns = {stem(it.device.kind.nouns[0]) for it in members}
            for full in sorted({name, *synonyms.others([name], taken)}):
                self._groups.setdefault(full, keys)
                short = tuple(word for word in full if word not in place)
                if short != full and not NOUNS.issuperset(short):
                    self._short_groups[short].append(keys)
                if short and len(nouns) == 1 and full[-1] not in NOUNS:
                    self._short_groups[(*full, *nouns)].append(keys)

    def private_in(self, words: Words) -> list[str]:
        """Private devices that are named whole, or by a word that only such devices have."""
        said = set(map(self._stem, words)) if self._private else set()
        return [
            key
            for key, known in self._private.items()
            if any(map(said.issuperset, known.names))
            or any(self._by_word[word] <= self._private.keys() for word in said & known.named)
        ]

    def knows(self, word: str) -> bool:
        own = self._stem(word)
        return word in ARTICLES or own in self.vocabulary or own in self._halves

    def _stem(self, word: str) -> str:
        """Its stem, with the accents that it has in this house: "kueche" may be "küche"."""
        own = stem(word)
        if own in self.vocabulary:
            return own
        if own.isascii():
            return self._accented.get(own, own)
        plain = (self._accented.get(it, it) for it in sorted(map(stem, plain_spellings(word))))
        return next((it for it in plain if it in self.vocabulary), own)

    def _may_use(self, word: str) -> bool:
        """Whether it could be in a name or a place, if only as a piece of one word."""
        return word in ARTICLES or stem(word) in _GENERAL or self._stem(word) in self._as_text

    def spell(self, words: Words) -> Words:
        """As the house spells them: "coffeemaker" may be two words here, and "bed room" one."""
        spend(2 + len(words))
        return self._spelled(words)

    def _spell(self, words: Words) -> Words:
        spelled: list[str] = []
        for word in map(self._stem, bare(words)):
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
        if self.own_room and words in _MY_ROOM:
            return Where(frozenset(self.own_room))
        if self._bedrooms and bare(words) == ("bedrooms",):
            return Where(self._bedrooms, name)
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
        if words == _MY_ROOM[0]:  # With none of their own, it is not any room so called.
            return self.place(words, room)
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

    def is_one_of_a_group(self, words: Words, keys: Set[str]) -> bool:
        """Whether the words are in the singular, and these devices' group is in the plural."""
        groups = (it for it in self.house.groups.values() if keys <= set(it.devices))
        nouns = (it for group in groups for it in words_of(group.name)[-1:] if is_plural(it))
        return len(keys) > 1 and not is_plural(words[-1]) and stem(words[-1]) in map(stem, nouns)

    def groups_called(self, words: Words) -> list[tuple[str, ...]]:
        """The groups that are also so called, as "Hall spots" are "the spots"."""
        return list(dict.fromkeys(self._short_groups.get(self.spell(words), ())))

    def these(
        self, keys: Iterable[str] | None, closeness: Closeness, where: Where | None
    ) -> list[Fit]:
        """The given devices, or with None all of them, as far as they stand there."""
        spend(len(self._known) if keys is None else 1)
        if keys is None:
            return list(self._all_in(closeness, where))
        return self._these(keys, closeness, where)

    def _these(self, keys: Iterable[str], closeness: Closeness, where: Where | None) -> list[Fit]:
        found = ((key, self._known.get(key)) for key in keys)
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
        if TIMES.issuperset(words):
            keys = [it for it in keys if words in self._known[it].names]
        if not NOUNS.isdisjoint(words):
            keys = [it for it in keys if not self._known[it].is_another_kind_than(words)]
        spend(len(keys) * (2 + len(words) // 4))
        return [self._fit(key, words, where) for key in keys if self.stands_in(key, where)]

    def _fit(self, key: str, words: Words, where: Where | None) -> Fit:
        known = self._known[key]
        # A device that is simply called "Light" has no better claim to that word than the others.
        generic = len(words) == 1 and words[0] in known.generic
        # Nor has "the big light" to "the ceiling light", which any room may have.
        generic = generic or (
            len(words) == 2 and words[0] in MAIN_LIGHTS and words not in known.given
        )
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
            is_named_so = bool(where.words) and (known.named - known.nouns).issuperset(where.words)
            return is_named_so or not where.rooms.isdisjoint(known.owners_rooms)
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

    def says_where(self, key: str, words: Words) -> bool:
        """Whether any of the words is for its place."""
        return not self._known[key].place.isdisjoint(set(self.spell(words)) - SORTS - NOUNS)

    def fits_by_its_place(self, key: str, words: Words) -> bool:
        """Whether it needs its place to fit, as a desk lamp on the top floor fits "floor lamp"."""
        known = self._known[key]
        return not (known.named | known.loose).issuperset(self.spell(words))

    def is_only_a_sort(self, words: Words) -> bool:
        """Whether the words would suit a thing in any room, as "the ceiling fan" would."""
        return all(word in SORTS or word in NOUNS for word in self.spell(words))

    def is_a_name(self, words: Words) -> bool:
        return any(fit.closeness is Closeness.EXACT for fit in self.fits(words, None))

    def is_called(self, key: str, words: Words) -> bool:
        return bare(words) in self._known[key].spelled

    def plurals_in(self, words: Words) -> list[str]:
        """Neither "Sonos" nor the "Robin's" of "Robin's room" is one."""
        said = bare(words)
        owners = [it for it in said[:-1] if self.is_part_of_a_place(it) and stem(it) not in NOUNS]
        return [it for it in said if is_plural(it) and it not in self._makes and it not in owners]

    def is_named_in_the_plural(self, key: str) -> bool:
        return any(is_plural(name[-1]) for name in self._known[key].spelled)

    def is_part_of_a_place(self, word: str) -> bool:
        """Whether it says which room, as "master" and "Robin's" may with no "bedroom" after."""
        return any((self._stem(word), it) in self._places for it in ("room", "bedroom"))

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
