"""Taking a place and any exceptions out of a sentence, since those can stand anywhere in it."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from dobby.understanding.english.words import BEFORE_A_PLACE, Word, Words, pauses_after
from dobby.understanding.frames import AREA, EXCEPT, KnownNames
from dobby.understanding.parsers.templates import Slots

_EXCEPTS = (
    ("except", "for"), ("except",), ("apart", "from"), ("but", "not"), ("other", "than"),
    ("besides",), ("excluding",), ("aside", "from"), ("bar", "the"), ("but", "leave"),
    ("but", "keep"), ("and", "leave"), ("but",),
)  # fmt: skip
_AS_IT_IS = ("on", "off", "open", "closed", "shut", "running", "alone")
_STARTS_AN_EXCEPTION = frozenset(mark[0] for mark in _EXCEPTS)
_LONGEST_PLACE = 8


class Cut(NamedTuple):
    """The words that are left, and slots for the spans that were taken out."""

    words: Words
    taken: Slots


def cuts(words: Words, names: KnownNames) -> Iterator[Cut]:
    """The ways to cut a sentence, from the one that takes out least."""
    for cut in (Cut(words, {}), *_without_exceptions(words, names)):
        yield cut
        yield from _without_a_place(cut, names)


def _without_exceptions(words: Words, names: KnownNames) -> Iterator[Cut]:
    if _STARTS_AN_EXCEPTION.isdisjoint(words):
        return
    marks = (
        (at, at + len(mark))
        for at in range(1, len(words))
        for mark in _EXCEPTS
        if words[at : at + len(mark)] == mark
    )
    if not (first := next(marks, None)):
        return
    at, start = first
    words = (*words[:start], *filterfalse(_is_of_a_possessive, words[start:]))
    if words[start - 1] in ("leave", "keep"):  # "…, but leave the hall on".
        if words[-1] in _AS_IT_IS and words[start:-1] and names.names_devices(words[start:-1]):
            yield Cut(words[:at], {EXCEPT: words[start:-1]})
        return
    start += words[start : start + 1] == ("in",)
    ends = (it for it in range(len(words), start, -1) if names.names_devices(words[start:it]))
    for tried, end in enumerate(ends):
        # What could be an item of the exception is never given back to the command.
        if not (tried and (words[end] == "and" or pauses_after(words[end - 1]))):
            yield Cut((*words[:at], *words[end:]), {EXCEPT: words[start:end]})


def _is_of_a_possessive(word: str) -> bool:
    """The "is" that was read into "all but Robin's off"."""
    return word == "is" and isinstance(word, Word) and word.typed.casefold() != word


def _without_a_place(cut: Cut, names: KnownNames) -> Iterator[Cut]:
    words = cut.words
    for at, word in enumerate(words):
        start = at + (word in BEFORE_A_PLACE)
        for end in range(min(len(words), start + _LONGEST_PLACE), start, -1):
            is_last = end == len(words)
            if not (word == "in" or is_last or (at == 0 and pauses_after(words[end - 1]))):
                continue
            is_a_place = names.is_a_place(words[start:end], loosely=word == "in" and is_last)
            if is_a_place and (rest := (*words[:at], *words[end:])):
                yield Cut(rest, {**cut.taken, AREA: words[start:end]})
