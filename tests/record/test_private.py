import os
import signal

import asyncpg
import psutil

from dobby.record.private import PrivateServer
from tests.rig.house import eventually


def postmaster(folder):
    return int((folder / "postmaster.pid").read_text().split()[0])


async def ask(server, sql):
    connection = await asyncpg.connect(**await server.address())
    try:
        return await connection.fetchval(sql)
    finally:
        await connection.close()


async def test_it_runs_from_a_deep_private_folder_and_the_last_user_stops_it(tmp_path):
    folder = tmp_path / ("a folder with a very long name " * 5) / "postgres"
    folder.parent.mkdir(mode=0o700)
    async with PrivateServer(folder).in_use() as first:
        pid = postmaster(folder)
        async with PrivateServer(folder).in_use() as second:
            assert await ask(second, "SHOW listen_addresses") == ""
        assert await ask(first, "SHOW fsync") == "on"
        assert postmaster(folder) == pid
    assert not psutil.pid_exists(pid)
    assert folder.parent.stat().st_mode & 0o777 == 0o700


async def test_a_killed_server_is_started_again_with_its_data(tmp_path):
    async with PrivateServer(tmp_path / "postgres").in_use() as server:
        await ask(server, "CREATE TABLE kept AS SELECT 7 AS number")
        family = psutil.Process(postmaster(tmp_path / "postgres"))
        children = family.children()
        os.kill(family.pid, signal.SIGKILL)
        await eventually(lambda: not any(map(alive, [family, *children])))
        assert await ask(server, "SELECT number FROM kept") == 7


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
