"""The board and the thread, in the hand or on the wall."""

from aiohttp import web

from dobby.channels.web.api import LONGEST_MESSAGE
from dobby.channels.web.attention import Attention
from dobby.channels.web.board import board_html
from dobby.channels.web.context import CONTEXT
from dobby.channels.web.frame import framed
from dobby.channels.web.guard import ASKER, view_of
from dobby.channels.web.thread import PAGE, breaches_html, leash_html, line_html, working_html
from dobby.record import lines
from dobby.record.connections import RecordDown
from dobby.record.entries import Kind
from dobby.talk.tools.help import first_sentences

routes = web.RouteTableDef()


@routes.get("/")
@routes.get("/wall")
async def home(request: web.Request) -> web.Response:
    context, asker = request.app[CONTEXT], request[ASKER]
    try:
        thread = await lines.before(context.record.queries, view_of(request).reader, None, PAGE)
    except RecordDown:
        thread = []  # The feed brings it once the record is back.
    view = view_of(request)
    return framed(
        request,
        "home.html",
        wall=request.path == "/wall",
        attention=Attention(view).html(context.registers.breaches.standing_for(asker.person)),
        board=board_html(view, context.favourites.of(asker.person)),
        breaches=breaches_html(context, asker.person),
        leash=leash_html(context, asker),
        working=working_html(context, asker),
        thread=[line_html(line, context, asker) for line in thread],
        more=len(thread) == PAGE,
        has_talk=any(line.kind is Kind.MESSAGE for line in thread),
        examples=first_sentences(view),
        longest=LONGEST_MESSAGE,
    )
