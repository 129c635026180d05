import asyncio
from datetime import UTC, datetime, timedelta

from dobby.values.clock import Clock

A_WEDNESDAY_NOON = datetime(2026, 12, 16, 18, tzinfo=UTC)  # In Chicago, the pretend home's zone.


class Alarm:
    def __init__(self, clock, when, callback):
        self.clock, self.when, self.callback, self.handle = clock, when, callback, None
        clock.alarms.add(self)
        self.wind()

    def wind(self):
        if self.handle:
            self.handle.cancel()
        self.handle = asyncio.get_running_loop().call_later(
            self.when - self.clock.steady(), self.ring
        )

    def ring(self):
        self.cancel()
        self.callback()

    def cancel(self):
        self.handle.cancel()
        self.clock.alarms.discard(self)


class SkippingClock(Clock):
    """Runs like the real one, and can also skip ahead or have its date set.

    It starts at `start`, so that no test depends on when it is run. None is the machine's date.
    """

    def __init__(self, start=A_WEDNESDAY_NOON):
        self.skipped, self.stepped, self.alarms = 0.0, 0.0, set()
        self._ahead = start - super().now() if start else timedelta()

    def now(self):
        return super().now() + self._ahead + timedelta(seconds=self.skipped + self.stepped)

    def steady(self):
        return super().steady() + self.skipped

    def after(self, seconds, callback):
        return Alarm(self, self.steady() + seconds, callback)

    def skip(self, seconds):
        self.skipped += seconds
        for alarm in list(self.alarms):
            alarm.wind()
