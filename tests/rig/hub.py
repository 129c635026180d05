"""A model hub on loopback, which serves the real encoder's files or fails to."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web

from dobby.channels.web.server import listen, served
from dobby.host import encoder_files
from tests.rig.encoder import FOLDER


class Hub:
    def __init__(self):
        self.asked = []  # Each file's name.
        self.fault = None  # For the weights: a status, "other", "endless" or "cut".
        self.second_half = asyncio.Event()  # Clear it to hold the weights half-way.
        self.second_half.set()

    @asynccontextmanager
    async def running(self, monkeypatch, cache):
        """Dobby is pointed at it, and has `cache` in place of its usual one."""
        app = web.Application()
        app.router.add_get(f"/{encoder_files.REPOSITORY}/resolve/{{_}}/{{name:.+}}", self._answer)
        with listen("127.0.0.1", 0) as listener:
            monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{listener.getsockname()[1]}")
            monkeypatch.setenv("no_proxy", "127.0.0.1")
            monkeypatch.setattr(encoder_files, "programs_folder", lambda: cache)
            self.folder = encoder_files.default_folder()
            async with served(app, [listener]):
                yield self
                self.second_half.set()

    async def _answer(self, request):
        self.asked.append(name := request.match_info["name"])
        content = (FOLDER / name).read_bytes()
        if name != encoder_files.WEIGHTS.name:
            return web.Response(body=content)
        if isinstance(self.fault, int):
            return web.Response(status=self.fault)
        if self.fault == "other":
            return web.Response(text="<h1>Sign in to this Wi-Fi</h1>")
        await (response := web.StreamResponse()).prepare(request)
        try:
            await response.write(content[: len(content) // 2])
            await self.second_half.wait()
            if self.fault == "cut":
                request.transport.close()
            await response.write(content[len(content) // 2 :])
            while self.fault == "endless":
                await response.write(content)
        except ConnectionError:
            pass
        return response
