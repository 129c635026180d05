"""File locks. The system releases them when a process dies, however it dies."""

import asyncio
import fcntl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO

from dobby.host.ownership import inherit_owner, make_folder


def open_lock(path: Path) -> IO[str]:
    make_folder(path.parent)
    lock = path.open("a")
    inherit_owner(path)
    return lock


def take_alone(lock: IO[str]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def share(lock: IO[str]) -> None:
    fcntl.flock(lock, fcntl.LOCK_SH)


@asynccontextmanager
async def one_at_a_time(path: Path) -> AsyncIterator[None]:
    with open_lock(path) as lock:
        while not take_alone(lock):  # noqa: ASYNC110  A blocking flock could not be cancelled.
            await asyncio.sleep(0.05)
        yield
