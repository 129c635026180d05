"""Slips in the words of time and of watches, put right."""

import re

from dobby.understanding.english.time_words import WEEKDAYS
from dobby.understanding.resolve.names import Names

_WORDS = (
    *WEEKDAYS, "tomorrow", "tonight", "today", "morning", "afternoon", "evening", "midnight",
    "minute", "hour", "second", "until", "every", "everyday", "daily", "weekday", "weekend",
    "sunset", "sunrise", "quarter", "between", "notify", "alert", "whenever", "someone", "schedule",
    "timer", "cancel", "pause", "delete", "remove", "above", "below", "yesterday", "twenty",
    "thirty", "forty", "fifteen", "when", "know",
)  # fmt: skip
_KNOWN = frozenset({*_WORDS, *(f"{it}s" for it in _WORDS)})
# Real words that are one slip from one of those.
_MEANT = frozenset({
    "ever", "time", "times", "tiger", "tamer", "timed", "paused", "deleted", "removed", "remote",
    "scheduled", "dairy", "moaning", "mourning", "sundae", "thirsty", "fort", "forth", "abode",
    "blow", "hose", "whey", "knot", "knew", "known", "knob", "unlit", "cancer", "avert", "toady",
})  # fmt: skip
_SHORT = {"wen": "when", "nite": "night", "evry": "every", "tommorow": "tomorrow", "mns": "mins"}
_BARE_DELAY = re.compile(
    r"(?i)\bin (\d\d?|five|ten|fifteen|twenty|thirty|forty)(?=\s*(?:$|[,.!?](?!\d)|please|pls))"
)


def respelled(text: str, names: Names) -> str:
    """The text with each slip put right, and with "in 5" as "in 5 minutes"."""

    def put_right(found: re.Match[str]) -> str:
        word = found[0].casefold()
        if word in _KNOWN or word in _MEANT or names.may_use(word):
            return found[0]
        near = (it for it in sorted(_KNOWN) if len(word) > 3 and _is_a_slip(word, it))
        return _SHORT.get(word) or next(near, found[0])

    return _BARE_DELAY.sub(
        r"in \1 minutes", re.sub(r"(?<![\w'’])[A-Za-z]+\b(?!['’])", put_right, text)
    )


def _is_a_slip(typed: str, word: str) -> bool:
    """Whether one letter after the first is added, left out, wrong, or swapped with the next."""
    if typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    pairs = enumerate(zip(typed, word, strict=False))
    at = next((at for at, (one, other) in pairs if one != other), min(len(typed), len(word)))
    typed, word = typed[at:], word[at:]
    is_swapped = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    is_wrong = typed[1:] == word[1:] and at + len(word) > 5
    return is_swapped or is_wrong or typed[1:] == word or typed == word[1:]
