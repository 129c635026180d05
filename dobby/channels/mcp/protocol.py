"""One MCP request, answered by the official library. Nothing is kept from one to the next."""

import asyncio
import logging
from collections.abc import MutableMapping
from importlib.metadata import version
from typing import Any

from aiohttp import web
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic_core import to_json, to_jsonable_python

from dobby.channels.mcp.tools import AgentTools
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.wording import ENGLISH, with_messages_rendered

logging.getLogger("mcp").setLevel(logging.CRITICAL)  # A client's mistakes are told to the client.


async def answer(request: web.Request, agents: AgentTools, asker: Asker) -> web.Response:
    """Pass the request to the library, which speaks ASGI, and return its response."""
    incoming: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": await request.read()})
    sent: list[MutableMapping[str, Any]] = []

    async def send(message: MutableMapping[str, Any]) -> None:
        sent.append(message)

    headers = {name.lower(): value for name, value in request.raw_headers}
    headers[b"accept"] = b"application/json, text/event-stream"  # Every answer is plain JSON.
    scope = {"type": "http", "method": "POST", "path": "/mcp", "headers": list(headers.items())}
    manager = StreamableHTTPSessionManager(
        _server(agents, asker), stateless=True, json_response=True
    )
    async with manager.run():
        await manager.handle_request(scope, incoming.get, send)
    start, *parts = sent
    return web.Response(
        status=start["status"],
        headers={name.decode(): value.decode() for name, value in start["headers"]},
        body=b"".join(it.get("body", b"") for it in parts),
    )


def _server(agents: AgentTools, asker: Asker) -> Server[Any]:
    async def list_tools(_context: object, _page: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=name,
                    description=tool.description,
                    input_schema=tool.schema,
                    annotations=types.ToolAnnotations(read_only_hint=tool.only_reads),
                )
                for name, tool in agents.tools(asker).items()
            ]
        )

    async def call_tool(
        _context: object, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            answer = await agents.call(asker, call.name, call.arguments or {})
        except Failure as failure:
            return types.CallToolResult(
                content=[types.TextContent(text=str(failure))], is_error=True
            )
        result = with_messages_rendered(answer, ENGLISH)
        if isinstance(result, str):
            return types.CallToolResult(content=[types.TextContent(text=result)])
        return types.CallToolResult(
            content=[types.TextContent(text=to_json(result).decode())],
            structured_content=to_jsonable_python(result),
            is_error=result["refused"],
        )

    return Server(
        "dobby",
        version=version("dobby"),
        instructions=agents.instructions(asker),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
