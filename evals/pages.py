"""What the first page weighs, and how soon a change in Home Assistant is painted."""

import asyncio
import random
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import yaml
from playwright.async_api import Browser, Page, Response

from dobby.demo.home_assistant import pretend_home
from evals.bench import Dobby, HomeAssistant, dobby_running, in_scratch, large_house, print_times
from evals.browsers import blank_page, chromium
from evals.houses import WHOLE_HOUSE

DEVICES, MANY_DEVICES, BROWSERS, CHANGES, LOADS = 35, 500, 20, 200, 20
# A task that is posted from an animation frame runs once that frame has been painted.
_TIME_PAINTS = """key => {
    const card = document.querySelector(`.card[data-key=${key}]`);
    card.closest(".room").querySelector(".fold-room")?.click();
    card.scrollIntoView({ block: "center" });
    window.paints = [];
    new MutationObserver(() => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => paints.push((performance.timeOrigin + performance.now()) / 1000);
        port2.postMessage(null);
    })).observe(card.querySelector(".headline"), { characterData: true, subtree: true });
}"""

# A module script runs once the whole page is parsed, so the frame after that holds all of it.
_TIME_FIRST_PAINT = """addEventListener("DOMContentLoaded", () => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => { window.painted = performance.now() / 1000; };
    port2.postMessage(null);
}))"""


async def first_paint_times(browser: Browser, dobby: Dobby, width: int) -> list[float]:
    """From asking for the board, with an empty cache, until all of it is laid out and painted."""
    times = []
    for _ in range(LOADS):
        page = await blank_page(browser, dobby, width, 844)
        await page.add_init_script(_TIME_FIRST_PAINT)
        await page.goto(dobby.url)
        times.append(await (await page.wait_for_function("() => window.painted")).json_value())
        await page.context.close()
    return times


async def weigh(browser: Browser, dobby: Dobby) -> None:
    """With a full page of thread, and everything that comes until the feed has caught up."""
    for level in range(20, 40):
        await dobby.say(f"set the floor lamp to {level} percent")
        await asyncio.sleep(0.05)
    page, responses, sizes = (
        await blank_page(browser, dobby, 390, 844),
        list[Response](),
        Counter[str](),
    )
    page.on("response", lambda it: responses.append(it))
    page.on(
        "websocket",
        lambda it: it.on(
            "framereceived", lambda frame: sizes.update(feed=len(str(frame).encode()))
        ),
    )
    await page.goto(dobby.url)
    await asyncio.sleep(2)
    for response in responses:
        sizes[response.request.resource_type] += len(await response.body())
    assert await page.locator("#board .card").count() == DEVICES
    print("| | KB |\n|---|---|")
    for kind, size in (*sizes.most_common(), ("in all", sizes.total())):
        print(f"| {kind} | {size / 1000:.1f} |")
    await page.context.close()


async def paint_times(
    browser: Browser, dobby: Dobby, world: HomeAssistant, key: str, entity: str, real: int
) -> list[float]:
    """Of the browsers, `real` are pages, and the rest are sockets that read the same feed."""

    async def read(socket: aiohttp.ClientWebSocketResponse) -> None:
        async for _ in socket:
            pass

    async with AsyncExitStack() as stack:
        for _ in range(BROWSERS - real):
            socket = await stack.enter_async_context(dobby.http.ws_connect("/feed"))
            while "cards" not in await socket.receive_json():
                pass
            stack.callback(asyncio.create_task(read(socket)).cancel)
        pages: list[Page] = []
        for _ in range(real):
            pages.append(page := await blank_page(browser, dobby, 390, 844))
            stack.push_async_callback(page.context.close)
            await page.goto(dobby.url)
            await page.evaluate(_TIME_PAINTS, key)
        await asyncio.sleep(3)
        began, chance = [], random.Random(1)
        for number in range(CHANGES):
            began.append(time.time())
            change = {"entity": entity, "to": {"is_on": number % 2 == 0}}
            await world.ask("call_service", domain="pretend", service="change", service_data=change)
            await asyncio.sleep(chance.uniform(0.3, 0.35))  # Out of step with the frames.
        painted = [await page.evaluate("paints") for page in pages]
    return [end - start for own in painted for start, end in zip(began, own, strict=True)]


async def main(folder: Path) -> None:
    times = {}
    async with (
        pretend_home(folder / "home", "--extra-lights", str(MANY_DEVICES)) as booted,
        HomeAssistant.connected(booted.url, booted.admin_token) as world,
        chromium() as browser,
    ):
        devices = dict([*WHOLE_HOUSE["devices"].items()][:DEVICES])
        house = WHOLE_HOUSE | {"home_assistant": {"url": booted.url}, "devices": devices}
        (folder / "house.yaml").write_text(yaml.safe_dump(house, sort_keys=False))
        async with dobby_running(folder, booted) as dobby:
            await weigh(browser, dobby)
            for real in (1, BROWSERS):
                times[f"{DEVICES} devices, {real} of {BROWSERS} painting"] = await paint_times(
                    browser, dobby, world, "kitchen_light", "light.kitchen", real
                )
        (folder / "house.yaml").write_text(large_house(MANY_DEVICES, booted.url))
        async with dobby_running(folder, booted) as dobby:
            for width in (390, 1280):
                times[
                    f"{MANY_DEVICES} devices, first paint at {width} px"
                ] = await first_paint_times(browser, dobby, width)
            times[f"{MANY_DEVICES} devices, 1 of {BROWSERS} painting"] = await paint_times(
                browser, dobby, world, "light_1", "light.extra_1", 1
            )
    print()
    print_times({**times})


if __name__ == "__main__":
    in_scratch(main)
