"""The live feed: one WebSocket for each open page.

It queues nothing. It notes what has changed and sends the latest when the browser can take it, so
a stalled browser costs a set of ids. Lines are read from the record after a cursor.
"""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import web

from dobby.channels.web.api import whole_number
from dobby.channels.web.context import CONTEXT, Context
from dobby.channels.web.guard import ASKER
from dobby.channels.web.health import troubles
from dobby.channels.web.rendering import card_html, line_html
from dobby.record import lines
from dobby.record.connections import RecordDown
from dobby.values.tasks import Tasks

FEEDS = web.AppKey("feeds", set[asyncio.Event])
_BEAT = 10  # A page that hears nothing for much longer knows that it has lost Dobby.
_PAGE = 50

routes = web.RouteTableDef()


class _Feed:
    def __init__(self, socket: web.WebSocketResponse, context: Context, person: str) -> None:
        self._socket = socket
        self._context = context
        self._person = person
        self._stale = set(context.readings.house.devices)
        self._board_changed = asyncio.Event()
        self._thread_grew = asyncio.Event()

    def note_change(self, device: str | None) -> None:
        if device:
            self._stale.add(device)
        self._board_changed.set()

    def note_lines(self, _: None) -> None:
        self._thread_grew.set()

    async def send_board(self) -> None:
        while True:
            self._board_changed.clear()
            stale, self._stale = self._stale, set()
            cards = {key: card_html(key, self._context.readings) for key in stale}
            await self._send(cards=cards, trouble=" ".join(troubles(self._context).values()))
            await self._context.clock.sleep(_BEAT, until=self._board_changed)

    async def send_thread(self, cursor: int | None) -> None:
        queries, readings = self._context.record.queries, self._context.readings
        while True:
            self._thread_grew.clear()
            try:
                if cursor is None:
                    new = await lines.before(queries, self._person, None, _PAGE)
                else:
                    new = await lines.after(queries, self._person, cursor, _PAGE)
            except RecordDown:
                await self._context.clock.sleep(_BEAT, until=self._thread_grew)
                continue
            cursor = new[-1].id if new else cursor or 0
            if new:
                await self._send(lines=[line_html(line, readings, self._person) for line in new])
            if len(new) < _PAGE:
                await self._thread_grew.wait()

    async def _send(self, **news: Any) -> None:
        with suppress(ConnectionError):  # The reader notices too, and ends the feed.
            await self._socket.send_json(news)


@routes.get("/feed")
async def feed(request: web.Request) -> web.WebSocketResponse:
    context, cursor = request.app[CONTEXT], whole_number(request, "after", 0, lines.LAST_ID)
    socket = web.WebSocketResponse(heartbeat=30, max_msg_size=1024, compress=False, timeout=1)
    own, tasks = _Feed(socket, context, request[ASKER].person), Tasks()

    async def read_until_closed(over: asyncio.Event) -> None:
        async for _ in socket:
            pass
        over.set()

    with (
        context.access.until_revoked(request) as over,
        context.readings.changed.heard_by(own.note_change),
        context.record.health_changed.heard_by(own.note_change),
        context.record.thread_grew.heard_by(own.note_lines),
    ):
        await socket.prepare(request)
        request.app[FEEDS].add(over)
        try:
            for work in (own.send_board(), own.send_thread(cursor), read_until_closed(over)):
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
