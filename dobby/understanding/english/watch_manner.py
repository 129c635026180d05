"""Words anywhere in a sentence that say how a watch is to tell: only once, or as plain news."""

import re
from typing import NamedTuple

from dobby.understanding.english.words import Words, pauses_after

_NEXT_TIME = re.compile(r"((but |and )?(just|only) )?(the )?(very )?(next|first) time( that)?")
_ONCE = re.compile(
    r"(but |and )?((just|only) (this |the )?(once|1 time|one time)|(once|one time|this time) only"
    r"|just this time|(for )?this (once|1 time|one time)|as a one off"
    r"|(the )?next time only|then (stop|forget it))"
)
# What "just" leaves behind at the start of a sentence.
_ONCE_AS_A_LEAD = re.compile(r"(the )?once|(this|1|one) time")
_TELLING = frozenset({"tell", "let", "notify", "alert", "warn", "text", "message", "ping", "send"})
_NEWS = re.compile(
    r"(but |and )?((just )?(as (an )?)?(fyi|for (my )?info(rmation)?)|(just )?as (plain )?news"
    r"|just so (that )?i know|(with )?(no need|nothing) to (acknowledge|confirm)( it)?)"
)
_SIGNS = frozenset({
    "time", "once", "off", "then", "fyi", "info", "information", "news", "so", "acknowledge",
    "confirm",
})  # fmt: skip
_LONGEST = 7


class Manner(NamedTuple):
    """A sentence without those words, and what they said."""

    words: Words
    once: bool = False
    news: bool = False


def manner_of(words: Words) -> Manner:
    """“The next time” is left as “when”, unless the sentence has such a word of its own."""
    if _SIGNS.isdisjoint(words):
        return Manner(words)
    kept: list[str] = []
    once, news, at = False, False, 0
    while at < len(words):
        for end in range(min(at + _LONGEST, len(words)), at, -1):
            said, following = " ".join(words[at:end]), words[end : end + 1]
            is_a_count = following in (("if",), ("when",), ()) and kept[-1:] != ["at"]
            is_a_lead = at == 0 and (pauses_after(words[end - 1]) or _TELLING & {*following})
            if _NEWS.fullmatch(said):
                news = True
            elif (
                (is_a_lead and _ONCE_AS_A_LEAD.fullmatch(said))
                or _ONCE.fullmatch(said)
                or (said == "once" and is_a_count)
            ):
                once = True
            elif _NEXT_TIME.fullmatch(said):
                once = True
                kept += [] if {"if", "when"} & {*kept, *following} or not following else ["when"]
            else:
                continue
            at = end
            break
        else:
            kept.append(words[at])
            at += 1
    return Manner(tuple(kept), once, news)
