"""The `dobby` command in a fork of a process that has already imported it.

Starting Python and importing take most of a command's time. `process.spawn` starts one afresh.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
from functools import cache

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["dobby.cli.add_on.start", "dobby.cli.run_doctor"])


class Fork:
    """With as much as the tests use of an asyncio process."""

    def __init__(self, process):
        self._process, self.pid = process, process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode


async def fork(arguments, environment, *, stdin=os.devnull, stdout, stderr):
    """Each stream is a path. Output is added to the end of its file."""
    await asyncio.to_thread(_start_the_original)
    streams = (str(stdin), str(stdout), str(stderr))
    words = [str(argument) for argument in arguments]
    process = _FORKS.Process(target=_be_dobby, args=(words, environment, streams), daemon=True)
    process.start()
    return Fork(process)


@cache
def _start_the_original():
    """The first fork waits for the imports, which would hold up the test's event loop."""
    process = _FORKS.Process()
    process.start()
    process.join()


def _be_dobby(arguments, environment, streams):
    from dobby.cli import main

    adding = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    for number, path in enumerate(streams):
        opened = os.open(path, adding if number else os.O_RDONLY, 0o666)
        os.dup2(opened, number)
        os.close(opened)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    sys.argv = ["dobby", *arguments]
    main()
