"""Root runs a command on a house that belongs to somebody else, as `sudo dobby …` does."""

import json
import os
import pwd
from pathlib import Path

import pytest

from dobby.host.folders import DataFolder
from tests.record.test_backups import STORED
from tests.rig.house import demo_house
from tests.rig.process import dobby

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
USER = (1, 8765)  # Not one that Dobby would pick itself. initdb needs the user to exist.


def folder_of(owner, path):
    path.mkdir()
    os.chown(path, *owner)
    return path


def owner(path):
    return path.lstat().st_uid, path.lstat().st_gid


def not_the_users(folder):
    return [str(it.relative_to(folder)) for it in folder.rglob("*") if owner(it) != USER]


@pytest.fixture
def home(tmp_path):
    return folder_of(USER, tmp_path / "home")


async def test_restore_backup_and_token_leave_every_file_the_users(home, tmp_path):
    data = home / "share/dobby"
    assert (await dobby("restore", STORED[-1], "--data", data)).code == 0
    assert not_the_users(home) == []

    (data / "house.yaml").write_text(json.dumps(demo_house()))
    shared = folder_of((999, 999), tmp_path / "shared")
    for command in (("token", "alex"), ("backup",), ("backup", shared)):
        finished = await dobby(*command, "--data", data)
        assert finished.code == 0, finished
        assert not_the_users(home) == [], command
    assert [owner(it) for it in shared.iterdir()] == [(0, 0)]  # A stranger is not given the record.


async def test_init_gives_the_user_a_house_file_wherever_it_is_put(home, tmp_path, world, hub):
    house = tmp_path / "house.yaml"
    flags = ("--yes", "--url", world.booted.url, "--house", house, "--data", home / "dobby")
    hub.fault = 503
    done = await dobby("init", *flags, DOBBY_HA_TOKEN=world.booted.token)
    assert (done.code, "Note: The encoder could not be fetched" in done.out) == (0, True), done
    assert (owner(house), owner(home / "dobby")) == (USER, USER)


def test_a_lock_that_is_a_link_never_gives_away_what_it_points_at(home, tmp_path):
    (roots := tmp_path / "roots").touch()
    (home / "daemon.lock").symlink_to(roots)
    with DataFolder(home).claimed():
        assert owner(roots) == (0, 0)


async def test_the_unit_runs_as_whoever_owns_the_data_folder(home):
    os.chown(home, pwd.getpwnam("nobody").pw_uid, -1)
    (home / "house.yaml").write_text(json.dumps(demo_house()))
    assert "User=nobody\n" in (await dobby("service", "--data", home)).out


def test_sudo_means_the_users_own_house_unless_root_has_one(home, tmp_path, monkeypatch):
    (theirs := home / ".local/share/dobby").mkdir(parents=True)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("SUDO_USER", "pat")
    monkeypatch.setattr(
        pwd, "getpwnam", lambda name: pwd.struct_passwd((name, "", *USER, "", str(home), ""))
    )
    assert DataFolder.default().path == theirs
    Path(tmp_path, "dobby").mkdir()
    assert DataFolder.default().path == tmp_path / "dobby"
