"""The tokens that a model's turn sends, and how many of them a server could not have cached.

A real Dobby talks to a stand-in, which has llama.cpp lay out and count each request with its own
model's template and tokenizer. Nothing is generated.
"""

import argparse
import itertools
import statistics
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler

from dobby.ai.questions import UtteranceKind, what_it_asks
from dobby.demo.home_assistant import pretend_home
from dobby.readings.latest import View
from evals.bench import in_scratch
from evals.houses import WHOLE_HOUSE, everyday_cases, give_readings, mansion
from evals.stage import staged

TURNS, WARM_UP = 60, 6  # The first few fill the thread's window.
_REPLY = "I am not sure which one you mean. There are several in that part of the house."
_USUAL = (
    "floor_lamp reading_lamp kitchen_light porch_light bedroom_main_light downstairs front_door"
    " left_blind ceiling_fan coffee_maker tv kitchen_speaker vacuum patio_door hall_motion"
    " outside_temperature shopping_list weather"
)
_WIDEST = (
    "floor_lamp downstairs front_door left_blind ceiling_fan coffee_maker tv kitchen_speaker vacuum"
    " shopping_list alarm garage_door side_gate humidifier sprinklers water_heater washer weather"
)


@asynccontextmanager
async def serving(complete: Handler) -> AsyncIterator[str]:
    """The base URL of a model server on loopback, whose answers come from `complete`."""
    app = web.Application()
    app.router.add_post("/chat/completions", complete)
    await (runner := web.AppRunner(app)).setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


class StandIn:
    """A model server that counts the tokens of each request and generates nothing."""

    def __init__(self, llama: aiohttp.ClientSession) -> None:
        self._llama = llama
        self.requests: list[dict[str, Any]] = []

    async def complete(self, request: web.Request) -> web.Response:
        self.requests.append(await request.json())
        return web.json_response({"choices": [{"message": {"content": _REPLY}}]})

    async def tokens(self, request: dict[str, Any]) -> list[int]:
        async with self._llama.post("/apply-template", json=request) as response:
            text = (await response.json())["prompt"]
        assert "thread_search" in text, "this server's chat template leaves the tools out"
        body = {"content": text, "add_special": True}
        async with self._llama.post("/tokenize", json=body) as response:
            return list((await response.json())["tokens"])


def houses() -> dict[str, dict[str, Any]]:
    def having(keys: str) -> dict[str, Any]:
        return {**WHOLE_HOUSE, "devices": {it: WHOLE_HOUSE["devices"][it] for it in keys.split()}}

    return {
        "18 mixed devices": having(_USUAL),
        "18, with every type that acts": having(_WIDEST),
        "500 of every type": mansion(500),
    }


def conversations(view: View) -> dict[str, list[dict[str, Any]]]:
    """A question about a state gets the read-only prefix, and anything else the other."""
    asks: list[dict[str, Any]] = []
    tells: list[dict[str, Any]] = []
    for case in everyday_cases():
        (asks if what_it_asks(case["say"], view) is UtteranceKind.TO_KNOW else tells).append(case)
    asks, tells = (it[:: max(1, len(it) // TURNS)][:TURNS] for it in (asks, tells))
    both = [case for pair in zip(asks, tells, strict=False) for case in pair]
    return {"read": asks, "read and write": tells, "each in turn": both[:TURNS]}


def newly(earlier: Sequence[int], later: Sequence[int]) -> int:
    pairs = zip(earlier, later, strict=False)
    return len(later) - sum(1 for _ in itertools.takewhile(lambda it: it[0] == it[1], pairs))


async def row(stand_in: StandIn) -> str:
    prompts = [await stand_in.tokens(it) for it in stand_in.requests[WARM_UP:]]
    sizes, new = (
        list(map(len, prompts)),
        list(itertools.starmap(newly, itertools.pairwise(prompts))),
    )
    tools = max(len(it["tools"]) for it in stand_in.requests)
    cells = (tools, statistics.median(sizes), max(sizes), statistics.median(new), max(new))
    return " | ".join(f"{it:.0f}" for it in cells)


async def main(base_url: str, scratch: Path) -> None:
    print(f"| | prefix | tools | p50 tokens | most | p50 new | most new |\n{'|---' * 7}|")
    root = base_url.rstrip("/").removesuffix("/v1")
    async with (
        aiohttp.ClientSession(root, raise_for_status=True) as llama,
        serving((stand_in := StandIn(llama)).complete) as url,
        pretend_home(scratch / "home") as booted,
    ):
        model = {"model": {"base_url": url, "name": "default", "preset": "act"}}
        for number, (name, house) in enumerate(houses().items()):
            (folder := scratch / str(number)).mkdir()
            async with staged(folder, booted, house | model, model_only=True) as stage:
                await stage.settled()
                await give_readings(stage.running.services.readings, booted)
                view = stage.running.services.readings.view(stage.owner.person)
                for prefix, cases in conversations(view).items():
                    stand_in.requests.clear()
                    for case in cases:
                        await stage.dobby(case["say"], case.get("room"))
                    assert len(stand_in.requests) == len(cases)
                    print(f"| {name} | {prefix} | {await row(stand_in)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base-url", required=True, help="a llama.cpp server")
    in_scratch(partial(main, parser.parse_args().base_url))
