"""The `dobby` command as a real process."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from tests.rig import forked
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
    words = [str(argument) for argument in arguments]
    return Finished(*await asyncio.to_thread(forked.run, words, environment(**variables), typed))


@asynccontextmanager
async def serving(log, *arguments, options=None, **variables):
    """A `run` or a `demo` that has said where it is. Its output is in the file `log`."""
    with log.open("wb") as output:
        process = await spawn(
            (*arguments, "--port", 0), variables, stdout=output, stderr=output, **(options or {})
        )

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
