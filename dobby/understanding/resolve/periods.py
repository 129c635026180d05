"""Household periods, such as "last night" and "since Tuesday", on the house's clock."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property

from dobby.understanding.english import time_words
from dobby.understanding.english.words import Words
from dobby.understanding.work_limit import spend
from dobby.values.locale import Locale
from dobby.values.periods import Period

_HOURS = {"morning": (5, 12), "afternoon": (12, 18), "evening": (18, 24), "night": (20, 31)}
_FURTHEST = 100 * 366 * 86400
_LEADS = re.compile(r"^(so far |(in|on|over|during|for|within) )?(the )?| so far$")


@dataclass(frozen=True)
class Calendar:
    """The present moment on the house's clock, from which periods are counted."""

    now: datetime
    locale: Locale

    @cached_property
    def today(self) -> date:
        return self.locale.date(self.now)

    def period(self, words: Words, *, ahead: bool = False) -> Period | None:
        spend(80)
        return self._read(time_words.in_digits(words), ahead)

    def _read(self, text: str, ahead: bool) -> Period | None:
        text = _LEADS.sub("", text)
        if text.startswith("since "):
            start = self._read(text[6:], ahead=False) or self._clock(text[6:])
            return start and Period(start.start, max(start.start, self.now))
        if between := re.fullmatch("(?:between|from) (.+) (?:and|to) (.+)", text):
            return self._between(between[1], between[2], ahead)
        text = {"all day": "today", "all night": "last night"}.get(
            text, re.sub("^all ", "this ", text)
        )
        return (
            self._rolling(text)
            or self._named(text, ahead)
            or self._in_a_day(text, ahead)
            or (None if ahead else self._moment(text))
        )

    def _between(self, start: str, end: str, ahead: bool) -> Period | None:
        """The end is the first such time after the start."""
        if not (first := self._clock(start) or self._read(start, ahead)):
            return None
        day = self.locale.date(first.start)
        ends = [
            self.locale.at(day + timedelta(n), it)
            for n in (0, 1)
            for it in time_words.times_of_day(end)
        ]
        if time_words.weekday(end) is not None:
            last = replace(self, now=first.start)._read(end, ahead=True)
        else:
            last = self._read(end, ahead)
        later = [it for it in (*ends, *([last.end] if last else [])) if it > first.start]
        return Period(first.start, min(later)) if later else None

    def _moment(self, text: str) -> Period | None:
        """The minute from "at 3pm", or from "an hour ago"."""
        seconds = time_words.length(text.removesuffix(" ago")) if text.endswith(" ago") else None
        if seconds and seconds < _FURTHEST:
            start = self.now - timedelta(seconds=seconds)
        elif text.startswith("at ") and (found := self._clock(text[3:])):
            start = found.start
        else:
            return None
        return Period(start, start + timedelta(minutes=1))

    def _rolling(self, text: str) -> Period | None:
        which, _, rest = text.partition(" ")
        if which not in ("last", "past", "next", "coming") or (
            rest == "week" and which in ("last", "next")
        ):
            return None
        rest = {"month": "30 days" * (which == "past"), "few days": "3 days"}.get(rest, rest)
        seconds = time_words.length(rest) or time_words.length(f"1 {rest}")
        if not seconds or seconds > _FURTHEST:
            return None
        other = self.now + timedelta(seconds=seconds if which in ("next", "coming") else -seconds)
        return Period(*sorted((self.now, other)))

    def _named(self, text: str, ahead: bool) -> Period | None:
        """Weeks start on Monday."""
        if not (found := re.fullmatch("(?:(this|last|next) )?(week|weekend|month|year)", text)):
            return None
        today, step = self.today, {"last": -1, "next": 1}.get(found[1], 0)
        monday = today - timedelta(today.weekday() - 7 * step)
        if found[2] == "weekend":
            back = 7 * (step == 0 and not ahead and today.weekday() < 5)
            return self._days(monday + timedelta(5 - back), monday + timedelta(7 - back))
        if found[2] == "week":
            return self._days(monday, monday + timedelta(7))
        if found[2] == "year":
            return self._days(date(today.year + step, 1, 1), date(today.year + step + 1, 1, 1))
        months = (divmod(today.year * 12 + today.month - 1 + step + it, 12) for it in (0, 1))
        return self._days(*(date(year, month + 1, 1) for year, month in months))

    def _in_a_day(self, text: str, ahead: bool) -> Period | None:
        in_the_night = self.now < self.locale.at(self.today, time(5))
        if text in ("last night", "overnight", "night", "tonight"):
            is_coming = text == "tonight" or (ahead and text != "last night")
            days = -1 if in_the_night or not is_coming else 0
            return self._part(self.today + timedelta(days), "night")
        when, _, part = text.rpartition(" ")
        when, part = ("today" if when == "this" else when, part) if part in _HOURS else (text, "")
        if not (day := time_words.day(when, self.today, ahead=ahead)):
            return None
        return self._part(day, part) if part else self._days(day, day + timedelta(1))

    def _clock(self, text: str) -> Period | None:
        """The last time that the clock read so."""
        days = (self.today, self.today - timedelta(1))
        moments = (self.locale.at(day, it) for day in days for it in time_words.times_of_day(text))
        last = max((it for it in moments if it <= self.now), default=None)
        return Period(last, last) if last else None

    def _part(self, day: date, part: str) -> Period:
        return Period(
            *(self.locale.at(day + timedelta(it // 24), time(it % 24)) for it in _HOURS[part])
        )

    def _days(self, first: date, after: date) -> Period:
        return Period(self.locale.at(first), self.locale.at(after))
