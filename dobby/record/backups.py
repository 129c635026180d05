"""A backup: one zip of the house file and every table as COPY text, from one snapshot.

It needs none of PostgreSQL's programs and holds no schema, so any major can take it back. The
migrations that it names make the tables, which are then brought up to date like any others.
"""

import asyncio
import logging
import lzma
import os
import re
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel

from dobby.host.folders import DataFolder, shipped
from dobby.host.ownership import inherit_owner
from dobby.record import connections
from dobby.record.connections import LOST, Connection, Server, why_lost
from dobby.values.failures import Failure
from dobby.wording import say

_FORMAT = 1
_ABANDONED_AFTER = 3600
_MANIFEST, _HOUSE, _KNOWLEDGE = "manifest.json", "house.yaml", "from-home-assistant.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, RuntimeError)

log = logging.getLogger(__name__)


class Manifest(BaseModel):
    """What a backup holds, and which Dobby wrote it."""

    format: int
    dobby: str
    at: datetime
    migrations: list[str]
    columns: dict[str, list[str]]  # By table.
    months: list[tuple[int, int]]  # Those that have observations.


@dataclass(frozen=True)
class Backup:
    """A backup file that has been read and found whole."""

    path: Path
    manifest: Manifest
    house: bytes | None
    knowledge: bytes | None  # What a house that follows Home Assistant last learnt from it.


async def make(
    server: Server,
    house: Path,
    target: Path,
    *,
    knowledge: Path | None = None,
    hand_over: bool = True,
    is_small: bool = False,
) -> None:
    connection = await connections.connect(server, "dobby backup")
    try:
        await write(
            connection, house, target, knowledge=knowledge, hand_over=hand_over, is_small=is_small
        )
    finally:
        connection.terminate()


async def before_upgrade(data: DataFolder, house: Path, connection: Connection) -> None:
    """Back up before a migration. If this fails, the migration does not run."""
    target = data.backups / f"before-upgrade-{stamp()}.zip"
    await write(connection, house, target, knowledge=data.knowledge)
    log.info("Backed the record up to %s before upgrading it.", target)


def stamp() -> str:
    return f"{datetime.now(UTC).astimezone():%Y-%m-%d-%H%M%S}"


async def write(
    connection: Connection,
    house: Path,
    target: Path,
    *,
    knowledge: Path | None,
    hand_over: bool = True,
    is_small: bool = False,
) -> None:
    """Write a backup whole or not at all, readable only by its owner, without blocking the loop.

    With `hand_over`, a backup that root writes belongs to whoever owns its folder. One that
    `is_small` takes about half the space and over ten times the work to compress.
    """
    files = {_HOUSE: house} | ({_KNOWLEDGE: knowledge} if knowledge else {})
    try:
        draft = await asyncio.to_thread(_Draft, target, files, hand_over=hand_over)
        try:
            await _copy_out(connection, draft.archive, is_small=is_small)
            await asyncio.to_thread(draft.put_in_place)
        finally:
            await asyncio.to_thread(draft.clear_away)
    except LOST as error:
        why = (isinstance(error, OSError) and error.strerror) or why_lost(error)
        raise Failure(
            say("No backup could be written to {path}: {why}.", path=str(target), why=why)
        ) from None


class _Draft:
    def __init__(self, target: Path, files: Mapping[str, Path], *, hand_over: bool) -> None:
        self._target, folder = target, target.parent
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            inherit_owner(folder)
        for left in folder.glob(".dobby-*.part"):  # Left by a backup that was killed.
            with suppress(OSError):
                if left.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                    left.unlink()
        contents = {name: path.read_bytes() for name, path in files.items() if path.exists()}
        descriptor, self._path = tempfile.mkstemp(".part", ".dobby-", folder)
        if hand_over:
            inherit_owner(Path(self._path))
        self._file = os.fdopen(descriptor, "wb")
        self.archive = zipfile.ZipFile(self._file, "w", zipfile.ZIP_DEFLATED, compresslevel=3)
        for name, content in contents.items():
            self.archive.writestr(name, content)

    def put_in_place(self) -> None:
        self.archive.close()
        self._file.flush()
        os.fsync(self._file)
        Path(self._path).replace(self._target)
        folder = os.open(self._target.parent, os.O_RDONLY)
        with suppress(OSError):  # Not every file system can.
            os.fsync(folder)
        os.close(folder)

    def clear_away(self) -> None:
        for step in (self.archive.close, self._file.close, Path(self._path).unlink):
            with suppress(OSError, ValueError):
                step()


async def _copy_out(connection: Connection, archive: zipfile.ZipFile, *, is_small: bool) -> None:
    if is_small:  # The house file is in already, so any program can still unzip that.
        archive.compression, archive.compresslevel = zipfile.ZIP_BZIP2, 1
    async with connection.transaction(isolation="repeatable_read", readonly=True):
        await connection.execute("SET LOCAL DateStyle = ISO")
        if not (applied := sorted(await connections.applied(connection))):
            raise Failure(say("There is no record to back up yet."))
        connections.refuse_newer(applied)
        columns = {it: await _columns(connection, it) for it in _tables(applied)}
        for table, own in columns.items():
            entry, names = f"tables/{table}.copy", ", ".join(f'"{it}"' for it in own)
            output = await asyncio.to_thread(archive.open, entry, "w", force_zip64=True)
            try:
                await connection.copy_from_query(f"SELECT {names} FROM {table}", output=output)  # type: ignore[arg-type]
            finally:
                await asyncio.to_thread(output.close)
        months = await connection.fetch(
            "SELECT DISTINCT date_trunc('month', at AT TIME ZONE 'UTC') FROM observed"
        )
    manifest = Manifest(
        format=_FORMAT,
        dobby=version("dobby"),
        at=datetime.now(UTC),
        migrations=applied,
        columns=columns,
        months=[(it[0].year, it[0].month) for it in months],
    )
    await asyncio.to_thread(archive.writestr, _MANIFEST, manifest.model_dump_json(indent=1))


def read(path: Path) -> Backup:
    """Open a backup and check every part, so that damage is found before a restore."""
    with path.open("rb") as file:  # A file that cannot be opened is not a damaged one.
        try:
            archive = zipfile.ZipFile(file)
            if archive.testzip():
                raise _damaged(path)
            manifest = Manifest.model_validate_json(archive.read(_MANIFEST))
            files = {
                it: archive.read(it) for it in (_HOUSE, _KNOWLEDGE) if it in archive.namelist()
            }
        except (*_DAMAGE, OSError, ValueError):  # A wrong offset or method raises these two.
            raise _damaged(path) from None
    if manifest.format > _FORMAT or connections.are_newer(manifest.migrations):
        raise Failure(f"{path} was written by a newer Dobby. Upgrade Dobby to open it.")
    return Backup(path, manifest, files.get(_HOUSE), files.get(_KNOWLEDGE))


async def load(server: Server, backup: Backup) -> None:
    """Restore into a database that holds no record, in one transaction."""
    connection = await connections.connect(server, "dobby restore")
    try:
        if await connections.applied(connection):
            raise Failure(
                "The database at DOBBY_DATABASE_URL holds a record already. Name an empty one."
            )
        with _opened(backup.path) as archive, tempfile.TemporaryDirectory() as folder:
            for name in backup.manifest.migrations:
                Path(folder, f"{name}.sql").symlink_to(shipped("migrations") / f"{name}.sql")
            async with connection.transaction():
                await connections.apply(connection, Path(folder))
                await _copy_in(connection, archive, backup.manifest)
                await connections.migrate(connection)
        await connection.execute("ANALYZE")
    except LOST as error:
        raise Failure(f"{backup.path} could not be restored: {why_lost(error)}.") from None
    finally:
        connection.terminate()


async def _copy_in(connection: Connection, archive: zipfile.ZipFile, manifest: Manifest) -> None:
    for month in manifest.months:
        await connection.execute("SELECT make_observed_month($1, $2)", *month)
    # Even when disabled, a trigger on a statement's new rows would keep a copy of them all on disk.
    triggers = await connection.fetch(
        """SELECT tgname::text, pg_get_triggerdef(oid) FROM pg_trigger
           WHERE tgrelid = 'observed'::regclass AND tgnewtable IS NOT NULL"""
    )
    for name, _ in triggers:
        await connection.execute(f"DROP TRIGGER {name} ON observed")
    for table in _tables(manifest.migrations):
        with archive.open(f"tables/{table}.copy") as source:
            await connection.copy_to_table(table, source=source, columns=manifest.columns[table])  # type: ignore[arg-type]
        for column in await _columns(connection, table, counted=True):
            await connection.execute(
                f'SELECT setval(pg_get_serial_sequence($1, $2), max("{column}")) FROM {table}',
                table,
                column,
            )
    for _, definition in triggers:
        await connection.execute(definition)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except _DAMAGE:
        raise _damaged(path) from None


def _damaged(path: Path) -> Failure:
    return Failure(
        f"{path} is damaged, or is not one of Dobby's backups. Nothing was changed."
        " Try an earlier backup."
    )


def _tables(migrations: Iterable[str]) -> list[str]:
    """Dobby's tables in the order they were made, so each follows those that it refers to."""
    texts = ((shipped("migrations") / f"{it}.sql").read_text() for it in sorted(migrations))
    return [table for it in texts for table in re.findall(r"(?m)^CREATE TABLE (\w+)", it)]


async def _columns(connection: Connection, table: str, *, counted: bool = False) -> list[str]:
    rows = await connection.fetch(
        """SELECT attname FROM pg_attribute
           WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped
             AND (attidentity <> '' OR NOT $2) ORDER BY attnum""",
        table,
        counted,
    )
    return [it[0] for it in rows]
