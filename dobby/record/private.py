"""The private PostgreSQL: a real server in the data folder, on a Unix socket only.

The daemon and the commands may use it at once. Each holds a shared lock meanwhile; the first in
starts the server, or adopts one that outlived a killed Dobby, and the last out stops it.
"""

import asyncio
import logging
import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    asynccontextmanager,
    contextmanager,
    nullcontext,
    suppress,
)
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from dobby.host.folders import DataFolder, programs_folder
from dobby.host.locks import one_at_a_time, open_lock, share, take_alone
from dobby.host.ownership import inherit_owner
from dobby.host.programs import fetched, run_to_end
from dobby.host.secrets import child_environment, database_url
from dobby.record import backups
from dobby.record.connections import OwnServer, RecordDown, Safeguard, Server
from dobby.values.failures import Failure
from dobby.wording import identifier, say

_OLDEST, _FETCHED = 14, 17
_LONGEST_SOCKET_FOLDER = 85  # A socket's whole path must fit in about 104 bytes.
_SOCKET_PREFIX = "dobby-postgres-"
_SETTINGS = (
    *("listen_addresses=", "max_connections=30", "shared_buffers=32MB", "jit=off"),
    # Each checkpoint writes every busy page twice, so they are few, for an SD card's sake.
    *("checkpoint_timeout=1d", "max_wal_size=256MB", "wal_compression=on"),
    # New rows are vacuumed while their pages are still in memory, or each would be written again.
    *("autovacuum_vacuum_insert_threshold=10000", "autovacuum_vacuum_insert_scale_factor=0"),
    *("wal_level=minimal", "max_wal_senders=0"),  # A month that is rewritten is not logged as well.
)

log = logging.getLogger(__name__)


def own_url(data: DataFolder) -> str | None:
    return None if data.is_demo else database_url()  # Pretend devices stay out of a real record.


def has_a_record(data: DataFolder) -> bool:
    return bool(data.postgres.exists() or own_url(data) or data.daemon())


def database_server(data: DataFolder, house: Path) -> AbstractAsyncContextManager[Server]:
    safeguard = partial(backups.before_upgrade, data, house)
    if url := own_url(data):
        return nullcontext(OwnServer(url, safeguard))
    data.make()
    return PrivateServer(data.postgres.resolve(), safeguard).in_use()


async def find_programs(major: int | None) -> Path:
    """The folder of PostgreSQL's programs. Only the major that made a data folder can open it."""
    on_path = [Path(found).resolve()] if (found := shutil.which("postgres")) else []
    installed = {}
    for program in [*on_path, *Path("/usr/lib/postgresql").glob("*/bin/postgres")]:
        if (version := await asyncio.to_thread(_major_of, program)) >= _OLDEST:
            installed[version] = program.parent
    major = major or max(installed, default=_FETCHED)
    if major in installed:
        return installed[major]
    prefix = programs_folder() / f"postgresql-{major}"
    await fetched(f"PostgreSQL {major}", f"postgresql {major}.*", prefix)
    return prefix / "bin"


def _major_of(program: Path) -> int:
    """The program's major version, or zero if PostgreSQL's user cannot run it."""
    try:
        said = subprocess.check_output(
            [program, "--version"], env=child_environment(), text=True, **_unprivileged(None)
        )
        return int(said.split()[2].partition(".")[0]) if program.with_name("initdb").exists() else 0
    except (OSError, subprocess.CalledProcessError, ValueError, IndexError):
        return 0


def _unprivileged(folder: Path | None) -> dict[str, Any]:
    """PostgreSQL refuses to run as root, so root lends it the house's owner or another user."""
    if os.geteuid() != 0:
        return {}
    for owner in (folder.stat(), folder.parent.stat()) if folder else ():
        if owner.st_uid != 0:
            return {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": [], "cwd": "/"}
    for name in ("dobby", "postgres", "nobody"):
        with suppress(KeyError):
            user = pwd.getpwnam(name)
            return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": [], "cwd": "/"}
    raise Failure(
        "PostgreSQL will not run as root: add a user named dobby, or run as another user."
    )


@contextmanager
def _handed_over(folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """The path by which PostgreSQL reaches its folder, and the options to start it with.

    Under root, its user may not be let through the folders above, such as /root. An inherited
    descriptor gets it there without opening those up to anyone.
    """
    if not (options := _unprivileged(folder)):
        yield str(folder), {}
        return
    if folder.stat().st_uid == 0:  # New, or copied here by root.
        for path in (folder, *folder.rglob("*")):
            os.lchown(path, options["user"], options["group"])
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{descriptor}", {**options, "pass_fds": [descriptor]}
    finally:
        os.close(descriptor)


def _look_at_the_lock(folder: Path) -> None:
    """PostgreSQL goes by the pid in it, which means nothing in another container."""
    try:
        pid, _, _, _, sockets, *_ = (lock := folder / "postmaster.pid").read_text().splitlines()
    except (FileNotFoundError, ValueError):
        return
    with socket.socket(socket.AF_UNIX) as probe, suppress(OSError):
        probe.connect(f"{sockets}/.s.PGSQL.5432")
        raise Failure(
            say(
                "{folder} is in use from another container, or is a copy of a record that is"
                " running. Use `docker compose exec`, or restore a backup.",
                folder=identifier(folder),
            )
        )
    with suppress(OSError):
        if Path(f"/proc/{pid}/comm").read_text().strip() != "postgres":  # It has been given again.
            lock.unlink()
            Path(sockets, ".s.PGSQL.5432.lock").unlink()


@dataclass(frozen=True)
class _Running:
    process: psutil.Process
    sockets: str
    ready: bool


class PrivateServer:
    """Starts, shares and stops the PostgreSQL server in one folder."""

    def __init__(self, folder: Path, safeguard: Safeguard | None = None) -> None:
        self.safeguard = safeguard
        self._folder = folder
        self._gate = folder.with_suffix(".gate")
        self._child: subprocess.Popen[bytes] | None = None

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator["PrivateServer"]:
        with open_lock(self._folder.with_suffix(".users")) as users:
            async with one_at_a_time(self._gate):
                share(users)
            try:
                await self.address()
                yield self
            finally:
                async with one_at_a_time(self._gate):
                    if take_alone(users):
                        await self._stop()
                    users.close()

    async def stop_alone(self) -> None:
        """Stop one that outlived a killed Dobby. None is started, so it may be of any major."""
        async with one_at_a_time(self._gate):
            with open_lock(self._folder.with_suffix(".users")) as users:
                if not take_alone(users):
                    raise Failure("Another of Dobby's commands is using the record. Try again.")
                await self._stop()

    async def address(self) -> dict[str, Any]:
        running = self._running()
        if not (running and running.ready):
            async with one_at_a_time(self._gate):
                running = await self._start()
        return {
            "host": running.sockets,
            "port": 5432,
            "user": "dobby",
            "database": "postgres",
            "ssl": False,
        }

    def _running(self) -> _Running | None:
        if self._child and self._child.poll() is not None:
            self._child = None
        try:
            lines = (self._folder / "postmaster.pid").read_text().splitlines()
            process = psutil.Process(int(lines[0]))
            # After a reboot, the pid in the file may be anyone's.
            if process.name() != "postgres" or process.status() == psutil.STATUS_ZOMBIE:
                return None
            if abs(process.create_time() - int(lines[2])) > 60 and not Path(lines[4]).is_dir():
                return None
            with suppress(OSError):
                if not self._folder.samefile(f"/proc/{process.pid}/cwd"):  # Ours is a copy.
                    return None
        except (FileNotFoundError, IndexError, ValueError, psutil.Error):
            return None
        ready = [line.strip() for line in lines[7:8]] == ["ready"]
        return _Running(process, "".join(lines[4:5]), ready)

    async def _start(self) -> _Running:
        if not self._running() and not self._child:
            await self._launch()
        for _ in range(6000):  # Recovery after a power cut can take minutes on a slow card.
            running = self._running()
            if running and running.ready:
                return running
            if not running and not self._child:
                break
            await asyncio.sleep(0.05)
        written = self._folder.with_suffix(".log")
        reasons = re.findall(r"(?:FATAL|PANIC): +(.+)", written.read_text(errors="replace"))
        why = reasons[-1] if reasons else say("see {path}", path=str(written))
        raise RecordDown(say("the private server did not start ({why})", why=why))

    async def _launch(self) -> None:
        _look_at_the_lock(self._folder)
        version = self._folder / "PG_VERSION"
        programs = await find_programs(int(version.read_text()) if version.exists() else None)
        if not version.exists():
            await self._create(programs)
        with _handed_over(self._folder) as (path, options):
            sockets = path
            if options or len(os.fsencode(path)) > _LONGEST_SOCKET_FOLDER or "," in path:
                sockets = tempfile.mkdtemp(prefix=_SOCKET_PREFIX, dir="/tmp")
                os.chown(sockets, options.get("user", -1), options.get("group", -1))
            with self._folder.with_suffix(".log").open("wb") as output:
                inherit_owner(Path(output.name))
                self._child = subprocess.Popen(  # noqa: ASYNC220  It must be able to outlive us.
                    [
                        programs / "postgres",
                        "-D",
                        path,
                        "-k",
                        sockets,
                        *(f"-c{s}" for s in _SETTINGS),
                    ],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    env=child_environment(),
                    start_new_session=True,  # Ctrl-C must reach Dobby first, to finish its writes.
                    **options,
                )

    async def _create(self, programs: Path) -> None:
        log.info("Making a private PostgreSQL in %s.", self._folder)
        draft = self._folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        with _handed_over(draft) as (path, options):
            # No password: only the owner of the socket's folder can connect at all.
            flags = ("--username=dobby", "--auth=trust", "--encoding=UTF8", "--locale=C")
            await run_to_end("PostgreSQL's initdb", programs / "initdb", *flags, path, **options)
        draft.rename(self._folder)

    async def _stop(self) -> None:
        running = self._running()
        if pid := running.process.pid if running else self._child.pid if self._child else None:
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(pid)
                process.send_signal(signal.SIGINT)  # Its "fast" shutdown.
                while process.status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        if self._child:
            self._child.wait()
        if running and Path(running.sockets).name.startswith(_SOCKET_PREFIX):
            shutil.rmtree(running.sockets, ignore_errors=True)
