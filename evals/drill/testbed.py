"""The real processes of a drill, each of which can be stopped and restarted."""

import asyncio
import json
import os
import random
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
import psutil
import yaml

from dobby.demo.home_assistant import Booted, pretend_home
from dobby.host.folders import DataFolder
from dobby.host.secrets import child_environment
from evals.bench import postgres_in
from evals.drill.ports import free_port
from evals.drill.relay import METER, Relay

LIGHTS = 150
_FLAWS = {1: "silent", 2: "late", 3: "refuses"}  # Of each ten lights.
_MODEL = {"timeout": "8s", "caps": {"turns": 100_000, "tokens": 10**9}}
DOOR, HATCH, SAFE = "binary_sensor.door", "binary_sensor.hatch", "binary_sensor.safe"


@dataclass
class Testbed:
    """Home Assistant, PostgreSQL and Dobby under test, and the faults now in force."""

    folder: Path
    rng: random.Random
    relay: Relay
    without: str
    port: int = field(default_factory=free_port)
    offsets: list[tuple[float, float]] = field(default_factory=list)  # Since when, and how far.
    wrong_boots: list[tuple[float, float]] = field(default_factory=list)  # From when, and until.
    tokens: dict[str, str] = field(default_factory=dict)  # By person.
    house: dict[str, Any] = field(default_factory=dict)
    # What faults saw as they happened, by check: None where it held, or else what was wrong.
    seen: defaultdict[str, list[str | None]] = field(default_factory=lambda: defaultdict(list))
    # Faults that would hide each other's effects take turns, by what they disturb.
    turns: defaultdict[str, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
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
    def house_file(self) -> Path:
        return self.folder / "house.yaml"

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def write_house(self, relay_url: str, model_url: str) -> None:
        numbers = range(1, LIGHTS + 1)
        things = [
            {"kind": "Gauge", "entity_id": METER, "value": 0, "device_class": "power", "unit": "W"},
            *(
                {"kind": "Binary", "entity_id": it, "device_class": "door"}
                for it in (DOOR, HATCH, SAFE)
            ),
            *(
                {"kind": "Dimmer", "entity_id": f"light.l{it}", "fault": _FLAWS.get(it % 10)}
                for it in numbers
            ),
        ]
        (self.folder / "plan.json").write_text(json.dumps({"floors": {}, "rooms": {"": things}}))
        light = {"type": "light", "confirm_within": "3s"}
        self.house = {
            "home_assistant": {"url": relay_url},
            "people": {"alex": {"role": "owner"}, "robin": {"role": "child"}},
            "model": {"base_url": model_url, "name": "scripted", "preset": "act", **_MODEL},
            "devices": {
                "meter": {"type": "power", "entity": METER},
                "door": {"type": "contact", "entity": DOOR},
                **{f"light_{it}": {**light, "entity": f"light.l{it}"} for it in numbers},
                "hatch": {"type": "contact", "entity": HATCH},
                "safe": {"type": "contact", "entity": SAFE, "visible_to": ["alex"]},
            },
        }
        self.house_file.write_text(yaml.safe_dump(self.house, sort_keys=False))
        self.tell_daemon("sabotage", "")
        self.step_clock(0)

    def step_clock(self, offset: float) -> None:
        self.tell_daemon("offset", offset)
        self.relay.offset = offset
        self.offsets.append((time.time(), offset))

    def tell_daemon(self, name: str, value: object) -> None:
        (draft := self.folder / f"{name}.new").write_text(str(value))
        draft.replace(self.folder / name)

    async def get(self, path: str, person: str = "alex") -> tuple[int, Any]:
        """The status and the JSON. The status is 0 while Dobby is down."""
        headers = {"Authorization": f"Bearer {self.tokens[person]}"}
        try:
            async with aiohttp.request("GET", self.url + path, headers=headers) as answer:
                return answer.status, await answer.json()
        except aiohttp.ClientError:
            return 0, None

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
        """Restart Dobby whenever it exits, as systemd would."""
        variables = {
            **child_environment(),
            "DOBBY_HA_TOKEN": self.booted.token,
            "DRILL_FOLDER": str(self.folder),
            "DRILL_WITHOUT": self.without,
        }
        arguments = (
            "run",
            "--port",
            str(self.port),
            "--data",
            str(self.disk),
            "--house",
            str(self.house_file),
        )
        with (self.folder / "log").open("ab") as log:
            try:
                while True:
                    self.dobby = await asyncio.create_subprocess_exec(
                        *(sys.executable, "-m", "evals.drill.daemon", *arguments),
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

    async def until_healthy(self, patience: float = 120) -> None:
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
