"""Every request's checks: where it came from and who sent it. Failures become responses here."""

import ipaddress
import logging
import socket
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from multidict import MultiDict
from yarl import URL

from dobby.channels.rate_limiter import TooFast
from dobby.channels.reader import READER_LANGUAGE, for_the_reader
from dobby.channels.web import ingress
from dobby.channels.web.bodies import form
from dobby.channels.web.forms.hidden import ONCE
from dobby.channels.web.forms.repeats import RECENT_ANSWERS, post_key
from dobby.channels.web.problems import Problem
from dobby.channels.web.rendering import page
from dobby.channels.web.services import SERVICES
from dobby.channels.web.static_files import WORKER, cache_control
from dobby.channels.web.urls import MOUNT, public_mount, under_ingress, url
from dobby.host.secrets import is_add_on
from dobby.readings.latest import View
from dobby.record.connections import RecordDown
from dobby.services.join_requests import AskedTooOften
from dobby.services.sign_ins import TooManyGuesses
from dobby.values.failures import BadInput, Failure
from dobby.values.requests import Asker
from dobby.wording import ENGLISH, Language, Message, one_of, say, sentences, verbatim

ASKER = web.RequestKey("asker", Asker)
LARGEST_BODY = 1_000_000

_POSTED = web.RequestKey("posted", MultiDict[str])
_NOT_PAGES = ("/api/", "/healthz", "/livez", "/feed")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
    " connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'"
)
_HEADERS = {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}
# Under ingress the origin is Home Assistant's, so Dobby may leave no sign-in, worker or app there.
_NOT_UNDER_INGRESS = ("/sign-in", "/sign-out", "/mcp", "/static/app.", "/static/wall.web", WORKER)
ASK_TO_JOIN = "/ask-to-join"
_OWN_NAME = socket.gethostname().casefold().partition(".")[0]
_OPEN: set[Callable[..., object]] = set()

AnyHandler = TypeVar("AnyHandler", bound=Callable[..., object])
log = logging.getLogger(__name__)


def open_to_all(handler: AnyHandler) -> AnyHandler:
    """Mark a route as needing no sign-in."""
    _OPEN.add(handler)
    return handler


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    framers = "'self'" if under_ingress() else "'none'"
    response.headers["Content-Security-Policy"] = f"{_POLICY}; frame-ancestors {framers}"
    response.headers["Cache-Control"] = cache_control(request, response)
    if request.path == WORKER and not under_ingress():
        response.headers["Service-Worker-Allowed"] = url("/")


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    _answer_in(request.app[SERVICES].readings.language, request)
    try:
        _check_the_way_in(request)
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        if request.method == "POST" and not request.path.startswith((*_NOT_PAGES, "/mcp")):
            return await _post_form(request, handler)
        return await _admit(request, handler)
    except TooFast as problem:
        response = _error_response(request, 429, problem.message)
        response.headers["Retry-After"] = "1"
        return response
    except RecordDown as problem:
        unsent = say("With no record, nothing was sent.") if request.method == "POST" else None
        return _error_response(request, 503, sentences(problem.message, unsent))
    except Failure as failure:
        return _error_response(request, status_of(failure), failure.message)
    except web.HTTPClientError as error:
        return _error_response(request, error.status, in_plain_words(error))
    except (ConnectionError, web.RequestPayloadError):
        return _error_response(request, 400, say("The request's body was cut off or garbled."))
    except Exception as error:
        if isinstance(error, OSError) and request.path.startswith("/static/"):  # No such name.
            return _error_response(request, 404, in_plain_words(web.HTTPNotFound()))
        log.exception("%s %s failed.", request.method, request.match_info.route.resource)
        return _error_response(
            request, 500, say("Dobby hit a fault of its own. Its log has the details.")
        )


def _answer_in(language: Language, request: web.Request) -> None:
    """The CLI and MCP are answered in English, whoever they act for."""
    is_a_tool = request.path == "/mcp" or request.app[SERVICES].access.is_the_cli(request)
    READER_LANGUAGE.set(ENGLISH if is_a_tool else language)


def _check_the_way_in(request: web.Request) -> None:
    if ingress.is_through_ingress(request):
        ingress.admit(request)
        if request.path.startswith(_NOT_UNDER_INGRESS):
            raise web.HTTPNotFound
    else:
        public = request.app[SERVICES].readings.house.web.public_url
        MOUNT.set(public_mount(request, public))
        check_source(request, public)


def _needs_a_sign_in(request: web.Request) -> bool:
    if request.path.startswith("/static/"):
        return False
    if under_ingress():
        return request.path != ASK_TO_JOIN
    return request.match_info.handler not in _OPEN


async def _admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    if _needs_a_sign_in(request):
        request[ASKER] = await _signed_in(request)
        _answer_in(view_of(request).language, request)
    return await handler(request)


async def _post_form(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A repeat is answered before its sign-in is checked, since the first may have ended that."""
    fields = request[_POSTED] = await form(request)
    if not fields.get(ONCE):
        return await _admit(request, handler)
    # Signing in changes the cookie between two taps. There the link or code is the secret.
    is_open = request.match_info.handler in _OPEN and not under_ingress()
    sender = "" if is_open else request.app[SERVICES].access.sender(request)
    post = post_key(sender, request, fields)
    return await request.app[RECENT_ANSWERS].answer(post, partial(_admit, request, handler))


def status_of(failure: Failure) -> int:
    match failure:
        case Problem():
            return failure.status
        case BadInput():
            return 400
        case TooManyGuesses() | AskedTooOften():
            return 429
    return 409


def in_plain_words(error: web.HTTPClientError) -> Message:
    if isinstance(error, web.HTTPMethodNotAllowed):
        return say("That takes {methods}.", methods=one_of(sorted(error.allowed_methods)))
    known = {
        404: say("There is nothing at that address."),
        413: say("That request is over 1 MB, which is the limit."),
    }
    return known.get(error.status, verbatim(f"{error.reason}."))


def view_of(request: web.Request) -> View:
    asker = request[ASKER]
    return request.app[SERVICES].readings.view(asker.person, asker.named)


async def _signed_in(request: web.Request) -> Asker:
    if asker := await request.app[SERVICES].access.asker(request):
        return asker
    reason = _why_shut_out(request)
    if under_ingress():
        raise Problem(401, reason or say("Dobby does not know you yet."))
    advice = say("Sign in first, or send a token from `dobby token` as a bearer token.")
    if is_add_on():
        advice = say("Sign in first, or send a token from Admin → Sign-ins as a bearer token.")
    raise Problem(401, reason or advice)


def _why_shut_out(request: web.Request) -> Message | None:
    services = request.app[SERVICES]
    if person := services.access.person_through_ingress(request):
        return services.sign_ins.why_past_their_day(person)
    return services.sign_ins.why_shut_out(services.access.secret(request))


def check_source(request: web.Request, public: str | None) -> None:
    """Refuse another site's page, which could point its name here or post with our cookie."""
    if not _answers_to(request.host, public, is_add_on()):
        raise Problem(403, say("Dobby does not answer to that name. Put it in web.public_url."))
    origin = request.headers.get("Origin")
    public_origin = public and str(URL(public).origin())
    if origin not in (None, public_origin, f"http://{request.host}", f"https://{request.host}"):
        raise Problem(403, say("That request came from another site's page."))


@lru_cache(maxsize=16)
def _answers_to(host_and_port: str, public: str | None, as_an_add_on: bool) -> bool:
    try:
        host = URL(f"http://{host_and_port}").host or ""
    except ValueError:
        host = ""
    names = {"localhost", _OWN_NAME, f"{_OWN_NAME}.local", URL(public or "").host}
    if as_an_add_on:  # Its own name is its container's, so it takes the machine's usual one too.
        names.add("homeassistant.local")
    return host in names or _is_address(host)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _error_response(request: web.Request, status: int, reason: Message) -> web.Response:
    sentence = for_the_reader(reason)
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if request.path == "/mcp":
        error = {"code": -32603 if status >= 500 else -32600, "message": sentence}
        body = {"jsonrpc": "2.0", "id": None, "error": error}
        return web.json_response(body, status=status, headers=challenge)
    if request.path.startswith(_NOT_PAGES):
        return web.json_response({"error": sentence}, status=status, headers=challenge)
    if status == 401 and under_ingress():
        user = None if _why_shut_out(request) else request.get(ingress.HASS_USER)
        is_waiting = user is not None and request.app[SERVICES].join_requests.is_waiting(user)
        return page("stranger.html", status=401, reason=reason, user=user, is_waiting=is_waiting)
    if status == 401:
        if _why_shut_out(request):
            return page("sign_in.html", status=401, problem=reason)
        return page("sign_in.html", status=401, wall=request.path == "/wall")
    # What was typed outlives a failure that may pass.
    posted = request.get(_POSTED) if status == 429 or status >= 500 else None
    return page("problem.html", status=status, sentence=sentence, posted=posted)
