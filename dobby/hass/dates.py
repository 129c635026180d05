"""Asking Home Assistant the time, which takes no token."""

import asyncio
from contextlib import suppress

from websockets.exceptions import WebSocketException

from dobby.hass.session import HassEndpoint, handshake
from dobby.values.clock import Clock

_PATIENCE = 3  # The start waits for this.


async def compare_clocks(endpoint: HassEndpoint, clock: Clock) -> None:
    """Give the clock Home Assistant's time, if it answers."""
    with suppress(OSError, ValueError, WebSocketException):
        async with asyncio.timeout(_PATIENCE):
            await (await handshake(endpoint, clock)).close()
