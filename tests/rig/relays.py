"""Go-betweens that put faults on the sockets to the real Home Assistant and the real PostgreSQL."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class HomeAssistantRelay:
    def __init__(self, upstream):
        self.upstream = upstream.replace("http", "ws", 1) + "/api/websocket"
        self.sent = []  # Everything that Dobby said.
        self._calls = []
        self.on_send = lambda message: message  # Each may change a message, or return None.
        self.on_hear = lambda message: message
        self.open = True
        self.clients = set()

    @property
    def calls(self):
        return list(self._calls)

    def freeze(self):
        self.on_send = self.on_hear = lambda message: None

    def mend(self):
        self.on_send = self.on_hear = lambda message: message
        self.open = True

    def cut(self, *, for_good=False):
        self.open = not for_good
        for client in self.clients:
            client.transport.abort()

    async def _serve(self, client):
        self.clients.add(client)
        async with connect(self.upstream, max_size=None, proxy=None, compression=None) as server:
            pumps = [
                asyncio.create_task(self._pump(client, server, self._said)),
                asyncio.create_task(self._pump(server, client, lambda m: self.on_hear(m))),
            ]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            for pump in pumps:
                pump.cancel()
        self.clients.discard(client)

    def _said(self, message):
        self.sent.append(message)
        if message["type"] == "call_service":
            self._calls.append(message)
        return self.on_send(message)

    async def _pump(self, source, sink, change):
        with suppress(ConnectionClosed):
            async for frame in source:
                parsed = json.loads(frame)
                many = isinstance(parsed, list)
                if kept := [m for m in map(change, parsed if many else [parsed]) if m]:
                    await sink.send(json.dumps(kept if many else kept[0]))

    @asynccontextmanager
    async def running(self):
        def gate(connection, _request):
            return None if self.open else connection.respond(502, "Bad Gateway")

        async with serve(self._serve, "127.0.0.1", 0, process_request=gate, compression=None) as it:
            self.url = f"http://127.0.0.1:{it.sockets[0].getsockname()[1]}"
            yield self
            self.cut(for_good=True)


class DatabaseRelay:
    def __init__(self, socket_folder, database):
        self.path, self.database = f"{socket_folder}/.s.PGSQL.5432", database
        self.open = True
        self.writers = set()
        self.trap = None

    def after_commit_of(self, value, action):
        """Once a transaction that holds `value` has committed, do this and send no answer."""
        self.trap = value.encode(), action

    def cut(self, *, for_good=False):
        self.open = not for_good
        for writer in self.writers:
            writer.transport.abort()

    async def _serve(self, from_client, to_client):
        if not self.open:
            to_client.transport.abort()
            return
        from_server, to_server = await asyncio.open_unix_connection(self.path)
        self.writers |= {to_client, to_server}
        stage = "idle"

        async def upward():
            nonlocal stage
            while data := await from_client.read(2**16):
                if self.trap and self.trap[0] in data:
                    stage = "committing"
                to_server.write(data)

        async def downward():
            while data := await from_server.read(2**16):
                if stage == "committing":
                    (_, action), self.trap = self.trap, None
                    action()
                    return
                to_client.write(data)

        pumps = [asyncio.create_task(upward()), asyncio.create_task(downward())]
        await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        for pump in pumps:
            pump.cancel()
        await asyncio.gather(*pumps, return_exceptions=True)
        for writer in (to_client, to_server):
            writer.transport.abort()
            self.writers.discard(writer)

    @asynccontextmanager
    async def running(self):
        async with await asyncio.start_server(self._serve, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            self.url = f"postgresql://dobby@127.0.0.1:{port}/{self.database}?sslmode=disable"
            yield self
            self.cut(for_good=True)
