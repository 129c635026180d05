"""Matching whole sentences against the templates that device types declare.

It gives every way that a sentence could fit, since only the house knows where a name ends.
Templates that begin alike are followed together, so a sentence is walked once for all of them.
"""

import re
from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from operator import itemgetter
from random import Random
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from dobby.understanding.english.words import Words, numbers_at
from dobby.understanding.work_limit import spend

Slots: TypeAlias = Mapping[str, Any]
Meant = TypeVar("Meant", bound=Hashable)

TARGET_SLOTS = ("device", "thing", "name")
_LONGEST_SLOT = 40

_Match: TypeAlias = tuple[int, int, Slots]  # Its template, and how many words its slots hold.
_TEMPLATE_THEN_FILLED = itemgetter(0, 1)


class Quoted(NamedTuple):
    """The words in a slot such as `<item:text>`. With the form `any`, their reader judges them."""

    form: str
    words: Words


class _Takes(Enum):
    """What fills a slot."""

    NOTHING = auto()  # The template fixes its value.
    NUMBER = auto()
    NAME = auto()
    QUOTATION = auto()


@dataclass(frozen=True, eq=False, slots=True)
class _Slot:
    name: str
    takes: _Takes
    fixed: str | None
    form: str | None
    sign: int


@dataclass(frozen=True, eq=False)
class _Choice:
    options: tuple["_Steps", ...]


_Steps: TypeAlias = tuple[str | _Slot | _Choice, ...]


@dataclass(frozen=True, slots=True, eq=False)
class _Fork:
    """A point in a template with every way on from it, so that no choice is tried in turn."""

    words: Mapping[str, tuple["_Fork", ...]]
    slots: tuple[tuple[_Slot, "_Fork"], ...] = ()
    is_end: bool = False


class _Way(NamedTuple):
    """How far one template has been followed, and the slots that were passed."""

    template: int
    fork: _Fork
    passed: tuple[_Slot, ...] = ()


class _State:
    """Every way that is open after some words, spans and numbers.

    The states that follow are made when a sentence first reaches them. `known` has each only once.
    """

    def __init__(self, ways: tuple[_Way, ...], known: dict[tuple[_Way, ...], "_State"]) -> None:
        self._ways = [each for way in ways for each in _past_fixed_slots(way)]
        self._known = known
        self._after_word: dict[str, _State | None] = {}
        self.words = frozenset[str]().union(*(way.fork.words for way in self._ways))
        self.ends = [(way.template, way.passed) for way in self._ways if way.fork.is_end]

    def after_word(self, word: str) -> "_State | None":
        if word not in self.words:
            return None
        if word not in self._after_word:
            self._after_word[word] = self._with(
                _Way(template, onward, passed)
                for template, fork, passed in self._ways
                for onward in fork.words.get(word, ())
            )
        return self._after_word[word]

    @cached_property
    def after_a_number(self) -> "_State | None":
        return self._after_a_slot(_Takes.NUMBER)

    @cached_property
    def after_a_name(self) -> "_State | None":
        return self._after_a_slot(_Takes.NAME)

    @cached_property
    def after_a_quotation(self) -> "_State | None":
        return self._after_a_slot(_Takes.QUOTATION)

    def _after_a_slot(self, takes: _Takes) -> "_State | None":
        return self._with(
            _Way(template, onward, (*passed, slot))
            for template, fork, passed in self._ways
            for slot, onward in fork.slots
            if slot.takes is takes and _is_new(slot, passed)
        )

    def _with(self, open_ways: Iterable[_Way]) -> "_State | None":
        if not (ways := tuple(open_ways)):
            return None
        if ways not in self._known:
            self._known[ways] = _State(ways, self._known)
        return self._known[ways]


class Template:
    """A shape of sentence: (one|of these), [optional words] and <slots>."""

    def __init__(self, source: str) -> None:
        pieces = re.findall(r"<[^>]+>|[()\[\]|]|[^\s()\[\]|<]+", source)
        self.vocabulary = frozenset(piece for piece in pieces if piece[0] not in "<()[]|")
        self._steps = (_choice(iter(pieces)),)
        self.needs = _needs(self._steps)

    @cached_property
    def start(self) -> _Fork:
        return _linked(self._steps, _Fork({}, is_end=True))

    @cached_property
    def _state(self) -> _State:
        return _State((_Way(0, self.start),), {})

    def matches(self, words: Words) -> list[Slots]:
        """The slots of each way that the words fit, from the way that fills fewest words."""
        for one_of in self.needs:
            if one_of.isdisjoint(words):
                return []
        return [slots for _, _, slots in _Walk(words, ()).matches(self._state)]

    def fits(self, words: Words) -> bool:
        return bool(self.matches(words))

    def sample(self, chance: Random, name: str) -> tuple[str, Slots]:
        """One sentence that fits, with `name` for its devices, and its slots but theirs.

        A number's slot holds its sign, and a quotation's holds no words.
        """
        words, slots = list[str](), dict[str, Any]()
        for step in _one_way(self._steps, chance):
            if isinstance(step, str):
                words.append(step)
            elif step.takes is _Takes.NAME:
                words.append(name)
            elif step.takes is _Takes.NUMBER:
                words.append("20")
                slots[step.name] = step.sign
            elif step.form:
                words.append(step.name)
                slots[step.name] = Quoted(step.form, ())
            else:
                slots[step.name] = step.fixed
        return " ".join(words), slots


class Rules(Generic[Meant]):
    """Many templates, each with what it means. One that several types share is matched once."""

    def __init__(self, phrases: Iterable[tuple[str, Meant]]) -> None:
        meanings: dict[str, list[Meant]] = defaultdict(list)
        for phrase, meant in phrases:
            meanings[phrase].append(meant)
        self._templates = [Template(phrase) for phrase in meanings]
        self._meanings = list(meanings.values())
        self.vocabulary = frozenset[str]().union(*(it.vocabulary for it in self._templates))

    @cached_property
    def _state(self) -> _State:
        return _State(tuple(_Way(at, it.start) for at, it in enumerate(self._templates)), {})

    def matches(
        self, words: Words, strays: Container[str] = ()
    ) -> Iterator[tuple[Slots, list[Meant]]]:
        """The slots of each way that the words fit a template, with what that template means.

        `strays` are words that no device's name can hold.
        """
        for template, _, slots in _Walk(words, strays).matches(self._state):
            yield slots, self._meanings[template]


def _one_way(steps: _Steps, chance: Random) -> Iterator[str | _Slot]:
    for step in steps:
        if not isinstance(step, _Choice):
            yield step
        elif step.options[-1] or chance.getrandbits(1):  # An optional part is mostly left out.
            yield from _one_way(chance.choice(step.options), chance)


def _needs(steps: _Steps) -> list[frozenset[str]]:
    """Sets of words, of which any match must hold one from each. Most templates stop here."""
    needs = []
    for step in steps:
        if isinstance(step, str):
            needs.append(frozenset([step]))
        elif isinstance(step, _Choice):
            each = [_needs(option) for option in step.options]
            if len(each) == 1:
                needs += each[0]
            elif all(each):
                needs.append(frozenset().union(*(option[0] for option in each)))
    return needs


def _choice(pieces: Iterator[str], *, optional: bool = False) -> _Choice:
    options: list[list[str | _Slot | _Choice]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            options.append([])
        elif piece in "([":
            options[-1].append(_choice(pieces, optional=piece == "["))
        elif slot := re.fullmatch(r"<(-?)(\w+)(?::(\w+)|=(.+))?>", piece):
            minus, name, form, fixed = slot.groups()
            takes = _what_fills(name, form, fixed)
            options[-1].append(_Slot(name, takes, fixed, form, -1 if minus else 1))
        else:
            options[-1].append(piece)
    return _Choice((*map(tuple, options), *([()] if optional else [])))


def _what_fills(name: str, form: str | None, fixed: str | None) -> _Takes:
    if fixed is not None:
        return _Takes.NOTHING
    if form:
        return _Takes.QUOTATION
    return _Takes.NAME if name in TARGET_SLOTS else _Takes.NUMBER


def _linked(steps: _Steps, then: _Fork) -> _Fork:
    for step in reversed(steps):
        if isinstance(step, str):
            then = _Fork({step: (then,)})
        elif isinstance(step, _Slot):
            then = _Fork({}, ((step, then),))
        else:
            then = _either([_linked(option, then) for option in step.options])
    return then


def _either(forks: list[_Fork]) -> _Fork:
    words: dict[str, tuple[_Fork, ...]] = {}
    for fork in forks:
        for word, onward in fork.words.items():
            words[word] = words[word] + onward if word in words else onward
    slots = tuple(dict.fromkeys(it for fork in forks for it in fork.slots))
    return _Fork(words, slots, any(it.is_end for it in forks))


def _is_new(slot: _Slot, passed: tuple[_Slot, ...]) -> bool:
    return not passed or all(slot.name != it.name for it in passed)


def _past_fixed_slots(way: _Way) -> list[_Way]:
    """The way itself, and each that leads on from it without taking a word."""
    ways = [way]
    for slot, onward in way.fork.slots:
        if slot.fixed is not None and _is_new(slot, way.passed):
            ways += _past_fixed_slots(_Way(way.template, onward, (*way.passed, slot)))
    return ways


class _Walk:
    """One sentence's way through the states."""

    def __init__(self, words: Words, strays: Container[str]) -> None:
        self._words = words
        self._strays = strays
        self._found: list[_Match] = []

    def matches(self, start: _State) -> list[_Match]:
        self._go(start, 0, 0, ())
        self._found.sort(key=_TEMPLATE_THEN_FILLED)
        return self._found

    def _go(self, state: _State, at: int, filled: int, values: tuple[Any, ...]) -> None:
        """`filled` is how many of the words before `at` went into `values`."""
        words = self._words
        if at == len(words):
            spend(3 * len(state.ends))
            for template, passed in state.ends:
                self._found.append((template, filled, _slots(passed, values)))
            return
        if onward := state.after_word(words[at]):
            self._go(onward, at + 1, filled, values)
        if onward := state.after_a_number:
            for number, end in numbers_at(words, at):
                self._go(onward, end, filled + end - at, (*values, number))
        for onward, stops in ((state.after_a_name, self._strays), (state.after_a_quotation, ())):
            if onward:
                for end in self._span_ends(at, onward, stops):
                    self._go(onward, end, filled + end - at, (*values, words[at:end]))

    def _span_ends(self, at: int, onward: _State, stops: Container[str]) -> list[int]:
        """Where a span from `at` could end, so that a template can go on from there."""
        words, size, ends = self._words, len(self._words), []
        for end in range(at + 1, min(size, at + _LONGEST_SLOT) + 1):
            if words[end - 1] in stops:
                break
            if end == size:
                goes_on = bool(onward.ends)
            else:
                goes_on = words[end] in onward.words or bool(
                    onward.after_a_name
                    or onward.after_a_quotation
                    or (onward.after_a_number and numbers_at(words, end))
                )
            if goes_on:
                ends.append(end)
        spend(2 + 2 * len(ends))
        return ends


def _slots(passed: tuple[_Slot, ...], values: tuple[Any, ...]) -> Slots:
    slots: dict[str, Any] = {}
    given = iter(values)
    for slot in passed:
        if slot.fixed is not None:
            slots[slot.name] = slot.fixed
        elif slot.form:
            slots[slot.name] = Quoted(slot.form, next(given))
        elif slot.name in TARGET_SLOTS:
            slots[slot.name] = next(given)
        else:
            slots[slot.name] = slot.sign * next(given)
    return slots


def target_in(slots: Slots) -> tuple[str | None, Words]:
    """Which slot names the devices, and its words."""
    for name in TARGET_SLOTS:
        if name in slots:
            return name, slots[name]
    return None, ()
