"""A text in the one spelling that sentences are matched in, with the way back to what was typed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from dobby.values.text import unaccented

_BY_POINTS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d|\.\d)")
_BY_COMMAS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")
# After a plain space, only before "kelvin": "lamp 2 100" is two numbers.
_BY_SPACES = re.compile(r"(?<![\d.,])[1-9]\d?(?:[\u00a0\u202f'’]\d{3}(?!\d)| \d{3}(?= ?k))")
_QUOTE = r"\s*[\"„“”«»]\s*"
_QUOTE_AT_AN_EDGE = re.compile(rf"(?:^|(?<=['’])){_QUOTE}|{_QUOTE}(?=[,.!?]|$)")
_QUOTE_BETWEEN_WORDS = re.compile(f"(?:{_QUOTE})+")


@dataclass(frozen=True, slots=True)
class Respelling:
    """`text`, and for each of its characters the stretch of `typed` that it came from."""

    typed: str
    text: str
    sources: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, text: str) -> "Respelling":
        """In lower case, and with no accents."""
        typed = unicodedata.normalize("NFC", text)
        letters = [unaccented(letter) for letter in typed]
        sources = tuple((at, at + 1) for at, plain in enumerate(letters) for _ in plain)
        return cls(typed, "".join(letters), sources)

    def replacing(self, pattern: re.Pattern[str], by: Callable[[str], str]) -> "Respelling":
        text, sources = self.text, self.sources
        for found in reversed(list(pattern.finditer(text))):
            (start, end), new = found.span(), by(found[0])
            source = (sources[start][0], sources[end - 1][1])
            text = text[:start] + new + text[end:]
            sources = (*sources[:start], *[source] * len(new), *sources[end:])
        return Respelling(self.typed, text, sources)

    def ungrouped(self, *, has_a_decimal_comma: bool) -> "Respelling":
        """With no marks between thousands, since hassil reads both "2.500" and "2,500" as 2.5."""
        marked = _BY_POINTS if has_a_decimal_comma else _BY_COMMAS
        return self.replacing(marked, _digits).replacing(_BY_SPACES, _digits)

    def unquoted(self) -> "Respelling":
        """With no quotation marks, which replies put around a name."""
        inner = self.replacing(_QUOTE_AT_AN_EDGE, lambda _: "")
        return inner.replacing(_QUOTE_BETWEEN_WORDS, lambda _: " ")

    def as_typed(self, start: int, end: int) -> str:
        sources = self.sources[start:end]
        return self.typed[sources[0][0] : sources[-1][1]] if sources else ""


def _digits(number: str) -> str:
    return re.sub(r"\D", "", number)
