"""An owner takes a line's words out of the thread."""

from aiohttp import web

from dobby.channels.web.admin.pages import as_owner
from dobby.channels.web.bodies import as_json, see, whole_number
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem
from dobby.channels.web.services import SERVICES
from dobby.maintenance.redaction import redact, with_its_reply
from dobby.record import lines
from dobby.record.entries import Line

routes = web.RouteTableDef()


async def _lines(request: web.Request) -> list[Line]:
    queries, reader = (await as_owner(request)).record.queries, view_of(request).reader
    if line := await lines.numbered(queries, reader, whole_number(request, "line", 0) or 0):
        return await with_its_reply(line, queries, reader)
    raise Problem(404, "There is no line with that id.")


async def _redact(request: web.Request) -> None:
    doomed, services = await _lines(request), request.app[SERVICES]
    mind, locale = services.mind, services.readings.locale
    await redact(doomed, request[ASKER], services.record, mind, locale, services.clock.now())
    services.conversation.forget()  # An open question holds the words that led to it.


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
