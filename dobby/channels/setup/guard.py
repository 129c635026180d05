"""Every set-up request's checks.

Only the browser that pressed the link's button gets past, or under ingress, an administrator.
"""

import logging
import re
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from dobby.channels.reader import READER_LANGUAGE
from dobby.channels.web import ingress
from dobby.channels.web.bodies import form, see
from dobby.channels.web.forms.hidden import ONCE
from dobby.channels.web.forms.repeats import RECENT_ANSWERS, post_key
from dobby.channels.web.middleware import check_source, in_plain_words, status_of
from dobby.channels.web.problems import Problem
from dobby.channels.web.rendering import page
from dobby.channels.web.urls import MOUNT, Mount, under_ingress
from dobby.setup.wizard import NotConnected, Wizard
from dobby.values.failures import Failure
from dobby.values.tasks import in_thread
from dobby.wording import Message, say
from dobby.wording.catalogues import language_for, translated_codes
from dobby.wording.language_codes import nearest_code

WIZARD = web.AppKey("wizard", Wizard)
COOKIE = web.AppKey("cookie", str)
LINK_ROUTE, DONE_ROUTE = "link", "done"

log = logging.getLogger(__name__)


def has_claimed(request: web.Request) -> bool:
    return request.app[WIZARD].is_claimed_by(_cookie(request))


def turned_away(request: web.Request) -> web.Response:
    return page("setup/closed.html", status=403)


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    await _follow_the_language(request)
    try:
        if ingress.is_through_ingress(request):
            ingress.admit(request)
        else:
            MOUNT.set(Mount(_relative_root(request)))
            check_source(request, None)
        return await _admit(request, handler)
    except NotConnected as failure:
        if request.app[WIZARD].asks_for_address:
            return see("connect")
        return _problem(request, 502, failure.message)
    except Failure as failure:
        return _problem(request, status_of(failure), failure.message)
    except web.HTTPClientError as error:
        return _problem(request, error.status, in_plain_words(error))
    except (ConnectionError, web.RequestPayloadError):
        return _problem(request, 400, say("The request's body was cut off or garbled."))
    except Exception as error:
        if isinstance(error, OSError) and request.path.startswith("/static/"):  # No such name.
            return _problem(request, 404, in_plain_words(web.HTTPNotFound()))
        log.exception("%s %s failed.", request.method, request.match_info.route.resource)
        return _problem(request, 500, say("Dobby hit a fault of its own. Its log has the details."))


async def _follow_the_language(request: web.Request) -> None:
    """Set-up is in Home Assistant's language, and in the browser's until that is known."""
    preferred = re.split("[,;]", request.headers.get("Accept-Language", ""))[0]
    code = request.app[WIZARD].language or nearest_code(preferred) or "en"
    if code.partition("-")[0] in translated_codes():
        READER_LANGUAGE.set(await in_thread(language_for, code))


async def _admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    route = request.match_info.route.name
    if request.path.startswith("/static/"):
        return await handler(request)
    if under_ingress():
        await _admit_an_administrator(request)
    elif route != LINK_ROUTE and not has_claimed(request):
        return turned_away(request)
    if request.app[WIZARD].is_finished and route not in (LINK_ROUTE, DONE_ROUTE):
        return see("/set-up/done")
    if request.method == "POST" and (fields := await form(request)).get(ONCE):
        # Claiming changes the cookie between two taps. There the link is the secret.
        post = post_key("" if route == LINK_ROUTE else _cookie(request), request, fields)
        return await request.app[RECENT_ANSWERS].answer(post, partial(handler, request))
    return await handler(request)


async def _admit_an_administrator(request: web.Request) -> None:
    wizard, user = request.app[WIZARD], request.get(ingress.HASS_USER)
    if wizard.asks_for_address:
        raise Problem(403, say("Set Dobby up with the link that it printed, and then come back."))
    if not (user and await wizard.is_an_administrator(user.id)):
        raise Problem(403, say("An administrator of Home Assistant has to set Dobby up first."))
    if request.match_info.route.name == LINK_ROUTE:  # It would set a cookie.
        raise web.HTTPNotFound
    wizard.continue_as(user.id)


def _cookie(request: web.Request) -> str:
    return request.cookies.get(request.app[COOKIE], "")


def _relative_root(request: web.Request) -> str:
    """Return the way to Dobby's root from this page. No house file names a path prefix yet."""
    return "/".join([".."] * (request.rel_url.raw_path.count("/") - 1)) or "."


def _problem(request: web.Request, status: int, sentence: Message) -> web.Response:
    must_wait = under_ingress() and status in (403, 502)  # For an administrator, or Home Assistant.
    return page("setup/problem.html", status=status, sentence=sentence, must_wait=must_wait)
