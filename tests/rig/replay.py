"""Plays a scene from replays/ through a whole Dobby. replays/README.md gives the format."""

import asyncio
import json
from copy import deepcopy
from datetime import UTC, datetime, time, timedelta
from functools import cache
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import yaml
from aiohttp import web
from pydantic import BeforeValidator, Field, NaiveDatetime

from tests.rig.house import ROOT, demo_house, eventually, whole_house
from tests.rig.replay_parts import (
    Calls,
    Entities,
    Fails,
    Mismatch,
    Part,
    Prose,
    Seconds,
    Texts,
    Withheld,
    listed,
    told_by_key,
    written_as_text,
)
from tests.rig.replay_stage import SceneClock, Stage

REPLAYS = ROOT / "replays"
_ZONE = ZoneInfo("America/Chicago")  # The pretend home's.
_OWNER = "alex"
_HOUSES = {"demo": cache(demo_house), "whole": cache(whole_house)}


class Step(Part):
    """Something that happens, and all that must come of it."""

    calls: Texts = []
    thread: Texts = []

    async def happen(self, stage):
        raise NotImplementedError


class Asks(Step):
    """A step that may set the model going."""

    model: Annotated[
        list[told_by_key(call=Calls, prose=Prose, fails=Fails)], BeforeValidator(listed)
    ] = []
    meanwhile: list["AnyStep"] = []

    async def begin(self, stage):
        raise NotImplementedError

    async def happen(self, stage):
        server, released = stage.model, asyncio.Event()
        answers, before = [turn.answer() for turn in self.model], len(server.requests)
        others = set(stage.rig.services.reviews.under_way)
        if self.meanwhile:
            answers[-1] = Withheld(answers[-1], released)
        server.script = [*answers, web.Response(status=500)]  # For a request too many.
        async with asyncio.TaskGroup() as group:
            group.create_task(self.begin(stage))
            if self.meanwhile:
                await eventually(lambda: len(server.requests) >= before + len(answers))
                rest, asked = server.script, len(server.requests)
                await stage.play(self.meanwhile)
                del server.requests[asked:]
                server.script = rest
                released.set()
        await eventually(lambda: stage.rig.services.reviews.under_way <= others)
        requests = server.requests[before:]
        stage.turns_scripted += len(requests)
        if len(requests) != len(self.model):
            stage.fault(f"model turns: {len(self.model)} scripted, {len(requests)} asked for")
        for turn, request in zip(self.model, requests, strict=False):
            stage.fault(*turn.faults_in(request))


class Say(Asks):
    say: str
    who: str = _OWNER
    room: str | None = None

    async def begin(self, stage):
        await stage.rig.say(self.say, room=self.room, token=await stage.token(self.who))


class Press(Step):
    """On the last proposal that was made, whether or not this person is shown it."""

    press: Literal["proceed", "trust", "decline"]
    who: str = _OWNER
    title: str = ""
    refused: str | None = None

    async def happen(self, stage):
        sql = "SELECT id FROM proposals WHERE strpos(title, $1) > 0 ORDER BY position DESC"
        path = f"/api/proposals/{await stage.rig.sql.fetchval(sql, self.title)}/"
        _, answer = await stage.rig.send(
            "POST",
            path + ("decline" if self.press == "decline" else "proceed"),
            {"trust": self.press == "trust"},
            token=await stage.token(self.who),
        )
        stage.compare("refusal", listed(self.refused or []), listed(answer.get("error", [])))


class Rewrite(Step):
    house_file: dict[str, Any]

    async def happen(self, stage):
        rig = stage.rig
        rig.house = _merged(rig.house, self.house_file)
        rig.path.write_text(json.dumps(rig.house_file()))
        await rig.services.house_file.catch_up()
        await eventually(lambda: not any(it.done() for it in rig.services.gateway._stops.values()))


class Tap(Step):
    tap: Annotated[str, Field(pattern=r"^\w+ \w+$")]
    given: dict[str, Any] = Field({}, alias="with")
    who: str = _OWNER

    async def happen(self, stage):
        # With a cookie, as a page sends it. A bearer token would be on record as the API.
        rig, (device, action) = stage.rig, self.tap.split()
        headers = {
            "Cookie": f"dobby_{rig.port}={await stage.token(self.who)}",
            "Origin": rig.url,
            "Connection": "close",
        }
        url = f"{rig.url}/api/devices/{device}/{action}"
        async with rig.http.post(url, json=self.given, headers=headers) as response:
            if "command" not in (answer := await response.json()):
                stage.fault(f"the tap made no command: {answer}")


class Change(Step):
    world: Entities

    async def happen(self, stage):
        await stage.change(self.world)


class Wait(Step):
    wait: Seconds

    async def happen(self, stage):
        stage.rig.clock.skip(self.wait)


class WaitUntil(Asks):
    until: Annotated[time, BeforeValidator(written_as_text)]

    async def begin(self, stage):
        now = stage.rig.clock.now()
        today = now.astimezone(_ZONE).date()
        times = (datetime.combine(today + timedelta(it), self.until, _ZONE) for it in (0, 1))
        stage.rig.clock.skip((next(it for it in times if it > now) - now).total_seconds())
        await stage.rig.settle()


class Restart(Step):
    restart_after: Seconds
    unseen: Entities = {}

    async def happen(self, stage):
        await stage.rig.stop()
        await stage.change(self.unseen)
        stage.rig.clock.skip(self.restart_after)
        await stage.rig.start(as_written=True)


class Connection(Step):
    home_assistant: Literal["away", "back"]

    async def happen(self, stage):
        rig, is_back = stage.rig, self.home_assistant == "back"
        rig.link.open = is_back
        if not is_back:
            rig.link.cut(for_good=True)
        await eventually(lambda: rig.running.link.up == is_back)


class Read(Step):
    reader: str
    finds: Texts

    async def happen(self, stage):
        found = await stage.rig.thread(token=await stage.token(self.reader))
        stage.compare(f"{self.reader}'s thread", self.finds, found)


AnyStep = told_by_key(
    say=Say,
    tap=Tap,
    press=Press,
    house_file=Rewrite,
    world=Change,
    wait=Wait,
    until=WaitUntil,
    restart_after=Restart,
    home_assistant=Connection,
    reader=Read,
)
Say.model_rebuild()
WaitUntil.model_rebuild()


class Scene(Part):
    about: str
    house: Literal["demo", "whole"] = "demo"
    changes: dict[str, Any] = {}
    model: dict[str, Any] | None = None
    starts: NaiveDatetime | Literal["now"] = datetime.fromisoformat("2025-03-18 18:00")
    world: Entities = {}
    steps: Annotated[list[AnyStep], Field(min_length=1)]

    @classmethod
    def parse(cls, text):
        return cls.model_validate(yaml.safe_load(text))

    def house_file(self, model):
        house = deepcopy(_merged(_HOUSES[self.house](), self.changes))
        for device in house["devices"].values():  # Only a jump of the clock passes a deadline.
            device.setdefault("confirm_within", "60s")
        return house if self.model is None else {**house, "model": model.settings(**self.model)}

    def _inputs(self):
        """All that people, devices and the model say in the scene, and nothing that it expects."""
        return _without_expectations(self.model_dump(serialize_as_any=True, exclude={"about"}))

    async def play(self, rig, model):
        """On a rig that has not been started."""
        stage = Stage(rig, model)
        # Nothing takes real time: a device obeys at once, or when the scene says that it has.
        await rig.world.request(
            "POST", "/api/services/pretend/reset", {"takes": 0, "late_by": 86400}
        )
        await stage.change(self.world)
        start = datetime.now(UTC) if self.starts == "now" else self.starts.replace(tzinfo=_ZONE)
        rig.clock, rig.house = SceneClock(start.astimezone(UTC)), self.house_file(model)
        rig.path.write_text(json.dumps(rig.house_file()))  # It is YAML too, and quicker to write.
        await rig.start(as_written=True)
        stage.tokens[_OWNER] = rig.token
        await stage.play(self.steps)
        await stage.look_for_escaped_english(self._inputs())
        if stage.faults:
            raise Mismatch("\n".join([self.about, *stage.faults]))


def _without_expectations(data):
    if isinstance(data, dict):
        expected = ("calls", "thread", "finds", "refused", "sees", "never_sees", "title")
        data = [value for key, value in data.items() if key not in expected]
    return " | ".join(map(_without_expectations, data)) if isinstance(data, list) else str(data)


def _merged(base, changes):
    merged = dict(base)
    for key, change in changes.items():
        if change is None:
            del merged[key]
        elif isinstance(change, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], change)
        else:
            merged[key] = change
    return merged
