"""Guesses for a watch: some way of asking to be told, and a condition."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from dobby.understanding.english.caveats import VERBS, has_a_caveat, has_a_time, is_hearsay
from dobby.understanding.english.time_words import NoSuchDate, in_digits
from dobby.understanding.english.watch_manner import manner_of
from dobby.understanding.english.words import Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import StartWatch
from dobby.understanding.parsers.grammar.condition_phrases import is_a_range
from dobby.understanding.resolve.hour_ranges import hours_in
from dobby.understanding.resolve.watch_requests import people_in
from dobby.understanding.rewording.attempt import (
    READ_IN_PART,
    Attempt,
    apart,
    guessed,
    spans_of,
    taken,
    without,
)
from dobby.understanding.rewording.conditions import condition_in
from dobby.understanding.rewording.reasons import is_a_statement, requests_in, says_while
from dobby.values.hours import Hours
from dobby.values.units import SECONDS
from dobby.watches.condition import Condition

_LEAST_LIKE, _LONGEST_HOURS, _LONGEST_ASKING = 0.35, 12, 14
_TO_BE_TOLD = {
    True: "tell me|let me know|i want to know|i would like to be told|send me a notification"
    "|give me a shout|i need an alert|get a warning|keep me posted|make sure i hear about it"
    "|flag it|drop me a line|sound the alarm|keep an eye on it and tell me|set up an alert"
    "|get in touch|wake me up|remind me|text me|buzz my phone|i should be notified|report it"
    "|watch it and warn me|keep tabs on it|bring it to my attention|yell at me|ping me|say so"
    "|get notified|message me|shout|i need to hear about it|check in with me|call me|nag me",
    False: "turn it on|turn it off|close it|lock it|set it to 70|start it|play some music|dim it"
    "|what happens|is it bad|what should i do|i hate it|i like it|it is annoying|do you know"
    "|i wonder|check|see|it beeps|tell me a joke|send an email|call a taxi|i get cold|it is fine",
}
_IF = re.compile(
    r"(if and when|if|whenever|when|once|as soon as|(any|every|each|next) ?time|in case"
    r"|in the event( that)?|the (moment|minute|second|instant)|should(?= the| any| some)) "
)
_OF = re.compile(
    r"(?<=alert )for |(?<=warning )for |(?<=watch )for |(?<=out )for "
    r"|(?<=flag )|(about|of|on(?= any)) "
)
_OPENS_THE_ASKING = frozenset({
    "tell", "let", "i", "we", "send", "give", "please", "can", "could", "notify", "alert", "warn",
    "ping", "text", "message", "shout", "then", "drop", "flag", "make", "remind", "wake",
})  # fmt: skip
_OF_TELLING = re.compile(
    r"\b(alert|watch|warn|notif|monitor|heads up|an eye|tabs"
    r"|(tell|ping|text|message|buzz) (me|us)"
    r"|(me|us) (know|posted|informed|updated|in the loop)|flag\b"
    r"|(want|need|like) to (know|hear)|i (find out|hear|know|am told))"
)
_AT_ONCE = re.compile(r"\b(right away|straight away|at once|immediately|asap|ever)\b")
_NOT_ONLY_COMMANDS = frozenset({"set", "make", "put", "add", "start"})
_DECLINES = re.compile(
    r"\b(dont|do not|never|not|no|(need|should|must)nt) (\w+ ){0,3}"
    r"(tell|warn|alert|notif|ping|text|know|need|want)"
    r"|\b(stop|quit|cancel|delete|any ?more|why|did you|didnt)\b"
)
_LIMIT = re.compile(
    r"\b(above|over|past|below|under|(more|less|higher|lower|warmer|hotter|colder) than) -?[\d.]+"
    r"( (%|percent|degrees|k?w|watts)(?!\w))?"
)
_NUMBER = re.compile(r"\d[\d.]*")
_HOURLY = re.compile(r"\d|night|noon|day|morning|evening|weekend")


def watches(attempt: Attempt) -> list[Candidate]:
    """A watch, if the sentence asks to be told and every word of time in it is bound."""
    words, once, news = manner_of(attempt.request.sentence.words)
    found = _of_a_condition(words, attempt)
    return [_in_this_manner(it, once=once, news=news) for it in found]


def _in_this_manner(candidate: Candidate, *, once: bool, news: bool) -> Candidate:
    watch = candidate.meaning.intent
    assert isinstance(watch, StartWatch)
    conditions = tuple(replace(it, once=once) for it in watch.conditions)
    watch = replace(watch, conditions=conditions, news=news or None)
    return replace(candidate, meaning=replace(candidate.meaning, intent=watch))


def _of_a_condition(whole: Words, attempt: Attempt) -> list[Candidate]:
    if not (_IF.search(text := " ".join(whole)) or _OF_TELLING.search(text)):
        return []
    words, hours = _without_hours(whole, attempt)
    # The shortest comes first, so that no reason is taken for part of the condition.
    for request, reasons in reversed(list(requests_in(words))):
        if says_while(reasons) or (has_a_time(reasons) and not is_a_statement(reasons)):
            continue
        for asking, condition in _halves(request):
            if not _asks_to_be_told(asking, attempt):
                continue
            elsewhere = (*asking, *reasons)
            subjects = [taken(elsewhere, it) for it in attempt.names_in(elsewhere)]
            if found := condition_in(_plainly(condition), subjects, attempt):
                return [_watch(found, hours, asking, condition, attempt)]
    return _of_a_limit(words, hours, attempt)


def _of_a_limit(words: Words, hours: Hours | None, attempt: Attempt) -> list[Candidate]:
    """For "the freezer must never go over 10, so warn me if it does", in any order."""
    text = " ".join(words)
    acts = VERBS.intersection(words) - _NOT_ONLY_COMMANDS
    if acts or not _OF_TELLING.search(text) or _DECLINES.search(text) or is_hearsay(words):
        return []
    names, limit = apart(attempt.names_in(words)), _LIMIT.search(in_digits(words))
    if "while" in words:
        return []
    if not (names and limit) or has_a_time(words) or len(_NUMBER.findall(in_digits(words))) > 1:
        return []
    condition = (*taken(words, *names), "is", *limit[0].split())
    found = condition_in(condition, [], attempt)
    return [_watch(found, hours, words, condition, attempt)] if found else []


def _watch(
    found: tuple[tuple[Condition, ...], Frame],
    hours: Hours | None,
    asking: Words,
    condition: Words,
    attempt: Attempt,
) -> Candidate:
    conditions = tuple(replace(it, hours=it.hours or hours) for it in found[0])
    watch = StartWatch(conditions, _told(asking, attempt), urgent="wake" in asking)
    return guessed(watch, Frame(FrameKind.WATCH, {"condition": condition}), READ_IN_PART, found[1])


def _plainly(words: Words) -> Words:
    return (
        tuple(_AT_ONCE.sub("", " ".join(words)).split())
        if _AT_ONCE.search(" ".join(words))
        else words
    )


def _without_hours(words: Words, attempt: Attempt) -> tuple[Words, Hours | None]:
    today = attempt.request.house.calendar.today
    spans = [
        span
        for span in spans_of(words, _LONGEST_HOURS)
        if _HOURLY.search(" ".join(said := taken(words, span)))
        and _are_hours(said, today)
        and not (span.start and is_a_range(words[: span.stop], span.start))
        and SECONDS.keys().isdisjoint(words[span.stop : span.stop + 1])  # "After 20 minutes."
        # The "on" of "left on at night" is the condition's.
        and not (said[0] == "on" and _are_hours(said[1:], today) and not said[1].endswith("s"))
    ]
    spans = apart(spans)
    hours = hours_in(taken(words, *spans), today) if spans else None
    return (without(words, *spans), hours) if hours else (words, None)


def _are_hours(words: Words, today: date) -> bool:
    try:
        return hours_in(words, today) is not None
    except NoSuchDate:  # "After 10" may be only the start of "after 10 pm".
        return False


def _halves(words: Words) -> Iterator[tuple[Words, Words]]:
    """Each way to part the words into the asking and the condition."""
    text = " ".join(words)
    for lead in [*_IF.finditer(text)][:2] or _OF.finditer(text):
        if lead.start() and text[lead.start() - 1] != " ":
            continue
        start, stop = len(text[: lead.start()].split()), len(text[: lead.end()].split())
        if start:
            yield words[:start], words[stop:]
        for at in range(stop + 2, len(words)):
            if pauses_after(words[at - 1]) or words[at] in _OPENS_THE_ASKING:
                yield (*words[:start], *words[at:]), words[stop:at]
    if words[0] in ("watch", "monitor") and "for" in words:  # "Watch the cellar for leaks."
        yield words[: words.index("for")], words[words.index("for") + 1 :]
    if not _IF.search(text):  # "Freezer above 10? Tell me."
        for at in range(2, len(words)):
            if pauses_after(words[at - 1]) and _OF_TELLING.search(" ".join(words[at:])):
                yield words[at:], words[:at]


def _asks_to_be_told(words: Words, attempt: Attempt) -> bool:
    words = attempt.part(words).sentence.words
    words = without(
        words, *apart([it for it in attempt.names_in(words) if words[it.start] != "alarm"])
    )
    acts = VERBS.intersection(words) - _NOT_ONLY_COMMANDS
    if not words or len(words) > _LONGEST_ASKING or acts or has_a_caveat(words):
        return False
    if _DECLINES.search(" ".join(words)):
        return False
    if words == ("know",):  # All that politeness leaves of "I would like to know".
        return True
    is_told, likeness = attempt.ranked(words, _TO_BE_TOLD)[0]
    return bool(_OF_TELLING.search(" ".join(words))) or (is_told and likeness >= _LEAST_LIKE)


def _told(asking: Words, attempt: Attempt) -> tuple[str, ...]:
    view = attempt.request.house.view
    people = (people_in((word,), view) or () for word in asking if word != "i")
    return tuple(dict.fromkeys(it for each in people for it in each)) or ("me",)
