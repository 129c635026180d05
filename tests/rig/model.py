"""A scripted model server that speaks OpenAI's wire format."""

import asyncio
import json
from contextlib import asynccontextmanager

from aiohttp import web

HANG = object()


def says(content, finish="stop", **more):
    return {"choices": [{"message": {"content": content, **more}, "finish_reason": finish}]}


def calls(*pairs, finish="tool_calls"):
    """Each pair is a tool's name and its arguments, as a dict or as raw text."""
    made = [
        {"function": {"name": name, "arguments": raw if isinstance(raw, str) else json.dumps(raw)}}
        for name, raw in pairs
    ]
    return says(None, finish, tool_calls=made)


class ScriptedModel:
    def __init__(self):
        self.script, self.requests, self.headers = [], [], []
        self.provider = None  # One of providers.py, to answer and refuse as it does.

    def offered(self, request=-1):
        return [tool["function"]["name"] for tool in self.requests[request].get("tools", [])]

    def settings(self, preset="act", **more):
        return {"base_url": self.url, "name": "scripted", "preset": preset, **more}

    async def _complete(self, request):
        self.requests.append(await request.json())
        self.headers.append(dict(request.headers))
        if self.provider and (refusal := self.provider.refusal_of(self.requests[-1])) is not None:
            return refusal
        turn = self.script.pop(0)
        if self.provider and isinstance(turn, dict):
            turn = self.provider.in_its_dialect(turn)
        if turn is HANG:
            await asyncio.Future()
        return turn if isinstance(turn, web.Response) else web.json_response(turn)

    async def _list(self, request):
        self.headers.append(dict(request.headers))
        return web.json_response({"data": [{"id": "scripted"}]})

    @asynccontextmanager
    async def running(self):
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_get("/v1/models", self._list)
        runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        yield self
        await runner.cleanup()
