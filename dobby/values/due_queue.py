"""What needs attention when, by the wall clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from dobby.values.clock import Clock
from dobby.values.failures import Failure

_CHECK_EVERY = 5  # Timers run on the steady clock, so this is how soon a new date is noticed.
_A_JUMP = timedelta(days=1)  # What was noted by a date that far ahead is looked at again.
_AFTER_A_FAILURE, _AFTER_A_BUG = timedelta(seconds=1), timedelta(minutes=10)

log = logging.getLogger(__name__)


class DueQueue:
    """Keys that each come due at a time of day. Setting the date moves them with it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last_checked = clock.now()
        self._times: dict[UUID, datetime] = {}
        self._woken = asyncio.Event()
        self._idle = asyncio.Event()

    def note(self, key: UUID, at: datetime | None) -> None:
        if at is None:
            self._times.pop(key, None)
        elif self._times.get(key) != at:
            self._times[key] = at
            # Each check goes through every entry, and a busy device notes a time at each report.
            if (at - self._clock.now()).total_seconds() <= _CHECK_EVERY:
                self._woken.set()

    async def due(self) -> list[UUID]:
        """Wait for keys to come due, and return them earliest first. Each must be noted again."""
        while True:
            now, last = self._clock.now(), self._last_checked
            self._last_checked, was_set_back = now, now < last - _A_JUMP
            if keys := [key for key, at in self._times.items() if at <= now or was_set_back]:
                return sorted(keys, key=self._times.pop)
            first = min(self._times.values(), default=None)
            wait = min(_CHECK_EVERY, (first - now).total_seconds()) if first else _CHECK_EVERY
            self._woken.clear()
            self._idle.set()
            await self._clock.sleep(wait, until=self._woken)
            self._idle.clear()

    async def serve(self, attend: Callable[[UUID], Awaitable[None]]) -> None:
        """Attend to each key as it comes due, one at a time and for ever."""
        while True:
            for key in await self.due():
                with self.attending_to(key):
                    await attend(key)

    @contextmanager
    def attending_to(self, key: UUID) -> Iterator[None]:
        """If the block fails, the key comes due again later, and the other keys go on."""
        try:
            yield
        except Failure:
            self.note(key, self._clock.now() + _AFTER_A_FAILURE)
        except Exception:
            log.exception("Dobby hit a fault with %s, and will try it again.", key)
            self.note(key, self._clock.now() + _AFTER_A_BUG)

    async def caught_up(self) -> None:
        """Wait until all that is due by now has been attended to."""
        self._idle.clear()
        self._woken.set()
        await self._idle.wait()
