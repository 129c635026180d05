"""Matching whole sentences against the templates that device types declare.

It gives every way that a sentence could fit, since only the house knows where a name ends.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from dobby.understanding.english.words import Words, numbers_at
from dobby.understanding.work_limit import spend

Slots: TypeAlias = Mapping[str, Any]
Meant = TypeVar("Meant", bound=Hashable)

TARGET_SLOTS = ("device", "thing", "name")
_LONGEST_SLOT = 40


class Quoted(NamedTuple):
    """The words in a slot such as `<item:text>`. With the form `any`, their reader judges them."""

    form: str
    words: Words


@dataclass(frozen=True, eq=False)
class _Slot:
    name: str
    fixed: str | None
    form: str | None
    sign: int

    @cached_property
    def is_a_number(self) -> bool:
        return self.fixed is None and not (self.form or self.name in TARGET_SLOTS)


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
    only_numbers: bool = True  # Each of its slots takes a number.


class Template:
    """A shape of sentence: (one|of these), [optional words] and <slots>."""

    def __init__(self, source: str) -> None:
        pieces = re.findall(r"<[^>]+>|[()\[\]|]|[^\s()\[\]|<]+", source)
        self.vocabulary = frozenset(piece for piece in pieces if piece[0] not in "<()[]|")
        self._steps = (_choice(iter(pieces)),)
        self.needs = _needs(self._steps)

    @cached_property
    def _start(self) -> _Fork:
        return _linked(self._steps, _Fork({}, is_end=True))

    def matches(self, words: Words) -> list[Slots]:
        """The slots of each way that the words fit, from the way that fills fewest words."""
        for one_of in self.needs:
            if one_of.isdisjoint(words):
                return []
        found: list[tuple[int, Slots]] = []
        _walk(self._start, words, 0, 0, {}, found)
        if len(found) > 1:
            found.sort(key=itemgetter(0))
        return [slots for _, slots in found] if found else []

    def fits(self, words: Words) -> bool:
        return bool(self.matches(words))


class Rules(Generic[Meant]):
    """Many templates, each with what it means. One that several types share is matched once."""

    def __init__(self, phrases: Iterable[tuple[str, Meant]]) -> None:
        meanings: dict[str, list[Meant]] = defaultdict(list)
        for phrase, meant in phrases:
            meanings[phrase].append(meant)
        self._rules = [(Template(phrase), meant) for phrase, meant in meanings.items()]
        self.vocabulary = frozenset().union(*(rule.vocabulary for rule, _ in self._rules))
        self._by_word: dict[str | None, set[int]] = defaultdict(set)
        for index, (template, _) in enumerate(self._rules):
            for word in min(template.needs, key=len, default=None) or [None]:
                self._by_word[word].add(index)

    def matches(self, words: Words) -> Iterator[tuple[Slots, list[Meant]]]:
        """The slots of each way that the words fit a template, with what that template means."""
        likely = set(self._by_word.get(None, ()))
        for word in self._by_word.keys() & words:
            likely |= self._by_word[word]
        for index in sorted(likely):
            template, meant = self._rules[index]
            for slots in template.matches(words):
                yield slots, meant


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
            options[-1].append(_Slot(slot[2], slot[4], slot[3], -1 if slot[1] else 1))
        else:
            options[-1].append(piece)
    return _Choice((*map(tuple, options), *([()] if optional else [])))


def _linked(steps: _Steps, then: _Fork) -> _Fork:
    for step in reversed(steps):
        if isinstance(step, str):
            then = _Fork({step: (then,)})
        elif isinstance(step, _Slot):
            then = _Fork({}, ((step, then),), only_numbers=step.is_a_number)
        else:
            then = _either([_linked(option, then) for option in step.options])
    return then


def _either(forks: list[_Fork]) -> _Fork:
    words: dict[str, tuple[_Fork, ...]] = {}
    for fork in forks:
        for word, onward in fork.words.items():
            words[word] = words[word] + onward if word in words else onward
    slots = tuple(dict.fromkeys(it for fork in forks for it in fork.slots))
    return _Fork(words, slots, any(it.is_end for it in forks), all(it.only_numbers for it in forks))


def _walk(
    fork: _Fork, words: Words, at: int, filled: int, slots: Slots, found: list[tuple[int, Slots]]
) -> None:
    """`filled` is how many of the words before `at` are in `slots`."""
    if at < len(words):
        for onward in fork.words.get(words[at], ()):
            _walk(onward, words, at + 1, filled, slots, found)
    elif fork.is_end:
        found.append((filled, slots))
    for slot, onward in fork.slots:
        if slot.name in slots:
            continue
        if slot.fixed is not None:
            _walk(onward, words, at, filled, {**slots, slot.name: slot.fixed}, found)
        elif slot.is_a_number:
            for number, end in numbers_at(words, at):
                taken = {**slots, slot.name: slot.sign * number}
                _walk(onward, words, end, filled + end - at, taken, found)
        else:
            for end in _span_ends(words, at, onward):
                span = Quoted(slot.form, words[at:end]) if slot.form else words[at:end]
                _walk(onward, words, end, filled + end - at, {**slots, slot.name: span}, found)


def _span_ends(words: Words, at: int, onward: _Fork) -> list[int]:
    """Where a span from `at` could end, so that the template can go on from there."""
    size, ends, steps = len(words), [], 2
    for end in range(at + 1, min(size, at + _LONGEST_SLOT) + 1):
        goes_on = onward.is_end if end == size else words[end] in onward.words
        if goes_on or not onward.only_numbers or (onward.slots and numbers_at(words, end)):
            ends.append(end)
        if goes_on or onward.slots or end == size:
            steps += 2
    spend(steps)
    return ends


def target_in(slots: Slots) -> tuple[str | None, Words]:
    """Which slot names the devices, and its words."""
    for name in TARGET_SLOTS:
        if name in slots:
            return name, slots[name]
    return None, ()
