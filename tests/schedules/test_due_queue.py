"""The due queue wakes for each key at its time, and no sooner."""

import asyncio
from datetime import timedelta
from uuid import uuid4

from dobby.values.due_queue import DueQueue
from tests.rig.clock import SkippingClock


async def waiting():
    clock = SkippingClock()
    due_queue = DueQueue(clock)
    due = asyncio.create_task(due_queue.due())
    await due_queue.caught_up()
    return clock, due_queue, due


async def test_a_time_before_the_next_look_is_kept():
    clock, due_queue, due = await waiting()
    due_queue.note(key := uuid4(), clock.now() + timedelta(seconds=0.01))
    assert await asyncio.wait_for(due, 3) == [key]


async def test_a_later_time_wakes_nothing_and_is_kept_all_the_same():
    clock, due_queue, due = await waiting()
    asleep = set(clock.alarms)
    due_queue.note(key := uuid4(), clock.now() + timedelta(minutes=10))
    await asyncio.sleep(0.01)
    assert clock.alarms == asleep
    clock.skip(600)
    assert await asyncio.wait_for(due, 3) == [key]
