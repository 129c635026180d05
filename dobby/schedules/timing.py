"""When a schedule fires: once, at a time of day, or by the sun."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

import astral
import astral.sun

from dobby.schedules.dates import Dates
from dobby.values.locale import Locale, shown_date
from dobby.wording import Message, duration, say

NO_LOCATION = say("I can't follow the sun until the home's location is set in Home Assistant.")
_LONGEST_NIGHT = 370  # Days. At a pole, the sun rises once a year.


class Sun(StrEnum):
    """A moment of the sun's day."""

    DAWN = "dawn"
    SUNRISE = "sunrise"
    SUNSET = "sunset"
    DUSK = "dusk"

    @property
    def label(self) -> Message:
        return {
            Sun.DAWN: say("dawn"),
            Sun.SUNRISE: say("sunrise"),
            Sun.SUNSET: say("sunset"),
            Sun.DUSK: say("dusk"),
        }[self]

    @property
    def when(self) -> Message:
        return {
            Sun.DAWN: say("at dawn"),
            Sun.SUNRISE: say("at sunrise"),
            Sun.SUNSET: say("at sunset"),
            Sun.DUSK: say("at dusk"),
        }[self]

    def on(self, day: date, locale: Locale) -> datetime | None:
        """Its time, to the minute. None if the place is not known, or the day has no such time."""
        if locale.place is None:
            return None
        try:
            at: datetime = getattr(astral.sun, self)(
                astral.Observer(*locale.place), day, tzinfo=locale.zone
            )
        except ValueError:
            return None
        return (at.astimezone(UTC) + timedelta(seconds=30)).replace(second=0, microsecond=0)


class Firing(NamedTuple):
    """One time at which a schedule's start or end is due."""

    at: datetime
    day: date  # The day that it belongs to. No day has two, whatever the clocks do.
    is_end: bool = False  # An end's day is that of its start.


@dataclass(frozen=True)
class Timing:
    """One instant, or some days of the week with a time of day or a moment of the sun."""

    once: datetime | None = None
    days: tuple[int, ...] = ()
    at: time = time.min
    sun: Sun | None = None
    offset: float = 0  # Seconds after the sun's moment.
    dates: Dates = field(default_factory=Dates)

    def on(self, day: date, locale: Locale) -> datetime | None:
        if self.sun is None:
            return locale.at(day, self.at)
        moment = self.sun.on(day, locale)
        return moment and moment + timedelta(seconds=self.offset)

    def firings(self, after: datetime, last_day: date | None, locale: Locale) -> Iterator[Firing]:
        if self.once:
            if last_day is None:
                yield Firing(self.once, locale.date(self.once))
            return
        day = max(locale.date(after) - timedelta(2), last_day or date.min)
        if self.dates.first and self.dates.first > day:
            day = self.dates.first - timedelta(1)
        latest, last = day, self.dates.last or date.max
        while (day := day + timedelta(1)) <= last and (day - latest).days < _LONGEST_NIGHT:
            is_due = day.weekday() in self.days and self.dates.includes(day)
            if is_due and (at := self.on(day, locale)) and at > after:
                latest = day
                yield Firing(after := at, day)

    def repeats_after(self, day: date) -> bool:
        return not self.once and self.dates.has_more_after(day, self.days)

    def has_the_time_of(self, other: "Timing") -> bool:
        """Whether both are at the same time of day, whatever their days."""
        return (self.sun or self.at, self.offset) == (other.sun or other.at, other.offset)

    def in_words(self, locale: Locale, now: datetime, *, ahead: bool = False) -> Message:
        """Such as "on weekdays at 07:00", or with `ahead`, "on weekdays by 07:00"."""
        if self.once:
            return _by(self.once, now, locale) if ahead else locale.soon(self.once, now)
        return self.dates.around(self._each_time(locale, ahead=ahead), locale.date(now))

    def _each_time(self, locale: Locale, *, ahead: bool) -> Message:
        days, time = self.dates.how_often(self.days), self.time_of_day(locale)
        if ahead:
            return say("{days} by {time}", days=days, time=time)
        if by_the_sun := self.by_the_sun(locale):
            return say("{days} {time_by_the_sun}", days=days, time_by_the_sun=by_the_sun)
        return say("{days} at {time}", days=days, time=time)

    def by_the_sun(self, locale: Locale) -> Message | None:
        """Such as "at sunset" or "30 minutes before sunset". None for a time on the clock."""
        if self.offset:
            return self.time_of_day(locale)
        return self.sun.when if self.sun else None

    def time_of_day(self, locale: Locale) -> Message:
        """Such as "07:00", "sunset" or "30 minutes before sunset"."""
        moment = (
            self.sun.label if self.sun else locale.clock(self.at, with_seconds=self.at.second > 0)
        )
        if not self.offset:
            return moment
        length = duration(abs(self.offset))
        if self.offset > 0:
            return say("{length} after {moment}", length=length, moment=moment)
        return say("{length} before {moment}", length=length, moment=moment)


def _by(at: datetime, now: datetime, locale: Locale) -> Message:
    day, time = locale.date(at), locale.time(at)
    days_ahead = (day - locale.date(now)).days
    if days_ahead == -1:
        return say("yesterday by {time}", time=time)
    if days_ahead == 0:
        return say("today by {time}", time=time)
    if days_ahead == 1:
        return say("tomorrow by {time}", time=time)
    date = shown_date(day, "yMMMEd" if abs(days_ahead) > 180 else "MMMEd")
    return say("on {date} by {time}", date=date, time=time)
