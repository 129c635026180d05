"""The JSON routes that act by hand. The pages' own scripts use these and nothing else."""

import json
from typing import Any

from aiohttp import web
from pydantic import BaseModel, RootModel, StrictBool

from dobby.channels.web.api import find_device, find_story
from dobby.channels.web.bodies import as_json, body, id_in_path, idempotency_key
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, status_for, unless_refused
from dobby.channels.web.services import SERVICES
from dobby.control import scenes
from dobby.control.dispatcher import Batch, CommandList
from dobby.control.undo import undoing
from dobby.house import rights
from dobby.house.scalars import as_key
from dobby.record import lines
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Repeat
from dobby.understanding.tools import Tool
from dobby.values.requests import Channel
from dobby.values.text import capital, listing, scrub
from dobby.wording import duration

routes = web.RouteTableDef()


async def run_commands(request: web.Request, command_list: CommandList, what: str) -> web.Response:
    """Under one idempotency key, the same `what` runs once and gets the same answer again."""
    services, asker = request.app[SERVICES], request[ASKER]
    channel = Channel.API if "Authorization" in request.headers else Channel.CARD
    batch = Batch(
        id=asker.identify(what, idempotency_key(request)),
        asker=asker,
        channel=channel,
        command_list=command_list,
    )

    async def dispatch() -> Line | None:
        now, author, speaker = services.clock.now(), asker.person, asker.speaker
        line = Line(
            key=batch.reply, at=now, kind=LineKind.TAP, author=author, speaker=speaker, text=""
        )
        if not command_list.commands:
            return await lines.keyed(services.record.queries, batch.reply)
        try:
            return (await services.dispatcher.dispatch(batch, line))[1]
        except Repeat:
            return await lines.keyed(services.record.queries, batch.reply)

    if (line := await services.taps.do(batch.id, dispatch)) is None:
        raise Problem(
            409,
            command_list.worded()
            if not command_list.commands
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
    command = Tool(device.kind, action).command(view_of(request).house, key, arguments.root)
    return await run_commands(
        request, CommandList([command]), json.dumps([key, action.name, command.arguments])
    )


@routes.delete("/api/devices/{device}/asked")
async def dismiss(request: web.Request) -> web.Response:
    key, _ = find_device(request)
    if not rights.may_change_things(request[ASKER]):
        raise Problem(403, "This token is read-only.")
    request.app[SERVICES].dispatcher.dismiss(key, request[ASKER])
    return as_json({}, 202)


@routes.put("/api/favourites/{device}")
@routes.delete("/api/favourites/{device}")
async def mark_favourite(request: web.Request) -> web.Response:
    (key, _), asker = find_device(request), request[ASKER]
    if not rights.may_change_things(asker):
        raise Problem(403, "This token is read-only.")
    favourite = request.method == "PUT"
    await request.app[SERVICES].favourites.mark(asker.person, key, favourite=favourite)
    return as_json({"favourite": favourite})


@routes.post("/api/scenes/{scene}/run")
async def run_scene(request: web.Request) -> web.Response:
    if (key := as_key(request.match_info["scene"])) not in view_of(request).house.scenes:
        raise Problem(404, f"This house has no scene with the id “{scrub(key, 64)}”.")
    return await run_commands(
        request, scenes.running(request.app[SERVICES].readings.house, key), f"scene/{key}"
    )


@routes.post("/api/commands/{command}/undo")
async def undo(request: web.Request) -> web.Response:
    services, batch = request.app[SERVICES], (await find_story(request)).intended.batch
    command_list = await undoing(services.record, view_of(request), batch, services.clock.now())
    return await run_commands(request, command_list, f"undo/{batch}")


class Answer(BaseModel):
    trust: StrictBool = False


@routes.post("/api/proposals/{proposal}/{answer:proceed|decline}")
async def answer_proposal(request: web.Request) -> web.Response:
    services, asker, key = request.app[SERVICES], request[ASKER], id_in_path(request, "proposal")
    agree = request.match_info["answer"] == "proceed"
    trust, proposal = (
        (await body(request, Answer)).trust and agree,
        services.proposals.open.get(key),
    )
    if trust and proposal and not services.plans.may_trust(asker, proposal):
        raise Problem(
            403, "Trust goes only with a proposal of your own, in a house that allows it."
        )
    model = services.readings.house.model
    remark = (
        f"Trust the AI with routine commands for {duration(model.trust_lasts)}."
        if trust and model
        else ""
    )
    done = unless_refused(await services.proposals.answer(asker, key, agree=agree, remark=remark))
    if trust and services.trust.may_have(asker):
        services.trust.grant(asker)
    return as_json({"reply": done.text, "commands": done.commands})
