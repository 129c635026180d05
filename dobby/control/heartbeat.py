"""A sign of life for Home Assistant, so that an automation there can tell when it stops."""

import asyncio
import logging
from contextlib import suppress

from dobby.hass.link import Link
from dobby.hass.wire import Rejection
from dobby.readings.latest import Readings
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.wording import say

_PATIENCE, _IDLE = 10, 3600

log = logging.getLogger(__name__)


async def beat(link: Link, readings: Readings, record: Record, clock: Clock) -> None:
    """Call the webhook regularly, except while the record is down and so no schedule runs."""
    woken = asyncio.Event()
    last: Rejection | None = None

    def wake(device: str | None) -> None:
        if device is None:
            woken.set()

    def tell_owners(webhook: str, rejection: Rejection) -> None:
        text = say(
            "Home Assistant refuses my heartbeat at the webhook {webhook}: {error}."
            " Until that is mended, it cannot tell you when I stop.",
            webhook=webhook,
            error=(rejection.message or rejection.code).rstrip("."),
        )
        log.warning("%s", text)
        owners = readings.house.owners_only
        record.enqueue(Line(at=clock.now(), kind=LineKind.NOTICE, text=text, audience=owners))

    with readings.changed.subscribe(wake), record.health_changed.subscribe(wake):
        while True:
            woken.clear()
            if (heartbeat := readings.house.heartbeat) and not record.trouble:
                with suppress(Failure, TimeoutError):  # The silence is the message.
                    async with asyncio.timeout(_PATIENCE):
                        rejection = await link.call_webhook(heartbeat.webhook)
                    if rejection and rejection != last:
                        tell_owners(heartbeat.webhook, rejection)
                    last = rejection
            await clock.sleep(heartbeat.every if heartbeat else _IDLE, until=woken)
