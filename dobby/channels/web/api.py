"""The JSON routes. The pages' own scripts use these and nothing else to act."""

from dataclasses import replace
from typing import Annotated, Any, TypeVar
from uuid import UUID

from aiohttp import web
from pydantic import BaseModel, RootModel, StringConstraints, ValidationError
from pydantic_core import to_json

from dobby.channels.web.context import CONTEXT, Context
from dobby.channels.web.guard import ASKER, open_to_all
from dobby.channels.web.health import troubles
from dobby.channels.web.problems import Problem
from dobby.control.dispatcher import Batch, Decision
from dobby.house.model import Device
from dobby.record import commands, lines
from dobby.record.entries import Kind, Line
from dobby.record.writer import Repeat
from dobby.talk.tools.catalogue import Tool
from dobby.values.failures import BadInput
from dobby.values.plans import Refusal
from dobby.values.requests import Channel
from dobby.values.text import Text, capital, first_problem, listing, scrub

LONGEST_MESSAGE = 4000
_PAGE, _LARGEST_PAGE = 50, 1000
_STATUS_BY_RULE = {"person": 403, "read_only": 403, "hands_only": 403, "range": 422}

routes = web.RouteTableDef()
Body = TypeVar("Body", bound=BaseModel)


class Message(BaseModel, extra="forbid"):
    text: Text
    room: Annotated[Text, StringConstraints(max_length=100)] | None = None


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(body=to_json(body), status=status, content_type="application/json")


async def _body(request: web.Request, shape: type[Body]) -> Body:
    try:
        return shape.model_validate_json(await request.read() or b"{}")
    except ValidationError as error:
        raise BadInput(f"That request cannot be read: {first_problem(error)}.") from None


def whole_number(request: web.Request, name: str, least: int, most: int) -> int | None:
    if not (text := request.query.get(name)):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most):
        raise BadInput(f"“{name}” must be a whole number from {least} to {most}.")
    return int(text)


def _idempotency_key(request: web.Request) -> str | None:
    return scrub(request.headers.get("Idempotency-Key", ""), 8192) or None


def _device(request: web.Request) -> tuple[str, Device]:
    key = request.match_info["device"]
    if device := request.app[CONTEXT].readings.house.devices.get(key):
        return key, device
    raise Problem(404, f"This house has no device with the id “{scrub(key, 64)}”.")


async def find_story(request: web.Request) -> commands.Story:
    try:
        command = UUID(request.match_info["command"])
    except ValueError:
        command = None
    if command and (story := await commands.story(request.app[CONTEXT].record.queries, command)):
        return story
    raise Problem(404, "There is no command with that id.")


@routes.get("/healthz")
@open_to_all
async def health(request: web.Request) -> web.Response:
    if found := troubles(request.app[CONTEXT]):
        return _json({"error": " ".join(found.values()), "down": list(found)}, 503)
    return _json({"down": []})


@routes.post("/api/messages")
async def post_message(request: web.Request) -> web.Response:
    message = await _body(request, Message)
    if len(message.text) > LONGEST_MESSAGE:
        raise BadInput(f"That message is too long: the limit is {LONGEST_MESSAGE:,} characters.")
    if not message.text.strip():
        raise BadInput("That message is empty.")
    reply = await request.app[CONTEXT].conversation.hear(
        request[ASKER], message.text.strip(), message.room, _idempotency_key(request)
    )
    return _json({"reply": reply.text, "via": reply.detail["via"], "commands": reply.commands})


@routes.get("/api/thread")
async def get_thread(request: web.Request) -> web.Response:
    before = whole_number(request, "before", 0, lines.LAST_ID)
    limit = min(whole_number(request, "limit", 1, lines.LAST_ID) or _PAGE, _LARGEST_PAGE)
    queries = request.app[CONTEXT].record.queries
    page = await lines.before(queries, request[ASKER].person, before, limit)
    shown = ("id", "at", "kind", "speaker", "text", "devices", "commands")
    return _json({"lines": [{name: getattr(line, name) for name in shown} for line in page]})


def _device_json(key: str, device: Device, context: Context) -> dict[str, Any]:
    reading, scale = context.readings[key], context.readings.locale.scale
    return {
        "id": key,
        "type": device.type,
        "name": device.name,
        "room": device.room,
        "known": reading.unknown is None,
        "state": reading.state,
        "actions": [action.name for action in reading.offered(device)],
        "units": {f.name: f.unit_in(scale) for f in device.kind.fields if f.unit},
        "why_unknown": reading.unknown and reading.unknown.why(device.entity),
        "assumed": reading.assumed,
        "hands_only": device.hands_only,
        "asked": [
            {"command": asked.command, "outcome": asked.outcome or "pending"}
            for asked in reading.asked
        ],
    }


@routes.get("/api/devices")
async def get_devices(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    devices = context.readings.house.devices.items()
    return _json({"devices": [_device_json(key, device, context) for key, device in devices]})


@routes.post("/api/devices/{device}/{action}")
async def tap(request: web.Request) -> web.Response:
    context, asker, (key, device) = request.app[CONTEXT], request[ASKER], _device(request)
    if not (action := device.kind.action(request.match_info["action"])):
        has = listing(action.name for action in device.kind.actions) or "none"
        raise Problem(404, f"{capital(device.called)} has no such action. It has {has}.")
    arguments = await _body(request, RootModel[dict[str, Any]])
    batch = Batch(
        id=asker.identify(f"tap/{key}/{action.name}", _idempotency_key(request)),
        asker=asker,
        channel=Channel.API if "Authorization" in request.headers else Channel.CARD,
        wishes=[Tool(device.kind, action).wish(context.readings.house, key, arguments.root)],
    )
    try:
        refusal = await _dispatch_tap(batch, context)
    except Repeat:
        story = await commands.story(context.record.queries, batch.command(0))
        refused = [it for it in story.outcomes if it.outcome == "refused"] if story else []
        refusal = Refusal(refused[0].reason, refused[0].rule or "") if refused else None
    if refusal:
        body = {"error": refusal.reason, "rule": refusal.rule, "command": batch.command(0)}
        return _json(body, _STATUS_BY_RULE.get(refusal.rule, 409))
    return _json({"command": batch.command(0)}, 202)


async def _dispatch_tap(batch: Batch, context: Context) -> Refusal | None:
    asker = batch.asker
    blank = Line(
        at=context.clock.now(), kind=Kind.TAP, author=asker.person, speaker=asker.speaker, text=""
    )

    def line(decisions: list[Decision]) -> Line:
        return replace(blank, text=decisions[0].says)

    (decision,), _ = await context.dispatcher.dispatch(batch, line)
    return decision.verdict if isinstance(decision.verdict, Refusal) else None


@routes.delete("/api/devices/{device}/asked")
async def dismiss(request: web.Request) -> web.Response:
    key, _ = _device(request)
    if request[ASKER].read_only:
        raise Problem(403, "This token is read-only.")
    request.app[CONTEXT].dispatcher.dismiss(key, request[ASKER])
    return _json({}, 202)


@routes.get("/api/commands/{command}")
async def get_command(request: web.Request) -> web.Response:
    story = await find_story(request)
    return _json({**vars(story), "outcome": story.outcome})
