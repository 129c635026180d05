"""Reaching Dobby through ingress: by Home Assistant's own view, or as the Supervisor would."""

import asyncio
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from dobby.demo.home_assistant import _python
from tests.rig.forms import Answer

PREFIX = "/api/hassio_ingress/a-Token_1"


class IngressProxy:
    def __init__(self, url):
        self.url = url

    @classmethod
    @asynccontextmanager
    async def running(cls):
        script = Path(__file__).with_name("ingress_proxy.py")
        process = await asyncio.create_subprocess_exec(
            await _python(), "-I", script, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        try:
            url = (await process.stdout.readline()).decode().strip()
            assert url, "Home Assistant's ingress view did not start"
            yield cls(url)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    def root(self, port):
        return f"{self.url}/api/hassio_ingress/{port}"

    def panel(self, port):
        return f"{self.url}/app/{port}"

    async def sign_in(self, context, user):
        await context.add_cookies([{"name": "ingress_session", "value": user, "url": self.url}])


async def as_supervisor(http, port, user, method, path, *, prefix=PREFIX, headers=(), **options):
    own = [("Host", "ha.example:8123"), ("X-Ingress-Path", prefix), ("Connection", "close")]
    own += [("X-Remote-User-Id", user)] if user else []
    async with http.request(
        method,
        f"http://127.0.0.1:{port}{path}",
        headers=[*own, *dict(headers).items()],
        allow_redirects=False,
        **options,
    ) as answer:
        cookies = {name: it.value for name, it in answer.cookies.items()}
        return Answer(answer.status, answer.headers.get("Location"), cookies, await answer.text())
