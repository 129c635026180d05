"""The live feed: one WebSocket for each open page.

It queues nothing. It notes what has changed and sends the latest when the browser can take it, so
a stalled browser costs a set of ids. Lines are read from the record after a cursor.
"""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import web

from dobby.channels.web.bodies import whole_number
from dobby.channels.web.cards import layout, outlook
from dobby.channels.web.context import CONTEXT, Context
from dobby.channels.web.guard import ASKER
from dobby.channels.web.health import banner
from dobby.channels.web.rendering import board_html, breaches_html, card_html, line_html
from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.connections import RecordDown
from dobby.values.requests import Asker
from dobby.values.tasks import Tasks
from dobby.watches.watch import Breach

FEEDS = web.AppKey("feeds", set[asyncio.Event])
_BEAT = 10  # A page that hears nothing for much longer knows that it has lost Dobby.
_PAGE = 50

routes = web.RouteTableDef()


class _Feed:
    def __init__(
        self, socket: web.WebSocketResponse, context: Context, asker: Asker, over: asyncio.Event
    ) -> None:
        self._socket = socket
        self._context = context
        self._asker = asker
        self._over = over
        self._stale: set[str] = set()
        self._board_changed = asyncio.Event()
        self._thread_grew = asyncio.Event()

    @property
    def _view(self) -> View:
        return self._context.readings.view(self._asker.person)

    def note_change(self, device: str | None) -> None:
        if device is None or device in self._view.house.devices:  # Even the timing could tell.
            self._stale.update([device] if device else ())
            self._board_changed.set()

    def note_breach(self, breach: Breach) -> None:
        if self._context.registers.breaches.sees(self._asker.person, breach):
            self._board_changed.set()

    def note_lines(self, _: None) -> None:
        self._thread_grew.set()

    async def send_board(self, its_layout: str | None) -> None:
        context, shown, proposals, breaches = self._context, None, None, None
        while self._still_welcome():
            self._board_changed.clear()
            view, news = self._view, dict[str, Any]()
            if view is not shown:  # At first, and whenever the house file changes.
                news["outlook"] = outlook(view)
                if its_layout != (its_layout := layout(view)):
                    news["board"] = board_html(view)
                self._stale, shown = set(view.house.devices), view
            if proposals is not context.desk.open:
                proposals = context.desk.open
                news["proposals"] = [str(it.id) for it in context.desk.waiting_for(self._asker)]
            if breaches != (breaches := breaches_html(context, self._asker.person)):
                news["breaches"] = breaches
            stale, self._stale = self._stale, set()
            await self._send(
                **news,
                cards={key: card_html(key, view) for key in stale},
                now=context.clock.now().isoformat(),
                trouble=banner(context, self._asker),
            )
            await context.clock.sleep(_BEAT, until=self._board_changed)

    async def send_thread(self, cursor: int | None) -> None:
        context = self._context
        while True:
            self._thread_grew.clear()
            view = self._view
            try:
                if cursor is None:
                    new = await lines.before(context.record.queries, view.reader, None, _PAGE)
                else:
                    new = await lines.after(context.record.queries, view.reader, cursor, _PAGE)
            except RecordDown:
                await context.clock.sleep(_BEAT, until=self._thread_grew)
                continue
            if not self._still_welcome():
                return
            cursor = new[-1].id if new else cursor or 0
            if new:
                await self._send(lines=[line_html(line, context, self._asker) for line in new])
            if len(new) < _PAGE:
                await self._thread_grew.wait()

    def _still_welcome(self) -> bool:
        if not self._context.access.belongs(self._asker.person):
            self._over.set()
        return not self._over.is_set()

    async def _send(self, **news: Any) -> None:
        with suppress(ConnectionError):  # The reader notices too, and ends the feed.
            await self._socket.send_json(news)


@routes.get("/feed")
async def feed(request: web.Request) -> web.WebSocketResponse:
    context, cursor = request.app[CONTEXT], whole_number(request, "after", 0)
    socket = web.WebSocketResponse(heartbeat=30, max_msg_size=1024, compress=False, timeout=1)
    tasks, over = Tasks(), asyncio.Event()
    own = _Feed(socket, context, request[ASKER], over)

    async def read_until_closed() -> None:
        async for _ in socket:
            pass
        over.set()

    with (
        context.access.on_revocation(request, over.set),
        context.desk.changed.heard_by(own.note_change),
        context.steward.troubled.heard_by(own.note_change),
        context.readings.changed.heard_by(own.note_change),
        context.readings.counted.heard_by(own.note_change),
        context.registers.breaches.shelf.changed.heard_by(own.note_breach),
        context.record.health_changed.heard_by(own.note_change),
        context.record.thread_grew.heard_by(own.note_lines),
    ):
        await socket.prepare(request)
        request.app[FEEDS].add(over)
        try:
            for work in (
                own.send_board(request.query.get("layout")),
                own.send_thread(cursor),
                read_until_closed(),
            ):
                tasks.start(work)
            await over.wait()
        finally:
            request.app[FEEDS].discard(over)
            await tasks.cancel()
            await socket.close(drain=False)
    return socket


async def close_feeds(app: web.Application) -> None:
    for over in app[FEEDS]:
        over.set()
