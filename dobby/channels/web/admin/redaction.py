"""An owner takes a line's words out of the thread."""

from aiohttp import web

from dobby.channels.web.admin.pages import as_owner
from dobby.channels.web.bodies import as_json, see, whole_number
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem
from dobby.channels.web.services import SERVICES
from dobby.record import lines
from dobby.record.entries import Line
from dobby.wording import say

routes = web.RouteTableDef()


async def _lines(request: web.Request) -> list[Line]:
    services, reader = await as_owner(request), view_of(request).reader
    queries = services.record.queries
    if line := await lines.numbered(queries, reader, whole_number(request, "line", 0) or 0):
        return await services.redactor.with_its_reply(line, reader)
    raise Problem(404, say("There is no line with that id."))


async def _redact(request: web.Request) -> None:
    chosen, services = await _lines(request), request.app[SERVICES]
    await services.redactor.redact(chosen, request[ASKER])
    services.dialogues.forget_all()  # An open question holds the words that led to it.


@routes.get("/admin/redact/{line}")
async def show_line(request: web.Request) -> web.Response:
    return framed(request, "admin/redact.html", lines=await _lines(request))


@routes.post("/admin/redact/{line}")
async def redact_by_form(request: web.Request) -> web.Response:
    await _redact(request)
    return see("/")


@routes.delete("/api/thread/{line}")
async def redact_line(request: web.Request) -> web.Response:
    await _redact(request)
    return as_json({})
