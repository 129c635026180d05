"""The house's units and time zone: the one place where UTC becomes the house's clock."""

import datetime as dt
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from dobby.values.periods import Period
from dobby.values.units import Scale


@dataclass(frozen=True, slots=True)
class Moment:
    """One instant on both clocks: `at` for the record and `steady` for deadlines."""

    at: datetime
    steady: float


@dataclass(frozen=True, slots=True)
class Locale:
    scale: Scale | None = None  # Unknown only until Home Assistant has first been reached.
    zone: tzinfo = UTC
    place: tuple[float, float] | None = None  # Latitude and longitude, for the sun.

    def date(self, at: datetime) -> dt.date:
        return at.astimezone(self.zone).date()

    def time(self, at: datetime) -> str:
        return f"{at.astimezone(self.zone):%H:%M}"

    def day(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{local:%A} {local.day} {local:%B %Y}"

    def when(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{short_date(local)}, {local:%H:%M}"

    def at(self, day: dt.date, time: dt.time = dt.time.min) -> datetime:
        """A time that the clocks skip comes that much later, and one they repeat is the first."""
        return datetime.combine(day, time, self.zone).astimezone(UTC)

    def near(self, at: datetime, now: datetime) -> str:
        """Such as "today at 07:00", for a sentence that is read soon after `now`."""
        local, days = at.astimezone(self.zone), (self.date(at) - self.date(now)).days
        year = f" {local.year}" * (abs(days) > 180)
        usual = f"on {short_date(local)}{year}"
        return f"{ {-1: 'yesterday', 0: 'today', 1: 'tomorrow'}.get(days, usual) } at {local:%H:%M}"

    def soon(self, at: datetime, now: datetime) -> str:
        """As `near`, with the seconds where they are a good part of the wait."""
        seconds = f":{at.second:02}" * (at.second > 0 and abs((at - now).total_seconds()) < 300)
        return self.near(at, now) + seconds

    def until(self, at: datetime, now: datetime) -> str:
        """As `soon`, to follow "until" or "since"."""
        return self.soon(at, now).removeprefix("on ")

    def span(self, period: Period) -> str:
        first, last = self.date(period.start), self.date(period.end)
        year = f" ({first.year})" * (first.year != last.year)
        if period == (self.at(first), self.at(first + dt.timedelta(1))):
            return f"on {short_date(first)}"
        end = self.time(period.end) if first == last else self.when(period.end)
        return f"from {self.when(period.start)}{year} to {end}"

    def stamp(self, at: datetime) -> str:
        return at.astimezone(self.zone).isoformat(timespec="milliseconds")

    def exact(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{local:%H:%M:%S}.{local.microsecond // 1000:03} {local:%Z}"


def short_date(day: dt.date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
