"""A Wyoming satellite whose microphone and loudspeaker are lists of sound."""

import asyncio
from contextlib import closing, suppress

from wyoming.audio import AudioChunk
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.info import Attribution, Info
from wyoming.info import Satellite as Description
from wyoming.pipeline import PipelineStage, RunPipeline

from evals.spoken.speech import as_events

NAME = "Kitchen satellite"
_INFO = Info(satellite=Description(NAME, Attribution("", ""), True, NAME, "1"))


class Satellite:
    """Home Assistant connects to it, as it does to a real one."""

    def __init__(self) -> None:
        self.played = asyncio.Queue[list[AudioChunk]]()
        self.is_running = asyncio.Event()
        self._writer: asyncio.StreamWriter | None = None

    async def hear(self, sound: list[AudioChunk]) -> None:
        """Send what followed the wake word."""
        assert self._writer
        for event in (RunPipeline(PipelineStage.ASR, PipelineStage.TTS).event(), *as_events(sound)):
            await async_write_event(event, self._writer)

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        sound: list[AudioChunk] = []
        with closing(writer), suppress(ConnectionError):
            while event := await async_read_event(reader):
                match event.type:
                    case "describe":
                        await async_write_event(_INFO.event(), writer)
                    case "ping":
                        await async_write_event(Event("pong", event.data), writer)
                    case "run-satellite":
                        self._writer = writer
                        self.is_running.set()
                    case "audio-start":
                        sound = []
                    case "audio-chunk":
                        sound.append(AudioChunk.from_event(event))
                    case "audio-stop":
                        await async_write_event(Event("played"), writer)
                        self.played.put_nowait(sound)
