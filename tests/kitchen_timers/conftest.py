import asyncio
from contextlib import AsyncExitStack

import pytest

from dobby.record.entries import Line, LineKind
from dobby.values.reports import Report
from tests.rig.offline import OfflineHouse, offline_house

CAN_SPEAK = {
    "media_player.kitchen": Report("idle", {"supported_features": 512, "volume_level": 0.3})
}


class RingingHouse(OfflineHouse):
    @property
    def timers(self):
        return list(self.app.kitchen_timers.store.live.values())

    async def after(self, seconds):
        """Skip ahead, and return what Dobby said unasked meanwhile."""
        before = len(self.record.entries)
        self.clock.skip(seconds)
        for _ in range(3):
            await self.app.ringer.due_queue.caught_up()
        await self.record.flush()
        new = self.record.entries[before:]
        return [str(it.text) for it in new if isinstance(it, Line) and it.kind is LineKind.NOTICE]


@pytest.fixture
async def start(tmp_path, monkeypatch):
    """Starts the demo house, with its timers running and these changes to its file."""
    async with AsyncExitStack() as stack:

        async def start(reports=CAN_SPEAK, **changes):
            house = offline_house(tmp_path, monkeypatch, reports=reports, **changes)
            app = (await stack.enter_async_context(house)).app
            stack.callback(asyncio.create_task(app.ringer.run()).cancel)
            return RingingHouse(app)

        yield start


@pytest.fixture
async def house(start):
    return await start()
