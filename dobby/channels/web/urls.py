"""The one way to make a URL of Dobby's, which may be served under a path prefix.

Code names a page by its route, such as "/admin". Python passes that to `url`, a template writes
`{{ root() }}` before it, and a script passes it to `url` in `static/urls.js`. A static file's
name follows `{{ static() }}`, from `static_files.py`.
"""

from contextvars import ContextVar
from typing import NamedTuple

from aiohttp import web
from yarl import URL


class Mount(NamedTuple):
    """Where the browser of the current request finds Dobby."""

    root: str = ""  # With no closing slash.
    is_ingress: bool = False


_AT_THE_ROOT = Mount()
MOUNT: ContextVar[Mount] = ContextVar("mount", default=_AT_THE_ROOT)


def root() -> str:
    return MOUNT.get().root


def url(route: str) -> str:
    return root() + route


def under_ingress() -> bool:
    return MOUNT.get().is_ingress


def public_address_used(request: web.Request, public_url: str | None) -> URL | None:
    """Return `public_url` if the request's `Host` is its own. A proxy has taken the path off."""
    if not public_url:
        return None
    public = URL(public_url)
    try:
        used = URL(f"{public.scheme}://{request.host}")
        return public if (used.host, used.port) == (public.host, public.port) else None
    except ValueError:
        return None


def public_mount(request: web.Request, public_url: str | None) -> Mount:
    public = public_address_used(request, public_url)
    return Mount(public.raw_path.rstrip("/") if public else "")
