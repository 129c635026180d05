"""The words for a reminder's time: a schedule's, a date that recurs, or a homecoming."""

import re
from dataclasses import dataclass, field, replace
from datetime import date

from dobby.understanding.english import time_words
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.words import Words

_LAST_DAY = 31
_A_LEAP_YEAR_BEGINS = date(2000, 1, 1)
_OTHER_WORDS = {
    re.compile(rf"\b(?:{said})\b"): meant
    for said, meant in {
        r"tom+or+ow|tomm?orr?w|tomoro|tomor|2 morrow|2 moro": "tomorrow",
        r"(?:at |around )?lunch ?time|(?:at|around) lunch": "at noon",
        r"first thing(?: in the morning)?": "in the morning",
        r"(?:this|at the|over the) weekend": "on saturday",
        r"by(?= (?:today|tonight|tomorrow|[a-z]{3,6}day)\b)": "",
        r"this arvo": "this afternoon",
        r"minuts|minuets|mintues|minues|mints": "minutes",
        r"^next week$": "in 7 days",
        r"(?:in )?a fortnight": "in 14 days",
        r"^(?:at )?(?=\d+ (?:in the|at night|tonight|tomorrow|this ))": "at ",
        r"(?<=[a-z]{3})(?<!around)(?<!about)(?<!half)(?<!past)(?<!every)(?<!for)(?<!the)"
        r"(?<=day|row|ght|ing|ays) (?=\d\d?(?: \d\d)?$)": " at ",
    }.items()
}
_EACH = r"(?:every|each)(?: single)?"
_NTH = (
    r"(?:on )?(?:the )?(?:(?P<day>\d\d?) (?:st|nd|rd|th)|(?P<word>first|last|start|end))(?: day)?"
)
_MONTHLY = (
    re.compile(rf"(?:at )?{_NTH} (?:of )?(?:{_EACH} month|monthly)"),
    re.compile(rf"(?:{_EACH} month|monthly|once a month) {_NTH}"),
    re.compile(rf"{_EACH} {_NTH} of the month"),
)
_WEEKLY = re.compile(rf"\b(?:{_EACH} week|weekly|once a week)\b")
_YEARLY = re.compile(rf"{_EACH} year|yearly|annually")
_DATE = re.compile(
    r"(?:on )?(?:the )?(?:\d\d?(?: (?:st|nd|rd|th))? (?:of )?[a-z]{3,}"
    r"|(?!at )[a-z]{3,} (?:the )?\d\d?(?: (?:st|nd|rd|th))?)"
)
_HOME = r"(?:back home|at home|home|back|in|to the house|through the door|in the door)"
_CROSSING = re.compile(
    r"(?:(?P<every>(?:every|each) time|whenever)|when|once|as soon as|after|as|(?:the )?next time"
    r"|the (?:moment|minute|second)) (?P<who>\w+?)(?: is| am| are| have| has)?(?: next)? "
    rf"(?:(?:(?:gets?|got|getting|comes?|arrives?|returns?|walks?|reach(?:es)?) )?{_HOME}"
    r"(?: from (?:the )?\w+)?|arrives?|returns?"
    r"|(?P<leaving>(?:leaves?|leaving)(?: home| the house)?(?: for \w+)?|(?:go|goes|heads?) out))"
    r"(?= |$)|(?:on|upon) (?:my )?(?:arrival|(?:arriving|getting|coming) home)"
)


@dataclass(frozen=True)
class ReminderTime:
    """A reminder's time as it was said. It may leave the hour open."""

    when: When = field(default_factory=When)
    day_of_month: int | None = None
    month: int | None = None
    crosser: str | None = None  # The word for whoever is to come home or leave.
    leaving: bool = False
    every_time: bool = False
    early: float = 0  # It comes this many seconds before that time.

    @property
    def is_exact(self) -> bool:
        return self.when.has_a_time or self.crosser is not None

    @property
    def recurs(self) -> bool:
        when = self.when
        return (
            bool(when.days or when.has_dates or when.irregular or self.day_of_month)
            or self.every_time
        )


def reminder_time_of(words: Words, today: date) -> ReminderTime | None:
    """None unless every word says when."""
    text = time_words.in_digits(words)
    for pattern, meant in _OTHER_WORDS.items():
        text = pattern.sub(meant, text)
    if weekly := _WEEKLY.search(text):
        return _weekly(_without(weekly), today)
    found, rest = _crossing(text) or _monthly(text) or _yearly(text) or (ReminderTime(), text)
    if not rest.strip():
        return found if found != ReminderTime() else None
    when = when_of(tuple(rest.split()), today)
    if when is None or when.lasts or when.until:
        return None
    is_dated = when.day or when.days or when.delay
    if (found.day_of_month and is_dated) or (found.crosser and when.days):
        return None
    return replace(found, when=when)


def _without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"


def _crossing(text: str) -> tuple[ReminderTime, str] | None:
    if not (found := _CROSSING.search(text)):
        return None
    time = ReminderTime(
        crosser=found["who"] or "i", leaving=bool(found["leaving"]), every_time=bool(found["every"])
    )
    return time, re.sub(r"\bafter (?=\d)", "at ", _without(found))


def _weekly(rest: str, today: date) -> ReminderTime | None:
    when = when_of(tuple(rest.split()), today) if rest.strip() else When()
    if when is None or when.lasts or when.until or when.delay:
        return None
    if when.day:
        when = replace(when, days=(when.day.weekday(),), day=None, weekly=False)
    return ReminderTime(when if when.days else replace(when, irregular=True))


def _monthly(text: str) -> tuple[ReminderTime, str] | None:
    for found in filter(None, (pattern.search(text) for pattern in _MONTHLY)):
        day = int(found["day"] or (1 if found["word"] in ("first", "start") else _LAST_DAY))
        if 1 <= day <= _LAST_DAY:
            return ReminderTime(day_of_month=day), _without(found)
    return None


def _yearly(text: str) -> tuple[ReminderTime, str] | None:
    yearly = _YEARLY.search(text)
    dated = _DATE.search(_without(yearly)) if yearly else None
    if dated and (day := time_words.day(dated[0], _A_LEAP_YEAR_BEGINS, ahead=True)):
        return ReminderTime(day_of_month=day.day, month=day.month), _without(dated)
    return None
