"""What a noun phrase takes in: one device, several, a group, a room, or what was just spoken of."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import pairwise

from dobby.understanding.english.kinds import PLAYED
from dobby.understanding.english.words import (
    BEFORE_A_PLACE,
    Words,
    bare,
    is_plural,
    pauses_after,
    stem,
)
from dobby.understanding.frames import AREA, EXCEPT, Frame
from dobby.understanding.intents import AskState, RunCommands, SpeakerContext
from dobby.understanding.resolve.device_words import NOUNS
from dobby.understanding.resolve.names import Closeness, Fit, Names, Where
from dobby.understanding.work_limit import counted, spend

_EVERYTHING = (
    ("everything",),
    ("all",),
    ("all", "devices"),
    ("every", "device"),
    ("it", "all"),
    ("anything",),
)
_IT = (("it",), ("that",), ("that", "one"), ("this", "one"))
_THEM = (("them",), ("those",), ("these",), ("they",), ("both",), ("them", "both"), ("them", "all"))
_WHOLE_OF, _NONE_OF = ("all", "both", "each"), ("none", "neither")
_POINTING = ("that", "this", "those", "these", "some")
_BESIDE = frozenset({"by", "beside", "near", "next", "behind", "over", "above", "under"})
_MOST_PARTS = 10


class Reach(Enum):
    """How many of the devices that fit are meant."""

    ONE = auto()
    PLURAL = auto()
    BOTH = auto()
    ALL = auto()
    EVERYTHING = auto()
    LISTED = auto()  # A group, or the devices last spoken of.
    UNSAID = auto()  # No words at all: whichever device suits the verb.
    IT = auto()  # A pronoun, with nothing before it to stand for.


_QUANTIFIERS = {"all": Reach.ALL, "every": Reach.ALL, "each": Reach.ALL, "both": Reach.BOTH}
# With none of these, a noun phrase means the same whatever was said before it.
_REFERRING = frozenset({"it", "that", "this", "them", "those", "these", "they", "both", "other"})
# Every word that a noun phrase may have besides those of names and places.
_GRAMMATICAL = {"one", "ones", "other", "single", "to", "out", *BEFORE_A_PLACE}.union(
    *_EVERYTHING, *_IT, *_THEM, _POINTING, _BESIDE, _QUANTIFIERS
)


@dataclass(frozen=True)
class Target:
    """The devices that one item of a noun phrase could mean."""

    fits: list[Fit]
    reach: Reach
    settled: bool = False  # A plural that says which ones, by their place or by their name.
    # It must be asked about: none is in the place that it names, or it means only some of them.
    doubtful: bool = False
    is_some: bool = False  # "Some lights" may all be turned on, and not all turned off.
    in_place: list[Fit] = field(default_factory=list)  # If the words are a place, what is in it.
    words: Words = ()
    is_placed: bool = False  # Other words of the sentence say where it is.
    is_bare: bool = False  # It is "all", which may leave its noun to the exception.
    is_everywhere: bool = False  # No device is named, and the place is the whole house.


@dataclass(frozen=True)
class Extent:
    """Where a frame's devices must be, and which of them it leaves out."""

    where: Where | None = None
    exceptions: tuple[Target, ...] = ()


ANYWHERE = Extent()


class Targets:
    """Binds spans to devices and places for one speaker."""

    def __init__(self, names: Names, context: SpeakerContext) -> None:
        self.names = names
        self.context = context
        self._found: dict[tuple[Words, Where | None], list[Target]] = {}
        self._areas: dict[Words, Where] = {}

    def is_a_place(self, words: Words, *, loosely: bool = False) -> bool:
        """With `loosely`, part of a room's or a device's name will do."""
        if words and not self.names.may_use(words[-1]):
            return False
        look = self.names.whereabouts if loosely else self.names.place
        if where := look(words, self.context.room):
            self._areas[words] = where
        return where is not None

    def names_devices(self, words: Words) -> bool:
        return bool(self.named(words, None))

    def strays(self, words: Words) -> set[str]:
        """The words that can be in no noun phrase. They rule out most spans with little work."""
        spend(1 + len(words))
        if "of" in words:  # Any word may open "most of them".
            return set()
        return {it for it in words if it not in _GRAMMATICAL and not self.names.may_use(it)}

    def extent(self, frame: Frame) -> Extent | None:
        """None if the frame has a place or an exception that names nothing in this house."""
        area, exception = frame.slots.get(AREA), frame.slots.get(EXCEPT)
        if not (area or exception):
            return ANYWHERE
        if area and area not in self._areas and not self.is_a_place(area, loosely=True):
            return None
        parts = self.named(exception, None) if exception else []
        if exception and (not parts or exception == ("one",)):  # That is a count, and not lamp 1.
            return None
        return Extent(self._areas[area] if area else None, tuple(parts))

    def named(self, words: Words, where: Where | None) -> list[Target]:
        """One target for each item of a list. With any item that names nothing, none at all."""
        found = self._found.get((words, where))
        if found is None:
            found = self._found[words, where] = self._look_up(words, where)
        return found

    def _look_up(self, words: Words, where: Where | None) -> list[Target]:
        if self.strays(words):
            return []
        if "and" not in words and _REFERRING.isdisjoint(words):
            whole, steps = _by_name(self.names)(self.context.room, words, where)
            spend(steps)
            return [whole] if whole else []
        whole = self._one(words, where)
        return [whole] if whole else self._list(words, where)

    def _list(self, words: Words, where: Where | None) -> list[Target]:
        if "and" not in words[1:-1]:
            return []
        items: list[Words] = [()]
        for word in words:
            items[-1] += () if word == "and" else (word,)
            items += [()] if items[-1] and (word == "and" or pauses_after(word)) else []
        if not 1 < len(items := [item for item in items if item]) <= _MOST_PARTS:
            return []
        targets, noun = list[Target](), items[-1][-1:]
        for item in items:
            # In "the kitchen and hall lights", the noun is the first item's too.
            own, shared = self._one(item, where), self._one((*item, *noun), where)
            is_whole = own and any(fit.headed for fit in own.fits) and not own.in_place
            if (
                shared
                and is_plural(noun[0])
                and items[-1] != noun  # "The lights and fans" are not the fans' lights.
                and items[-1] == bare(items[-1])
                and item != items[-1]
            ):
                is_whole = False
            if not (target := own if is_whole else shared or own):
                return []
            # In "all the curtains and blinds", the "all" is the second item's too.
            if targets and targets[0].reach is Reach.ALL and target.reach is Reach.PLURAL:
                target = replace(target, reach=Reach.ALL) if item == bare(item) else target
            targets.append(target)
        return targets

    def _one(self, words: Words, where: Where | None) -> Target | None:
        names = self.names
        if not words:
            anything = names.these(None, Closeness.PART, where)
            return Target(anything, Reach.UNSAID, bool(where), is_everywhere=where == Where())
        if words in _IT or words in _THEM:
            return self._recalled(words, where)
        if words[1:2] == ("of",) and words[2:] and (words[0] == "one" or words[2:] in _THEM):
            return self._share(words[0], self._one(words[2:], where))
        if (
            "other" in words
            and bare(words)[:1] == ("other",)
            and (other := self._other(bare(words)[1:]))
        ):
            return other
        if words in _EVERYTHING:
            everything = names.these(None, Closeness.PART, where)
            return Target(everything, Reach.EVERYTHING, is_bare=words == ("all",))
        if not names.own_room and ("my", "room") in pairwise(words):
            return None  # Or "room" would fit the living room.
        if words[0] == "my" and names.own_room and where is None:
            mine = self._one(words[1:], Where(frozenset(names.own_room))) if words[1:] else None
            if mine and mine.fits and not names.place(words, None):
                return mine
        target = self._described(words, where)
        return replace(target, is_some=True) if target and words[0] == "some" else target

    def _share(self, amount: str, whole: Target | None) -> Target | None:
        """For "one of the lamps" and "half of them", which say how many and not which."""
        if whole is None or amount in _WHOLE_OF:
            return whole
        if amount in _NONE_OF:
            return None
        reach = Reach.ONE if amount == "one" else whole.reach
        return replace(whole, reach=reach, doubtful=whole.doubtful or len(whole.fits) > 1)

    def _described(self, words: Words, where: Where | None) -> Target | None:
        """What the words mean as a name, a group, a kind of thing or a place."""
        names = self.names
        reach, rest = _quantified(words)
        fits = names.fits(rest, where)
        if fits and PLAYED.issuperset(bare(rest)):
            fits = [fit for fit in fits if fit.closeness is Closeness.EXACT]
        if not any(names.is_called(fit.key, rest) for fit in fits) and (
            members := names.group(rest)
        ):
            return self._listed(names.these(members, Closeness.EXACT, where), rest, reach)
        if grouped := self._of_a_group(rest, reach, fits, where):
            return self._listed(grouped, rest, reach)
        if reach is Reach.ONE and where is None:
            fits = self._with_its_own_coverings(fits)
        place = names.place(rest, self.context.room) if where is None else None
        in_place = names.these(None, Closeness.PLACED, place) if place and place.rooms else []
        if in_place:  # "The bedroom" is not the guest bedroom.
            fits = [it for it in fits if it.headed or names.stands_in(it.key, place) or not it.room]
        if fits or in_place:
            counted = self._counted(fits, rest, reach, where)
            return replace(counted, in_place=in_place, words=rest, is_placed=where is not None)
        if words[0] == "the" and words[-1] in ("one", "ones") and len(words) > 2:
            return self._one(words[:-1], where)
        located = self._located(words) if where is None else None
        return located or self._by_a_landmark(words, where)

    def _listed(self, members: list[Fit], words: Words, reach: Reach) -> Target:
        """Of the "Wall lamps", "the wall lamp" is only one. "The hall light" is all of a hall's."""
        names, said = self.names, bare(words)
        is_a_rooms = said[-1] == "light" and names.place(said[:-1], None) is not None
        is_one = reach is Reach.ONE and names.is_one_of_a_group(said, {it.key for it in members})
        return Target(members, Reach.LISTED, doubtful=is_one and not is_a_rooms)

    def _of_a_group(
        self, words: Words, reach: Reach, fits: list[Fit], where: Where | None
    ) -> list[Fit]:
        """The members of the group that is so called in the place meant, if no device there is."""
        names, room = self.names, self.context.room
        each = (names.these(it, Closeness.EXACT, where) for it in names.groups_called(words))
        groups = list(filter(None, each))
        is_local = where is None and reach is Reach.ONE
        if is_local and (here := [it for it in groups if all(fit.room == room for fit in it)]):
            groups, fits = here, [fit for fit in fits if fit.room == room]
        return groups[0] if len(groups) == 1 and not fits else []

    def _with_its_own_coverings(self, fits: list[Fit]) -> list[Fit]:
        """In a room that has only shutters, they are "the blinds" as much as another room's are."""
        room = self.context.room
        here = [it for it in fits if room and it.room == room]
        if any(it.device.type != "shade" or it.closeness is not Closeness.LOOSE for it in here):
            return fits
        return [it._replace(closeness=Closeness.PART) if it in here else it for it in fits]

    def _by_a_landmark(self, words: Words, where: Where | None) -> Target | None:
        """The words "the lamp by the sofa" mean the sofa lamp."""
        at = next((at for at in range(1, len(words) - 1) if _says_where(words, at)), 0)
        landmark = words[at + 1 + (words[at + 1] == "to") :] if at else ()
        target = self._one((*landmark, *bare(words[:at])), where) if bare(landmark) else None
        # The light above the garage is seldom the one in it.
        if target and words[at] in _BESIDE and self.names.place(landmark, None):
            return replace(target, doubtful=True)
        return target

    def _located(self, words: Words) -> Target | None:
        """For "the lamp in the hall" and "everything upstairs"."""
        # "But not the one in the hall".
        if "in" in words and bare(words)[:2] in (("one", "in"), ("ones", "in")):
            return self._one(bare(words)[2:], None)
        for at, pair in enumerate(pairwise(words)):  # "Out on the deck" is on the deck.
            if pair in (("out", "on"), ("out", "in")) and words[at + 2 :]:
                where = self.names.place(words[at + 2 :], self.context.room)
                if where and (target := self._one(words[:at], where)):
                    return target
        for at in range(1, len(words)):
            look = self.names.whereabouts if words[at] == "in" else self.names.place
            where = look(words[at + (words[at] in BEFORE_A_PLACE) :], self.context.room)
            if where and (target := self._one(words[:at], where)):
                return target
        return None

    def _other(self, words: Words) -> Target | None:
        """Of the same type as the one last spoken of, and in its room if there is one there."""
        recent = self.context.recent.devices if self.context.recent else ()
        if len(last := self.names.these(recent, Closeness.EXACT, None)) != 1:
            return None
        noun = last[0].device.kind.nouns[:1] if words in ((), ("one",)) else words
        fits = [
            fit._replace(closeness=Closeness.PART)
            for fit in self.names.fits(noun, None)
            if fit.device.type == last[0].device.type and fit.key != last[0].key
        ]
        fits = [fit for fit in fits if fit.room == last[0].room] or fits
        return Target(fits, Reach.ONE) if fits else None

    def _recalled(self, words: Words, where: Where | None) -> Target | None:
        recent = self.context.recent
        keys = recent.devices if recent else ()
        if isinstance(recent, AskState) and not recent.looks:
            return None  # It was a complaint that nothing in the house can help with.
        if isinstance(recent, AskState) and recent.found is not None:
            keys = recent.found
        elif isinstance(recent, RunCommands) and words not in _IT:
            keys = (*recent.earlier, *keys)
        if not (fits := self.names.these(dict.fromkeys(keys), Closeness.EXACT, where)):
            anything = self.names.these(None, Closeness.PART, where)
            return Target(anything, Reach.IT) if words in _IT else None
        if isinstance(recent, RunCommands) or (len(fits) == 1 and words not in _IT):
            return Target(fits, Reach.LISTED, doubtful=words[-1] == "one" and len(fits) > 1)
        if words in _IT:
            return Target(fits, Reach.ONE)
        return Target(
            fits, Reach.ALL if len({it.device.type for it in fits}) == 1 else Reach.EVERYTHING
        )

    def _counted(self, fits: list[Fit], words: Words, reach: Reach, where: Where | None) -> Target:
        names = self.names
        spend(2 * len(fits))
        exact = [fit for fit in fits if fit.closeness is Closeness.EXACT]
        doubtful = False
        # "The bedroom" is not the guest bedroom, if there is a bedroom.
        if within := names.place_within(words) if where is None else None:
            there = [fit for fit in fits if fit in exact or names.stands_in(fit.key, within)]
            fits, doubtful = there or fits, not there
        plurals = names.plurals_in(words)
        nouns = plurals or (bare(words) if reach is not Reach.ONE else [])
        kindred = [fit for fit in fits if any(names.is_one_of(fit.key, noun) for noun in nouns)]
        if reach is Reach.ONE:  # "Ava's" is no plural.
            kindred = [fit for fit in kindred if not (fit in exact and fit.device.kind.is_somebody)]
        if reach is Reach.ONE and (
            not kindred or any(names.is_called(it.key, words) for it in exact)
        ):
            return Target(
                fits,
                Reach.ONE,
                doubtful=doubtful and any(it.closeness is not Closeness.PART for it in fits),
            )
        by_name = all(names.singles_out(fit.key, words) for fit in kindred)
        room = self.context.room
        if (
            by_name and room and names.is_only_a_sort(words)
        ):  # "The ceiling lights" are this room's.
            by_name = (
                all(fit.room != room for fit in kindred) and len({it.room for it in kindred}) < 2
            )
        elif by_name and names.is_only_a_sort(words):  # "The spots" may be just the "Hall spots".
            is_one_so_called = any(names.is_named_in_the_plural(it.key) for it in kindred)
            by_name = not is_one_so_called or len({it.room for it in kindred}) < 2
        placed = bool(within or (where and (where.rooms or not where.words)))
        return Target(
            kindred, Reach.PLURAL if reach is Reach.ONE else reach, placed or by_name, doubtful
        )


@lru_cache(maxsize=16)
def _by_name(names: Names) -> Callable[..., tuple[Target | None, int]]:
    """Remembers what phrases mean by these names, and the steps that each use must spend."""

    @lru_cache(maxsize=256)
    def target(room: str | None, words: Words, where: Where | None) -> tuple[Target | None, int]:
        return counted(partial(Targets(names, SpeakerContext(room))._one, words, where))

    return target


def _says_where(words: Words, at: int) -> bool:
    """Whether a landmark follows this word. In "fan on light off", a second device does."""
    if words[at] == "on":
        return NOUNS.isdisjoint(map(stem, words[at + 1 :]))
    return words[at] in _BESIDE


def _quantified(words: Words) -> tuple[Reach, Words]:
    if len(words) > 1 and words[0] in _QUANTIFIERS:
        skipped = 1 + (words[1] in ("single", "of"))
        return _QUANTIFIERS[words[0]], words[skipped:]
    if len(words) > 1 and words[-1] in ("all", "both"):
        return _QUANTIFIERS[words[-1]], words[:-1]
    is_pointed_at = words[0] in _POINTING and words[1:2] != ("room",)
    return Reach.ONE, words[is_pointed_at:]


def closest(fits: list[Fit]) -> list[Fit]:
    """Those that are named best. "The TV" is a TV before it is the TV backlight."""
    best = max(((fit.closeness, fit.headed) for fit in fits), default=None)
    return [fit for fit in fits if (fit.closeness, fit.headed) == best]


def is_passed_by(fit: Fit, target: Target, names: Names) -> bool:
    """Whether it stands apart from its kind, and the words do not mean it in particular."""
    is_listed = fit.closeness is Closeness.EXACT and not target.words
    if not fit.device.stands_apart or is_listed:
        return False
    return not names.means_it_itself(fit.key, target.words)


def plainest(fits: list[Fit]) -> list[Fit]:
    """Those that a plural means. "Lamps" are the lights called that, if any are."""
    return [fit for fit in fits if fit.closeness is not Closeness.LOOSE] or fits
