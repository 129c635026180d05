"""Guessing at a loose sentence about a kitchen timer, by putting it in the grammar's words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from dobby.understanding.english.time_words import is_of_time
from dobby.understanding.english.words import Words, stem, words_of
from dobby.understanding.frames import FrameKind
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import AskKitchenTimers, ChangeKitchenTimers, SetKitchenTimers
from dobby.understanding.parsers.grammar.kitchen_timer_phrases import (
    ALARM_NOUNS,
    NOUNS,
    TIMER_NOUNS,
    plain_words,
)
from dobby.understanding.parsers.templates import Template
from dobby.understanding.resolve.new_kitchen_timers import has_a_security_alarm, length_of, time_of
from dobby.understanding.rewording.attempt import READ_IN_PART, Attempt, guessed, spans_of, taken

_LONGEST_TIME = 9
_SLEEPS, _BEFORE_A_TIME = ("sleep", "nap", "up", "me", "awake"), ("past", "until", "till", "before")
_NO_LENGTH = (("a", "second"), ("a", "sec"), ("for", "a", "second"), ("for", "a", "sec"))
_LONGEST_NAME = 2
_THE, _ANY = "(the|my|our)", "[<rest:any>]"
_WHAT_FOR = Template(
    f"[<before:any>] ((a|an|{_THE}) <name:any> timer {_ANY}"
    f"|{_THE} <name:any> (is|are|need|needs|take|takes|has|have|went|goes|go) {_ANY}"
    f"|(for|about|check [on]|drain|flip|turn|stir|time|timing|take|get|put|putting) {_THE}"
    f" <name:any> [(in|on|out|off|for|so|and|please|will|would|can) {_ANY}])"
)
_IN_NO_NAME = NOUNS | {
    "a", "an", "the", "my", "our", "in", "on", "out", "off", "for", "so", "and", "of", "to", "up",
    "is", "are", "i", "me", "you", "it", "new", "quick", "little", "kitchen", "time", "clock",
    "please", "will", "would", "can", "next", "just",
}  # fmt: skip


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


_WAKES = _any_of(
    r"wak(?:e|ing) (?:me|us|up)|woken|(?:get|need|want|have) (?:me|us) up|(?:be|get|getting) up"
    r"|be awake|nap|snooze|oversleep|sleep (?:past|in|until|till|for)|out of bed"
)
_CALLS = _any_of(
    r"shout|holler|yell|buzz|beep|ding|chime|ping|nudge|count|counting|on the clock|timing|timed"
    r"|(?:ring|call|alert) (?:me|us)|time (?:me|us|it|the|my|this|that)|(?:is|are) up|make a noise"
    r"|keep (?:the )?time|start the clock|stopwatch"
)
_IS_ELSEWHERE = _any_of(
    r"smoke|fire|burglar|security|car|carbon|arm|armed|disarm|(?:my|his|her) phone|sleep timer"
    r"|if(?! you| possible| that)|whenever|unless|yesterday|last night|why|who|buy|remind\w*"
)
_COMMANDS = _any_of(r"turn|switch|off|dim|open|close|shut|lock|play|run|with")
_ASKS = _any_of(
    r"how (?:long|much|many|is|are)|left|remaining|to go|status|what time|when (?:is|does|will)"
    r"|^(?:is|are|did|have|has|any|what|which)|do (?:i|we) have|nearly|check"
)
_TAKES_OFF = _any_of(r"take|knock|shave|less|fewer|shorten|subtract|minus|reduce|shorter|earlier")
_ADDS = _any_of(
    r"add|more(?! timer)|extra|another(?! \w* ?(?:timer|alarm))|extend|longer|bump|later"
)
_MOVES = _any_of(r"change|move|instead|should be|meant|make (?:it|that|the|my)|push|shift|switch")
_SNOOZES = _any_of(r"snooze|not yet|lie in|let me sleep")
# In the order in which they are looked for.
_ACTIONS = {
    "resume": _any_of(r"resume|unpause|continue|carry on|going again|back on|unfreeze"),
    "restart": _any_of(r"restart|reset|start \w* ?\w* ?over|from the (?:top|start|beginning)"),
    "pause": _any_of(r"pause|hold|freeze|suspend"),
    "cancel": _any_of(
        r"cancel|delete|remove|scrap|ditch|kill|bin|rid of|forget(?! to)|clear|no need|call off"
        r"|(?:dont|not|no longer|wont) (?:be )?(?:need|needed|needing|want)|wipe|nix|lose"
    ),
    "stop": _any_of(
        r"stop|off|shut|silence|quiet|enough|hush|noise|racket|heard|i am (?:up|awake)"
    ),
}
_NEGATES = _any_of(r"dont(?! let| forget| want to)|do not|never|no (?:timer|alarm)|didnt|shouldnt")


def kitchen_timers(attempt: Attempt) -> list[Candidate]:
    words = plain_words(attempt.request.sentence.words)
    for kind, plainer in _rewordings(words, attempt):
        found = attempt.part(words_of(plainer)).read(kind)
        intent = found.intent if found else None
        is_about_some = isinstance(intent, AskKitchenTimers | ChangeKitchenTimers) and intent.timers
        if found and is_about_some:
            return [guessed(found.intent, found.frame, READ_IN_PART)]
        if found and isinstance(intent, SetKitchenTimers):
            return [guessed(_named(intent, words, attempt), found.frame, READ_IN_PART)]
    return []


def _named(intent: SetKitchenTimers, words: Words, attempt: Attempt) -> SetKitchenTimers:
    """A countdown takes the name of the one thing that the sentence says it is for."""
    (wanted,) = intent.wanted
    spans = (it["name"].words for it in _WHAT_FOR.matches(words))
    names = {it for it in spans if len(it) <= _LONGEST_NAME and all(map(_may_name, it))}
    longest = [it for it in names if not any(set(it) < set(other) for other in names)]
    if wanted.seconds is None or len(longest) != 1:
        return intent
    return replace(intent, wanted=(replace(wanted, name=attempt.request.sentence.quote(*longest)),))


def _may_name(word: str) -> bool:
    return word.isalpha() and word not in _IN_NO_NAME and not is_of_time(word)


def _rewordings(words: Words, attempt: Attempt) -> Iterator[tuple[FrameKind, str]]:
    text, has_a_noun = " ".join(words), not NOUNS.isdisjoint(words)
    timers, stems = attempt.request.context.timers, set(map(stem, words))
    names = (it.name for it in timers if it.name and stems >= set(map(stem, words_of(it.name))))
    name, rings = next(names, ""), any(it.is_ringing for it in timers)
    is_cued = has_a_noun or _WAKES.search(text) or _CALLS.search(text)
    if not (is_cued or name or rings) or _is_about_something_else(words, attempt):
        return
    before_a_noun = [it for it, after in pairwise(words) if after in NOUNS]
    if not name and attempt.names_in(tuple(before_a_noun)):  # Such as "the fan timer".
        return
    noun = "alarm" if TIMER_NOUNS.isdisjoint(words) and is_cued and not name else "timer"
    length, time = _length_in(words), _time_in(words, attempt)
    if has_a_noun or name or rings:
        plural = "s" if "all" in words or not {"timers", "alarms"}.isdisjoint(words) else ""
        item = f"the {name} {noun}{plural}" if has_a_noun or name else "it"
        changes = list(_changes(text, item, length, time))
        yield from ((FrameKind.KITCHEN_TIMER, it) for it in changes)
        if changes and not (_ACTIONS["stop"].search(text) and "go off" in text):
            return
    if not is_cued or _NEGATES.search(text):
        return
    if time and (not ALARM_NOUNS.isdisjoint(words) or _WAKES.search(text)):
        verb = "wake me" if _WAKES.search(text) else "set an alarm"
        yield FrameKind.NEW_KITCHEN_TIMER, f"{verb} {time}"
    if length:
        yield FrameKind.NEW_KITCHEN_TIMER, f"set a timer for {length}"


def _changes(text: str, item: str, length: str, time: str) -> Iterator[str]:
    if _SNOOZES.search(text):
        yield f"snooze {length}"
    elif _ASKS.search(text) and not length:
        yield f"when does {item} go off"
    elif length and _TAKES_OFF.search(text) and not re.search(r"takes? (about )?\d", text):
        yield f"take {length} off {item}"
    elif length and _ADDS.search(text):
        yield f"add {length} to {item}"
    elif (length or time) and _MOVES.search(text):
        yield f"change {item} to {length or time}"
    elif action := next((it for it, said in _ACTIONS.items() if said.search(text)), None):
        if action in ("cancel", "stop") and time:
            yield f"cancel {item} {time}"
        if action == "cancel" or not _NEGATES.search(text):
            yield f"{action} {item}"


def _is_about_something_else(words: Words, attempt: Attempt) -> bool:
    text = " ".join(words)
    is_the_houses = "the alarm" in text and has_a_security_alarm(attempt.request)
    if _IS_ELSEWHERE.search(text) or (is_the_houses and not _WAKES.search(text)):
        return True
    nounless = tuple(it for it in words if it not in NOUNS)
    return bool(_COMMANDS.search(text) or NOUNS.isdisjoint(words)) and bool(
        attempt.names_in(nounless)
    )


def _length_in(words: Words) -> str:
    """The one length of time among the words. Of two, neither is taken."""
    spans = [
        span
        for span in spans_of(words, _LONGEST_TIME)
        if len(span) > 1 and length_of(taken(words, span)) and taken(words, span) not in _NO_LENGTH
    ]
    if not spans or any(it.start >= spans[0].stop or it.stop <= spans[0].start for it in spans):
        return ""
    return f"{length_of(taken(words, spans[0])):.0f} seconds"


def _time_in(words: Words, attempt: Attempt) -> str:
    """The last time of day among the words, with any days that are said apart from it."""
    today = attempt.request.house.calendar.today
    words = tuple(
        "at" if word in _BEFORE_A_TIME and before in _SLEEPS else word
        for before, word in zip(("", *words), words, strict=False)
    )
    found = [
        (span, when)
        for span in spans_of(words, _LONGEST_TIME)
        if (when := time_of(taken(words, span), today)) and when.delay is None
    ]
    clocks = [(span, when) for span, when in found if when.has_a_time]
    if not clocks:
        return " ".join(taken(words, found[0][0])) if found else ""
    cue = next((at for at, it in enumerate(words) if it in NOUNS or it.startswith("wak")), 0)
    span, when = next((it for it in clocks if it[0].start > cue), clocks[0])
    days = (it for it, _ in found if it.stop <= span.start or it.start >= span.stop)
    other = next((it for it in days if time_of(taken(words, span, it), today)), range(0))
    return " ".join(taken(words, span) if when.day or when.days else taken(words, span, other))
