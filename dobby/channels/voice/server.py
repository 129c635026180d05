"""Listening for satellites while the house file says to, and putting their words in the thread."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import TYPE_CHECKING

from dobby.channels.rate_limiter import RateLimiter
from dobby.channels.voice.outcomes import SpokenOutcomes
from dobby.channels.voice.replies import SpokenReply
from dobby.channels.web.api import vetted_message
from dobby.channels.web.server import listen
from dobby.control.hass_queries import HassQueries
from dobby.control.loudspeakers import Loudspeakers
from dobby.conversation.pipeline import Pipeline
from dobby.house.voice_and_tools import VOICE
from dobby.readings.latest import Readings
from dobby.record.entries import Ending, Line
from dobby.services.language_loading import load_languages
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.signals import Signal
from dobby.values.tasks import Tasks, imported
from dobby.wording import Message, say, sentences
from dobby.wording.language_codes import nearest_code

if TYPE_CHECKING:
    from dobby.channels.voice.protocol import Transcript

_MOST_AT_ONCE, _MOST_STRANGERS = 32, 5
# Seconds. A reply waits a moment for its outcomes. Later ones must not cut that reply short.
_WITH_THE_REPLY, _WHILE_IT_IS_SAID, _LATEST_NEWS = 0.5, 8, 60


class VoiceServer:
    """The Wyoming server that Home Assistant's voice pipeline connects to."""

    def __init__(
        self,
        *,
        readings: Readings,
        pipeline: Pipeline,
        hass_queries: HassQueries,
        rate_limiter: RateLimiter,
        tell_owners: Callable[[Message], None],
        loudspeakers: Loudspeakers,
        ended: Signal[Ending],
        clock: Clock,
    ) -> None:
        self._readings = readings
        self._pipeline = pipeline
        self._hass_queries = hass_queries
        self._rate_limiter = rate_limiter
        self._tell_owners = tell_owners
        self._loudspeakers = loudspeakers
        self._ended = ended
        self._clock = clock
        self._server: asyncio.Server | None = None
        self._address: tuple[str, int] | None = None
        self._tasks = Tasks()
        self._strangers: set[str] = set()
        self._connected = 0

    async def follow(self) -> None:
        """Listen where the house file says, or stop. If that fails, the owners are told."""
        voice = self._readings.house.voice
        if (address := voice.address if voice else None) == self._address:
            return
        await self.close()
        if address is None:
            return
        self._protocol = await imported("dobby.channels.voice.protocol")
        try:
            listener = listen(*address, "voice.port")
        except Failure as failure:
            self._tell_owners(sentences(say("Voice is off."), failure.message))
            return
        self._server = await asyncio.start_server(
            self._accept,
            sock=listener,
            limit=self._protocol.LARGEST_PART,
        )
        self._address = address

    async def close(self) -> None:
        if self._server:
            self._server.close()
        self._server = self._address = None
        await self._tasks.cancel()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._tasks.start(self._serve(reader, writer))

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):  # It has gone, or fallen silent.
            peer = (writer.get_extra_info("peername") or [""])[0]
            if not self._allows(peer):
                self._note_stranger(peer)
            elif self._connected >= _MOST_AT_ONCE:
                await self._protocol.refuse(writer, "Too many are connected. Try again.")
            else:
                self._connected += 1
                try:
                    await self._protocol.converse(reader, writer, partial(self._answer, peer))
                finally:
                    self._connected -= 1

    def _allows(self, peer: str) -> bool:
        voice = self._readings.house.voice
        return bool(peer and voice and voice.allows(peer))

    def _note_stranger(self, peer: str) -> None:
        if peer and peer not in self._strangers and len(self._strangers) < _MOST_STRANGERS:
            self._strangers.add(peer)
            self._tell_owners(
                say(
                    "I turned away {address}, which connected for voice. If that is Home Assistant,"
                    " add it to voice.allow.",
                    address=peer,
                )
            )

    async def _answer(self, peer: str, heard: "Transcript") -> SpokenReply:
        code = nearest_code(heard.language) or self._readings.house.language
        await load_languages([code])
        language = self._readings.language_for(code)
        try:
            reply, bad_news = await self._hear(peer, heard, code)
        except Failure as failure:
            return SpokenReply(failure.message.render(language), is_handled=False)
        text = sentences(reply.text, bad_news)
        return SpokenReply(text.render(language), is_a_question="answers" in reply.detail)

    async def _hear(self, peer: str, heard: "Transcript", language: str) -> tuple[Line, Message]:
        """The reply, and what has gone wrong already with its commands."""
        self._rate_limiter.admit(Asker(VOICE, "Voice"))
        text, source, names = vetted_message(heard.text), heard.context, tuple[str, ...]()
        if source and (source.satellite_id or source.device_id):
            names = await self._hass_queries.names_of_place(source.satellite_id, source.device_id)
        if not self._allows(peer):
            raise Failure(say("This address is no longer allowed to speak to Dobby."))
        room = next(filter(self._readings.house.room_key, names), None)
        satellite = source.satellite_id if source else None
        speaker = f"Voice ({room or names[0]})" if names else "Voice"
        # Read-only, so that it has no right but those which `voice.may` gives it by name.
        asker = Asker(VOICE, speaker, read_only=True, satellite=satellite, language=language)
        outcomes = SpokenOutcomes(self._clock)
        with ExitStack() as listening:
            listening.enter_context(outcomes.listening_to(self._ended))
            # An area that the house lacks is still where they are, and not their usual room.
            reply = await self._pipeline.hear(asker, text, room or next(iter(names), None))
            outcomes.expect(() if reply.detail.get("refused") else reply.commands)
            bad_news = await outcomes.bad_news(within=_WITH_THE_REPLY)
            if outcomes.is_waiting and satellite:
                self._tasks.start(self._follow_up(outcomes, asker, listening.pop_all()))
        return reply, bad_news

    async def _follow_up(
        self, outcomes: SpokenOutcomes, asker: Asker, listening: ExitStack
    ) -> None:
        """The thread has each outcome, whether or not the satellite can say it."""
        with listening:
            await self._clock.sleep(_WHILE_IT_IS_SAID)
            bad_news = await outcomes.bad_news(within=_LATEST_NEWS)
        if bad_news:
            await self._loudspeakers.speak(bad_news, asker=asker, satellite=asker.satellite)
