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
        self.transports = set()
        self.trap = None

    def after_commit_of(self, value, action):
        """Once a transaction that holds `value` has committed, do this and send no answer."""
        self.trap = value.encode(), action

    def cut(self, *, for_good=False):
        self.open = not for_good
        for transport in self.transports:
            transport.abort()

    @asynccontextmanager
    async def running(self):
        loop = asyncio.get_running_loop()
        async with await loop.create_server(lambda: _ClientEnd(self), "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            self.url = f"postgresql://dobby@127.0.0.1:{port}/{self.database}?sslmode=disable"
            yield self
            self.cut(for_good=True)


class _End(asyncio.Protocol):
    """One socket of a relayed connection. Streams would take a further turn of the loop."""

    def __init__(self, relay, other=None):
        self.relay, self.other, self.transport = relay, other, None

    def connection_made(self, transport):
        self.transport = transport
        self.relay.transports.add(transport)

    def eof_received(self):
        self.transport.abort()

    def connection_lost(self, _error):
        self.relay.transports.discard(self.transport)
        if self.other:
            self.other.transport.abort()


class _ClientEnd(_End):
    is_committing = False
    _said_early = b""  # Before the server's end was there.

    def connection_made(self, transport):
        super().connection_made(transport)
        if self.relay.open:
            self._connecting = asyncio.create_task(self._connect())
        else:
            transport.abort()

    async def _connect(self):
        with suppress(OSError):
            _, self.other = await asyncio.get_running_loop().create_unix_connection(
                lambda: _ServerEnd(self.relay, self), self.relay.path
            )
        if not self.other:
            self.transport.abort()
        elif self.transport.is_closing():
            self.other.transport.abort()
        else:
            self.other.transport.write(self._said_early)

    def data_received(self, data):
        if self.relay.trap and self.relay.trap[0] in data:
            self.is_committing = True
        if self.other:
            self.other.transport.write(data)
        else:
            self._said_early += data


class _ServerEnd(_End):
    def data_received(self, data):
        if self.other.is_committing:
            (_, action), self.relay.trap = self.relay.trap, None
            action()
            self.transport.abort()
        else:
            self.other.transport.write(data)
