"""The home page and the wall: the board beside the thread."""

from aiohttp import web

from dobby.channels.web.api import LONGEST_MESSAGE
from dobby.channels.web.attention import Attention
from dobby.channels.web.board import board_html
from dobby.channels.web.kitchen_timers import countdowns_html
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.reminders.pages import due_html
from dobby.channels.web.services import SERVICES
from dobby.channels.web.thread import PAGE, ai_activity_html, breaches_html, line_html, working_html
from dobby.record import lines
from dobby.record.connections import RecordDown
from dobby.record.entries import LineKind
from dobby.services.help import first_sentences

routes = web.RouteTableDef()


@routes.get("/")
@routes.get("/wall")
async def home(request: web.Request) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    try:
        thread = await lines.before(services.record.queries, view_of(request).reader, None, PAGE)
    except RecordDown:
        thread = []  # The feed brings it once the record is back.
    view = view_of(request)
    return framed(
        request,
        "home.html",
        wall=request.path == "/wall",
        attention=Attention(view).html(services.breaches.unsnoozed_for(asker.person)),
        board=board_html(view, services.favourites.of(asker.person)),
        breaches=breaches_html(services, asker.person),
        reminders=due_html(services, asker),
        countdowns=countdowns_html(services, asker),
        ai_activity=ai_activity_html(services, asker),
        working=working_html(services, asker),
        thread=[line_html(line, services, asker) for line in thread],
        more=len(thread) == PAGE,
        has_talk=any(line.kind is LineKind.MESSAGE for line in thread),
        examples=first_sentences(view),
        longest=LONGEST_MESSAGE,
    )
