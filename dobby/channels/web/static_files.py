"""The styles, scripts, fonts and icons, at URLs that a browser may keep until an upgrade.

The release is a folder in the URL, so a file's relative imports are of the same release. A plain
`/static/NAME` serves the same file, and is checked at each use.
"""

import hashlib
from pathlib import Path

from aiohttp import web

from dobby.channels.web.urls import url

_STATIC = Path(__file__).parent / "static"
# An upgrade that changes what a browser runs changes this, and so every open page reloads.
RELEASE = hashlib.sha256(
    b"\0".join(
        path.read_bytes()
        for folder in (_STATIC, _STATIC.with_name("templates"))
        for path in sorted(folder.rglob("*.*"))
        if path.is_file()
    )
).hexdigest()[:12]
WORKER = "/static/offline.js"  # A browser looks for a worker's update at the URL that it has.
_VERSIONED = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
del _VERSIONED[Path(WORKER).name]


def static() -> str:
    """Return the URL of this release's folder of static files, with no closing slash."""
    return url(f"/static/v-{RELEASE}")


def add_static_files(app: web.Application) -> None:
    app.router.add_get("/static/v-{release}/{name:.+}", _versioned_file)
    app.router.add_static("/static", _STATIC)


def cache_control(request: web.Request, response: web.StreamResponse) -> str:
    if request.match_info.get("release") == RELEASE and response.status < 400:
        return "max-age=31536000, immutable"
    return "no-cache" if request.path.startswith("/static/") else "no-store"


async def _versioned_file(request: web.Request) -> web.FileResponse:
    """Any release is answered, so that a page drawn just before an upgrade can run, and reload."""
    if path := _VERSIONED.get(request.match_info["name"]):
        return web.FileResponse(path)
    raise web.HTTPNotFound
