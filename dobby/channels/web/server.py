"""Listening, and serving the routes."""

import errno
import logging
import socket
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError
from yarl import URL

from dobby.channels.mcp import route as mcp
from dobby.channels.web import (
    announcements,
    api,
    command_routes,
    energy,
    feed,
    home,
    installation,
    joining,
    kitchen_timers,
    language_choice,
    openapi,
    personal_messages,
    phrasebook,
    picture,
    sign_in,
    thread,
)
from dobby.channels.web.admin import doctor, redaction, tokens, welcome
from dobby.channels.web.admin import pages as admin
from dobby.channels.web.ai import api as ai_api
from dobby.channels.web.ai import pages as ai_pages
from dobby.channels.web.device import page as device
from dobby.channels.web.forms.repeats import RECENT_ANSWERS, RecentAnswers
from dobby.channels.web.ingress import INGRESS, Ingress, IngressListener
from dobby.channels.web.middleware import LARGEST_BODY, add_headers, guard
from dobby.channels.web.record import pages as record
from dobby.channels.web.reminders import api as reminder_api
from dobby.channels.web.reminders import pages as reminder_pages
from dobby.channels.web.render_throttle import RenderThrottle
from dobby.channels.web.services import SERVICES, Services
from dobby.channels.web.standing import api as standing_api
from dobby.channels.web.standing import away
from dobby.channels.web.standing import pages as standing_pages
from dobby.channels.web.static_files import add_static_files
from dobby.values.failures import Failure

# What is not HTTP at all gets a 400 from aiohttp, and needs no traceback in the household's log.
log = logging.getLogger(__name__)
log.addFilter(
    lambda record: (
        not (
            record.exc_info
            and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError)
        )
    )
)


def listen(address: str, port: int, setting: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=address == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(
                f"Port {port} is already in use: choose another with {setting}."
            ) from None
        why = (error.strerror or "").partition(" (")[0]
        raise Failure(f"Dobby cannot listen on {address}, port {port}: {why}.") from None


@contextmanager
def listen_for_ingress(settings: Ingress | None) -> Iterator[IngressListener | None]:
    if settings is None:
        yield None
        return
    with listen(settings.interface, settings.port, "--ingress-port") as listener:
        yield IngressListener(settings, listener)


def local_url(address: str, port: int) -> str:
    host = "127.0.0.1" if address in ("0.0.0.0", "::") else address
    return str(URL.build(scheme="http", host=host, port=port))


def application(services: Services, ingress: IngressListener | None = None) -> web.Application:
    app = web.Application(middlewares=[guard], client_max_size=LARGEST_BODY + 1)
    app[SERVICES], app[feed.FEEDS] = services, set()
    app[feed.THROTTLE] = RenderThrottle(services.right_of_way)
    app[RECENT_ANSWERS], app[welcome.SHOWN] = RecentAnswers(services.clock), {}
    pages = (sign_in, installation, home, thread, device, record, standing_pages, ai_pages)
    for_owners = (admin, doctor, redaction, tokens, welcome)
    for module in (
        api,
        announcements,
        command_routes,
        language_choice,
        energy,
        picture,
        mcp,
        standing_api,
        away,
        reminder_api,
        reminder_pages,
        ai_api,
        personal_messages,
        kitchen_timers,
        phrasebook,
        openapi,
        feed,
        *pages,
        *for_owners,
    ):
        app.add_routes(module.routes)
    if ingress:
        app[INGRESS] = ingress
        app.add_routes(joining.routes)
    add_static_files(app)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(feed.close_feeds)
    return app


def serving(
    services: Services, listener: socket.socket, ingress: IngressListener | None
) -> AbstractAsyncContextManager[None]:
    listeners = [listener, ingress.socket] if ingress else [listener]
    return served(application(services, ingress), listeners)


@asynccontextmanager
async def served(app: web.Application, listeners: Iterable[socket.socket]) -> AsyncIterator[None]:
    # No access log: a sign-in link is a secret, and it is in the path.
    runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=1)
    await runner.setup()
    try:
        for listener in listeners:
            await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()
