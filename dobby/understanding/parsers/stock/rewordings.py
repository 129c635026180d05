"""Other wordings of a text that matched no sentence: with no aside, or with a name put right."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from babel import Locale

from dobby.understanding.parsers.stock import additions, caveats
from dobby.understanding.parsers.stock.house_names import HouseNames
from dobby.understanding.parsers.stock.respelling import Respelling
from dobby.values.text import unaccented

_A_WORD = re.compile(r"\w+(?::\w+)?")  # Swedish writes "tv:n".
_A_BREAK = re.compile(r"[,;.!] +| [-–—] ")
_DEFINITE_ENDINGS = {"sv": ("n", "en", "t", "et", ":n", ":en")}
_SHORTEST_SLIP, _LEAST_LIKENESS, _MOST_SLIPS_TRIED, _MOST_WORDS = 5, 0.82, 2, 24


class Rewording(NamedTuple):
    text: str
    unread: str = ""  # What was dropped or changed with no certainty, which makes it a guess.


def rewordings(text: str, names: HouseNames, locale: Locale) -> Iterator[Rewording]:
    """The certain one first."""
    if len(text.split()) > _MOST_WORDS:
        return
    plain = _with_listed_names(_without_asides(text, locale.language), names, locale.language)
    if plain != text:
        yield Rewording(plain)
    if caveats.can_check(locale):
        yield from _without_a_slip(plain, names)
        yield from _without_a_clause(plain, locale)


def _without_asides(text: str, language: str) -> str:
    spelling = Respelling.of(text.replace("’", "'"))
    found = (pattern := _between_asides(language)) and pattern.fullmatch(spelling.text)
    if not found or not (found["before"] or found["after"]):
        return text
    return spelling.as_typed(*found.span("rest")) + ("?" if "?" in found["end"] else "")


@cache
def _between_asides(language: str) -> re.Pattern[str] | None:
    if not (own := additions.own_file(language)):
        return None
    aside, because = (unaccented("|".join(own[key])) for key in ("asides", "because"))
    gap = r"[\s,;:.!–—-]+"
    return re.compile(
        rf"(?P<before>¡?(?:{aside}){gap})?(?P<rest>.+?)"
        rf"(?P<after>{gap}(?:(?:{because}) )?(?:{aside}))?(?P<end>[\s.!?]*)"
    )


def _with_listed_names(text: str, names: HouseNames, language: str) -> str:
    """Each name with or without its definite ending, as the house file has it."""
    if not (endings := _DEFINITE_ENDINGS.get(language)):
        return text
    for name in sorted(names.spellings, key=len, reverse=True):
        stems = (name.removesuffix(it) for it in endings)
        ways = {*(name + it for it in endings), *stems} - names.spellings
        for start, end in reversed(list(_stretches(text, name))):
            if len(said := unaccented(text[start:end])) > 2 and said in ways:
                text = text[:start] + name + text[end:]
    return text


def _without_a_slip(text: str, names: HouseNames) -> Iterator[Rewording]:
    """With the name that some of its words are most like."""
    likeness: dict[Rewording, float] = {}
    for name in names.spellings:
        for start, end in _stretches(text, name):
            said = unaccented(text[start:end])
            if len(said) < _SHORTEST_SLIP or abs(len(said) - len(name)) > 3:
                continue
            pair = SequenceMatcher(None, said, name)
            if said not in names.spellings and pair.quick_ratio() >= _LEAST_LIKENESS:
                likeness[Rewording(text[:start] + name + text[end:], said)] = pair.ratio()
    alike = (it for it in likeness if likeness[it] >= _LEAST_LIKENESS)
    yield from sorted(alike, key=lambda it: (-likeness[it], it))[:_MOST_SLIPS_TRIED]


def _without_a_clause(text: str, locale: Locale) -> Iterator[Rewording]:
    """Either of two clauses, if the other holds no negation, time or condition."""
    clauses = _A_BREAK.split(text.strip())
    for kept, dropped in (clauses, clauses[::-1]) if len(clauses) == 2 else ():
        if _A_WORD.search(dropped) and not caveats.has_a_caveat(dropped, locale):
            yield Rewording(kept, dropped)


def _stretches(text: str, name: str) -> Iterator[tuple[int, int]]:
    """Where each run of as many words as the name has starts and ends."""
    words = list(_A_WORD.finditer(text))
    lasts = words[len(_A_WORD.findall(name)) - 1 :]
    return ((first.start(), last.end()) for first, last in zip(words, lasts, strict=False))
