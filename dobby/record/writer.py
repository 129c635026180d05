"""The daemon's one writing connection, which also holds the lock against a second daemon.

Since the lock and the writes share a connection, no write can happen without the lock.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from uuid import uuid4

import asyncpg

from dobby.record import lines, runs
from dobby.record.backlog import Backlog
from dobby.record.connections import (
    LOST,
    PATIENCE,
    Connection,
    Queries,
    RecordDown,
    Server,
    connect,
    migrate,
    open_queries,
)
from dobby.record.entries import Entry, Line, Observation, Stamp
from dobby.record.inserts import Unwritable, insertion
from dobby.values.clock import Clock, back_off
from dobby.values.failures import Failure
from dobby.values.locale import Moment
from dobby.values.loops import Loops
from dobby.values.periods import Period
from dobby.values.signals import Signal
from dobby.values.tasks import Tasks
from dobby.wording import say

BACKLOG = 50_000
_BATCH, _LARGEST_BATCH = 200, 2000  # A command may have to wait for one.
_DAEMON = 0xD0BB2
_LOOK_EVERY, _STAMP_EVERY = 5, 60
_IN_TRANSIT = timedelta(seconds=4)  # A sample may take so long to come through its actor.
_OUR_FAULT = (
    Unwritable,
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.ProgramLimitExceededError,  # Such as a key that is too long for its index.
)

log = logging.getLogger(__name__)


class Repeat(Exception):
    """An entry with the same idempotency key has been written before."""


class FateUnknown(RecordDown):
    """The connection was lost during a commit, which may or may not have happened."""


class Record:
    """The daemon's way to write: `commit` for what must be durable now, else `enqueue`."""

    def __init__(self, server: Server, queries: Queries, clock: Clock) -> None:
        self.queries = queries
        self.trouble: RecordDown | None = None
        self.away: Period | None = None  # Between the last run and this one.
        self.thread_grew: Signal[None] = Signal()
        self.health_changed: Signal[None] = Signal()
        self.address: Callable[[Line], Line] = lambda line: line  # Gives a line its audience.
        self._server = server
        self._clock = clock
        self._run = uuid4()
        self._connection: Connection | None = None
        self._lock = asyncio.Lock()
        self._backlog = Backlog(BACKLOG)
        self._has_lines = False  # In the backlog.
        self._is_due = False  # The backlog cannot wait for the stamp.
        self._work = asyncio.Event()
        self._in_doubt: tuple[Line, Callable[[Line], None]] | None = None
        self._months: set[tuple[int, int]] = set()

    async def commit(self, *entries: Entry, amend: Callable[[Line], None] | None = None) -> None:
        """Write now, durably, in one transaction, or raise. It is never tried again.

        If it raises and turns out to have happened, `amend` is given its last line, and what that
        enqueues is written before any new command.
        """
        if self._has_lines and not self.trouble and len(self._backlog) <= _BATCH:
            await self._write_some()  # So that the thread is in the order of events.
        async with self._lock:
            if self.trouble:
                raise RecordDown(self.trouble.cause)
            try:
                await self._write(self._addressed(entries), repeatable=False)
            except asyncpg.UniqueViolationError:
                raise Repeat from None
            except FateUnknown:
                if amend and (written := [it for it in entries if isinstance(it, Line)]):
                    self._in_doubt = written[-1], amend
                raise

    def enqueue(self, *entries: Entry) -> None:
        """Write soon, in one transaction and in order, waiting out any outage.

        What can wait goes with the next that cannot, or with the minute's stamp. Each commit
        writes a whole page of PostgreSQL's log, which wears an SD card out.
        """
        can_wait = all(isinstance(it, Observation) and it.can_wait for it in entries)
        if not can_wait:
            self._backlog.add(self._addressed(entries))
            self._has_lines |= any(isinstance(it, Line) for it in entries)
        elif entries:
            self._backlog.add(entries)
        if not can_wait or len(self._backlog) >= _BATCH:
            self._is_due = True
            self._work.set()

    async def flush(self) -> None:
        """Write all that has been enqueued so far. Later entries are not waited for."""
        so_far = self._backlog.added
        while await self._write_some() < so_far:
            pass

    def _addressed(self, entries: Sequence[Entry]) -> list[Entry]:
        return [self.address(entry) if isinstance(entry, Line) else entry for entry in entries]

    async def _write_some(self, stamp: Stamp | None = None, after: int = 0) -> int:
        """Write one batch, and return how many groups in all have left the backlog.

        If that comes to `after`, the stamp goes in the same commit.
        """
        async with self._lock:
            # On a slow disk, only larger commits can catch up.
            groups = self._backlog.take(min(max(_BATCH, len(self._backlog) // 4), _LARGEST_BATCH))
            taken = self._backlog.taken
            self._has_lines &= bool(self._backlog)
            stamps = [[stamp]] if stamp and taken >= after else []
            try:
                if groups or stamps:
                    await self._write_groups([*groups, *stamps])
            except BaseException:
                self._backlog.put_back(groups)
                raise
        return taken

    async def _write_groups(self, groups: Sequence[Sequence[Entry]]) -> None:
        entries = [entry for group in groups for entry in group]
        try:
            if all(isinstance(it, Observation | Stamp) for it in entries):
                # These are seldom repeats, and allowing for one logs a second record for each row.
                with suppress(asyncpg.UniqueViolationError):
                    return await self._write(entries, repeatable=False)
            await self._write(entries, repeatable=True)
        except _OUR_FAULT:
            # A bug, and it must neither dam what is behind it nor take its neighbours along.
            parts = groups if len(groups) > 1 else [[entry] for entry in groups[0]]
            if len(parts) == 1:
                log.exception("PostgreSQL will never take this, so it is dropped: %.500a", parts[0])
                return None
            for part in parts:
                await self._write_groups([part])

    async def _write(self, entries: Sequence[Entry], *, repeatable: bool) -> None:
        statement, arguments = insertion(entries, repeatable=repeatable)
        months = {(e.at.year, e.at.month) for e in entries if isinstance(e, Observation)}
        async with self._guarded() as connection:
            for month in months - self._months:
                await connection.execute("SELECT make_observed_month($1, $2)", *month)
                self._months.add(month)
            await connection.execute(statement, *arguments)
        if any(isinstance(entry, Line) for entry in entries):
            self.thread_grew.emit(None)

    @asynccontextmanager
    async def _guarded(self) -> AsyncIterator[Connection]:
        if (connection := self._connection) is None:
            raise RecordDown(self.trouble.cause if self.trouble else say("it is closed"))
        try:
            async with asyncio.timeout(PATIENCE):
                yield connection
        except _OUR_FAULT:
            raise
        except LOST as error:
            self._lose(RecordDown(error))
            raise FateUnknown(error) from error
        except BaseException:  # Nobody knows where the connection stands now.
            self._lose(RecordDown(say("a write was interrupted")))
            raise

    def _lose(self, trouble: RecordDown) -> None:
        self._hang_up()
        if self.trouble is None:
            log.warning("%s Commands are refused until it is back.", trouble)
        self.trouble = trouble
        self.health_changed.emit(None)
        self._work.set()

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.terminate()
            self._connection = None

    async def _connect(self) -> Connection:
        name = f"dobby {self._run}"
        connection = await connect(self._server, name)
        try:
            async with asyncio.timeout(PATIENCE):
                # The server may not have noticed yet that our last connection is dead.
                await connection.execute(
                    """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                       WHERE application_name = $1 AND pid <> pg_backend_pid()""",
                    name,
                )
                await connection.execute("SET lock_timeout = '2s'; SET synchronous_commit = on")
                await connection.execute("SELECT pg_advisory_lock($1)", _DAEMON)
                # Planning an insert afresh each time would take as long as running it.
                await connection.execute(
                    "RESET lock_timeout; SET plan_cache_mode = force_generic_plan"
                )
        except BaseException as error:
            connection.terminate()
            if isinstance(error, asyncpg.LockNotAvailableError):
                raise Failure(say("Another Dobby is already running on this record.")) from None
            if isinstance(error, LOST):
                raise RecordDown(error) from error
            raise
        connection.add_termination_listener(lambda _: self._work.set())
        self._connection = connection
        return connection

    async def _recover(self) -> None:
        failures = 0
        while self.trouble:
            try:
                await self._connect()
                await self.queries.reconnect()
                await self._settle_doubt()
                await self.flush()  # What was waiting goes in before any new command.
            except Failure as failure:
                self._lose(failure if isinstance(failure, RecordDown) else RecordDown(failure))
                await self._clock.sleep(back_off(failures, longest=5))
                failures += 1
            else:
                self.trouble = None
        log.info("The record is back.")
        self.health_changed.emit(None)
        self.thread_grew.emit(None)

    async def _settle_doubt(self) -> None:
        """The time tells this attempt from an earlier one under the same idempotency key."""
        if self._in_doubt:
            line, amend = self._in_doubt
            found = await lines.keyed(self.queries, line.key)
            self._in_doubt = None
            if found and found.at == line.at:
                amend(line)

    async def _stamp(self, at: datetime) -> None:
        """After a crash the gap starts here, so all that was seen by then goes in first."""
        so_far = self._backlog.added
        while await self._write_some(Stamp(self._run, at), after=so_far) < so_far:
            pass

    async def _ping(self) -> None:
        async with self._lock, self._guarded() as connection:
            await connection.execute("SELECT 1")

    async def _keep_writing(self) -> None:
        stamped = self._clock.moment()
        while True:
            await self._clock.sleep(_LOOK_EVERY, until=self._work)
            is_due, self._is_due = self._is_due, False
            self._work.clear()
            if self.trouble:
                await self._recover()
            with suppress(RecordDown):
                if _is_time_to_stamp(stamped, now := self._clock.moment()):
                    await self._stamp(now.at - _IN_TRANSIT)
                    stamped = now
                await (self.flush() if is_due and self._backlog else self._ping())

    @classmethod
    @asynccontextmanager
    async def open(
        cls, server: Server, clock: Clock, loops: Loops | None = None
    ) -> AsyncIterator["Record"]:
        async with open_queries(server) as queries:
            record, tasks = cls(server, queries, clock), Tasks()
            try:
                await migrate(await record._connect(), server.safeguard)
                async with record._guarded() as connection:
                    if last_stamp := await runs.last_stamp(connection):
                        clock.resume_after(last_stamp)
                    record.away = await runs.begin(connection, record._run, clock.now())
                tasks.start(
                    (loops or Loops(clock)).supervise("record_writer", record._keep_writing)
                )
                try:
                    yield record
                finally:
                    await record._finish(tasks)
            finally:
                record._hang_up()

    async def _finish(self, tasks: Tasks) -> None:
        async with self._lock:
            await tasks.cancel()
        # If these fail, the next run's gap starts at the last stamp, which covers what is lost.
        with suppress(RecordDown):
            await self._stamp(self._clock.now())


def _is_time_to_stamp(last: Moment, now: Moment) -> bool:
    """Each minute, and when the date has been set, since no gap can start in the future."""
    passed = now.steady - last.steady
    return passed >= _STAMP_EVERY or abs((now.at - last.at).total_seconds() - passed) > _LOOK_EVERY
