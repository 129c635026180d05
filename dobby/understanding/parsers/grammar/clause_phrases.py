"""Splitting a sentence that holds several commands."""

from collections.abc import Iterator
from typing import NamedTuple

from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind, KnownNames, PartKind
from dobby.understanding.parsers.grammar.aside_phrases import is_an_aside

JOINS = ("and", "then", "also", "plus")
_CORRECTIONS = ("oops", "actually")
_AS_WELL = ("as", "well")
_STARTS = ("turn", "switch", "set", "close", "open", "lock", "dim")
_MOST_PIECES = 12


class Piece(NamedTuple):
    """Words between two joins or pauses. A clause is one piece, or a few: "salt and pepper"."""

    words: Words
    start: int
    opens_a_clause: bool

    @property
    def stop(self) -> int:
        return self.start + len(self.words)


def runs(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    """Plainly several commands, so that reading them as one would be wasted work."""
    words = sentence.words
    is_a_run = _begins(words, 0) and any(piece.opens_a_clause for piece in _pieces(words)[1:])
    return _in_pieces(FrameKind.COMMAND_RUN, words) if is_a_run else []


def clauses(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    return _in_pieces(FrameKind.CLAUSES, sentence.words)


def one_clause(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    words = sentence.words
    if not words or is_an_aside(words):
        yield Frame(PartKind.CLAUSE, {"aside": words})
    elif words[-1] == "too":
        yield Frame(PartKind.CLAUSE, {"command": words[:-1]})
    else:
        yield Frame(PartKind.CLAUSE, {"command": words[:-2] if words[-2:] == _AS_WELL else words})


def _in_pieces(kind: FrameKind, words: Words) -> list[Frame]:
    if not 1 < len(pieces := _pieces(words)) <= _MOST_PIECES:
        return []
    corrections = tuple(word for word in words if word in _CORRECTIONS)
    return [Frame(kind, {"pieces": pieces}, unread=corrections[:1])]


def _pieces(words: Words) -> tuple[Piece, ...]:
    pieces, start = [], 0
    for at, word in enumerate(words):
        if word in JOINS or pauses_after(word) or at == len(words) - 1 or _runs_on(words, at):
            if own := words[start : at + (word not in JOINS)]:
                pieces.append(Piece(own, start, _begins(words, start)))
            start = at + 1
    return tuple(pieces)


def _runs_on(words: Words, at: int) -> bool:
    """Dictation has no commas: "lights off fan on"."""
    if not 0 < at < len(words) - 2:
        return False
    is_terse = words[0] not in _STARTS and {words[at], words[-1]} <= {"on", "off"}
    return is_terse or _begins(words, at + 1)


def _begins(words: Words, at: int) -> bool:
    return words[at] in _STARTS and words[at + 1 : at + 2] in (("the",), ("on",), ("off",))
