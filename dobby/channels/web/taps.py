"""The JSON routes that act by hand. The pages' own scripts use these and nothing else."""

import json
from typing import Any

from aiohttp import web
from pydantic import BaseModel, RootModel, StrictBool

from dobby.channels.web.api import find_device, find_story
from dobby.channels.web.bodies import as_json, body, id_in_path, idempotency_key
from dobby.channels.web.context import CONTEXT
from dobby.channels.web.guard import ASKER, view_of
from dobby.channels.web.problems import Problem, status_for, unless_refused
from dobby.control import scenes
from dobby.control.dispatcher import Batch, Errand
from dobby.control.undo import undoing
from dobby.house.scalars import as_key
from dobby.record import lines
from dobby.record.entries import Kind, Line
from dobby.record.writer import Repeat
from dobby.talk.tools.catalogue import Tool
from dobby.values.requests import Channel
from dobby.values.text import capital, listing, scrub
from dobby.values.units import spoken_duration

routes = web.RouteTableDef()


async def run_errand(request: web.Request, errand: Errand, what: str) -> web.Response:
    """Under one idempotency key, the same `what` runs once and gets the same answer again."""
    context, asker = request.app[CONTEXT], request[ASKER]
    channel = Channel.API if "Authorization" in request.headers else Channel.CARD
    batch = Batch(
        id=asker.identify(what, idempotency_key(request)),
        asker=asker,
        channel=channel,
        errand=errand,
    )

    async def dispatch() -> Line | None:
        now, author, speaker = context.clock.now(), asker.person, asker.speaker
        line = Line(key=batch.reply, at=now, kind=Kind.TAP, author=author, speaker=speaker, text="")
        if not errand.wishes:
            return await lines.keyed(context.record.queries, batch.reply)
        try:
            return (await context.dispatcher.dispatch(batch, line))[1]
        except Repeat:
            return await lines.keyed(context.record.queries, batch.reply)

    if (line := await context.taps.do(batch.id, dispatch)) is None:
        raise Problem(
            409,
            errand.worded()
            if not errand.wishes
            else "That was cut off before it was accepted. Ask again.",
        )
    answer = {"command": next(iter(line.commands), None), "commands": line.commands}
    if rule := line.detail["refused"]:
        return as_json({"error": line.text, "rule": rule, **answer}, status_for(rule))
    return as_json({**answer, "reply": line.text}, 202)


@routes.post("/api/devices/{device}/{action}")
async def tap(request: web.Request) -> web.Response:
    arguments, (key, device) = await body(request, RootModel[dict[str, Any]]), find_device(request)
    if not (action := device.kind.action(request.match_info["action"])):
        has = listing(action.name for action in device.kind.actions) or "none"
        raise Problem(404, f"{capital(device.called)} has no such action. It has {has}.")
    wish = Tool(device.kind, action).wish(view_of(request).house, key, arguments.root)
    return await run_errand(request, Errand([wish]), json.dumps([key, action.name, wish.arguments]))


@routes.delete("/api/devices/{device}/asked")
async def dismiss(request: web.Request) -> web.Response:
    key, _ = find_device(request)
    if request[ASKER].read_only:
        raise Problem(403, "This token is read-only.")
    request.app[CONTEXT].dispatcher.dismiss(key, request[ASKER])
    return as_json({}, 202)


@routes.put("/api/favourites/{device}")
@routes.delete("/api/favourites/{device}")
async def mark_favourite(request: web.Request) -> web.Response:
    (key, _), asker = find_device(request), request[ASKER]
    if asker.read_only:
        raise Problem(403, "This token is read-only.")
    favourite = request.method == "PUT"
    await request.app[CONTEXT].favourites.mark(asker.person, key, favourite=favourite)
    return as_json({"favourite": favourite})


@routes.post("/api/scenes/{scene}/run")
async def run_scene(request: web.Request) -> web.Response:
    if (key := as_key(request.match_info["scene"])) not in view_of(request).house.scenes:
        raise Problem(404, f"This house has no scene with the id “{scrub(key, 64)}”.")
    return await run_errand(
        request, scenes.running(request.app[CONTEXT].readings.house, key), f"scene/{key}"
    )


@routes.post("/api/commands/{command}/undo")
async def undo(request: web.Request) -> web.Response:
    context, batch = request.app[CONTEXT], (await find_story(request)).intended.batch
    errand = await undoing(context.record, view_of(request), batch, context.clock.now())
    return await run_errand(request, errand, f"undo/{batch}")


class Answer(BaseModel):
    trust: StrictBool = False


@routes.post("/api/proposals/{proposal}/{answer:proceed|decline}")
async def answer_proposal(request: web.Request) -> web.Response:
    context, asker, key = request.app[CONTEXT], request[ASKER], id_in_path(request, "proposal")
    agree, mind = request.match_info["answer"] == "proceed", context.mind
    trust, proposal = (await body(request, Answer)).trust and agree, context.desk.open.get(key)
    if trust and proposal and not mind.plans.may_trust(asker, proposal):
        raise Problem(
            403, "Trust goes only with a proposal of your own, in a house that allows it."
        )
    model = context.readings.house.model
    remark = (
        f"Trust the AI with routine commands for {spoken_duration(model.trust_lasts)}."
        if trust and model
        else ""
    )
    done = unless_refused(await context.desk.answer(asker, key, agree=agree, remark=remark))
    if trust and mind.trust.may_have(asker):
        mind.trust.grant(asker)
    return as_json({"reply": done.text, "commands": done.commands})
