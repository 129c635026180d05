"""A year of schedules on a real Home Assistant and PostgreSQL, with outages, clock steps and
`kill -9`. Every firing is then checked against the record and the calls that arrived."""

import asyncio
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import astral.sun
from yarl import URL

from dobby.demo.home_assistant import Booted, pretend_home
from dobby.record.connections import Queries, open_queries
from dobby.record.private import PrivateServer
from dobby.schedules.schedule import GRACE
from evals.bench import HomeAssistant, in_scratch, large_house

SEED, DAYS = int(sys.argv[1]) if sys.argv[1:] else 1, 365
ZONE, FIRST = ZoneInfo("America/New_York"), date(2027, 1, 1)
PLACE = astral.Observer(40, -75)
# One light each. The times are worked out here, and not by the code under test.
SCHEDULES = [
    ("every day at 2:30 am", range(7), time(2, 30)),
    ("every day at 1:30 am", range(7), time(1, 30)),
    ("weekdays at 6:30 am", range(5), time(6, 30)),
    ("weekends at 23:59", range(5, 7), time(23, 59)),
    ("every day at midnight", range(7), time(0)),
    ("every day half an hour before sunset", range(7), None),
]
FAULTS = (
    "killed in a firing",
    "Dobby down",
    "Home Assistant down",
    "device down",
    "clock back",
    "clock forward",
)


def firings() -> Iterator[tuple[datetime, int]]:
    for day in (FIRST + timedelta(it) for it in range(DAYS)):
        for light, (_, days, at) in enumerate(SCHEDULES, 1):
            if at is None:
                sunset = astral.sun.sunset(PLACE, day, ZONE).timestamp()
                yield datetime.fromtimestamp(round(sunset / 60) * 60 - 1800, UTC), light
            elif day.weekday() in days:
                yield datetime.combine(day, at, ZONE).astimezone(UTC), light


@dataclass
class Year:
    """The processes of the simulated year, with ways to advance time and cause faults."""

    folder: Path
    booted: Booted
    admin: HomeAssistant
    now: datetime
    url: str = ""
    is_linked: bool = True
    process: asyncio.subprocess.Process | None = None
    sockets: list[asyncio.StreamWriter] = field(default_factory=list)

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
            with suppress(ConnectionError):
                while self.is_linked and (data := await source.read(2**16)):
                    sink.write(data)
            sink.close()

        theirs = await asyncio.open_connection("127.0.0.1", URL(self.booted.url).port)
        self.sockets.append(writer)
        await asyncio.gather(pump(reader, theirs[1]), pump(theirs[0], writer))

    def link(self, *, up: bool) -> None:
        self.is_linked = up
        while self.sockets and not up:
            self.sockets.pop().transport.abort()

    async def start(self) -> None:
        pipe, arguments = (
            asyncio.subprocess.PIPE,
            (str(self.folder), self.url, self.now.isoformat()),
        )
        self.process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "evals.simulated_clock",
            *arguments,
            stdin=pipe,
            stdout=pipe,
            stderr=(self.folder / "log").open("a"),
        )
        await self._tell(self.booted.token)

    async def kill(self) -> None:
        assert self.process
        self.process.kill()
        await self.process.wait()

    async def go(self, to: datetime, text: str = "") -> None:
        self.now = to
        await self._tell(f"{to.isoformat()} {'up' if self.is_linked else 'down'} {text}")

    async def _tell(self, line: str) -> None:
        assert self.process
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(f"{line}\n".encode())
        assert await self.process.stdout.readline(), (self.folder / "log").read_text()

    async def show(self, light: int, **to: bool) -> None:
        change = {"entity": f"light.extra_{light}", "to": to}
        await self.admin.ask(
            "call_service", domain="pretend", service="change", service_data=change
        )

    async def inject_fault(
        self, fault: str, due: datetime, light: int, end: datetime, dice: random.Random
    ) -> None:
        """Cause one fault, from just before a firing until `end`."""
        if fault == "killed in a firing":
            going = asyncio.create_task(self.go(due))
            await asyncio.sleep(dice.uniform(0, 0.008))
            going.cancel()
            await self.kill()
            return await self.start()
        if fault == "Dobby down":
            await self.kill()
            self.now = end
            return await self.start()
        if fault == "clock back":
            for moment in (due, due - (end - due), due):
                await self.go(moment)
            return None
        if fault != "clock forward":
            self.link(up=fault != "Home Assistant down")
            await self.show(light, available=fault != "device down")
            for moment in (self.now, due, end):
                await self.go(moment)
            self.link(up=True)
            await self.show(light, available=True)
        return await self.go(end)


async def calls_since(listener: HomeAssistant) -> list[int]:
    """The lights that Home Assistant has been asked to turn on."""
    number, lights = await listener.send("ping"), []
    while (heard := await listener.socket.receive_json())["id"] != number:
        if (data := heard["event"]["data"])["domain"] == "light":
            lights.append(
                int(str(data["service_data"]["entity_id"]).rpartition("_")[2].strip("']"))
            )
    return lights


async def audit(
    queries: Queries, calls: Counter[tuple[datetime, int]], excused: set[tuple[datetime, int]]
) -> Counter[str]:
    rows = await queries.rows(
        """SELECT due, (body ->> 'name')::int AS light, what, h.at,
                  (SELECT outcome FROM outcomes WHERE command = h.commands[1]
                   ORDER BY position DESC LIMIT 1),
                  EXISTS (SELECT FROM thread t WHERE t.detail ->> 'schedule' = s.id::text
                          AND abs(date_part('epoch', t.at - h.at)) < 1) AS is_told
           FROM happenings h JOIN schedules s ON s.id = item WHERE due IS NOT NULL"""
    )
    found, tally = defaultdict(list), Counter[str]()
    for row in rows:
        found[row["due"], row["light"]].append(row)
    for firing in firings():
        own, sent = found.pop(firing, []), calls[firing]
        if len(own) != 1 or not own[0]["is_told"] or sent > 1:
            verdict = "WRONG: not accounted for, or more than once"
        elif own[0]["what"] == "missed":
            verdict = "missed, and said so" if firing in excused and not sent else "WRONG: missed"
        elif own[0]["outcome"] == "not_known":
            verdict = f"cut off {'after' if sent else 'before'} the send, and said NOT KNOWN"
        elif own[0]["outcome"] != "confirmed" or not sent or own[0]["at"] >= firing[0] + GRACE:
            verdict = f"WRONG: {own[0]['outcome']} after {sent} calls"
        else:
            verdict = (
                "fired late, within its grace"
                if own[0]["at"] > firing[0] + timedelta(seconds=1)
                else "fired on time"
            )
        tally[verdict] += 1
    return tally + Counter(
        {"WRONG: fired when not due": sum(it[0] < max(firings())[0] for it in found)}
    )


async def live(year: Year, listener: HomeAssistant, queries: Queries) -> Counter[str]:
    dice, every, faults = random.Random(SEED), sorted(firings()), Counter[str]()
    calls, excused = Counter[tuple[datetime, int]](), set[tuple[datetime, int]]()
    for light, (when, _, _) in enumerate(SCHEDULES, 1):
        await year.go(year.now, f"{when} turn on light {light}, call it {light}")
    for due, light in every:
        if due <= year.now:
            continue
        end = due + timedelta(minutes=dice.choice([5, 20, 45, 200, 1600]), seconds=7)
        if fault := dice.random() < 0.12 and dice.choice([FAULTS[0], *FAULTS]):
            faults[fault] += 1
            await year.inject_fault(fault, due, light, end, dice)
            excused |= {it for it in every if due <= it[0] <= year.now - GRACE}
        else:
            await year.go(due)
        await year.go(year.now + timedelta(milliseconds=1))
        for called in await calls_since(listener):
            calls[max(it for it in every if it[1] == called and it[0] <= year.now)] += 1
            await year.show(called, is_on=False)  # Or a light that is on would confirm by itself.
    await year.kill()
    print(", ".join(f"{name}: {count}" for name, count in faults.items()))
    return await audit(queries, calls, excused)


async def main(folder: Path) -> None:
    (folder / "house.yaml").write_text(large_house(len(SCHEDULES)) + f"timezone: {ZONE}\n")
    async with (
        pretend_home(
            folder / "home", "--extra-lights", str(len(SCHEDULES)), "--time-zone", "Etc/GMT+5"
        ) as booted,
        PrivateServer(folder / "postgres").in_use() as server,
        open_queries(server) as queries,
        HomeAssistant.connected(booted.url, booted.admin_token) as admin,
        HomeAssistant.connected(booted.url, booted.admin_token) as listener,
    ):
        year = Year(
            folder,
            booted,
            admin,
            datetime.combine(FIRST, time.min, ZONE).astimezone(UTC) - timedelta(minutes=5),
        )
        await listener.ask("subscribe_events", event_type="call_service")
        async with await asyncio.start_server(year.relay, "127.0.0.1", 0) as relay:
            year.url = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
            await year.start()
            tally = await live(year, listener, queries)
    print(
        "| Firings | |\n|---|---|", *(f"| {n} | {it} |" for it, n in tally.most_common()), sep="\n"
    )
    if "Traceback" in (log := (folder / "log").read_text()) or any("WRONG" in it for it in tally):
        sys.exit(f"The audit failed. {log.partition('Traceback')[2][:3000]}")


if __name__ == "__main__":
    in_scratch(main)
