"""The set-up steps' routes. Each post saves and redirects, so a reload never sends it again."""

from collections.abc import Mapping
from typing import Any

from aiohttp import web
from multidict import MultiDict

from dobby.channels.setup.guard import (
    COOKIE,
    DONE_ROUTE,
    LINK_ROUTE,
    WIZARD,
    has_claimed,
    turned_away,
)
from dobby.channels.web.access import set_session_cookie
from dobby.channels.web.bodies import form, see, whole_number
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.labels import ROLES
from dobby.channels.web.rendering import digest, page
from dobby.channels.web.urls import under_ingress
from dobby.devices.registry import TYPES
from dobby.host.encoder_files import MEGABYTES
from dobby.house.sections import Role
from dobby.setup.fields import WrongField
from dobby.setup.phone_address import is_this_machine_only, likely_address, web_section
from dobby.setup.rooms_step import RoomsStep, by_reason
from dobby.values.text import scrub
from dobby.wording import Message, capitalised, say, say_in

_STEPS = {
    "connect": say_in("a step of set-up", "Connect"),
    "people": say_in("a step of set-up", "People"),
    "rooms": say_in("a step of set-up", "Rooms"),
    "start": say_in("a step of set-up", "Start"),
}
# A guest needs rooms and a last day, which Admin asks for.
_ROLES = {role.value: capitalised(ROLES[role]) for role in (Role.ADULT, Role.CHILD, Role.OWNER)}
_LINK = "/set-up/{link:[\\w-]{32}}"

routes = web.RouteTableDef()


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    return see(f"set-up/{_first_step(request)}")


@routes.get(_LINK, name=LINK_ROUTE)
async def offer_link(request: web.Request) -> web.Response:
    """Offer a button, and leave the link unspent: chat apps fetch links to make previews."""
    wizard = request.app[WIZARD]
    if has_claimed(request):
        return see(_first_step(request))
    if not wizard.is_open(request.match_info["link"]):
        return turned_away(request)
    return page("setup/link.html", is_under_way=bool(wizard.draft.browser))


@routes.post(_LINK, name=LINK_ROUTE)
async def spend_link(request: web.Request) -> web.Response:
    response, browser = see(_first_step(request)), request.headers.get("User-Agent", "")
    if cookie := request.app[WIZARD].claim(request.match_info["link"], browser):
        set_session_cookie(response, request.app[COOKIE], cookie, secure=request.secure)
    elif not has_claimed(request):
        return turned_away(request)
    return response


def _first_step(request: web.Request) -> str:
    wizard = request.app[WIZARD]
    return "connect" if wizard.asks_for_address and not wizard.draft.url else "people"


def _step_page(request: web.Request, step: str, **values: Any) -> web.Response:
    asks = request.app[WIZARD].asks_for_address
    steps = {path: label for path, label in _STEPS.items() if asks or path != "connect"}
    return page(f"setup/{step}.html", step=step, steps=steps, **values)


def _form_page(
    request: web.Request,
    step: str,
    shown: Mapping[str, Any],
    errors: Mapping[str, Message],
    **values: Any,
) -> web.Response:
    problem = say("See what is marked below.") if errors else ""
    return _step_page(
        request, step, shown=shown, revision=digest(shown), errors=errors, problem=problem, **values
    )


def _merged(shown: Mapping[str, Any], fields: MultiDict[str]) -> dict[str, Any]:
    """Return the values with only what this form changed, so an older tab undoes nothing."""
    typed = {
        name: name in fields if isinstance(value, bool) else fields.get(name, value)
        for name, value in shown.items()
    }
    state = FormState(shown)
    state.take(typed, fields)
    return state.values


@routes.get("/set-up/connect")
async def show_connect(request: web.Request) -> web.Response:
    wizard = request.app[WIZARD]
    if not wizard.asks_for_address:
        return see("people")
    return _step_page(
        request,
        "connect",
        attempt=wizard.attempt,
        revision=digest(wizard.attempt.url, wizard.attempt.ca_file),
        has_token=wizard.has_token,
        token_is_fixed=wizard.token_is_fixed,
    )


@routes.post("/set-up/connect")
async def connect(request: web.Request) -> web.Response:
    fields, wizard = await form(request), request.app[WIZARD]
    if wizard.asks_for_address:
        await wizard.connect(*(fields.get(name, "") for name in ("url", "token", "ca_file")))
    return see("connect" if wizard.attempt.errors or wizard.attempt.is_admin else "people")


@routes.get("/set-up/people")
async def show_people(request: web.Request) -> web.Response:
    step = await request.app[WIZARD].people_step()
    return _form_page(
        request,
        "people",
        step.values,
        step.errors if "check" in request.query else {},
        members=step.members,
        phones=step.phones,
        roles=_ROLES,
        is_adding="add" in request.query,
    )


@routes.post("/set-up/people")
async def save_people(request: web.Request) -> web.Response:
    fields, wizard = await form(request), request.app[WIZARD]
    step = await wizard.people_step()
    step.take(_merged(step.values, fields))
    wizard.save()
    if "back" in fields:
        return see("connect")
    if "add" in fields:
        return see("people?add")
    return see("people?check" if step.errors else "rooms")


def _page_number(request: web.Request, step: RoomsStep) -> int:
    """Return it from 0. Home Assistant may have fewer devices than when the address was made."""
    return min(whole_number(request, "page", 1) or 1, len(step.pages)) - 1


def _rooms_path(number: int) -> str:
    return f"rooms?page={number + 1}" if number else "rooms"


@routes.get("/set-up/rooms")
async def show_rooms(request: web.Request) -> web.Response:
    step = await request.app[WIZARD].rooms_step()
    number = _page_number(request, step)
    shown, survey = step.values(number), await request.app[WIZARD].survey()
    errors = {name: error for name, error in step.errors.items() if name in shown}
    return _form_page(
        request,
        "rooms",
        shown,
        errors,
        pages=step.pages,
        number=number,
        types=TYPES,
        their_names=survey.names,
        not_offered=by_reason(survey.suggestion.left_out) if number == len(step.pages) - 1 else [],
        taken={find.entity for find in step.chosen()},
    )


@routes.post("/set-up/rooms")
async def save_rooms(request: web.Request) -> web.Response:
    fields, wizard = await form(request), request.app[WIZARD]
    step = await wizard.rooms_step()
    number = _page_number(request, step)
    # Only the rows that were posted: after a restart, the pages may break at other places.
    drawn = {
        name: value
        for other in range(len(step.pages))
        for name, value in step.values(other).items()
        if f"name.{name.partition('.')[2]}" in fields
    }
    step.take(_merged(drawn, fields))
    wizard.save()
    if "back" in fields:
        return see(_rooms_path(number - 1) if number else "people")
    if (wrong := step.first_page_with_an_error()) is not None:
        return see(_rooms_path(wrong))
    paths = {str(other): _rooms_path(other) for other in range(len(step.pages))}
    return see(paths.get(fields.get("page", ""), "start"))


def _is_from_elsewhere(request: web.Request) -> bool:
    """Whether this browser would be shut out of a house that only its own machine may reach."""
    return not is_this_machine_only(request.remote or "")


async def _step_to_mend(request: web.Request) -> str | None:
    wizard = request.app[WIZARD]
    if (await wizard.people_step()).errors:
        return "people?check"
    wrong = (await wizard.rooms_step()).first_page_with_an_error()
    return None if wrong is None else _rooms_path(wrong)


@routes.get("/set-up/start")
async def show_start(request: web.Request) -> web.Response:
    if earlier := await _step_to_mend(request):
        return see(earlier)
    wizard = request.app[WIZARD]
    draft, errors = wizard.draft, {}
    address = (
        "" if under_ingress() else draft.public_url or likely_address(request.url, wizard.port)
    )
    if "check" in request.query:
        try:
            web_section(draft.public_url or "", wizard.port)
        except WrongField as wrong:
            errors[wrong.field] = wrong.message
    chosen = (await wizard.rooms_step()).chosen()
    return _form_page(
        request,
        "start",
        {
            "phones": "yes" if draft.allows_phones else "no",
            "public_url": address,
            "fetch_encoder": draft.fetches_encoder,
        },
        errors,
        people=(await wizard.people_step()).people(),
        devices=len(chosen),
        rooms=len({find.room for find in chosen if find.room}),
        megabytes=MEGABYTES,
        is_from_elsewhere=_is_from_elsewhere(request),
    )


@routes.post("/set-up/start")
async def start(request: web.Request) -> web.Response:
    fields, wizard = await form(request), request.app[WIZARD]
    draft = wizard.draft
    draft.allows_phones = fields.get("phones") == "yes" or _is_from_elsewhere(request)
    draft.fetches_encoder = "fetch_encoder" in fields
    draft.public_url = scrub(fields.get("public_url", ""))
    wizard.save()
    if "back" in fields:
        return see("rooms")
    if earlier := await _step_to_mend(request):
        return see(earlier)
    if under_ingress():  # An add-on's own port stays shut until its owner maps it.
        await wizard.finish({"listen": "0.0.0.0"})
        return see("done")
    try:
        section = web_section(draft.public_url if draft.allows_phones else None, wizard.port)
    except WrongField:
        return see("start?check")
    await wizard.finish(section)
    return see("done")


@routes.get("/set-up/done", name=DONE_ROUTE)
async def wait_for_the_house(request: web.Request) -> web.Response:
    """The running house serves this address too, with 200."""
    wizard = request.app[WIZARD]
    if not wizard.is_finished:
        return see("start")
    if request.method == "HEAD":  # The page's script asks, so the page has loaded whole.
        wizard.waiting_page_shown.set()
    return page("setup/starting.html", status=202)
