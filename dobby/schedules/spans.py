"""When the run that a start begins comes to its end. No I/O and no clock."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import lru_cache

from dobby.schedules.timing import Firing, Timing
from dobby.values.locale import Locale

# Any year will do, since the sun repeats itself.
_A_YEAR = tuple(date(2025, 1, 4) + timedelta(weeks=week) for week in range(52))


@lru_cache(maxsize=4096)
def is_overnight(start: Timing, end: Timing, locale: Locale) -> bool:
    """Whether the end falls on the day after its start, as it does if it never follows it sooner.

    So "sunset until 20:00" stays within one evening, even in the months when sunset is later.
    """
    if not (start.sun or end.sun):
        return end.at <= start.at
    moments = ((start.on(day, locale), end.on(day, locale)) for day in _A_YEAR)
    return not any(begins and ends and begins < ends for begins, ends in moments)


def end_of(firing: Firing, start: Timing, end: Timing, locale: Locale) -> datetime | None:
    """The end of this firing of `start`. None if it would come first, or the sun gives none."""
    at = end.once or end.on(firing.day + timedelta(is_overnight(start, end, locale)), locale)
    return at if at and at > firing.at else None


def crossed_days(start: Timing, end: Timing, now: datetime, locale: Locale) -> Iterator[date]:
    """The days of the coming year on which a start has no end after it."""
    for firing in start.firings(now, None, locale):
        if firing.at > now + timedelta(days=366):
            return
        if end_of(firing, start, end, locale) is None:
            yield firing.day
