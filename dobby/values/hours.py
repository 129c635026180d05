"""Hours and days of the week on the house's clock, such as a household's quiet hours."""

import calendar
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from dobby.values.locale import Locale
from dobby.values.periods import Period, merged
from dobby.values.text import listing

EVERY_DAY, WORKDAYS, WEEKEND = tuple(range(7)), tuple(range(5)), (5, 6)


def days_in_words(days: tuple[int, ...]) -> str:
    usual = {EVERY_DAY: "every day", WORKDAYS: "on weekdays", WEEKEND: "on weekends"}
    if len(days) == 6:
        return f"every day except {calendar.day_name[sum(EVERY_DAY) - sum(days)]}"
    return usual.get(days) or f"on {listing(f'{calendar.day_name[it]}s' for it in days)}"


def clock_face(at: time) -> str:
    return f"{at:%H:%M:%S}" if at.second else f"{at:%H:%M}"


@dataclass(frozen=True)
class Hours:
    """An end that is not after the start is on the next day. `days` are those of the start."""

    start: time = time.min
    end: time = time.min
    days: tuple[int, ...] = EVERY_DAY

    def __str__(self) -> str:
        hours = f"between {clock_face(self.start)} and {clock_face(self.end)}"
        parts = [hours] * (self.start != self.end)
        return " ".join(parts + [days_in_words(self.days)] * (self.days != EVERY_DAY))

    def spells(self, at: datetime, locale: Locale) -> list[Period]:
        """From the one that holds `at`, or else the next, for at least a week."""
        days = (locale.date(at) + timedelta(it) for it in range(-7, 16))
        length = timedelta(self.end <= self.start)
        each = (
            Period(locale.at(day, self.start), locale.at(day + length, self.end))
            for day in days
            if day.weekday() in self.days
        )
        return [spell for spell in merged(each) if spell.end > at]

    def end_of(self, at: datetime, locale: Locale) -> datetime | None:
        """None unless `at` is within them."""
        spell = self.spells(at, locale)[0]
        return spell.end if spell.start <= at else None
