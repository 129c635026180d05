"""The page and the JSON routes for saying that everybody is away, or back."""

from typing import Any

from aiohttp import web

from dobby.channels.web.bodies import as_json, body, form, see
from dobby.channels.web.forms.errors import validated
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import Problem, unless_refused
from dobby.channels.web.services import SERVICES
from dobby.channels.web.standing import changes
from dobby.services.drafts.absences import AbsenceDraft, period_from
from dobby.services.drafts.parts import Unreadable
from dobby.services.standing_changes import editor_for
from dobby.wording import Message

routes = web.RouteTableDef()


def _away_json(request: web.Request) -> dict[str, Any]:
    services, person = request.app[SERVICES], request[ASKER].person
    absence = services.away.planned(person)
    return {
        "away": bool(absence and absence.period.holds(services.clock.now())),
        "from": absence.period.start if absence else None,
        "until": absence.period.end if absence else None,
        "on_hold": [it.id for it in services.away.on_hold(person)],
    }


async def _leave(request: web.Request, draft: AbsenceDraft) -> Message:
    services = request.app[SERVICES]
    if earlier := await changes.earlier_reply(request):
        return earlier
    period = period_from(draft, services.standing.calendar)
    return unless_refused(
        await services.standing_changes.leave(changes.attempt_of(request), period)
    )


async def _come_back(request: web.Request) -> Message:
    service = request.app[SERVICES].standing_changes
    earlier = await changes.earlier_reply(request)
    return earlier or unless_refused(await service.come_back(changes.attempt_of(request)))


@routes.get("/api/away")
async def get_away(request: web.Request) -> web.Response:
    return as_json(_away_json(request))


@routes.post("/api/away")
async def post_away(request: web.Request) -> web.Response:
    reply = await _leave(request, await body(request, AbsenceDraft))
    return as_json({**_away_json(request), "reply": reply})


@routes.delete("/api/away")
async def delete_away(request: web.Request) -> web.Response:
    reply = await _come_back(request)
    return as_json({**_away_json(request), "reply": reply})


def _state(request: web.Request) -> FormState:
    """Return the form as it is first drawn. It has the days of the absence, if there is one."""
    services = request.app[SERVICES]
    absence, locale = services.away.planned(request[ASKER].person), services.readings.locale
    if absence is None:
        return FormState({"from": "", "until": ""})
    start, end = absence.period
    leaving = locale.date(start).isoformat() if start > services.clock.now() else ""
    return FormState({"from": leaving, "until": locale.date(end).isoformat()})


def _page(request: web.Request, state: FormState, status: int = 200) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    return framed(
        request,
        "standing/away.html",
        status=status,
        state=state,
        away=services.away,
        absence=services.away.planned(asker.person),
        barred=services.away.barred(editor_for(asker)),
        items=services.away.on_hold(asker.person),
        service=services.schedules,
        kind="schedules",
        now=services.clock.now(),
    )


@routes.get("/away")
async def show_away(request: web.Request) -> web.Response:
    return _page(request, _state(request))


@routes.post("/away")
async def save_away(request: web.Request) -> web.Response:
    fields, state = await form(request), _state(request)
    if not state.take({name: fields.get(name, "") for name in state.shown}, fields):
        return _page(request, state, 409)
    try:
        await _leave(request, validated(AbsenceDraft, state.values))
    except Unreadable as error:
        state.errors[error.part] = error.message
        return _page(request, state, 422)
    except Problem as problem:
        state.errors[None] = problem.message
        return _page(request, state, problem.status)
    return see("/away")


@routes.post("/away/back")
async def end_away(request: web.Request) -> web.Response:
    try:
        await _come_back(request)
    except Problem as problem:
        state = _state(request)
        state.errors[None] = problem.message
        return _page(request, state, problem.status)
    return see("/schedules")
