"""Dobby's conversation, wired as it really is, with no Home Assistant and no PostgreSQL.

The actors, the checkpoint and every service are the real ones. Only the two connections are not:
the link keeps a list of calls, and the record a list of entries. So history, search and undo, which
read the record back, are tested by the replays instead.
"""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

import asyncpg

from dobby.app import App
from dobby.conversation.explanation import Explanation
from dobby.hass.link import Link
from dobby.hass.session import HassEndpoint
from dobby.hass.wire import Config
from dobby.house.house_file import HouseFile
from dobby.record import lines, proposals
from dobby.record.entries import Answer, Line
from dobby.record.writer import Record
from dobby.values.reports import Report, Unknown
from dobby.values.requests import Asker
from dobby.values.units import Scale
from tests.rig.clock import SkippingClock
from tests.rig.house import demo_house

_DIMMABLE = {"supported_color_modes": ["brightness"]}
_HEATING = {
    "hvac_modes": ["off", "heat", "cool"],
    "temperature": 68,
    "current_temperature": 67,
    "supported_features": 1,
}
_STATES_BY_DOMAIN = {
    "light": ("off", _DIMMABLE),
    "switch": ("off", {}),
    "lock": ("unlocked", {}),
    "climate": ("heat", _HEATING),
    "cover": ("open", {"current_position": 100, "supported_features": 15}),
    "binary_sensor": ("off", {}),
    "person": ("home", {}),
}


class MemoryLink(Link):
    """Reports one state for each kind of entity. It takes every call, and none has any effect."""

    def __init__(self, endpoint, clock, reports=None):
        super().__init__(endpoint, clock)
        self.calls, self.sent, self._reports = [], [], reports or {}

    @property
    def up(self):
        return self.tried.is_set()

    async def call(self, entity, call):
        self.calls.append(f"{entity} {call.service}")
        self.sent.append((entity, call))

    async def speech_engines(self):
        return ["tts.pretend_voice"]

    async def is_available(self, entity):
        return True

    async def run(self, listener):
        listener.configured(Config(Scale.F, "America/Chicago", running=True))
        for entity in self._entities:
            state = _STATES_BY_DOMAIN.get(entity.partition(".")[0])
            usual = Report(*state, Scale.F) if state else Unknown.UNAVAILABLE
            listener.reported(entity, self._reports.get(entity, usual))
        listener.linked(None)
        self.tried.set()
        await asyncio.Future()


class EmptyTables:
    """Answers every query as a new database would."""

    async def rows(self, sql, *_arguments, **_options):
        if sql.startswith("WITH blind AS"):  # A tally is one row, even of nothing.
            return [(0, 0)]
        return [(0,)] if sql.startswith("SELECT coalesce(max(") else []

    async def row(self, sql, *arguments):
        return next(iter(await self.rows(sql, *arguments)), None)


class MemoryRecord(Record):
    """Keeps what is written in a list, and refuses a line's key twice as PostgreSQL does."""

    def __init__(self, clock):
        super().__init__(None, EmptyTables(), clock)
        self.entries, self.lines, self.waiting = [], {}, {}

    async def _write(self, entries, *, repeatable):
        new = {entry.key: entry for entry in entries if isinstance(entry, Line)}
        if not repeatable and new.keys() & self.lines.keys():
            raise asyncpg.UniqueViolationError
        self.entries += entries
        self.lines |= new
        for entry in entries:
            if isinstance(entry, Answer):
                self.waiting.pop(entry.proposal["id"], None)

    def stand_in_for_queries(self, monkeypatch):
        """The few that a conversation cannot do without: a line by its key, and proposals."""

        async def keyed(_queries, key):
            return self.lines.get(key)

        async def make(_queries, new):
            self.waiting |= {proposal.id: proposal for proposal in new}
            return list(new)

        async def waiting(_queries):
            return list(self.waiting.values())

        async def answer(_queries, ids, _how, _now):
            self.waiting = {key: it for key, it in self.waiting.items() if key not in ids}

        monkeypatch.setattr(lines, "keyed", keyed)
        for query in (make, waiting, answer):
            monkeypatch.setattr(proposals, query.__name__, query)


class OfflineHouse:
    """The demo house, to talk to."""

    def __init__(self, app):
        self.app, self.clock, self.record = app, app.clock, app.record

    async def reply_to(self, text, who="alex", **options):
        asker = who if isinstance(who, Asker) else Asker(who, who.title())
        return await self.app.pipeline.hear(asker, text, **options)

    async def say(self, text, who="alex", **options):
        """Return the reply in English."""
        return str((await self.reply_to(text, who, **options)).text)

    async def explain(self, text):
        """Return what each stage of the pipeline gave, by the stage's name."""
        await self.reply_to(text, explanation=(explanation := Explanation()))
        return {stage["stage"]: stage["result"] for stage in explanation.stages()}

    async def calls(self):
        """Return every call so far, once each actor has sent what it had to."""
        for _ in range(2):
            await self.app.supervisor.caught_up()
        return self.app.link.calls


@asynccontextmanager
async def offline_house(folder, monkeypatch, *, instead=None, reports=None, **changes):
    """The demo house with these changes, or the house `instead`. `reports` go by entity."""
    (path := folder / "house.yaml").write_text(json.dumps(instead or demo_house(**changes)))
    clock, endpoint = SkippingClock(), HassEndpoint("http://localhost", "unused")
    async with AsyncExitStack() as stack:
        app = App(stack, HouseFile(path, None), endpoint, None, clock, None)
        app.link, app.record = MemoryLink(endpoint, clock, reports), MemoryRecord(clock)
        app.record.stand_in_for_queries(monkeypatch)
        await app.start_devices()
        await app.load_schedules_and_watches()
        await app.load_plans()
        await app.load_ai()
        app.wire_conversation()
        app.house_file.handlers += [app.identities.follow, app.supervisor.apply_house]
        await app.link.tried.wait()
        await app.supervisor.caught_up()
        yield OfflineHouse(app)
