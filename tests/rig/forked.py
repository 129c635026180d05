"""Running a short `dobby` command in a fork of a process that has done the common imports.

Starting Python and importing take most of such a command's time. Of Dobby's own modules, only
those that every command begins with are loaded beforehand, so a broken lazy import still shows.
"""

import multiprocessing
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["dobby.cli", "aiohttp.web", "asyncpg", "jinja2", "psutil", "websockets.asyncio.client"]
)
_STREAMS = ("stdin", "stdout", "stderr")


def run(arguments, environment, typed):
    """Return its exit code, its output and its errors. This blocks."""
    with TemporaryDirectory() as folder:
        stdin, stdout, stderr = files = [Path(folder, name) for name in _STREAMS]
        stdin.write_bytes(typed.encode())
        process = _FORKS.Process(
            target=_be_dobby, args=(arguments, environment, files), daemon=True
        )
        process.start()
        process.join()
        return process.exitcode, stdout.read_bytes().decode(), stderr.read_bytes().decode()


def _be_dobby(arguments, environment, files):
    from dobby.cli import main

    for number, (name, path, mode) in enumerate(zip(_STREAMS, files, "rww", strict=True)):
        stream = path.open(mode, buffering=1, encoding="utf-8")
        os.dup2(stream.fileno(), number)
        setattr(sys, name, stream)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    sys.argv = ["dobby", *arguments]
    main()
