"""Matching whole sentences against the templates that device types declare.

It gives every way that a sentence could fit, since only the house knows where a name ends.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from dobby.talk.phrases.words import Words, numbers_at

Slots: TypeAlias = Mapping[str, Any]

WORD_SLOTS = ("device", "name", "place")
_LONGEST_NAME = 24


@dataclass(frozen=True)
class _Slot:
    name: str
    fixed: str | None


@dataclass(frozen=True)
class _Choice:
    options: tuple["_Steps", ...]


_Steps: TypeAlias = tuple[str | _Slot | _Choice, ...]


class Template:
    def __init__(self, source: str) -> None:
        pieces = re.findall(r"<[^>]+>|[()\[\]|]|[^\s()\[\]|<]+", source)
        self.vocabulary = frozenset(piece for piece in pieces if piece[0] not in "<()[]|")
        self._steps = (_choice(iter(pieces)),)
        self._needs = _needs(self._steps)

    def matches(self, words: Words) -> Iterator[Slots]:
        if any(one_of.isdisjoint(words) for one_of in self._needs):
            return iter(())
        return _match(self._steps, words, 0, {})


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
        elif piece.startswith("<"):
            name, _, fixed = piece.strip("<>").partition("=")
            options[-1].append(_Slot(name, fixed or None))
        else:
            options[-1].append(piece)
    return _Choice((*map(tuple, options), *([()] if optional else [])))


def _match(steps: _Steps, words: Words, at: int, slots: Slots) -> Iterator[Slots]:
    if not steps:
        if at == len(words):
            yield slots
        return
    step, rest = steps[0], steps[1:]
    if isinstance(step, str):
        if at < len(words) and words[at] == step:
            yield from _match(rest, words, at + 1, slots)
    elif isinstance(step, _Choice):
        here = words[at] if at < len(words) else None
        for option in step.options:
            if not option or option[0] == here or not isinstance(option[0], str):
                yield from _match(option + rest, words, at, slots)
    else:
        for value, end in _fillings(step, words, at):
            yield from _match(rest, words, end, {**slots, step.name: value})


def _fillings(slot: _Slot, words: Words, at: int) -> Iterator[tuple[Any, int]]:
    if slot.fixed is not None:
        yield slot.fixed, at
    elif slot.name in WORD_SLOTS:
        for end in range(at + 1, min(at + _LONGEST_NAME, len(words)) + 1):
            yield words[at:end], end
    else:
        yield from numbers_at(words, at)
