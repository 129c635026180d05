"""Which devices some words could mean. Every one of the words must belong to the device."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum

from dobby.house.model import Device, House
from dobby.talk.phrases.words import Words, stem, words_of

_ARTICLES = frozenset({"the", "my", "our"})
_HERE = (("here",), ("this", "room"))


class Closeness(IntEnum):
    LOOSE = 1  # It took another word for the type: "lamp" for a light.
    PART = 2
    EXACT = 3


@dataclass(frozen=True, slots=True)
class Fit:
    key: str
    device: Device
    closeness: Closeness
    headed: bool  # The words say what the thing is: "porch light", not just "porch".
    only_room: bool


def _plain(words: Words) -> Words:
    return tuple(stem(word) for word in words if word not in _ARTICLES)


class _Known:
    """The words that belong to one device."""

    def __init__(self, key: str, device: Device) -> None:
        self.device = device
        self.names = {_plain(words_of(name)) for name in (device.name, *device.aliases)} - {()}
        self.room = _plain(words_of(device.room or ""))
        self.nouns = set(_plain(device.kind.nouns))
        self.heads = self.nouns | {name[-1] for name in self.names}
        self.named = {word for name in (*self.names, _plain(words_of(key))) for word in name}
        self.own = {*self.named, *self.room, stem(device.kind.nouns[0])}


class Names:
    def __init__(self, house: House) -> None:
        self._known = {key: _Known(key, device) for key, device in house.devices.items()}
        self._order = {key: position for position, key in enumerate(house.devices)}
        self._rooms = {known.room for known in self._known.values()} - {()}
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for key, known in self._known.items():
            for word in known.own | known.nouns:
                self._by_word[word].add(key)

    def knows(self, word: str) -> bool:
        return word in _ARTICLES or stem(word) in self._by_word

    def in_room(self, key: str, room: str | None) -> bool:
        return bool(room) and self._known[key].room == _plain(words_of(room or ""))

    def fits(self, target: Words, place: Words = (), room: str | None = None) -> list[Fit]:
        """`place` is what followed "in", and `room` is where the speaker is."""
        words, where = _plain(target), _plain(place)
        if place and not where:
            return []
        if words in _HERE:
            words = _plain(words_of(room or ""))
        if fits := self._fits(words, where, room):
            return fits
        if "in" in words[1:-1] and not where:
            split = words.index("in", 1)
            return self._fits(words[:split], words[split + 1 :], room)
        return []

    def _fits(self, words: Words, where: Words, room: str | None) -> list[Fit]:
        if where in _HERE and not (where := _plain(words_of(room or ""))):
            return []
        if not words or not all(word in self._by_word for word in (*words, *where)):
            return []
        keys = set.intersection(*(self._by_word[word] for word in (*words, *where)))
        fits = (self._fit(key, words, where) for key in sorted(keys, key=self._order.__getitem__))
        return [fit for fit in fits if fit]

    def _fit(self, key: str, words: Words, where: Words) -> Fit | None:
        known = self._known[key]
        if where and not self._stands_in(known, where):
            return None
        # A device that is simply called "Light" has no better claim to that word than the others.
        generic = words == (stem(known.device.kind.nouns[0]),)
        if not generic and (words in known.names or (*where, *words) in known.names):
            closeness = Closeness.EXACT
        else:
            closeness = Closeness.PART if known.own.issuperset(words) else Closeness.LOOSE
        headed = not known.heads.isdisjoint(words)
        return Fit(
            key, known.device, closeness, headed, not headed and set(words) <= set(known.room)
        )

    def _stands_in(self, known: _Known, where: Words) -> bool:
        if all(word.isdigit() for word in where):  # "In 2" is a time cut short, not bedroom 2.
            return False
        if where in self._rooms:  # "The bedroom" is not the guest bedroom, if there is a bedroom.
            return where == known.room or (not known.room and known.named.issuperset(where))
        return set(where) <= (set(known.room) or known.named - known.heads)
