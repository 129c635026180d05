"""Running the house so that no service manager tries a refused token again.

Home Assistant can ban an address after repeated failures. systemd is told by an exit status.
Docker restarts after any status, so there Dobby stays up until somebody changes something.
"""

import asyncio
import logging
import os
import sys
from collections.abc import Coroutine
from typing import Any

from dobby.cli.locations import Locations
from dobby.cli.process import REFUSED, is_journalled, until_stopped
from dobby.hass.session import BadToken
from dobby.values.failures import Failure

_LOOK_EVERY = 0.5

log = logging.getLogger(__name__)


def run_without_retrying(
    house: Coroutine[Any, Any, None], locations: Locations, *, wait: bool
) -> None:
    try:
        until_stopped(house)
    except BadToken as refusal:
        if wait:
            if until_stopped(_wait_for_a_change(locations, refusal)):
                raise Failure("The settings have changed. Start Dobby again to try them.") from None
        elif _is_under_systemd():
            log.error("%s", refusal)
            sys.exit(REFUSED)
        else:
            raise


def _is_under_systemd() -> bool:
    # SYSTEMD_EXEC_PID needs systemd 248, so an older one is known by its journal.
    return os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid()) or is_journalled(sys.stderr)


async def _wait_for_a_change(locations: Locations, refusal: BadToken) -> None:
    refused = _settings(locations)
    log.error("%s Dobby waits, and will not try this token again.", refusal)
    while _settings(locations) == refused:  # noqa: ASYNC110
        await asyncio.sleep(_LOOK_EVERY)


def _settings(locations: Locations) -> list[bytes | None]:
    """The contents of the files that can hold the token or Home Assistant's address."""
    contents: list[bytes | None] = []
    for path in (locations.data.token, locations.data.environment, locations.house):
        try:
            contents.append(path.read_bytes())
        except OSError:
            contents.append(None)
    return contents
