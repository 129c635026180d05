"""A service manager must not be given a reason to try a refused token again."""

import json
import os
import re

import pytest
import yaml

from tests.rig.house import ROOT, demo_house, eventually
from tests.rig.process import dobby, spawn
from tests.rig.relays import HomeAssistantRelay


@pytest.fixture
async def link(world, database, tmp_path):
    """The way to Home Assistant of a house in `tmp_path` whose token is wrong."""
    async with HomeAssistantRelay(world.booted.url).running() as link:
        house = demo_house(home_assistant={"url": link.url})
        (tmp_path / "house.yaml").write_text(json.dumps(house))
        (tmp_path / "ha-token").write_text("wrong")
        (tmp_path / "environment").write_text(f"DOBBY_DATABASE_URL={database.url}\n")
        yield link


async def test_the_container_stays_up_until_the_token_is_changed(link, world, tmp_path):
    command = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["dobby"]["command"]
    assert f"\nCMD {json.dumps(command)}\n" in (ROOT / "Dockerfile").read_text()
    with (log := tmp_path / "log").open("wb") as output:
        process = await spawn((*command, "--data", tmp_path, "--port", 0), {}, stderr=output)
    try:
        await eventually(lambda: "will not try this token again" in log.read_text(), patience=60)
        (tmp_path / "ha-token").write_text(world.booted.token)
        await eventually(lambda: process.returncode)
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
    assert log.read_text().endswith("The settings have changed. Start Dobby again to try them.\n")
    assert [it["type"] for it in link.sent] == ["auth"]


@pytest.mark.usefixtures("link")
async def test_under_systemd_the_exit_status_is_one_that_the_unit_does_not_restart(tmp_path):
    unit = (await dobby("service", "--data", tmp_path)).out
    with (journal := tmp_path / "journal").open("wb") as output:
        stream = os.fstat(output.fileno())
        variables = {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        process = await spawn(("run", "--data", tmp_path, "--port", 0), variables, stderr=output)
    assert await process.wait() == int(re.search(r"RestartPreventExitStatus=(\d+)", unit)[1])
    assert "refused Dobby's token" in journal.read_text()
