"""The running house's file: followed as an editor saves it, and written for the admin form."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from pathlib import Path

from dobby.host.files import replace_file
from dobby.house.editing import Patch, edited
from dobby.house.file import parse_house, read_house_file
from dobby.house.model import House
from dobby.values.failures import Failure
from dobby.values.signals import Signal

_LOOK_EVERY = 0.2
_SETTLE = 0.03  # Half a file can be a valid one, with its limits missing.


class EditedMeanwhile(Failure):
    def __init__(self) -> None:
        super().__init__("The house file was changed meanwhile, so nothing was saved.")


class Steward:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = self._look()
        self._raw = read_house_file(path)
        self.house = parse_house(self._raw, str(path))
        self.trouble: Failure | None = None  # Why the file is not the house that is running.
        self.troubled: Signal[None] = Signal()
        self.handlers: list[Callable[[House], Awaitable[None]]] = []
        self._turn = asyncio.Lock()

    @property
    def version(self) -> str:
        return hashlib.sha256(self._raw).hexdigest()[:16]

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if self._look() != self._stamp:
                await self.catch_up()

    async def catch_up(self) -> None:
        async with self._turn:
            await self._reread()

    async def edit(
        self, patch: Patch | Callable[[House], Patch], version: str | None = None
    ) -> None:
        """Write a change and apply it, or raise and leave both the file and the house alone."""
        async with self._turn:
            await self._reread()
            if self.trouble:
                raise Failure(f"Nothing was saved. Mend the house file first: {self.trouble}")
            if version not in (None, self.version):
                raise EditedMeanwhile
            changes = patch(self.house) if callable(patch) else patch
            raw = await asyncio.to_thread(edited, self._raw, changes)
            house = await asyncio.to_thread(parse_house, raw, self.path.name)
            if not await asyncio.to_thread(replace_file, self.path, raw, only_if=self._raw):
                raise EditedMeanwhile
            await self._take(raw, house)

    async def _reread(self) -> None:
        if (stamp := self._look()) == self._stamp:
            return
        while stamp != self._stamp:
            self._stamp = stamp
            await asyncio.sleep(_SETTLE)
            stamp = self._look()
        try:
            if (raw := read_house_file(self.path)) != self._raw:
                await self._take(raw, await asyncio.to_thread(parse_house, raw, self.path.name))
        except Failure as failure:
            self._set_trouble(failure)
        else:
            self._set_trouble(None)

    async def _take(self, raw: bytes, house: House) -> None:
        self._raw, self.house = raw, house
        for handler in self.handlers:
            await handler(house)

    def _set_trouble(self, trouble: Failure | None) -> None:
        if str(trouble) != str(self.trouble):
            self.trouble = trouble
            self.troubled.give(None)

    def _look(self) -> tuple[int, ...]:
        try:
            found = self.path.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def awaiting_restart(running: House, written: House) -> list[str]:
    """The keys that have changed, and are only read at the start."""
    pairs = {
        "home_assistant": (running.home_assistant, written.home_assistant),
        "web.listen": (running.web.listen, written.web.listen),
    }
    return [key for key, (old, new) in pairs.items() if old != new]
