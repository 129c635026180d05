"""The admin pages' routes. Every one is for an owner, by hand."""

from collections.abc import Set
from importlib import metadata

from aiohttp import web
from multidict import MultiDict

from dobby.channels.web.admin.browsers import browser
from dobby.channels.web.admin.dependents import needed_by, stopped_without
from dobby.channels.web.admin.entry_form import EntryForm
from dobby.channels.web.admin.forms import SECTIONS
from dobby.channels.web.admin.scenes import SceneForm
from dobby.channels.web.admin.sign_in_links import qr_code, sign_in_link
from dobby.channels.web.bodies import form, see, whole_number
from dobby.channels.web.forms.state import MERGED
from dobby.channels.web.labels import PRESETS, ROLES
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import Problem
from dobby.channels.web.proposals import waiting_for
from dobby.channels.web.rendering import page
from dobby.channels.web.services import SERVICES, Services
from dobby.channels.web.urls import under_ingress
from dobby.devices.registry import TYPES
from dobby.house import rights
from dobby.house.adoption import FoundDevice
from dobby.house.editing import Patch
from dobby.house.file_warnings import warnings_about
from dobby.house.house_file import EditedMeanwhile, awaiting_restart
from dobby.house.parsing import BadHouse
from dobby.maintenance.house_editor import DeviceChange, HouseEditor
from dobby.readings.device_warnings import device_warnings
from dobby.record.connections import RecordDown
from dobby.values.failures import Failure
from dobby.values.locale import shown_date
from dobby.wording import NOTHING, Message, say

routes = web.RouteTableDef()
_VERSION = metadata.version("dobby")


async def as_owner(request: web.Request) -> Services:
    """Return the services, with the house file up to date. Anyone but an owner is refused."""
    services = request.app[SERVICES]
    await services.house_file.catch_up()
    if not rights.may_change_house_file(request[ASKER], services.readings.house):
        raise Problem(403, say("These pages are for the house's owners."))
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
        roles=ROLES,
        presets=PRESETS,
        shown_date=shown_date,
        trouble=services.house_file.trouble,
        doubts=[*warnings_about(house), *device_warnings(services.readings, services.clock.now())],
        restart=awaiting_restart(services.started_with, house),
        saved="saved" in request.query,
        dobby_version=_VERSION,
    )


async def _entry_form(request: web.Request, services: Services) -> EntryForm:
    part, key = request.match_info["part"], request.query.get("id")
    if part == "scenes":
        return SceneForm(services.readings, request[ASKER].person, key)
    house_file = services.house_file
    entry_form = EntryForm(house_file.house, services.readings.locale, part, key)
    entry_form.inherit(house_file.written, house_file.known)
    if part == "people":
        entry_form.offer_users(await services.hass_queries.users())
    return entry_form


def _entry_page(request: web.Request, entry_form: EntryForm, status: int = 200) -> web.Response:
    choices = entry_form.picker() if isinstance(entry_form, SceneForm) else {}
    services, person = request.app[SERVICES], request[ASKER].person
    return framed(
        request,
        "admin/entry.html",
        status=status,
        entry_form=entry_form,
        version=services.house_file.version,
        needed_by=needed_by(entry_form),
        stopped=stopped_without(entry_form, services, person),
        **choices,
    )


@routes.get("/admin/edit/{part}")
async def show_entry(request: web.Request) -> web.Response:
    services = await as_owner(request)
    return _entry_page(request, await _entry_form(request, services))


@routes.get("/admin/edit/scenes/preview")
async def show_steps(request: web.Request) -> web.Response:
    """Draw a scene's steps again, for the choices in the query."""
    entry_form = SceneForm((await as_owner(request)).readings, request[ASKER].person, None)
    return page(
        "admin/steps.html", **entry_form.picker(entry_form.rows_in(MultiDict(request.query)))
    )


@routes.post("/admin/edit/{part}")
async def save_entry(request: web.Request) -> web.Response:
    fields, services = await form(request), await as_owner(request)
    entry_form = await _entry_form(request, services)
    if not entry_form.fill_in(fields):
        return _entry_page(request, entry_form, 409)
    patch = await _patch(entry_form, fields, services)
    if patch is None:
        return _entry_page(request, entry_form, 422)
    try:
        await services.house_editor.save(entry_form.part, patch, fields.get("version", ""))
    except BadHouse as bad:
        entry_form.blame(bad.mistakes)
        return _entry_page(request, entry_form, 422)
    except Failure as failure:
        entry_form.errors[None] = (
            MERGED if isinstance(failure, EditedMeanwhile) else failure.message
        )
        return _entry_page(request, entry_form, 409)
    return see("/admin?saved")


async def _patch(entry_form: EntryForm, fields: MultiDict[str], services: Services) -> Patch | None:
    """Return the change that the form asks for, or None if the form now holds an error."""
    editor, part, key = services.house_editor, entry_form.part, entry_form.key
    if entry_form.is_removing:
        if key and (refusal := editor.objection_to_removing(part, key)):
            entry_form.errors[None] = refusal.reason
            return None
        return entry_form.removal()
    people = await editor.past_people() if part == "people" else set()
    patch = entry_form.patch(people, services.readings.locale.scale)
    if patch is not None and entry_form.part == "devices":
        await _check_for_a_relay(entry_form, fields.get("warned"), editor)
    return None if entry_form.errors else patch


async def _check_for_a_relay(
    entry_form: EntryForm, warned_of: str | None, editor: HouseEditor
) -> None:
    values, shown = entry_form.values, entry_form.shown
    change = DeviceChange(
        entity=values["entity"].lower(),
        type=values["type"],
        hands_only=values["hands_only"],
        old_entity=shown["entity"],
        was_hands_only=shown["hands_only"],
    )
    if objection := await editor.objection_to_relay(change, warned_of):
        entry_form.errors["hands_only"] = objection.reason
        if objection.is_a_warning:
            entry_form.warned = change.entity


async def _discovery_page(
    request: web.Request,
    services: Services,
    problem: Message = NOTHING,
    ticked: Set[str] = frozenset(),
) -> web.Response:
    by_room: dict[str, list[FoundDevice]] = {}
    try:
        survey = await services.bindings.look()
        finds, clutter = survey.finds, survey.clutter
    except RecordDown:
        raise
    except Failure as failure:
        finds, clutter, problem = [], {}, failure.message
    for find in finds:
        if not find.is_adopted_singly and find.entity not in clutter:
            by_room.setdefault(find.room or "", []).append(find)
    return framed(
        request,
        "admin/discovery.html",
        status=409 if problem else 200,
        problem=problem,
        ticked=ticked,
        rooms=by_room,
        singly=[find for find in finds if find.is_adopted_singly and find.entity not in clutter],
        clutter=[(find, clutter[find.entity]) for find in finds if find.entity in clutter],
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
        await services.house_editor.adopt(chosen)
    except Failure as failure:
        return await _discovery_page(request, services, failure.message, chosen)
    return see("/admin?saved")


@routes.get("/admin/sign-ins")
async def show_sign_ins(request: web.Request) -> web.Response:
    services = await as_owner(request)
    return framed(
        request,
        "admin/sign_ins.html",
        people=services.readings.house.people,
        sign_ins=await services.invitations.sign_ins(),
        browser=browser,
    )


@routes.post("/admin/sign-ins/{id}/revoke")
async def revoke(request: web.Request) -> web.Response:
    await (await as_owner(request)).sign_ins.revoke(whole_number(request, "id", 0) or 0)
    return see("/admin/sign-ins")


@routes.post("/admin/invitations")
async def invite(request: web.Request) -> web.Response:
    fields, services = await form(request), await as_owner(request)
    house, key = services.readings.house, fields.get("person", "")
    if (invitation := await services.invitations.invite(key)) is None:
        raise Problem(404, say("That person is not in the house, or their last day has passed."))
    link = sign_in_link(request, invitation)
    return framed(
        request,
        "admin/invitation.html",
        person=house.people[key],
        link=link,
        code=invitation.code,
        qr=link and qr_code(link),
        only_here=not (house.web.public_url or under_ingress())
        and request.url.host in ("127.0.0.1", "localhost", "::1"),
    )
