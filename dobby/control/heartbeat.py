"""A sign of life for Home Assistant, so that an automation there can tell when it stops."""

import asyncio
from contextlib import suppress

from dobby.hass.link import Link
from dobby.readings.latest import Readings
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.failures import Failure

_PATIENCE, _IDLE = 10, 3600


async def beat(link: Link, readings: Readings, record: Record, clock: Clock) -> None:
    """With its record down Dobby runs no schedule, so it does not claim to be well."""
    stirred = asyncio.Event()

    def hear(device: str | None) -> None:
        if device is None:
            stirred.set()

    with readings.changed.heard_by(hear), record.health_changed.heard_by(hear):
        while True:
            stirred.clear()
            if (heartbeat := readings.house.heartbeat) and not record.trouble:
                with suppress(Failure, TimeoutError):  # The silence is the message.
                    async with asyncio.timeout(_PATIENCE):
                        await link.knock(heartbeat.webhook)
            await clock.sleep(heartbeat.every if heartbeat else _IDLE, until=stirred)
