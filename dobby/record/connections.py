"""Reaching the database, whoever runs it, and bringing its tables up to date."""

import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias
from urllib.parse import urlsplit

import asyncpg

from dobby.host.folders import shipped
from dobby.values.failures import Failure

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:
    Connection = asyncpg.Connection

PATIENCE = 5.0
LOST = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_MIGRATING = 0xD0BB1

log = logging.getLogger(__name__)


class RecordDown(Failure):
    def __init__(self, why: object) -> None:
        self.why = str(why).partition("\n")[0].rstrip(".") or "it did not answer in time"
        super().__init__(f"Dobby's record (PostgreSQL) is out of reach: {self.why}.")


class Server(Protocol):
    async def address(self) -> dict[str, Any]:
        """Where to connect, having started the server if it is Dobby's to start."""


class OwnServer:
    """The household's own PostgreSQL, named by DOBBY_DATABASE_URL."""

    def __init__(self, url: str) -> None:
        self._url = url

    async def address(self) -> dict[str, Any]:
        if urlsplit(self._url).scheme not in ("postgres", "postgresql"):
            raise ValueError
        return {"dsn": self._url}


async def connect(server: Server, name: str = "dobby") -> Connection:
    try:
        connection: Connection = await asyncpg.connect(
            **await server.address(), timeout=PATIENCE, server_settings={"application_name": name}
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


async def migrate(connection: Connection) -> None:
    folder = shipped("migrations")
    known = {path.stem for path in folder.glob("*.sql")}
    try:
        await connection.execute("SELECT pg_advisory_lock($1)", _MIGRATING)
        applied = set()
        if await connection.fetchval("SELECT to_regclass('public._pogo_migration') IS NOT NULL"):
            rows = await connection.fetch("SELECT migration_id FROM public._pogo_migration")
            applied = {row["migration_id"] for row in rows}
        if applied - known:
            raise Failure("This record was written by a newer Dobby. Upgrade Dobby to open it.")
        if known - applied:
            await _apply(connection)
        await connection.execute("SELECT pg_advisory_unlock($1)", _MIGRATING)
    except LOST as error:
        raise RecordDown(error) from error


async def _apply(connection: Connection) -> None:
    from pogo_core.error import BadMigrationError  # Slow to import, and seldom needed.
    from pogo_core.util.migrate import apply

    quiet = log.getChild("migrations")
    quiet.setLevel(logging.ERROR)
    try:
        await apply(connection, shipped("migrations"), schema_name="public", logger=quiet)
    except BadMigrationError as error:
        raise Failure(f"The record's tables could not be made: {error.__cause__}.") from error


class Queries:
    """Connections for everything but the daemon's ordered writes."""

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    async def rows(self, sql: str, *arguments: object) -> list[asyncpg.Record]:
        try:
            async with self._pool.acquire(timeout=PATIENCE) as connection:
                try:
                    return await connection.fetch(sql, *arguments, timeout=PATIENCE)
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
async def visit(server: Server) -> AsyncIterator[Queries]:
    """Use the record from a command, whether or not a daemon is running on it."""
    connection = await connect(server)
    try:
        await migrate(connection)
    finally:
        connection.terminate()
    async with open_queries(server) as queries:
        yield queries
