"""Constant household traffic. No light is asked twice for one level, so each call that Home
Assistant gets can be traced to one request."""

import asyncio
import itertools
import json
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import aiohttp
from aiohttp import web

from evals.drill.relay import METER
from evals.drill.testbed import DOOR, LIGHTS, Testbed

_AT_FIRST = 80  # Percent.


@dataclass
class Traffic:
    """Sends messages, taps and sensor changes, and keeps what Dobby answered."""

    testbed: Testbed
    http: aiohttp.ClientSession  # To Dobby, as its owner.
    messages: dict[str, str] = field(default_factory=dict)  # Those answered, with their replies.
    times: dict[str, tuple[float, float]] = field(default_factory=dict)  # Sent, and answered.
    taps: list[str] = field(default_factory=list)  # The commands that were accepted.
    is_over: bool = False
    _commands: Iterator[tuple[int, int]] = field(init=False)

    def __post_init__(self) -> None:
        levels = [it for it in range(4, 101) if it != _AT_FIRST]
        every = list(itertools.product(range(1, LIGHTS + 1), levels))
        self._commands = iter(self.testbed.rng.sample(every, len(every)))

    async def run(self) -> None:
        await asyncio.gather(
            self._keep_saying("set light {} to {} percent", 0.5),
            self._keep_saying("set light {} to {} percent in 3 seconds", 1.5),
            self._keep_saying("I fancy light {} glowing at {} percent, old bean", 2),
            self._keep_tapping(),
            self._keep_changing(),
        )

    async def say(self, text: str) -> None:
        sent = time.time()
        status, answer = await self._post("/api/messages", {"text": text})
        assert status == 200, answer
        self.messages[text] = answer["reply"]
        self.times[text] = sent, time.time()

    async def _post(self, path: str, body: object) -> tuple[int, dict[str, Any]]:
        """Retry under one key until answered, as a page does. Sometimes repeat it afterwards."""
        headers = {"Idempotency-Key": str(uuid4())}
        while True:
            with suppress(aiohttp.ClientError):
                async with self.http.post(path, json=body, headers=headers) as response:
                    answer = await response.json()
                if response.status != 503 and self.testbed.rng.random() > 0.05:
                    return response.status, answer
            await asyncio.sleep(0.2)

    async def _keep_saying(self, form: str, pause: float) -> None:
        while not self.is_over:
            await self.say(form.format(*next(self._commands)))
            await asyncio.sleep(self.testbed.rng.uniform(0, pause))

    async def _keep_tapping(self) -> None:
        while not self.is_over:
            light, level = next(self._commands)
            path = f"/api/devices/light_{light}/set_brightness"
            status, answer = await self._post(path, {"brightness": level})
            assert status < 500, answer
            self.taps += [answer["command"]] * (status == 202)
            await asyncio.sleep(self.testbed.rng.uniform(0, 0.5))

    async def _keep_changing(self) -> None:
        """The meter counts up ten times a second, so any hole in the record shows."""
        async with aiohttp.ClientSession() as http:
            for count in itertools.takewhile(lambda _: not self.is_over, itertools.count(1)):
                changes: dict[str, object] = {METER: {"native_value": count}}
                changes |= {} if count % 30 else {DOOR: {"is_on": count % 60 > 0}}
                booted = self.testbed.booted
                for entity, to in changes.items():
                    with suppress(aiohttp.ClientError):
                        async with http.post(
                            f"{booted.url}/api/services/pretend/change",
                            json={"entity": entity, "to": to},
                            headers={"Authorization": f"Bearer {booted.admin_token}"},
                        ):
                            pass
                await asyncio.sleep(0.1)


def model(testbed: Testbed) -> web.Application:
    """A scripted model server that obeys each request, unless it is set to hang."""

    async def complete(request: web.Request) -> web.Response:
        asked = (await request.json())["messages"][-1]["content"]
        if testbed.is_model_hanging:
            await asyncio.Future()
        light, level = re.findall(r"light (\d+) glowing at (\d+)", asked)[-1]
        arguments = json.dumps({"device": f"light_{light}", "brightness": int(level)})
        call = {"id": "1", "function": {"name": "light_set_brightness", "arguments": arguments}}
        choice = {"message": {"tool_calls": [call]}, "finish_reason": "tool_calls"}
        return web.json_response({"choices": [choice]})

    app = web.Application()
    app.router.add_post("/v1/chat/completions", complete)
    return app
