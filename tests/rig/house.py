"""A whole Dobby for one test, driven over HTTP as a household would drive it."""

import asyncio
import inspect
import json
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from dobby import app
from dobby.channels.web.ingress import Ingress
from dobby.channels.web.server import listen, listen_for_ingress
from dobby.hass.session import HassEndpoint
from dobby.host.files import replace_file
from dobby.host.folders import shipped
from dobby.house.house_file import HouseFile
from dobby.house.parsing import parse_house
from dobby.record import credentials
from dobby.record.connections import OwnServer
from dobby.values.checked_clock import CheckedClock
from tests.rig.clock import SkippingClock

ROOT = Path(__file__).parent.parent.parent
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


async def eventually(check, patience=20):
    """Whatever `check` first gives that is true. It is tried less often as the wait goes on."""
    now = asyncio.get_running_loop().time
    began = now()
    while True:
        result = check()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        waited = now() - began
        assert waited < patience, "it never came true"
        await asyncio.sleep(min(0.001 + waited / 2, 0.04))


@cache
def _as_json(path):
    return json.dumps(yaml.safe_load(path.read_text()))


def demo_house(**changes):
    """The demo house as plain data. Deadlines are long, so only a skip of the clock passes one.

    There is no weekly report, which would come whenever a test's clock crossed a Monday.
    """
    house = json.loads(_as_json(shipped("house.yaml")))
    for device in house["devices"].values():
        device["confirm_within"] = "60s"
    for key, settings in changes.pop("devices", {}).items():
        house["devices"][key] = {**house["devices"].get(key, {}), **(settings or {})}
        if settings is None:
            del house["devices"][key]
    return {**house, "clock": "24h", "weekly_report": False, **changes}


def bare_house(**sections):
    return {
        "home_assistant": {"url": "http://localhost"},
        "people": {"alex": {"role": "owner"}},
        "clock": "24h",
        **sections,
    }


def whole_house(**sections):
    """Every device that the pretend home has."""
    return {**json.loads(_as_json(ROOT / "evals/whole_house.yaml")), **sections}


def parsed(house):
    return parse_house(json.dumps(house, ensure_ascii=False).encode())


class World:
    """The physical house and Home Assistant's own controls, through an administrator's token."""

    def __init__(self, booted, http):
        self.booted, self.http = booted, http

    async def request(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.booted.admin_token}"}
        async with self.http.request(
            method, self.booted.url + path, json=body, headers=headers
        ) as r:
            assert r.ok, await r.text()
            return await r.json()

    async def reset(self):
        await self.request("POST", "/api/services/pretend/reset", {})

    async def change(self, entity, *, by_hand=True, **to):
        body = {"entity": entity, "to": to, "by_hand": by_hand}
        await self.request("POST", "/api/services/pretend/change", body)

    async def poll(self, entity):
        await self.request("POST", "/api/services/pretend/poll", {"entity": entity})

    async def inspect(self, entity):
        """What the hardware really holds, whatever Home Assistant has heard."""
        path = "/api/services/pretend/inspect?return_response"
        return (await self.request("POST", path, {"entity": entity}))["service_response"]

    async def state(self, entity):
        return await self.request("GET", f"/api/states/{entity}")

    async def has(self, entity):
        return any(it["entity_id"] == entity for it in await self.request("GET", "/api/states"))

    async def command(self, kind, **fields):
        async with self.http.ws_connect(self.booted.url + "/api/websocket") as socket:
            await socket.receive_json()
            await socket.send_json({"type": "auth", "access_token": self.booted.admin_token})
            await socket.receive_json()
            await socket.send_json({"id": 1, "type": kind, **fields})
            answer = await socket.receive_json()
            assert answer["success"], answer
            return answer["result"]

    async def set_units(self, system):
        await self.command("config/core/update", unit_system=system)
        await self.reset()


class Rig:
    def __init__(self, world, link, database, sql, http, folder):
        self.world, self.link, self.database, self.sql, self.http = world, link, database, sql, http
        self.clock = SkippingClock()
        self.checks_the_clock = False  # Most tests set a date that Home Assistant does not share.
        self.house = demo_house()
        self.path = folder / "house.yaml"
        self.port = 0
        self.ingress = None  # The second listener's settings.
        self.proxy = None  # With one, `url` leads through it, and each person has a `ha_user`.
        self.running = None
        self._stack = AsyncExitStack()

    def go_through(self, proxy):
        self.proxy, self.ingress = proxy, Ingress(0, "127.0.0.1")

    def house_file(self):
        house = {**self.house, "home_assistant": {"url": self.link.url}}
        if self.proxy:
            house["people"] = {key: {**it, "ha_user": key} for key, it in house["people"].items()}
        return house

    def write(self, **changes):
        """As an editor would, with these changes from the demo house."""
        if changes:
            self.house = demo_house(**changes)
        text = yaml.dump(self.house_file(), Dumper=_DUMPER, sort_keys=False, allow_unicode=True)
        replace_file(self.path, text.encode())

    async def reload(self, **changes):
        self.write(**changes)
        await self.services.house_file.catch_up()
        await self.settle()

    async def start(self, *, as_written=False, door=None, data=None, **changes):
        if not as_written:
            self.write(**changes)
        listener = self._stack.enter_context(listen("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        if second := self._stack.enter_context(listen_for_ingress(self.ingress)):
            self.ingress = replace(self.ingress, port=second.port)
        house_file, server = (
            HouseFile(self.path, data and data.last_applied),
            OwnServer(self.database.url),
        )
        house, door = house_file.house, door or HassEndpoint(self.link.url, self.world.booted.token)
        clock = CheckedClock(self.clock) if self.checks_the_clock else self.clock
        self.running = await self._stack.enter_async_context(
            app.running(house_file, door, server, listener, clock, data, second)
        )
        self.url, self.services = self.running.url, self.running.services
        if self.proxy:
            self.url = self.proxy.root(second.port)
        self.token = await self.mint(house.owners[0])
        await self.settle()
        return self

    async def start_whole(self, **sections):
        self.house = whole_house(**sections)
        return await self.start()

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, **changes):
        await self.stop()
        return await self.start(**changes)

    async def mint(self, person, **kind):
        holder = credentials.Credential(person, **kind)
        return await credentials.mint(self.services.record.queries, holder, self.clock.now())

    async def invite(self, person="alex"):
        return await credentials.invite(self.services.record.queries, person, self.clock.now())

    async def settle(self):
        """Until every actor has dealt with what it has been told, and the record has it."""
        scheduler, notifier = self.running.scheduler, self.running.notifier
        for _ in range(2):
            await self.running.supervisor.caught_up()
            for runner in (
                scheduler,
                self.running.setpoints,
                self.running.watcher,
                self.running.reminder_runner,
                self.running.ringer,
                notifier,
                self.running.periodic_jobs,
            ):
                await runner.due_queue.caught_up()
            await eventually(lambda: self.services.plan_runner.is_at_rest)
        if not self.services.record.trouble:
            await self.services.record.flush()

    async def advance(self, seconds):
        await self.settle()
        self.clock.skip(seconds)
        await asyncio.sleep(0.005)
        await self.settle()

    async def send(self, method, path, body=None, *, token=None, headers=None, **options):
        # No keep-alive: a connection left over from before a restart would fail the request.
        headers = {
            "Authorization": f"Bearer {token or self.token}",
            "Connection": "close",
            **(headers or {}),
        }
        url = self.running.url if self.running else self.url  # Or it is a process of its own.
        async with self.http.request(
            method, url + path, json=body, headers=headers, **options
        ) as r:
            return r.status, await (r.json() if r.content_type == "application/json" else r.text())

    async def get(self, path, **options):
        status, body = await self.send("GET", path, **options)
        assert status == 200, body
        return body

    async def say(self, text, *, room=None, **options):
        status, body = await self.send(
            "POST", "/api/messages", {"text": text, "room": room}, **options
        )
        assert status == 200, body
        return body

    async def try_tap(self, device, action, body=None, **options):
        return await self.send("POST", f"/api/devices/{device}/{action}", body or {}, **options)

    async def tap(self, device, action, **arguments):
        """The command's id, once its call has reached Home Assistant's socket."""
        before = len(self.link.calls)
        status, body = await self.try_tap(device, action, arguments)
        assert status == 202, body
        await eventually(lambda: len(self.link.calls) > before)
        return body["command"]

    async def done(self, text, **options):
        """Say it and wait for every outcome. The reply, and then the lines that followed it."""
        answer = await self.say(text, **options)
        for command in answer["commands"]:
            await eventually(
                lambda command=command: self.outcomes(command, token=options.get("token"))
            )
        lines = await self.thread(token=options.get("token"))
        return lines[len(lines) - lines[::-1].index(answer["reply"]) - 1 :]

    async def story(self, command, **options):
        return await self.get(f"/api/commands/{command}", **options)

    async def outcomes(self, command, **options):
        await self.settle()
        return [ended["outcome"] for ended in (await self.story(command, **options))["outcomes"]]

    async def ends(self, command, outcome):
        async def ended():
            story = await self.story(command)
            return story["outcome"] == outcome and story

        return await eventually(ended)

    async def device(self, key, **options):
        devices = (await self.get("/api/devices", **options))["devices"]
        return next(device for device in devices if device["id"] == key)

    async def reads(self, key, **state):
        """Wait until a device reads so. With no state given, until it is known at all."""

        async def matching():
            device = await self.device(key)
            return device["known"] and state.items() <= device["state"].items() and device

        return await eventually(matching)

    async def unknown(self, key):
        async def lost():
            return not (device := await self.device(key))["known"] and device

        return await eventually(lost)

    async def thread(self, **options):
        await self.settle()
        return [
            line["text"] for line in (await self.get("/api/thread?limit=1000", **options))["lines"]
        ]

    async def proposals(self, **options):
        return (await self.get("/api/proposals", **options))["proposals"]

    async def proceed(self, proposal, body=None, **options):
        path = f"/api/proposals/{proposal['id']}/proceed"
        return (await self.send("POST", path, body, **options))[0]

    async def hears(self, words, **options):
        """The first line of the thread that holds them, once there is one."""

        async def found():
            return next((it for it in await self.thread(**options) if words in it), None)

        return await eventually(found)

    async def text_that_is_not_dobbys(self):
        """Names from the house file and the record, and all that the devices have reported."""
        readings = self.services.readings
        names = await self.sql.fetch(
            """SELECT body ->> 'name' FROM schedules UNION SELECT body ->> 'name' FROM watches
               UNION SELECT body ->> 'name' FROM kitchen_timers
               UNION SELECT body ->> 'text' FROM phrases
               UNION SELECT speaker FROM thread"""
        )
        reports = (readings[key].report for key in readings.house.devices)
        return " | ".join(
            [
                json.dumps(self.house, ensure_ascii=False),
                *(name for (name,) in names if name),
                *(str(list(report.attributes.values())) for report in reports if report),
            ]
        )

    async def rows(self, sql, *arguments):
        await self.settle()
        return [tuple(row) for row in await self.sql.fetch(sql, *arguments)]
