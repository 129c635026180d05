"""The pages for schedules, watches and breaches. Their forms work without scripts."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from aiohttp import web
from multidict import MultiDict

from dobby.channels.web.bodies import form, see
from dobby.channels.web.forms.errors import as_sentence, validated
from dobby.channels.web.forms.hidden import ONCE, WAS
from dobby.channels.web.forms.state import CHANGED_MEANWHILE, FormState, has_changed
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, Refused
from dobby.channels.web.rendering import digest, page
from dobby.channels.web.services import SERVICES
from dobby.channels.web.standing import changes
from dobby.channels.web.standing.changes import Span
from dobby.channels.web.standing.forms import Form, ScheduleForm
from dobby.channels.web.standing.pickers import times
from dobby.channels.web.standing.watch_form import WatchForm
from dobby.schedules.schedule import Schedule
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.watches import of_terms
from dobby.services.standing_changes import Saved
from dobby.services.standing_previews import Preview
from dobby.standing.items import Editor
from dobby.standing.service import StandingService
from dobby.watches.watch import Watch
from dobby.wording import NOTHING, Message, say

_NEVER = datetime.max.replace(tzinfo=UTC)
_KIND = "/{kind:schedules|watches}"

routes = web.RouteTableDef()


def _page(request: web.Request, template: str, **values: Any) -> web.Response:
    services, kind = request.app[SERVICES], request.match_info.get("kind", "watches")
    shared: dict[str, Any] = {
        "kind": kind,
        "now": services.clock.now(),
        "breaches": services.breaches,
    }
    return framed(request, f"standing/{template}.html", **shared | values)


@routes.get(_KIND)
async def show_items(request: web.Request) -> web.Response:
    services, service = request.app[SERVICES], changes.service_of(request)
    person = request[ASKER].person
    items, of_watches = service.seen_by(person), service is services.watches
    if not of_watches:
        due = {item.id: services.schedules.next_firing(item) for item in items}
        items.sort(key=lambda item: due[item.id] or _NEVER)
    suggestions = services.watches.suggested(person) if of_watches else []
    return _page(
        request,
        "items",
        service=service,
        items=items,
        away=services.away,
        absence=services.away.planned(person),
        may_leave=not services.away.barred(Editor(request[ASKER], by_hand=True)),
        clashing=set() if of_watches else services.schedules.clashing(items),
        standing=services.breaches.seen_by(person) if of_watches else [],
        suggestions=[
            (as_sentence(services.watches.worded(it)), of_terms(it)) for it in suggestions
        ],
    )


def _form(request: web.Request, old: Schedule | Watch | None) -> Form:
    view, asker = view_of(request), request[ASKER]
    calendar = request.app[SERVICES].standing.calendar
    if request.match_info["kind"] == "watches":
        watch = old if isinstance(old, Watch) else None
        return WatchForm(view, calendar, watch, asker.named or asker.person)
    return ScheduleForm(view, calendar, old if isinstance(old, Schedule) else None)


async def _preview(request: web.Request, item_form: Form) -> Preview:
    try:
        wanted = item_form.wanted()
    except Unreadable as error:
        return Preview("unfinished", error.message)
    return await request.app[SERVICES].standing_previews.of(request[ASKER], wanted)


async def _pickers(
    request: web.Request, item_form: Form, old: Schedule | Watch | None
) -> dict[str, Any]:
    """Return what `standing/pickers.html` draws. The preview is of the completed form."""
    kind, offers = request.match_info["kind"], item_form.complete()
    return offers | {
        "item_form": item_form,
        "kind": kind,
        "back": f"/{kind}/{old.id}" if old else f"/{kind}",
        "preview": await _preview(request, item_form),
    }


async def _form_page(
    request: web.Request, item_form: Form, old: Schedule | Watch | None, status: int = 200
) -> web.Response:
    return _page(
        request, "form", status=status, item=old, **await _pickers(request, item_form, old)
    )


async def _edited(request: web.Request) -> Schedule | Watch | None:
    old = await changes.item_in(request) if "item" in request.match_info else None
    if isinstance(old, Schedule) and old.task.brief:
        raise Problem(409, say("A brief has no form. To move it, say so in the thread."))
    return old


@routes.get(f"{_KIND}/new")
@routes.get(f"{_KIND}/{{item}}/edit")
async def show_form(request: web.Request) -> web.Response:
    old = await _edited(request)
    item_form = _form(request, old)
    if old is None and (key := request.query.get("device", "")) in item_form.view.house.devices:
        item_form.start_with(key)
    return await _form_page(request, item_form, old)


@routes.get(f"{_KIND}/new/preview")
@routes.get(f"{_KIND}/{{item}}/edit/preview")
async def show_preview(request: web.Request) -> web.Response:
    """Draw the pickers and the sentence again, for the choices in the query."""
    old = await _edited(request)
    item_form = _form(request, old)
    item_form.values = item_form.read(
        MultiDict((name, value.strip()) for name, value in request.query.items())
    )
    return page("standing/pickers.html", **await _pickers(request, item_form, old))


@routes.post(f"{_KIND}/new")
@routes.post(f"{_KIND}/{{item}}/edit")
async def save_form(request: web.Request) -> web.Response:
    fields = await form(request)
    old = await _edited(request)
    item_form = _form(request, old)
    if not item_form.take(item_form.read(fields), fields):
        return await _form_page(request, item_form, old, 409)
    try:
        saved = await changes.save(request, item_form.wanted())
    except Unreadable as error:
        item_form.blame(error)
        return await _form_page(request, item_form, old, 422)
    except Refused as refused:
        item_form.errors[None] = refused.message
        return await _form_page(request, item_form, old, refused.status)
    if isinstance(saved, Saved) and not saved.is_proposed:
        return see(f"/{request.match_info['kind']}/{saved.id}")
    return see("/")


def _as_shown(service: StandingService[Any], item: Schedule | Watch) -> dict[str, str]:
    """Return a digest of what an item's page shows, so that its buttons notice a change."""
    skips = (item.skips, item.away) if isinstance(item, Schedule) else ()
    return {"item": digest(item.name, str(service.description(item)), item.paused, skips)}


async def _item_page(request: web.Request, pause: FormState, status: int = 200) -> web.Response:
    service, item = changes.service_of(request), await changes.item_in(request, ended_too=True)
    barred = service.barred(Editor(request[ASKER], by_hand=True), item)
    person, schedules = request[ASKER].person, request.app[SERVICES].schedules
    history = await service.history(item, person)
    return _page(
        request,
        "item",
        status=status,
        service=service,
        item=item,
        barred=barred,
        clashes=schedules.clashes(item, person) if isinstance(item, Schedule) and item.live else [],
        history=history,
        pause=pause,
        pauses=times.PAUSES,
        shown=_as_shown(service, item),
    )


@routes.get(f"{_KIND}/{{item}}")
async def show_item(request: web.Request) -> web.Response:
    return await _item_page(request, FormState({"until": times.show_pause()}))


def _span(fields: Mapping[str, str]) -> Span:
    given = {
        name: value
        for name, value in fields.items()
        if name not in (ONCE, WAS) and not name.startswith("until.")
    }
    return validated(Span, given)


@routes.post(f"{_KIND}/{{item}}/{{verb:pause|resume|skip|remove}}")
async def change_item(request: web.Request) -> web.Response:
    kind, verb = request.match_info["kind"], request.match_info["verb"]
    fields, item = await form(request), await changes.item_in(request, ended_too=True)
    pause = FormState({"until": times.read(fields, "until", times.show_pause())})
    try:
        if has_changed(fields, _as_shown(changes.service_of(request), item)):
            raise Problem(409, CHANGED_MEANWHILE)
        until, calendar = pause.values["until"], request.app[SERVICES].standing.calendar
        span = _span({**fields, "until": until.get("text", "")})
        await changes.change(request, verb, span, times.pause_end(until, calendar))
    except Unreadable as error:
        pause.errors["until" if verb == "pause" else None] = error.message
        return await _item_page(request, pause, 422)
    except Problem as problem:
        pause.errors[None] = problem.message
        return await _item_page(request, pause, problem.status)
    return see(f"/{kind}" if verb == "remove" else request.path.rpartition("/")[0])


async def _breach_page(
    request: web.Request, problem: Message = NOTHING, status: int = 200
) -> web.Response:
    breach = await changes.breach_in(request)
    return _page(request, "breach", status=status, breach=breach, problem=problem)


@routes.get("/breaches/{breach}")
async def show_breach(request: web.Request) -> web.Response:
    return await _breach_page(request)


@routes.post("/breaches/{breach}/{verb:acknowledge|snooze}")
async def answer_breach(request: web.Request) -> web.Response:
    try:
        await changes.answer_breach(request, _span(await form(request)))
    except (Unreadable, Problem) as error:
        return await _breach_page(request, error.message, getattr(error, "status", 400))
    return see(request.path.rpartition("/")[0])
