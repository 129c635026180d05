"""One authenticated WebSocket to Home Assistant. It never reconnects and never repeats."""

import asyncio
import itertools
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from dobby.hass.wire import Rejection
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.tasks import Tasks

_LARGEST_FRAME = 256 * 2**20
_PATIENCE = 10
_PULSE, _PULSES_MISSED = 5, 3  # Silence is noticed within 25 seconds.
MALFORMED = (ValueError, KeyError, TypeError, AttributeError)

# At debug level, websockets would log the frame that carries the token.
_socket_log = logging.getLogger(f"{__name__}.socket")
_socket_log.setLevel(logging.WARNING)


class Unreachable(Failure):
    def __init__(self, url: str, why: object) -> None:
        why = str(why).rstrip(".") or "it did not answer in time"
        super().__init__(f"Home Assistant at {url} is unreachable: {why}.")


class BadToken(Failure):
    def __init__(self, url: str) -> None:
        super().__init__(
            f"Home Assistant at {url} refused Dobby's token: make a new long-lived token, put it in"
            " DOBBY_HA_TOKEN or the data folder's ha-token file, and start Dobby again."
        )


class Session:
    def __init__(self, url: str, socket: ClientConnection) -> None:
        self._url = url
        self._socket = socket
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._subscribers: dict[int, Callable[[Any], None]] = {}
        self._heard = True
        self._ended = asyncio.Event()
        self._why = ""

    async def request(
        self, kind: str, on_event: Callable[[Any], None] | None = None, /, **fields: Any
    ) -> dict[str, Any]:
        if self._ended.is_set():
            raise Unreachable(self._url, self._why)
        # Ids must rise on the wire, so nothing may be awaited between taking one and sending it.
        number = next(self._ids)
        answer = self._waiting[number] = asyncio.Future[dict[str, Any]]()
        if on_event:
            self._subscribers[number] = on_event
        try:
            try:
                await self._socket.send(json.dumps({"id": number, "type": kind, **fields}))
            except ConnectionClosed:
                self._end("the connection was lost")
            return await answer
        finally:
            del self._waiting[number]

    async def ask(
        self, kind: str, on_event: Callable[[Any], None] | None = None, /, **fields: Any
    ) -> Any:
        """Something that only reads, and that any working Home Assistant answers."""
        try:
            async with asyncio.timeout(6 * _PATIENCE):
                answer = await self.request(kind, on_event, **fields)
        except TimeoutError:
            raise Unreachable(self._url, f"it did not answer {kind}") from None
        if rejection := Rejection.parse(answer):
            raise Unreachable(self._url, f"it refused {kind} ({rejection.message})")
        return answer.get("result")

    async def ended(self) -> Unreachable:
        await self._ended.wait()
        return Unreachable(self._url, self._why)

    def _end(self, why: str) -> None:
        if self._ended.is_set():
            return
        self._why = why
        self._ended.set()
        self._socket.transport.abort()  # A dead peer would never finish a closing handshake.
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_exception(Unreachable(self._url, why))

    async def _read(self) -> None:
        try:
            async for frame in self._socket:
                self._heard = True
                parsed = json.loads(frame)
                for message in parsed if isinstance(parsed, list) else [parsed]:
                    self._route(message)
        except ConnectionClosed:
            pass
        except MALFORMED as error:  # Diffs build on each other, so only a fresh start is safe.
            self._end(f"it sent something that Dobby cannot read ({error!r:.100})")
        finally:
            self._end("the connection was lost")

    def _route(self, message: dict[str, Any]) -> None:
        if message["type"] == "event":
            if subscriber := self._subscribers.get(message["id"]):
                subscriber(message["event"])
        elif (answer := self._waiting.get(message["id"])) and not answer.done():
            answer.set_result(message)

    async def _take_pulse(self, clock: Clock) -> None:
        # Home Assistant's own ping, not the protocol's, which a proxy in between could answer.
        # Counting pulses means that a laptop waking from sleep does not take its nap for silence.
        missed = 0
        while missed <= _PULSES_MISSED:
            await clock.sleep(_PULSE)
            missed, self._heard = 0 if self._heard else missed + 1, False
            if missed == 1:
                try:
                    await self._socket.send(json.dumps({"id": next(self._ids), "type": "ping"}))
                except ConnectionClosed:
                    return
        self._end("it stopped answering")

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str, token: str, clock: Clock) -> AsyncIterator["Session"]:
        session, tasks = cls(url, await _authenticated(url, token)), Tasks()
        tasks.start(session._read())
        tasks.start(session._take_pulse(clock))
        try:
            yield session
        finally:
            session._end("Dobby hung up")
            await tasks.cancel()


async def _authenticated(url: str, token: str) -> ClientConnection:
    socket = None
    try:
        async with asyncio.timeout(_PATIENCE):
            socket = await connect(
                f"ws{url.removeprefix('http')}/api/websocket",
                max_size=_LARGEST_FRAME,
                ping_interval=None,
                compression=None,
                proxy=None,
                logger=_socket_log,
            )
            if json.loads(await socket.recv())["type"] != "auth_required":
                raise ValueError("what answers there is not Home Assistant")
            await socket.send(json.dumps({"type": "auth", "access_token": token}))
            if json.loads(await socket.recv())["type"] != "auth_ok":
                raise BadToken(url)
            return socket
    except BaseException as error:
        if socket:
            socket.transport.abort()
        if isinstance(error, InvalidStatus):
            raise Unreachable(url, f"it answered HTTP {error.response.status_code}") from error
        if isinstance(error, ConnectionRefusedError):
            raise Unreachable(url, "nothing is listening there") from error
        if isinstance(error, (OSError, WebSocketException, *MALFORMED)):
            raise Unreachable(url, error) from error
        raise
