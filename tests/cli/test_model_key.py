"""DOBBY_MODEL_KEY, from the data folder's `environment` to the model server and nowhere else."""

import json
import zipfile

import pytest
from aiohttp import web

from dobby.host.folders import DataFolder
from dobby.record import backups
from dobby.record.connections import OwnServer
from tests.rig.house import demo_house, eventually
from tests.rig.model import says
from tests.rig.process import serving

KEY = "Zq8$HOME-7fLm2Xv9"  # A shell would read the $ as a variable.


async def test_the_key_reaches_the_model_server_and_is_kept_nowhere_else(
    world, database, model, http, tmp_path
):
    data, log = DataFolder(tmp_path), tmp_path / "log"
    house = demo_house(home_assistant={"url": world.booted.url}, model=model.settings())
    data.house.write_text(json.dumps(house))
    data.token.write_text(world.booted.token)
    data.environment.write_text(f"DOBBY_MODEL_KEY={KEY}\r\nDOBBY_DATABASE_URL={database.url}\n")
    quoted_back = web.json_response({"error": {"message": f"Revoked key: {KEY}."}}, status=401)
    model.script = [says("La."), quoted_back]

    async with serving(log, "run", "--data", tmp_path) as process:

        async def answer(method, path, body=None):
            headers = {"Authorization": f"Bearer {(await eventually(data.daemon)).key}"}
            async with http.request(method, process.url + path, json=body, headers=headers) as it:
                assert it.ok
                return await it.text()

        shown = [await answer("POST", "/api/messages", {"text": "sing"}) for _ in range(2)]
        shown += [await answer("GET", path) for path in ("/", "/admin/ai", "/api/report")]

    assert [it["Authorization"] for it in model.headers] == [f"Bearer {KEY}"] * 2
    assert "La." in shown[0]
    assert "check DOBBY_MODEL_KEY" in shown[1]
    await backups.make(OwnServer(database.url), data.house, zipped := tmp_path / "backup.zip")
    with zipfile.ZipFile(zipped) as archive:
        recorded = [archive.read(it).decode() for it in archive.namelist()]
    for text in (*shown, *recorded, log.read_text(), json.dumps(model.requests)):
        assert KEY[-8:] not in text


@pytest.mark.parametrize("key", [f"“{KEY}”", f"{KEY}\nand a second line"])
async def test_a_badly_pasted_key_is_named_and_never_shown(idle, model, monkeypatch, caplog, key):
    monkeypatch.setenv("DOBBY_MODEL_KEY", key)
    rig = await idle.start(model=model.settings())
    reply = (await rig.say("sing"))["reply"]
    assert "DOBBY_MODEL_KEY" in reply
    assert KEY[-8:] not in reply + caplog.text + await rig.get("/admin/ai")
    await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")
