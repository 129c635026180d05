import asyncio
from types import SimpleNamespace

import pytest

from dobby.channels.web import render_throttle
from dobby.values.right_of_way import RightOfWay


@pytest.fixture
def rests_after(monkeypatch):
    """How long pages wait in all, over drawings that take these many seconds of pretend time."""
    spent = SimpleNamespace(drawing=0.0, resting=0.0)

    async def sleep(seconds):
        spent.resting += seconds

    time = SimpleNamespace(monotonic=lambda: spent.drawing + spent.resting)
    monkeypatch.setattr(render_throttle, "time", time)
    monkeypatch.setattr(render_throttle, "asyncio", SimpleNamespace(sleep=sleep, Lock=asyncio.Lock))

    async def draw(drawings):
        shared = render_throttle.RenderThrottle(RightOfWay())
        for seconds in drawings:
            async with shared.turn():
                spent.drawing += seconds
        return spent.resting

    return draw


async def test_a_few_cards_are_drawn_at_once(rests_after):
    assert await rests_after([0.002] * 10) == 0


async def test_a_flood_of_cards_gets_a_fifth_of_the_time(rests_after):
    assert await rests_after([0.002] * 1000) == pytest.approx(8, rel=0.05)


async def test_pages_that_connect_together_do_not_hold_each_other_up(rests_after):
    assert await rests_after([0.3] * 20 + [0.002]) == 0
