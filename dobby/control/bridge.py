"""The one place where actors' threads and the event loop meet.

Nothing here waits on a pykka future, which would block the whole loop. Events go to an actor by
`tell`, and what comes of them returns through one mailbox, in order.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable
from types import TracebackType
from typing import Any, Protocol

import pykka

from dobby.control.events import Event
from dobby.control.tracker import Step, Tracker
from dobby.values.locale import Moment

log = logging.getLogger(__name__)


class Keeper(Protocol):
    def stepped(self, event: Event, step: Step) -> None: ...

    def crashed(self) -> None: ...


class Mailbox:
    """Waking the loop costs more than most steps do, so it is woken once for all that wait."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[tuple[Callable[..., None], tuple[object, ...]]] = deque()
        self._is_rung = False

    def post(self, work: Callable[..., None], *arguments: object) -> None:
        self._waiting.append((work, arguments))
        if not self._is_rung:
            self._is_rung = True
            self._loop.call_soon_threadsafe(self._empty)

    def _empty(self) -> None:
        self._is_rung = False  # First, so that nothing posted from here on can be overlooked.
        for _ in range(len(self._waiting)):
            work, arguments = self._waiting.popleft()
            try:
                work(*arguments)
            except Exception:
                log.exception("Dobby hit a fault with a device's news.")


class DeviceActor(pykka.ThreadingActor):
    use_daemon_thread = True

    def __init__(self, tracker: Tracker, keeper: Keeper, post: Callable[..., object]) -> None:
        super().__init__()
        self._tracker = tracker
        self._keeper = keeper
        self._post = post

    def on_receive(self, message: Any) -> None:
        event, now = message
        try:
            step = self._tracker.handle(event, now)
        except Exception:
            raise
        except BaseException as error:  # pykka would answer this by stopping every actor.
            raise RuntimeError("a device's code tried to exit") from error
        self._post(self._keeper.stepped, event, step)

    def on_failure(
        self,
        exception_type: type[BaseException] | None,
        exception_value: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._post(self._keeper.crashed)  # pykka has logged the traceback.


class Bridge:
    """A running actor, as the event loop sees it."""

    def __init__(self, tracker: Tracker, keeper: Keeper, mailbox: Mailbox) -> None:
        self._actor = DeviceActor.start(tracker, keeper, mailbox.post)

    def tell(self, event: Event, now: Moment) -> None:
        try:
            self._actor.tell((event, now))
        except pykka.ActorDeadError:
            return  # Its keeper is about to hear of the crash, and takes it from there.

    @staticmethod
    async def stop(bridges: Iterable["Bridge | None"]) -> None:
        """Let each finish what it has been told, and its keeper hear the result."""
        stopping = [bridge._actor.stop(block=False) for bridge in bridges if bridge]

        def wait() -> None:
            for future in stopping:
                future.get(timeout=5)

        if stopping:
            await asyncio.to_thread(wait)
