"""The stretch of time that a device's charts share."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from dobby.values.locale import Locale, shown_date
from dobby.values.periods import Period
from dobby.wording import Message

SPANS = {"day": timedelta(days=1), "week": timedelta(days=7), "month": timedelta(days=30)}
_TICKS_APART = (1, 2, 5, 15, 30, 60, 180, 360)  # Minutes.
_CLEAR_OF_THE_ENDS = 4  # Percent, so that a label fits.


@dataclass(frozen=True)
class Axis:
    """A chart's time axis."""

    period: Period
    locale: Locale

    def x(self, at: datetime) -> float:
        """Return how far across the chart that time is, in percent."""
        return round(100 * Period(self.period.start, at).seconds / self.period.seconds, 2)

    def at(self, x: float) -> datetime:
        return self.period.start + timedelta(seconds=self.period.seconds * x / 100)

    def time_label(self, at: datetime) -> Message:
        return self.locale.time(at) if self.period.seconds < 86400 else self.locale.when(at)

    def ticks(self) -> list[tuple[float, Message]]:
        placed = ((self.x(at), label) for at, label in self._round_times())
        return [
            (x, label) for x, label in placed if _CLEAR_OF_THE_ENDS < x < 100 - _CLEAR_OF_THE_ENDS
        ]

    def _round_times(self) -> Iterator[tuple[datetime, Message]]:
        locale, minutes = self.locale, self.period.seconds / 60
        first, last = (locale.date(it) for it in self.period)
        apart = next((it for it in _TICKS_APART if minutes <= 5 * it), None)
        for day in (first + timedelta(it) for it in range((last - first).days + 1)):
            if apart:
                for at in (locale.at(day, time(*divmod(it, 60))) for it in range(0, 1440, apart)):
                    yield at, locale.time(at)
            elif (last - first).days < 10:
                yield locale.at(day), shown_date(day, "E")
            elif day.weekday() == 0:
                yield locale.at(day), shown_date(day, "MMMd")
