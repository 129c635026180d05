import shutil

import asyncpg

from dobby.host.folders import shipped
from dobby.record import connections


async def test_a_record_from_before_schedules_opens_whole(idle, postgres, monkeypatch, tmp_path):
    (address, admin), older = postgres, tmp_path / "migrations"
    older.mkdir()
    for migration in shipped("migrations").glob("000[12]_*"):
        shutil.copy(migration, older)
    await admin.execute("CREATE DATABASE older")
    connection = await asyncpg.connect(**address | {"database": "older"})
    with monkeypatch.context() as patch:
        patch.setattr(connections, "shipped", lambda _name: older)
        await connections.migrate(connection)
    assert await connection.fetchval("SELECT to_regclass('schedules')") is None
    await connection.execute(
        """INSERT INTO thread (key, at, kind, speaker, text, devices, commands, detail)
           VALUES (gen_random_uuid(), now(), 'message', 'Alex', 'from before', '{}', '{}', '{}')"""
    )
    await connection.close()
    idle.database.url = idle.database.url.replace(idle.database.database, "older")
    rig = await idle.start()
    await rig.say("turn on the fan in an hour")
    assert (await rig.thread())[0] == "from before"
    assert len((await rig.get("/api/schedules"))["schedules"]) == 1
