"""The live feed: one WebSocket for each open page.

It queues nothing. It notes what has changed and sends the latest when the browser can take it, so
a stalled browser costs a set of ids. Lines are read from the record after a cursor.
"""

import asyncio
import heapq
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from aiohttp import web

from dobby.ai.open_turns import OpenTurn
from dobby.ai.runs import Purpose, Run
from dobby.channels.reader import READER_LANGUAGE
from dobby.channels.web.attention import Attention
from dobby.channels.web.board import board_html, card_html, layout, rooms
from dobby.channels.web.bodies import whole_number
from dobby.channels.web.kitchen_timers import countdowns_html
from dobby.channels.web.layout import page_version, pulse
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.reminders.pages import due_html
from dobby.channels.web.render_throttle import RenderThrottle
from dobby.channels.web.room_summaries import RoomSummaries
from dobby.channels.web.services import SERVICES, Services
from dobby.channels.web.thread import PAGE, ai_activity_html, breaches_html, line_html, working_html
from dobby.kitchen_timers.timer import KitchenTimer
from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.connections import RecordDown
from dobby.record.entries import Line
from dobby.reminders.reminder import Reminder
from dobby.services.plans.plan_runner import PlanProgress
from dobby.values.requests import Asker
from dobby.values.tasks import Tasks
from dobby.watches.watch import Breach
from dobby.wording import with_messages_rendered

FEEDS = web.AppKey("feeds", set[asyncio.Event])
THROTTLE = web.AppKey("throttle", RenderThrottle)
_CARDS_A_TURN = 10
_BEAT = 10  # A page that hears nothing for much longer knows that it has lost Dobby.

routes = web.RouteTableDef()


class _Feed:
    """Any page's feed: the pulse, word that the thread has grown, and perhaps one card."""

    def __init__(
        self,
        socket: web.WebSocketResponse,
        services: Services,
        throttle: RenderThrottle,
        asker: Asker,
        query: Mapping[str, str],
    ) -> None:
        self.over = asyncio.Event()
        self._socket = socket
        self._services = services
        self._throttle = throttle
        self._asker = asker
        self._query = query
        self._stale = services.card_revisions.since(query.get("revision", ""))
        self._drawn: dict[str, float] = {}  # When each card was drawn, or 0 with a command open.
        self._sent: dict[str, object] = {"layout": query.get("layout")}
        self._next_beat = 0.0
        self._shown: View | None = None
        self._changed = asyncio.Event()
        self._thread_grew = asyncio.Event()

    @property
    def _view(self) -> View:
        return self._services.readings.view(self._asker.person, self._asker.named)

    def note_change(self, device: str | None) -> None:
        if device is None:
            self._next_beat = 0
        elif device in self._stale and not self._services.readings[device].asked:
            return  # As for most samples in a flood. The sender does not rest while any is stale.
        elif self._follows(device):
            self._stale.add(device)
            if self._view[device].asked:
                self._drawn.pop(device, None)
        else:  # Even a message's timing could reveal a hidden device.
            return
        self._changed.set()

    def note_breach(self, breach: Breach) -> None:
        if self._services.breaches.sees(self._asker.person, breach):
            self.note_change(None)

    def note_reminder(self, reminder: Reminder) -> None:
        if self._services.reminders.sees(self._asker, reminder):
            self.note_change(None)

    def note_timer(self, timer: KitchenTimer) -> None:
        if self._services.kitchen_timers.sees(self._view, timer):
            self.note_change(None)

    def note_run(self, run: Run) -> None:
        if run.purpose is Purpose.REVIEW and run.is_open_to(self._view):
            self.note_change(None)

    def note_turn(self, turn: OpenTurn) -> None:
        if self._services.open_turns.is_seen_by(self._asker.person, turn):
            self.note_change(None)

    def note_plan(self, progress: PlanProgress) -> None:
        if progress.plan.is_seen_in(self._view):
            self.note_change(None)

    def note_lines(self, _: None) -> None:
        self._thread_grew.set()

    async def send_changes(self) -> None:
        clock = self._services.clock
        while True:
            async with self._throttle.turn():
                if not self._still_welcome():
                    return
                self._changed.clear()
                news = self._news()
            await self._send(**news)
            if not self._stale:
                await clock.sleep(self._next_beat - clock.steady(), until=self._changed)

    def _news(self) -> dict[str, Any]:
        clock, view, news = self._services.clock, self._view, dict[str, Any]()
        READER_LANGUAGE.set(view.language)
        most = _CARDS_A_TURN
        if view is not self._shown:  # At first, and whenever the house file changes.
            news["version"] = page_version(view)
            self._stale.update(view.house.devices if self._shown else ())
            self._stale = set(filter(self._follows, self._stale))
            self._apply_house(view)
            most = len(self._stale)  # The page is about to look current.
        if clock.steady() >= self._next_beat:
            # On the wall clock's tens, so that the minute turns when it should.
            self._next_beat = clock.steady() + _BEAT - clock.now().timestamp() % _BEAT
            news |= self._on_the_beat(view)
        stale = self._most_pressing(view, most)
        if not self._stale:
            news["revision"] = self._services.card_revisions.now
        return news | self._cards(view, stale, on_the_beat="pulse" in news)

    def _most_pressing(self, view: View, most: int) -> list[str]:
        """Take the stale cards that were drawn longest ago, so that busy meters delay no door."""
        now, drawn = self._services.clock.steady(), self._drawn
        keys = heapq.nsmallest(most, self._stale, key=lambda key: drawn.get(key, 0))
        self._stale.difference_update(keys)
        for key in keys:
            drawn[key] = 0 if view[key].asked else now
        return keys

    def _follows(self, device: str) -> bool:
        return device == self._query.get("device") and device in self._view.house.devices

    def _apply_house(self, view: View) -> None:
        self._shown = view

    def _on_the_beat(self, view: View) -> dict[str, Any]:
        """Return what is sent every ten seconds, and whenever anything but a device changes."""
        countdowns = countdowns_html(self._services, self._asker)
        return {"pulse": pulse(self._services, self._asker)} | self._unsent(countdowns=countdowns)

    def _unsent(self, **parts: object) -> dict[str, Any]:
        news = {name: part for name, part in parts.items() if self._sent.get(name) != part}
        self._sent |= news
        return news

    def _cards(self, view: View, stale: list[str], *, on_the_beat: bool) -> dict[str, Any]:
        return {"cards": {key: card_html(key, view, whole=True) for key in stale}}

    async def send_thread(self, cursor: int | None) -> None:
        services = self._services
        with suppress(RecordDown):
            if cursor and cursor > await lines.last_id(services.record.queries):
                await self._send(version="restored")  # From a backup, so the page must start again.
        while True:
            self._thread_grew.clear()
            try:
                new = await self._lines_after(cursor)
            except RecordDown:
                await services.clock.sleep(_BEAT, until=self._thread_grew)
                continue
            if not self._still_welcome():
                return
            READER_LANGUAGE.set(self._view.language)
            cursor = new[-1].id if new else cursor or 0
            if new and (news := self._lines(new)):
                await self._send(**news)
            if len(new) < PAGE:
                await self._thread_grew.wait()

    async def _lines_after(self, cursor: int | None) -> list[Line]:
        queries, reader = self._services.record.queries, self._view.reader
        if cursor is None:
            return await lines.before(queries, reader, None, PAGE)
        return await lines.after(queries, reader, cursor, PAGE)

    def _lines(self, new: list[Line]) -> dict[str, Any]:
        device = self._query.get("device")
        times = [line.at.isoformat() for line in new if not device or device in line.devices]
        return {"last_line_at": times[-1]} if times else {}

    def _still_welcome(self) -> bool:
        if not self._services.sign_ins.belongs(self._asker.person):
            self.over.set()
        return not self.over.is_set()

    async def _send(self, **news: Any) -> None:
        with suppress(ConnectionError):  # The reader notices too, and ends the feed.
            await self._socket.send_json(with_messages_rendered(news, READER_LANGUAGE.get()))


class _HomeFeed(_Feed):
    """The feed of the board and the thread. It sends nothing that the page is known to have."""

    def _follows(self, device: str) -> bool:
        return device in self._view.house.devices

    def _apply_house(self, view: View) -> None:
        self._shown, self._attention = view, Attention(view)
        self._summaries = RoomSummaries(view, rooms(view))

    def _on_the_beat(self, view: View) -> dict[str, Any]:
        services, asker = self._services, self._asker
        favourites = services.favourites.of(asker.person)
        news = self._unsent(
            layout=layout(view, favourites),
            breaches=breaches_html(services, asker.person),
            reminders=due_html(services, asker),
            ai_activity=ai_activity_html(services, asker),
            working=working_html(services, asker),
            proposals=[str(it.id) for it in services.proposals.waiting_for(asker)],
        )
        if news.pop("layout", None):
            news["board"] = board_html(view, favourites)
        return super()._on_the_beat(view) | news

    def _cards(self, view: View, stale: list[str], *, on_the_beat: bool) -> dict[str, Any]:
        news: dict[str, Any] = {"cards": {key: card_html(key, view) for key in stale}}
        if summaries := self._summaries.note(stale):
            news["summaries"] = summaries
        if not (self._attention.note(stale) or on_the_beat):
            return news
        standing = self._services.breaches.unsnoozed_for(self._asker.person)
        return news | self._unsent(attention=self._attention.html(standing))

    def _lines(self, new: list[Line]) -> dict[str, Any]:
        return {"lines": [line_html(line, self._services, self._asker) for line in new]}


@routes.get("/feed")
async def feed(request: web.Request) -> web.WebSocketResponse:
    services, cursor = request.app[SERVICES], whole_number(request, "after", 0)
    socket = web.WebSocketResponse(heartbeat=30, max_msg_size=1024, compress=False, timeout=1)
    kind = _Feed if "sheet" in request.query else _HomeFeed
    own = kind(socket, services, request.app[THROTTLE], request[ASKER], request.query)
    tasks, over = Tasks(), own.over

    async def read_until_closed() -> None:
        async for _ in socket:
            pass

    with (
        services.access.on_revocation(request, over.set),
        services.favourites.changed.subscribe(own.note_change),
        services.plan_runner.store.changed.subscribe(own.note_plan),
        services.trust.changed.subscribe(own.note_change),
        services.gateway.runs.changed.subscribe(own.note_run),
        services.open_turns.changed.subscribe(own.note_turn),
        services.proposals.changed.subscribe(own.note_change),
        services.house_file.troubled.subscribe(own.note_change),
        services.loops.changed.subscribe(own.note_change),
        services.readings.changed.subscribe(own.note_change),
        services.readings.countdown_changed.subscribe(own.note_change),
        services.breaches.store.changed.subscribe(own.note_breach),
        services.reminders.store.changed.subscribe(own.note_reminder),
        services.kitchen_timers.store.changed.subscribe(own.note_timer),
        services.record.health_changed.subscribe(own.note_change),
        services.record.thread_grew.subscribe(own.note_lines),
    ):
        await socket.prepare(request)
        request.app[FEEDS].add(over)
        try:
            for work in (
                own.send_changes(),
                own.send_thread(cursor),
                read_until_closed(),
            ):
                # With any part dead, the page must not go on looking current.
                tasks.start(work).add_done_callback(lambda _: over.set())
            await over.wait()
        finally:
            request.app[FEEDS].discard(over)
            await tasks.cancel()
            await socket.close(drain=False)
    return socket


async def close_feeds(app: web.Application) -> None:
    for over in app[FEEDS]:
        over.set()
