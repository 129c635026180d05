"""The real processes of a drill, each of which can be stopped and comes back."""

import asyncio
import json
import os
import random
import socket
import sys
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp
import psutil
import yaml

from dobby.demo.home_assistant import Booted, pretend_home
from dobby.host.folders import DataFolder
from dobby.host.secrets import child_environment
from evals.bench import postgres_in
from evals.drill.relay import METER, Relay

LIGHTS = 150
_FLAWS = {1: "silent", 2: "late", 3: "refuses"}  # Of each ten lights.
_MODEL = {"timeout": "8s", "caps": {"turns": 100_000, "tokens": 10**9}}
DOOR = "binary_sensor.door"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as it:
        return int(it.getsockname()[1])


@dataclass
class Ward:
    folder: Path
    dice: random.Random
    relay: Relay
    without: str
    port: int = field(default_factory=free_port)
    offsets: list[tuple[float, float]] = field(default_factory=list)  # Since when, and how far.
    is_model_hanging: bool = False
    unasked_exits: int = 0
    booted: Booted = field(init=False)
    dobby: asyncio.subprocess.Process = field(init=False)
    _home: AsyncExitStack = field(default_factory=AsyncExitStack)
    _home_port: int = field(default_factory=free_port)

    @property
    def disk(self) -> Path:
        """Dobby's data folder, on a small file system of its own."""
        return self.folder / "disk"

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def furnish(self, relay_url: str, model_url: str) -> None:
        numbers = range(1, LIGHTS + 1)
        things = [
            {"kind": "Gauge", "entity_id": METER, "value": 0, "device_class": "power", "unit": "W"},
            {"kind": "Binary", "entity_id": DOOR, "device_class": "door"},
            *(
                {"kind": "Dimmer", "entity_id": f"light.l{it}", "fault": _FLAWS.get(it % 10)}
                for it in numbers
            ),
        ]
        (self.folder / "plan.json").write_text(json.dumps({"floors": {}, "rooms": {"": things}}))
        light = {"type": "light", "confirm_within": "3s"}
        house = {
            "home_assistant": {"url": relay_url},
            "people": {"alex": {"role": "owner"}},
            "model": {"base_url": model_url, "name": "scripted", "preset": "act", **_MODEL},
            "devices": {
                "meter": {"type": "power", "entity": METER},
                "door": {"type": "contact", "entity": DOOR},
                **{f"light_{it}": {**light, "entity": f"light.l{it}"} for it in numbers},
            },
        }
        (self.disk / "house.yaml").write_text(yaml.safe_dump(house))
        self.step_clock(0)

    def step_clock(self, offset: float) -> None:
        (draft := self.folder / "offset.new").write_text(str(offset))
        draft.replace(self.folder / "offset")
        self.offsets.append((time.time(), offset))

    async def start_home_assistant(self) -> None:
        options = {"plan": self.folder / "plan.json", "diary": self.folder / "diary"}
        flags = (f"--{name}={it}" for name, it in {**options, "port": self._home_port}.items())
        self.booted = await self._home.enter_async_context(
            pretend_home(self.folder / "home", *flags)
        )
        self.relay.upstream = f"ws{self.booted.url.removeprefix('http')}/api/websocket"

    async def stop_home_assistant(self, *, kill: bool = False) -> None:
        for child in psutil.Process().children() if kill else ():
            with suppress(psutil.Error):
                if str(self.folder / "home") in child.cmdline():
                    child.kill()
        await self._home.aclose()

    async def keep_dobby_running(self) -> None:
        """As systemd would."""
        variables = {
            **child_environment(),
            "DOBBY_HA_TOKEN": self.booted.token,
            "DRILL_OFFSET": str(self.folder / "offset"),
            "DRILL_WITHOUT": self.without,
        }
        arguments = ("run", "--port", str(self.port), "--data", str(self.disk))
        with (self.folder / "log").open("ab") as log:
            try:
                while True:
                    self.dobby = await asyncio.create_subprocess_exec(
                        *(sys.executable, "-m", "evals.drill.patient", *arguments),
                        env=variables,
                        stdout=asyncio.subprocess.DEVNULL,
                        stderr=log,
                    )
                    self.unasked_exits += await self.dobby.wait() != -9
                    await asyncio.sleep(0.3)
            finally:
                with suppress(ProcessLookupError):
                    self.dobby.terminate()
                await self.dobby.wait()

    def postgres(self) -> list[psutil.Process]:
        """The server first, and then its children. Empty while it is down."""
        with suppress(OSError, ValueError, IndexError, psutil.Error):
            if (found := postgres_in(self.disk))[0].name() == "postgres":
                return found
        return []

    async def until_well(self, patience: float = 120) -> None:
        async with aiohttp.ClientSession() as http, asyncio.timeout(patience):
            while True:
                with suppress(aiohttp.ClientError):
                    async with http.get(f"{self.url}/healthz") as answer:
                        if answer.ok and DataFolder(self.disk).daemon():
                            return
                await asyncio.sleep(0.1)

    def fill_disk(self) -> Path:
        with (filler := self.disk / "filler").open("wb", buffering=0) as file:
            for size in (2**20, 2**12):
                with suppress(OSError):
                    while os.write(file.fileno(), bytes(size)):
                        pass
        return filler
