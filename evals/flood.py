"""2,000 changes a second for a minute in a house of 500 devices, with taps going on meanwhile.

It runs once with no page open, and once with three boards open and a fourth that has stalled.
"""

import asyncio
import socket
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path

from yarl import URL

from evals.bench import Dobby, HomeAssistant, in_scratch, print_times
from evals.load import Loaded, loaded

RATE, SECONDS, BOARDS = 2000, int(sys.argv[1]) if sys.argv[1:] else 60, 3


async def taps(house: Loaded, flood: asyncio.Task[float]) -> Sequence[float]:
    """Until a subscriber hears that Home Assistant has been called."""
    times: list[float] = []
    async with HomeAssistant.connected(house.booted.url, house.booted.admin_token) as watcher:
        await watcher.ask("subscribe_events", event_type="call_service")

        async def heard() -> float:
            while (await watcher.socket.receive_json())["event"]["data"]["domain"] != "light":
                pass
            return time.perf_counter()

        while not flood.done():
            began, hearing = time.perf_counter(), asyncio.create_task(heard())
            body = {"brightness": 2 + len(times) % 98}
            async with house.dobby.http.post("/api/devices/lamp/set_brightness", json=body) as it:
                assert it.status == 202, await it.text()
            times.append(await hearing - began)
            await asyncio.sleep(0.07)
    return times


async def read_board(dobby: Dobby, drawn: dict[str, list[float]]) -> None:
    async with dobby.http.ws_connect("/feed") as feed:
        async for message in feed:
            for key in message.json().get("cards", ()):
                drawn[key].append(time.perf_counter())


@asynccontextmanager
async def stalled_board(dobby: Dobby) -> AsyncIterator[None]:
    """It opens its feed, and never reads a byte."""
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


async def one_flood(house: Loaded) -> Sequence[float]:
    before, cpu = house.said, house.cpu_seconds
    flood = asyncio.create_task(house.chatter(RATE * SECONDS, RATE))
    times, took, behind = await taps(house, flood), await flood, await house.caught_up()
    share, recorded = (house.cpu_seconds - cpu) / took, await house.recorded() - before
    print(
        f"{RATE * SECONDS:,} changes in {took:.1f} s, of which {recorded:,} were recorded. The last"
        f" could be read {behind:.2f} s later. Dobby took {share:.0%} of a core"
        f" and {house.megabytes:.0f} MB."
    )
    return times


async def main(folder: Path) -> None:
    async with loaded(folder, 500) as house:
        rows = {"A tap, with no page open": await one_flood(house)}
        drawn = [defaultdict[str, list[float]](list) for _ in range(BOARDS)]
        async with stalled_board(house.dobby):
            boards = [asyncio.create_task(read_board(house.dobby, it)) for it in drawn]
            await asyncio.sleep(3)
            rows["A tap, with three boards open and one stalled"] = await one_flood(house)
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
    in_scratch(main)
