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
from dobby.control.dispatcher import CommandList
from dobby.control.undo import undoing
from dobby.house.scalars import as_key
from dobby.understanding.tools import Tool
from dobby.values.requests import Channel
from dobby.values.text import scrub
from dobby.wording import all_of, say

routes = web.RouteTableDef()


async def run_commands(request: web.Request, command_list: CommandList, what: str) -> web.Response:
    """Run commands as a tap, and answer with their ids. `what` tells one request from another."""
    channel = Channel.API if "Authorization" in request.headers else Channel.CARD
    line = await request.app[SERVICES].taps.run(
        request[ASKER], channel, command_list, what, idempotency_key(request)
    )
    answer = {"command": next(iter(line.commands), None), "commands": line.commands}
    if rule := line.detail["refused"]:
        return as_json({"error": line.text, "rule": rule, **answer}, status_for(rule))
    return as_json({**answer, "reply": line.text}, 202)


@routes.post("/api/devices/{device}/{action}")
async def tap(request: web.Request) -> web.Response:
    arguments, (key, device) = await body(request, RootModel[dict[str, Any]]), find_device(request)
    if not (action := device.kind.action(request.match_info["action"])):
        if actions := all_of(action.name for action in device.kind.actions):
            reason = say(
                "{device} has no such action. It has {actions}.",
                device=device.called,
                actions=actions,
            )
        else:
            reason = say("{device} has no such action. It has none.", device=device.called)
        raise Problem(404, reason)
    command = Tool(device.kind, action).command(view_of(request).house, key, arguments.root)
    return await run_commands(
        request, CommandList([command]), json.dumps([key, action.name, command.arguments])
    )


@routes.delete("/api/devices/{device}/asked")
async def dismiss(request: web.Request) -> web.Response:
    key, _ = find_device(request)
    unless_refused(request.app[SERVICES].taps.dismiss(request[ASKER], key))
    return as_json({}, 202)


@routes.put("/api/favourites/{device}")
@routes.delete("/api/favourites/{device}")
async def mark_favourite(request: web.Request) -> web.Response:
    key, _ = find_device(request)
    taps, favourite = request.app[SERVICES].taps, request.method == "PUT"
    unless_refused(await taps.mark_favourite(request[ASKER], key, favourite=favourite))
    return as_json({"favourite": favourite})


@routes.post("/api/scenes/{scene}/run")
async def run_scene(request: web.Request) -> web.Response:
    if (key := as_key(request.match_info["scene"])) not in view_of(request).house.scenes:
        raise Problem(404, say("This house has no scene with the id “{id}”.", id=scrub(key, 64)))
    return await run_commands(
        request, scenes.running(request.app[SERVICES].readings.house, key), f"scene/{key}"
    )


@routes.post("/api/commands/{command}/undo")
async def undo(request: web.Request) -> web.Response:
    services, batch = request.app[SERVICES], (await find_story(request)).intended.batch
    command_list = await undoing(services.record, view_of(request), batch, services.clock.now())
    answer = await run_commands(request, command_list, f"undo/{batch}")
    services.phrasebook.regret(request[ASKER], batch)
    return answer


class Answer(BaseModel):
    """Whether a Proceed also grants trust, and which of the proposal's `choices` it takes."""

    trust: StrictBool = False
    choice: str | None = None


@routes.post("/api/proposals/{proposal}/{answer:proceed|decline}")
async def answer_proposal(request: web.Request) -> web.Response:
    key, agree = id_in_path(request, "proposal"), request.match_info["answer"] == "proceed"
    answer = await body(request, Answer)
    answered = await request.app[SERVICES].proposal_answers.answer(
        request[ASKER], key, agree=agree, with_trust=answer.trust, choice=answer.choice
    )
    line = unless_refused(answered)
    return as_json({"reply": line.text, "commands": line.commands})
