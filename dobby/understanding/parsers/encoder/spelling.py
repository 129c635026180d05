"""Mending slips of the finger, which the encoder would take for other words.

This is bolder than `english/slips.py`, whose result is acted on: a guess is only ever offered.
"""

from collections.abc import Callable, Collection

from dobby.understanding.english.slips import (
    COMMON,
    changes_the_first_letter,
    may_be_its_opposite,
    one_slip_from,
)
from dobby.understanding.english.words import Word, Words, stem

_SHORTEST, _LONGEST = 3, 16
_PARTICLES = ("on", "off", "up", "down")
_BEFORE_OFF = frozenset({"turn", "switch", "shut", "power", "put", "cut"})
_AFTER_OFF = frozenset({"please", "now", "thanks", "thank", "you", "dobby"})
_ASKING = frozenset({"what", "which", "who", "is", "are", "out", "kind", "sort"})
_MISTAKEN = {
    "lightning": "lighting",
    "lite": "light",
    "lites": "lights",
    "brite": "bright",
    "briter": "brighter",
    "dimm": "dim",
    "nite": "night",
}
# If a slip is as near to one of these as to another word, this is the safe one to take it for.
_CAUTIOUS = frozenset({
    "unlock", "unlocked", "disarm", "unarm", "open", "dont", "not", "never", "tomorrow", "tonight",
    "minutes", "minute", "hours", "hour", "later", "until", "when", "unless", "except", "after",
    "before", "unmute", "deactivate", "disable",
})  # fmt: skip

# The encoder takes these for non-words, and "wasnt" is one slip from "want".
_DENIALS = frozenset({
    "isnt", "arent", "wasnt", "werent", "doesnt", "didnt", "hasnt", "havent", "hadnt", "neednt",
    "mustnt", "shouldnt", "wouldnt", "couldnt", "wont", "cant", "aint",
})  # fmt: skip


def mended(words: Words, is_a_word: Callable[[str], bool], *vocabularies: Collection[str]) -> Words:
    """Each non-word, replaced by a word one slip away. The house's vocabulary is first."""
    found: list[str] = []
    for word in words:
        meant: Words = (word,)
        if word in _MISTAKEN and word not in vocabularies[0]:
            meant = (_MISTAKEN[word],)
        elif _may_be_a_slip(word, vocabularies) and not is_a_word(word):
            meant = _nearest(word, vocabularies)
        found += [word] if meant == (word,) else [_in_place_of(word, it) for it in meant]
    return tuple(
        _in_place_of(word, "off") if word == "of" and _is_for_off(tuple(found), at) else word
        for at, word in enumerate(found)
    )


def is_foreign(
    words: Words, is_a_word: Callable[[str], bool], *vocabularies: Collection[str]
) -> bool:
    """Whether all but the house's own words may be in another language, and so hold its "not"."""
    rest = [it for it in words if it.isalpha() and not _is_known(it, vocabularies[:1])]
    known = [it for it in rest if _is_known(it, (*vocabularies, _DENIALS))]
    has_english = "my" in words or any(len(it) > 2 or it in _PARTICLES for it in known)
    return len(rest) - len(known) > 1 and not has_english and not all(map(is_a_word, rest))


def has_a_non_word(
    words: Words, is_a_word: Callable[[str], bool], *vocabularies: Collection[str]
) -> bool:
    return not all(_is_known(it, vocabularies) or is_a_word(it) for it in words if it.isalpha())


def _is_known(word: str, vocabularies: tuple[Collection[str], ...]) -> bool:
    return any(word in it or stem(word) in it for it in vocabularies)


def _is_for_off(words: Words, at: int) -> bool:
    if any(it in words for it in _PARTICLES):
        return False
    if _AFTER_OFF.issuperset(words[at + 1 :]):  # Only a question ends in a true "of".
        return _ASKING.isdisjoint(words[:at]) or not _BEFORE_OFF.isdisjoint(words[:at])
    if words[at + 1] == "in":
        return _ASKING.isdisjoint(words[:at])
    return at > 0 and words[at - 1] in _BEFORE_OFF - {"power"} and "the" not in words[:at]


def _may_be_a_slip(word: str, vocabularies: tuple[Collection[str], ...]) -> bool:
    if not (word.isascii() and word.isalpha() and _SHORTEST <= len(word) <= _LONGEST):
        return False
    return word not in _DENIALS and not _is_known(word, (_CAUTIOUS, *vocabularies))


def _nearest(word: str, vocabularies: tuple[Collection[str], ...]) -> Words:
    near = [it for it in one_slip_from(word) if not may_be_its_opposite(word, it)]
    near = [it for it in near if it in _CAUTIOUS or not changes_the_first_letter(word, it)]
    # The likeliest slips first: two letters swapped, then one left out.
    near.sort(key=lambda it: (sorted(it) != sorted(word), -len(it), it))
    for known in (_CAUTIOUS, vocabularies[0], COMMON, *vocabularies[1:]):
        for it in near:
            if len(it) >= _SHORTEST and (it in known or (it[-1] == "s" and it[:-1] in known)):
                return (it,)
    for at in range(2, len(word) - 1):
        halves = word[:at], word[at:]
        is_known = all(any(stem(half) in it for it in vocabularies) for half in halves)
        if is_known and (halves[1] in _PARTICLES or at > _SHORTEST):
            return halves
    return (word,)


def _in_place_of(typed: str, meant: str) -> str:
    if not isinstance(typed, Word):
        return meant
    word = Word(meant)
    word.starts, word.ends, word.pause, word.typed = typed.starts, typed.ends, typed.pause, meant
    return word
