"""The files that describe a release agree with each other, and with the code."""

import re
import tomllib
from pathlib import PurePath

import pytest
import yaml

from dobby.cli import app
from dobby.cli.add_on.commands import INGRESS_PORT, PORT
from dobby.cli.add_on.options import Options
from dobby.host.folders import DataFolder
from dobby.maintenance.doctor import OLDEST_HOME_ASSISTANT
from tests.rig.house import ROOT
from tests.rig.supervisor import MANIFEST


def test_there_is_one_version(capsys):
    app.version_print()
    assert {
        capsys.readouterr().out.strip(),
        tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"],
        re.search(r"(?m)^## (.+)", (ROOT / "CHANGELOG.md").read_text())[1],
    } == {MANIFEST["version"]}


def test_the_add_on_declares_what_the_code_does():
    words = yaml.safe_load((ROOT / "translations/en.yaml").read_text())
    assert MANIFEST["schema"].keys() == Options.model_fields.keys() == words["configuration"].keys()
    assert MANIFEST["ports"].keys() == words["network"].keys() == {f"{PORT}/tcp"}
    assert MANIFEST["ingress_port"] == INGRESS_PORT


def test_the_add_on_installs_only_where_a_notifications_link_leads_somewhere():
    oldest = tuple(map(int, MANIFEST["homeassistant"].split(".")))
    assert oldest >= OLDEST_HOME_ASSISTANT
    assert oldest >= (2026, 2)  # Home Assistant's /app/ pages began there.


def test_nothing_restarts_the_add_on_because_home_assistant_is_away():
    assert MANIFEST["watchdog"] == f"tcp://[HOST]:[PORT:{INGRESS_PORT}]"
    text = (ROOT / "Dockerfile").read_text()
    stages = dict(re.findall(r"(?s)FROM \S+ AS (\S+)(.*?)(?=\nFROM )", text))
    assert [name for name, steps in stages.items() if "HEALTHCHECK" in steps] == ["dobby"]
    assert "FROM base AS dobby-add-on" in text


@pytest.mark.parametrize(
    ("name", "is_kept"),
    [("record_copy", True), ("knowledge", True), ("postgres", False), ("backups", False)],
)
def test_a_backup_holds_the_copy_and_not_the_database(name, is_kept):
    path = getattr(DataFolder(PurePath("/addons/data/a0d7b954_dobby/dobby")), name)
    assert any(map(path.match, MANIFEST["backup_exclude"])) is not is_kept


def test_the_supervisor_finds_one_add_on():
    """It takes any file of that name for another."""
    folders = (it for it in ROOT.iterdir() if it.is_dir() and not it.name.startswith("."))
    found = (path for it in folders for path in it.rglob("config.*"))
    assert [it for it in found if it.suffix in (".yaml", ".yml", ".json")] == []
