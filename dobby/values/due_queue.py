"""What needs attention when, by the wall clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from dobby.values.clock import Clock
from dobby.values.failures import Failure

_LOOK_EVERY = 5  # Timers run on the steady clock, so this is how soon a new date is noticed.
_A_JUMP = timedelta(days=1)  # What was noted by a date that far ahead is looked at again.
_AFTER_A_FAILURE, _AFTER_A_BUG = timedelta(seconds=1), timedelta(minutes=10)

log = logging.getLogger(__name__)


class DueQueue:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._looked = clock.now()
        self._times: dict[UUID, datetime] = {}
        self._stirred = asyncio.Event()
        self._resting = asyncio.Event()

    def note(self, key: UUID, at: datetime | None) -> None:
        if at is None:
            self._times.pop(key, None)
        elif self._times.get(key) != at:
            self._times[key] = at
            # Each look goes through every entry, and a busy device notes a time at each report.
            if (at - self._clock.now()).total_seconds() <= _LOOK_EVERY:
                self._stirred.set()

    async def due(self) -> list[UUID]:
        """Waits for some. They come earliest first, and each must be noted again."""
        while True:
            now, last = self._clock.now(), self._looked
            self._looked, was_set_back = now, now < last - _A_JUMP
            if keys := [key for key, at in self._times.items() if at <= now or was_set_back]:
                return sorted(keys, key=self._times.pop)
            first = min(self._times.values(), default=None)
            wait = min(_LOOK_EVERY, (first - now).total_seconds()) if first else _LOOK_EVERY
            self._stirred.clear()
            self._resting.set()
            await self._clock.sleep(wait, until=self._stirred)
            self._resting.clear()

    async def serve(self, attend: Callable[[UUID], Awaitable[None]]) -> None:
        """For ever, and one at a time."""
        while True:
            for key in await self.due():
                with self.attending_to(key):
                    await attend(key)

    @contextmanager
    def attending_to(self, key: UUID) -> Iterator[None]:
        """If that goes wrong it comes up again later, and the others go on."""
        try:
            yield
        except Failure:
            self.note(key, self._clock.now() + _AFTER_A_FAILURE)
        except Exception:
            log.exception("Dobby hit a fault with %s, and will try it again.", key)
            self.note(key, self._clock.now() + _AFTER_A_BUG)

    async def caught_up(self) -> None:
        """Until all that is due by now has been attended to."""
        self._resting.clear()
        self._stirred.set()
        await self._resting.wait()
