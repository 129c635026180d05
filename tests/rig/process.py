"""The `dobby` command as a real process."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rig.forked import fork
from tests.rig.house import eventually


def environment(**variables):
    return {**{k: v for k, v in os.environ.items() if not k.startswith("DOBBY_")}, **variables}


@dataclass
class Finished:
    code: int
    out: str
    err: str


async def spawn(arguments, variables, program=(sys.executable, "-m", "dobby"), **options):
    return await asyncio.create_subprocess_exec(
        *program, *map(str, arguments), env=environment(**variables), **options
    )


async def dobby(*arguments, typed="", **variables):
    with TemporaryDirectory() as folder:
        stdin, out, err = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_bytes(typed.encode())
        process = await fork(
            arguments, environment(**variables), stdin=stdin, stdout=out, stderr=err
        )
        return Finished(await process.wait(), out.read_bytes().decode(), err.read_bytes().decode())


@asynccontextmanager
async def serving(log, *arguments, options=None, **variables):
    """A `run` or a `demo` that has said where it is. Its output is in the file `log`.

    With `options` for `spawn`, it is started afresh.
    """
    arguments = (*arguments, "--port", 0)
    with log.open("wb") as output:
        if options:
            process = await spawn(arguments, variables, stdout=output, stderr=output, **options)
        else:
            process = await fork(arguments, environment(**variables), stdout=log, stderr=log)

    def address():
        assert process.returncode is None, log.read_text()
        return re.search(r"running .* at (http\S+)\.\n", log.read_text())

    try:
        process.url = (await eventually(address, patience=120))[1]
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.send_signal(signal.SIGTERM)
        await process.wait()
