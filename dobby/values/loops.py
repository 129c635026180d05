"""Supervision of the loops that run for as long as the daemon does."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from dobby.values.clock import Clock, back_off
from dobby.values.signals import Signal
from dobby.wording import Message, say

_WELL_AFTER, _LONGEST_WAIT = 5, 30  # Seconds.
_FORGOTTEN_AFTER = 86400  # A loop that fails after running so long is news again.

NamedLoops = Mapping[str, Callable[[], Awaitable[None]]]

log = logging.getLogger(__name__)


class Loops:
    """Restarts a loop that raises, and knows which ones are failing."""

    def __init__(self, clock: Clock) -> None:
        self.failing: dict[str, str] = {}  # The type of the last error, by the loop's name.
        self.restarts: Counter[str] = Counter()
        self.changed: Signal[None] = Signal()
        self.began_failing: Signal[str] = Signal()  # Once for a series of failures.
        self._clock = clock

    async def supervise(
        self, name: str, run: Callable[[], Awaitable[None]], *, well_after: float = _WELL_AFTER
    ) -> None:
        """Run a loop until it returns or is cancelled.

        After an error it counts as failing until it has run for `well_after` seconds, which should
        be long enough for it to have done its work once.
        """
        failures = 0
        while True:
            began = self._clock.steady()
            recovery = self._clock.after(well_after, partial(self._recovered, name))
            try:
                # In a task of its own: a TaskGroup that fails can leave its task marked cancelling.
                await asyncio.ensure_future(run())
            except (Exception, asyncio.CancelledError) as error:
                # Awaiting something that was cancelled raises this too, and does not mean stop.
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
                lasted = self._clock.steady() - began
                failures = 0 if lasted > well_after + _LONGEST_WAIT else failures + 1
                self._failed(name, error, lasted)
            else:
                self._recovered(name)
                return
            finally:
                recovery.cancel()
            await self._clock.sleep(back_off(failures, longest=_LONGEST_WAIT))

    def _failed(self, name: str, error: BaseException, lasted: float) -> None:
        is_news = not self.restarts[name] or lasted > _FORGOTTEN_AFTER
        # Only its type is shown, since /healthz is open and an error's text could quote anything.
        kind = type(error).__name__
        if self.failing.get(name) != kind:
            log.error("The %s loop failed, and will be restarted.", name, exc_info=error)
        self.failing[name] = kind
        self.restarts[name] += 1
        try:
            self.changed.emit(None)
            if is_news:
                self.began_failing.emit(name)
        except Exception:  # What broke the loop may break its listeners too.
            log.exception("The failure of the %s loop could not be reported.", name)

    def _recovered(self, name: str) -> None:
        if self.failing.pop(name, None):
            log.info("The %s loop is running again.", name)
            self.changed.emit(None)


def in_words(name: str) -> Message:
    """A loop as a sentence names it. Its name is the one in the log, and is not translated."""
    return say("Dobby's {name} loop", name=name.replace("_", " "))
