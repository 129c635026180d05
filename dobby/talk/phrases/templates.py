"""Matching whole sentences against the templates that device types declare.

It gives every way that a sentence could fit, since only the house knows where a name ends.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeAlias, TypeVar

from dobby.talk.phrases.effort import spend
from dobby.talk.phrases.words import Words, numbers_at

Slots: TypeAlias = Mapping[str, Any]
Meant = TypeVar("Meant", bound=Hashable)

TARGET_SLOTS = ("device", "thing", "name")
_LONGEST_SLOT = 40


@dataclass(frozen=True)
class Quoted:
    """The words in a slot such as `<item:text>`. With the form `any`, their reader judges them."""

    form: str
    words: Words


@dataclass(frozen=True, eq=False)
class _Slot:
    name: str
    fixed: str | None
    form: str | None
    sign: int


@dataclass(frozen=True, eq=False)
class _Choice:
    options: tuple["_Steps", ...]


_Steps: TypeAlias = tuple[str | _Slot | _Choice, ...]


class Template:
    def __init__(self, source: str) -> None:
        pieces = re.findall(r"<[^>]+>|[()\[\]|]|[^\s()\[\]|<]+", source)
        self.vocabulary = frozenset(piece for piece in pieces if piece[0] not in "<()[]|")
        self._steps = (_choice(iter(pieces)),)
        self.needs = _needs(self._steps)

    def matches(self, words: Words) -> list[Slots]:
        if any(one_of.isdisjoint(words) for one_of in self.needs):
            return []
        return [slots for at, slots in _match(self._steps, words, [(0, {})]) if at == len(words)]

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
        likely = set().union(*(self._by_word.get(word, ()) for word in (None, *words)))
        for template, meant in (self._rules[index] for index in sorted(likely)):
            yield from ((slots, meant) for slots in template.matches(words))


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


def _match(
    steps: _Steps, words: Words, ways: list[tuple[int, Slots]], then: _Steps = ()
) -> list[tuple[int, Slots]]:
    """Each way is how far into the words a reading has got, and its slots so far."""
    for index, step in enumerate(steps):
        if not ways:
            break
        spend(1 + len(ways) // 2)
        after = (*steps[index + 1 :], *then)
        if isinstance(step, str):
            ways = [(at + 1, slots) for at, slots in ways if at < len(words) and words[at] == step]
        elif isinstance(step, _Choice):
            ways = [
                way
                for option in step.options
                if not (option and isinstance(option[0], str) and option[0] not in words)
                for way in _match(option, words, ways, after)
            ]
        else:
            ends = _starts(after, words)
            ways = [
                (end, {**slots, step.name: value})
                for at, slots in ways
                if step.name not in slots
                for value, end in _fillings(step, words, at, ends)
            ]
    return ways


def _starts(steps: _Steps, words: Words) -> list[int]:
    """Where these last steps could begin, going by their first word."""
    first = _first(steps)
    return [at for at, word in enumerate((*words, "")) if first is None or word in first]


@cache
def _first(steps: _Steps) -> frozenset[str] | None:
    """None if it could be any word. The empty word is the sentence's end."""
    match steps[:1]:
        case (str() as word,):
            return frozenset([word])
        case (_Choice(options),):
            each = [_first((*option, *steps[1:])) for option in options]
            return None if None in each else frozenset().union(*filter(None, each))
        case (_Slot() as slot,):
            return None if slot.fixed is None else _first(steps[1:])
    return frozenset([""])


def _fillings(slot: _Slot, words: Words, at: int, ends: list[int]) -> Iterator[tuple[Any, int]]:
    if slot.fixed is not None:
        yield slot.fixed, at
    elif slot.form or slot.name in TARGET_SLOTS:
        for end in (it for it in ends if at < it <= at + _LONGEST_SLOT):
            yield Quoted(slot.form, words[at:end]) if slot.form else words[at:end], end
    else:
        yield from ((slot.sign * number, end) for number, end in numbers_at(words, at))


def target_in(slots: Slots) -> tuple[str | None, Words]:
    """Which slot names the devices, and its words."""
    return next(((name, slots[name]) for name in TARGET_SLOTS if name in slots), (None, ()))
