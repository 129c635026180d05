import gc
import logging
import os
from contextlib import aclosing

import aiohttp
import asyncpg
import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from dobby.demo.home_assistant import pretend_home
from dobby.record.connections import migrate
from dobby.record.private import PrivateServer
from evals.browsers import chromium
from tests.rig.clock import SkippingClock
from tests.rig.databases import Databases, remember_built_in_types
from tests.rig.encoder import real_encoder
from tests.rig.house import Rig, World
from tests.rig.hub import Hub
from tests.rig.model import ScriptedModel
from tests.rig.relays import DatabaseRelay, HomeAssistantRelay

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(20_000)
# Or each `dobby` that a test starts would compile all of its source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Each worker begins with one third. Long tests come early, so that none ends alone on one."""
    in_a_browser, in_a_process, others = [], [], []
    for item in items:
        if "browser" in item.fixturenames:
            in_a_browser.append(item)
        elif item.path.parent.name == "cli":
            in_a_process.append(item)
        else:
            others.append(item)
    middle = max(0, len(items) // 3 - len(in_a_browser))
    items[:] = in_a_browser + others[:middle] + in_a_process + others[middle:]


def pytest_collection_finish(session):
    if any(item.get_closest_marker("hypothesis") for item in session.items):
        # It draws on the literals in loaded modules, which later depend on the tests run before.
        literals = providers._get_local_constants()
        providers._get_local_constants = lambda: literals
    gc.freeze()  # Each full collection would otherwise walk every module.


@pytest.fixture(scope="session", autouse=True)
def encoder():
    """Every test's house has it, as after set-up, so no result depends on what was cached."""
    return real_encoder()


@pytest.fixture(scope="session")
async def http():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture(scope="session")
async def home_assistant(tmp_path_factory):
    async with pretend_home(
        tmp_path_factory.mktemp("home"), "--time-zone", "America/Chicago"
    ) as it:
        yield it


@pytest.fixture(scope="session")
async def postgres(tmp_path_factory):
    """Its address, with a migrated database named `blank` to copy."""
    async with PrivateServer(tmp_path_factory.mktemp("record") / "postgres").in_use() as server:
        address = await server.address()
        connection = await asyncpg.connect(**address)
        # No test cuts this server's power, and no table outlives its test.
        for setting in ("fsync", "full_page_writes", "autovacuum"):
            await connection.execute(f"ALTER SYSTEM SET {setting} = off")
        await connection.execute("SELECT pg_reload_conf()")
        await connection.execute("CREATE DATABASE blank")
        blank = await asyncpg.connect(**address | {"database": "blank"})
        await migrate(blank)
        await blank.close()
        yield address, connection
        await connection.close()


@pytest.fixture(scope="session")
async def databases(postgres):
    with pytest.MonkeyPatch.context() as monkeypatch:
        remember_built_in_types(monkeypatch)
        async with aclosing(Databases(*postgres)) as databases:
            yield databases


@pytest.fixture
async def database(postgres, databases):
    async with (
        databases.lent() as name,
        DatabaseRelay(postgres[0]["host"], name).running() as relay,
    ):
        yield relay


@pytest.fixture
def sql(databases, database):
    return databases.connection


@pytest.fixture
async def world(home_assistant, http):
    world = World(home_assistant, http)
    await world.reset()
    return world


@pytest.fixture
async def idle(world, database, sql, http, caplog, request, tmp_path):
    """A rig that has not been started. Dobby logging a traceback fails the test."""
    async with HomeAssistantRelay(world.booted.url).running() as link:
        rig = Rig(world, link, database, sql, http, tmp_path)
        if request.node.get_closest_marker("real_date"):
            rig.clock = SkippingClock(start=None)
        yield rig
        await rig.stop()
    logged = [record for when in ("setup", "call") for record in caplog.get_records(when)]
    bugs = [
        record
        for record in (*logged, *caplog.records)
        if record.exc_info and record.levelno >= logging.ERROR and "websockets" not in record.name
    ]
    assert not bugs or request.node.get_closest_marker("has_a_bug")


@pytest.fixture
async def rig(idle):
    return await idle.start()


@pytest.fixture
async def model():
    async with ScriptedModel().running() as model:
        yield model


@pytest.fixture
async def hub(monkeypatch, tmp_path):
    async with Hub().running(monkeypatch, tmp_path / "cache") as hub:
        yield hub


@pytest.fixture(scope="session")
async def browser():
    # Each new context would otherwise start a spare renderer, and paint through an emulated GPU.
    async with chromium("--renderer-process-limit=1", "--disable-gpu") as browser:
        yield browser
