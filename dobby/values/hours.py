"""Hours and days of the week on the house's clock, such as a household's quiet hours."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from dobby.values.locale import Locale, weekday_name
from dobby.values.periods import Period, merged
from dobby.wording import NOTHING, Message, all_of, say

EVERY_DAY, WORKDAYS, WEEKEND = tuple(range(7)), tuple(range(5)), (5, 6)
_USUAL_DAYS = {
    EVERY_DAY: say("every day"),
    WORKDAYS: say("on weekdays"),
    WEEKEND: say("on weekends"),
}
_EACH_WEEK = (
    *(say("Mondays"), say("Tuesdays"), say("Wednesdays"), say("Thursdays")),
    *(say("Fridays"), say("Saturdays"), say("Sundays")),
)


def days_in_words(days: tuple[int, ...]) -> Message:
    """Such as "on weekdays" or "on Mondays and Fridays"."""
    if len(days) == 6:
        return say("every day except {day}", day=weekday_name(sum(EVERY_DAY) - sum(days)))
    return _USUAL_DAYS.get(days) or say("on {days}", days=all_of(_EACH_WEEK[day] for day in days))


@dataclass(frozen=True)
class Hours:
    """A range of hours on some days of the week.

    An end that is not after the start is on the next day. `days` are those of the start.
    """

    start: time = time.min
    end: time = time.min
    days: tuple[int, ...] = EVERY_DAY

    def in_words(self, locale: Locale) -> Message:
        """Such as "between 22:00 and 06:00 on weekdays". Empty for all day, every day."""
        days = NOTHING if self.days == EVERY_DAY else days_in_words(self.days)
        if self.start == self.end:
            return days
        start, end = (locale.clock(it, with_seconds=it.second > 0) for it in (self.start, self.end))
        if days:
            return say("between {start} and {end} {days}", start=start, end=end, days=days)
        return say("between {start} and {end}", start=start, end=end)

    def periods(self, at: datetime, locale: Locale) -> list[Period]:
        """At least a week of these hours, from the period that holds `at`, or else the next."""
        days = (locale.date(at) + timedelta(offset) for offset in range(-7, 16))
        length = timedelta(self.end <= self.start)
        daily = (
            Period(locale.at(day, self.start), locale.at(day + length, self.end))
            for day in days
            if day.weekday() in self.days
        )
        return [period for period in merged(daily) if period.end > at]

    def end_of(self, at: datetime, locale: Locale) -> datetime | None:
        """When these hours next end, or None if `at` is outside them."""
        period = self.periods(at, locale)[0]
        return period.end if period.start <= at else None
