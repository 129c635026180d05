"""One authenticated WebSocket to Home Assistant. It never reconnects and never repeats."""

import asyncio
import itertools
import json
import logging
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from dobby.hass.wire import MALFORMED, Rejection, parse_json
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.tasks import Tasks
from dobby.wording import NOTHING, Message, say, verbatim

_LARGEST_FRAME = 256 * 2**20
_PATIENCE = 10
_LONGEST_ANSWER = 60  # Seconds. A large registry takes a slow machine a while.
_MESSAGES_A_TURN = 20  # Of the event loop, so that a backlog holds no command up.
_CHECK_EVERY, _MOST_MISSED = 5, 3  # Silence is noticed within 25 seconds.

# At debug level, websockets would log the frame that carries the token.
_socket_log = logging.getLogger(f"{__name__}.socket")
_socket_log.setLevel(logging.WARNING)


class Unreachable(Failure):
    """Home Assistant gave no usable answer. `why` is a clause."""

    def __init__(self, url: str, why: Message) -> None:
        super().__init__(say("Home Assistant at {url} is unreachable: {why}.", url=url, why=why))


class BadToken(Failure):
    """Home Assistant refused the token. Trying again could get this machine banned."""

    def __init__(self, url: str, *, is_supervisors: bool = False) -> None:
        if is_supervisors:
            why = say("The Supervisor refused Dobby's token: restart the add-on to get a new one.")
        else:
            why = say(
                "Home Assistant at {url} refused Dobby's token: make a new long-lived token, put it"
                " in DOBBY_HA_TOKEN or the data folder's ha-token file, and start Dobby again.",
                url=url,
            )
        super().__init__(why)


@dataclass(frozen=True)
class HassEndpoint:
    """Where Home Assistant is, and what gets Dobby in."""

    url: str
    token: str = field(repr=False)
    authority: Path | None = None  # A certificate to trust in place of the machine's own.
    is_supervisors: bool = False  # An add-on's token, which nobody can swap for another.

    def trust(self) -> ssl.SSLContext | None:
        if not self.url.startswith("https"):
            return None
        try:
            return ssl.create_default_context(cafile=self.authority)
        except OSError as error:
            why = verbatim(str(error.strerror))
            if isinstance(error, ssl.SSLError):
                why = say("it holds no PEM certificate")
            raise Failure(
                say(
                    "home_assistant.ca_file, {path}, cannot be used: {why}.",
                    path=str(self.authority),
                    why=why,
                )
            ) from None


class _Subscriber(NamedTuple):
    on_event: Callable[[Any], None]
    on_lost: Callable[[], None]  # An event that Home Assistant could not serialise.


class Session:
    """An open connection, which matches each answer and event to its request by id."""

    def __init__(self, url: str, socket: ClientConnection, clock: Clock) -> None:
        self._url = url
        self._socket = socket
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._subscribers: dict[int, _Subscriber] = {}
        self._clock = clock
        self.heard_at = clock.steady()
        self._ended = asyncio.Event()
        self._why = NOTHING
        self._bug: BaseException | None = None

    @property
    def opened_at(self) -> datetime | None:
        """When the socket opened, to the second, by the clock of the server that answered."""
        return _date_of(self._socket)

    @property
    def addresses(self) -> tuple[str, str]:
        """This end's IP address, and the other's."""
        return self._socket.local_address[0], self._socket.remote_address[0]

    async def request(
        self, kind: str, subscriber: _Subscriber | None = None, /, **fields: Any
    ) -> dict[str, Any]:
        if self._ended.is_set():
            raise Unreachable(self._url, self._why)
        # Ids must rise on the wire, so nothing may be awaited between taking one and sending it.
        number = next(self._ids)
        answer = self._waiting[number] = asyncio.Future[dict[str, Any]]()
        if subscriber:
            self._subscribers[number] = subscriber
        try:
            try:
                await self._socket.send(json.dumps({"id": number, "type": kind, **fields}))
            except ConnectionClosed:
                self._end(say("the connection was lost"))
            return await answer
        finally:
            del self._waiting[number]

    async def ask(self, kind: str, /, **fields: Any) -> Any:
        """The result of a read that any working Home Assistant answers, or `Unreachable`."""
        return (await self._answered(kind, None, fields)).get("result")

    async def subscribe(
        self,
        kind: str,
        on_event: Callable[[Any], None],
        on_lost: Callable[[], None],
        /,
        **fields: Any,
    ) -> int:
        """`on_lost` is called in place of an event that Home Assistant could not send."""
        return int((await self._answered(kind, _Subscriber(on_event, on_lost), fields))["id"])

    async def unsubscribe(self, subscription: int) -> None:
        """Its events stop at once. Nothing waits for Home Assistant's answer."""
        self._subscribers.pop(subscription, None)
        message = {"type": "unsubscribe_events", "subscription": subscription}
        if not self._ended.is_set():
            with suppress(ConnectionClosed):
                await self._socket.send(json.dumps({"id": next(self._ids), **message}))

    @asynccontextmanager
    async def subscribed(
        self,
        kind: str,
        on_event: Callable[[Any], None],
        on_lost: Callable[[], None],
        /,
        **fields: Any,
    ) -> AsyncIterator[None]:
        subscription = await self.subscribe(kind, on_event, on_lost, **fields)
        try:
            yield
        finally:
            await self.unsubscribe(subscription)

    async def request_in_time(
        self, kind: str, subscriber: _Subscriber | None = None, /, **fields: Any
    ) -> dict[str, Any]:
        """As `request`, for a caller that has no deadline of its own."""
        try:
            async with asyncio.timeout(_LONGEST_ANSWER):
                return await self.request(kind, subscriber, **fields)
        except TimeoutError:
            raise Unreachable(self._url, say("it did not answer {request}", request=kind)) from None

    async def _answered(
        self, kind: str, subscriber: _Subscriber | None, fields: dict[str, Any]
    ) -> dict[str, Any]:
        answer = await self.request_in_time(kind, subscriber, **fields)
        if rejection := Rejection.parse(answer):
            self._subscribers.pop(answer["id"], None)
            why = say("it refused {request} ({error})", request=kind, error=rejection.message)
            raise Unreachable(self._url, why)
        return answer

    async def ended(self) -> Unreachable:
        await self._ended.wait()
        return Unreachable(self._url, self._why)

    async def _run_or_end(self, work: Callable[[], Awaitable[None]]) -> None:
        """Run a task that the session cannot do without."""
        try:
            await work()
        except Exception as bug:
            self._bug = bug
            raise
        finally:
            self._end(say("the connection was lost"))

    def _end(self, why: Message) -> None:
        if self._ended.is_set():
            return
        self._why = why
        self._ended.set()
        self._socket.transport.abort()  # A dead peer would never finish a closing handshake.
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_exception(Unreachable(self._url, why))

    async def _read(self) -> None:
        routed = itertools.count(1)
        try:
            async for frame in self._socket:
                self.heard_at = self._clock.steady()
                parsed = parse_json(frame)
                for message in parsed if isinstance(parsed, list) else [parsed]:
                    self._route(message)
                    if next(routed) % _MESSAGES_A_TURN == 0:
                        await asyncio.sleep(0)
        except ConnectionClosed:
            pass
        except MALFORMED as error:  # Diffs build on each other, so only a fresh start is safe.
            self._end(
                say("it sent something that Dobby cannot read ({error})", error=repr(error)[:100])
            )

    def _route(self, message: dict[str, Any]) -> None:
        if message["type"] == "event":
            if subscriber := self._subscribers.get(message["id"]):
                subscriber.on_event(message["event"])
        elif (answer := self._waiting.get(message["id"])) and not answer.done():
            if message["type"] != "pong":
                Rejection.parse(message)  # Here, where nonsense ends the session.
            answer.set_result(message)
        elif (subscriber := self._subscribers.get(message["id"])) and not message["success"]:
            subscriber.on_lost()

    async def _ping_when_silent(self) -> None:
        # Home Assistant's own ping, not the protocol's, which a proxy in between could answer.
        # Counting checks means that a laptop waking from sleep does not take its nap for silence.
        missed, heard_at = 0, None
        while missed <= _MOST_MISSED:
            await self._clock.sleep(_CHECK_EVERY)
            missed, heard_at = missed + 1 if self.heard_at == heard_at else 0, self.heard_at
            if missed == 1:
                try:
                    await self._socket.send(json.dumps({"id": next(self._ids), "type": "ping"}))
                except ConnectionClosed:
                    return
        self._end(say("it stopped answering"))

    @classmethod
    @asynccontextmanager
    async def open(cls, endpoint: HassEndpoint, clock: Clock) -> AsyncIterator["Session"]:
        session, tasks = cls(endpoint.url, await _authenticated(endpoint, clock), clock), Tasks()
        tasks.start(session._run_or_end(session._read))
        tasks.start(session._run_or_end(session._ping_when_silent))
        try:
            yield session
        except Unreachable:
            if session._bug:  # Home Assistant is not to blame.
                raise session._bug from None
            raise
        finally:
            session._end(say("Dobby hung up"))
            await tasks.cancel()


async def handshake(endpoint: HassEndpoint, clock: Clock) -> ClientConnection:
    """Open the socket. The clock hears Home Assistant's time before anything is stamped by it."""
    socket = await connect(
        f"ws{endpoint.url.removeprefix('http')}/api/websocket",
        max_size=_LARGEST_FRAME,
        ping_interval=None,
        compression=None,
        proxy=None,
        ssl=endpoint.trust(),
        logger=_socket_log,
    )
    if (theirs := _date_of(socket)) and theirs.tzinfo:
        clock.compare(theirs)
    return socket


def _date_of(socket: ClientConnection) -> datetime | None:
    with suppress(ValueError, LookupError):
        return parsedate_to_datetime(socket.response.headers["Date"] if socket.response else "")
    return None


async def _authenticated(endpoint: HassEndpoint, clock: Clock) -> ClientConnection:
    url, token, socket = endpoint.url, endpoint.token, None
    try:
        async with asyncio.timeout(_PATIENCE):
            socket = await handshake(endpoint, clock)
            if json.loads(await socket.recv())["type"] != "auth_required":
                raise Unreachable(url, say("what answers there is not Home Assistant"))
            await socket.send(json.dumps({"type": "auth", "access_token": token}))
            if json.loads(await socket.recv())["type"] != "auth_ok":
                raise BadToken(url, is_supervisors=endpoint.is_supervisors)
            return socket
    except BaseException as error:
        if socket:
            socket.transport.abort()
        if isinstance(error, (OSError, WebSocketException, *MALFORMED)):
            raise Unreachable(url, _in_plain_words(error)) from error
        raise


def _in_plain_words(error: BaseException) -> Message:
    match error:
        case InvalidStatus(response=response) if response.status_code == 404:
            return say("it answered HTTP 404. Give its address with no page after the port")
        case InvalidStatus(response=response):
            return say("it answered HTTP {status}", status=response.status_code)
        case ConnectionRefusedError():
            return say("nothing is listening there")
        case ssl.SSLCertVerificationError():
            return say(
                "its certificate is not trusted ({error}). If it has an authority of its own,"
                " name that in home_assistant.ca_file",
                error=error.verify_message.rstrip("."),
            )
    return verbatim(str(error).rstrip(".")) or say("it did not answer in time")
