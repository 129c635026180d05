"""An empty record for each test. Emptying one is several times quicker than making one."""

import itertools
from contextlib import asynccontextmanager
from types import SimpleNamespace

import asyncpg

_OTHERS = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
             WHERE datname = current_database() AND pid <> pg_backend_pid()"""
# TRUNCATE, since after a DELETE the rows of a table would not come back in the order written.
_EMPTY = """DO $$
DECLARE
    months text := (SELECT string_agg(oid::regclass::text, ',') FROM pg_class
                    WHERE relkind = 'r' AND relispartition);
    used text := (SELECT string_agg(oid::regclass::text, ',') FROM pg_class
                  WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
                  AND NOT relispartition AND relname !~ '^_pogo' AND pg_relation_size(oid) > 0);
BEGIN
    IF months IS NOT NULL THEN EXECUTE 'DROP TABLE ' || months; END IF;
    IF used IS NOT NULL THEN EXECUTE 'TRUNCATE ' || used || ' CASCADE'; END IF;
    PERFORM setval(oid::regclass, 1, false) FROM pg_class WHERE relkind = 'S';
END $$"""
_SHAPE = """SELECT
    ARRAY(SELECT (relname, relnatts, relchecks)::text FROM pg_class
          WHERE relnamespace = 'public'::regnamespace ORDER BY 1),
    ARRAY(SELECT (tgname, tgenabled)::text FROM pg_trigger ORDER BY 1),
    ARRAY(SELECT migration_id FROM _pogo_migration ORDER BY 1)"""
_FIRST_OID_OF_A_USER = 16384


def remember_built_in_types(monkeypatch):
    """asyncpg asks each new connection what `uuid[]` is, which is a fifth of the server's work."""
    introspect, answers = asyncpg.Connection._introspect_types, {}

    async def remembered(connection, oids, timeout):
        if max(key := frozenset(oids)) >= _FIRST_OID_OF_A_USER:
            return await introspect(connection, oids, timeout)
        if key not in answers:
            types, statement = await introspect(connection, oids, timeout)
            answers[key] = types, SimpleNamespace(name=statement.name)
        return answers[key]

    monkeypatch.setattr(asyncpg.Connection, "_introspect_types", remembered)


class Databases:
    """Lends out a copy of the database `blank`. One whose shape a test changed is dropped."""

    def __init__(self, address, admin):
        self._address, self._admin = address, admin
        self._numbers = itertools.count()
        self._name = self._shape = None
        self.connection = None  # To the one that is lent, and not through a relay.

    @asynccontextmanager
    async def lent(self):
        """The name of an empty database."""
        if not self.connection:
            await self._make()
        try:
            yield self._name
        finally:
            await self._take_back()

    async def aclose(self):
        if self.connection:
            await self.connection.close()

    async def _make(self):
        self._name = f"test_{next(self._numbers)}"
        await self._admin.execute(f"CREATE DATABASE {self._name} TEMPLATE blank")
        self.connection = await asyncpg.connect(**self._address | {"database": self._name})
        self._shape = await self.connection.fetchrow(_SHAPE)

    async def _take_back(self):
        connection, self.connection = self.connection, None
        if not connection.is_closed():
            await connection.reset()
            while await connection.fetch(_OTHERS):
                await connection.execute("SELECT pg_sleep(0.001)")
            await connection.execute(_EMPTY)
            if await connection.fetchrow(_SHAPE) == self._shape:
                self.connection = connection
                return
        await connection.close()
        await self._admin.execute(f"DROP DATABASE {self._name} WITH (FORCE)")
