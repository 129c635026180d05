"""What the benchmarks share: a real Home Assistant, a real daemon, and percentiles."""

import asyncio
import itertools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from dobby.demo.home_assistant import Booted
from dobby.host.folders import DataFolder
from dobby.host.secrets import child_environment


class HomeAssistant:
    """A WebSocket client that is not Dobby's, so that Dobby is measured from outside."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.patience = 60.0
        self._ids = itertools.count(1)

    async def send(self, kind: str, **fields: Any) -> int:
        await self.socket.send_json({"id": (number := next(self._ids)), "type": kind, **fields})
        return number

    async def ask(self, kind: str, **fields: Any) -> Any:
        number = await self.send(kind, **fields)
        while (answer := await self.socket.receive_json(timeout=self.patience))["id"] != number:
            pass
        assert answer["success"], answer
        return answer["result"]

    @classmethod
    @asynccontextmanager
    async def connected(cls, url: str, token: str) -> AsyncIterator["HomeAssistant"]:
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{url}/api/websocket") as it:
            await it.receive_json()
            await it.send_json({"type": "auth", "access_token": token})
            await it.receive_json()
            yield cls(it)


@dataclass(frozen=True)
class Dobby:
    """A running daemon, and an HTTP client that is signed in to it."""

    http: aiohttp.ClientSession
    pid: int
    url: str
    key: str

    async def say(self, text: str, person: str = "") -> None:
        body, headers = {"text": text}, {"Dobby-As": person}
        async with self.http.post("/api/messages", json=body, headers=headers) as response:
            assert response.ok, await response.text()


@asynccontextmanager
async def dobby_running(
    folder: Path, booted: Booted, checkout: Path | None = None
) -> AsyncIterator[Dobby]:
    """`dobby run` on the house file in `folder`, with its private PostgreSQL."""
    (folder / "daemon.json").unlink(missing_ok=True)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "dobby", "run", "--port", "0", "--data", str(folder)),
        env={**child_environment(), "DOBBY_HA_TOKEN": booted.token},
        stdout=asyncio.subprocess.DEVNULL,
        cwd=checkout,
    )
    try:
        while (daemon := DataFolder(folder).daemon()) is None:
            assert process.returncode is None, "Dobby did not start"
            await asyncio.sleep(0.01)
        headers = {"Authorization": f"Bearer {daemon.key}"}
        async with aiohttp.ClientSession(daemon.url, headers=headers) as http:
            yield Dobby(http, process.pid, daemon.url, daemon.key)
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


def postgres_in(folder: Path) -> list[psutil.Process]:
    """The server, then its children. A finished child's usage is counted to the server."""
    server = psutil.Process(int((folder / "postgres/postmaster.pid").read_text().split()[0]))
    return [server, *server.children()]


def bytes_written(processes: Iterable[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.io_counters().write_bytes
    return total


def write_back(folder: Path, since: float = 0) -> None:
    """Write out and uncache a folder's files that have changed since a time.

    The kernel counts a cached block once while it waits, however often or little it is changed.
    How long it waits, and how large a block is, differ from one machine to the next.
    """
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            if path.is_file() and path.stat().st_mtime >= since:
                with path.open("rb") as file:
                    os.fdatasync(file)
                    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def disk_commits(folder: Path, count: int = 200) -> list[float]:
    """The time of an 8 KB overwrite and its sync, which is what a PostgreSQL commit waits for."""
    times = []
    with tempfile.TemporaryFile(dir=folder) as file:
        for _ in range(count):
            began = time.perf_counter()
            os.pwrite(file.fileno(), os.urandom(8192), 0)
            getattr(os, "fdatasync", os.fsync)(file.fileno())
            times.append(time.perf_counter() - began)
    return times


def print_times(rows: Mapping[str, Sequence[float]]) -> None:
    print("| | n | p50 ms | p95 ms | p99 ms |\n|---|---|---|---|---|")
    for name, seconds in rows.items():
        cuts = statistics.quantiles(seconds, n=100, method="inclusive")
        cells = " | ".join(f"{cuts[at - 1] * 1000:.1f}" for at in (50, 95, 99))
        print(f"| {name} | {len(seconds)} | {cells} |")


def large_house(devices: int, url: str = "http://localhost:8123") -> str:
    """The house file for the pretend home's extra lights, ten to a room."""
    lines = (
        f"  light_{it + 1}:"
        f" {{type: light, entity: light.extra_{it + 1}, room: room {it // 10 + 1}}}\n"
        for it in range(devices)
    )
    head = f'home_assistant: {{url: "{url}"}}\nunits: F\npeople: {{alex: {{role: owner}}}}\n'
    return f"{head}devices:\n{''.join(lines)}"


def in_scratch(main: Callable[[Path], Coroutine[Any, Any, None]]) -> None:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as scratch:  # /tmp may be in memory.
        asyncio.run(main(Path(scratch)))
