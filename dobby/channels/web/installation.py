"""What a browser keeps in order to install Dobby as an app: its manifests and the offline page.

They are served among the static files, and need no sign-in.
"""

import json

from aiohttp import web

from dobby.channels.reader import for_the_reader
from dobby.channels.web.rendering import page
from dobby.channels.web.urls import url
from dobby.wording import say

_PAPER = "#f5efe4"
_ICONS = (
    {"src": "/static/icon-192.png", "sizes": "192x192", "type": "image/png"},
    {
        "src": "/static/icon-512.png",
        "sizes": "512x512",
        "type": "image/png",
        "purpose": "any maskable",
    },
)

routes = web.RouteTableDef()


@routes.get("/static/offline.html")
async def offline_page(_request: web.Request) -> web.Response:
    # The worker keeps this page and its files across upgrades, under their plain URLs.
    return page("offline.html", static=lambda: url("/static"))


@routes.get("/static/app.webmanifest")
async def app_manifest(_request: web.Request) -> web.Response:
    return _manifest("Dobby", "/", display="standalone")


@routes.get("/static/wall.webmanifest")
async def wall_manifest(_request: web.Request) -> web.Response:
    return _manifest(for_the_reader(say("Dobby on the wall")), "/wall", display="fullscreen")


def _manifest(name: str, path: str, *, display: str) -> web.Response:
    manifest = {
        "id": url(path),
        "name": name,
        "short_name": "Dobby",
        "start_url": url(path),
        "scope": url("/"),
        "display": display,
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [icon | {"src": url(icon["src"])} for icon in _ICONS],
    }
    return web.Response(text=json.dumps(manifest), content_type="application/manifest+json")
