"""Signing in and out."""

from aiohttp import web

from dobby.channels.web.bodies import form, see
from dobby.channels.web.middleware import open_to_all
from dobby.channels.web.rendering import page
from dobby.channels.web.services import SERVICES
from dobby.record import credentials
from dobby.wording import say

_SPENT_LINK = say("That link has been used or has run out. Ask an owner for a new one.")
_WRONG_CODE = say(
    "That code is mistyped, has been used or has run out. Ask an owner for a new one."
)

routes = web.RouteTableDef()


@routes.get("/sign-in")
@open_to_all
async def ask_for_code(_request: web.Request) -> web.Response:
    return page("sign_in.html")


@routes.get("/sign-in/{link}")
@open_to_all
async def offer_link(request: web.Request) -> web.Response:
    """Offer a button, and leave the link unspent: chat apps fetch links to make previews."""
    services = request.app[SERVICES]
    house, link = services.readings.house, request.match_info["link"]
    invited = await services.sign_ins.invited_by(link)
    if person := house.people.get(invited or ""):
        return page("sign_in.html", person=person, house=house)
    if await services.access.asker(request):
        return see("/")
    return page("sign_in.html", status=410, problem=_SPENT_LINK)


@routes.post("/sign-in/{link}")
@open_to_all
async def spend_link(request: web.Request) -> web.Response:
    response = await _sign_in(request, request.match_info["link"], "/")
    return page("sign_in.html", status=410, problem=_SPENT_LINK) if response is None else response


@routes.post("/sign-in")
@open_to_all
async def spend_code(request: web.Request) -> web.Response:
    fields = await form(request)
    typed, wall = fields.get("code", ""), "wall" in fields
    response = await _sign_in(request, credentials.as_typed(typed), "/wall" if wall else "/")
    if response is None:
        return page("sign_in.html", status=401, error=_WRONG_CODE, typed=typed, wall=wall)
    return response


@routes.post("/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    services, response = request.app[SERVICES], see("/")
    await services.sign_ins.sign_out(services.access.secret(request))
    services.access.clear_cookie(response)
    return response


async def _sign_in(request: web.Request, link_or_code: str, path: str) -> web.Response | None:
    """Return a redirect to `path` with the session's cookie, if the link or code is good."""
    services, browser = request.app[SERVICES], request.headers.get("User-Agent", "")
    session = await services.sign_ins.sign_in(link_or_code, address=request.remote, browser=browser)
    if not session:
        return None
    response = see(path)
    services.access.set_cookie(request, response, session)
    return response
