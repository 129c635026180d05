"""Reaching the database, whoever runs it, and bringing its tables up to date."""

import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias
from urllib.parse import urlsplit

import asyncpg

from dobby.host.folders import shipped
from dobby.values.failures import Failure
from dobby.wording import Message, say, verbatim

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:
    Connection = asyncpg.Connection

PATIENCE = 5.0
LOST = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_MIGRATING = 0xD0BB1

log = logging.getLogger(__name__)


class _QuietlyClosing(Connection):
    """The pool closes an old connection in a task of its own, whose error nobody would collect."""

    async def close(self, *, timeout: float | None = None) -> None:  # noqa: ASYNC109
        with suppress(*LOST):
            await super().close(timeout=timeout)


class RecordDown(Failure):
    """PostgreSQL cannot be used. The cause is a clause, or the error that showed it."""

    def __init__(self, cause: Message | BaseException) -> None:
        self.cause = cause
        if isinstance(cause, Failure):
            text = say(
                "Dobby's record (PostgreSQL) is out of reach: {sentence}", sentence=cause.message
            )
        else:
            why = cause if isinstance(cause, Message) else why_lost(cause)
            text = say("Dobby's record (PostgreSQL) is out of reach: {why}.", why=why)
        super().__init__(text)


def why_lost(error: BaseException) -> Message:
    """PostgreSQL's or the system's own words for an error, as a clause."""
    return verbatim(str(error).partition("\n")[0].rstrip(".")) or say("it did not answer in time")


Safeguard: TypeAlias = Callable[[Connection], Awaitable[None]]


class Server(Protocol):
    """A PostgreSQL server: the private one, or the household's own."""

    safeguard: Safeguard | None  # Runs before any change to an existing record's tables.

    async def address(self) -> dict[str, Any]:
        """Where to connect, having started the server if it is Dobby's to start."""


class OwnServer:
    """The household's own PostgreSQL, named by DOBBY_DATABASE_URL."""

    def __init__(self, url: str, safeguard: Safeguard | None = None) -> None:
        self.safeguard = safeguard
        self._url = url

    async def address(self) -> dict[str, Any]:
        if urlsplit(self._url).scheme not in ("postgres", "postgresql"):
            raise ValueError
        return {"dsn": self._url}


async def connect(server: Server, name: str = "dobby") -> Connection:
    try:
        connection: Connection = await asyncpg.connect(
            **await server.address(),
            timeout=PATIENCE,
            server_settings={"application_name": name},
            connection_class=_QuietlyClosing,
        )
    except ValueError:  # Its text could quote the password.
        raise Failure(
            "DOBBY_DATABASE_URL is not a PostgreSQL address: write it as"
            " postgresql://USER:PASSWORD@HOST:5432/DATABASE."
        ) from None
    except LOST as error:
        raise RecordDown(error) from error
    try:
        await connection.set_type_codec(
            "jsonb", schema="pg_catalog", encoder=json.dumps, decoder=json.loads
        )
    except LOST as error:
        connection.terminate()
        raise RecordDown(error) from error
    return connection


async def applied(connection: Connection) -> set[str]:
    if not await connection.fetchval("SELECT to_regclass('public._pogo_migration') IS NOT NULL"):
        return set()
    return {
        it[0] for it in await connection.fetch("SELECT migration_id FROM public._pogo_migration")
    }


def _known() -> set[str]:
    return {path.stem for path in shipped("migrations").glob("*.sql")}


def are_newer(migrations: Iterable[str]) -> bool:
    """Whether any of these migrations is unknown to this Dobby."""
    return bool(set(migrations) - _known())


def refuse_newer(migrations: Iterable[str]) -> None:
    if are_newer(migrations):
        raise Failure(say("This record was written by a newer Dobby. Upgrade Dobby to open it."))


async def migrate(connection: Connection, safeguard: Safeguard | None = None) -> None:
    try:
        await connection.execute("SELECT pg_advisory_lock($1)", _MIGRATING)
        refuse_newer(done := await applied(connection))
        if _known() - done:
            if done and safeguard:
                await safeguard(connection)
            await apply(connection, shipped("migrations"))
        await connection.execute("SELECT pg_advisory_unlock($1)", _MIGRATING)
    except LOST as error:
        raise RecordDown(error) from error


async def apply(connection: Connection, folder: Path) -> None:
    from pogo_core.error import BadMigrationError  # Slow to import, and seldom needed.
    from pogo_core.util import migrate as pogo

    quiet = log.getChild("migrations")
    quiet.setLevel(logging.ERROR)
    try:
        await pogo.apply(connection, folder, schema_name="public", logger=quiet)
    except BadMigrationError as error:
        raise Failure(f"The record's tables could not be made: {error.__cause__}.") from error


class Queries:
    """Connections for everything but the daemon's ordered writes."""

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    async def rows(
        self, sql: str, *arguments: object, patience: float = PATIENCE
    ) -> list[asyncpg.Record]:
        try:
            async with self._pool.acquire(timeout=PATIENCE) as connection:
                try:
                    return await connection.fetch(sql, *arguments, timeout=patience)
                except TimeoutError:
                    connection.terminate()  # Or the pool would wait for it to answer a cancel.
                    raise
        except LOST as error:
            raise RecordDown(error) from error

    async def row(self, sql: str, *arguments: object) -> asyncpg.Record | None:
        return next(iter(await self.rows(sql, *arguments)), None)

    async def reconnect(self) -> None:
        await self._pool.expire_connections()


@asynccontextmanager
async def open_queries(server: Server) -> AsyncIterator[Queries]:
    async def connect_one(*_arguments: object, **_options: object) -> Connection:
        return await connect(server)

    async def nothing_to_reset(_connection: object) -> None:
        """Each use is one statement, so asyncpg's own reset would be a wasted round trip."""

    pool = await asyncpg.create_pool(
        min_size=0, max_size=4, connect=connect_one, reset=nothing_to_reset
    )
    try:
        yield Queries(pool)
    finally:
        pool.terminate()


@asynccontextmanager
async def open_for_command(server: Server) -> AsyncIterator[Queries]:
    """Use the record from a command, whether or not a daemon is running on it."""
    connection = await connect(server)
    try:
        await migrate(connection, server.safeguard)
    finally:
        connection.terminate()
    async with open_queries(server) as queries:
        yield queries


async def described(server: Server) -> tuple[str, int, bool]:
    """PostgreSQL's version, the record's size in bytes, and whether fsync is on."""
    connection = await connect(server)
    try:
        refuse_newer(await applied(connection))
        (row,) = await connection.fetch(
            """SELECT current_setting('server_version'), pg_database_size(current_database()),
                      current_setting('fsync')::boolean""",
            timeout=PATIENCE,
        )
    except LOST as error:
        raise RecordDown(error) from error
    finally:
        connection.terminate()
    return row[0].split()[0], row[1], row[2]
