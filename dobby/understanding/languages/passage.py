"""Some of a sentence's words in the spelling that templates match, with the way back."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_LOOSE_ENDS = " ,;:.!?¿¡-"


class Token(NamedTuple):
    """A word in lower case and with no accents, or a number in digits."""

    plain: str
    starts: int
    ends: int


@dataclass(frozen=True)
class Passage:
    """`tokens` are those of `typed` that have not been taken out."""

    typed: str
    tokens: tuple[Token, ...]
    taken: tuple[Token, ...] = ()

    @cached_property
    def text(self) -> str:
        return "".join(f"{it.plain} " for it in self.tokens)

    def part(self, words: range) -> "Passage":
        return Passage(self.typed, self.tokens[words.start : words.stop], self.taken)

    def without(self, tokens: Iterable[Token]) -> "Passage":
        gone = tuple(tokens)
        kept = tuple(it for it in self.tokens if it not in gone)
        return Passage(self.typed, kept, (*self.taken, *gone))

    def without_any(self, pattern: re.Pattern[str]) -> "Passage":
        return self.without(it for words in self.spans(pattern) for it in self.part(words).tokens)

    def spans(self, pattern: re.Pattern[str]) -> Iterator[range]:
        """The words of each place where it fits."""
        for at, offset in enumerate(self.offsets):
            if (found := pattern.match(self.text, offset)) and found[0]:
                yield range(at, at + found[0].count(" "))

    @cached_property
    def offsets(self) -> list[int]:
        """Where each word starts in `text`."""
        return [word.start() for word in re.finditer(r"\S+", self.text)]

    def as_typed(self, keeping: Container[Token] = ()) -> str:
        """From its first word to its last, less those that were taken out."""
        if not self.tokens:
            return ""
        at, end = self.tokens[0].starts, self.tokens[-1].ends
        pieces = []
        for gone in sorted(self.taken, key=lambda it: it.starts):
            if at <= gone.starts < end and gone not in keeping:
                pieces.append(self.typed[at : gone.starts])
                at = gone.ends
        pieces.append(self.typed[at:end])
        return " ".join(filter(None, (it.strip(_LOOSE_ENDS + "'’") for it in pieces)))
