"""The device page's route."""

from aiohttp import web

from dobby.channels.web.api import find_device
from dobby.channels.web.board import card_html
from dobby.channels.web.bodies import whole_number
from dobby.channels.web.device.axis import SPANS
from dobby.channels.web.device.limits import limits
from dobby.channels.web.device.timeline import past_of
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import view_of
from dobby.channels.web.services import SERVICES
from dobby.house.pictures import why_no_picture
from dobby.record.connections import RecordDown
from dobby.values.failures import BadInput
from dobby.wording import one_of, say

_MOST_BACK = 1000
_SPAN_LABELS = {"day": say("Day"), "week": say("Week"), "month": say("Month")}

routes = web.RouteTableDef()


@routes.get("/devices/{device}")
async def show_device(request: web.Request) -> web.Response:
    services, (key, _) = request.app[SERVICES], find_device(request)
    span, back = request.query.get("span"), whole_number(request, "back", 0) or 0
    if span not in (None, *SPANS) or back > _MOST_BACK:
        raise BadInput(
            say(
                "“span” is {spans}, and “back” is at most {most}.",
                spans=one_of(SPANS),
                most=_MOST_BACK,
            )
        )
    try:
        await services.record.flush()
        past = await past_of(
            services.record.queries, key, view_of(request), services.clock.now(), span, back
        )
    except RecordDown:
        past = None  # The card is live all the same.
    (_, device), view = find_device(request), view_of(request)
    house = services.readings.house
    standing = {
        kind: (service, [it for it in service.seen_by(view.person) if key in it.devices(house)])
        for kind, service in (
            ("schedules", services.schedules),
            ("watches", services.watches),
        )
    }
    return framed(
        request,
        "device.html",
        key=key,
        device=device,
        card=card_html(key, view, whole=True),
        no_picture=why_no_picture(house, view.people, device),
        favourite=key in services.favourites.of(view.person),
        past=past,
        spans=_SPAN_LABELS,
        back=back,
        standing=standing,
        limits=limits(key, house, view.people, view[key]),
        now=services.clock.now(),
    )
