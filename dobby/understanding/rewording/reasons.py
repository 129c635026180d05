"""Parting a request from the reasons that its speaker gives before and after it."""

import re
from collections.abc import Iterator
from itertools import combinations, islice

from dobby.understanding.english.caveats import VERBS, has_a_condition, is_hearsay
from dobby.understanding.english.words import Words, pauses_after

_MOST_CUTS = 12
_JOINS = frozenset(
    {"so", "because", "cause", "cos", "cuz", "since", "but", "—", "–", "(", ")", ";"}
)
_OPENS_A_REASON = re.compile(
    r"(i|we|he|she|they) (am|are|is|have|need|want|keep|always|get|dont|cant|will)\b"
    r"|(its|ill|hes|shes) |(while|as) (i|we|the) "
)
_OPENS_A_REQUEST = re.compile(r"(can|could|would|will) you |(tell|let|warn|alert|ping) (me|us) ")
_TAKES_IT_BACK = re.compile(
    r"\b(never ?mind|forget (it|that)|scratch that|cancel that|jok\w+|kidding|jk|lol|except|only on"
    r"|instead|or not|(dont|do not)( bother| do (it|that))?$|(but|actually) (no|not|dont))\b"
    r"|\b(no|not|dont|never|neednt)( \w+){0,2} to$|\b(neednt|need not|(should|must)(nt| not))$"
    r"|^(no|not|dont|never)\b(?! \w+ (today|tomorrow))"
    r"(?! (want (the|my|our|to|any)|arguments|excuses|rush|hurry|point|one|sense|ask)\b)"
)
# These open more of the request.
_NOT_ALONE = VERBS | {"and", "then", "also", "run", "off", "on", "unlock", "disarm"}
_A_STATEMENT = re.compile(
    r"(i|ill|we|he|she|they|it|its|that|there|nobody|everyone|(the|my|our) \w+) \w+ \w"
)
_NARROWS = frozenset({"only", "mean", "meant", "just", "want", "need"})
_OF_A_HABIT = frozenset({"when", "whenever", "while", "after", "before"})
_TELLS_HOW_IT_IS = frozenset({
    "i", "we", "is", "are", "am", "was", "its", "been", "left", "leave", "leaves", "leaving",
    "keep", "keeps", "now", "from",
})  # fmt: skip
_WHILE_BUSY = re.compile(
    r"^(while|as) (i|we|the \w+) (?!((am|are|is) )?(out|away|gone|a?sleep\w*)$)"
)


def requests_in(words: Words) -> Iterator[tuple[Words, Words]]:
    """Each run of clauses that could be the request, the longest first, with the other words.

    Those others may still hold a time, which the caller must bind.
    """
    cuts = [0, *(at for at in range(1, len(words)) if _is_a_cut(words, at)), len(words)]
    runs = sorted(combinations(cuts, 2), key=lambda run: run[0] - run[1])
    idle = (run for run in runs if _is_a_reason(words[: run[0]]) and _is_a_reason(words[run[1] :]))
    for start, stop in islice(idle, _MOST_CUTS):
        if request := _unjoined(words[start:stop]):
            yield request, (*words[:start], *words[stop:])


def _is_a_cut(words: Words, at: int) -> bool:
    if words[at] == "while" and words[at - 1] in _NARROWS:
        return False  # "Only while" is always a condition.
    onward = " ".join(words[at:])
    # The stops in "7 a.m. tomorrow" part nothing.
    is_a_pause = pauses_after(words[at - 1]) and (words[at - 1], words[at]) not in (
        ("a", "m"),
        ("p", "m"),
    )
    is_a_colon = words[at - 1] == ":" and not words[at].isdigit()
    return (
        is_a_pause
        or is_a_colon
        or words[at] in _JOINS
        or bool(_OPENS_A_REASON.match(onward))
        or (at > 2 and bool(_OPENS_A_REQUEST.match(onward)))
    )


def _unjoined(words: Words) -> Words:
    while words and words[0] in _JOINS:
        words = words[1:]
    return words[:-1] if words[-1:] == (":",) else words


def _is_a_reason(words: Words) -> bool:
    if not (said := _unjoined(words)):
        return True
    return not (
        said[0] in _NOT_ALONE
        or (said[-1] in ("on", "off") and _TELLS_HOW_IT_IS.isdisjoint(said))  # "Lamp on, ..."
        or _TAKES_IT_BACK.search(" ".join(words))
        or is_hearsay(said)
        or _sets_a_condition(said)
    )


def _sets_a_condition(reason: Words) -> bool:
    """The "when" of "it gets stuffy when we cook" is the reason's own, and binds no request."""
    if _WHILE_BUSY.match(" ".join(reason)):
        reason = reason[1:]
    is_its_own = is_a_statement(reason) and _NARROWS.isdisjoint(reason)
    kept = (
        word
        for at, word in enumerate(reason)
        if not (is_its_own and word in _OF_A_HABIT and not pauses_after(reason[at - 1]))
    )
    return has_a_condition(tuple(kept))


def says_while(reasons: Words) -> bool:
    """Whether a clause opens with "while". To a watch, which lasts, that is a condition."""
    opens = (at for at, word in enumerate(reasons) if word == "while")
    return any(
        at == 0 or reasons[at - 1] in _JOINS or pauses_after(reasons[at - 1]) for at in opens
    )


def is_a_statement(reason: Words) -> bool:
    """Whether it has a subject of its own, so that a time in it may be its own too."""
    return bool(_A_STATEMENT.match(" ".join(_unjoined(reason))))
