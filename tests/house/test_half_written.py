"""A house file that is being written, or was cut off, signs nobody out and shows nothing."""

import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dobby.host.folders import DataFolder
from dobby.house import saves
from dobby.house.house_file import HouseFile
from dobby.house.parsing import BadHouse, parse_house
from dobby.house.truncation import why_cut_off
from tests.rig.house import eventually

START = b"home_assistant: {url: http://localhost}\n"
PEOPLE = b"""people:
  alex: {role: owner}
  robin:
    role: child
    until: 2099-01-01
"""
DEVICES = b"""devices:
  lamp: {type: light, entity: light.study}
  door:
    type: lock
    entity: lock.front_door
    hands_only: yes
    visible_to: [alex]
"""
WHOLE = START + PEOPLE + DEVICES
PUBLIC = WHOLE.partition(b"    visible_to")[0]


@pytest.fixture(autouse=True)
def briefly_quiet(monkeypatch):
    monkeypatch.setattr(saves, "QUIET", 0.05)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "house.yaml").write_bytes(WHOLE)
    return path


@pytest.mark.parametrize("old", [WHOLE, START + DEVICES + PEOPLE], ids=["devices", "people"])
@pytest.mark.parametrize("new", [WHOLE, START + DEVICES + PEOPLE], ids=["devices", "people"])
def test_no_cut_at_any_byte_passes_with_a_person_or_a_device_changed(old, new):
    whole, held = parse_house(old), 0
    for length in range(len(new)):
        try:
            half = parse_house(new[:length])
        except BadHouse:
            continue
        if why_cut_off(old, new[:length]):
            held += 1
        else:
            assert half.people == whole.people, new[:length]
            assert all(it == whole.devices[key] for key, it in half.devices.items()), new[:length]
            assert new != old or len(half.devices) >= len(whole.devices) - 1
    assert held > 5


@pytest.mark.parametrize(
    "new",
    [
        WHOLE.partition(b"  door:")[0],
        WHOLE.replace(b"    hands_only: yes\n", b""),
        WHOLE.replace(b"[alex]", b"robin"),
        WHOLE.rstrip(),
        WHOLE + b"mcp: yes",
        START + PEOPLE.partition(b"  robin")[0] + DEVICES,
        START + DEVICES + PEOPLE,
    ],
)
def test_an_ordinary_edit_is_not_taken_for_a_cut(new):
    assert why_cut_off(WHOLE, new) is None


async def test_a_file_that_looks_cut_off_applies_once_it_is_saved_again(path):
    house_file = HouseFile(path)
    path.write_bytes(PUBLIC)
    await house_file.catch_up()
    assert "ends without devices.door.visible_to" in str(house_file.trouble)
    path.chmod(0o640)
    await house_file.catch_up()
    assert house_file.house.devices["door"].visible_to == ("alex",)
    os.utime(path, (1, 1))
    await house_file.catch_up()
    assert (house_file.trouble, house_file.house.devices["door"].visible_to) == (None, None)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who has a file open")
async def test_a_new_private_device_does_not_show_while_its_writer_pauses(path):
    house_file = HouseFile(path)
    with path.open("wb", buffering=0) as file:
        file.write(WHOLE + b"  safe:\n    type: lock\n    entity: lock.safe\n")
        await house_file.catch_up()
        assert "safe" not in house_file.house.devices
        file.write(b"    visible_to: [alex]\n")
    await house_file.catch_up()
    assert house_file.house.devices["safe"].visible_to == ("alex",)


async def test_a_save_whose_handler_hit_a_bug_is_applied_again(path):
    house_file, taken = HouseFile(path), []

    async def fails_once(house):
        taken.append(house.mcp)
        if len(taken) == 1:
            raise RuntimeError

    house_file.handlers.append(fails_once)
    path.write_bytes(b"mcp: yes\n" + WHOLE)
    with pytest.raises(RuntimeError):
        await house_file.catch_up()
    await house_file.catch_up()
    assert taken == [True, True]


async def test_a_cut_off_file_changes_nothing_even_across_a_restart(idle, tmp_path):
    async def child_sees():
        return [it["id"] for it in (await idle.get("/api/devices", token=child))["devices"]]

    data = DataFolder(tmp_path)
    idle.path.write_bytes(WHOLE)
    await idle.start(as_written=True, data=data)
    child = await idle.mint("robin")
    idle.path.write_bytes(WHOLE.partition(b"  robin")[0])
    await idle.hears("looks cut off")
    assert await child_sees() == ["lamp"]

    await idle.stop()
    await idle.start(as_written=True, data=data)
    assert await child_sees() == ["lamp"]
    assert sum("looks cut off" in line for line in await idle.thread()) == 2

    idle.path.write_bytes(WHOLE.replace(b"lamp:", b"desk:"))
    await idle.hears("in order again")
    assert await child_sees() == ["desk"]


async def test_an_edit_applies_while_no_thread_can_be_started(rig, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "_default_executor", ThreadPoolExecutor())
        patch.setattr(threading.Thread, "start", refuse)
        rig.write(devices={"downstairs": {"range": [60, 70]}})
        await eventually(lambda: rig.services.readings["downstairs"].unknown)
    await rig.advance(30)
    await rig.reads("downstairs")
    assert (await rig.try_tap("downstairs", "set_temperature", {"temperature": 72}))[0] == 422


@pytest.mark.parametrize(
    "text",
    [
        WHOLE + b"backups: {folder: ~no-such-user/x}\n",
        WHOLE.replace(b"localhost", b"localhost, ca_file: ~no-such-user/ca.pem"),
    ],
    ids=["backups", "ca_file"],
)
def test_a_path_in_the_home_of_a_user_who_does_not_exist_is_refused(text):
    with pytest.raises(BadHouse, match="this machine has no such user"):
        parse_house(text)
