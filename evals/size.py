"""A year of a busy house, written and folded a day at a time, and the most disk that it took."""

import asyncio
import statistics
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dobby.record import backups, folding
from dobby.record.connections import Connection, connect, migrate
from dobby.record.private import PrivateServer
from evals.bench import bytes_written, in_scratch, postgres_in

START = datetime(2026, 1, 1, tzinfo=UTC)
# How many fields, the seconds between one's changes, and whether it is a number.
SERIES = ((100, 60, True), (4, 10, True), (250, 4320, False))
COMMANDS = 200  # A day, each with its message, reply and outcome line.

_SIZE = "SELECT pg_database_size(current_database())"
A_DAY_OBSERVED = """
    INSERT INTO observed (at, device, field, number, word, unit, assumed, cause)
    SELECT $1::timestamptz + (step * (n + shift)) * interval '1 second' AS at, device,
           CASE WHEN is_a_number THEN 'temperature' ELSE 'occupancy' END,
           CASE WHEN is_a_number THEN round(600 + 100 * random()) / 10 END,
           CASE WHEN NOT is_a_number THEN (ARRAY['occupied', 'clear'])[1 + n % 2] END,
           CASE WHEN is_a_number THEN '°F' ELSE '' END, false, 'outside'
    FROM series, generate_series(0, 86400 / step - 1) n ORDER BY at"""
SOME_COMMANDS = """
    WITH asked AS (
        INSERT INTO intended
        SELECT id, at, at, 'alex', 'Alex', 'phrases', true, 'message', id, id, 'reading_lamp',
               'set_brightness', '{"brightness": 40}'
        FROM (SELECT gen_random_uuid() AS id, $1::timestamptz + n * interval '7 minutes' AS at
              FROM generate_series(1, $2) n) it RETURNING id, at),
    accepted AS (
        INSERT INTO accepted
        SELECT id, at, 'Setting the reading lamp to 40%',
               '{"entity": "light.reading_lamp", "service": "turn_on",
                 "data": {"brightness_pct": 40}}',
               '{"values": {"power": "on", "brightness": 40}, "tolerance": 1, "within": 10,
                 "verifiable": true, "under_way": {}, "failed": {}, "means": ""}',
               '{"power": "on", "brightness": 80, "colour": "warm white"}', 'F' FROM asked),
    ended AS (
        INSERT INTO outcomes (command, outcome, at, reason, observed_at)
        SELECT id, 'confirmed', at, 'the reading lamp is on, at 40%.', at FROM asked)
    INSERT INTO thread (key, at, kind, author, speaker, text, devices, commands, detail)
    SELECT gen_random_uuid(), at, kind, 'alex', 'Dobby', 'Setting the reading lamp to 40 percent.',
           '{reading_lamp}', ARRAY[id],
           '{"via": "phrases", "refused": false, "partly": false, "cards": [], "undoable": true}'
    FROM asked, unnest(ARRAY['message', 'reply', 'outcome']) kind"""


async def prepare(connection: Connection) -> None:
    await migrate(connection)
    await connection.execute(
        "CREATE TEMPORARY TABLE series (device text, step int, is_a_number boolean, shift float)"
    )
    rows = [
        (f"living_room_{step}_{it}", step, is_a_number, it / count)
        for count, step, is_a_number in SERIES
        for it in range(count)
    ]
    await connection.copy_records_to_table("series", records=rows)


async def written_so_far(connection: Connection, folder: Path) -> int:
    await connection.execute("CHECKPOINT")
    await asyncio.sleep(0.1)  # For a connection that has just closed to be counted to the server.
    return bytes_written(postgres_in(folder))


async def main(folder: Path) -> None:
    days = int(sys.argv[1]) if sys.argv[1:] else 365
    async with PrivateServer(folder / "postgres").in_use() as server:
        await prepare(connection := await connect(server))
        sizes, folds, wear, written, briefly = [], [], [], 0, 0
        for day in (START + timedelta(it) for it in range(days)):
            await connection.execute("SELECT make_observed_month($1, $2)", day.year, day.month)
            written += int((await connection.execute(A_DAY_OBSERVED, day)).split()[-1])
            await connection.execute(SOME_COMMANDS, day, COMMANDS)
            await connection.execute(f"VACUUM observed_{day:%Y_%m}")  # evals.wear_day counts this.
            sizes.append(await connection.fetchval(_SIZE))
            before, began = await written_so_far(connection, folder), time.perf_counter()
            night = asyncio.create_task(folding.fold(server, day + timedelta(days=1, hours=3)))
            while not (await asyncio.wait([night], timeout=0.2))[0]:
                briefly = max(briefly, await connection.fetchval(_SIZE))
            night.result()
            folds.append(time.perf_counter() - began)
            wear.append(await written_so_far(connection, folder) - before)
            cost = f"{folds[-1]:.1f} s and {wear[-1] / 1e6:.0f} MB to fold"
            print(f"{day:%F} {sizes[-1] / 1e6:.0f} MB, {cost}", file=sys.stderr)
        log = await connection.fetchval("SELECT sum(size) FROM pg_ls_waldir()")
        for is_small, name in ((False, "by hand"), (True, "each night")):
            backup, began = folder / "backup.zip", time.process_time()
            await backups.make(server, folder / "house.yaml", backup, is_small=is_small)
            megabytes, seconds = backup.stat().st_size / 1e6, time.process_time() - began
            print(f"A backup {name} is {megabytes:.0f} MB, and takes {seconds:.0f} CPU seconds.")
        await connection.close()
    print(
        f"{written:,} observations and {COMMANDS * days:,} commands in {days} days.\n"
        f"The record took at most {max(sizes) / 1e6:.0f} MB, and ended at {sizes[-1] / 1e6:.0f} MB,"
        f" with {log / 1_000_000:.0f} MB of PostgreSQL's log beside it."
        f" While a month was rewritten it took {briefly / 1e6:.0f} MB.\n"
        f"A night's folding took"
        f" {statistics.median(folds[31:]):.1f} s, and at most {max(folds):.1f} s."
        f" It wrote {statistics.mean(wear[31:]) / 1e6:.0f} MB a night on average."
    )


if __name__ == "__main__":
    in_scratch(main)
