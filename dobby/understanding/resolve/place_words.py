"""The words for a house's rooms and floors, as they are named and as people also say them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, product

from dobby.house.model import House
from dobby.understanding.english import kinds, storeys, synonyms
from dobby.understanding.english.words import Words, stemmed

_A_ROOM = ("room", "bedroom", "suite", "zimmer", "kamer")
_MASTERS = (("master", "bedroom"), ("main", "bedroom"), ("primary", "bedroom"))
_PARENTS = (("parent", "bedroom"), ("parent", "room"), ("parent",), ("master",))
_SLEEPERS = frozenset({("parent",), ("master",), ("guest",), ("kid",), ("baby",)})
_SOMEBODYS = re.compile(r"(?i)\w+(['’]s|s['’]) (bed)?room")
_SLEPT_IN = re.compile(r"(?i)bedroom|nursery|(guest|spare|kids|boys|girls) room")
# The master bedroom is "the bedroom", if no other place has that word.
_ENOUGH_ALONE = ("bedroom", "bathroom", "garden", "porch", "office", "hall", "hallway", "yard")


class PlaceWords:
    """Each name of a place, with its rooms. A name in `taken` is never used as a synonym."""

    def __init__(self, house: House, taken: set[Words]) -> None:
        self.rooms: dict[Words, set[str]] = defaultdict(set)
        self.called: dict[str | None, list[Words]] = defaultdict(list)  # By room.
        for key, room in house.all_rooms.items():
            for place in filter(None, (room, house.floor_of(key))):
                for name in filter(None, map(stemmed, (place.name, *place.aliases))):
                    self._add(name, [key])
        self.taken = taken | self.rooms.keys()
        for name, keys in list(self.rooms.items()):
            for other in sorted(synonyms.others([name], self.taken)):
                self._add(other, keys)
        self._add_storeys(house)
        # From "Emma's bedroom" to "Emma's room", if only the second is a place here.
        self.rewordings: dict[Words, Words] = {
            (name[0], other): name
            for name in self.rooms
            if len(name) == 2 and name[1] in _A_ROOM and name[0] not in kinds.SHARED_ROOMS
            for other in _A_ROOM[:2]
            if (name[0], other) not in self.rooms
        }
        sleepers = _SLEEPERS | {stemmed(it.name)[:1] for it in house.people.values()}
        theirs = sorted(sleepers & self.rooms.keys())  # A bedroom may be called just "Robin".
        for name, noun in product(theirs, _A_ROOM[:2]):
            if (*name, noun) not in self.rooms:
                self.rewordings[(*name, noun)] = name
        if master := next((it for it in (*_MASTERS, *_PARENTS) if it in self.rooms), None):
            self.rewordings |= {it: master for it in _MASTERS if it not in self.rooms}
        self._allow_for_room(house, taken)
        self.rooms |= self._by_one_word()
        named = {key: room.name for key, room in house.all_rooms.items()}
        own = {key for key, name in named.items() if _SOMEBODYS.fullmatch(name)}
        self.own_rooms = {stemmed(named[key])[0]: key for key in sorted(own)}  # By whose each is.
        self.bedrooms = frozenset(own).union(
            (key for key, name in named.items() if _SLEPT_IN.search(name)),
            *(self.rooms[name] for name in theirs),
        )
        self.words = {word for name in self.rooms for word in name}

    def room_of(self, person: str) -> set[str]:
        """The room that is named after somebody, if there is one."""
        first = stemmed(person)[:1]
        name = self.rewordings.get((*first, "room"), (*first, "room"))
        return self.rooms.get(name, set()) if first else set()

    def _add(self, name: Words, rooms: Iterable[str]) -> None:
        for key in list(rooms):
            self.rooms[name].add(key)
            self.called[key].append(name)

    def _add_storeys(self, house: House) -> None:
        """In a house with no floors, an area may stand for one."""
        floors = list(filter(None, map(house.floor_of, house.all_rooms)))
        levels = {stemmed(it.name): it.level for it in floors or house.all_rooms.values()}
        in_use = set(self.rooms)
        for floor, way in storeys.ways_to(levels).items():
            if way not in in_use:
                self._add(way, self.rooms.get(floor, ()))

    def _allow_for_room(self, house: House, taken: set[Words]) -> None:
        """A room that is called "Dining" is also the dining room."""
        in_use = {pair for name in (*taken, *self.rooms) for pair in pairwise(name)}
        for key, room in house.all_rooms.items():
            name = stemmed(room.name)
            if len(name) != 1 or name[0] in _A_ROOM or kinds.is_outdoors(name):
                continue
            if (longer := (name[0], "room")) not in in_use:
                self.rewordings.setdefault(longer, name)
            elif longer not in self.rooms:
                self._add(longer, [key])

    def _by_one_word(self) -> dict[Words, set[str]]:
        found: dict[Words, set[str]] = {}
        for word in _ENOUGH_ALONE:
            having = [keys for name, keys in self.rooms.items() if word in name]
            if having and all(it == having[0] for it in having):
                found[(word,)] = having[0]
        rooms = self.called.items()
        outdoors = {key for key, names in rooms if key and kinds.is_outdoors(names[0])}
        if outdoors and ("outside",) not in self.taken:
            found[("outside",)] = outdoors
        return {name: rooms for name, rooms in found.items() if name not in self.rooms}
