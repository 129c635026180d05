"""The bytes that PostgreSQL sends to the disk in a whole day of a busy house, on a quick clock.

Dobby's own writer decides when to commit. What the kernel and PostgreSQL would do by the real clock
is done here by the quick one: the month's files are written out each half minute, and checkpoints
and vacuuming come as often as the server's settings say.
"""

import asyncio
import heapq
import os
import random
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from pathlib import Path

from dobby.record.connections import Connection, connect
from dobby.record.entries import Line, LineKind, Observation
from dobby.record.private import PrivateServer
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.wording import verbatim
from evals import size
from evals.bench import in_scratch, write_back

DAY, DAYS_BEFORE, WRITEBACK = 86400, 4, 30
URGENT = 0.1  # The share of other changes that cannot wait, such as a door's or a person's.
BEGINS = size.START + timedelta(DAYS_BEFORE)

_SETTING = "SELECT setting FROM pg_settings WHERE name = $1"
COUNTS = """SELECT pg_current_wal_lsn() - '0/0', wal_sync,
                    buffers_checkpoint + buffers_clean + buffers_backend
             FROM pg_stat_wal, pg_stat_bgwriter"""  # As PostgreSQL 14 to 16 name them.


def changes(device: str, step: int, shift: float, *, is_a_number: bool) -> Iterator[Observation]:
    dice = random.Random(device)
    for turn in range(DAY // step):
        yield Observation(
            device=device,
            field="temperature" if is_a_number else "occupancy",
            at=BEGINS + timedelta(seconds=step * (turn + shift) + dice.random()),
            value=dice.randrange(600, 700) / 10 if is_a_number else ("occupied", "clear")[turn % 2],
            unit="°F" if is_a_number else "",
            can_wait=is_a_number or shift >= URGENT,
        )


class QuickDay(Clock):
    """A clock on which the house's day passes whenever the writer sleeps."""

    def __init__(
        self, connection: Connection, files: list[Path], chores: Mapping[str, int]
    ) -> None:
        self.record: asyncio.Future[Record] = asyncio.Future()
        self.over = asyncio.Event()
        self._connection, self._files = connection, files
        self._chores = chores  # The seconds between two runs of each statement.
        self._second = 0
        series = (
            changes(f"living_room_{step}_{it}", step, it / count, is_a_number=is_a_number)
            for count, step, is_a_number in size.SERIES
            for it in range(count)
        )
        self._changes = heapq.merge(*series, key=lambda it: it.at)
        self._next = next(self._changes, None)

    def now(self) -> datetime:
        return BEGINS + timedelta(seconds=self._second)

    def steady(self) -> float:
        return self._second

    async def sleep(self, seconds: float, until: asyncio.Event | None = None) -> None:
        record, ends = await self.record, self._second + seconds
        while self._second < ends and not (until and until.is_set()):
            if self._second == DAY:
                self.over.set()
                await asyncio.Future()
            self._second += 1
            await self._pass_a_second(record)
        if until:
            until.set()  # As the real clock's timer does.

    async def _pass_a_second(self, record: Record) -> None:
        while self._next and self._next.at <= self.now():
            record.enqueue(self._next)
            self._next = next(self._changes, None)
        if self._second % (DAY // size.COMMANDS) == 0:  # One commit to accept, and one to confirm.
            await self._connection.execute(size.SOME_COMMANDS, self.now(), 1)
            record.enqueue(
                Observation(device="reading_lamp", field="brightness", at=self.now(), value=40),
                Line(at=self.now(), kind=LineKind.OUTCOME, text=verbatim("Confirmed.")),
            )
        for statement, every in self._chores.items():
            if self._second % every == 0:
                await self._connection.execute(statement)
        if self._second % WRITEBACK == 0:
            self._write_back()

    def _write_back(self) -> None:
        """The kernel counts a page once while it waits, however often it is changed."""
        for path in self._files:
            os.fdatasync(descriptor := os.open(path, os.O_RDONLY))
            os.close(descriptor)


async def chores_of(connection: Connection) -> dict[str, int]:
    async def setting(name: str) -> float:
        return float(await connection.fetchval(_SETTING, name))

    a_day = sum(count * DAY // step for count, step, _ in size.SERIES)
    rows = await setting("autovacuum_vacuum_insert_threshold")
    rows += await setting("autovacuum_vacuum_insert_scale_factor") * a_day * DAYS_BEFORE
    return {
        "VACUUM observed": int(DAY * rows / a_day),
        "CHECKPOINT": int(await setting("checkpoint_timeout")),
    }


async def counts(connection: Connection, folder: Path) -> list[float]:
    written = await size.written_so_far(connection, folder)
    ((logged, syncs, pages),) = await connection.fetch(COUNTS)
    return [written / 1e6, float(logged) / 1e6, syncs, pages * 8192 / 1e6]


async def main(folder: Path) -> None:
    async with PrivateServer(folder / "postgres").in_use() as server:
        await size.prepare(connection := await connect(server))
        await connection.execute("SELECT make_observed_month($1, $2)", BEGINS.year, BEGINS.month)
        for day in range(DAYS_BEFORE):
            await connection.execute(size.A_DAY_OBSERVED, size.START + timedelta(day))
        await connection.execute("VACUUM ANALYZE")
        busy = "SELECT pg_relation_filepath(oid) FROM pg_class WHERE relname LIKE 'observed_2%'"
        files = [folder / "postgres" / row[0] for row in await connection.fetch(busy)]
        clock = QuickDay(connection, files, await chores_of(connection))
        async with Record.open(server, clock) as record:
            before = await counts(connection, folder)
            write_back(folder / "postgres")
            clock.record.set_result(record)
            await clock.over.wait()
            await record.flush()
            await connection.execute("VACUUM observed")
            after = await counts(connection, folder)
        count = await connection.fetchval("SELECT count(*) FROM observed WHERE at >= $1", BEGINS)
        await connection.close()
    written, logged, syncs, pages = (new - old for old, new in zip(before, after, strict=True))
    print(
        f"{count:,} observations wrote {written:.0f} MB. PostgreSQL counted {logged:.0f} MB of log,"
        f" synced {syncs:,} times, and {pages:.0f} MB of pages."
    )


if __name__ == "__main__":
    in_scratch(main)
