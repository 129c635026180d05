"""The devices and places that a sentence speaks of, wherever in it they stand."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from dobby.devices.registry import TYPES
from dobby.understanding.english.words import ARTICLES, Sentence, Words, is_plural, pauses_after
from dobby.understanding.frames import Lexicon
from dobby.understanding.tools import Tool

_LONGEST_NAME = 6
_DETERMINERS = ARTICLES | {"a", "an", "that", "this", "those", "these", "your", "smart"}
_QUANTIFIERS = frozenset({"all", "every", "both", "each"})
# A name may hold one of these, but is not made of them alone.
_SMALL = _DETERMINERS | {
    "to", "do", "on", "off", "in", "of", "and", "up", "down", "out", "it", "is", "for", "at", "me",
    "i", "one", "all", "set", "hot", "con", "you", "with", "by", "room", "time", "mode",
}  # fmt: skip
_MOSTLY_VERBS = frozenset({"switch", "list", "cover", "power"})
# Alone, these name a device only straight after "the": a washing machine is no coffee machine.
VAGUE = frozenset({"machine", "media", "system", "player", "maker", "unit", "device"})
# A room that the house lacks may be its owner's word for one that it has.
_ALIKE_ROOMS = (
    ("hall", "hallway", "lobby", "foyer", "corridor", "entrance", "entryway"),
    ("bathroom", "washroom", "restroom", "toilet", "loo"),
    ("porch", "patio", "veranda", "terrace", "deck"),
    ("garden", "yard", "backyard"),
    ("living room", "lounge", "den", "parlour", "parlor", "livingroom"),
    ("office", "study"),
    ("basement", "cellar"),
    ("attic", "loft"),
)
_WHOLE_HOUSE = frozenset({"house", "home", "apartment", "flat"})
_INSIDE = frozenset({"in", "whole", "entire", "throughout", "around", "of", "at", "over"})


class Named(NamedTuple):
    """What some words could name."""

    types: tuple[str, ...]  # Of the devices that they fit, the best fit first.
    is_firm: bool  # They say what the thing is. "Coffee" is only a word of "coffee maker".
    is_a_scene: bool = False  # One of the house file's.
    is_a_stray: bool = False  # It is one word out of a longer name, and no noun for a kind.


class GuessLexicon(Lexicon, Protocol):
    """As `Lexicon`, with what a parser needs that has no template to tell it the type."""

    def knows(self, word: str) -> bool:
        """Whether it is a word of any name in the house."""

    @property
    def vocabulary(self) -> Collection[str]: ...

    def named(self, words: Words) -> Named | None: ...

    def is_part_of_a_place(self, word: str) -> bool:
        """Whether it says which room, as "master" may with no "bedroom" after it."""

    def is_unique(self, words: Words) -> bool:
        """Whether just one device that takes commands fits these words best."""

    def options(self, tool: Tool) -> Collection[str]:
        """All that this action's controls offer, on any device."""

    def count(self, kind: str) -> int:
        """How many devices of this type there are."""

    @property
    def recent_types(self) -> Collection[str]:
        """Those of the devices that "it" would mean."""


class Mention(NamedTuple):
    """A stretch of the sentence that names devices, or with no `types`, a place."""

    start: int
    stop: int
    words: Words
    types: tuple[str, ...] = ()
    is_firm: bool = True
    is_a_scene: bool = False
    is_a_stray: bool = False


@dataclass(frozen=True)
class Mentions:
    """A sentence, with the devices and places that were found in it."""

    sentence: Sentence
    lexicon: GuessLexicon
    devices: tuple[Mention, ...]
    places: tuple[Mention, ...]
    has_a_strange_word: bool = False  # One that is in no name, template or example.

    @property
    def words(self) -> Words:
        return self.sentence.words

    @cached_property
    def rest(self) -> Words:
        """The words that are no part of a name of several words, which may hold "off" or "down"."""
        names = [it for it in (*self.devices, *self.places) if len(it.words) > 1 or it.is_a_scene]
        taken = {at for it in names for at in range(it.start, it.stop)}
        return tuple(word for at, word in enumerate(self.words) if at not in taken)

    def masked(self, start: int = 0, stop: int | None = None) -> str:
        """The text with a type's noun for each name, and without its rooms, as examples are."""
        said = [str(word) for word in self.words]
        is_any_firm = any(it.is_firm for it in self.devices)
        for it in self.devices:
            if it.is_firm or not is_any_firm:
                said[it.start : it.stop] = [noun_for(it.types[0]), *[""] * (it.stop - it.start - 1)]
        for it in self.places:
            if it.words != ("here",):
                said[it.start : it.stop] = ["room", *[""] * (it.stop - it.start - 1)]
        return " ".join(filter(None, said[start:stop]))


def noun_for(kind: str) -> str:
    """What the examples call a device of this type."""
    return "plug" if kind == "switch" else "list" if kind == "todo" else str(TYPES[kind].label)


def mentions_in(sentence: Sentence, lexicon: GuessLexicon) -> Mentions:
    """From left to right, each longest stretch that names something."""
    words, found, at = sentence.words, list[Mention](), 0
    while at < len(words):
        mention = next(_starting_at(at, words, lexicon), None) or _alike_room(at, words, lexicon)
        mention = mention or _part_of_a_place(at, words, lexicon)
        found += [mention] if mention else []
        at = mention.stop if mention else at + 1
    named = [it for it in found if it.types and not _is_of_another_kind(it, found, words)]
    heads = [it for it in named if not any(_describes(it, head, words) for head in named)]
    devices = tuple(_singled_out(it, named, lexicon) for it in heads)
    starts = {it.start for it in devices}
    places = tuple(it for it in found if not it.types and _says_where(it, words, starts))
    return Mentions(sentence, lexicon, devices, places)


def _starting_at(at: int, words: Words, lexicon: GuessLexicon) -> Iterator[Mention]:
    if words[at] in ARTICLES and words[at] != "my":
        return
    end = at + 1
    while end < min(len(words), at + _LONGEST_NAME) and not pauses_after(words[end - 1]):
        end += 1
    is_a_verb = words[at] in _MOSTLY_VERBS and _DETERMINERS.isdisjoint(words[:at][-1:])
    for stop in range(end, at, -1):
        span = words[at:stop]
        if span[-1] in ARTICLES or (span[0] == "my" and span[1:] not in (("room",), ("bedroom",))):
            continue
        if span != ("room",) and lexicon.is_a_place(span):
            yield Mention(at, stop, span)
        is_only_a_verb = is_a_verb and (stop < len(words) and len(span) == 1)
        if is_only_a_verb or _SMALL.issuperset(span) or not ARTICLES.isdisjoint(span):
            continue
        if VAGUE.issuperset(span) and _DETERMINERS.isdisjoint(words[:at][-1:]):
            continue
        if named := lexicon.named(span):
            yield Mention(at, stop, span, *named)


def _alike_room(at: int, words: Words, lexicon: GuessLexicon) -> Mention | None:
    rooms = (room for alike in _ALIKE_ROOMS if words[at] in alike for room in alike)
    names = (tuple(it.split()) for it in rooms)
    return next((Mention(at, at + 1, it) for it in names if lexicon.is_a_place(it)), None)


def _part_of_a_place(at: int, words: Words, lexicon: GuessLexicon) -> Mention | None:
    before = [word for word in words[:at] if word not in ARTICLES]
    is_one = before[-1:] == ["in"] and lexicon.is_part_of_a_place(words[at])
    return Mention(at, at + 1, words[at : at + 1]) if is_one else None


def _is_of_another_kind(stray: Mention, found: list[Mention], words: Words) -> bool:
    """Whether it is a chance word of some name, where the sentence names a different kind of thing.

    The "right" of "hall light right down" is not the shutter that is called "Den right".
    """
    if not stray.is_a_stray or _DETERMINERS.intersection(words[: stray.start][-1:]):
        return False
    kinds = {
        kind
        for it in found
        if it.is_firm and not it.is_a_stray
        if "and" not in words[min(it.start, stray.start) : max(it.start, stray.start)]
        for kind in it.types
        if TYPES[kind].actions
    }
    return bool(kinds) and kinds.isdisjoint(stray.types)


def _singled_out(head: Mention, named: list[Mention], lexicon: GuessLexicon) -> Mention:
    """With any other word of the sentence that says which one: "the lamp for Robin".

    "Robin's fan" keeps its owner even if there is no such fan, so that no other is offered.
    """
    for other in named if head.is_firm else ():
        is_somebody = TYPES[other.types[0]].is_somebody
        if other is head or (other.is_firm and not is_somebody):
            continue
        words = (*other.words, *head.words)
        if found := lexicon.named(words):
            return head._replace(words=words, types=found.types)
        if is_somebody and other.stop == head.start and is_plural(other.words[-1]):
            return head._replace(words=words)
    return head


def _describes(first: Mention, head: Mention, words: Words) -> bool:
    """Whether it only says which one, as in "the lamp socket". A "light switch" is the light."""
    is_next = first.stop == head.start and not pauses_after(words[first.stop - 1])
    is_a_noun = head.is_firm and len(head.words) == 1 and head.words[0] not in _MOSTLY_VERBS
    return is_next and is_a_noun and len(first.words) == 1


def _says_where(place: Mention, words: Words, devices_start: Collection[int]) -> bool:
    """In "I'm home", the house is not where anything is."""
    if place.words[0] not in _WHOLE_HOUSE:
        return True
    before = [word for word in words[: place.start] if word not in _DETERMINERS]
    return place.stop in devices_start or not _INSIDE.isdisjoint(before[-1:])


def with_its_quantifier(mention: Mention, words: Words) -> Words:
    """The name, after the "all" of "all of my lights"."""
    before = [word for word in words[: mention.start] if word not in (*_DETERMINERS, "of")]
    return (before[-1], *mention.words) if _QUANTIFIERS.intersection(before[-1:]) else mention.words
