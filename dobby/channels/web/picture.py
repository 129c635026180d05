"""The route that passes a camera's or a doorbell's still through to a person."""

from aiohttp import web

from dobby.channels.web.api import find_device
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import Problem
from dobby.channels.web.services import SERVICES
from dobby.house.pictures import why_no_picture
from dobby.values.failures import Failure
from dobby.wording import say

routes = web.RouteTableDef()


@routes.get("/api/devices/{device}/picture", allow_head=False)
async def picture(request: web.Request) -> web.Response:
    services, asker, (_, device) = request.app[SERVICES], request[ASKER], find_device(request)
    if device.picture_entity is None:
        raise Problem(404, say("{device} has no picture.", device=device.called))
    if asker.agent:
        raise Problem(403, say("Pictures are for people, and are never given to an agent."))
    if why := why_no_picture(services.readings.house, asker.people, device):
        raise Problem(403, why)
    try:
        still = await services.hass_queries.picture(device.picture_entity)
    except Failure as failure:
        raise Problem(503, failure.message) from None
    headers = {"Cross-Origin-Resource-Policy": "same-origin"}
    return web.Response(body=still.content, content_type=still.content_type, headers=headers)
