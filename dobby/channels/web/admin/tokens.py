"""Making a bearer token, for an owner who has no shell to run `dobby token` in."""

from collections.abc import Mapping

from aiohttp import web

from dobby.channels.web.admin.pages import as_owner
from dobby.channels.web.bodies import form
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER
from dobby.record.credentials import Credential, token_name
from dobby.values.failures import BadInput
from dobby.wording import Message, say

routes = web.RouteTableDef()


@routes.get("/admin/tokens")
async def show_form(request: web.Request) -> web.Response:
    await as_owner(request)
    return _form_page(request, {"person": request[ASKER].person, "agent": "on"}, {})


@routes.post("/admin/tokens")
async def make_token(request: web.Request) -> web.Response:
    fields, services = await form(request), await as_owner(request)
    try:
        name = token_name(fields.get("name", ""))
    except BadInput as wrong:
        return _form_page(request, fields, {"name": wrong.message})
    holder = Credential(fields.get("person", ""), "agent" in fields, "read_only" in fields)
    if token := await services.invitations.make_token(holder, name):
        return framed(request, "admin/token.html", token=token)
    gone = say("That person is not in the house, or their last day has passed.")
    return _form_page(request, fields, {"person": gone})


def _form_page(
    request: web.Request, typed: Mapping[str, str], errors: Mapping[str, Message]
) -> web.Response:
    status = 422 if errors else 200
    return framed(request, "admin/token_form.html", status=status, typed=typed, errors=errors)
