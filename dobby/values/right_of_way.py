"""Commands go first on the event loop, and work that can wait gives way to them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST = 0.1  # Seconds. A command that takes longer is waiting for something else.


class RightOfWay:
    """Whether a command is on its way.

    A command takes a dozen turns of the loop. In a flood, each would also carry other work.
    """

    def __init__(self) -> None:
        self._takers = 0
        self._clear = asyncio.Event()
        self._clear.set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_taken(self) -> bool:
        return not self._clear.is_set()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Commands that overlap share one limit, so that a stream of them starves nothing."""
        if not self._takers:
            self._clear.clear()
            self._timer = asyncio.get_running_loop().call_later(_LONGEST, self._clear.set)
        self._takers += 1
        try:
            yield
        finally:
            self._takers -= 1
            if self._timer and not self._takers:
                self._timer.cancel()
                self._clear.set()

    async def give_way(self) -> None:
        await self._clear.wait()
