"""Runs Dobby on a simulated clock. Each line of standard input is a time to advance to, and is
answered once everything due by then has been done."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from dobby import app
from dobby.channels.web.server import listen
from dobby.hass.session import HassEndpoint, Unreachable
from dobby.house.house_file import HouseFile
from dobby.record.private import PrivateServer
from dobby.values.clock import Clock, Timer
from dobby.values.requests import Asker


class SimulatedClock(Clock):
    """A clock whose date moves only by `advance`, which also brings its timers forward."""

    def __init__(self, now: datetime) -> None:
        self._now, self._hurried = now, 0.0
        self._timers: list[tuple[float, asyncio.TimerHandle, Callable[[], object]]] = []

    def now(self) -> datetime:
        self._now += timedelta(microseconds=1)
        return self._now

    def steady(self) -> float:
        return super().steady() + self._hurried

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        def ring() -> None:
            handle.cancel()
            callback()

        handle = asyncio.get_running_loop().call_later(seconds, ring)
        self._timers.append((self.steady() + seconds, handle, ring))
        return handle

    def advance(self, to: datetime, seconds: float) -> None:
        self._now, self._hurried = to, self._hurried + seconds
        self._timers = [it for it in self._timers if not it[1].cancelled()]
        for due, _, ring in list(self._timers):
            if due <= self.steady():
                ring()


async def _settle(running: app.App) -> None:
    for _ in range(3):
        await running.supervisor.caught_up()
        await running.scheduler.due_queue.caught_up()
        with suppress(Unreachable):
            await running.link.session.ask("get_config")
    await running.services.record.flush()


async def main(folder: Path, url: str, token: str, now: datetime) -> None:
    clock, house_file = SimulatedClock(now), HouseFile(folder / "house.yaml")
    with listen("127.0.0.1", 0) as listener:
        async with app.running(
            house_file,
            HassEndpoint(url, token),
            PrivateServer(folder / "postgres"),
            listener,
            clock,
        ) as running:
            while True:
                await _settle(running)
                print(flush=True)
                if not (line := await asyncio.to_thread(sys.stdin.readline)):
                    return
                to, link, text = line.rstrip("\n").split(" ", 2)
                clock.advance(datetime.fromisoformat(to), 61)
                while running.link.up != (link == "up"):
                    await asyncio.sleep(0.05)
                    clock.advance(clock.now(), 1)
                if text:
                    await running.services.pipeline.hear(Asker("alex", "Alex"), text)


if __name__ == "__main__":
    place, address, start = sys.argv[1:]
    asyncio.run(main(Path(place), address, input(), datetime.fromisoformat(start)))
