"""Running a command until it is done or is told to stop, and its log."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TextIO

from dobby.values.failures import Failure

REFUSED = 77  # EX_NOPERM, under systemd, when Home Assistant will not take the token.


def to_its_end(work: Coroutine[Any, Any, None]) -> None:
    if not until_stopped(work):
        raise Failure("Stopped before it had finished.")


def until_stopped(work: Coroutine[Any, Any, None]) -> bool:
    """Run until done or signalled, and return whether the work ended by itself."""

    async def main() -> bool:
        task = asyncio.create_task(work)

        def stop() -> None:
            if not task.cancelling():  # A second Ctrl-C must not cut the tidying up short.
                task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                asyncio.get_running_loop().add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task
        return not task.cancelled()

    return asyncio.run(main())


def is_journalled(stream: TextIO) -> bool:
    """Whether the stream goes to journald. A terminal may inherit the variable, so check it."""
    if not (named := os.environ.get("JOURNAL_STREAM")):
        return False
    found = os.fstat(stream.fileno())
    return named == f"{found.st_dev}:{found.st_ino}"


class _ForJournald(logging.Formatter):
    """journald takes each line's priority from a prefix, and keeps the time itself."""

    def format(self, record: logging.LogRecord) -> str:
        priority = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4}.get(record.levelno, 3)
        return "\n".join(f"<{priority}>{it}" for it in super().format(record).splitlines())


def start_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_ForJournald() if is_journalled(sys.stderr) else logging.Formatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("dobby").setLevel(logging.INFO)
