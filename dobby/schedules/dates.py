"""The dates on which something repeats: from when, until when, and how far apart."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from dobby.values.hours import EVERY_DAY, days_in_words
from dobby.values.locale import short_date, shown_date
from dobby.wording import Message, say, say_plural

MOST_DAYS_APART, MOST_WEEKS_APART = 365, 52


@dataclass(frozen=True, kw_only=True)
class Dates:
    """Narrows some days of the week. Both ends are included, and gaps count from `first`."""

    first: date | None = None
    last: date | None = None
    every_days: int = 1
    every_weeks: int = 1  # Weeks begin on Monday.

    @property
    def has_gaps(self) -> bool:
        return self.every_days > 1 or self.every_weeks > 1

    def includes(self, day: date) -> bool:
        if self.last and day > self.last:
            return False
        if self.first is None:
            return True
        days = (day - self.first).days
        weeks = (days + self.first.weekday()) // 7
        return days >= 0 and days % self.every_days == 0 and weeks % self.every_weeks == 0

    def from_its_first(self, weekdays: tuple[int, ...]) -> "Dates":
        """A copy whose first day is one of these weekdays, so that its first week is not empty."""
        week = (self.first + timedelta(it) for it in range(7)) if self.first else ()
        return replace(
            self, first=next((it for it in week if it.weekday() in weekdays), self.first)
        )

    def has_more_after(self, day: date, weekdays: tuple[int, ...]) -> bool:
        if self.last is None:
            return True
        later = (day + timedelta(it) for it in range(1, (self.last - day).days + 1))
        return any(it.weekday() in weekdays and self.includes(it) for it in later)

    def how_often(self, weekdays: tuple[int, ...]) -> Message:
        """Such as "on weekdays", "every other day" or "every 3 weeks on Mondays"."""
        days = days_in_words(weekdays)
        if self.every_days == 2:
            return say("every other day")
        if self.every_days > 2:
            return say_plural("every {count} day", "every {count} days", self.every_days)
        if self.every_weeks == 1:
            return days
        weeks = say_plural("every {count} week", "every {count} weeks", self.every_weeks)
        weeks = say("every other week") if self.every_weeks == 2 else weeks
        if weekdays == EVERY_DAY:
            return say("each day of {every_so_many_weeks}", every_so_many_weeks=weeks)
        return say("{every_so_many_weeks} {days}", every_so_many_weeks=weeks, days=days)

    def around(self, when: Message, today: date) -> Message:
        """A time that repeats, with its last day, and with its first if that is still to come."""
        first = _shown(self.first, today) if self.first and self.first > today else None
        last = _shown(self.last, today) if self.last else None
        if first and last:
            return say("{when} from {first} through {last}", when=when, first=first, last=last)
        if first:
            return say("{when} from {first}", when=when, first=first)
        return say("{when} through {last}", when=when, last=last) if last else when


def _shown(day: date, today: date) -> Message:
    return shown_date(day, "yMMMEd") if abs((day - today).days) > 180 else short_date(day)
