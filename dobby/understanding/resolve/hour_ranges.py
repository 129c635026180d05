"""The hours and days to which a watch is kept."""

import re
from datetime import date, time
from itertools import product

from dobby.understanding.english import time_words
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Words
from dobby.values.hours import EVERY_DAY, Hours
from dobby.wording import say

_NIGHT = (time(22), time(6))
_PARTS = {
    **dict.fromkeys(("at night", "overnight", "during the night", "in the night", "night"), _NIGHT),
    **dict.fromkeys(("while we are asleep", "while i am asleep", "while we sleep"), _NIGHT),
    **dict.fromkeys(("during the day", "in the daytime"), (time(8), time(18))),
    **dict.fromkeys(("in the morning", "morning"), (time(6), time(12))),
    **dict.fromkeys(("in the afternoon", "afternoon"), (time(12), time(18))),
    **dict.fromkeys(("in the evening", "evening"), (time(18), time(23))),
}


def hours_in(words: Words, today: date) -> Hours | None:
    words = words[2:] if words[:2] == ("any", "time") else words
    words = (
        words[1:] if words[:1] == ("only",) else words[:-1] if words[-1:] == ("only",) else words
    )
    for at in range(len(words) + 1):
        for span, days in ((words[:at], words[at:]), (words[at:], words[:at])):
            when = when_of(days, today) if days else When(days=EVERY_DAY)
            if not (when and when.days) or when != When(days=when.days, part=when.part):
                continue
            ends = (
                _ends(time_words.in_digits(span), when.part)
                if span
                else _PARTS.get(when.part or "", (time.min, time.min))
            )
            if ends and words:
                return Hours(*ends, when.days)
    return None


def _ends(text: str, part: str | None) -> tuple[time, time] | None:
    if (text in _PARTS and " " in text) or text == "overnight":
        return _PARTS[text]
    if found := re.fullmatch(r"(after|past|before) (.+)", text):
        match _read(found[2], part):
            case [at] if found[1] == "before":
                return time.min, at
            case [at]:
                return at, _NIGHT[1] if at >= time(18) or at < _NIGHT[1] else time.min
            case [_, _]:
                raise NoSuchDate(say("Say am or pm with that hour."))
    found = re.fullmatch(r"(?:between |from )?(.+) (?:and|to|until|till) (.+)", text)
    pairs = list(product(_read(found[1], part), _read(found[2], None))) if found else []
    if len(pairs) > 2:
        raise NoSuchDate(say("Say am or pm with those hours."))
    return min(pairs, key=_length, default=None)


def _read(text: str, part: str | None) -> list[time]:
    if found := re.fullmatch(r"(.+) (?:at|in the) (morning|afternoon|evening|night)", text):
        text, part = found[1], found[2]
    if re.fullmatch(r"\d\d:\d\d(:\d\d)?", text) and not part:
        return time_words.on_a_24_hour_clock(text)
    return time_words.times_of_day(text, part)


def _length(ends: tuple[time, time]) -> int:
    start, end = (it.hour * 60 + it.minute for it in ends)
    return (end - start) % 1440
