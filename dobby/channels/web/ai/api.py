"""The JSON routes for turns, reviews, trust, facts and the report."""

from dataclasses import asdict, replace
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
from dobby.record import commands
from dobby.record.entries import Line, LineKind
from dobby.standing.edits import Edit
from dobby.thread.wording import MARKS, reads
from dobby.values.text import Text

routes = web.RouteTableDef()


class Subject(BaseModel, extra="forbid"):
    problem: Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1)] | None = None
    breach: UUID | None = None
    command: UUID | None = None
    device: Text | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError("give one of “problem”, “breach”, “command” and “device”")
        return self


class Whose(BaseModel, extra="forbid"):
    person: Text | None = None


class Wording(BaseModel, extra="forbid"):
    text: Text


async def _problem(request: web.Request, subject: Subject) -> reviews.Problem:
    services, view = request.app[SERVICES], view_of(request)
    breaches, devices = services.breaches, view.house.devices
    if subject.problem:
        return reviews.Problem(subject.problem)
    if subject.device and subject.device in devices:
        said = reads(devices[subject.device], view[subject.device], view.locale)
        return reviews.Problem(said[: reviews.LONGEST_PROBLEM], (subject.device,))
    breach = await breaches.store.find(subject.breach) if subject.breach else None
    if breach and breaches.sees(view.person, breach) and breach.device in devices:
        return reviews.Problem(breach.text, (breach.device,))
    story = subject.command and await commands.story(
        services.record.queries, view.reader, subject.command
    )
    if story and story.outcomes and story.intended.device in devices:
        ended = story.outcomes[-1]
        said = (
            f"{devices[story.intended.device].called}, whose command at"
            f" {view.locale.when(story.intended.at)} ended {MARKS[ended.outcome]}: {ended.reason}"
        )
        return reviews.Problem(said[: reviews.LONGEST_PROBLEM], (story.intended.device,))
    raise Problem(404, "There is no such device, breach or ended command in this house.")


async def find_run(request: web.Request) -> Run:
    run = await request.app[SERVICES].gateway.runs.find(id_in_path(request, "run"))
    if run is None or not run.is_open_to(view_of(request)):
        raise Problem(404, "There is no run with that id that you may read.")
    return run


def _run_json(run: Run, request: web.Request) -> dict[str, Any]:
    is_an_owner = rights.may_change_house_file(request[ASKER], request.app[SERVICES].readings.house)
    return asdict(run if is_an_owner else replace(run, cause=""))


@routes.get("/api/turns")
async def get_turns(request: web.Request) -> web.Response:
    turns = [
        {"id": it.id, "at": it.message.at, "speaker": it.asker.speaker, "text": it.message.text}
        for it in request.app[SERVICES].open_turns.seen_by(request[ASKER].person)
    ]
    return as_json({"turns": turns})


@routes.post("/api/turns/{turn}/stop")
async def stop_turn(request: web.Request) -> web.Response:
    open_turns, asker = request.app[SERVICES].open_turns, request[ASKER]
    key = id_in_path(request, "turn")
    turn = next((it for it in open_turns.seen_by(asker.person) if it.id == key), None)
    if turn is None:
        raise Problem(409, "The AI is no longer working on that.")
    if not open_turns.may_stop(asker, turn):
        raise Problem(403, f"That is {turn.asker.speaker}'s. Ask them, or an adult.")
    open_turns.stop(asker, turn)
    return as_json({}, 202)


@routes.post("/api/reviews")
async def start_review(request: web.Request) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    problem = await _problem(request, await body(request, Subject))

    async def announce(text: str, devices: tuple[str, ...], run: UUID) -> Line:
        line = replace(
            Edit(text, devices).by(asker, services.clock.now()),
            kind=LineKind.REVIEW,
            detail={"run": run},
        )
        await services.record.commit(line)
        return line

    line = unless_refused(await services.reviews.start(asker, problem, announce))
    return as_json({"review": line.detail["run"], "reply": line.text}, 202)


@routes.get("/api/reviews")
async def get_reviews(request: web.Request) -> web.Response:
    runs = await request.app[SERVICES].gateway.runs.newest(50, purpose=Purpose.REVIEW)
    view = view_of(request)
    shown = [_run_json(it, request) for it in runs if it.is_open_to(view)]
    return as_json({"reviews": [{k: v for k, v in it.items() if k != "messages"} for it in shown]})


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
    runner, key = request.app[SERVICES].plan_runner, id_in_path(request, "proposal")
    if key not in (it.id for it in runner.within_reach_of(request[ASKER])):
        raise Problem(409, "That is no plan of yours with a step still to come.")
    runner.halt(key, request[ASKER])
    return as_json({}, 202)


@routes.get("/api/trust")
async def get_trust(request: web.Request) -> web.Response:
    windows = request.app[SERVICES].trust.within_reach_of(request[ASKER])
    return as_json({"trust": [{"person": it.asker.person, "until": it.until} for it in windows]})


@routes.post("/api/trust/end")
async def end_trust(request: web.Request) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    person, trust = (await body(request, Whose)).person or asker.person, services.trust
    if not rights.may_change_things(asker):
        raise Problem(403, "This token is read-only.")
    if windows := [it for it in trust.within_reach_of(asker) if it.asker.person == person]:
        trust.end(windows)
        said = f"Ended the trust for {windows[0].asker.speaker}."
        services.record.enqueue(Edit(said).by(asker, services.clock.now()))
    return as_json({"ended": len(windows)})


async def change_fact(request: web.Request, text: str | None) -> Edit:
    """Adds one, or rewords the one in the path. With no text, that one is forgotten."""
    services, asker = request.app[SERVICES], request[ASKER]
    facts, old = services.facts, None
    if "fact" in request.match_info:
        key = id_in_path(request, "fact")
        if not (old := next((it for it in facts.seen_by(asker.person) if it.id == key), None)):
            raise Problem(404, "That fact has been forgotten.")
    edit = unless_refused(
        facts.forget(asker, old)
        if old and text is None
        else facts.remember(asker, text or "", old=old)
    )
    await edit.commit(services.record, edit.by(asker, services.clock.now()))
    return edit


@routes.get("/api/facts")
async def get_facts(request: web.Request) -> web.Response:
    return as_json({"facts": request.app[SERVICES].facts.seen_by(request[ASKER].person)})


@routes.post("/api/facts")
@routes.put("/api/facts/{fact}")
@routes.delete("/api/facts/{fact}")
async def write_fact(request: web.Request) -> web.Response:
    text = None if request.method == "DELETE" else (await body(request, Wording)).text
    edit = await change_fact(request, text)
    return as_json(
        {"id": edit.documents[0][1].id, "reply": edit.text},
        201 if request.method == "POST" else 200,
    )


@routes.get("/api/report")
async def get_report(request: web.Request) -> web.Response:
    week = unless_refused(await request.app[SERVICES].reports.last_week(request[ASKER].person))
    report, text = week
    return as_json({**vars(report), "text": text})
