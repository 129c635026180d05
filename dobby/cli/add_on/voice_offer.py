"""Offering Dobby to Home Assistant as a voice assistant, while the house file has `voice`."""

import logging
from contextlib import suppress

from dobby.cli.add_on.supervisor_api import NotFound, SupervisorApi
from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.house.editing import block
from dobby.house.parsing import load_house
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.tasks import in_thread

_LOOK_EVERY, _AFTER_A_FAILURE = 2, 60  # Seconds.
_NOTE = "# Offers Dobby to Home Assistant as a voice assistant. Remove this to withdraw the offer."

log = logging.getLogger(__name__)


def with_voice(house: bytes, peer: str) -> bytes:
    """A new house file, with a `voice` section that lets only Home Assistant connect."""
    section = block("voice", {"role": "child", "allow": [peer]})
    return house + "\n".join(["", _NOTE, *section, ""]).encode()


class VoiceOffer:
    """Keeps the Supervisor's discovery in step with the house file."""

    def __init__(self, api: SupervisorApi, hostname: str, data: DataFolder, clock: Clock) -> None:
        self._api = api
        self._hostname = hostname
        self._data = data
        self._clock = clock
        self._followed: int | None = None  # When the file that is in step was saved.

    async def run(self) -> None:
        has_warned = False
        while True:
            try:
                await self.follow()
            except (Failure, OSError) as failure:
                if not has_warned:
                    log.warning("Voice's discovery is out of date. %s Dobby keeps trying.", failure)
                has_warned = True
                await self._clock.sleep(_AFTER_A_FAILURE)
            else:
                has_warned = False
                await self._clock.sleep(_LOOK_EVERY)

    async def follow(self) -> None:
        file = self._data.house
        if not file.exists() or (saved := file.stat().st_mtime_ns) == self._followed:
            return
        try:
            voice = (await in_thread(load_house, file)).voice
        except Failure:  # The house runs as it was, and tells its owners of the mistake.
            self._followed = saved
            return
        if voice:
            await self._offer(voice.port)
        else:
            await self._withdraw()
        self._followed = saved

    async def _offer(self, port: int) -> None:
        offer = await self._api.offer("wyoming", {"uri": f"tcp://{self._hostname}:{port}"})
        replace_file(self._data.voice_offer, offer.encode())

    async def _withdraw(self) -> None:
        if (kept := self._data.voice_offer).exists():
            with suppress(NotFound):  # It was made on the machine that a backup came from.
                await self._api.withdraw(kept.read_text())
            kept.unlink()
