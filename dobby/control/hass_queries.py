"""Asking Home Assistant for a forecast, events, a picture or a room. Nothing here writes."""

import asyncio

from dobby.hass.inventory import area_of
from dobby.hass.link import Link
from dobby.hass.pictures import Picture
from dobby.hass.unsendable import all_states
from dobby.hass.wire import MALFORMED
from dobby.readings.latest import View
from dobby.thread.wording import reads
from dobby.values.failures import Failure
from dobby.values.periods import Period
from dobby.wording import Message, say, sentences

_PATIENCE, _SPOKEN_PATIENCE, _PICTURE_PATIENCE = 8, 2, 15


class HassQueries:
    """Read-only questions for Home Assistant, each with a timeout."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def ahead(self, view: View, key: str, period: Period) -> Message:
        """What a device, such as a calendar or the weather, says of a time to come."""
        device, reading = view.house.devices[key], view[key]
        outlook, situation = device.kind.outlook, reading.situation(device)
        if situation is None:
            return reads(device, reading, view.locale)
        if not outlook or not (call := outlook.call(situation.report, period)):
            unable = say("{device} cannot look ahead.", device=device.called)
            return sentences(unable, reads(device, reading, view.locale))
        try:
            async with asyncio.timeout(_PATIENCE):
                answer = await self._link.read(device.entity, call.service, call)
            return outlook.describe(answer, period, situation, view.locale)
        except (Failure, TimeoutError, *MALFORMED):
            return say(
                "Home Assistant gave no answer for {device}. Ask again.", device=device.called
            )

    async def picture(self, entity: str) -> Picture:
        """A still, or a `Failure`. The time includes any wait behind other pictures."""
        try:
            async with asyncio.timeout(_PICTURE_PATIENCE):
                return await self._link.picture(entity)
        except TimeoutError:
            raise Failure(say("No picture came from Home Assistant. Ask again.")) from None

    async def users(self) -> dict[str, str]:
        """The names of its persons who can sign in, by user id, or none if it cannot say."""
        try:
            async with asyncio.timeout(_SPOKEN_PATIENCE):
                reports = (await all_states(self._link.session)).reports
        except (Failure, TimeoutError, *MALFORMED):
            return {}
        return {
            user: report.word("friendly_name") or entity
            for entity, report in reports.items()
            if entity.startswith("person.") and (user := report.word("user_id"))
        }

    async def names_of_place(self, entity: str | None, device: str | None) -> tuple[str, ...]:
        """The names of a voice satellite's area, or none if Home Assistant cannot say."""
        try:
            async with asyncio.timeout(_SPOKEN_PATIENCE):
                area = await area_of(self._link.session, entity, device)
        except (Failure, TimeoutError, *MALFORMED):
            return ()
        return (area.name, *area.aliases) if area else ()
