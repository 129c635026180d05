"""The stretch of time that a device's charts share."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from dobby.values.locale import Locale
from dobby.values.periods import Period

SPANS = {
    "hour": timedelta(hours=1),
    "day": timedelta(days=1),
    "week": timedelta(days=7),
    "month": timedelta(days=30),
}
_CLEAR_OF_THE_ENDS = 4  # Percent, so that a label fits.


@dataclass(frozen=True)
class Axis:
    span: str
    period: Period
    locale: Locale

    def x(self, at: datetime) -> float:
        """In percent."""
        return round(100 * Period(self.period.start, at).seconds / self.period.seconds, 2)

    def at(self, x: float) -> datetime:
        return self.period.start + SPANS[self.span] * x / 100

    def told(self, at: datetime) -> str:
        return self.locale.time(at) if self.span == "hour" else self.locale.when(at)

    def ticks(self) -> list[tuple[float, str]]:
        placed = ((self.x(at), label) for at, label in self._round_times())
        return [it for it in placed if _CLEAR_OF_THE_ENDS < it[0] < 100 - _CLEAR_OF_THE_ENDS]

    def _round_times(self) -> Iterator[tuple[datetime, str]]:
        locale, start = self.locale, self.period.start
        if self.span == "hour":
            for quarter in range(9):
                at = start.replace(minute=0, second=0) + timedelta(minutes=15 * quarter)
                yield at, locale.time(at)
            return
        for day in (locale.date(start) + timedelta(it) for it in range(SPANS[self.span].days + 2)):
            if self.span == "day":
                for at in (locale.at(day, time(hour)) for hour in range(0, 24, 6)):
                    yield at, locale.time(at)
            elif self.span == "week":
                yield locale.at(day), f"{day:%a}"
            elif day.weekday() == 0:
                yield locale.at(day), f"{day.day} {day:%b}"
