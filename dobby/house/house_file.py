"""The running house's file: followed as an editor saves it, and written for the admin form."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

from dobby.host.files import replace_file
from dobby.house.editing import Patch, edited
from dobby.house.holds import guarded, still_held
from dobby.house.knowledge import Knowledge
from dobby.house.last_applied import LastApplied
from dobby.house.merging import merged
from dobby.house.model import House
from dobby.house.parsing import BadHouse, parse_house, read_house_file
from dobby.house.saves import Saves, Stamp
from dobby.house.truncation import ends_as_before, is_closed, why_cut_off
from dobby.values.failures import Failure
from dobby.values.signals import Signal
from dobby.values.tasks import in_thread
from dobby.wording import Message, identifier, say

_LOOK_EVERY = 0.2
_SETTLE = 0.03

Revision: TypeAlias = Callable[[House, Knowledge | None], Knowledge]
"""From the house as it is written and what was known of it, to what is known."""


class EditedMeanwhile(Failure):
    """The file changed after the edit's form was opened."""

    def __init__(self) -> None:
        super().__init__(say("The house file was changed meanwhile, so nothing was saved."))


class LooksCutOff(Failure):
    """The file parses, but seems to have lost its end."""

    def __init__(self, path: Path, why: Message) -> None:
        super().__init__(
            say(
                "{file} looks cut off: {why}. Mend it, or save it again if you meant this.",
                file=identifier(path.name),
                why=why,
            )
        )


class HouseFile:
    """The file of a running house. Each valid save is passed to `handlers`.

    `written` is the file alone, and `house` is that merged with what Home Assistant knows.
    """

    def __init__(self, path: Path, copy: Path | None = None) -> None:
        """`copy` is where to keep the file as it was last applied."""
        self.path = path
        self._copy = copy
        self._saves = Saves(path)
        self._checked = self._saves.stamp
        self._raw = read_house_file(path)
        self.house = self.written = parse_house(self._raw, str(path))
        self.known: Knowledge | None = None
        self._known_copy: Path | None = None
        self._study: Revision | None = None  # Of Home Assistant as it was last seen.
        self.trouble: Failure | None = None  # Why the file is not the house that is running.
        self.troubled: Signal[None] = Signal()
        self.handlers: list[Callable[[House], Awaitable[None]]] = []
        self._lock = asyncio.Lock()
        self._is_applied = True  # Every handler has taken `house`.
        self._suspect: tuple[bytes, int] | None = None  # What looks cut off, and its mtime.
        if copy:
            self._fall_back_if_cut_off(LastApplied.load(copy))

    @property
    def version(self) -> str:
        return hashlib.sha256(self._raw).hexdigest()[:16]

    def recall(self, copy: Path) -> None:
        """Start from what Home Assistant last said, and keep that in `copy`."""
        self._known_copy, self.known = copy, Knowledge.load(copy)
        self.known = self._known_for(self.written)
        self.house = merged(self.written, self.known)

    async def learn(self, study: Revision, now: datetime, *, is_agreed: bool = False) -> None:
        """Apply what Home Assistant says. Unless it `is_agreed`, it widens nothing."""

        def revision(written: House, old: Knowledge | None) -> Knowledge:
            new = study(written, old)
            return new if is_agreed or new == old else guarded(written, old, new, now)

        async with self._lock:
            if self.written.follow_home_assistant:
                await self._revise(revision)
                self._study = study

    async def revise(self, revision: Revision) -> None:
        """Change what is known, and apply that."""
        async with self._lock:
            await self._revise(revision)

    async def follow(self) -> None:
        """Apply each save once its writer has finished."""
        async with self._lock:
            await self._keep_copy()
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if self._saves.look() != self._checked and not self._saves.until_quiet():
                await self.catch_up()

    async def catch_up(self) -> None:
        """Apply the latest save now, if it is plainly whole, or else once it is quiet."""
        async with self._lock:
            await self._reread()

    async def edit(
        self, patch: Patch | Callable[[House], Patch], version: str | None = None
    ) -> None:
        """Write a change and apply it, or raise and leave both the file and the house alone."""
        async with self._lock:
            await self._reread()
            if self.trouble:
                raise Failure(
                    say(
                        "Nothing was saved. Mend the house file first: {mistakes}",
                        mistakes=self.trouble.message,
                    )
                )
            if version not in (None, self.version):
                raise EditedMeanwhile
            changes = patch(self.house) if callable(patch) else patch
            raw = await in_thread(edited, self._raw, changes)
            house = await in_thread(parse_house, raw, self.path.name)
            if not await asyncio.to_thread(replace_file, self.path, raw, only_if=self._raw):
                raise EditedMeanwhile
            await self._take(raw, house)

    async def _reread(self) -> None:
        while (stamp := self._saves.look()) != self._checked:
            await asyncio.sleep(_SETTLE)
            if self._saves.is_being_written():
                return
            try:
                if self._saves.look() != stamp or not await self._apply(stamp):
                    continue
            except Failure as failure:
                self._set_trouble(failure)
            else:
                self._set_trouble(None)
            self._checked = stamp  # Only now, so that a bug leaves the save to be tried again.

    async def _apply(self, stamp: Stamp) -> bool:
        """Apply the file, or raise why not. False if it is still changing."""
        raw = read_house_file(self.path)
        suspect, self._suspect = self._suspect, None
        if raw == self._raw and self._is_applied:
            await self._keep_copy()
            return True
        house = await in_thread(parse_house, raw, self.path.name)
        is_whole = is_closed(raw) or (self._saves.was_replaced and raw.endswith(b"\n"))
        if not (is_whole or await in_thread(ends_as_before, self._raw, raw)):
            await asyncio.sleep(self._saves.until_quiet())
            is_saved_again = suspect and suspect[0] == raw and suspect[1] != stamp.modified
            why = None if is_saved_again else await in_thread(why_cut_off, self._raw, raw)
            if why and self._saves.look() == stamp:
                self._suspect = raw, stamp.modified
                raise LooksCutOff(self.path, why)
        if self._saves.look() != stamp:
            return False
        await self._take(raw, house)
        return True

    async def _take(self, raw: bytes, written: House) -> None:
        known = await in_thread(self._known_for, written)
        house = await in_thread(merged, written, known)
        await self._keep_known(known)
        self._raw, self.written = raw, written
        await self._hand_over(house)
        await self._keep_copy()

    async def _revise(self, revision: Revision) -> None:
        known = await in_thread(revision, self.written, self.known)
        house = await in_thread(merged, self.written, known)
        await self._keep_known(known)
        if house != self.house or not self._is_applied:
            await self._hand_over(house)

    async def _hand_over(self, house: House) -> None:
        self.house, self._is_applied = house, False
        for handler in self.handlers:
            await handler(house)
        self._is_applied = True

    def _known_for(self, written: House) -> Knowledge | None:
        """What is known, for a file that an owner has changed. Their change needs no agreement."""
        if not (written.follow_home_assistant and self.known):
            return self.known
        return still_held(written, self._study(written, self.known) if self._study else self.known)

    async def _keep_known(self, known: Knowledge | None) -> None:
        if known and known != self.known and self._known_copy:
            await in_thread(known.save, self._known_copy)
        self.known = known

    async def _keep_copy(self) -> None:
        if self._copy:
            last = LastApplied(
                path=self.path.absolute(), inode=self._saves.stamp.inode, raw=self._raw
            )
            await in_thread(last.save, self._copy)

    def _fall_back_if_cut_off(self, last: LastApplied | None) -> None:
        """A power cut in the middle of a save leaves half a file for the next start."""
        if not last or last.path != self.path.absolute() or last.raw == self._raw:
            return
        if last.inode != self._checked.inode and self._raw.endswith(b"\n"):
            return
        with suppress(BadHouse):  # The copy may name a user who has since gone.
            house = parse_house(last.raw)
            if why := why_cut_off(last.raw, self._raw):
                self._suspect = self._raw, self._checked.modified
                self._raw, self.trouble = last.raw, LooksCutOff(self.path, why)
                self.house = self.written = house

    def _set_trouble(self, trouble: Failure | None) -> None:
        if (trouble and trouble.message) != (self.trouble and self.trouble.message):
            self.trouble = trouble
            self.troubled.emit(None)


def awaiting_restart(running: House, written: House) -> list[str]:
    """The keys that have changed, and are only read at the start."""
    pairs = {
        "home_assistant": (running.home_assistant, written.home_assistant),
        "web.listen": (running.web.listen, written.web.listen),
    }
    return [key for key, (old, new) in pairs.items() if old != new]
