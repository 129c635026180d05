"""One backup for each night. A night that Dobby was off for is made up when it is back."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from dobby.host.folders import DataFolder
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.record import backups
from dobby.record.connections import Server
from dobby.values.clock import Clock
from dobby.values.failures import Failure

_EVERY, _AFTER_A_FAILURE = 900, 3 * 3600
_NIGHT_ENDS = timedelta(hours=3)


def folder_for(house: House, file: Path, data: DataFolder) -> Path:
    named = house.backups.folder
    return file.parent / Path(named).expanduser() if named else data.backups


def kept_in(folder: Path) -> list[Path]:
    """Oldest first. Backups made by hand or before an upgrade are never among them."""
    return sorted(folder.glob("nightly-????-??-??.zip"))


@dataclass
class Nightly:
    server: Server
    file: Path
    data: DataFolder
    readings: Readings
    clock: Clock
    tell_owners: Callable[[str], None]

    async def run(self) -> None:
        told = None
        while True:
            await self.clock.sleep(_EVERY)
            night = self.readings.locale.date(self.clock.now() - _NIGHT_ENDS)
            try:
                await self._back_up(f"nightly-{night}.zip")
            except (Failure, OSError) as failure:
                if told != night:
                    self.tell_owners(f"The nightly backup failed. {failure}")
                told = night
                await self.clock.sleep(_AFTER_A_FAILURE)

    async def _back_up(self, name: str) -> None:
        house = self.readings.house
        folder, keep = folder_for(house, self.file, self.data), house.backups.keep
        if not keep or await asyncio.to_thread((target := folder / name).exists):
            return
        if house.backups.folder and not await asyncio.to_thread(folder.is_dir):
            raise Failure(f"There is no folder {folder}. Make it, or mount its disk.")
        await backups.make(self.server, self.file, target)
        older = [it for it in await asyncio.to_thread(kept_in, folder) if it != target]
        for path in older[: max(0, len(older) + 1 - keep)]:
            await asyncio.to_thread(path.unlink)
