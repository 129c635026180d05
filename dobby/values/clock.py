"""The one source of time. Tests give the daemon a clock that they can move."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Protocol

from dobby.values.locale import Moment

A_JUMP = 60  # Seconds. A smaller step of the date misleads nobody.


class Timer(Protocol):
    """A callback that is waiting for its time."""

    def cancel(self) -> None: ...


class Clock:
    """The machine's date, its steady clock and its timers."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def steady(self) -> float:
        """Seconds that never step. Deadlines use these, so setting the date moves none."""
        return time.monotonic()

    def moment(self) -> Moment:
        return Moment(self.now(), self.steady())

    def compare(self, home_assistant: datetime) -> None:
        """Take note of Home Assistant's time. Only a `CheckedClock` acts on it."""

    def resume_after(self, last_stamp: datetime) -> None:
        """Take note of when Dobby last ran. Only a `CheckedClock` acts on it."""

    def jumped(self) -> float:
        """The seconds that the date is known to have been moved by, in total."""
        return 0

    def is_a_guess(self) -> bool:
        """Whether the true time is only known to be no earlier than `now`."""
        return False

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float, until: asyncio.Event | None = None) -> None:
        """Wait that long, or less if `until` is set first. The event is left set."""
        woken = until or asyncio.Event()
        timer = self.after(seconds, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()


def back_off(failures: int, *, longest: float) -> float:
    """How long to wait after so many failures in a row."""
    return min(longest, 0.25 * 2.0 ** min(failures, 16))
