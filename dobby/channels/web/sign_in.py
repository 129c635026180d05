"""Signing in and out."""

from aiohttp import web

from dobby.channels.web.bodies import form, see
from dobby.channels.web.middleware import open_to_all
from dobby.channels.web.rendering import page
from dobby.channels.web.services import SERVICES
from dobby.record import credentials

_SPENT = "has been used or has run out. Ask an owner for a new one."

routes = web.RouteTableDef()


@routes.get("/sign-in")
@open_to_all
async def ask_for_code(_request: web.Request) -> web.Response:
    return page("sign_in.html")


@routes.get("/sign-in/{link}")
@open_to_all
async def offer_link(request: web.Request) -> web.Response:
    """Spends nothing: chat apps fetch links to make previews."""
    services = request.app[SERVICES]
    house, link = services.readings.house, request.match_info["link"]
    invited = await credentials.invited(services.record.queries, link, services.clock.now())
    if person := house.people.get(invited or ""):
        return page("sign_in.html", person=person, house=house)
    if await services.access.asker(request):
        return see("/")
    return page("sign_in.html", status=410, problem=f"That link {_SPENT}")


@routes.post("/sign-in/{link}")
@open_to_all
async def spend_link(request: web.Request) -> web.Response:
    access, response = request.app[SERVICES].access, see("/")
    if await access.sign_in(request, request.match_info["link"], response):
        return response
    return page("sign_in.html", status=410, problem=f"That link {_SPENT}")


@routes.post("/sign-in")
@open_to_all
async def spend_code(request: web.Request) -> web.Response:
    fields = await form(request)
    code, wall = credentials.as_typed(fields.get("code", "")), "wall" in fields
    response = see("/wall" if wall else "/")
    if await request.app[SERVICES].access.sign_in(request, code, response):
        return response
    error, typed = f"That code is mistyped, {_SPENT}", fields.get("code", "")
    return page("sign_in.html", status=401, error=error, typed=typed, wall=wall)


@routes.post("/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    await request.app[SERVICES].access.sign_out(request, response := see("/"))
    return response
