"""The words that say how far apart the days of a schedule are, and which are its first and last.

Each reader takes one piece of a time, and gives fields of a `When`.
"""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from dobby.understanding.english import time_words
from dobby.understanding.english.words import Words
from dobby.values.hours import EVERY_DAY

Fields = dict[str, Any]

_PART = "morning|afternoon|evening|night"
_DAILY = rf"(?:day|(?P<part>{_PART}))s?"
_COUNTS = {
    "other": 2, "second": 2, "couple of": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6,
    "seventh": 7, "tenth": 10,
}  # fmt: skip
_EVERY_SO_MANY = re.compile(
    rf"(?:once )?(?:every|each) (?P<count>{'|'.join(_COUNTS)}|\d{{1,6}})(?: (?:nd|rd|th))?"
    r" (?P<what>.+)"
)
_OTHER_WORDS = {
    re.compile(said): meant
    for said, meant in {
        r"^(on )?alternat(e|ing) ": "every other ",
        r"^(fortnightly|bi ?weekly|(every|each|once a|once every) fortnight)$": "every 2 weeks",
        r"^(1|a) day on (and )?(1|a) day off$": "every other day",
        r"^once in (\d+ (days|weeks))$": r"every \1",
        r"^every 48 hours$": "every 2 days",
        r"^every 72 hours$": "every 3 days",
    }.items()
}
_FROM = (
    "(?:starting|beginning|commencing|start|effective)(?: from| on| with)?|from|as of|as from"
    "|first (?:day|time|one)(?: is| on)?"
)
_THROUGH = (
    "(?:until|till|til|up to) and including|through (?:to|until)|through|thru|up to"
    "|(?:ending|finishing|stopping|stop|ends?) (?:on|after|with|at)|ending"
    "|last (?:day|time)(?: is)?"
)
_UNTIL = "until|till|til"
_FEASTS = {
    "christmas": "25 december", "christmas day": "25 december", "xmas": "25 december",
    "christmas eve": "24 december", "boxing day": "26 december", "halloween": "31 october",
    "new years eve": "31 december", "new years day": "1 january", "new years": "1 january",
    "new year": "1 january",
}  # fmt: skip
_ENDS = frozenset({"until", "until_day", "lasts"})
_DAYS_IN = {"week": 7, "fortnight": 14, "month": 30}


def gaps(text: str, weekdays_in: Callable[[str], tuple[int, ...] | None]) -> Fields | None:
    """From "every other day", "every 3 weeks" or "alternate Saturday mornings"."""
    for pattern, meant in _OTHER_WORDS.items():
        text = pattern.sub(meant, text)
    if not (found := _EVERY_SO_MANY.fullmatch(text)):
        return None
    count, what = _COUNTS.get(found["count"]) or int(found["count"]), found["what"]
    if daily := re.fullmatch(_DAILY, what):
        return {"days": EVERY_DAY, "every_days": count} | _part_in(daily)
    if what in ("week", "weeks"):
        return {"every_weeks": count}
    named = re.fullmatch(rf"(?P<days>.+?)(?: (?P<part>{_PART})s?)?", what)
    # "Every other weekday" and "every third Friday" may each mean two things.
    is_plain = found["count"] in ("other", "second", "2") and not re.match("w(eek|ork) ?day", what)
    if named and is_plain and (days := weekdays_in(named["days"])):
        return {"days": days, "every_weeks": count} | _part_in(named)
    return None


def first_and_last(text: str, today: date) -> Fields | None:
    """From "starting Monday", "through 3 January", "from 1 to 14 June" or "for the next 5 days"."""
    text = re.sub("^(?:and|but) (?:only )?|^only ", "", text)
    found = re.fullmatch(rf"(?:{_FROM}) (.+?)(?: on| onwards?)?", text)
    if found and (first := _first_day(found[1], today)):
        return {"first": first}
    if found := re.fullmatch(rf"({_THROUGH}|{_UNTIL}) (.+?)( inclusive)?", text):
        # A plain "until Friday" may be the end of a command, which `When` tells from the rest.
        is_plain = found[1] in _UNTIL.split("|") and not found[3]
        if last := _last_day(found[2], today, whole=found[1] in ("through", "thru")):
            return {"until_day" if is_plain else "last": last} | _named(found[2])
    return two_dates(text, today) or _whole_period(text, today) or _so_many_days(text)


def with_a_last_day(words: Words) -> Words:
    """Rewords "until Sunday" so that it can only be the last day, and takes no hour after it."""
    ends = [at for at, word in enumerate(words) if re.fullmatch(_UNTIL, word)]
    if not ends or words[-1] in time_words.PARTS_OF_DAY:
        return words
    return (*words[: ends[-1] + 1], "and", "including", *words[ends[-1] + 1 :])


def opens_with_two_dates(text: str) -> bool:
    """Whether it starts as "20 to 27 December" does, which could pass for two hours."""
    found = re.match(r"\d\d? [a-z]+ (?:the )?\d\d? (?:(?:st|nd|rd|th) )?(?:of )?([a-z]+)", text)
    return bool(found and time_words.is_a_month(found[1]))


def settled(found: Fields, today: date) -> Fields | None:
    """The fields of all the pieces, with what only the whole can tell. None if they are at odds."""
    found = dict(found)
    needs_days, may_be_a_length, is_weekly = (
        found.pop(it, False) for it in ("needs_days", "may_be_a_length", "last_is_weekly")
    )
    repeats = "days" in found or "every_weeks" in found
    if needs_days and not repeats:
        return None
    if "day" in found and found.keys() & {"every_days", "every_weeks"} and "first" not in found:
        day = found.pop("day")  # "Every two weeks on Monday", or "every other day from tomorrow".
        is_a_weekday = found.pop("weekly", False) and "days" not in found
        found |= {"days": (day.weekday(),)} if is_a_weekday else {"first": day}
    is_of_a_time = not found.keys().isdisjoint({"clock", "sun"})
    has_an_end = not found.keys().isdisjoint({"until", "lasts"})
    if "for_days" in found and not (
        repeats or has_an_end or (is_of_a_time and not may_be_a_length)
    ):
        found["lasts"] = found.pop("for_days") * 86400.0
    if "until_day" in found and (repeats or has_an_end or ("first" in found and is_of_a_time)):
        found["last"] = found.pop("until_day")
    if is_weekly and "first" in found and "last" in found:
        found["last"] = found["first"] + timedelta((found["last"] - found["first"]).days % 7)
    elif is_weekly and found.get("last") == today:
        found["last"] = today + timedelta(7)
    is_bounded = not found.keys().isdisjoint({"last", "for_days"})
    if "first" in found and not (repeats or is_bounded) and found.keys() & _ENDS:
        found["day"] = found.pop("first")  # "From Friday at 5 until Sunday" is one stretch.
    if not repeats and (is_bounded or "first" in found):
        if "day" in found and "first" not in found:
            found["first"] = found.pop("day")
            found.pop("weekly", None)
        found |= {"days": EVERY_DAY, "days_are_implied": True}
    return None if "last" in found and "for_days" in found else found


def two_dates(text: str, today: date) -> Fields | None:
    """From "20 to 27 December", or "between tomorrow and Friday"."""
    found = re.fullmatch(rf"(?:from |between )?(.+?) (?:to|and|{_UNTIL}|through|thru) (.+)", text)
    if not found or (" and " in text and not text.startswith("between ")):
        return None
    start, end = found.groups()
    if _named(start) and _named(end):
        return None  # "Monday to Friday" is every week.
    if re.fullmatch(r"(the )?\d\d?( (st|nd|rd|th))?", start) and re.match(r"(the )?\d", end):
        month = re.search(r"[a-z]{3,}( \d{4})?$", end)  # "From the 1st to the 14th of June."
        start = f"{start} {month[0]}" if month else start
    first, last = _first_day(start, today), _last_day(end, today, whole=True)
    if not (first and last):
        return None
    if first > last:
        begun = _first_day(start, last - timedelta(364))
        if begun and begun <= today and not (_named(start) or _named(end)):
            return {"first": begun, "last": last}  # It is under way.
        last = _last_day(end, first, whole=True)
    return {"first": first, "last": last}


def _whole_period(text: str, today: date) -> Fields | None:
    found = re.fullmatch(
        r"(?:(?P<whole>all(?: of| through)?|throughout|(?:for )?the (?:rest|whole) of)"
        r"|for|in|during)? ?(?P<period>.+?)(?: only| long)?",
        text,
    )
    if not found or not (period := period_in(found["period"], today)):
        return None
    if found["period"] == text and " " not in text:
        return None  # A month's name alone may be part of a date, or another word.
    fields = {"first": max(period[0], today), "last": period[1]}
    return fields if found["whole"] else fields | {"needs_days": True}


def _so_many_days(text: str) -> Fields | None:
    found = re.fullmatch(
        r"(?:for |over )?(?P<next>the (?:next|coming) )?(?:(?P<count>\d{1,4}|a|a couple of) )?"
        rf"(?:(?P<unit>week|fortnight|month)s?|{_DAILY})"
        r"(?P<in_a_row> in a row| running| straight)?",
        text,
    )
    if not (found and (text.startswith("for ") or found["next"] or found["in_a_row"])):
        return None
    if not (found["count"] or (found["next"] and found["unit"])):
        return None
    count = {"a": 1, None: 1, "a couple of": 2}.get(found["count"]) or int(found["count"])
    fields = {"for_days": count * _DAYS_IN.get(found["unit"], 1)} | _part_in(found)
    is_each_day = found["next"] or found["in_a_row"] or found["part"]
    return fields if is_each_day else fields | {"may_be_a_length": True}


def period_in(text: str, today: date) -> tuple[date, date] | None:
    """The first and last days of "next week", "this weekend", "the month" or "June"."""
    if found := re.fullmatch(r"(?:(this|the|next) )?(week|weekend|month|year)", text):
        is_next = found[1] == "next"
        if found[2] == "year":
            return date(today.year + is_next, 1, 1), date(today.year + is_next, 12, 31)
        if found[2] == "month":
            return _month_of(_month_of(today)[1] + timedelta(1) if is_next else today)
        monday = today + timedelta(7 * is_next - today.weekday())
        return monday + timedelta(5 if found[2] == "weekend" else 0), monday + timedelta(6)
    if not time_words.is_a_month(re.sub(r" 20\d\d$", "", text)):
        return None
    first = time_words.day(f"1 {text}", today.replace(day=1), ahead=True)
    return _month_of(first) if first else None


def day_in(text: str, today: date) -> date | None:
    """A date, a weekday, or a feast that falls on one date each year."""
    text = re.sub(r"^(on )?(the )?|(?<=this )coming ", "", text)
    text = {"tonight": "today", "now": "today"}.get(text, text)
    return time_words.day(_FEASTS.get(text, text), today, ahead=True)


def _first_day(text: str, today: date) -> date | None:
    if (delay := re.fullmatch(r"in (.+)", text)) and (seconds := time_words.length(delay[1])):
        is_in_days = seconds % 86400 == 0 and seconds < 1e9
        return today + timedelta(seconds=seconds) if is_in_days else None
    period = period_in(re.sub(r"^(the )?(start|beginning) of |^in ", "", text), today)
    return max(period[0], today) if period else day_in(text, today)


def _last_day(text: str, today: date, *, whole: bool) -> date | None:
    """With `whole`, as in "through June", a period counts to its end and not to its start."""
    found = re.fullmatch(r"(?:the )?end of (.+)", text)
    period = period_in(found[1] if found else text, today)
    if period and not (found or whole):
        return period[0] if period[0] > today else period[1]
    return period[1] if period else day_in(text, today)


def _month_of(day: date) -> tuple[date, date]:
    first = day.replace(day=1)
    return first, (first + timedelta(31)).replace(day=1) - timedelta(1)


def _named(text: str) -> Fields:
    """Marks a day that is given by its name alone, since next week's would do as well."""
    is_named = time_words.weekday(text.removeprefix("on ")) is not None
    return {"last_is_weekly": True} if is_named else {}


def _part_in(found: re.Match[str]) -> Fields:
    return {"part": found["part"]} if found["part"] else {}
