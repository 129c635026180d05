"""The Piper and Whisper servers that Home Assistant's own add-ons run, here on loopback."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioChunkConverter, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.event import Event
from wyoming.tts import Synthesize

from dobby.host.secrets import child_environment

LOOPBACK = "127.0.0.1"
RATE = 16_000


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as free:
        return int(free.getsockname()[1])


def as_events(sound: list[AudioChunk]) -> list[Event]:
    return [AudioStart(RATE, 2, 1).event(), *(it.event() for it in sound), AudioStop().event()]


@dataclass(frozen=True)
class Speech:
    """The two servers, by their ports."""

    piper: int
    whisper: int

    async def sound_of(self, words: str) -> list[AudioChunk]:
        """The words as a microphone would give them, after a moment's silence."""
        converter = AudioChunkConverter(RATE, 2, 1)
        sound = [AudioChunk(RATE, 2, 1, bytes(RATE // 2))]
        async with AsyncTcpClient(LOOPBACK, self.piper) as piper:
            await piper.write_event(Synthesize(words).event())
            while (event := await piper.read_event()) and not AudioStop.is_type(event.type):
                if AudioChunk.is_type(event.type):
                    sound.append(converter.convert(AudioChunk.from_event(event)))
        return sound

    async def words_in(self, sound: list[AudioChunk]) -> str:
        converted = map(AudioChunkConverter(RATE, 2, 1).convert, sound)
        async with AsyncTcpClient(LOOPBACK, self.whisper) as whisper:
            for each in (Transcribe(language="en").event(), *as_events([*converted])):
                await whisper.write_event(each)
            while event := await whisper.read_event():
                if Transcript.is_type(event.type):
                    return Transcript.from_event(event).text.strip()
        raise ConnectionError("Whisper hung up")


@asynccontextmanager
async def _serving(program: Path, folder: Path, *options: str | Path) -> AsyncIterator[int]:
    port, log = free_port(), folder / f"{program.name}.log"
    with log.open("wb") as errors:
        process = await asyncio.create_subprocess_exec(
            *(program, "--uri", f"tcp://{LOOPBACK}:{port}", "--data-dir", folder, *options),
            stderr=errors,
            env={**child_environment(), "HF_HUB_OFFLINE": "1"},
        )
    try:
        while True:
            assert process.returncode is None, log.read_text()
            with suppress(ConnectionRefusedError):
                async with AsyncTcpClient(LOOPBACK, port):
                    break
            await asyncio.sleep(0.2)
        yield port
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@asynccontextmanager
async def speech_servers(
    programs: Path, voice: Path, model: Path, folder: Path
) -> AsyncIterator[Speech]:
    hearing = ("--model", model, "--language", "en", "--compute-type", "int8", "--cpu-threads", "2")
    async with (
        _serving(programs / "wyoming-piper", folder, "--voice", voice) as piper,
        _serving(programs / "wyoming-faster-whisper", folder, *hearing) as whisper,
    ):
        yield Speech(piper, whisper)
