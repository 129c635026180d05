"""Wyoming's events, on one connection."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from wyoming.error import Error
from wyoming.event import Event, async_write_event
from wyoming.info import Attribution, HandleModel, HandleProgram, Info

from dobby.channels.voice.replies import SpokenReply
from dobby.values.failures import BadInput
from dobby.values.text import Text, first_problem
from dobby.wording.language_codes import OWN_NAMES

LARGEST_PART = 65_536
_PATIENCE = 10
_DATA = TypeAdapter(dict[str, Any])
_Length = Annotated[int, Field(ge=0, le=LARGEST_PART)]


class _Header(BaseModel):
    type: str
    data: dict[str, Any] | None = None
    data_length: _Length | None = None
    payload_length: _Length | None = None


class Source(BaseModel):
    """The satellite or the device that heard the words."""

    satellite_id: Text | None = None
    device_id: Text | None = None


class Transcript(BaseModel):
    """What somebody said, as Home Assistant sends it."""

    text: Text
    language: Text | None = None  # The pipeline's.
    context: Source | None = None


Answerer: TypeAlias = Callable[[Transcript], Awaitable[SpokenReply]]


async def converse(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, answer: Answerer
) -> None:
    """Reply to each event, until the peer hangs up or sends one that cannot be read."""
    while True:
        try:
            if (event := await asyncio.wait_for(_read(reader), _PATIENCE)) is None:
                return
            reply = await _reply(event, answer)
        except ValidationError as error:
            await refuse(writer, f"That event cannot be read: {first_problem(error)}.")
            return
        except BadInput as error:
            await refuse(writer, str(error))
            return
        await asyncio.wait_for(async_write_event(reply, writer), _PATIENCE)


async def refuse(writer: asyncio.StreamWriter, why: str) -> None:
    await asyncio.wait_for(async_write_event(Error(why, "refused").event(), writer), _PATIENCE)


async def _read(reader: asyncio.StreamReader) -> Event | None:
    """The next event. The library's own reader would wait for as many bytes as a header claims."""
    try:
        line = await reader.readline()
    except ValueError:
        raise BadInput(f"An event's header can be at most {LARGEST_PART:,} bytes.") from None
    if not line:
        return None
    header = _Header.model_validate_json(line)
    try:
        more = await reader.readexactly(header.data_length or 0)
        await reader.readexactly(header.payload_length or 0)
    except asyncio.IncompleteReadError:
        raise BadInput("That event was cut off.") from None
    return Event(header.type, (header.data or {}) | _DATA.validate_json(more or b"{}"))


async def _reply(event: Event, answer: Answerer) -> Event:
    """The reply to an event. It is never an `intent`, which Home Assistant would carry out."""
    match event.type:
        case "describe":
            return _info().event()
        case "ping":
            return Event("pong", {"text": event.data.get("text")})
        case "transcript":
            reply = await answer(Transcript.model_validate(event.data))
            if not reply.is_handled:
                return Event("not-handled", {"text": reply.text})
            return Event(
                "handled", {"text": reply.text, "continue_conversation": reply.is_a_question}
            )
    raise BadInput("Dobby takes only describe, ping and transcript.")


def _info() -> Info:
    about: dict[str, Any] = {
        "name": "Dobby",
        "attribution": Attribution("Dobby", ""),
        "installed": True,
        "description": "Dobby",
        "version": version("dobby"),
    }
    model = HandleModel(**about, languages=list(OWN_NAMES))
    return Info(handle=[HandleProgram(**about, models=[model], supports_home_control=True)])
