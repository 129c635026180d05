"""The JSON routes for turns, reviews, trust, facts and the report."""

from typing import Annotated, Any, Self
from uuid import UUID

from aiohttp import web
from pydantic import BaseModel, StringConstraints, model_validator

from dobby.ai import reviews
from dobby.ai.runs import Purpose, Run
from dobby.channels.web.bodies import as_json, body, id_in_path
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, unless_refused
from dobby.channels.web.services import SERVICES
from dobby.house import rights
from dobby.proposals.facts import Fact
from dobby.values.text import Text
from dobby.wording import say, verbatim

routes = web.RouteTableDef()


class Subject(BaseModel, extra="forbid"):
    """What a review is to look into. Exactly one field is given."""

    problem: Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1)] | None = None
    breach: UUID | None = None
    command: UUID | None = None
    device: Text | None = None

    @model_validator(mode="after")
    def _has_one_field(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError(say("give one of “problem”, “breach”, “command” and “device”"))
        return self


class Whose(BaseModel, extra="forbid"):
    """Whose trust window to end. By default it is the asker's."""

    person: Text | None = None


class Wording(BaseModel, extra="forbid"):
    """The text of a fact."""

    text: Text


async def _problem(request: web.Request, subject: Subject) -> reviews.Problem:
    controls, view, problem = request.app[SERVICES].ai_controls, view_of(request), None
    if subject.problem:
        problem = reviews.Problem(verbatim(subject.problem))
    elif subject.device:
        problem = controls.problem_of_device(subject.device, view)
    elif subject.breach:
        problem = await controls.problem_of_breach(subject.breach, view)
    elif subject.command:
        problem = await controls.problem_of_command(subject.command, view)
    if problem is None:
        raise Problem(404, say("There is no such device, breach or ended command in this house."))
    return problem


async def find_run(request: web.Request) -> Run:
    run = await request.app[SERVICES].gateway.runs.find(id_in_path(request, "run"))
    if run is None or not run.is_open_to(view_of(request)):
        raise Problem(404, say("There is no run with that id that you may read."))
    return run


def _run_json(run: Run, request: web.Request) -> dict[str, Any]:
    is_an_owner = rights.may_change_house_file(request[ASKER], request.app[SERVICES].readings.house)
    shown = {name: value for name, value in vars(run).items() if name != "subject"}
    return shown | ({} if is_an_owner else {"cause": ""})


@routes.get("/api/turns")
async def get_turns(request: web.Request) -> web.Response:
    turns = [
        {"id": it.id, "at": it.message.at, "speaker": it.asker.speaker, "text": it.message.text}
        for it in request.app[SERVICES].open_turns.seen_by(request[ASKER].person)
    ]
    return as_json({"turns": turns})


@routes.post("/api/turns/{turn}/stop")
async def stop_turn(request: web.Request) -> web.Response:
    key = id_in_path(request, "turn")
    unless_refused(request.app[SERVICES].ai_controls.stop_turn(request[ASKER], key))
    return as_json({}, 202)


@routes.post("/api/reviews")
async def start_review(request: web.Request) -> web.Response:
    problem = await _problem(request, await body(request, Subject))
    controls = request.app[SERVICES].ai_controls
    line = unless_refused(await controls.start_review(request[ASKER], problem))
    return as_json({"review": line.detail["run"], "reply": line.text}, 202)


@routes.get("/api/reviews")
async def get_reviews(request: web.Request) -> web.Response:
    runs = await request.app[SERVICES].gateway.runs.newest(50, purpose=Purpose.REVIEW)
    view = view_of(request)
    shown = [_run_json(run, request) for run in runs if run.is_open_to(view)]
    for review in shown:
        del review["messages"]
    return as_json({"reviews": shown})


@routes.get("/api/reviews/{run}")
async def get_run(request: web.Request) -> web.Response:
    return as_json(_run_json(await find_run(request), request))


@routes.post("/api/reviews/{run}/stop")
async def stop_run(request: web.Request) -> web.Response:
    services = request.app[SERVICES]
    key = id_in_path(request, "run")
    run = services.gateway.runs.live.get(key)  # So that it stops with the record down too.
    if run is None or not run.is_open_to(view_of(request)):
        run = await find_run(request)
    unless_refused(services.reviews.stop(request[ASKER], run))
    return as_json({}, 202)


@routes.post("/api/proposals/{proposal}/stop")
async def stop_plan(request: web.Request) -> web.Response:
    key = id_in_path(request, "proposal")
    unless_refused(request.app[SERVICES].ai_controls.stop_plan(request[ASKER], key))
    return as_json({}, 202)


@routes.get("/api/trust")
async def get_trust(request: web.Request) -> web.Response:
    windows = request.app[SERVICES].trust.within_reach_of(request[ASKER])
    return as_json({"trust": [{"person": it.asker.person, "until": it.until} for it in windows]})


@routes.post("/api/trust/end")
async def end_trust(request: web.Request) -> web.Response:
    controls, asker = request.app[SERVICES].ai_controls, request[ASKER]
    person = (await body(request, Whose)).person or asker.person
    return as_json({"ended": unless_refused(controls.end_trust(asker, person))})


def _fact_in(request: web.Request) -> Fact:
    key, known = id_in_path(request, "fact"), request.app[SERVICES].facts
    if fact := next((it for it in known.seen_by(request[ASKER].person) if it.id == key), None):
        return fact
    raise Problem(404, say("That fact has been forgotten."))


@routes.get("/api/facts")
async def get_facts(request: web.Request) -> web.Response:
    return as_json({"facts": request.app[SERVICES].facts.seen_by(request[ASKER].person)})


@routes.post("/api/facts")
@routes.put("/api/facts/{fact}")
async def write_fact(request: web.Request) -> web.Response:
    text = (await body(request, Wording)).text
    old = _fact_in(request) if "fact" in request.match_info else None
    changed = await request.app[SERVICES].fact_changes.remember(request[ASKER], text, old)
    return as_json(unless_refused(changed)._asdict(), 200 if old else 201)


@routes.delete("/api/facts/{fact}")
async def forget_fact(request: web.Request) -> web.Response:
    changed = await request.app[SERVICES].fact_changes.forget(request[ASKER], _fact_in(request))
    return as_json(unless_refused(changed)._asdict())


@routes.get("/api/report")
async def get_report(request: web.Request) -> web.Response:
    week = unless_refused(await request.app[SERVICES].reports.last_week(request[ASKER].person))
    report, text = week
    return as_json({**vars(report), "text": text})
