"""From a request for a timer or an alarm to its length or its time, its name and its room."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from itertools import chain, dropwhile

from dobby.understanding.english.time_phrases import When, undashed, when_of
from dobby.understanding.english.time_words import in_digits, is_of_time, length
from dobby.understanding.english.words import ARTICLES, QUOTES, Sentence, Words, numbers_at, stem
from dobby.understanding.frames import Frame, FrameKind, Interpretation, PartKind
from dobby.understanding.intents import (
    Confirm,
    FixedReply,
    RunCommands,
    RunLater,
    RunScene,
    WhichDevice,
)
from dobby.understanding.parsers.grammar.kitchen_timer_phrases import NOUNS, plain_words
from dobby.understanding.parsers.templates import Slots
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.alarm_times import in_the_morning
from dobby.understanding.resolve.request import Group, Request
from dobby.understanding.resolve.sleepers import sleepers_in
from dobby.understanding.timer_intents import SetKitchenTimers, WantedTimer
from dobby.values.units import SECONDS
from dobby.wording import say

_ONE_AT_A_TIME = say("Ask for the timer and the command one at a time. I did nothing.")
_LONGEST_TIME, _LONGEST_NAME, _MOST_AT_ONCE = 12, 4, 4
_LONGEST_PURPOSE = 8
_OTHER_REQUESTS = (("announce",), ("broadcast",))
_MORE = frozenset({"more", "another", "extra", "additional", "further", "longer", "an"})
_LEADS = ("for", "of", "to", "from", "in", "at", "on", "with", "lasting")
_DAYS_AND_SUN = frozenset({
    "weekday", "workday", "weeknight", "daily", "everyday", "nightly", "sunrise", "sunset", "dawn",
    "dusk", "now", "sharp", "clock", "long", "quarter",
})  # fmt: skip
_BEGINNINGS = frozenset({
    "a", "an", "every", "each", "next", "this", "by", "after", "about", "around",
    "couple", "another", "school", "during",
})  # fmt: skip
_RECURRING = frozenset({"daily", "recurring", "repeating", "weekly", "regular"})
_NO_NAME = frozenset({"kitchen", "cooking", "new", "quick", "me", "us", "it", *_RECURRING})
# A sentence with one of these in place of a name is about something else, or is no request.
_IN_NO_NAME = frozenset({
    "not", "dont", "no", "never", "if", "when", "whenever", "unless", "until", "how", "what", "why",
    "is", "are", "was", "were", "did", "does", "cancel", "delete", "remove", "pause", "resume",
    "snooze", "skip", "you", "i", "we", "but", "or", "then", "instead", "every", "at", *NOUNS,
})  # fmt: skip
_IN_NO_LEADING_NAME = frozenset({
    "a", "an", "to", "for", "on", "off", "in", "of", "and", "stop", "set", "arm", "disarm", "turn",
    "change", "move", "add", "reset", "restart", "start", "check", "show", "list", "any", "all",
    "test", "silence", "clear", "kill", "extend", "that", "this", "your", "smoke", "fire",
    "security", "house", "car", "false", "buy", "me", "disable", "enable", "dismiss", "burglar",
    *ARTICLES,
})  # fmt: skip


def length_of(words: Words, *, bare_is_minutes: bool = False) -> float | None:
    """Seconds, from "for another ten minutes" or "90 secs"."""
    if words[:1] == ("an",) and words[1:2] in (("extra",), ("additional",)):
        words = words[1:]
    kept = [it for it in words if it not in _MORE or it == "an"]
    kept = kept[1:] if kept[:1] in (["for"], ["of"], ["from"], ["to"], ["lasting"]) else kept
    kept = kept[1:] if kept[:1] in (["about"], ["like"], ["exactly"], ["around"]) else kept
    text = in_digits(tuple(kept[:-1] if kept[-1:] == ["long"] else kept))
    ways = [text, f"1 {text}", text.removeprefix("a ")]
    if text.rpartition(" ")[2].isdecimal():  # "Two minutes thirty".
        ways.append(f"{text} minutes" if bare_is_minutes and " " not in text else f"{text} seconds")
        ways = ways if bare_is_minutes or " min" in text else ways[:-1]
    return next((it for it in map(length, ways) if it is not None), None)


def asks_for_more(words: Words) -> bool:
    return not (_MORE - {"an"}).isdisjoint(words)


def time_of(words: Words, today: date) -> When | None:
    """When an alarm is for, from "for 6:30 on weekdays" or "7am"."""
    said = ("at", *words[1:]) if words[:1] in (("for",), ("to",), ("by",)) else words
    when = when_of(words, today) or when_of(said, today)
    if when is None and words[:1] == ("for",):  # "For weekdays at 6:30".
        when = when_of(words[1:], today)
    if when is None and "for" in words[1:]:  # "Tomorrow for 7".
        when = when_of(tuple("at" if it == "for" else it for it in words), today)
    return replace(when, by=False) if when and not (when.lasts or when.until) else None


def new_timers(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    if (plain := undashed(request.sentence.original)) != request.sentence.original:
        return request.part(Sentence.of(plain)).read(FrameKind.NEW_KITCHEN_TIMER)
    for frame in frames:
        if "length" in frame.slots:
            seconds = length_of(frame.slots["length"])
            title = frame.slots.get("title", "")
            wanted = [WantedTimer(seconds=seconds, name=title)] if seconds is not None else None
        else:
            if _is_beside_a_command(frame.slots["words"], request):
                return Interpretation(FixedReply(_ONE_AT_A_TIME), frame)
            wanted = _several(frame.slots["words"], request)
        if not wanted or request.sentence.doubtful or _arms_the_house(wanted[0], request):
            continue
        name = Sentence.of(wanted[0].name)
        if _is_a_command(name, request):
            return _for_later(name, wanted[0], request)
        names_a_device = bool(name.words) and request.targets.names_devices(name.words)
        later = request.read(Group.FOR_LATER) if names_a_device else None
        if not (later and isinstance(later.intent, RunLater)):
            could_be_armed = _names_the_alarm(request.sentence.words) and has_a_security_alarm(
                request
            )
            setting = SetKitchenTimers(tuple(wanted), names_a_device or could_be_armed)
            return Interpretation(setting, frame)
    return None


def completed(asked: SetKitchenTimers, words: Words, request: Request) -> SetKitchenTimers | None:
    """With the length or the time that Dobby asked for."""
    calendar = request.house.calendar
    for at, wanted in enumerate(asked.wanted):
        if wanted.seconds is not None:
            continue
        is_a_countdown = not (wanted.is_an_alarm or wanted.when)
        if (seconds := length_of(words, bare_is_minutes=is_a_countdown)) is not None:
            filled = replace(wanted, seconds=seconds, when=None)
        else:
            said = ("at", *words[1:]) if words[0] == "for" else words
            when = schedule_timing.answered(wanted.when or When(), said, calendar.today)
            if not (when := when or time_of(words, calendar.today)):
                continue
            filled = replace(wanted, when=when)
        return replace(asked, wanted=(*asked.wanted[:at], filled, *asked.wanted[at + 1 :]))
    return None


def _several(words: Words, request: Request, most: int = _MOST_AT_ONCE) -> list[WantedTimer] | None:
    """One request, or some that are joined by "and". A later one may say "one" for "timer"."""
    noun = next((stem(it) for it in words if it in NOUNS), None)
    joints = [at for at, word in enumerate(words) if word == "and"] if noun and most > 1 else []
    for at in joints:
        singular = tuple(stem(it) if it in NOUNS else it for it in words[:at])
        if words[-1] in SECONDS and any(numbers_at(singular[-1:], 0)):  # "5 and 20 seconds".
            singular = (*singular, words[-1])
        if not ((first := _one(singular, request)) and (first.seconds or first.when)):
            continue
        if _is_one_time(words, at, request):
            continue
        rest = _with_its_noun(words[at + 1 :], str(noun))
        if (others := _several(rest, request, most - 1)) and (others[0].seconds or others[0].when):
            first = _on_the_same_days(others[-1], first)
            return [first, *(_on_the_same_days(first, it) for it in others)]
    return [one] if (one := _one(words, request)) else None


def _with_its_noun(words: Words, noun: str) -> Words:
    """Such as "timer for 20 minutes", from "one for 20 minutes" or "20 minutes"."""
    if not NOUNS.isdisjoint(words):
        return words
    words = tuple(dropwhile(("another", "one").__contains__, words)) if "for" in words else words
    return (noun, *words) if words[:1] in (("for",), ("at",)) else (noun, "for", *words)


def _is_one_time(words: Words, joint: int, request: Request) -> bool:
    """Whether "and" is within a time, as in "an hour and ten minutes"."""
    today = request.house.calendar.today
    spans = (words[start:end] for start in range(joint) for end in range(joint + 2, len(words) + 1))
    is_descending = "hour" in map(stem, words[:joint]) or "second" in map(stem, words[joint:])
    return any(
        (length_of(it) is not None and (is_descending or "half" in it)) or time_of(it, today)
        for it in spans
        if len(it) <= _LONGEST_TIME
    )


def _on_the_same_days(first: WantedTimer, other: WantedTimer) -> WantedTimer:
    if not (first.when and other.when) or other.when.day or other.when.days:
        return other
    return replace(other, when=replace(other.when, day=first.when.day, days=first.when.days))


def _one(words: Words, request: Request) -> WantedTimer | None:
    for rest, room in _without_a_room(words, request):
        for untimed, said in _without_a_time(rest):
            for frame in request.frames(PartKind.UNTIMED_TIMER, untimed):
                sleepers = sleepers_in(frame.slots, request.house.view)
                is_named_for_them = sleepers and "sleepers" not in frame.slots
                name = "" if is_named_for_them else _name(frame.slots, request)
                if name is None or sleepers is None:
                    continue
                if wanted := _timed(frame.slots, said, words, request):
                    return replace(wanted, name=name, room=room, sleepers=sleepers)
    return None


def _without_a_room(words: Words, request: Request) -> Iterator[tuple[Words, str | None]]:
    house = request.house.view.house
    for at in (at for at, word in enumerate(words) if word == "in"):
        for end in range(min(len(words), at + 5), at + 1, -1):
            named = " ".join(it for it in words[at + 1 : end] if it not in ARTICLES)
            if room := request.context.room if named == "here" else house.room_key(named):
                yield (*words[:at], *words[end:]), room
    yield words, None


def _without_a_time(words: Words) -> Iterator[tuple[Words, Words]]:
    """What is left and what was taken, for each one or two spans that could say when."""
    timely = [at for at, word in enumerate(words) if _may_be_of_time(word)]
    spans = [
        range(start, end + 1)
        for end in timely
        for start in range(max(0, end + 1 - _LONGEST_TIME), end + 1)
        if NOUNS.isdisjoint(words[start : end + 1])
        and _may_begin_a_time(words[start])
        and not (_is_within_a_clock(words, start - 1) or _is_within_a_clock(words, end + 1))
    ]
    spans.sort(key=len, reverse=True)
    pairs = [(one, other) for one in spans for other in spans if one.stop < other.start]
    pairs.sort(key=lambda it: len(it[0]) + len(it[1]), reverse=True)
    for cut in chain(((it,) for it in spans), pairs[:60], [()]):
        left = tuple(word for at, word in enumerate(words) if not any(at in it for it in cut))
        yield left, tuple(words[at] for span in cut for at in span)


def _is_within_a_clock(words: Words, at: int) -> bool:
    """Whether this is the colon of "6:30", at which no time may be cut."""
    around = words[at - 1 : at + 2] if at > 0 else ()
    return len(around) == 3 and around[1] == ":" and (around[0] + around[2]).isdecimal()


def _may_be_of_time(word: str) -> bool:
    return word != "a" and (
        is_of_time(word) or is_of_time(word[:-1]) or stem(word) in _DAYS_AND_SUN
    )


def _may_begin_a_time(word: str) -> bool:
    return word in _LEADS or word in _BEGINNINGS or _may_be_of_time(word)


def _timed(slots: Slots, said: Words, whole: Words, request: Request) -> WantedTimer | None:
    is_an_alarm = "alarm" in slots
    if not said:
        is_a_request = whole[0] not in NOUNS | ARTICLES and "timed" not in slots
        is_plain = "title" not in slots or not {"a", "an"}.isdisjoint(whole)
        is_plain |= not (
            is_an_alarm
            or "title" not in slots
            or request.targets.names_devices(slots["title"].words)
        )
        return WantedTimer(is_an_alarm) if is_a_request and is_plain else None
    if (seconds := length_of(said, bare_is_minutes=not is_an_alarm)) is not None:
        is_bare = len(said) == 1 and any(numbers_at(said, 0)) and whole[-1] != said[0]
        return (
            None
            if is_bare or (said[0] == "to" and len(said) == 2)
            else WantedTimer(seconds=seconds)
        )
    today = request.house.calendar.today
    when = time_of(said, today) or (time_of(("at", *said), today) if is_an_alarm else None)
    if when is None or "length" in slots:
        return None
    if when.delay is not None and not is_an_alarm:
        return WantedTimer(seconds=when.delay)
    if not (when.has_a_time or is_an_alarm):
        return None
    if (
        not is_an_alarm
        and said[0] == "for"
        and when == When(clock=when.clock)
        and said[-1].isdecimal()
    ):
        return WantedTimer()  # "For 1:30" could be minutes, hours or a time of day.
    if not _RECURRING.isdisjoint(whole) and not when.days and when.delay is None:
        days = (when.day.weekday(),) if when.day else tuple(range(7))
        when = replace(when, day=None, weekly=False, days=days)
    return WantedTimer(
        is_an_alarm=True, when=in_the_morning(when) if "wakes" in slots or "my" in whole else when
    )


def _name(slots: Slots, request: Request) -> str | None:
    """Empty if it has none, and None if those words can be no name."""
    if "title" not in slots:
        return ""
    words = tuple(it for it in slots["title"].words if it not in QUOTES)
    if "is_given" in slots:
        return request.sentence.quote(words) if words else None
    sentence = request.sentence.words
    nouns = [at for at, it in enumerate(plain_words(sentence)) if it in NOUNS]
    is_leading = bool(words and nouns) and _place_of(words[0], sentence) < nouns[-1]
    while not is_leading and words[:1] and words[0] in (*ARTICLES, "a", "an", "some"):
        words = words[1:]
    is_unfit = (
        len(words) > (_LONGEST_NAME if is_leading else _LONGEST_PURPOSE)
        or not _IN_NO_NAME.isdisjoint(words)
        or (is_leading and not _IN_NO_LEADING_NAME.isdisjoint(words))
        or any(_says_when(it) for it in words if it not in _RECURRING)
    )
    if is_unfit or not words or words[0] == "and":
        return None
    return "" if _NO_NAME.issuperset(words) else request.sentence.quote(words)


def _place_of(word: str, words: Words) -> int:
    return next((at for at, it in enumerate(words) if it is word), 0)


def _says_when(word: str) -> bool:
    return word not in ("a", "morning", "night") and (
        is_of_time(word) or stem(word) in _DAYS_AND_SUN
    )


def _is_beside_a_command(words: Words, request: Request) -> bool:
    """Whether "and" joins a whole request for a timer to a command, for now or for then."""
    joints = [at for at, word in enumerate(words[:-1]) if word == "and" and words[at + 1] != "then"]
    halves = [(words[:at], words[at + 1 :]) for at in joints]
    for timer, other in chain(halves, (it[::-1] for it in halves)):
        rest = request.sentence.with_words(other)
        if not NOUNS.isdisjoint(other):
            continue
        if other[:1] in _OTHER_REQUESTS or _is_a_command(rest, request):
            wanted = _one(timer, request)
            return bool(wanted and (wanted.seconds or wanted.when))
    return False


def _is_a_command(name: Sentence, request: Request) -> bool:
    found = request.part(name).read(Group.FOR_NOW) if len(name.words) > 1 else None
    return bool(found and isinstance(found.intent, RunCommands | RunScene | WhichDevice | Confirm))


def _for_later(command: Sentence, wanted: WantedTimer, request: Request) -> Interpretation | None:
    """A timer "for 10 minutes to turn off the fan" is a schedule, and rings nothing."""
    if wanted.seconds is None:
        return None
    later = Sentence.of(f"{command.text} in {wanted.seconds:.0f} seconds")
    return request.part(later).read(Group.FOR_LATER)


def _arms_the_house(wanted: WantedTimer, request: Request) -> bool:
    """Where there is one to arm, "set the alarm" is for a clock only with "for" and a time."""
    words = request.sentence.words
    is_for_a_time = wanted.when is not None and "for" in words
    return _names_the_alarm(words) and has_a_security_alarm(request) and not is_for_a_time


def has_a_security_alarm(request: Request) -> bool:
    return any(it.type == "alarm" for it in request.house.view.house.devices.values())


def _names_the_alarm(words: Words) -> bool:
    at = words.index("alarm") if "alarm" in words else -1
    is_a_clock = "clock" in words or "wake" in words
    return at > 0 and words[at - 1] in ("the", "our") and not is_a_clock
