"""The commands that ask the running daemon, as clients of the JSON API like any other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote

import aiohttp

from dobby.host.folders import DataFolder
from dobby.house.scalars import as_key
from dobby.thread.wording import MARKS
from dobby.values.failures import Failure
from dobby.values.requests import Outcome


async def say(data: DataFolder, text: str, person: str, *, explain: bool) -> None:
    async with _connected(data, person) as http:
        posted = {"text": text, "explain": True} if explain else {"text": text}
        answer = await _json(await http.post("/api/messages", json=posted))
        for step in answer.get("explanation", ()):
            print(f"{step['stage']:>8}  {step['result']}")
        print(answer["reply"], flush=True)
        for command in answer["commands"]:
            await _follow(http, command)


async def get(data: DataFolder, path: str) -> Any:
    async with _connected(data, "") as http:
        return await _json(await http.get(path))


@asynccontextmanager
async def _connected(data: DataFolder, person: str) -> AsyncIterator[aiohttp.ClientSession]:
    daemon = data.daemon()
    if daemon is None or not data.is_claimed():
        raise Failure(f"No Dobby is running from {data.path}. Start one with `dobby run`.")
    headers = {
        "Authorization": f"Bearer {daemon.key}",
        "Dobby-As": quote(as_key(person), errors="replace"),
    }
    patient = aiohttp.ClientTimeout(total=None, connect=10)
    try:
        async with aiohttp.ClientSession(daemon.url, headers=headers, timeout=patient) as http:
            yield http
    except aiohttp.ClientError:
        raise Failure(f"Dobby at {daemon.url} is not answering.") from None


async def _follow(http: aiohttp.ClientSession, command: str) -> None:
    while not (story := await _json(await http.get(f"/api/commands/{command}")))["outcomes"]:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    if story["accepted"]:  # Otherwise the reply was the refusal.
        for ended in story["outcomes"]:
            print(f"{MARKS[Outcome(ended['outcome'])]}: {ended['reason']}", flush=True)


async def _json(response: aiohttp.ClientResponse) -> Any:
    body = await response.json()
    if not response.ok:
        raise Failure(body["error"])
    return body
