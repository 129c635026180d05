"""The house's units and time zone: the one place where UTC becomes the house's clock."""

import datetime as dt
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from dobby.values.periods import Period
from dobby.values.units import Scale
from dobby.wording import Message, say
from dobby.wording.language import Skeleton
from dobby.wording.messages import DateOrTime

_A_MONDAY = dt.date(2001, 1, 1)


@dataclass(frozen=True, slots=True)
class Moment:
    """One instant on both clocks: `at` for the record and `steady` for deadlines."""

    at: datetime
    steady: float


@dataclass(frozen=True, slots=True)
class Locale:
    """The house's temperature scale, time zone, place and way of telling the time."""

    scale: Scale | None = None  # Unknown only until Home Assistant has first been reached.
    zone: tzinfo = UTC
    place: tuple[float, float] | None = None  # Latitude and longitude, for the sun.
    is_12_hour: bool = False

    def date(self, at: datetime) -> dt.date:
        return at.astimezone(self.zone).date()

    def at(self, day: dt.date, time: dt.time = dt.time.min) -> datetime:
        """A time that the clocks skip comes that much later, and one they repeat is the first."""
        return datetime.combine(day, time, self.zone).astimezone(UTC)

    def clock(self, time: dt.time, *, with_seconds: bool = False) -> Message:
        """A time of day by the house's custom: "19:00" or "7:00 PM"."""
        shown = time if with_seconds else time.replace(second=0)  # What reads alike must be equal.
        local = datetime.combine(_A_MONDAY, shown).isoformat(timespec="seconds")
        if with_seconds:
            return DateOrTime(local, "hms" if self.is_12_hour else "Hms")
        return DateOrTime(local, "hm" if self.is_12_hour else "Hm")

    def time(self, at: datetime, *, with_seconds: bool = False) -> Message:
        return self.clock(at.astimezone(self.zone).time(), with_seconds=with_seconds)

    def day(self, at: datetime) -> Message:
        """Such as "Monday 5 January 2026"."""
        return shown_date(self.date(at), "yMMMMEEEEd")

    def when(self, at: datetime) -> Message:
        """Such as "Mon 5 Jan, 07:00"."""
        return say("{date}, {time}", date=short_date(self.date(at)), time=self.time(at))

    def near(self, at: datetime, now: datetime) -> Message:
        """Such as "today at 07:00", for a sentence that is read soon after `now`."""
        return self._relative(at, now, self.time(at), after_a_preposition=False)

    def soon(self, at: datetime, now: datetime) -> Message:
        """As `near`, with the seconds where they are a good part of the wait."""
        return self._relative(at, now, self._close_time(at, now), after_a_preposition=False)

    def until(self, at: datetime, now: datetime) -> Message:
        """As `soon`, to follow "until" or "since"."""
        return self._relative(at, now, self._close_time(at, now), after_a_preposition=True)

    def since(self, at: datetime, now: datetime) -> Message:
        """As `near`, to follow "since"."""
        return self._relative(at, now, self.time(at), after_a_preposition=True)

    def span(self, period: Period) -> Message:
        """Such as "on Mon 5 Jan" or "from Mon 5 Jan, 07:00 to 09:00"."""
        first, last = self.date(period.start), self.date(period.end)
        if period == (self.at(first), self.at(first + dt.timedelta(1))):
            return say("on {date}", date=short_date(first))
        start = self.when(period.start)
        end = self.time(period.end) if first == last else self.when(period.end)
        if first.year != last.year:
            return say("from {start} ({year}) to {end}", start=start, year=first.year, end=end)
        return say("from {start} to {end}", start=start, end=end)

    def stamp(self, at: datetime) -> str:
        """ISO 8601, for programs."""
        return at.astimezone(self.zone).isoformat(timespec="milliseconds")

    def exact(self, at: datetime) -> Message:
        """To the millisecond and with the zone, for the record's timelines."""
        local = at.astimezone(self.zone)
        shown = local.replace(tzinfo=None).isoformat(timespec="milliseconds")
        time = DateOrTime(shown, "hms" if self.is_12_hour else "Hms")
        return say("{time} {zone}", time=time, zone=local.strftime("%Z"))

    def _close_time(self, at: datetime, now: datetime) -> Message:
        is_close = abs((at - now).total_seconds()) < 300
        return self.time(at, with_seconds=is_close and at.second > 0)

    def _relative(
        self, at: datetime, now: datetime, time: Message, *, after_a_preposition: bool
    ) -> Message:
        days = (self.date(at) - self.date(now)).days
        if days == -1:
            return say("yesterday at {time}", time=time)
        if days == 0:
            return say("today at {time}", time=time)
        if days == 1:
            return say("tomorrow at {time}", time=time)
        date = shown_date(self.date(at), "yMMMEd" if abs(days) > 180 else "MMMEd")
        if after_a_preposition:
            return say("{date} at {time}", date=date, time=time)
        return say("on {date} at {time}", date=date, time=time)


def shown_date(day: dt.date, skeleton: Skeleton) -> Message:
    return DateOrTime(day.isoformat(), skeleton)


def short_date(day: dt.date) -> Message:
    """Such as "Mon 5 Jan"."""
    return shown_date(day, "MMMEd")


def weekday_name(weekday: int, *, short: bool = False) -> Message:
    """Monday is 0."""
    return shown_date(_A_MONDAY + dt.timedelta(weekday), "E" if short else "EEEE")
