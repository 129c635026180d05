"""The one place where actors' threads and the event loop meet.

Nothing here waits on a pykka future, which would block the whole loop. Events go to an actor by
`tell`, and what comes of them returns by `call_soon_threadsafe`, in order.
"""

import asyncio
from collections.abc import Callable, Iterable
from types import TracebackType
from typing import Any, Protocol

import pykka

from dobby.control.events import Event
from dobby.control.tracker import Step, Tracker
from dobby.values.locale import Moment


class Keeper(Protocol):
    def stepped(self, event: Event, step: Step) -> None: ...

    def crashed(self) -> None: ...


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

    def __init__(self, tracker: Tracker, keeper: Keeper) -> None:
        post = asyncio.get_running_loop().call_soon_threadsafe
        self._actor = DeviceActor.start(tracker, keeper, post)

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
