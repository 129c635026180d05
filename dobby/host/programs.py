"""Programs that Dobby fetches for itself from conda-forge, once."""

import asyncio
import logging
import shutil
import subprocess
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from dobby.host.locks import one_at_a_time
from dobby.host.secrets import child_environment
from dobby.values.failures import Failure

log = logging.getLogger(__name__)


async def fetched(
    what: str, spec: str, prefix: Path, then: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Install `spec` in `prefix`, unless that has been done to the end before.

    A conda prefix cannot be moved, so a mark stands in for an atomic rename.
    """
    mark = prefix / ".complete"
    async with one_at_a_time(prefix.with_name(f"{prefix.name}.lock")):
        if mark.exists():
            return
        log.info("Fetching %s. This happens once.", what)
        import rattler  # 25 MB that most starts never need.

        shutil.rmtree(prefix, ignore_errors=True)
        try:
            machine = rattler.VirtualPackage.detect()
            packages = await rattler.solve(["conda-forge"], [spec], virtual_packages=machine)
            await rattler.install(packages, prefix, show_progress=False)
        except Exception as error:  # rattler's errors share no base class.
            why = str(error).partition("\n")[0]
            raise Failure(f"{what} could not be fetched from conda-forge: {why}") from error
        if then:
            await then()
        mark.touch()


async def run_to_end(what: str, *command: str | Path, **options: Any) -> None:
    process = await asyncio.create_subprocess_exec(
        *command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=child_environment(),
        start_new_session=True,
        **options,
    )
    try:
        output, _ = await process.communicate()
    finally:
        if process.returncode is None:
            process.terminate()
            await process.wait()
    if process.returncode:
        raise Failure(f"{what} failed: {last_words(output)}")


def last_words(output: bytes) -> str:
    return " ".join(" ".join(output.decode(errors="replace").splitlines()[-3:]).split())
