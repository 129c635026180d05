"""Making messages. Babel extracts the literal text of each `say`, `say_in` and `say_plural`."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from dobby.wording.figures import figure
from dobby.wording.language import ListStyle, TimeUnit
from dobby.wording.messages import (
    CONTEXT_ENDS,
    Argument,
    Capitalised,
    Grouped,
    Identifier,
    LengthOfTime,
    Listing,
    Message,
    Money,
    Number,
    Plural,
    Series,
    SingleSpaced,
    Template,
    Verbatim,
)

NOTHING: Message = Verbatim("")

_HAS_ITS_ARTICLE = re.compile(r"(?i)(the|my|our) |\S+(['’]s|s['’]) ")
_TIME_UNITS: tuple[tuple[TimeUnit, int], ...] = (
    ("day", 86400),
    ("hour", 3600),
    ("minute", 60),
    ("second", 1),
)


def say(text: str, /, **arguments: Argument) -> Message:
    """A whole sentence or label. A placeholder that opens a sentence gets a capital."""
    return Template(text, arguments)


def say_in(context: str, text: str, /, **arguments: Argument) -> Message:
    """As `say`, with a note that tells a translator which sense is meant."""
    return Template(f"{context}{CONTEXT_ENDS}{text}", arguments)


def say_plural(one: str, several: str, count: int, /, **arguments: Argument) -> Message:
    """As `say`, in the form that suits `count`, which is also the argument `{count}`."""
    return Plural(one, several, count, arguments)


def verbatim(text: str) -> Message:
    """Words that are not Dobby's, and so are never translated."""
    return Verbatim(text)


def identifier(text: object) -> Message:
    """A path, an id or a key, which keeps its case even where it opens a sentence."""
    return Identifier(str(text))


def sentences(*parts: Message | None) -> Message:
    """Whole sentences in a row. Empty ones are left out."""
    return _series(parts, " ")


def lines(*parts: Message | None) -> Message:
    """Whole messages, each on a line of its own. Empty ones are left out."""
    return _series(parts, "\n")


def _series(parts: Iterable[Message | None], separator: str) -> Message:
    kept = tuple(part for part in parts if part)
    if len(kept) > 1:
        return Series(kept, separator)
    return kept[0] if kept else NOTHING


def full_stop(clause: Message) -> Message:
    """A clause that ends a sentence begun elsewhere, as after a colon, so it gets no capital."""
    return Series((clause, Verbatim(".")), "")


def all_of(items: Iterable[Message | str]) -> Message:
    """Such as "a, b and c"."""
    return _listing(items, "standard")


def one_of(items: Iterable[Message | str]) -> Message:
    """Such as "a, b or c"."""
    return _listing(items, "or")


def comma_list(items: Iterable[Message | str]) -> Message:
    """Such as "on, 40%, warm white"."""
    return _listing(items, "commas")


def _listing(items: Iterable[Message | str], style: ListStyle) -> Message:
    listed = tuple(items)
    if len(listed) == 1 and isinstance(listed[0], Message):
        return listed[0]
    return Listing(listed, style) if listed else NOTHING


@lru_cache(maxsize=1024)
def the(name: str) -> Message:
    """A name as it stands in a sentence: "the lamp", but "Maya's lamp"."""
    if _HAS_ITS_ARTICLE.match(name):
        return Verbatim(name)
    return say_in("the name of a device or a room", "the {name}", name=name)


def capitalised(phrase: Message | str) -> Message:
    """A phrase with a capital, for where it stands alone."""
    return Capitalised(phrase) if phrase else NOTHING


def single_spaced(phrase: Message) -> Message:
    """A phrase that was given `NOTHING` for an argument, with the gap closed."""
    return SingleSpaced(phrase)


def number(value: float) -> Message:
    """A number by itself. As an argument, a plain number does as well."""
    return Number(value) if math.isfinite(value) else Verbatim(figure(value))


def grouped(count: int) -> Message:
    """A whole number with its thousands set apart: "12,500"."""
    return Grouped(count)


def money(amount: float, currency: str, *, is_exact: bool = False) -> Message:
    """An amount, rounded as its currency usually is. A price for one unit is kept exact."""
    return Money(amount, currency, is_exact)


def duration(seconds: float, *, units: int = 4) -> Message:
    """A length of time in at most so many units, from the largest: "2 hours 5 minutes"."""
    if seconds < 120 and seconds != 60:
        return LengthOfTime(round(seconds, 2 if units == 4 else 0), "second")
    first = next(place for place, (_, size) in enumerate(_TIME_UNITS) if seconds >= size)
    _, finest = _TIME_UNITS[first : first + units][-1]
    left, parts = round(seconds / finest) * finest, []
    for unit, size in _TIME_UNITS:
        count, left = divmod(left, size)
        if count:
            parts.append(LengthOfTime(count, unit))
    return _series(parts, " ")


def rough_duration(seconds: float) -> Message:
    """A length of time in one unit, or in two from an hour up."""
    return duration(seconds, units=2 if seconds >= 3600 else 1)
