"""The JSON API as OpenAPI, from the router and from the models that read each request."""

import re
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from aiohttp import web
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from dobby.channels.web.ai.api import Subject, Whose, Wording
from dobby.channels.web.api import PostedText
from dobby.channels.web.bodies import as_json
from dobby.channels.web.command_routes import Answer
from dobby.channels.web.kitchen_timers import BODIES as TIMER_BODIES
from dobby.channels.web.language_choice import LanguageChoice
from dobby.channels.web.personal_messages import PersonalMessageDraft
from dobby.channels.web.phrasebook import PhraseDraft
from dobby.channels.web.reminders.api import Snooze
from dobby.channels.web.standing.changes import Span
from dobby.channels.web.urls import url
from dobby.services.announcements import AnnouncementDraft
from dobby.services.drafts.absences import AbsenceDraft
from dobby.services.drafts.reminders import ReminderDraft
from dobby.services.drafts.schedules import ScheduleDraft
from dobby.services.drafts.watches import WatchDraft
from dobby.understanding.tools import TOOLS

_TAP = "/api/devices/{device}/{action}"
_BODIES: dict[str, type[BaseModel]] = {
    "/api/announcements": AnnouncementDraft,
    "/api/language": LanguageChoice,
    "/api/messages": PostedText,
    "/api/proposals/{proposal}/proceed": Answer,
    "/api/personal-messages": PersonalMessageDraft,
    "/api/away": AbsenceDraft,
    **TIMER_BODIES,
    "/api/reviews": Subject,
    "/api/trust/end": Whose,
    **dict.fromkeys(("/api/facts", "/api/facts/{fact}"), Wording),
    **dict.fromkeys(("/api/phrases", "/api/phrases/{phrase}"), PhraseDraft),
    **dict.fromkeys(("/api/schedules", "/api/schedules/{item}"), ScheduleDraft),
    **dict.fromkeys(("/api/watches", "/api/watches/{item}"), WatchDraft),
    **dict.fromkeys(("/api/reminders", "/api/reminders/{reminder}"), ReminderDraft),
    "/api/reminders/{reminder}/snooze": Snooze,
    **dict.fromkeys(("/api/schedules/{item}/pause", "/api/schedules/{item}/skip"), Span),
    **dict.fromkeys(("/api/watches/{item}/pause", "/api/breaches/{breach}/snooze"), Span),
}
_QUERIES = {
    "/api/energy": {"period": "string"},
    "/api/thread": {"before": "integer", "limit": "integer", "q": "string"},
}

routes = web.RouteTableDef()


class Error(BaseModel):
    """Why a request failed."""

    error: str


def operations(app: web.Application) -> Iterator[tuple[str, str]]:
    """Each method and path. A part that is one of a few words is spelled out for each."""
    for route in app.router.routes():
        if route.resource is None or "directory" in (info := route.resource.get_info()):
            continue
        paths, pattern = [route.resource.canonical], info.get("pattern")
        for name, words in re.findall(r"\?P<(\w+)>([\w|]+)\)", pattern.pattern if pattern else ""):
            paths = [it.replace(f"{{{name}}}", word) for it in paths for word in words.split("|")]
        yield from ((route.method, it) for it in paths if route.method != "HEAD")


def document(app: web.Application) -> dict[str, Any]:
    taps: dict[str, dict[type[BaseModel], None]] = defaultdict(dict)
    for tool in TOOLS.values():
        taps[_TAP.replace("{action}", tool.action.name)][tool.action.arguments] = None
    bodies = {path: [it] for path, it in _BODIES.items()} | {k: list(it) for k, it in taps.items()}
    models: list[type[BaseModel]] = [Error, *(it for own in bodies.values() for it in own)]
    named, schemas = models_json_schema(
        [(it, "validation") for it in dict.fromkeys(models)],
        ref_template="#/components/schemas/{model}",
    )

    def content(*shapes: type[BaseModel]) -> dict[str, Any]:
        each = [named[it, "validation"] for it in shapes]
        return {
            "content": {"application/json": {"schema": {"anyOf": each} if each[1:] else each[0]}}
        }

    paths: dict[str, dict[str, Any]] = defaultdict(dict)
    for method, served in (it for it in operations(app) if it[1].startswith("/api/")):
        for path in taps if served == _TAP else [served]:
            has_a_body = path in bodies and method not in ("GET", "DELETE")
            paths[path][method.lower()] = {
                "parameters": _parameters(path),
                "responses": {
                    "2XX": {
                        "description": "Done, or accepted",
                        "content": {"application/json": {}},
                    },
                    "default": {"description": "Why not", **content(Error)},
                },
                **({"requestBody": content(*bodies[path])} if has_a_body else {}),
            }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Dobby", "version": version("dobby")},
        "servers": [{"url": url("/")}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parameters(path: str) -> list[dict[str, Any]]:
    within = (
        {"name": it, "in": "path", "required": True, "schema": {"type": "string"}}
        for it in re.findall(r"{(\w+)}", path)
    )
    after = _QUERIES.get(path, {}).items()
    return [*within, *({"name": k, "in": "query", "schema": {"type": it}} for k, it in after)]


@routes.get("/api/openapi.json")
async def get_document(request: web.Request) -> web.Response:
    return as_json(document(request.app))
