"""The AI's admin page, one run's transcript, and the memory."""

from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web

from dobby.channels.web.admin.pages import as_owner
from dobby.channels.web.ai import usage
from dobby.channels.web.ai.api import find_run
from dobby.channels.web.bodies import form, see
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.labels import PRESETS, ROLES
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, status_for
from dobby.channels.web.proposals import waiting_for
from dobby.channels.web.services import SERVICES
from dobby.house.ai_limits import caps_for, preset_for
from dobby.house.sections import Preset
from dobby.proposals import facts
from dobby.proposals.bindings import ADOPT
from dobby.record import lines
from dobby.record.connections import RecordDown
from dobby.record.entries import Line, LineKind
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.text import scrub
from dobby.wording import NOTHING, say, sentences

_MOST_RUNS = 20

routes = web.RouteTableDef()


@routes.get("/admin/ai")
async def show_ai(request: web.Request) -> web.Response:
    services, asker = await as_owner(request), request[ASKER]
    house, view, budget = services.readings.house, view_of(request), services.gateway.budget
    sample, runs, report = None, [], NOTHING
    with suppress(RecordDown):  # The switch must work without it.
        message = Line(
            at=services.clock.now(),
            kind=LineKind.MESSAGE,
            speaker=asker.speaker,
            text=say("(the message)"),
        )
        may_write = preset_for(house, asker.people) is not Preset.ADVISE
        sample = await services.model_parser.turn_for(asker, message, may_write=may_write)
        runs = await services.gateway.runs.newest(_MOST_RUNS)
        if not isinstance(week := await services.reports.last_week(asker.person), Refusal):
            report = week[1]
    return framed(
        request,
        "admin/ai.html",
        model=house.model,
        gateway=services.gateway,
        usage=usage,
        people=[
            (person, preset_for(house, [key]), budget.today(key), caps_for(house, key))
            for key, person in house.people.items()
        ],
        budget=budget,
        presets=PRESETS,
        roles=ROLES,
        sample=sample,
        tool_clients=services.tool_clients,
        runs=[(it, it.is_open_to(view)) for it in runs],
        report=report,
    )


@routes.post("/admin/ai/switch")
async def switch(request: web.Request) -> web.Response:
    wanted, services = (await form(request)).get("use"), await as_owner(request)
    if wanted not in ("on", "off") or services.readings.house.model is None:
        raise Problem(400, say("This house has no model, or “use” is neither on nor off."))
    try:
        await services.ai_switch.turn(request[ASKER], on=wanted == "on")
    except Failure as failure:
        raise Problem(409, failure.message) from None
    return see("/admin/ai")


@routes.get("/proposals")
async def show_proposals(request: web.Request) -> web.Response:
    waiting = waiting_for(request.app[SERVICES], request[ASKER])
    return framed(
        request, "proposals.html", proposals=[it for it in reversed(waiting) if it["kind"] != ADOPT]
    )


@routes.get("/runs/{run}")
async def show_run(request: web.Request) -> web.Response:
    services, asker, run = request.app[SERVICES], request[ASKER], await find_run(request)
    said = await lines.of_run(services.record.queries, view_of(request).reader, run.id)
    offered = [key for it in said for key in it.detail.get("proposals", ())]
    return framed(
        request,
        "run.html",
        run=run,
        presets=PRESETS,
        usage=usage,
        said=said,
        proposals=waiting_for(services, asker, offered),
        may_stop=run.live and services.reviews.may_stop(asker, run),
    )


def _fact_form(fact: facts.Fact | None) -> FormState:
    return FormState({"text": fact.text if fact else ""})


def _memory_page(
    request: web.Request, status: int = 200, posted: Mapping[str, FormState] = {}
) -> web.Response:
    """Draw the facts. `posted` holds a form that was refused, under its fact's id or "new"."""
    services, asker = request.app[SERVICES], request[ASKER]
    fact_store = services.facts
    known = fact_store.seen_by(asker.person)
    forms = {"new": _fact_form(None)} | {str(it.id): _fact_form(it) for it in known}
    return framed(
        request,
        "memory.html",
        status=status,
        facts=known,
        proposals=[it for it in waiting_for(services, asker) if it["kind"] == facts.KIND],
        may_change=fact_store.may_change(asker),
        most=facts.MOST,
        longest=facts.LONGEST,
        problem=sentences(*(state.problem for state in posted.values())),
        forms={**forms, **posted},
    )


@routes.get("/memory")
async def show_memory(request: web.Request) -> web.Response:
    return _memory_page(request)


@routes.post("/memory")
@routes.post("/memory/{fact}")
async def change_memory(request: web.Request) -> web.Response:
    fields, key = await form(request), request.match_info.get("fact", "new")
    known = request.app[SERVICES].facts.seen_by(request[ASKER].person)
    old = next((it for it in known if str(it.id) == key), None)
    state, typed = _fact_form(old), scrub(fields.get("text", ""), 1000)
    if old is None and key != "new":
        state.values["text"] = "" if "forget" in fields else typed
        state.errors[None] = say("That fact has been forgotten already.")
        return _memory_page(request, 404, {"new": state})
    if not state.take({"text": typed}, fields):
        return _memory_page(request, 409, {key: state})
    changes, asker = request.app[SERVICES].fact_changes, request[ASKER]
    if old and "forget" in fields:
        changed = await changes.forget(asker, old)
    else:
        changed = await changes.remember(asker, typed, old)
    if isinstance(changed, Refusal):
        status = status_for(changed.rule)
        state.errors[None if status == 403 else "text"] = changed.reason
        return _memory_page(request, status, {key: state})
    return see("/memory")
