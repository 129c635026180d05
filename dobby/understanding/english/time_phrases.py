"""The words that say when, taken apart. What they come to on the clock is for `resolve`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from dobby.schedules.timing import Sun
from dobby.understanding.english import date_phrases, time_words
from dobby.understanding.english.words import Words, words_of
from dobby.values.hours import EVERY_DAY, WEEKEND, WORKDAYS
from dobby.wording import say


@dataclass(frozen=True)
class When:
    """A time as it was said, before it is held against the clock. Lengths are in seconds."""

    delay: float | None = None
    lasts: float | None = None
    days: tuple[int, ...] = ()
    day: date | None = None
    weekly: bool = False  # The day was given by its name alone, so next week's would do.
    part: str | None = None
    clock: str | None = None
    sun: Sun | None = None
    offset: float = 0
    by: bool = False
    until: "When | None" = None
    irregular: bool = False  # Such as "every hour", which no schedule can keep.
    # These narrow `days`. With `every_weeks` and no `days`, it repeats on its first day's weekday.
    every_days: int = 1
    every_weeks: int = 1
    first: date | None = None
    last: date | None = None
    for_days: int | None = None  # In place of `last`, counted from its first firing.
    days_are_implied: bool = False  # Only a first or a last day said that it repeats.

    @property
    def is_now(self) -> bool:
        return self == When(lasts=self.lasts, until=self.until)

    @property
    def has_dates(self) -> bool:
        """Whether `days` alone would not say when it repeats."""
        is_bounded = self.first or self.last or self.for_days is not None
        return bool(is_bounded) or (self.every_days, self.every_weeks) != (1, 1)

    def on_the_days_of(self, other: "When") -> "When":
        """A copy that repeats as the other does."""
        return replace(
            self,
            days=other.days,
            every_days=other.every_days,
            every_weeks=other.every_weeks,
            first=other.first,
            last=other.last,
            for_days=other.for_days,
        )

    @property
    def has_a_time(self) -> bool:
        return bool(self.clock or self.sun or self.delay)


_PART = "(?P<part>morning|afternoon|evening|night)"
_SUN = {
    **{it.value: it for it in Sun},
    **dict.fromkeys(("sundown", "sun down", "sun set"), Sun.SUNSET),
    **dict.fromkeys(("sunup", "sun up", "sun rise"), Sun.SUNRISE),
    **dict.fromkeys(("dark", "nightfall"), Sun.DUSK),
    **dict.fromkeys(("daybreak", "first light"), Sun.DAWN),
}
_SUN_DOES = {
    **dict.fromkeys(("the sun sets", "the sun goes down"), Sun.SUNSET),
    **dict.fromkeys(("the sun rises", "the sun comes up"), Sun.SUNRISE),
    **dict.fromkeys(("it gets dark", "it gets dark out", "it gets dark outside"), Sun.DUSK),
    **dict.fromkeys(("it gets light", "it gets light out", "it gets light outside"), Sun.DAWN),
}
_SETS = {
    **dict.fromkeys(("day", "week"), EVERY_DAY),
    **dict.fromkeys(("weekday", "week day", "workday", "work day", "school day"), WORKDAYS),
    **dict.fromkeys(("weekend", "weekend day"), WEEKEND),
}
_ABOUT = "(?:about |around |roughly |exactly |like |approximately |approx |precisely |say |maybe )?"
_CORRECTS = re.compile(
    r"(?: (?:no|wait|sorry|actually|oops|(?:or )?rather|i meant?|scratch that|make (?:it|that)))+ "
)
_OTHER_WORDS = {
    re.compile(rf"\b(?:{said})\b"): meant
    for said, meant in {
        "tonite|2 nite": "tonight",
        "tmr|tmrw|tmw|tomoz": "tomorrow",
        "no later than|in time for": "by",
        "hold (?:off|on)(?: for)?|wait for": "wait",
        "wait (?:until|till|til)(?= the sun| it)": "when",
        r"wait (?:until|till|til)(?= (?:\d|half|quarter|noon|mid|sun[sru]|dusk|dark|dawn))": "at",
        "wait (?:until|till|til)": "",
        "once a (?:week on|week every)": "every",
        "once a day|on a daily basis": "every day",
        "the (?:sun is|suns) (?:going down|setting|down)|the sun has gone down": "the sun sets",
        "the (?:sun is|suns) (?:coming up|rising|up)": "the sun rises",
        "(?:it is|its|it starts) getting dark|(?:it is|its|it turns|it goes) dark": "it gets dark",
        "(?:when|once) (?:the (?:clock|time) (?:strikes|hits|says|is|reaches)|it (?:is|hits|turns"
        r"|gets to|reaches)|its)(?= \d+(?::\d\d| [ap] ?m| o ?clock)| noon| midnight)": "at",
        "up (?:until|till)|from now (?:until|till|til)": "until",
        "each and every": "every",
        "7 days a week|every day of the week|all week long": "every day",
        "every night of the week": "every night",
        "every week on|weekly on": "every",
        "week days": "weekdays",
        "week nights|work nights": "weeknights",
        "(?:starting|beginning) (?=at|in)|(?:right|promptly) (?=at)": "",
    }.items()
}
_DAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_DASHED = re.compile(
    rf"(?i)\b({_DAY})\s*[-–]\s*(?={_DAY})|(\d ?[ap]m|:\d\d)\s*[-–]\s*(?=\d)"
    r"|(?<![\d-])(\d\d?)\s*[-–]\s*(?=\d\d? ?[ap]m)"
)
_JOINTS = {"from": ("to", "until", "till", "til", "through", "thru"), "between": ("and",)}
_LONGEST_PIECE = 14
_OF_A_MOMENT = frozenset({"delay", "day", "weekly", "part", "clock", "sun", "offset", "by"})
_Found = dict[str, Any] | None


def undashed(text: str) -> str:
    """A dash is no word, and without it "mon-fri" would be two days."""
    if "-" not in text and "–" not in text:
        return text
    text = re.sub(r"(?i)(?<![\w-])m[-–]f\b", "mon-fri", text)
    return _DASHED.sub(lambda found: f"{found[1] or found[2] or found[3]} to ", text)


def when_in(text: str, today: date) -> When | None:
    return when_of(words_of(undashed(text)), today)


def when_of(words: Words, today: date) -> When | None:
    """None unless every word says when."""
    found = _as_corrected(time_words.in_digits(words), today)
    if not (found and (when := _as_a_whole(found, today))):
        return None
    starts = [when.delay is not None and not _is_in_days(when), when.clock or when.sun]
    days = [when.delay is not None, when.day, when.days]
    if (
        all(starts)
        or sum(map(bool, days)) > 1
        or (when.clock and when.sun)
        or (when.lasts and when.until)
    ):
        return None
    if when.delay and (when.clock or when.sun):
        return replace(when, delay=None, day=today + timedelta(seconds=when.delay))
    return when


def _as_a_whole(pieces: dict[str, Any], today: date) -> When | None:
    until = pieces.get("until")
    if until and until.day and pieces.keys() & {"days", "every_weeks"}:
        # In "every day until Friday at 7", the time is the start's, unless that has one.
        time = {it: getattr(until, it) for it in ("clock", "sun", "offset", "part")}
        if not until.has_a_time or pieces.keys().isdisjoint({"clock", "sun"}):
            rest = {key: it for key, it in pieces.items() if key != "until"}
            last = {"last": until.day, "last_is_weekly": until.weekly}
            pieces = {key: it for key, it in time.items() if it} | rest | last
    if not (found := date_phrases.settled(pieces, today)):
        return None
    if day := found.pop("until_day", None):
        found["until"] = When(day=day, weekly="last_is_weekly" in pieces)
    return When(**found)


def is_corrected(words: Words) -> bool:
    """Whether a time is taken back for another, as in "at 7, no, 8"."""
    return bool(_CORRECTS.search(" ".join(words)))


@lru_cache(maxsize=2048)
def _as_corrected(text: str, today: date) -> _Found:
    for pattern, meant in _OTHER_WORDS.items():
        text = pattern.sub(meant, text)
    text = re.sub(r"(?<=[a-z])/(?=[a-z])", " ", text)  # "Mon/wed/fri".
    said, *corrections = _CORRECTS.split(text, maxsplit=1)
    first = _pieces(tuple(said.split()), today)
    if not (first and corrections):
        return first
    meant = corrections[0].removesuffix(" instead")
    numbers = re.findall(r"\d[\d:.]*", said)
    if re.fullmatch(r"[\d:.]+", meant):
        return (
            _pieces(tuple(said.replace(numbers[0], meant).split()), today)
            if len(numbers) == 1
            else None
        )
    for way in (f"{said.split()[0]} {meant}", meant):
        if (second := _pieces(tuple(way.split()), today)) and second.keys() & first.keys():
            return first | second
    return None


def _is_in_days(when: When) -> bool:
    return bool(when.delay) and (when.delay or 0) % 86400 == 0 and (when.delay or 0) < 1e9


@lru_cache(maxsize=2048)
def _pieces(tokens: tuple[str, ...], today: date) -> _Found:
    if not tokens:
        return {}
    if span := _span(tokens, today):
        return span
    for end in range(min(len(tokens), _LONGEST_PIECE), 0, -1):
        text = " ".join(tokens[:end])
        first = next(filter(None, (read(text, today) for read in _READERS)), None)
        rest = _pieces(tokens[end:], today) if first else None
        if first and rest is not None and all(first.get(key, it) == it for key, it in rest.items()):
            return first | rest
    return None


def _span(tokens: tuple[str, ...], today: date) -> _Found:
    """A start and an end: "from 7 to 9", or "7pm to 9pm". A bare "10 to 9" is one time."""
    joints = _JOINTS.get(tokens[0], ())
    start = 1 if joints else 0
    if date_phrases.opens_with_two_dates(" ".join(tokens[start:])):
        return None
    for at in range(len(tokens) - 2, start, -1):
        is_after_a_clock = tokens[at - 1] in ("am", "pm") or ":" in tokens[at - 1]
        is_bare = not start and tokens[0][0].isdigit() and tokens[at] == "to" and is_after_a_clock
        if not (is_bare or tokens[at] in joints):
            continue
        if span := _pieces(("at", *tokens[start:at], "until", *tokens[at + 1 :]), today):
            return span
    return None


def _length(text: str) -> float | None:
    text = re.sub(rf"^{_ABOUT}(?:the next |another |only |a good )?", "", text)
    text = re.sub(r" (?:or so|only|tops|max|and no (?:more|longer))$", "", text)
    text = re.sub(r"^(?=(second|minute|hour|day|week)$)", "1 ", text)
    return time_words.length(text)


def _lengths(text: str, _today: date) -> _Found:
    delay = re.fullmatch(
        r"(?:in|after|wait) (.+?)(?: time| from now)?|(.+) (?:from now|later)", text
    )
    if delay and (seconds := _length(delay[1] or delay[2])) is not None:
        return {"delay": seconds}
    if text.startswith("for ") and (seconds := _length(text[4:])) is not None:
        return {"lasts": seconds}
    return None


def _clock(text: str, _today: date) -> _Found:
    found = re.fullmatch(
        rf"(?:(at|by|for|@|around|about) {_ABOUT})?(.+?)(?: sharp| on the dot| or so| ish)?", text
    )
    lead, clock = (
        (found[1], re.sub(r"^12 (?=noon|midnight)", "", found[2])) if found else (None, "")
    )
    is_military = lead == "at" and re.fullmatch(r"([01]\d|2[0-3])[0-5]\d", clock)
    if is_military or re.fullmatch(r"\d{3,4} [ap] ?m", clock):
        clock = re.sub(r"(\d\d)\b", r":\1", clock, count=1)
    is_plainly_one = re.search(r":|[ap] ?m$|clock|noon|midnight|midday|(half|quarter) past", clock)
    if time_words.times_of_day(clock) and (is_plainly_one or lead not in (None, "for")):
        return {"clock": clock} | ({"by": True} if lead == "by" else {})
    if lead in ("at", "by") and re.fullmatch(r"\d+:\d+( [ap] ?m)?|\d+ [ap] ?m", clock):
        raise time_words.NoSuchDate(say("There is no such time as {time}.", time=clock[:20]))
    return None


def _sun(text: str, _today: date) -> _Found:
    if (
        sun := _SUN_DOES.get(re.sub("^(when|once|as soon as|as) ", "", text))
        if text.startswith(("when", "once", "as"))
        else None
    ):
        return {"sun": sun}
    if found := re.fullmatch(r"(?:at )?(.+) (before|after|past) (.+)", text):
        sun, seconds = _SUN.get(found[3]) or _SUN_DOES.get(found[3]), _length(found[1])
        if sun and seconds is not None and seconds <= 12 * 3600:
            return {"sun": sun, "offset": -seconds if found[2] == "before" else seconds}
    found = re.fullmatch(r"(at|around|at around|for|by|every|each) (.+)", text)
    if found and found[2] in _SUN:
        days = {"days": EVERY_DAY} if found[1] in ("every", "each") else {}
        return {"sun": _SUN[found[2]], "by": found[1] == "by", **days}
    return None


def _days_in(text: str) -> tuple[int, ...] | None:
    """From "weekdays", "monday to thursday" or "tue and sat"."""
    text = re.sub(r"^(on )?(the )?", "", text)
    if days := _SETS.get(text.removesuffix("s")):
        return days
    numbers, is_a_range = list[int](), False
    for word in text.split():
        number = (
            time_words.weekday(word)
            if time_words.weekday(word) is not None
            else time_words.weekday(word.removesuffix("s"))
        )
        if number is not None:
            first = numbers[-1] + 1 if is_a_range else number
            numbers += [it % 7 for it in range(first, first + (number - first) % 7 + 1)]
        elif not (numbers and word in ("and", "to", "through", "thru")):
            return None
        is_a_range = word in ("to", "through", "thru")
    return (
        tuple(sorted(set(numbers)))
        if numbers and text.split()[-1] not in ("and", "to", "through", "thru")
        else None
    )


def _recurring(text: str, _today: date) -> _Found:
    text, *spared = re.split(
        r" (?:except(?: for)?|but not|but|bar|excluding|apart from|other than|not) ",
        text,
        maxsplit=1,
    )
    text = {
        "daily": "every day",
        "everyday": "every day",
        "nightly": "every night",
        "weeknights": "weekday nights",
        "on weeknights": "weekday nights",
        "every weeknight": "weekday nights",
        "during the week": "weekdays",
        **dict.fromkeys(("school nights", "on school nights"), "sunday to thursday nights"),
    }.get(text, text)
    found = re.fullmatch(
        r"(?:(?P<every>every(?: single)?|each|on all) |on |at (?=(?:the )?weekend)|from |in the"
        rf" (?=\w+s$))?(?P<days>.*?) ?(?:{_PART}(?P<many>s)?)?",
        text,
    )
    if not found or found["days"] == "week":
        return None
    days = _days_in(found["days"]) if found["days"] else EVERY_DAY if found["part"] else None
    is_plural = (
        found["many"]
        or found["days"].endswith("days")
        or (found["days"] and days and 1 < len(days) < 7)
    )
    less = _days_in(spared[0]) if spared else ()
    if not (days and (found["every"] or is_plural) and less is not None) or text == "days":
        return None
    left = tuple(it for it in days if it not in less)
    return {"days": left} | ({"part": found["part"]} if found["part"] else {}) if left else None


def _gaps(text: str, _today: date) -> _Found:
    return date_phrases.gaps(text, _days_in)


def _irregular(text: str, _today: date) -> _Found:
    every = r"(?:every|each) (?:(?:other|\d+|half an?|half|few) \w+|minute|hour|month|year)"
    return {"irregular": True} if re.fullmatch(f"{every}|hourly|monthly|yearly", text) else None


def _day(text: str, today: date) -> _Found:
    if found := re.fullmatch(
        rf"(?:for |later )?(?:(?P<today>this )|in the |at (?=night))?{_PART}", text
    ):
        return {"part": found["part"]} | ({"day": today} if found["today"] else {})
    if text in ("tonight", "tonights", "for tonight", "later tonight"):
        return {"day": today, "part": "night"}
    text = re.sub(r"^(for|later) |(?<=this )coming ", "", text)
    text = {"tomorrows": "tomorrow", "todays": "today"}.get(text, text)
    if day := time_words.day(text, today, ahead=True):
        is_named = time_words.weekday(text.removeprefix("on ")) is not None
        return {"day": day} | ({"weekly": True} if is_named else {})
    return None


def _until(text: str, today: date) -> _Found:
    first, *rest = text.split()
    if first not in ("until", "till", "til") or not rest:
        return None
    rest = rest[1:] if rest[0] == "the" and rest[-1] in time_words.PARTS_OF_DAY else rest
    ways = (tuple(rest), ("at", *rest), ("when", *rest))
    found = next(filter(None, (_pieces(it, today) for it in ways)), None)
    return {"until": When(**found)} if found and found.keys() <= _OF_A_MOMENT else None


_READERS: tuple[Callable[[str, date], _Found], ...] = (
    _clock,
    _sun,
    _recurring,
    _gaps,
    _irregular,
    _day,
    date_phrases.first_and_last,
    _lengths,
    _until,
)
