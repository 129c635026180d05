import asyncio
from types import SimpleNamespace

import pytest

from dobby.channels.web.render_throttle import RenderThrottle
from dobby.control import bridge
from dobby.values import right_of_way
from dobby.values.right_of_way import RightOfWay


async def turns_of_the_loop():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture
def way(monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST", 600)
    return RightOfWay()


async def test_drawing_waits_until_the_last_command_is_out(way):
    async def draw():
        async with RenderThrottle(way).turn():
            pass

    with way.taken():
        with way.taken():
            drawing = asyncio.create_task(draw())
        await turns_of_the_loop()
        assert not drawing.done()
    await turns_of_the_loop()
    assert drawing.done()


async def test_a_command_that_is_stuck_loses_its_right_of_way(way, monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST", 0)
    with way.taken():
        assert way.is_taken
        await turns_of_the_loop()
        assert not way.is_taken


@pytest.mark.parametrize(("gives_way_for", "is_told"), [(600, False), (0, True)])
async def test_a_sample_gives_way_once_and_keeps_its_place(
    way, monkeypatch, gives_way_for, is_told
):
    told = []
    monkeypatch.setattr(bridge.DeviceActor, "start", lambda *_: SimpleNamespace(tell=told.extend))
    monkeypatch.setattr(bridge, "_LONGEST_HOLD", 0)
    monkeypatch.setattr(bridge, "_GIVE_WAY_FOR", gives_way_for)
    actor = bridge.Bridge(None, None, bridge.Mailbox(), way)
    with way.taken():
        actor.tell("a sample", 1, can_wait=True)
        await turns_of_the_loop()
        assert bool(told) == is_told
        actor.tell("a command", 2)
    assert told == [("a sample", 1), ("a command", 2)]
