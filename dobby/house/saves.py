"""Noticing that a file has been saved, and whether its writer has finished."""

import fcntl
import signal
import sys
import time
from pathlib import Path
from typing import NamedTuple

QUIET = 2.0  # Seconds without a change, after which a writer is taken to have finished.
_LONGEST_OPEN = 15  # Some programs and network disks never let go of a file.


class Stamp(NamedTuple):
    """What the file system says of a file. Any save changes it."""

    inode: int = 0
    size: int = 0
    modified: int = 0
    changed: int = 0


class Saves:
    """Watches one file's stamp, and times how long it has gone unchanged."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.stamp = self._read_stamp()
        self.was_replaced = False  # The last change put another file in its place, in one step.
        self._since = time.monotonic()

    def look(self) -> Stamp:
        if (stamp := self._read_stamp()) != self.stamp:
            self.was_replaced = self.stamp.inode not in (0, stamp.inode)
            self.stamp, self._since = stamp, time.monotonic()
        return stamp

    def until_quiet(self) -> float:
        """The seconds that the file must still go unchanged."""
        return max(0, self._since + QUIET - time.monotonic())

    def is_being_written(self) -> bool:
        return time.monotonic() - self._since < _LONGEST_OPEN and is_open_to_write(self._path)

    def _read_stamp(self) -> Stamp:
        try:
            found = self._path.stat()
        except OSError:
            return Stamp()
        return Stamp(found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def is_open_to_write(path: Path) -> bool:
    """Linux refuses a read lease on such a file. False wherever there is no telling."""
    if sys.platform == "linux":
        try:
            with path.open("rb") as file:
                # A writer that comes during the lease is signalled by SIGIO, which would end Dobby.
                fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False
