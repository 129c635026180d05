"""A loop that raises is restarted, shown in health, and told to the owners once."""

import asyncio

import pytest

from dobby.values.loops import Loops
from tests.rig.clock import SkippingClock
from tests.rig.house import eventually


class Bug(Exception):
    pass


class CountingClock(SkippingClock):
    def __init__(self):
        super().__init__()
        self.waits = []

    async def sleep(self, seconds, until=None):
        self.waits.append(seconds)


@pytest.mark.parametrize("error", [Bug, asyncio.CancelledError])
async def test_restarts_back_off_and_are_announced_once(error):
    clock, told = CountingClock(), []
    loops = Loops(clock)

    async def run():
        if len(clock.waits) < 8:
            raise error

    with loops.began_failing.subscribe(told.append):
        await loops.supervise("chores", run)
    assert (clock.waits, told, loops.failing) == ([0.5, 1, 2, 4, 8, 16, 30, 30], ["chores"], {})


@pytest.mark.has_a_bug
@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("record_writer", "dobby.record.writer._is_time_to_stamp"),
        ("home_assistant_link", "dobby.hass.session.Session._route"),
        ("schedules", "dobby.values.due_queue.DueQueue.due"),
    ],
)
async def test_a_failing_loop_is_named_until_it_works_again(rig, monkeypatch, name, step):
    def fail(*_):
        raise Bug("a secret")

    def skipping(check):
        rig.clock.skip(1)
        return check

    loops = rig.services.loops
    with monkeypatch.context() as patch:
        patch.setattr(step, fail)
        # This wakes the schedules' loop, which then asks what is due.
        rig.running.scheduler.due_queue.note(name, rig.clock.now())
        await eventually(lambda: skipping(loops.restarts[name] > 1 and name in loops.failing))
        status, health = await rig.send("GET", "/healthz")
        assert (status, name in health["down"], "secret" in health["error"]) == (503, True, False)
        assert await rig.get("/livez", token="none") == {"alive": True}
    await eventually(lambda: skipping(not loops.failing and rig.running.link.up))
    assert await rig.get("/healthz") == {"down": []}

    words = name.replace("_", " ")
    assert sum(f"{words} loop" in line for line in await rig.thread()) == 1
    assert "loop" not in " ".join(await rig.thread(token=await rig.mint("robin")))
    findings = (await rig.get("/api/doctor"))["findings"]
    assert [it["verdict"] for it in findings if f"{words} loop" in it["text"]] == ["note"]
