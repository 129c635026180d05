"""The admin pages' routes. Every one is for an owner, by hand."""

from collections.abc import Set

import segno
from aiohttp import web
from markupsafe import Markup
from multidict import MultiDict

from dobby.channels.web.admin.browsers import browser
from dobby.channels.web.admin.entry_form import EntryForm
from dobby.channels.web.admin.forms import SECTIONS
from dobby.channels.web.admin.relays import check_relay
from dobby.channels.web.admin.removal import Dependent, needed_by, stopped_by
from dobby.channels.web.admin.scenes import SceneForm
from dobby.channels.web.bodies import form, see, whole_number
from dobby.channels.web.forms.state import MERGED
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import Problem
from dobby.channels.web.proposals import waiting_for
from dobby.channels.web.rendering import page
from dobby.channels.web.services import SERVICES, Services
from dobby.devices.registry import TYPES
from dobby.house import rights
from dobby.house.adoption import FoundDevice, adoption
from dobby.house.editing import Patch
from dobby.house.file_warnings import doubts
from dobby.house.house_file import EditedMeanwhile, awaiting_restart
from dobby.house.parsing import BadHouse
from dobby.readings.device_warnings import device_warnings
from dobby.record import credentials
from dobby.record.connections import RecordDown
from dobby.values.failures import Failure
from dobby.values.text import listing

routes = web.RouteTableDef()


async def as_owner(request: web.Request) -> Services:
    services = request.app[SERVICES]
    await services.house_file.catch_up()
    if not rights.may_change_house_file(request[ASKER], services.readings.house):
        raise Problem(403, "These pages are for the house's owners.")
    return services


@routes.get("/admin")
async def overview(request: web.Request) -> web.Response:
    services = await as_owner(request)
    house = services.house_file.house
    return framed(
        request,
        "admin/overview.html",
        house=house,
        gateway=services.gateway,
        trial=services.model_trials.last,
        sections=SECTIONS,
        trouble=services.house_file.trouble,
        doubts=[*doubts(house), *device_warnings(services.readings, services.clock.now())],
        restart=awaiting_restart(services.started_with, house),
        saved="saved" in request.query,
    )


def _entry_form(request: web.Request, services: Services) -> EntryForm:
    part, key = request.match_info["part"], request.query.get("id")
    if part == "scenes":
        return SceneForm(services.readings, request[ASKER].person, key)
    return EntryForm(services.house_file.house, part, key)


def _sheet_page(request: web.Request, entry_form: EntryForm, status: int = 200) -> web.Response:
    choices = entry_form.picker() if isinstance(entry_form, SceneForm) else {}
    services, person = request.app[SERVICES], request[ASKER].person
    return framed(
        request,
        "admin/sheet.html",
        status=status,
        entry_form=entry_form,
        version=services.house_file.version,
        needed_by=_needed_by(entry_form),
        stopped=stopped_by(
            entry_form.house, entry_form.part, entry_form.key or "", services, person
        ),
        **choices,
    )


@routes.get("/admin/edit/{part}")
async def show_sheet(request: web.Request) -> web.Response:
    services = await as_owner(request)
    return _sheet_page(request, _entry_form(request, services))


@routes.get("/admin/edit/scenes/preview")
async def show_steps(request: web.Request) -> web.Response:
    """Draw a scene's steps again, for the choices in the query."""
    entry_form = SceneForm((await as_owner(request)).readings, request[ASKER].person, None)
    return page(
        "admin/steps.html", **entry_form.picker(entry_form.rows_in(MultiDict(request.query)))
    )


@routes.post("/admin/edit/{part}")
async def save_sheet(request: web.Request) -> web.Response:
    fields, services = await form(request), await as_owner(request)
    entry_form = _entry_form(request, services)
    if not entry_form.fill_in(fields):
        return _sheet_page(request, entry_form, 409)
    patch = await _patch(entry_form, fields, services)
    if patch is None:
        return _sheet_page(request, entry_form, 422)
    try:
        await services.house_file.edit(patch, fields.get("version", ""))
    except BadHouse as bad:
        entry_form.blame(bad.mistakes)
        return _sheet_page(request, entry_form, 422)
    except Failure as failure:
        entry_form.errors[None] = MERGED if isinstance(failure, EditedMeanwhile) else str(failure)
        return _sheet_page(request, entry_form, 409)
    if entry_form.part == "model":
        await services.model_trials.try_if_due(before=entry_form.house.model)
    return see("/admin?saved")


async def _patch(entry_form: EntryForm, fields: MultiDict[str], services: Services) -> Patch | None:
    """Return the change that the form asks for, or None if the sheet now holds an error."""
    if entry_form.is_removing:
        if users := _needed_by(entry_form):
            names = listing({it.path: it.name for it in users}.values())
            entry_form.errors[None] = f"It is still needed by {names}. Change that first."
        return None if users else entry_form.removal()
    people = (
        await credentials.ever_signed_in(services.record.queries)
        if entry_form.part == "people"
        else set()
    )
    patch = entry_form.patch(people, services.readings.locale.scale)
    if patch is not None and entry_form.part == "devices":
        await check_relay(entry_form, fields, services.bindings)
    return None if entry_form.errors else patch


def _needed_by(entry_form: EntryForm) -> list[Dependent]:
    return (
        needed_by(entry_form.house, entry_form.part, entry_form.key)
        if entry_form.key and entry_form.is_written
        else []
    )


async def _discovery_page(
    request: web.Request, services: Services, problem: str = "", ticked: Set[str] = frozenset()
) -> web.Response:
    by_room: dict[str, list[FoundDevice]] = {}
    try:
        finds = (await services.bindings.look()).finds
    except RecordDown:
        raise
    except Failure as failure:
        finds, problem = [], str(failure)
    for find in finds:
        if not find.beside:
            by_room.setdefault(find.room or "No room", []).append(find)
    return framed(
        request,
        "admin/discovery.html",
        status=409 if problem else 200,
        problem=problem,
        ticked=ticked,
        rooms=by_room,
        singly=[find for find in finds if find.beside],
        rebinds=[it for it in waiting_for(services, request[ASKER]) if it["kind"] == "rebind"],
        types=TYPES,
    )


@routes.get("/admin/discovery")
async def show_discovery(request: web.Request) -> web.Response:
    return await _discovery_page(request, await as_owner(request))


@routes.post("/admin/discovery")
async def adopt(request: web.Request) -> web.Response:
    fields, services = await form(request), await as_owner(request)
    chosen = set(fields.getall("entity", []))
    try:
        finds = [it for it in (await services.bindings.look()).finds if it.entity in chosen]
        if not finds:
            raise Failure("Tick at least one device that is still there to add.")
        await services.house_file.edit(lambda house: adoption(finds, house))
    except Failure as failure:
        return await _discovery_page(request, services, str(failure), chosen)
    return see("/admin?saved")


@routes.get("/admin/sign-ins")
async def show_sign_ins(request: web.Request) -> web.Response:
    services = await as_owner(request)
    sign_ins = await credentials.sign_ins(services.record.queries, services.clock.now())
    return framed(
        request,
        "admin/sign_ins.html",
        people=services.readings.house.people,
        sign_ins=sign_ins,
        browser=browser,
    )


@routes.post("/admin/sign-ins/{id}/revoke")
async def revoke(request: web.Request) -> web.Response:
    await (await as_owner(request)).access.revoke(whole_number(request, "id", 0) or 0)
    return see("/admin/sign-ins")


@routes.post("/admin/invitations")
async def invite(request: web.Request) -> web.Response:
    fields, services = await form(request), await as_owner(request)
    house, key = services.readings.house, fields.get("person", "")
    if not services.access.belongs(key):
        raise Problem(404, "That person is not in the house, or their last day has passed.")
    invitation = await credentials.invite(services.record.queries, key, services.clock.now())
    origin = house.web.public_url or request.headers.get("Origin") or str(request.url.origin())
    link = f"{origin}/sign-in/{invitation.link}"
    return framed(
        request,
        "admin/invitation.html",
        person=house.people[key],
        link=link,
        code=invitation.code,
        qr=Markup(
            segno.make(link).svg_inline(omitsize=True, light="#fff", title="The link, as a QR code")
        ),
        only_here=not house.web.public_url
        and request.url.host in ("127.0.0.1", "localhost", "::1"),
    )
