"""Saying that something has run out, or is wanted from the shops."""

import re
from typing import NamedTuple

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Words, pauses_after

_LONGEST_ITEM = 5
_NEARLY = r"(?:(?:all|almost|nearly|just|completely|totally|also|really|about to) )*"
_WE = r"(?:(?:looks like|i think) )?(?:(?:we|i)(?: are| am| have)? |were |weve |im |ive )"
_ITEM = r"(?:(?:the|our|my|some|any|more|a|an) )*(?P<item>.+?)"
_RUN_OUT = [
    re.compile(rf"(?:{said})(?: again| already)?")
    for said in (
        rf"{_WE}?{_NEARLY}(?:(?:run|ran|running) )?(?:out of|low on|short (?:of|on)) {_ITEM}",
        rf"(?:there is |theres |there are |{_WE}(?:got )?)?(?:no|hardly any|not much) {_ITEM} left",
        rf"(?:there is |theres |there are |{_WE}(?:got )?)no more {_ITEM}",
        rf"{_ITEM} (?:has|have|is|are) {_NEARLY}(?:(?:run|running) out|used up|all gone)",
        rf"{_WE}{_NEARLY}(?:used up|(?:ate|drank|used|finished) (?:all(?: of)?|the last of))"
        rf" {_ITEM}",
    )
]
_WANTED = re.compile(rf"{_WE}(?:need (?:to (?:buy|get) |(?!to ))|(?:must|should) buy ){_ITEM}")


class Shortage(NamedTuple):
    item: Words
    has_run_out: bool  # Else it is only needed, as "more light" may be.


def shortage_in(words: Words) -> Shortage | None:
    text = " ".join(words)
    for pattern in (*_RUN_OUT, _WANTED):
        if found := pattern.fullmatch(text):
            start = len(text[: found.start("item")].split())
            item = words[start : start + len(found["item"].split())]
            return Shortage(item, has_run_out=pattern is not _WANTED) if _is_an_item(item) else None
    return None


def _is_an_item(words: Words) -> bool:
    """False where a request follows, as in "I'm out of the bath, turn off the fan"."""
    goes_on = any(map(pauses_after, words[:-1])) or "so" in words or not VERBS.isdisjoint(words)
    return len(words) <= _LONGEST_ITEM and not goes_on
