"""An invitation, as an address and as a QR code."""

import segno
from aiohttp import web
from markupsafe import Markup

from dobby.channels.reader import for_the_reader
from dobby.channels.web.services import SERVICES
from dobby.channels.web.urls import under_ingress
from dobby.record.credentials import Invitation
from dobby.wording import say


def sign_in_link(request: web.Request, invitation: Invitation) -> str | None:
    """Return None under ingress with no `public_url`, where Dobby's own address is not known."""
    public = request.app[SERVICES].readings.house.web.public_url
    if under_ingress() and not public:
        return None
    origin = public or request.headers.get("Origin") or str(request.url.origin())
    return f"{origin}/sign-in/{invitation.link}"


def qr_code(link: str) -> Markup:
    title = for_the_reader(say("The link, as a QR code"))
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title=title))
