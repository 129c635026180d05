"""Device events cause no model request, however many come and whatever they breach."""

import asyncio
import time
from pathlib import Path

from aiohttp import web

from dobby.demo.home_assistant import pretend_home
from dobby.record.connections import open_queries
from dobby.record.private import PrivateServer
from evals.bench import Dobby, HomeAssistant, dobby_running, in_scratch, large_house

EVENTS, DEVICES, WATCHED = 10_000, 100, 10


async def stir(world: HomeAssistant) -> None:
    """Turn each light on and off in turn, and sometimes make one unavailable."""
    for number in range(EVENTS):
        lap, light = divmod(number, DEVICES)
        to = {"is_on": lap % 2 == 0, "available": lap % 25 != 10}
        change = {"entity": f"light.extra_{light + 1}", "to": to, "by_hand": True}
        await world.ask("call_service", domain="pretend", service="change", service_data=change)


async def watch(dobby: Dobby) -> None:
    for light in range(WATCHED):
        body = {"device": f"light_{light + 1}", "condition": "on"}
        async with dobby.http.post("/api/watches", json=body) as response:
            assert response.ok, await response.text()


async def main(folder: Path) -> None:
    requests = 0

    async def complete(_request: web.Request) -> web.Response:
        nonlocal requests
        requests += 1
        return web.json_response({"choices": [{"message": {"content": "Hello."}}]})

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", complete)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    async with (
        pretend_home(folder / "home", "--extra-lights", str(DEVICES)) as booted,
        HomeAssistant.connected(booted.url, booted.admin_token) as world,
    ):
        model = f'model: {{base_url: "{url}", name: counting, preset: act}}\n'
        (folder / "house.yaml").write_text(large_house(DEVICES, booted.url) + model)
        async with dobby_running(folder, booted) as dobby:
            await watch(dobby)
            began = time.perf_counter()
            await stir(world)
            took = time.perf_counter() - began
            await asyncio.sleep(5)
            async with dobby.http.get("/record") as page:  # Reading the past writes what waits.
                assert page.ok
            async with open_queries(PrivateServer(folder / "postgres")) as queries:
                (row,) = await queries.rows(
                    """SELECT (SELECT count(DISTINCT (device, at)) FROM observed) - $1,
                              (SELECT count(*) FROM gaps WHERE reason = 'unavailable'),
                              (SELECT count(*) FROM breaches)""",
                    DEVICES,
                )
            print(
                f"{EVENTS:,} events in {took:.0f} s: {row[0]:,} reports, {row[1]} gaps and"
                f" {row[2]} breaches recorded"
            )
            print(f"Model requests: {requests}")
            await dobby.say("sing me a song")
            print(f"Model requests after one sentence that needs the model: {requests}")
    await runner.cleanup()


if __name__ == "__main__":
    in_scratch(main)
