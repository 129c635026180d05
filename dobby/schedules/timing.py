"""When a schedule fires: once, at a time of day, or by the sun."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

import astral
import astral.sun

from dobby.values.hours import days_in_words
from dobby.values.locale import Locale
from dobby.wording import duration

NO_LOCATION = "I can't follow the sun until the home's location is set in Home Assistant."
_LONGEST_NIGHT = 370  # Days. At a pole, the sun rises once a year.


class Sun(StrEnum):
    DAWN = "dawn"
    SUNRISE = "sunrise"
    SUNSET = "sunset"
    DUSK = "dusk"

    def on(self, day: date, locale: Locale) -> datetime | None:
        """To the minute. None where the place is not known, or the sun does no such thing."""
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
    at: datetime
    day: date  # The one that it belongs to. No day has two, whatever the clocks do.
    is_end: bool = False  # Then its day is that of its start.


@dataclass(frozen=True)
class Timing:
    once: datetime | None = None
    days: tuple[int, ...] = ()
    at: time = time.min
    sun: Sun | None = None
    offset: float = 0  # Seconds after the sun's moment.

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
        while (day := day + timedelta(1)) < locale.date(after) + timedelta(_LONGEST_NIGHT):
            if day.weekday() in self.days and (at := self.on(day, locale)) and at > after:
                yield Firing(after := at, day)

    def in_words(self, locale: Locale, now: datetime, word: str = "at") -> str:
        if self.once:
            return locale.soon(self.once, now).replace(" at ", f" {word} ")
        lead = "" if self.offset and word == "at" else f"{word} "
        return f"{days_in_words(self.days)} {lead}{self.time_of_day}"

    @property
    def time_of_day(self) -> str:
        moment = self.sun or Locale().clock(self.at, with_seconds=self.at.second > 0)
        way = "after" if self.offset > 0 else "before"
        return f"{duration(abs(self.offset))} {way} {moment}" if self.offset else moment
