"""A proxy on Dobby's socket to Home Assistant, which can delay or drop frames."""

import asyncio
import json
import random
import time
from contextlib import suppress
from email.utils import formatdate
from typing import Any

from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import WebSocketException
from websockets.http11 import Request, Response

METER = "sensor.meter"


class Relay:
    """Forwards WebSocket frames, with whatever faults the drill has switched on."""

    def __init__(self, rng: random.Random) -> None:
        self.upstream = ""
        self.offset = 0.0  # Of the house's date, which Home Assistant is taken to share.
        self.delay = 0.0
        self.loss = 0.0
        self.dropped: set[int] = set()  # The meter's readings.
        self.clients: set[ServerConnection] = set()
        self._frozen: set[ServerConnection] = set()
        self._dice = rng

    def cut(self) -> None:
        for client in self.clients:
            client.transport.abort()

    def freeze(self) -> set[ServerConnection]:
        """Keep the open connections open, but forward nothing more on them."""
        self._frozen |= self.clients
        return set(self.clients)

    def date(self, _client: ServerConnection, _request: Request, response: Response) -> None:
        del response.headers["Date"]
        response.headers["Date"] = formatdate(time.time() + self.offset, usegmt=True)

    async def serve(self, client: ServerConnection) -> None:
        self.clients.add(client)
        with suppress(OSError, WebSocketException):
            async with connect(self.upstream, max_size=None, proxy=None) as server:
                pumps = [
                    asyncio.create_task(self._pump(source, sink, client))
                    for source, sink in ((client, server), (server, client))
                ]
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
                if client in self._frozen:
                    await client.wait_closed()
                for pump in pumps:
                    pump.cancel()
        self.clients.discard(client)
        self._frozen.discard(client)

    async def _pump(self, source: Connection, sink: Connection, client: ServerConnection) -> None:
        with suppress(WebSocketException):
            async for frame in source:
                parsed = json.loads(frame)
                messages = parsed if isinstance(parsed, list) else [parsed]
                if self.delay:
                    await asyncio.sleep(self._dice.uniform(0, self.delay))
                if self._dice.random() < self.loss:
                    self.dropped.update(filter(None, map(_reading, messages)))
                elif client not in self._frozen:
                    await sink.send(frame)


def _reading(message: dict[str, Any]) -> int:
    return int(message.get("event", {}).get("c", {}).get(METER, {}).get("+", {}).get("s", 0))
