"""A command for later with a condition: "close the garage at 10 if it is open"."""

import re
from collections.abc import Iterator
from itertools import islice

from dobby.understanding.english import time_words
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind, Lexicon
from dobby.understanding.parsers.grammar.timed_phrases import is_timely, time_spans
from dobby.understanding.parsers.templates import Rules

# Each is matched at a word of the sentence, and says how the condition that follows it counts.
_MARKER = re.compile(
    r"(?:(?:but|and|though) )?(?:"
    r"(?P<unless>unless|(?:except|not|never) (?:if|when|while)"
    r"|(?:skip (?:it|that)|dont(?: bother| do it)?) (?:if|when))"
    r"|(?P<check>(?:check|see) (?:if|whether))"
    r"|(?:only (?:do (?:it|that) )?)?if(?: and only if)?|only (?:when|while)|(?:as|so) long as"
    r"|(?:provided|providing|assuming|on (?:the )?condition)(?: that)?|in case"
    r"|(?P<state>while|(?P<loose>when|whenever))) "
)
_OPENERS = frozenset({
    "if", "unless", "when", "whenever", "while", "provided", "providing", "assuming", "long",
    "condition", "whether", "case",
})  # fmt: skip
_A_STATE = frozenset({"is", "are", "am", "its", "were", "isnt", "arent", "nobodys", "someones"})
_IF_SO = re.compile(r"^(?:and |then |if (?:so|it is|they are) )+|^")
_MOST_SPLITS, _LONGEST_MARKER = 8, 6
_OF_A_SCHEDULE: Rules[None] = Rules(
    [("[[make|let|have|change|set|run|do] <item:any> [to] [run|fire|happen]]", None)]
)
_SKIPPED: Rules[None] = Rules([("(skip|(dont|do not|never) run) <item:any>", None)])
_NO_CONDITION: Rules[None] = Rules(
    (it, None)
    for it in (
        "(remove|drop|delete|clear|forget) (the|its|that) condition [(from|on|of|for) <item:any>]",
        "(run|do|make) <item:any> [run] (regardless|either way|no matter what|unconditionally)",
    )
)


def conditional_commands(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    words = sentence.words
    if _OPENERS.isdisjoint(words) or not is_timely(words):
        return
    yield from islice(_splits(words, lexicon), _MOST_SPLITS)


def new_conditions(sentence: Sentence, _lexicon: Lexicon) -> Iterator[Frame]:
    """For "only if somebody is home", said of a schedule that there is already."""
    words = sentence.words
    if not {"condition", "regardless", "way", "matter", "unconditionally"}.isdisjoint(words):
        for slots, _ in _NO_CONDITION.matches(words):
            yield Frame(FrameKind.NEW_CONDITION, slots)
    for before, marker, after in _markers(words):
        if marker["check"] or marker["state"] or (not before and marker[0] == "if "):
            continue
        for slots, _ in _SKIPPED.matches(before) if not marker["unless"] else ():
            yield Frame(FrameKind.NEW_CONDITION, {**slots, "condition": after, "unless": True})
        before = before[1:] if before[:1] == ("only",) else before
        for slots, _ in _OF_A_SCHEDULE.matches(before) if before else [({}, None)]:
            negated = {"unless": True} if marker["unless"] else {}
            yield Frame(FrameKind.NEW_CONDITION, {**slots, "condition": after, **negated})


def _markers(words: Words) -> Iterator[tuple[Words, re.Match[str], Words]]:
    """Each place where a condition could start, with the words on either side of its marker."""
    at = 0 if not _OPENERS.isdisjoint(words) else len(words)
    while at < len(words) - 1:
        marker = _MARKER.match(" ".join(words[at : at + _LONGEST_MARKER]) + " ")
        size = len(marker[0].split()) if marker else 1
        after = words[at + size :]
        if marker and after and not (marker["state"] and _A_STATE.isdisjoint(after)):
            yield words[:at], marker, after
        at += size


def _splits(words: Words, lexicon: Lexicon) -> Iterator[Frame]:
    for before, marker, after in _markers(words):
        flags = {name: True for name in ("unless", "loose") if marker[name]}
        is_first = not before or lexicon.is_a_time(before)
        if marker["check"] and not is_first:
            continue
        for clause, rest in _before_a_command(after) if is_first else [(after, ())]:
            for condition, time in _less_a_time(clause, lexicon):
                slots = {"condition": condition, "command": (*before, *rest, *time), **flags}
                yield Frame(FrameKind.CONDITIONAL_COMMAND, slots | {"is_first": is_first})


def _before_a_command(words: Words) -> Iterator[tuple[Words, Words]]:
    """Each way to part "the garage is open, then close it". A comma is the likeliest place."""
    pauses = [at for at in range(1, len(words)) if pauses_after(words[at - 1])]
    verbs = [at for at in range(2, len(words) - 1) if words[at] in {*VERBS, "then", "and", "run"}]
    for at in dict.fromkeys((*pauses, *verbs)):
        lead = _IF_SO.match(" ".join(words[at:]))
        if rest := words[at + len(lead[0].split() if lead else ()) :]:
            yield words[:at], rest


def _less_a_time(words: Words, lexicon: Lexicon) -> Iterator[tuple[Words, Words]]:
    """The words without a time that ends them, and that time. "For 10 minutes" is not one."""
    ends = (it for it in time_spans(words, lexicon) if it.start and it.stop == len(words))
    for span in islice(ends, 2):
        time = words[span.start :]
        if not time_words.length(time_words.in_digits(time).removeprefix("for ")):
            yield words[: span.start], time
    yield words, ()
