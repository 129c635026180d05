"""The pages for schedules, watches and breaches. Their forms work without scripts."""

from collections.abc import Mapping
from typing import Any

from aiohttp import web
from multidict import MultiDict
from pydantic import ValidationError

from dobby.channels.web.bodies import form, see
from dobby.channels.web.forms.errors import plain_errors
from dobby.channels.web.forms.hidden import ONCE, WAS
from dobby.channels.web.forms.state import CHANGED_MEANWHILE, FormState, has_changed
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, Refused
from dobby.channels.web.rendering import digest, page
from dobby.channels.web.services import SERVICES
from dobby.channels.web.standing import changes
from dobby.channels.web.standing.changes import Saved, Span
from dobby.channels.web.standing.forms import Form, ScheduleForm, WatchForm
from dobby.channels.web.standing.pickers import times
from dobby.channels.web.standing.preview import preview
from dobby.schedules.schedule import Schedule
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.watches import of_terms
from dobby.standing.items import Editor
from dobby.standing.service import StandingService
from dobby.values.text import capital
from dobby.watches.watch import Watch

_KIND = "/{kind:schedules|watches}"

routes = web.RouteTableDef()


def _page(request: web.Request, template: str, **values: Any) -> web.Response:
    services = request.app[SERVICES]
    return framed(
        request,
        f"standing/{template}.html",
        kind=request.match_info.get("kind", "watches"),
        now=services.clock.now(),
        breaches=services.breaches,
        **values,
    )


@routes.get(_KIND)
async def show_items(request: web.Request) -> web.Response:
    services, service = request.app[SERVICES], changes.register_of(request)
    person = request[ASKER].person
    items, of_watches = service.seen_by(person), service is services.watches
    if not of_watches:
        items.sort(
            key=lambda it: (
                due.timestamp() if (due := services.schedules.next_firing(it)) else float("inf")
            )
        )
    suggestions = services.watches.suggested(person) if of_watches else []
    return _page(
        request,
        "items",
        service=service,
        items=items,
        clashing=set() if of_watches else services.schedules.clashing(items),
        standing=services.breaches.seen_by(person) if of_watches else [],
        suggestions=[(capital(services.watches.worded(it)), of_terms(it)) for it in suggestions],
    )


def _form(request: web.Request, old: Schedule | Watch | None) -> Form:
    view, asker = view_of(request), request[ASKER]
    if request.match_info["kind"] == "watches":
        return WatchForm(view, old if isinstance(old, Watch) else None, asker.named or asker.person)
    calendar = request.app[SERVICES].standing.calendar
    return ScheduleForm(view, calendar, old if isinstance(old, Schedule) else None)


async def _pickers(request: web.Request, entry_form: Form, old: Any) -> dict[str, Any]:
    """Return what `standing/pickers.html` draws. The sentence is about the completed form."""
    offers = entry_form.complete()
    return offers | {
        "sheet": entry_form,
        "back": f"/{request.match_info['kind']}" + (f"/{old.id}" if old else ""),
        "noun": changes.register_of(request).noun,
        "preview": await preview(request, entry_form, old),
    }


async def _form_page(
    request: web.Request, entry_form: Form, old: Any, status: int = 200
) -> web.Response:
    return _page(
        request, "form", status=status, item=old, **await _pickers(request, entry_form, old)
    )


async def _edited(request: web.Request) -> Schedule | Watch | None:
    old = await changes.item_in(request) if "item" in request.match_info else None
    if isinstance(old, Schedule) and old.task.brief:
        raise Problem(409, "A brief has no form. To move it, say so in the thread.")
    return old


@routes.get(f"{_KIND}/new")
@routes.get(f"{_KIND}/{{item}}/edit")
async def show_form(request: web.Request) -> web.Response:
    old = await _edited(request)
    entry_form = _form(request, old)
    if old is None and (key := request.query.get("device", "")) in entry_form.view.house.devices:
        entry_form.start_with(key)
    return await _form_page(request, entry_form, old)


@routes.get(f"{_KIND}/new/preview")
@routes.get(f"{_KIND}/{{item}}/edit/preview")
async def show_preview(request: web.Request) -> web.Response:
    """Draw the pickers and the sentence again, for the choices in the query."""
    old = await _edited(request)
    entry_form = _form(request, old)
    entry_form.values = entry_form.read(
        MultiDict((name, it.strip()) for name, it in request.query.items())
    )
    return page("standing/pickers.html", **await _pickers(request, entry_form, old))


@routes.post(f"{_KIND}/new")
@routes.post(f"{_KIND}/{{item}}/edit")
async def save_form(request: web.Request) -> web.Response:
    fields = await form(request)
    old = await _edited(request)
    entry_form = _form(request, old)
    if not entry_form.take(entry_form.read(fields), fields):
        return await _form_page(request, entry_form, old, 409)
    try:
        saved = await changes.save(request, entry_form.draft(), old)
    except Unreadable as error:
        entry_form.blame(error)
        return await _form_page(request, entry_form, old, 422)
    except Refused as refused:
        entry_form.errors[None] = str(refused)
        return await _form_page(request, entry_form, old, refused.status)
    if isinstance(saved, Saved) and not saved.is_proposed:
        return see(f"/{request.match_info['kind']}/{saved.id}")
    return see("/")


def _as_shown(service: StandingService[Any], item: Any) -> dict[str, str]:
    """What the buttons on an item's page act on."""
    skips = item.skips if isinstance(item, Schedule) else ()
    return {"item": digest(item.name, service.description(item), item.paused, skips)}


async def _item_page(request: web.Request, pause: FormState, status: int = 200) -> web.Response:
    service, item = changes.register_of(request), await changes.item_in(request, ended_too=True)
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
        clashes=schedules.clashes(item, person) if service is schedules and item.live else [],
        history=history,
        pause=pause,
        pauses=times.PAUSES,
        shown=_as_shown(service, item),
    )


@routes.get(f"{_KIND}/{{item}}")
async def show_item(request: web.Request) -> web.Response:
    return await _item_page(request, FormState({"until": times.show_pause()}))


def _span(fields: Mapping[str, str]) -> Span:
    own = {k: v for k, v in fields.items() if k not in (ONCE, WAS) and not k.startswith("until.")}
    try:
        return Span.model_validate(own)
    except ValidationError as error:
        name, sentence = next(iter(plain_errors(error).items()))
        raise Unreadable(name or "", sentence) from None


@routes.post(f"{_KIND}/{{item}}/{{verb:pause|resume|skip|remove}}")
async def change_item(request: web.Request) -> web.Response:
    kind, verb = request.match_info["kind"], request.match_info["verb"]
    fields, item = await form(request), await changes.item_in(request, ended_too=True)
    pause = FormState({"until": times.read(fields, "until", times.show_pause())})
    try:
        if has_changed(fields, _as_shown(changes.register_of(request), item)):
            raise Problem(409, CHANGED_MEANWHILE)
        until = times.pause_in_words(pause.values["until"])
        await changes.change(request, verb, _span({**fields, "until": until}))
    except Unreadable as error:
        pause.errors["until" if verb == "pause" else None] = str(error)
        return await _item_page(request, pause, 422)
    except Problem as problem:
        pause.errors[None] = str(problem)
        return await _item_page(request, pause, problem.status)
    return see(f"/{kind}" if verb == "remove" else request.path.rpartition("/")[0])


async def _breach_page(request: web.Request, problem: str = "", status: int = 200) -> web.Response:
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
        return await _breach_page(request, str(error), getattr(error, "status", 400))
    return see(request.path.rpartition("/")[0])
