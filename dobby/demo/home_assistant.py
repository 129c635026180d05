"""Installing, starting and stopping the demo's Home Assistant."""

import asyncio
import hashlib
import logging
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError
from uv import find_uv_bin

from dobby.host.folders import programs_folder
from dobby.host.programs import fetched, last_words, run_to_end
from dobby.host.secrets import child_environment
from dobby.values.failures import Failure

_HERE = Path(__file__).parent

log = logging.getLogger(__name__)


class Booted(BaseModel, frozen=True):
    """The address and tokens of a pretend home that has started."""

    url: str
    token: str  # A non-admin's, as in a real house.
    admin_token: str


async def _python() -> Path:
    """Home Assistant needs a newer Python than Dobby does, so it gets one of its own."""
    requirements = _HERE / "requirements.txt"
    version = hashlib.sha256(requirements.read_bytes()).hexdigest()[:10]
    prefix = programs_folder() / f"home-assistant-{version}"
    python = prefix / "bin" / "python"

    async def install() -> None:
        log.info("Installing Home Assistant (about 700 MB) in %s.", prefix)
        command = ("pip", "install", "--no-config", "--python", python, "-r", requirements)
        await run_to_end("Installing Home Assistant", find_uv_bin(), *command)

    await fetched("Python 3.14 for Home Assistant", "python 3.14.*", prefix, install)
    return python


@asynccontextmanager
async def pretend_home(folder: Path, *options: str) -> AsyncIterator[Booted]:
    python = await _python()
    log.info("Starting Home Assistant.")
    folder.mkdir(parents=True, exist_ok=True)
    output = folder / "boot.log"
    with output.open("wb") as errors:
        # It stops when its standard input closes, so not even a killed Dobby leaves it behind.
        process = await asyncio.create_subprocess_exec(
            python,
            *map(str, ("-s", _HERE / "inside" / "boot.py", folder, *options)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=child_environment(),
            start_new_session=True,
        )
    assert process.stdin
    assert process.stdout
    patience = 0  # Until it has booted, it has nothing to save.
    try:
        try:
            booted = Booted.model_validate_json(await process.stdout.readline())
        except ValidationError:
            said = last_words(output.read_bytes())
            raise Failure(f"The demo's Home Assistant did not start: {said}") from None
        patience = 15
        yield booted
    finally:
        process.stdin.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), patience)
        if process.returncode is None:
            process.kill()
            await process.wait()
