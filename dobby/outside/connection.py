"""One server, through the official client. It is offered no sampling, roots or questions."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import httpx2
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from dobby.house.voice_and_tools import Server
from dobby.outside.tools import Definition, Result, Unanswered, Unreached, bounded
from dobby.values.text import scrub
from dobby.wording import Message, duration, say

_MOST_PAGES = 20
Answer = TypeVar("Answer")

for _noisy in ("mcp", "httpx2"):  # A server's faults are told to the owners, once.
    logging.getLogger(_noisy).setLevel(logging.CRITICAL)


class Connection:
    """A connection to one MCP server, held open by the task `holding`."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        # The library must be entered and left in one task, and its failures end that task.
        self.holding = asyncio.create_task(self._hold())

    async def definitions(self) -> dict[str, Definition]:
        try:
            return await self._in_time(self._list())
        except Unanswered as failure:
            raise Unreached(failure.message) from None

    async def call(self, tool: str, arguments: dict[str, Any]) -> Result:
        return await self._in_time(self._call(tool, arguments))

    async def _hold(self) -> Message:
        """Keep the connection open, and return why it ended."""
        try:
            async with _connected(self.server) as client:
                self._client.set_result(client)
                return await asyncio.Future()
        except Exception as error:  # noqa: BLE001 - whatever a stranger's program brings about
            return _why(error)

    async def _list(self) -> dict[str, Definition]:
        client, cursor, found = await asyncio.shield(self._client), None, dict[str, Definition]()
        for _ in range(_MOST_PAGES):
            page = await client.list_tools(cursor=cursor)
            found |= {
                it.name: Definition(it.description or "", it.input_schema) for it in page.tools
            }
            if not (cursor := page.next_cursor):
                break
        return found

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Result:
        try:
            result = await self._client.result().call_tool(tool, arguments)
        except MCPError as error:
            if error.code not in (types.INVALID_PARAMS, types.METHOD_NOT_FOUND):
                raise
            return Result(bounded(error.message), failed=True)
        return Result(bounded("\n".join(map(_text, result.content))), result.is_error)

    async def _in_time(self, asking: Awaitable[Answer]) -> Answer:
        work, seconds = asyncio.ensure_future(asking), self.server.timeout
        try:
            await asyncio.wait(
                (work, self.holding), timeout=seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            is_answered = not work.cancel()
        if is_answered and not work.cancelled():
            if error := work.exception():
                raise Unanswered(_why(error))
            return work.result()
        if not self.holding.done():
            raise Unanswered(say("it did not answer within {duration}", duration=duration(seconds)))
        raise Unanswered(
            say("it was closed") if self.holding.cancelled() else self.holding.result()
        )


@asynccontextmanager
async def _connected(server: Server) -> AsyncIterator[Client]:
    """A command gets the library's few harmless variables, and those that the house file names."""
    options: dict[str, Any] = {"cache": None, "validate_tool_results": False}
    if server.url is None:
        command, *arguments = server.command
        env = {name: _variable(name) for name in server.env}
        program = StdioServerParameters(command=command, args=arguments, env=env)
        async with Client(program, **options) as client:
            yield client
        return
    headers = {"Authorization": f"Bearer {_variable(server.bearer)}"} if server.bearer else {}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=server.timeout + 1) as http,
        Client(streamable_http_client(server.url, http_client=http), **options) as client,
    ):
        yield client


def _variable(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()) or not value.isprintable():
        raise Unreached(say("the variable {name} is not set to one line of text", name=name))
    return value


def _text(block: types.ContentBlock) -> str:
    part = block.resource if isinstance(block, types.EmbeddedResource) else block
    return getattr(part, "text", f"(A part that is not text was left out: {block.type}.)")


def _why(error: BaseException) -> Message:
    """A clause for the error. The server's own words could reach people who may not read them."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    match error:
        case Unreached():
            return error.message
        case OSError(strerror=str(why)):
            return say("it could not be started ({error})", error=scrub(why))
        case httpx2.TransportError():
            return say("it could not be reached")
        case MCPError() if error.code == types.CONNECTION_CLOSED:
            return say("it has stopped")
        case MCPError():
            return say("it answered with error {code}", code=str(error.code))
    return say("its answer could not be read")
