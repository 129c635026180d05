"""A real Home Assistant with Assist, and Dobby on it in this process, for scoring sentences."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Any

import yaml

from dobby import app
from dobby.channels.web.server import listen
from dobby.demo.home_assistant import Booted
from dobby.hass.session import HassEndpoint
from dobby.house.house_file import HouseFile
from dobby.record import commands
from dobby.record.entries import Line
from dobby.record.private import PrivateServer
from dobby.understanding.frames import Interpretation
from dobby.understanding.intents import NotUnderstood
from dobby.understanding.interpreter import Interpreter
from dobby.values.clock import Clock
from dobby.values.reports import State
from dobby.values.requests import Asker
from dobby.wording.figures import figure
from evals.bench import HomeAssistant
from evals.native_names import says_several_fit


class Verdict(StrEnum):
    """How the response to one sentence is scored."""

    RIGHT = "right"
    ASKED = "asked"
    NOT_UNDERSTOOD = "not understood"
    WRONG_ANSWER = "wrong answer"
    WRONG_ACTION = "wrong action"


@dataclass
class Response:
    """What Dobby or Assist answered and did for one sentence."""

    text: str
    seconds: float
    asked: bool = False
    understood: bool = True
    about: tuple[str, ...] = ()
    sent: list[commands.Intended] = field(default_factory=list)
    tokens: int = 0


@dataclass(frozen=True)
class Scored:
    """One sentence, who answered it, the response and its verdict."""

    who: str
    kind: str
    sentence: str
    verdict: Verdict
    response: Response


class SettableClock(Clock):
    """A clock whose date a case can set."""

    offset = timedelta()

    def now(self) -> datetime:
        return super().now() + self.offset


class _NoGrammar(Interpreter):
    """An interpreter that reads nothing, so that every sentence goes to the model."""

    def interpret(self, *_: Any, **__: Any) -> Interpretation:
        return Interpretation(NotUnderstood())


@dataclass
class Stage:
    """Puts sentences to Dobby or Assist, and resets the home between cases."""

    running: app.App
    admin: HomeAssistant
    clock: SettableClock
    owner: Asker
    model_only: bool

    async def service(self, domain: str, name: str, data: Mapping[str, Any]) -> None:
        await self.admin.ask("call_service", domain=domain, service=name, service_data=data)

    async def reset(self, now: datetime | None = None) -> None:
        await self.service("pretend", "reset", {"fault": None, "takes": 0})
        self.clock.offset = now - Clock().now() if now else timedelta()
        self.running.services.dialogues.forget_all()
        await self.settled()

    async def settled(self) -> dict[str, State]:
        for _ in range(2):
            await asyncio.sleep(0.01)
            await self.running.link.session.ask("get_config")  # Drains the reports so far.
            await self.running.supervisor.caught_up()
        readings = self.running.services.readings
        return {key: readings[key].state for key in readings.house.devices}

    async def dobby(self, text: str, room: str | None) -> Response:
        context = self.running.services
        if self.model_only:
            view = context.readings.view(self.owner.person)
            context.pipeline.grammar.interpreters[self.owner.person] = _NoGrammar(view, self.clock)
        began = time.perf_counter()
        hearing = asyncio.create_task(context.pipeline.hear(self.owner, text, room))
        while not (await asyncio.wait([hearing], timeout=20))[0]:
            await self.admin.ask("get_config")  # Home Assistant drops a socket that nobody reads.
        reply, seconds = hearing.result(), time.perf_counter() - began
        await self.settled()
        await context.record.flush()
        return await self._response(reply, seconds)

    async def _response(self, reply: Line, seconds: float) -> Response:
        context = self.running.services
        queries, reader = context.record.queries, context.readings.view(self.owner.person).reader
        stories = [await commands.story(queries, reader, it) for it in reply.commands]
        last = await queries.row(
            "SELECT prompt_tokens + completion_tokens, failure FROM turns ORDER BY at DESC LIMIT 1"
        )
        tokens, failure = last if last and reply.detail["via"] == "model" else (0, None)
        is_the_models = reply.detail["via"] == "model"
        return Response(
            str(reply.text),
            seconds,
            asked=("?" in str(reply.text) and not is_the_models) or "answers" in reply.detail,
            understood=reply.detail.get("understood", True) and not failure,
            about=tuple(
                it for it in reply.devices if not is_the_models or self._is_told(it, reply)
            ),
            sent=[it.intended for it in stories if it and it.accepted],
            tokens=tokens,
        )

    def _is_told(self, key: str, reply: Line) -> bool:
        """A model's prose counts as about a device only if it gives one of its values."""
        values = self.running.services.readings[key].state.values()
        shown = (it if isinstance(it, str) else figure(it) for it in values)
        return any(re.search(rf"(?i)\b{re.escape(it)}\b", str(reply.text)) for it in shown)

    async def assist(self, text: str, room: str | None, conversation: str) -> Response:
        """Ask Assist. Any entity in the speaker's room can stand in for the satellite."""
        house = self.running.services.readings.house
        there = [
            it.entity
            for it in house.devices.values()
            if room and house.room_key(it.room) == house.room_key(room)
        ]
        where = {"satellite_id": there[0]} if there else {}
        began = time.perf_counter()
        answer = await self.admin.ask(
            "conversation/process",
            text=text,
            conversation_id=conversation,
            language=house.language,
            **where,
        )
        response, seconds = answer["response"], time.perf_counter() - began
        text, failed = (
            response["speech"].get("plain", {}).get("speech", ""),
            response["response_type"] == "error",
        )
        return Response(
            text, seconds, asked=says_several_fit(text, house.language), understood=not failed
        )


@asynccontextmanager
async def staged(
    folder: Path, booted: Booted, house: dict[str, Any], *, model_only: bool
) -> AsyncIterator[Stage]:
    (folder / "house.yaml").write_text(yaml.safe_dump(house, sort_keys=False))
    async with AsyncExitStack() as stack:
        house_file, clock = HouseFile(folder / "house.yaml"), SettableClock()
        database = await stack.enter_async_context(PrivateServer(folder / "postgres").in_use())
        listener, door = (
            stack.enter_context(listen("127.0.0.1", 0)),
            HassEndpoint(booted.url, booted.token),
        )
        running = await stack.enter_async_context(
            app.running(house_file, door, database, listener, clock)
        )
        admin = await stack.enter_async_context(
            HomeAssistant.connected(booted.url, booted.admin_token)
        )
        owner = house_file.house.owners[0]
        yield Stage(running, admin, clock, Asker(owner, owner.title()), model_only)
