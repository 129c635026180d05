"""From what somebody typed in a search to the patterns that find it in PostgreSQL."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple

_TERM = re.compile(r'["“„]([^"“”„]+)["”“]|(\S+)')
_ACCENTS = "[\u0300-\u036f]*"


class Patterns(NamedTuple):
    """A search as two lists, with a pattern for each word or phrase. A text must fit all."""

    for_ascii: list[str]  # For LIKE, which is several times quicker, on text in lower case.
    for_any: list[str]  # Regular expressions that pass over case and accents.


def patterns_for(typed: str) -> Patterns:
    found = (phrase or word.strip('"“”') for phrase, word in _TERM.findall(typed))
    # A long one is likelier to be absent, so it goes first.
    terms = sorted(filter(None, map(_plain, found)), key=len, reverse=True)
    escaped = (re.sub(r"[\\%_]", r"\\\g<0>", it.lower()) for it in terms)
    return Patterns([f"%{it}%" for it in escaped], [_in_any_form(it) for it in terms])


def _plain(text: str) -> str:
    bare = re.sub(_ACCENTS, "", unicodedata.normalize("NFD", " ".join(text.split())))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


@cache
def _accented() -> dict[str, str]:
    """The accented forms of each Latin, Greek and Cyrillic letter."""
    forms: dict[str, str] = defaultdict(str, {"'": "’"})
    for letter in map(chr, (*range(0xC0, 0x500), *range(0x1E00, 0x1F00))):
        if (plain := _plain(letter)) != letter:
            forms[plain] += letter
    return dict(forms)


def _in_any_form(term: str) -> str:
    """The database's own idea of case may stop at ASCII, so each letter's forms are spelled out."""
    classes = []
    for letter in term:
        cases = {letter, letter.lower()[0], letter.upper()[0]}
        forms = cases.union(*(_accented().get(it, "") for it in cases))
        classes.append("[" + "".join(f"\\U{ord(it):08x}" for it in sorted(forms)) + "]")
    return _ACCENTS.join(classes)
