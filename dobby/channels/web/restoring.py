"""The web application that answers ingress while a backup is being restored."""

from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from dobby.channels.web.ingress import INGRESS, IngressListener, admit
from dobby.channels.web.middleware import add_headers
from dobby.channels.web.rendering import page
from dobby.channels.web.static_files import add_static_files
from dobby.values.failures import Failure


def application(ingress: IngressListener) -> web.Application:
    app = web.Application(middlewares=[_wait])
    app[INGRESS] = ingress
    add_static_files(app)
    app.on_response_prepare.append(add_headers)
    return app


@web.middleware
async def _wait(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The page says nothing of the house, so a request that is not admitted gets it too."""
    with suppress(Failure, OSError):  # The second is a name too long for the disk.
        admit(request)
        if request.path.startswith("/static/"):
            return await handler(request)
    response = page("restoring.html", status=503)
    response.headers["Refresh"] = "5"
    return response
