"""Reading what a request carries, and answering in JSON."""

from typing import TypeVar
from uuid import UUID

from aiohttp import web
from multidict import MultiDict
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from dobby.channels.reader import READER_LANGUAGE
from dobby.channels.web.problems import Problem
from dobby.channels.web.urls import url
from dobby.values.failures import BadInput
from dobby.values.text import first_problem, scrub
from dobby.wording import Message, say, with_messages_rendered

Body = TypeVar("Body", bound=BaseModel)
_NO_SUCH = {
    "breach": say("There is no breach with that id."),
    "command": say("There is no command with that id."),
    "fact": say("There is no fact with that id."),
    "proposal": say("There is no proposal with that id."),
    "run": say("There is no run with that id."),
    "turn": say("There is no turn with that id."),
}


def as_json(body: object, status: int = 200) -> web.Response:
    rendered = with_messages_rendered(body, READER_LANGUAGE.get())
    return web.Response(body=to_json(rendered), status=status, content_type="application/json")


def see(path: str) -> web.Response:
    """Redirect to a route, or to a path that is relative to this page."""
    location = url(path) if path.startswith("/") else path
    return web.Response(status=303, headers={"Location": location})


async def body(request: web.Request, shape: type[Body]) -> Body:
    try:
        return shape.model_validate_json(await request.read() or b"{}")
    except ValidationError as error:
        raise BadInput(
            say("That request cannot be read: {reason}.", reason=first_problem(error))
        ) from None


async def form(request: web.Request) -> MultiDict[str]:
    try:
        fields = await request.post()
    except (ValueError, LookupError):
        raise BadInput(say("That form cannot be read.")) from None
    return MultiDict((name, text.strip()) for name, text in fields.items() if isinstance(text, str))


def whole_number(request: web.Request, name: str, least: int) -> int | None:
    if not (text := request.match_info.get(name) or request.query.get(name)):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 19 and least <= int(text)):
        raise BadInput(
            say("“{name}” must be a whole number, {least} or more.", name=name, least=least)
        )
    return int(text)


def id_in_path(request: web.Request, name: str, missing: Message | None = None) -> UUID:
    """Return the id in that part of the path. `missing` replaces the usual sentence for a 404."""
    try:
        return UUID(request.match_info[name])
    except ValueError:
        raise Problem(404, missing or _NO_SUCH[name]) from None


def idempotency_key(request: web.Request) -> str | None:
    return scrub(request.headers.get("Idempotency-Key", ""), 8192) or None


def searched_for(request: web.Request) -> str:
    if len(words := request.query.get("q", "")) > 100:
        raise BadInput(say("A search can be at most 100 characters."))
    return scrub(words)
