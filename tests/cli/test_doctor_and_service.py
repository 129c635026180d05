import json
import os
import sys

import pytest
from aiohttp import web

from dobby.hass.session import HassEndpoint
from dobby.host.folders import DataFolder
from tests.rig.house import demo_house, eventually
from tests.rig.model import calls
from tests.rig.process import dobby, spawn


@pytest.fixture(autouse=True, scope="module")
async def durable(postgres):
    """The doctor finds fault with the test server as it usually runs, without fsync."""
    _, admin = postgres

    async def switch(value):
        await admin.execute(f"ALTER SYSTEM SET fsync = {value}")
        await admin.execute("SELECT pg_reload_conf()")

    await switch("on")
    yield
    await switch("off")


async def faults(rig):
    findings = (await rig.get("/api/doctor"))["findings"]
    return {it["subject"]: it["text"] for it in findings if it["verdict"] != "ok"}


@pytest.mark.real_date
async def test_the_doctor_finds_each_fault_and_says_how_to_mend_it(idle, model, tmp_path):
    model.script = [calls(("ping", {"word": "hello"}))] * 2
    rig = await idle.start(data=DataFolder(tmp_path), model=model.settings())
    assert (await faults(rig)).keys() - {"Disk"} == {"Backups"}
    await rig.stop()

    notes = {
        "purpose": "notes",
        "people": ["alex"],
        "read": ["get"],
        "command": [sys.executable, "-c", ""],
    }
    await rig.start(
        door=HassEndpoint(rig.link.url, rig.world.booted.admin_token),
        model=model.settings() | {"name": "scriptd"},
        devices={
            "kitchen_light": {"entity": "light.gone"},
            "floor_lamp": {"aliases": ["reading lamp"]},
        },
        outside={"notes": notes},
    )
    await rig.advance(600)
    found = await faults(rig)
    for subject, words in {
        "House file": "Rename one",
        "Token": "a user who is not",
        "Devices": "has no light.gone",
        "Clock": "10 minutes ahead of",
        "Model": "Did you mean scripted?",
        "Notes": "Run its command by hand",
    }.items():
        assert words in found.pop(subject)
    assert found == {}


@pytest.mark.real_date
async def test_the_doctor_gives_the_reason_why_a_model_refuses_tools(idle, model):
    model.script = [web.json_response({"error": {"message": "No tools here."}}, status=400)]
    found = await faults(await idle.start(model=model.settings()))
    assert found["Model"] == "The model server answered HTTP 400. It said: “No tools here.”"
    assert model.offered() == ["ping"]


@pytest.mark.real_date
async def test_the_doctor_asks_no_model_that_is_switched_off(idle, model):
    assert await faults(await idle.start(model=model.settings(enabled=False))) == {}
    assert model.headers == []


async def test_the_doctor_works_with_no_daemon(world, database, tmp_path):
    house = demo_house(home_assistant={"url": world.booted.url})
    (tmp_path / "house.yaml").write_text(json.dumps(house))
    secrets = {"DOBBY_HA_TOKEN": world.booted.token, "DOBBY_DATABASE_URL": database.url}
    well = await dobby("doctor", "--data", tmp_path, **secrets)
    assert (well.code, "ok    Record: PostgreSQL" in well.out) == (0, True), well
    database.open = False
    ill = await dobby("doctor", "--data", tmp_path, **secrets | {"DOBBY_HA_TOKEN": "wrong"})
    assert (ill.code, ill.err) == (1, "Found 2 faults.\n")
    assert "make a new long-lived token" in ill.out


async def test_a_unit_quotes_its_paths_and_holds_no_secret(tmp_path):
    (data := tmp_path / '100% "$mine"').mkdir()
    (data / "house.yaml").write_text(json.dumps(demo_house()))
    unit = (await dobby("service", "--data", data, DOBBY_HA_TOKEN="hush")).out
    assert f'"--data" "{tmp_path}/100%% \\"$$mine\\"" "--port" "4000"\n' in unit
    assert "hush" not in unit


async def test_a_journal_gets_priorities_and_no_sign_in_link(world, database, tmp_path):
    house = demo_house(home_assistant={"url": world.booted.url})
    (tmp_path / "house.yaml").write_text(json.dumps(house))
    with (journal := tmp_path / "journal").open("wb") as output:
        stream = os.fstat(output.fileno())
        variables = {
            "JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}",
            "DOBBY_HA_TOKEN": world.booted.admin_token,
            "DOBBY_DATABASE_URL": database.url,
        }
        run = ("run", "--data", tmp_path, "--port", 0)
        process = await spawn(run, variables, stdout=output, stderr=output)
    try:
        await eventually(lambda: "<6>To sign in, run: dobby link alex" in journal.read_text())
        assert "Version" in (await dobby("doctor", "--data", tmp_path)).out
    finally:
        process.terminate()
        await process.wait()
    assert journal.read_text().startswith("<4>Dobby's token is an administrator's")
    assert "sign-in/" not in journal.read_text()
