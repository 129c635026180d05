"""The last page of set-up, which the running house serves: a QR code for each person."""

from aiohttp import web

from dobby.channels.web.admin.doctor import encoder_panel
from dobby.channels.web.admin.pages import as_owner
from dobby.channels.web.admin.sign_in_links import qr_code, sign_in_link
from dobby.channels.web.bodies import see
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.rendering import page
from dobby.channels.web.services import SERVICES
from dobby.channels.web.urls import under_ingress
from dobby.record.credentials import Invitation

SHOWN = web.AppKey("shown_invitations", dict[str, Invitation])  # By person.

routes = web.RouteTableDef()


@routes.get("/set-up/{step}")
async def welcome(request: web.Request) -> web.Response:
    """The Back button can still ask for an earlier step, which leads here."""
    house, reader = (await as_owner(request)).readings.house, request[ASKER].person
    if request.match_info["step"] != "done":
        return see("done")
    encoder = await encoder_panel(request)
    if under_ingress():
        return page("setup/done_in_home_assistant.html", house=house, **encoder)
    invited = []
    for key in sorted(house.people, key=lambda key: key == reader):
        invitation = await _invitation(request, key)
        if invitation and (link := sign_in_link(request, invitation)):
            invited.append((key, link, invitation.code, qr_code(link)))
    only_here = not house.web.public_url and request.url.host in ("127.0.0.1", "localhost", "::1")
    return page(
        "setup/done.html",
        house=house,
        reader=reader,
        invited=invited,
        only_here=only_here,
        **encoder,
    )


async def _invitation(request: web.Request, person: str) -> Invitation | None:
    """Return the one shown before while it is unused, so that reloads leave no spare links."""
    services, shown = request.app[SERVICES], request.app[SHOWN]
    if (earlier := shown.get(person)) and await services.sign_ins.invited_by(earlier.link):
        return earlier
    if invitation := await services.invitations.invite(person):
        shown[person] = invitation
    return invitation
