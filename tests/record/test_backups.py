import json
import shutil
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import AsyncMock

import asyncpg
import pytest

from dobby.host.folders import DataFolder, shipped
from dobby.house.knowledge import Knowledge, KnownPlace, RoomHold
from dobby.record import backups, connections, private
from dobby.record.connections import OwnServer
from dobby.record.private import PrivateServer
from dobby.values.failures import Failure
from tests.rig.house import eventually
from tests.rig.model import calls
from tests.rig.process import dobby

STORED = sorted(Path(__file__).with_name("stored").glob("*.zip"))
WITH_FOLDED_DAYS = Path(__file__).with_name("stored") / "0007.zip"


async def live_a_little(rig, model):
    await rig.done("turn on the kitchen light")
    for text in (
        "turn on the fan every day at 7am",
        "tell me if the patio door is open for 10 minutes",
        "yes",
        "remember that a\\b is “naïve”",
        "when I say おやすみ, turn on the floor lamp",
        "wake me at 6:30 on weekdays",
        "remind me to water the ferns every Sunday at 9 am",
    ):
        await rig.say(text)
    assert (await rig.send("PUT", "/api/favourites/floor_lamp"))[0] == 200
    model.script = [calls(("light_turn_on", {"device": "floor_lamp"}))]
    await rig.say("make it\tcosy\n\\.")


async def contents(connection):
    tables = await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return {
        name: sorted(it[0] for it in await connection.fetch(f"SELECT t::text FROM {name} t"))
        for (name,) in tables
        if not name.startswith("_pogo")
    }


@pytest.fixture
async def empty(postgres, database):
    """A database with no tables: a connection to it, and its address."""
    (address, admin), name = postgres, f"{database.database}_empty"
    await admin.execute(f"CREATE DATABASE {name}")
    connection = await asyncpg.connect(**address | {"database": name})
    yield connection, database.url.replace(database.database, name)
    await connection.close()
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


async def test_a_round_trip_keeps_every_row_and_the_house_goes_on(idle, model, empty, tmp_path):
    rig = await idle.start(model=model.settings("propose"))
    await live_a_little(rig, model)
    thread, token = await rig.thread(), rig.token
    await rig.stop()
    await backups.make(OwnServer(rig.database.url), rig.path, zipped := tmp_path / "one.zip")
    assert zipped.stat().st_mode & 0o777 == 0o600
    await backups.load(OwnServer(empty[1]), backups.read(zipped))
    assert await contents(empty[0]) == await contents(rig.sql)
    with pytest.raises(Failure, match="holds a record already"):
        await backups.load(OwnServer(empty[1]), backups.read(zipped))

    rig.database.url = empty[1]
    await rig.start()
    assert await rig.proceed((await rig.proposals(token=token))[-1]) == 200
    await rig.reads("floor_lamp", power="on")
    assert (await rig.thread())[: len(thread)] == thread
    await rig.stop()


@pytest.mark.parametrize("path", STORED, ids=lambda it: it.stem)
async def test_a_stored_backup_opens_whole(idle, empty, path):
    backup = backups.read(path)
    await backups.load(OwnServer(empty[1]), backup)
    idle.database.url = empty[1]
    rig = await idle.start()
    assert "Confirmed: the kitchen light is on." in await rig.thread()
    for kind in ("schedules", "watches", "facts"):
        assert len((await rig.get(f"/api/{kind}"))[kind]) == 1
    phrases = [it["text"] for it in (await rig.get("/api/phrases"))["phrases"]]
    assert phrases == (["おやすみ"] if path.stem >= "0010" else [])
    for kind in ("timers", "reminders"):
        assert len((await rig.get(f"/api/{kind}"))[kind]) == (path.stem >= "0011")
    (run,) = await rig.services.gateway.runs.newest(5)
    assert run.about.startswith("make it")
    rig.path.write_bytes(backup.house)
    await rig.services.house_file.catch_up()
    assert rig.services.house_file.trouble is None
    await rig.stop()


async def test_a_record_outlives_the_major_that_made_it(tmp_path, monkeypatch):
    own, data = await private.find_programs(None), DataFolder(tmp_path)
    lost = 16 if private._major_of(own / "postgres") == 17 else 17
    programs = await private.find_programs(lost)
    with monkeypatch.context() as patch:
        patch.setattr(private, "find_programs", AsyncMock(return_value=programs))
        async with PrivateServer(data.postgres).in_use() as server:
            await backups.load(server, backups.read(WITH_FOLDED_DAYS))
            await backups.make(server, data.house, zipped := tmp_path / "last-night.zip")
            before = await contents(old := await connections.connect(server))
            await old.close()
    assert "Restored" in (await dobby("restore", zipped, "--data", tmp_path, "--replace")).out
    async with PrivateServer(data.postgres).in_use() as server:
        new = await connections.connect(server)
        assert new.get_server_version().major != lost
        assert await contents(new) == before
        await new.close()
    assert len(before["folded"]) == 2


async def test_a_move_to_a_new_machine_never_opens_the_record_that_it_replaces(rig, tmp_path):
    await rig.say("hello from the old machine")
    (tmp_path / "environment").write_text(f"DOBBY_DATABASE_URL={rig.database.url}\n")
    assert "not a folder" in (await dobby("backup", tmp_path / "unmounted", "--data", tmp_path)).err
    zipped = (await dobby("backup", "--data", tmp_path)).out.strip()
    (new := tmp_path / "new/postgres").mkdir(parents=True)
    (new / "PG_VERSION").write_text("9")  # Nothing here could open it.
    restore = ("restore", zipped, "--data", new.parent)
    assert "Add --replace" in (await dobby(*restore)).err
    assert "Restored" in (await dobby(*restore, "--replace")).out
    assert (new.parent / "house.yaml").read_bytes() == rig.path.read_bytes()
    assert [it.read_text() for it in new.parent.glob("postgres-before-*/PG_VERSION")] == ["9"]
    async with (
        PrivateServer(new).in_use() as server,
        connections.open_for_command(server) as queries,
    ):
        assert await queries.row("SELECT FROM thread WHERE text LIKE '%old machine'") is not None


async def test_a_damaged_or_newer_backup_is_refused_and_leaves_nothing(empty, tmp_path):
    with zipfile.ZipFile(STORED[-1]) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    newer = json.loads(parts["manifest.json"]) | {"migrations": ["9999_later"]}
    for change, why in [
        ({"manifest.json": json.dumps(newer)}, "newer Dobby"),
        ({"manifest.json": "{"}, "damaged"),
        ({"tables/facts.copy": "nonsense"}, "could not be restored"),
    ]:
        with zipfile.ZipFile(path := tmp_path / "bad.zip", "w") as archive:
            for name, content in (parts | change).items():
                archive.writestr(name, content)
        with pytest.raises(Failure, match=why):
            await backups.load(OwnServer(empty[1]), backups.read(path))
        assert await contents(empty[0]) == {}


async def test_an_upgrade_waits_for_a_backup(empty, tmp_path, monkeypatch):
    older, data = tmp_path / "migrations", DataFolder(tmp_path)
    shutil.copytree(
        shipped("migrations"), older, ignore=shutil.ignore_patterns("000[4-9]*", "00[1-9]*")
    )
    await connections.apply(empty[0], older)
    monkeypatch.setenv("DOBBY_DATABASE_URL", empty[1])

    async def open_it():
        async with (
            private.database_server(data, data.house) as server,
            connections.open_for_command(server),
        ):
            pass

    data.backups.write_text("In the way.")
    with pytest.raises(Failure, match="No backup could be written"):
        await open_it()
    assert len(await connections.applied(empty[0])) == 3
    data.backups.unlink()
    await open_it()
    (made,) = data.backups.iterdir()
    assert (
        len(backups.read(made).manifest.migrations) == 3 < len(await connections.applied(empty[0]))
    )


async def test_nightly_backups_are_rotated_and_a_failure_is_told(idle, tmp_path):
    data = DataFolder(tmp_path)
    data.backups.mkdir()
    for name in ("nightly-2001-01-01", "nightly-2001-01-02", "dobby-by-hand"):
        (data.backups / f"{name}.zip").touch()
    rig = await idle.start(data=data, backups={"keep": 2})
    await rig.advance(901)
    await eventually(lambda: not (data.backups / "nightly-2001-01-01.zip").exists())
    by_hand, kept, newest = sorted(data.backups.iterdir())
    assert (by_hand.stem, kept.stem) == ("dobby-by-hand", "nightly-2001-01-02")
    assert backups.read(newest).house == rig.path.read_bytes()
    await rig.reload(backups={"folder": "unmounted"})

    async def is_told():  # The first round may still be folding, and so not yet asleep.
        await rig.advance(901)
        return "The nightly backup failed. There is no folder" in " ".join(await rig.thread())

    await eventually(is_told)


async def test_a_copy_of_a_running_folder_never_stops_the_original(tmp_path):
    async with PrivateServer(tmp_path / "postgres").in_use():
        (copy := tmp_path / "copy/postgres").mkdir(parents=True)
        shutil.copy(tmp_path / "postgres/postmaster.pid", copy)
        await PrivateServer(copy).stop_alone()
        with pytest.raises(Failure, match="a copy of a record that is running"):
            await PrivateServer(copy).address()
        assert (tmp_path / "postgres/postmaster.pid").exists()


def test_any_damage_to_a_backup_is_found_on_reading_it_and_told_in_a_sentence(tmp_path):
    whole, path = STORED[-1].read_bytes(), tmp_path / "damaged.zip"
    with zipfile.ZipFile(STORED[-1]) as archive:
        parts = [archive.read(it) for it in archive.infolist()]
        directory = archive.start_dir
    ends = (*range(directory, directory + 60), *range(len(whole) - 90, len(whole)))
    for at in (*range(0, directory, 97), *ends):
        for byte in (0x0C, 0xFF):  # The first, as a compression method, means bzip2.
            path.write_bytes(whole[:at] + bytes([byte]) + whole[at + 1 :])
            try:
                backups.read(path)
            except Failure as failure:
                assert "is damaged" in str(failure)  # noqa: PT017
            else:  # It hit something that does not matter, such as a file's date.
                with zipfile.ZipFile(path) as archive:
                    assert [archive.read(it) for it in archive.infolist()] == parts


async def test_what_a_following_house_knows_moves_with_its_backup(tmp_path):
    old, new = DataFolder(tmp_path / "old"), DataFolder(tmp_path / "new")
    await dobby("restore", STORED[-1], "--data", old.path, "--house", old.house)
    hold = RoomHold(person="sam", since=datetime(2030, 1, 1, tzinfo=UTC), name="Den", area="a")
    known = Knowledge(areas={"a": KnownPlace(name="Den")}, room_holds=(hold,))
    known.save(old.knowledge)
    await dobby("backup", zipped := tmp_path / "move.zip", "--data", old.path)
    new.make()
    Knowledge().save(new.knowledge)
    await dobby("restore", zipped, "--data", new.path, "--house", new.house)
    assert Knowledge.load(new.knowledge) == known
    (aside,) = new.path.glob(f"{new.knowledge.name}.before-*")
    assert Knowledge.load(aside) == Knowledge()
