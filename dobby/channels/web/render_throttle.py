"""Open pages take turns to draw their cards, so that a busy house leaves time for commands."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dobby.values.right_of_way import RightOfWay

_SHARE = 0.2  # Of the event loop's time.
_FREE = 0.03  # Seconds of drawing that need no rest after a quiet time.


class RenderThrottle:
    """Lets one page draw at a time, and holds them all to a share of the loop's time."""

    def __init__(self, right_of_way: RightOfWay) -> None:
        self._right_of_way = right_of_way
        self._turn = asyncio.Lock()
        self._rested_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._turn:
            await asyncio.sleep(max(0, self._rested_at - _FREE / _SHARE - time.monotonic()))
            await self._right_of_way.give_way()
            began = time.monotonic()  # Not CPU time, of which a busy machine gives the loop less.
            yield
            # A full redraw is not charged in full, so that other pages keep updating.
            spent = min(time.monotonic() - began, _FREE)
            self._rested_at = max(self._rested_at, began) + spent / _SHARE
