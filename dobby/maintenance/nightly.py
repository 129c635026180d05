"""Each night's backup and folding. A night that Dobby was off for is made up when it is back."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from dobby.host.folders import DataFolder
from dobby.house.model import House
from dobby.house.paths import named_path
from dobby.readings.latest import Readings
from dobby.record import backups, folding
from dobby.record.connections import Server
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.wording import Message, say, sentences, verbatim

_EVERY, _AFTER_A_FAILURE = 900, 3 * 3600
ONE_ROUND = _EVERY + 60  # Seconds from the loop's start until it has tried its jobs.
_NIGHT_ENDS = timedelta(hours=3)


def folder_for(house: House, file: Path, data: DataFolder) -> Path:
    named = house.backups.folder
    return named_path(file, named) if named else data.backups


def kept_in(folder: Path) -> list[Path]:
    """The nightly backups, oldest first, without those made by hand or before an upgrade."""
    return sorted(folder.glob("nightly-????-??-??.zip"))


@dataclass
class Nightly:
    """The loop that backs up and folds once a night, and tells the owners of a failure."""

    server: Server
    file: Path
    data: DataFolder
    readings: Readings
    clock: Clock
    tell_owners: Callable[[Message], None]
    _folded: date | None = None

    async def run(self) -> None:
        last_reported: dict[Message, date] = {}
        jobs = {
            say("The nightly backup failed."): self._back_up,
            say("Folding old readings failed."): self._fold,
        }
        while True:
            await self.clock.sleep(_EVERY)
            night, has_failed = self.readings.locale.date(self.clock.now() - _NIGHT_ENDS), False
            for notice, job in jobs.items():
                try:
                    await job(night)
                except (Failure, OSError) as failure:
                    if last_reported.get(notice) != night:
                        self.tell_owners(sentences(notice, _why(failure)))
                    last_reported[notice], has_failed = night, True
            if has_failed:
                await self.clock.sleep(_AFTER_A_FAILURE)

    async def _fold(self, night: date) -> None:
        if self._folded != night:
            await folding.fold(self.server, self.clock.now())
            self._folded = night

    async def _back_up(self, night: date) -> None:
        house, name = self.readings.house, f"nightly-{night}.zip"
        folder, keep = folder_for(house, self.file, self.data), house.backups.keep
        if not keep or await asyncio.to_thread((target := folder / name).exists):
            return
        if house.backups.folder and not await asyncio.to_thread(folder.is_dir):
            raise Failure(
                say("There is no folder {folder}. Make it, or mount its disk.", folder=str(folder))
            )
        await backups.make(
            self.server, self.file, target, knowledge=self.data.knowledge, is_small=True
        )
        older = [it for it in await asyncio.to_thread(kept_in, folder) if it != target]
        for path in older[: max(0, len(older) + 1 - keep)]:
            await asyncio.to_thread(path.unlink)


def _why(error: Failure | OSError) -> Message:
    return error.message if isinstance(error, Failure) else verbatim(str(error))
