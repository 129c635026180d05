"""Background work that is never lost from sight."""

import asyncio
import importlib
import logging
from collections.abc import Callable, Coroutine, Hashable
from types import ModuleType
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")
log = logging.getLogger(__name__)


async def imported(name: str) -> ModuleType:
    """Import a module in a thread: for a slow library that most houses never need."""
    return await asyncio.to_thread(importlib.import_module, name)


async def in_thread(work: Callable[..., Result], *arguments: object) -> Result:
    """Run brief work in a thread, or on the event loop if no thread can be started.

    The pool may then run it again later, so it must be harmless to repeat.
    """
    try:
        result = asyncio.get_running_loop().run_in_executor(None, work, *arguments)
    except RuntimeError:
        return work(*arguments)
    return await result


class Tasks:
    """A set of background tasks. Unlike in a TaskGroup, one's bug does not stop the others."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._bugs: asyncio.Queue[BaseException] = asyncio.Queue(maxsize=1)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.finish()

    async def finish(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)

    async def raise_first_bug(self) -> None:
        """Wait until a task fails, and raise its error. For an owner that needs them all."""
        raise await self._bugs.get()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed.", exc_info=error)
            if self._bugs.empty():
                self._bugs.put_nowait(error)


class Once(Generic[Result]):
    """Work that is asked for again while it is under way is joined, and not done twice."""

    def __init__(self) -> None:
        self._under_way: dict[Hashable, asyncio.Task[Result]] = {}

    async def do(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        if key not in self._under_way:
            task = self._under_way[key] = asyncio.create_task(work())
            task.add_done_callback(lambda _: self._under_way.pop(key))
        return await self._under_way[key]
