"""Turning words for a speaker into a call on one of Home Assistant's text-to-speech engines."""

import asyncio
from collections.abc import Sequence

from dobby.hass.link import Link
from dobby.hass.wire import MALFORMED
from dobby.house.announcements import Announcements
from dobby.values.decisions import Call
from dobby.values.failures import Failure
from dobby.wording import Message, say

_PATIENCE = 8


def engine_among(available: Sequence[str], settings: Announcements) -> str | None:
    """No other stands in for the house file's own, since another may send the words elsewhere."""
    return next((it for it in available if settings.engine in (None, it)), None)


async def voiced(call: Call, player: str, link: Link, settings: Announcements) -> Call | Message:
    """The call to send, or why there is none, as a clause with its full stop."""
    try:
        async with asyncio.timeout(_PATIENCE):
            engine = engine_among(await link.speech_engines(), settings)
    except (Failure, TimeoutError, *MALFORMED):
        return say("Home Assistant did not say which voices it has. Ask again.")
    if engine is None and settings.engine:
        return say("Home Assistant's voice, {engine}, is not available.", engine=settings.engine)
    if engine is None:
        return say(
            "Home Assistant has no text-to-speech. An owner can add one there, such as Piper."
        )
    # Home Assistant would otherwise keep the sound of everything said on its disk.
    data = {**call.data, "media_player_entity_id": player, "cache": False}
    language = {"language": settings.language} if settings.language else {}
    return Call(call.service, data | language, engine=engine)
