import json
import re
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from tests.rig.house import demo_house, eventually
from tests.rig.process import dobby, serving


@pytest.fixture
def data(tmp_path, world):
    house = demo_house(home_assistant={"url": world.booted.url})
    (tmp_path / "house.yaml").write_text(json.dumps(house))
    (tmp_path / "ha-token").write_text(f"{world.booted.token}\r\n")
    return tmp_path


def one_sentence(finished, cause):
    assert (finished.code, finished.out, finished.err.count("\n")) == (1, "", 1), finished
    assert cause in finished.err


async def test_check_says_all_is_well_or_prints_the_house(data):
    assert "in order" in (await dobby("check", "--data", data)).out
    printed = json.loads((await dobby("check", "--json", "--house", data / "house.yaml")).out)
    assert printed["devices"]["downstairs"]["range"] == [60, 78]
    one_sentence(await dobby("check", "--house", data / "absent.yaml"), "absent.yaml")


async def test_check_fails_on_a_preset_that_would_stop_the_ai(data):
    model = {"base_url": "http://localhost:1/v1", "name": "any", "preset": "acts"}
    (data / "house.yaml").write_text(json.dumps(demo_house(model=model)))
    one_sentence(await dobby("check", "--data", data), "“acts” is not a preset. Did you mean act?")


async def test_what_stops_a_start_is_said_in_one_sentence(data, database):
    run, url = ("run", "--data", data, "--port"), {"DOBBY_DATABASE_URL": database.url}
    one_sentence(await dobby(*run, 0, DOBBY_HA_TOKEN="wrong", **url), "refused Dobby's token")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        one_sentence(await dobby(*run, busy.getsockname()[1], **url), "already in use")
    one_sentence(await dobby(*run, 0, DOBBY_DATABASE_URL="mysql://x"), "not a PostgreSQL address")
    database.open = False
    one_sentence(await dobby(*run, 0, **url), "PostgreSQL) is out of reach")
    (data / "ha-token").unlink()
    one_sentence(await dobby(*run, 0), "no Home Assistant token")
    one_sentence(await dobby("say", "hello", "--data", data), "No Dobby is running")
    one_sentence(await dobby("token", "nobody", "--data", data), "alex, robin")


async def test_a_house_runs_on_its_private_record_and_survives_being_killed(data, http, world):
    early = (await dobby("token", "robin", "--data", data)).out
    assert re.fullmatch(r"dobby_\S+\n", early)
    assert not (data / "postgres/postmaster.pid").exists()

    secret = {"DOBBY_HA_TOKEN": world.booted.token}
    async with serving(data / "log", "run", "--data", data, **secret) as first:
        said = await dobby("say", "set downstairs to 72", "--as", "Robin", "--data", data)
        assert said.out.splitlines() == [
            "Setting the downstairs thermostat to 72°.",
            "Confirmed: the downstairs thermostat is set to 72°.",
        ]
        for text in ("zorble", "wibble", "when I say zorble, turn on the fan"):
            await dobby("say", text, "--as", "Robin", "--data", data)
        report = (await dobby("report", "--data", data)).out
        assert "• Thread: 1 confirmed" in report
        assert ("wibble" in report, "zorble" in report) == (True, False)
        one_sentence(await dobby("run", "--data", data, "--port", 0), "Another Dobby")
        link = (await dobby("link", "alex", "--data", data)).out
        assert "█" in link
        assert re.search(r"code \w{4}-\w{4}", link)
        assert "/sign-in/" in (data / "log").read_text()
        await http.post(re.search(r"http\S+", link)[0], allow_redirects=False)
        headers = {"Authorization": f"Bearer {early.strip()}"}
        await http.post(f"{first.url}/api/timers", json={"length": "2 hours"}, headers=headers)
        (postgres,) = psutil.Process(first.pid).children()
        first.kill()

    async with serving(data / "log", "run", "--data", data, **secret) as second:
        async with http.get(f"{second.url}/api/timers", headers=headers) as response:
            assert [it["state"] for it in (await response.json())["timers"]] == ["running"]
        async with http.get(f"{second.url}/api/thread", headers=headers) as response:
            assert (await response.json())["lines"][0]["speaker"] == "Robin"
        assert postgres.is_running()
        second.send_signal(signal.SIGINT)
        assert await second.wait() == 0
    await eventually(lambda: not postgres.is_running() or postgres.status() == psutil.STATUS_ZOMBIE)
    assert "/sign-in/" not in (data / "log").read_text()
    assert world.booted.token not in (data / "log").read_text()


IMPORT_EACH_FIRST = """
import importlib, os, pkgutil, sys
import aiohttp.web, asyncpg, dobby.cli
for module in pkgutil.walk_packages(dobby.cli.__path__, "dobby.cli."):
    if not os.fork():
        importlib.import_module(module.name)
        os._exit(0)
    if os.wait()[1]:
        sys.exit(module.name)
"""


def test_no_command_depends_on_what_another_imports():
    """The other tests run each command in a fork that has imported them all."""
    subprocess.run([sys.executable, "-c", IMPORT_EACH_FIRST], check=True)


def test_no_secret_reaches_a_child_process(monkeypatch):
    from dobby.host.secrets import child_environment

    for name in ("DOBBY_HA_TOKEN", "DOBBY_MODEL_KEY", "DOBBY_DATABASE_URL"):
        monkeypatch.setenv(name, "a secret")
    assert "a secret" not in child_environment().values()
    assert "PATH" in child_environment()
