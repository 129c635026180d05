"""The admin pages' routes. Every one is for an owner, by hand."""

from collections.abc import Set

import segno
from aiohttp import web
from markupsafe import Markup
from multidict import MultiDict

from dobby.channels.web.admin.browsers import browser
from dobby.channels.web.admin.forms import SECTIONS
from dobby.channels.web.admin.relays import check_relay
from dobby.channels.web.admin.removal import Dependent, needed_by, stopped_by
from dobby.channels.web.admin.scenes import SceneSheet
from dobby.channels.web.admin.sheet import Sheet
from dobby.channels.web.bodies import form, see, whole_number
from dobby.channels.web.context import CONTEXT, Context
from dobby.channels.web.forms.state import MERGED
from dobby.channels.web.frame import framed
from dobby.channels.web.guard import ASKER
from dobby.channels.web.problems import Problem
from dobby.channels.web.proposals import waiting_for
from dobby.channels.web.rendering import page
from dobby.control.checkpoint import may_keep_house
from dobby.devices.registry import TYPES
from dobby.house.adoption import Find, adoption
from dobby.house.doubts import doubts
from dobby.house.editing import Patch
from dobby.house.file import BadHouse
from dobby.house.steward import EditedMeanwhile, awaiting_restart
from dobby.readings.misgivings import misgivings
from dobby.record import passes
from dobby.record.connections import RecordDown
from dobby.values.failures import Failure
from dobby.values.text import listing

routes = web.RouteTableDef()


async def as_owner(request: web.Request) -> Context:
    context = request.app[CONTEXT]
    await context.steward.catch_up()
    if not may_keep_house(request[ASKER], context.readings.house):
        raise Problem(403, "These pages are for the house's owners.")
    return context


@routes.get("/admin")
async def overview(request: web.Request) -> web.Response:
    context = await as_owner(request)
    house = context.steward.house
    return framed(
        request,
        "admin/overview.html",
        house=house,
        leash=context.mind.leash,
        trial=context.mind.last_trial,
        sections=SECTIONS,
        trouble=context.steward.trouble,
        doubts=[*doubts(house), *misgivings(context.readings, context.clock.now())],
        restart=awaiting_restart(context.started_with, house),
        saved="saved" in request.query,
    )


def _sheet(request: web.Request, context: Context) -> Sheet:
    part, key = request.match_info["part"], request.query.get("id")
    if part == "scenes":
        return SceneSheet(context.readings, request[ASKER].person, key)
    return Sheet(context.steward.house, part, key)


def _sheet_page(request: web.Request, sheet: Sheet, status: int = 200) -> web.Response:
    choices = sheet.picker() if isinstance(sheet, SceneSheet) else {}
    context, person = request.app[CONTEXT], request[ASKER].person
    return framed(
        request,
        "admin/sheet.html",
        status=status,
        sheet=sheet,
        version=context.steward.version,
        needed_by=_needed_by(sheet),
        stopped=stopped_by(sheet.house, sheet.part, sheet.key or "", context.registers, person),
        **choices,
    )


@routes.get("/admin/edit/{part}")
async def show_sheet(request: web.Request) -> web.Response:
    context = await as_owner(request)
    return _sheet_page(request, _sheet(request, context))


@routes.get("/admin/edit/scenes/preview")
async def show_steps(request: web.Request) -> web.Response:
    """Draw a scene's steps again, for the choices in the query."""
    sheet = SceneSheet((await as_owner(request)).readings, request[ASKER].person, None)
    return page("admin/steps.html", **sheet.picker(sheet.rows_in(MultiDict(request.query))))


@routes.post("/admin/edit/{part}")
async def save_sheet(request: web.Request) -> web.Response:
    fields, context = await form(request), await as_owner(request)
    sheet = _sheet(request, context)
    if not sheet.fill_in(fields):
        return _sheet_page(request, sheet, 409)
    patch = await _patch(sheet, fields, context)
    if patch is None:
        return _sheet_page(request, sheet, 422)
    try:
        await context.steward.edit(patch, fields.get("version", ""))
    except BadHouse as bad:
        sheet.blame(bad.mistakes)
        return _sheet_page(request, sheet, 422)
    except Failure as failure:
        sheet.errors[None] = MERGED if isinstance(failure, EditedMeanwhile) else str(failure)
        return _sheet_page(request, sheet, 409)
    if sheet.part == "model":
        await context.mind.try_saved_model(before=sheet.house.model)
    return see("/admin?saved")


async def _patch(sheet: Sheet, fields: MultiDict[str], context: Context) -> Patch | None:
    """Return the change that the form asks for, or None if the sheet now holds an error."""
    if sheet.is_removing:
        if users := _needed_by(sheet):
            names = listing({it.path: it.name for it in users}.values())
            sheet.errors[None] = f"It is still needed by {names}. Change that first."
        return None if users else sheet.removal()
    people = (
        await passes.ever_signed_in(context.record.queries) if sheet.part == "people" else set()
    )
    patch = sheet.patch(people, context.readings.locale.scale)
    if patch is not None and sheet.part == "devices":
        await check_relay(sheet, fields, context.bindings)
    return None if sheet.errors else patch


def _needed_by(sheet: Sheet) -> list[Dependent]:
    return needed_by(sheet.house, sheet.part, sheet.key) if sheet.key and sheet.is_written else []


async def _discovery_page(
    request: web.Request, context: Context, problem: str = "", ticked: Set[str] = frozenset()
) -> web.Response:
    by_room: dict[str, list[Find]] = {}
    try:
        finds = (await context.bindings.look()).finds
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
        rebinds=[it for it in waiting_for(context, request[ASKER]) if it["kind"] == "rebind"],
        types=TYPES,
    )


@routes.get("/admin/discovery")
async def show_discovery(request: web.Request) -> web.Response:
    return await _discovery_page(request, await as_owner(request))


@routes.post("/admin/discovery")
async def adopt(request: web.Request) -> web.Response:
    fields, context = await form(request), await as_owner(request)
    chosen = set(fields.getall("entity", []))
    try:
        finds = [it for it in (await context.bindings.look()).finds if it.entity in chosen]
        if not finds:
            raise Failure("Tick at least one device that is still there to add.")
        await context.steward.edit(lambda house: adoption(finds, house))
    except Failure as failure:
        return await _discovery_page(request, context, str(failure), chosen)
    return see("/admin?saved")


@routes.get("/admin/sign-ins")
async def show_sign_ins(request: web.Request) -> web.Response:
    context = await as_owner(request)
    sign_ins = await passes.sign_ins(context.record.queries, context.clock.now())
    return framed(
        request,
        "admin/sign_ins.html",
        people=context.readings.house.people,
        sign_ins=sign_ins,
        browser=browser,
    )


@routes.post("/admin/sign-ins/{id}/revoke")
async def revoke(request: web.Request) -> web.Response:
    await (await as_owner(request)).access.revoke(whole_number(request, "id", 0) or 0)
    return see("/admin/sign-ins")


@routes.post("/admin/invitations")
async def invite(request: web.Request) -> web.Response:
    fields, context = await form(request), await as_owner(request)
    house, key = context.readings.house, fields.get("person", "")
    if not context.access.belongs(key):
        raise Problem(404, "That person is not in the house, or their last day has passed.")
    invitation = await passes.invite(context.record.queries, key, context.clock.now())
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
