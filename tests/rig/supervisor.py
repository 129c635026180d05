"""A stand-in for the Supervisor's API and backups, on loopback, before a real Home Assistant."""

import asyncio
import secrets
import shutil
from contextlib import asynccontextmanager

import aiohttp
import yaml
from aiohttp import web

from dobby.channels.web.server import listen, served
from tests.rig.house import ROOT

MANIFEST = yaml.safe_load((ROOT / "config.yaml").read_text())


class StandInSupervisor:
    """Takes only its own token, and reaches Home Assistant as an administrator."""

    slug, hostname = "a0d7b954_dobby", "a0d7b954-dobby"

    def __init__(self, booted):
        self.booted, self.token = booted, secrets.token_hex(56)
        self.core_is_up = self.api_is_up = True
        self.offers = {}  # By uuid.

    @asynccontextmanager
    async def running(self):
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/core/api/websocket", self._websocket)
        app.router.add_get("/core/api/{path:.+}", self._rest)
        app.router.add_get("/addons/self/info", self._info)
        app.router.add_post("/discovery", self._offer)
        app.router.add_delete("/discovery/{uuid}", self._withdraw)
        with listen("127.0.0.1", 0) as listener:
            self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            self._core = aiohttp.ClientSession(self.booted.url)
            async with self._core, served(app, [listener]):
                yield self

    @web.middleware
    async def _guard(self, request, handler):
        if not (self.core_is_up if request.path.startswith("/core/") else self.api_is_up):
            raise web.HTTPBadGateway
        is_signed = request.headers.get("Authorization") == f"Bearer {self.token}"
        if not (is_signed or request.path.endswith("/websocket")):
            raise web.HTTPUnauthorized
        return await handler(request)

    async def _websocket(self, request):
        await (theirs := web.WebSocketResponse()).prepare(request)
        await theirs.send_json({"type": "auth_required"})
        if (first := await theirs.receive()).type is not aiohttp.WSMsgType.TEXT:
            return theirs
        if first.json().get("access_token") != self.token:
            await theirs.send_json({"type": "auth_invalid", "message": "Invalid access"})
            return theirs
        async with self._core.ws_connect("/api/websocket", max_msg_size=2**26) as core:
            await core.receive()
            await core.send_json({"type": "auth", "access_token": self.booted.admin_token})
            await asyncio.gather(_pass_on(core, theirs), _pass_on(theirs, core))
        return theirs

    async def _rest(self, request):
        headers = {"Authorization": f"Bearer {self.booted.admin_token}"}
        async with self._core.get(request.path_qs.removeprefix("/core"), headers=headers) as answer:
            body = await answer.read()
        return web.Response(body=body, status=answer.status, content_type=answer.content_type)

    async def _info(self, _request):
        return _ok(slug=self.slug, hostname=self.hostname)

    async def _offer(self, request):
        offer = await request.json()
        if offer["service"] not in MANIFEST["discovery"]:
            raise web.HTTPForbidden
        same = (key for key, it in self.offers.items() if it["service"] == offer["service"])
        self.offers[uuid := next(same, secrets.token_hex(16))] = offer
        return _ok(uuid=uuid)

    async def _withdraw(self, request):
        if not self.offers.pop(request.match_info["uuid"], None):
            raise web.HTTPNotFound
        return _ok()


def _ok(**data):
    return web.json_response({"result": "ok", "data": data})


async def _pass_on(source, target):
    try:
        async for message in source:
            await target.send_str(message.data)
    except ConnectionError:
        pass
    finally:
        await target.close()


def carry(source, target):
    """Copy a folder as a backup and its restore do: what is excluded and who owns it are lost."""

    def excluded(folder, names):
        paths = (source.joinpath(folder, name) for name in names)
        return [it.name for it in paths if any(map(it.match, MANIFEST["backup_exclude"]))]

    shutil.copytree(source, target, ignore=excluded, symlinks=True, dirs_exist_ok=True)
