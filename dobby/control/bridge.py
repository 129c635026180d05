"""The one place where actors' threads and the event loop meet.

Nothing here waits on a pykka future, which would block the whole loop. Events go to an actor by
`tell`, and what comes of them returns through one mailbox, in order.
"""

import asyncio
import logging
import queue
import random
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import TracebackType
from typing import Any, Protocol

import pykka

from dobby.control.events import Event
from dobby.control.tracker import Tracker, TrackerStep
from dobby.values.locale import Moment
from dobby.values.right_of_way import RightOfWay
from dobby.values.tasks import in_thread

_LONGEST_HOLD, _GIVE_WAY_FOR = 2.5, 0.1  # Seconds. The record allows for both in its stamps.
_HIGH_RATE = 300  # Samples in a second, over the whole house.

log = logging.getLogger(__name__)


class ActorOwner(Protocol):
    """Whoever hears, on the event loop, of an actor's steps and its crash."""

    def stepped(self, event: Event, step: TrackerStep) -> None: ...

    def crashed(self) -> None: ...


class Mailbox:
    """A queue of work for the event loop. A wake-up is costly, so one serves all that waits."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[tuple[Callable[..., None], tuple[object, ...]]] = deque()
        self._is_scheduled = False

    def post(self, work: Callable[..., None], *arguments: object) -> None:
        self.post_each(work, [arguments])

    def post_each(self, work: Callable[..., None], calls: Iterable[tuple[object, ...]]) -> None:
        """Waking the loop gives up the GIL, so that comes once all of them are in the queue."""
        self._waiting.extend([(work, arguments) for arguments in calls])
        if not self._is_scheduled:
            self._is_scheduled = True
            self._loop.call_soon_threadsafe(self._empty)

    def _empty(self) -> None:
        self._is_scheduled = False  # First, so that nothing posted from here on can be overlooked.
        for _ in range(len(self._waiting)):
            work, arguments = self._waiting.popleft()
            try:
                work(*arguments)
            except Exception:
                log.exception("Dobby hit a fault with a device's news.")


class SampleRate:
    """Whether samples are coming faster than it is worth waking a thread for each."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_HIGH_RATE)

    def is_high_after(self, sample_at: float) -> bool:
        self._times.append(sample_at)
        return len(self._times) == _HIGH_RATE and sample_at - self._times[0] < 1


class DeviceActor(pykka.ThreadingActor):
    """The thread that runs one device's tracker."""

    use_daemon_thread = True

    def __init__(self, tracker: Tracker, runner: ActorOwner, mailbox: Mailbox) -> None:
        super().__init__()
        self._tracker = tracker
        self._runner = runner
        self._mailbox = mailbox

    @staticmethod
    def _create_actor_inbox() -> "queue.SimpleQueue[Any]":
        return queue.SimpleQueue()  # pykka's own queue costs more than most steps do.

    def on_receive(self, message: Any) -> None:
        """Handle some events in order. Waking the loop between them would give up the GIL."""
        steps = []
        try:
            for event, now in message:
                steps.append((event, self._tracker.handle(event, now)))
        except Exception:
            raise
        except BaseException as error:  # pykka would answer this by stopping every actor.
            raise RuntimeError("a device's code tried to exit") from error
        finally:
            self._mailbox.post_each(self._runner.stepped, steps)

    def on_failure(
        self,
        exception_type: type[BaseException] | None,
        exception_value: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._mailbox.post(self._runner.crashed)  # pykka has logged the traceback.


class Bridge:
    """A running actor, as the event loop sees it."""

    def __init__(
        self, tracker: Tracker, runner: ActorOwner, mailbox: Mailbox, right_of_way: RightOfWay
    ) -> None:
        self._actor = DeviceActor.start(tracker, runner, mailbox)
        self._right_of_way = right_of_way
        self._held: list[tuple[Event, Moment]] = []
        self._timer: asyncio.TimerHandle | None = None

    def tell(self, event: Event, now: Moment, *, can_wait: bool = False) -> None:
        """Buffer an event that can wait, and send it in order with the next urgent one."""
        self._held.append((event, now))
        if not can_wait:
            self._flush()
        elif self._timer is None:
            self._hold(_LONGEST_HOLD, self._flush_or_give_way)

    def tell_next_turn(self, event: Event, now: Moment) -> None:
        """Give an event its place in the order, and wake the actor once the caller has yielded."""
        self._held.append((event, now))
        asyncio.get_running_loop().call_soon(self._flush)

    def _hold(self, longest: float, then: Callable[[], None]) -> None:
        seconds = longest * random.uniform(0.5, 1)  # Or all the actors would wake together.
        self._timer = asyncio.get_running_loop().call_later(seconds, then)

    def _flush_or_give_way(self) -> None:
        if self._right_of_way.is_taken:
            self._hold(_GIVE_WAY_FOR, self._flush)
        else:
            self._flush()

    def _flush(self) -> None:
        held, self._held = self._held, []
        if self._timer:
            self._timer.cancel()
            self._timer = None
        # If it is dead, its runner is about to hear of the crash, and takes it from there.
        if held:
            with suppress(pykka.ActorDeadError):
                self._actor.tell(held)

    def _stop(self) -> pykka.Future[bool]:
        self._flush()
        return self._actor.stop(block=False)

    @staticmethod
    async def stop(bridges: Iterable["Bridge | None"]) -> None:
        """Stop the actors, once each has handled its events and its runner has the results."""
        stopping = [bridge._stop() for bridge in bridges if bridge]

        def wait() -> None:
            for future in stopping:
                future.get(timeout=5)

        if stopping:
            await in_thread(wait)
            await asyncio.sleep(0)  # If that ran on the loop, the results are still in the mailbox.
