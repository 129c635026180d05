"""2,000 changes a second for a minute in a house of 500 devices, with taps going on meanwhile.

It runs once with no page open, and once with three boards open and a fourth that has stalled.
"""

import argparse
import asyncio
import socket
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from itertools import cycle, pairwise
from pathlib import Path
from typing import TypeAlias

from yarl import URL

from evals.bench import Dobby, HomeAssistant, in_scratch, print_times
from evals.load import MeteredHouse, busy_cores, loaded

Times: TypeAlias = dict[str, list[float]]
RATE, BOARDS = 2000, 3


async def taps(house: MeteredHouse, flood: asyncio.Task[float]) -> Times:
    """Until a subscriber hears that Home Assistant has been called. Bare calls take turns with
    the taps, to show how much of the wait is Home Assistant's own."""
    times: Times = {"a tap": [], "a bare call": []}
    home = partial(HomeAssistant.connected, house.booted.url, house.booted.admin_token)
    async with home() as watcher, home() as caller:
        await watcher.ask("subscribe_events", event_type="call_service")

        async def heard() -> float:
            while (await watcher.socket.receive_json())["event"]["data"]["domain"] != "light":
                pass
            return time.perf_counter()

        async def tap(level: int) -> None:
            path, body = "/api/devices/lamp/set_brightness", {"brightness": level}
            async with house.dobby.http.post(path, json=body) as answer:
                assert answer.status == 202, await answer.text()

        async def call(level: int) -> None:
            data = {"entity_id": "light.lamp", "brightness_pct": level}
            await caller.ask("call_service", domain="light", service="turn_on", service_data=data)

        for (name, way), level in zip(
            cycle(zip(times, (tap, call), strict=True)), cycle(range(2, 101))
        ):
            if flood.done():
                break
            began, hearing = time.perf_counter(), asyncio.create_task(heard())
            await way(level)
            times[name].append(await hearing - began)
            await asyncio.sleep(0.04)
    return times


async def read_board(dobby: Dobby, drawn: Times) -> None:
    async with dobby.http.ws_connect("/feed") as feed:
        async for message in feed:
            for key in message.json().get("cards", ()):
                drawn[key].append(time.perf_counter())


@asynccontextmanager
async def stalled_board(dobby: Dobby) -> AsyncIterator[None]:
    """A board that opens its feed and never reads a byte."""
    address = URL(dobby.url)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect((address.host, address.port))
        stalled.sendall(
            f"GET /feed HTTP/1.1\r\nHost: {address.host}\r\nAuthorization: Bearer {dobby.key}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        yield


async def one_flood(house: MeteredHouse, seconds: int, label: str) -> Times:
    before, cpu = house.said, house.cpu_seconds
    flood = asyncio.create_task(house.send_changes(RATE * seconds, RATE))
    times, took, behind = await taps(house, flood), await flood, await house.caught_up()
    share, recorded = (house.cpu_seconds - cpu) / took, await house.recorded() - before
    print(
        f"{RATE * seconds:,} changes in {took:.1f} s, of which {recorded:,} were recorded. The last"
        f" could be read {behind:.2f} s later. Dobby took {share:.0%} of a core"
        f" and {house.megabytes:.0f} MB."
    )
    return {f"{label}: {name}": it for name, it in times.items()}


async def main(options: argparse.Namespace, folder: Path) -> None:
    slowed = busy_cores() if options.slow else nullcontext()
    async with loaded(folder, 500) as house, slowed:
        rows = await one_flood(house, options.seconds, "No page open")
        drawn = [defaultdict[str, list[float]](list) for _ in range(BOARDS)]
        async with stalled_board(house.dobby):
            boards = [asyncio.create_task(read_board(house.dobby, it)) for it in drawn]
            await asyncio.sleep(3)
            rows |= await one_flood(house, options.seconds, "Three boards open, and one stalled")
            assert not any(it.done() for it in boards), "a board lost its feed"
            for board in boards:
                board.cancel()
    rows["Between two drawings of a meter's card"] = [
        later - earlier
        for board in drawn
        for key, times in board.items()
        for earlier, later in pairwise(times[1:])
        if key != "lamp"
    ]
    print_times(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", nargs="?", type=int, default=60, help="of each flood")
    parser.add_argument(
        "--slow", action="store_true", help="share each core with a busy process (Linux only)"
    )
    in_scratch(partial(main, parser.parse_args()))
