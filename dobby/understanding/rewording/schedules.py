"""Guesses for a command with a time: the time is read exactly, and only the command is guessed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dobby.understanding.english import time_words
from dobby.understanding.english.caveats import has_a_caveat, has_a_time
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.words import Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import Confirm, RunCommands, RunLater, RunScene, WhichDevice
from dobby.understanding.parsers.grammar.timed_phrases import is_timely
from dobby.understanding.resolve import timed_commands
from dobby.understanding.resolve.request import Group
from dobby.understanding.rewording.attempt import (
    READ_IN_PART,
    Attempt,
    apart,
    guessed,
    spans_of,
    taken,
    without,
)
from dobby.understanding.rewording.command_forms import plain_forms, with_it_named
from dobby.understanding.rewording.reasons import is_a_statement, requests_in
from dobby.understanding.work_limit import spend

_LONGEST_TIME, _MOST_GUESSED = 12, 2
_STEPS_TO_READ_A_WORD_OF_TIME, _STEPS_TO_READ_A_LENGTH = 15, 15
_ASKS = re.compile(r"(is|are|was|were|did|does|do (i|we|you)|has|why|what|when|how|who|should i)\b")
_NEVER_DONE = frozenset({"unlock", "disarm"})  # No other command is offered in their place.
# Words that go with a time and add nothing to it.
_IDLE = re.compile(
    r"\b(from now on|going forward|that (day|morning|evening|night)|automatically|always|again"
    r"|(on|with) a timer|(this|the|just) once|starting|sharp)\b|^(and )?then\b|\b(and|then)$"
)
# The end of a timed command, which its length implies.
_AND_THEN_OFF = re.compile(
    r" (and then|and|then) ((turn|switch|shut|put) (it |them )?)?(back )?"
    r"(off|stop( it| them)?|back)$"
)
# A habit, a change to a time that is set already, something that happened, or an alarm clock.
_NO_REQUEST = re.compile(
    r"\b(usually|normally|often|sometimes|used to|tends? to|typically|generally|takes|took)\b"
    r"|\b(earlier|sooner|reschedule|postpone)\b|\b(came|went|was|were|ran|had)\b"
    r"|\b(levels?|notch(es)?|steps?|points?)$"
    r"|\b(his|her|their)\b|^(set|make|create|add)( up| me)? (an|my|a \w+) alarm\b"
)


def schedules(attempt: Attempt) -> list[Candidate]:
    """A schedule or a timed command, if every word of time in the sentence is bound."""
    words = attempt.request.sentence.words
    if not is_timely(words) or timed_commands.is_partly_for_now(attempt.request):
        return []
    words = _with_then_spelt_out(words, attempt)
    cuts = [
        (with_it_named(request, reasons, attempt), reasons)
        for request, reasons in requests_in(words)
        if is_timely(request) and not _ASKS.match(" ".join(attempt.part(request).sentence.words))
    ]
    for request, reasons in cuts:
        if found := _held_to(reasons, _read(request, attempt), attempt):
            return found
    if found := _around_a_reason(words, attempt):
        return found
    for request, reasons in _likeliest(cuts, attempt):
        found = _guessed(request, attempt) or _pair(request, attempt)
        if found := _held_to(reasons, found, attempt):
            return found
    return []


def _around_a_reason(words: Words, attempt: Attempt) -> list[Candidate]:
    """For "lamp on, I won't be long, so turn it off in ten minutes": two halves of one request."""
    ends = [at for at in range(2, len(words)) if pauses_after(words[at - 1])]
    if not ends:
        return []
    first = words[: ends[0]]
    for second, reasons in requests_in(words[ends[0] :]):
        if is_timely(reasons):
            continue
        found = attempt.part((*first, "and", *second)).read(FrameKind.TIMED_PAIR)
        if found and isinstance(found.intent, RunLater):
            return [guessed(found.intent, found.frame, READ_IN_PART, *found.parts)]
    return []


def _with_then_spelt_out(words: Words, attempt: Attempt) -> Words:
    """For "we're back at six, so have it on by then": the time moves to the request."""
    if words[-1] != "then" and words[-2:] != ("that", "time"):
        return words
    if len(spans := times_in(words, attempt)) not in (1, 2):
        return words
    rest = without(words, *spans)
    rest = rest[: -1 if rest[-1] == "then" else -2]
    said = taken(words, *spans)
    if rest[-1:] == ("by",):
        said = tuple("by" if it == "at" else it for it in said)
    rest = rest[:-1] if rest[-1:] in (("by",), ("for",), ("at",)) else rest
    stop = spans[-1].stop - sum(map(len, spans))
    return (*rest[:stop], ";", *rest[stop:], *said)


def times_in(words: Words, attempt: Attempt) -> list[range]:
    """The longest spans that say when."""
    today = attempt.request.house.calendar.today
    found: list[range] = []
    for span in spans_of(words, _LONGEST_TIME) if is_timely(words) else ():
        is_apart = all(span.stop <= it.start or it.stop <= span.start for it in found)
        if is_apart and is_timely(said := taken(words, span)):
            spend(_STEPS_TO_READ_A_WORD_OF_TIME * len(span))
            found += [span] if when_of(said, today) else []
    return apart(found)


def length_in(words: Words) -> range | None:
    """The longest span that is a length of time, with no word to lead it."""
    for span in spans_of(words, _LONGEST_TIME):
        spend(_STEPS_TO_READ_A_LENGTH)
        if time_words.length(time_words.in_digits(taken(words, span))):
            return span
    return None


def _likeliest(cuts: list[tuple[Words, Words]], attempt: Attempt) -> list[tuple[Words, Words]]:
    """The shortest cuts that name a device, and then the longest, since a reason may name it."""
    naming = [cut for cut in reversed(cuts) if attempt.names_in(cut[0])]
    return list(dict.fromkeys([*naming[:_MOST_GUESSED], *cuts[:1]]))


def _read(words: Words, attempt: Attempt) -> list[Candidate]:
    """What the grammar makes of the words, wherever in them the time is."""
    found = attempt.part(words).read(Group.FOR_LATER)
    if found and isinstance(found.intent, RunLater):
        later = replace(found.intent, what=_unasked(found.intent.what), unsure=False)
        return [guessed(later, found.frame, READ_IN_PART, *found.parts)]
    for rest, frame, when in _without_the_time(words, attempt):
        for way in plain_forms(rest, when, attempt):
            found = timed_commands.command_in(attempt.part(way))
            if found and isinstance(found.intent, RunCommands | RunScene | WhichDevice | Confirm):
                later = RunLater(_unasked(found.intent), when)
                return [guessed(later, frame, READ_IN_PART, *found.frames)]
    return []


def _unasked(
    what: RunCommands | RunScene | WhichDevice | Confirm,
) -> RunCommands | RunScene | WhichDevice | Confirm:
    """The guess is itself the question."""
    if isinstance(what, Confirm) and isinstance(what.intent, RunCommands | RunScene):
        return what.intent
    return what


def _guessed(words: Words, attempt: Attempt) -> list[Candidate]:
    if not _NEVER_DONE.isdisjoint(words):
        return []
    for rest, frame, when in _without_the_time(words, attempt):
        if found := [
            guessed(RunLater(what, when), frame, it.confidence, *it.meaning.frames)
            for it in attempt.guess_command(" ".join(rest))
            if isinstance(what := it.meaning.intent, RunCommands | RunScene | WhichDevice)
        ]:
            return found
    return []


def _pair(words: Words, attempt: Attempt) -> list[Candidate]:
    """For "fire up the fountain at seven and off at nine"."""
    for frame in attempt.part(words).frames(FrameKind.TIMED_PAIR):
        start = frame.slots["first"]
        for first in (_read(start, attempt) or _guessed(start, attempt))[:1]:
            if isinstance(later := first.meaning.intent, RunLater) and frame.slots["second"]:
                both = timed_commands.followed_by(later, attempt.part(frame.slots["second"]))
                if isinstance(both, RunLater):
                    return [guessed(both, frame, first.confidence)]
    return []


def _without_the_time(words: Words, attempt: Attempt) -> Iterator[tuple[Words, Frame, When]]:
    """The command that is left, with the frame and the time. None is left with a caveat in it."""
    words = attempt.part(words).sentence.words
    spans = times_in(words, attempt)
    # The "on" of "fan on Monday" is the command's as well.
    shorter = [it[1:] if words[it.start] == "on" else it for it in spans]
    for cut in dict.fromkeys((tuple(shorter), tuple(spans))):
        rest, said = without(words, *cut), taken(words, *spans)
        if length := length_in(rest):
            is_a_wait = _is_a_wait(rest, length, attempt)
            said = (*said, "in" if is_a_wait else "for", *taken(rest, length))
            rest = rest[length.stop :] if is_a_wait else without(rest, length)
        rest = tuple(_IDLE.sub("", " ".join(rest)).split())
        when = when_of(said, attempt.request.house.calendar.today)
        if _NO_REQUEST.search(" ".join(rest)):
            continue
        if when and (when.lasts or when.until):
            rest = tuple(_AND_THEN_OFF.sub("", " ".join(rest)).split())
        if when and rest and not has_a_caveat(rest) and not is_timely(rest):
            yield rest, Frame(FrameKind.TIMED_COMMAND, {"command": rest, "when": said}), when


def _is_a_wait(words: Words, length: range, attempt: Attempt) -> bool:
    """Whether it is as in "ten minutes, then close it", with nothing asked for before it."""
    is_joined = words[length.stop : length.stop + 1] in (("and",), ("then",))
    return is_joined and not attempt.names_in(words[: length.start])


def _held_to(reasons: Words, found: list[Candidate], attempt: Attempt) -> list[Candidate]:
    """The candidates, with any day that the reasons give. None if a time is left over."""
    spans, today = times_in(reasons, attempt), attempt.request.house.calendar.today
    if not spans:
        return [] if has_a_time(reasons) and not is_a_statement(reasons) else found
    given = when_of(taken(reasons, *spans), today)
    if given is None or has_a_time(without(reasons, *spans)):
        return []
    return [
        replace(it, meaning=replace(it.meaning, intent=replace(later, when=when)))
        for it in found
        if isinstance(later := it.meaning.intent, RunLater)
        and (when := _with_its_day(later.when, given, is_today=given.day == today))
    ]


def _with_its_day(when: When, given: When, *, is_today: bool) -> When | None:
    if when.has_a_time:  # In "they come at 7, so start it at 6", the reason's hour is its own.
        given = When(day=given.day, days=given.days, weekly=given.weekly, part=given.part)
    if given != When(day=given.day, days=given.days, weekly=given.weekly, part=given.part):
        return None
    if not (given.day or given.days):  # "It's cold in the morning" names no day.
        return when if when.part or not when.clock else replace(when, part=given.part)
    if when.is_now or when.delay:
        return when if is_today or given.days else None  # "It's noisy every night" is a habit.
    if when.day or when.days:
        is_same = (when.day, when.days) == (given.day, given.days)
        return replace(when, part=when.part or given.part) if is_same else None
    part = when.part or given.part
    return replace(when, day=given.day, days=given.days, weekly=given.weekly, part=part)
