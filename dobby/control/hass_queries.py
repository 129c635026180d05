"""Asking Home Assistant for a forecast, events, or a satellite's room. Nothing here writes."""

import asyncio

from dobby.hass.inventory import area_of
from dobby.hass.link import Link
from dobby.hass.wire import MALFORMED
from dobby.readings.latest import View
from dobby.thread.wording import reads
from dobby.values.failures import Failure
from dobby.values.periods import Period
from dobby.values.text import capital

_PATIENCE, _SPOKEN_PATIENCE = 8, 2


class HassQueries:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def ahead(self, view: View, key: str, period: Period) -> str:
        device, reading = view.house.devices[key], view[key]
        outlook, situation = device.kind.outlook, reading.situation(device)
        if situation is None:
            return reads(device, reading, view.locale)
        if not outlook or not (call := outlook.call(situation.report, period)):
            return (
                f"{capital(device.called)} cannot look ahead. {reads(device, reading, view.locale)}"
            )
        try:
            async with asyncio.timeout(_PATIENCE):
                answer = await self._link.read(device.entity, call.service, call)
            return outlook.tell(answer, period, situation, view.locale)
        except (Failure, TimeoutError, *MALFORMED):
            return f"Home Assistant gave no answer for {device.called}. Ask again."

    async def names_of_place(self, entity: str | None, device: str | None) -> tuple[str, ...]:
        """Empty if Home Assistant cannot say where that satellite is."""
        try:
            async with asyncio.timeout(_SPOKEN_PATIENCE):
                area = await area_of(self._link.session, entity, device)
        except (Failure, TimeoutError, *MALFORMED):
            return ()
        return (area.name, *area.aliases) if area else ()
