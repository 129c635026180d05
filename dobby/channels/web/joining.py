"""The route by which a user of Home Assistant asks to be let in."""

from aiohttp import web

from dobby.channels.web.bodies import see
from dobby.channels.web.ingress import HASS_USER
from dobby.channels.web.middleware import ASK_TO_JOIN
from dobby.channels.web.services import SERVICES

routes = web.RouteTableDef()


@routes.post(ASK_TO_JOIN)
async def ask_to_join(request: web.Request) -> web.Response:
    if user := request.get(HASS_USER):
        await request.app[SERVICES].join_requests.ask(user)
    return see("/")
