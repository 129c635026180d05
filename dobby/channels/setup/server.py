"""The web application that serves set-up."""

from aiohttp import web

from dobby.channels.setup import pages
from dobby.channels.setup.guard import COOKIE, WIZARD, guard
from dobby.channels.web.access import cookie_name
from dobby.channels.web.forms.repeats import RECENT_ANSWERS, RecentAnswers
from dobby.channels.web.ingress import INGRESS, IngressListener
from dobby.channels.web.middleware import LARGEST_BODY, add_headers
from dobby.channels.web.static_files import add_static_files
from dobby.setup.wizard import Wizard
from dobby.values.clock import Clock


def application(
    wizard: Wizard, clock: Clock, ingress: IngressListener | None = None
) -> web.Application:
    app = web.Application(middlewares=[guard], client_max_size=LARGEST_BODY)
    app[WIZARD], app[RECENT_ANSWERS] = wizard, RecentAnswers(clock)
    app[COOKIE] = cookie_name(wizard.port)  # The house's own, since it becomes the owner's session.
    if ingress:
        app[INGRESS] = ingress
    app.add_routes(pages.routes)
    add_static_files(app)
    app.on_response_prepare.append(add_headers)
    return app
