"""Lengths of time, times of day and dates, as people say them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time, timedelta
from functools import lru_cache

from dobby.understanding.english.words import Words, numbers_at
from dobby.values.failures import Failure
from dobby.values.locale import shown_date
from dobby.values.units import SECONDS
from dobby.wording import say
from dobby.wording.figures import figure

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SHORT_DAYS = {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_MONTH_NUMBERS = {it: n for n, name in enumerate(_MONTHS, 1) for it in (name, name[:3], name[:4])}
_AMOUNTS = {
    "a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "a half": 0.5, "half": 0.5, "a couple of": 2,
    "a couple": 2, "couple of": 2, "a quarter of an": 0.25, "quarter of an": 0.25,
    "a quarter": 0.25, "quarter": 0.25, "3 quarters of an": 0.75, "3 quarters": 0.75,
    "couple": 2, "1 half": 0.5, "half of an": 0.5, "a full": 1, "a whole": 1,
}  # fmt: skip
_LENGTH = re.compile(
    rf"(?:and )?(\d+(?:\.\d+)?|{'|'.join(sorted(_AMOUNTS, key=len, reverse=True))}) "
    rf"(?:more |full |whole )?({'|'.join(SECONDS)})(?: and a (half|quarter))?(?: |$)"
)
# "2½" arrives as a 21, a fraction slash that no keyboard has, and a 2.
_FRACTION = re.compile(
    r"(?<![\d./])(?:(\d{1,4}) (?:and )?(?:a )?|(\d{1,4})(?=\d ?⁄))?([13]) ?[/⁄] ?([24])"
    r"(?: of)?(?: an?)?(?= [a-z])"
)
_BARE_MINUTES = re.compile(r"\b(h|hrs?|hours?) (?:and )?([0-5]?\d)$")
_LONGEST = 1e10  # Seconds: past every limit, and still a date.
_LONGEST_PERIOD = 10  # Words.
_CLOCK = re.compile(
    r"(?:(?P<offset>half|(?:a )?quarter|\d\d?(?: minutes)?) "
    r"(?P<way>past|after|to|before|(?<=quarter )(?:till?|of)) |(?P<half_past>half ))?"
    r"(?P<hour>\d\d?|noon|midday|midnight)"
    r"(?:(?:[:. ]| (?:oh|o) (?=\d\b))(?P<minute>\d\d|(?<=[oh] )\d)(?::(?P<second>\d\d))?)?"
    r"(?: o ?clock)?(?: ish)?(?: (?P<half>[ap]) ?m)?"
)
# The hours that each part of a day settles a bare "7" into. A night runs past midnight.
PARTS_OF_DAY = {"morning": (1, 12), "afternoon": (12, 19), "evening": (16, 24), "night": (18, 30)}

_OF_TIME = frozenset(
    {*SECONDS, *PARTS_OF_DAY, "today", "tonight", "tomorrow", "yesterday", "overnight", "ago"}
    | {"weekend", "month", "year", "noon", "midday", "midnight", "oclock", "am", "pm", "half"}
    | {"fortnight", "christmas", "xmas", "halloween"}
    | {"far", "st", "nd", "rd", "th"}
)


class NoSuchDate(Failure):
    """Some words were read as a date or a time that does not exist, or cannot be used."""


@lru_cache(maxsize=1024)  # Each span of a sentence is tried as several kinds of time.
def in_digits(words: Words) -> str:
    """The words as one string, with "six thirty" as "6 30" and "6 : 30" as "6:30"."""
    said, at = [], 0
    while at < len(words):
        number, end = max(numbers_at(words, at), key=lambda it: it[1], default=(None, at + 1))
        as_typed = number is None or (end == at + 1 and words[at][-1].isdigit())
        said.append(words[at] if as_typed or number is None else figure(number))
        at = end
    return re.sub(r" ?([:/]) ?", r"\1", " ".join(said))


@lru_cache(maxsize=4096)
def is_of_time(word: str) -> bool:
    """Whether a time could end with this word."""
    is_a_date = weekday(word) is not None or word in _MONTH_NUMBERS
    return is_a_date or word in _OF_TIME or any(numbers_at((word,), 0))


def period_spans(words: Words) -> Iterator[tuple[Words, Words]]:
    """Each span that could be a period, the longest first, with the words that it leaves."""
    ends = [at + 1 for at, word in enumerate(words) if is_of_time(word)][::-1]
    for size in range(min(_LONGEST_PERIOD, len(words)), 0, -1):
        for at in (end - size for end in ends if end >= size):
            yield words[at : at + size], (*words[:at], *words[at + size :])


def length(text: str) -> float | None:
    """Seconds, from "an hour and a half" or "1 h 30 m"."""
    text = _BARE_MINUTES.sub(r"\1 \2 minutes", _FRACTION.sub(_as_a_decimal, text))
    text = re.sub(r"^(\d+) and a quarter\b", r"\1.25", re.sub(r"^(?=hour and )", "1 ", text))
    seconds, at = 0.0, 0
    while at < len(text) and (found := _LENGTH.match(text, at)):
        amount = _AMOUNTS.get(found[1]) or float(found[1])
        seconds, at = (
            seconds + (amount + _AMOUNTS.get(found[3], 0)) * SECONDS[found[2]],
            found.end(),
        )
    return min(seconds, _LONGEST) if text and at == len(text) else None


def _as_a_decimal(fraction: re.Match[str]) -> str:
    return str(int(fraction[1] or fraction[2] or 0) + int(fraction[3]) / int(fraction[4]))


def times_of_day(text: str, part: str | None = None) -> list[time]:
    """Two for a bare "7", unless the part of the day settles it. None if it is no time."""
    if not (found := _CLOCK.fullmatch(text)):
        return []
    named = {"noon": 12, "midday": 12, "midnight": 0}.get(found["hour"])
    hour = int(found["hour"]) if named is None else named
    minute, second = int(found["minute"] or 0), int(found["second"] or 0)
    if hour > (12 if found["half"] else 23) or minute > 59 or second > 59:
        return []
    if found["half"]:
        hours = [hour % 12 + 12 * (found["half"] == "p")]
    elif named is not None or hour > 12 or found["hour"].startswith("0"):
        hours = [hour]
    else:
        first, last = PARTS_OF_DAY.get(part or "", (0, 24))
        hours = [it % 24 for it in range(first, last) if it % 12 == hour % 12]
    offset = found["offset"] or ("half" if found["half_past"] else "0")
    minutes = 30 if offset == "half" else 15 if "quarter" in offset else int(offset.split()[0])
    minutes = minute + (minutes if found["way"] in (None, "past", "after") else -minutes)
    return [time(*divmod((it * 60 + minutes) % 1440, 60), second) for it in hours]


def on_a_24_hour_clock(text: str) -> list[time]:
    return [it for it in times_of_day(text) if it.hour == int(text.partition(":")[0])]


def is_a_month(word: str) -> bool:
    return word in _MONTH_NUMBERS


def weekday(word: str) -> int | None:
    names = (at for at, name in enumerate(WEEKDAYS) if word in (name, name[:3]))
    return next(names, _SHORT_DAYS.get(word))


def day(text: str, today: date, *, ahead: bool) -> date | None:
    """A bare weekday or date is the nearest one in that direction, which may be today."""
    way = 1 if ahead else -1
    text = re.sub(r"^(on )?(the )?", "", text)
    fixed = {
        "today": 0,
        "yesterday": -1,
        "tomorrow": 1,
        "day before yesterday": -2,
        "day after tomorrow": 2,
    }
    if text in fixed:
        return today + timedelta(fixed[text])
    if ago := re.fullmatch(r"(\d{1,4}) days? ago", text):
        return today - timedelta(int(ago[1]))
    if ahead and (found := re.fullmatch(r"next week (?:on )?(\w+)|(\w+) (?:of )?next week", text)):
        number = weekday(found[1] or found[2])
        return None if number is None else today + timedelta(7 - today.weekday() + number)
    if ahead and (nth := re.fullmatch(r"(\d\d?) (?:st|nd|rd|th)", text)):
        days_ahead = (today + timedelta(it) for it in range(62))
        return next((it for it in days_ahead if it.day == int(nth[1])), None)
    which, _, name = text.rpartition(" ")
    if (number := weekday(name)) is not None and which in ("", "this", "last", "next"):
        way = {"last": -1, "next": 1}.get(which, way)
        days = (number - today.weekday()) * way % 7
        return today + timedelta(way * (days or 7 * (which in ("last", "next"))))
    return _dated(text, today, way)


def _dated(text: str, today: date, way: int) -> date | None:
    if iso := re.fullmatch(r"(20\d\d) (\d\d?) (\d\d?)", text):
        years, month, number = [int(iso[1])], int(iso[2]), int(iso[3])
    else:
        nth, name, year = (
            r"(?:the )?(?P<day>\d\d?)(?: (?:st|nd|rd|th))?",
            r"(?P<month>[a-z]+)",
            r"(?: (?P<year>20\d\d))?",
        )
        found = re.fullmatch(f"{nth} (?:of )?{name}{year}", text) or re.fullmatch(
            f"{name} {nth}{year}", text
        )
        if not found or found["month"] not in _MONTH_NUMBERS:
            return None
        years = (
            [int(found["year"])] if found["year"] else [today.year + way * it for it in range(9)]
        )
        month, number = _MONTH_NUMBERS[found["month"]], int(found["day"])
    for each in years:
        with suppress(ValueError):
            if (date(each, month, number) - today).days * way >= 0 or len(years) == 1:
                return date(each, month, number)
    if not 0 < month < 13:
        raise NoSuchDate(say("There is no {day} of month {month}.", day=number, month=month))
    month_name = shown_date(date(today.year, month, 1), "MMMM")
    raise NoSuchDate(say("There is no {day} {month}.", day=number, month=month_name))
