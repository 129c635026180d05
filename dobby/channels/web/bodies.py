"""Reading what a request carries, and answering in JSON."""

from typing import TypeVar
from uuid import UUID

from aiohttp import web
from multidict import MultiDict
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from dobby.channels.reader import READER_LANGUAGE
from dobby.channels.web.problems import Problem
from dobby.values.failures import BadInput
from dobby.values.text import first_problem, scrub
from dobby.wording import with_messages_rendered

Body = TypeVar("Body", bound=BaseModel)


def as_json(body: object, status: int = 200) -> web.Response:
    rendered = with_messages_rendered(body, READER_LANGUAGE.get())
    return web.Response(body=to_json(rendered), status=status, content_type="application/json")


def see(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


async def body(request: web.Request, shape: type[Body]) -> Body:
    try:
        return shape.model_validate_json(await request.read() or b"{}")
    except ValidationError as error:
        raise BadInput(f"That request cannot be read: {first_problem(error)}.") from None


async def form(request: web.Request) -> MultiDict[str]:
    try:
        fields = await request.post()
    except (ValueError, LookupError):
        raise BadInput("That form cannot be read.") from None
    return MultiDict((name, it.strip()) for name, it in fields.items() if isinstance(it, str))


def whole_number(request: web.Request, name: str, least: int) -> int | None:
    if not (text := request.match_info.get(name) or request.query.get(name)):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 19 and least <= int(text)):
        raise BadInput(f"“{name}” must be a whole number, {least} or more.")
    return int(text)


def id_in_path(request: web.Request, name: str, noun: str = "") -> UUID:
    try:
        return UUID(request.match_info[name])
    except ValueError:
        raise Problem(404, f"There is no {noun or name} with that id.") from None


def idempotency_key(request: web.Request) -> str | None:
    return scrub(request.headers.get("Idempotency-Key", ""), 8192) or None


def searched_for(request: web.Request) -> str:
    if len(words := request.query.get("q", "")) > 100:
        raise BadInput("A search can be at most 100 characters.")
    return scrub(words)
