"""A real daemon is killed after each step of a command, and another takes over its record."""

import json
from contextlib import suppress

import aiohttp
import pytest

from dobby.control.recovery import recover
from tests.rig.house import eventually
from tests.rig.process import dobby, serving


def after_the_acceptance(rig, kill):
    rig.database.after_commit_of("Turning on the kitchen light", kill)


def after_a_send_that_is_lost(rig, kill):
    rig.link.on_send = lambda message: kill() if message["type"] == "call_service" else message


def after_the_device_acts(rig, kill):
    rig.link.on_hear = lambda message: kill() if "c" in message.get("event", {}) else message


def after_the_outcome(rig, kill):
    rig.database.after_commit_of("Confirmed", kill)


@pytest.mark.parametrize(
    ("arm", "calls", "outcome", "last_line"),
    [
        (after_the_acceptance, 0, "not_known", "NOT KNOWN"),
        (after_a_send_that_is_lost, 1, "not_known", "NOT KNOWN"),
        (after_the_device_acts, 1, "confirmed", "Confirmed"),
        (after_the_outcome, 1, "confirmed", "Confirmed"),
    ],
)
@pytest.mark.real_date
async def test_promise_2_a_crash_never_repeats_a_write_or_invents_a_result(
    idle, tmp_path, arm, calls, outcome, last_line
):
    (tmp_path / "house.yaml").write_text(json.dumps(idle.house_file()))
    secrets = {"DOBBY_HA_TOKEN": idle.world.booted.token, "DOBBY_DATABASE_URL": idle.database.url}
    async with serving(tmp_path / "log", "run", "--data", tmp_path, **secrets) as process:
        idle.url = process.url
        idle.token = (await dobby("token", "alex", "--data", tmp_path, **secrets)).out.strip()
        arm(idle, process.kill)
        with suppress(aiohttp.ClientError):
            await idle.say("turn on the kitchen light", headers={"Idempotency-Key": "once"})
        await eventually(lambda: process.returncode == -9)

    idle.link.mend()
    rig = await idle.start()
    await rig.advance(600)
    assert await rig.rows("SELECT outcome FROM outcomes") == [(outcome,)]
    about_it = [line for line in await rig.thread() if "I was away" not in line]
    assert about_it[-1].startswith(last_line)

    await rig.say("turn on the kitchen light", headers={"Idempotency-Key": "once"})
    await rig.settle()
    assert len(rig.link.calls) == calls
    assert await rig.rows("SELECT count(*) FROM gaps WHERE reason = 'dobby_stopped'") == [(1,)]


async def test_a_slow_start_leaves_no_time_outside_a_gap(rig, monkeypatch):
    async def recover_slowly(*arguments):
        rig.clock.skip(3)
        return await recover(*arguments)

    await rig.stop()
    monkeypatch.setattr("dobby.control.supervisor.recover", recover_slowly)
    await rig.start()
    await rig.settle()
    [(stopped_until,)] = await rig.rows("SELECT ended FROM gaps WHERE reason = 'dobby_stopped'")
    [(connecting_from,)] = await rig.rows(
        "SELECT max(started) FROM gaps WHERE device = 'ceiling_fan'"
    )
    assert connecting_from == stopped_until
