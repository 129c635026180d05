"""Turning a language's templates into regular expressions, over words that each end in a space."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

from dobby.values.text import unaccented

_PART = re.compile(r"<\w+>|[][()|]|[^][()|<\s]+")
_BRACKETS = {"[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|"}
_UMLAUTS = str.maketrans({"ä": "(?:ae?)", "ö": "(?:oe?)", "ü": "(?:ue?)"})


def expression(
    template: str, slots: Mapping[str, str] | None = None, *, named: bool = False
) -> str:
    """With `named`, each slot is a group that `filled` can find."""
    numbers = count()

    def piece(part: str) -> str:
        if part.startswith("<"):
            name = part.strip("<>")
            group = f"?P<{name}_{next(numbers)}>" if named else "?:"
            return f"({group}{(slots or {})[name]})"
        return _BRACKETS.get(part) or f"{unaccented(part.translate(_UMLAUTS))} "

    return f"(?:{''.join(map(piece, _PART.findall(template)))})"


def any_of(templates: Iterable[str], slots: Mapping[str, str] | None = None) -> str:
    return expression("|".join(templates), slots)


def filled(found: re.Match[str]) -> dict[str, range]:
    """Which words each slot took, counted from the start of the string."""
    text = found.string
    return {
        group.rpartition("_")[0]: range(
            text.count(" ", 0, found.start(group)), text.count(" ", 0, found.end(group))
        )
        for group, words in found.groupdict().items()
        if words
    }


def has(pattern: re.Pattern[str], text: str) -> bool:
    """Whether it fits some whole words of the text."""
    starts = (word.start() for word in re.finditer(r"\S+", text))
    return any(pattern.match(text, at) for at in starts)
