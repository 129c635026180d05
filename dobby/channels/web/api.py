"""The JSON routes that read, and the one that takes a message."""

from collections.abc import Collection
from typing import Annotated, Any
from uuid import UUID

from aiohttp import web
from pydantic import BaseModel, Field, StrictBool, StrictInt, StringConstraints

from dobby.channels.web.bodies import (
    as_json,
    body,
    id_in_path,
    idempotency_key,
    searched_for,
    whole_number,
)
from dobby.channels.web.health import troubles
from dobby.channels.web.middleware import ASKER, open_to_all, view_of
from dobby.channels.web.problems import Problem
from dobby.channels.web.proposals import payload_as_text, waiting_for
from dobby.channels.web.services import SERVICES
from dobby.conversation.explanation import Explanation
from dobby.house import rights
from dobby.house.device import Device
from dobby.readings.latest import View
from dobby.record import commands, lines
from dobby.record.entries import Line
from dobby.thread import ai_words
from dobby.values.failures import BadInput
from dobby.values.text import Text, scrub
from dobby.wording import say, sentences

LONGEST_MESSAGE = 4000  # `vetted_message` spells it out.
_PAGE, _LARGEST_PAGE = 50, 1000

routes = web.RouteTableDef()


class PostedText(BaseModel, extra="forbid"):
    """A message to Dobby."""

    text: Text
    room: Annotated[Text, StringConstraints(max_length=100)] | None = None
    answering: UUID | None = None  # The key of the line that asked, if a button was pressed.
    button: Annotated[StrictInt, Field(ge=0)] | None = None  # Its place among that line's buttons.
    explain: StrictBool = False  # For an owner: say how each stage read it.


def vetted_message(text: str) -> str:
    """Return the text without its outer spaces, unless it is empty or too long."""
    if len(text) > LONGEST_MESSAGE:
        raise BadInput(say("That message is too long: the limit is 4,000 characters."))
    if not text.strip():
        raise BadInput(say("That message is empty."))
    return text.strip()


def find_device(request: web.Request) -> tuple[str, Device]:
    key = request.match_info["device"]
    if device := view_of(request).house.devices.get(key):
        return key, device
    raise Problem(404, say("This house has no device with the id “{id}”.", id=scrub(key, 64)))


async def find_story(request: web.Request) -> commands.Story:
    queries, command = request.app[SERVICES].record.queries, id_in_path(request, "command")
    if story := await commands.story(queries, view_of(request).reader, command):
        return story
    raise Problem(404, say("There is no command with that id."))


@routes.get("/healthz")
@open_to_all
async def health(request: web.Request) -> web.Response:
    if found := troubles(request.app[SERVICES]):
        return as_json({"error": sentences(*found.values()), "down": list(found)}, 503)
    return as_json({"down": []})


@routes.get("/livez")
@open_to_all
async def liveness(_request: web.Request) -> web.Response:
    return as_json({"alive": True})


@routes.post("/api/messages")
async def post_message(request: web.Request) -> web.Response:
    request.app[SERVICES].rate_limiter.admit(request[ASKER])
    message = await body(request, PostedText)
    if message.explain and not rights.is_an_owner(request[ASKER].person, view_of(request).house):
        raise Problem(403, say("Only an owner can ask why a sentence was read as it was."))
    if message.button is not None and message.answering is None:
        raise BadInput(say("“button” needs “answering”, which says whose button it is."))
    explanation = Explanation()
    reply = await request.app[SERVICES].pipeline.hear(
        request[ASKER],
        vetted_message(message.text),
        message.room,
        idempotency_key(request),
        message.answering,
        explanation,
        message.button,
    )
    answer = {"reply": reply.text, "via": reply.detail["via"], "commands": reply.commands}
    explained = {"explanation": explanation.stages()} if message.explain else {}
    return as_json(answer | _ai_words_json(reply) | explained)


def _ai_words_json(line: Line) -> dict[str, str]:
    words = ai_words.split(line).words
    return {"ai_words": words} if words else {}


def _line_json(line: Line, view: View) -> dict[str, Any]:
    shown = {
        name: getattr(line, name) for name in ("id", "at", "kind", "speaker", "text", "commands")
    }
    devices = [key for key in line.devices if not view.reader.hides(key, line.at)]
    return {**shown, "devices": devices, **_ai_words_json(line)}


@routes.get("/api/thread")
async def get_thread(request: web.Request) -> web.Response:
    before, view = whole_number(request, "before", 0), view_of(request)
    limit = min(whole_number(request, "limit", 1) or _PAGE, _LARGEST_PAGE)
    page = await lines.before(
        request.app[SERVICES].record.queries, view.reader, before, limit, searched_for(request)
    )
    return as_json({"lines": [_line_json(line, view) for line in page]})


def _device_json(key: str, view: View, favourites: Collection[str]) -> dict[str, Any]:
    device, reading = view.house.devices[key], view[key]
    return {
        "id": key,
        "type": device.type,
        "name": device.name,
        "room": view.house.room_of(device),
        "known": reading.unknown is None,
        "state": reading.state,
        "actions": [action.name for action in reading.offered(device)],
        "units": reading.units,
        "why_unknown": reading.unknown and reading.unknown.why(device.entity),
        "assumed": reading.assumed,
        "doubted": sorted(reading.doubted),
        "hands_only": device.hands_only,
        "often_offline": device.often_offline,
        "favourite": key in favourites,
        "countdown": view.countdown(key),
        "asked": [
            {"command": asked.command, "outcome": asked.outcome or "pending"}
            for asked in reading.asked
        ],
    }


@routes.get("/api/devices")
async def get_devices(request: web.Request) -> web.Response:
    view = view_of(request)
    favourites = request.app[SERVICES].favourites.of(view.person)
    return as_json({"devices": [_device_json(key, view, favourites) for key in view.house.devices]})


@routes.get("/api/scenes")
async def get_scenes(request: web.Request) -> web.Response:
    scenes = view_of(request).house.scenes
    return as_json({"scenes": [{"id": key, "name": scene.name} for key, scene in scenes.items()]})


@routes.get("/api/commands/{command}")
async def get_command(request: web.Request) -> web.Response:
    story = await find_story(request)
    return as_json({**vars(story), "outcome": story.outcome})


@routes.get("/api/proposals")
async def get_proposals(request: web.Request) -> web.Response:
    waiting = waiting_for(request.app[SERVICES], request[ASKER])
    shown = [proposal | {"payload": payload_as_text(proposal["payload"])} for proposal in waiting]
    return as_json({"proposals": shown})
