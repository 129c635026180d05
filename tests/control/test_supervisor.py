import asyncio
from dataclasses import replace

import pytest

from dobby.control import bridge
from dobby.control.events import Cleared
from dobby.control.tracker import Tracker
from dobby.devices.registry import TYPES
from dobby.record.entries import Acceptance
from tests.rig.house import eventually


@pytest.mark.has_a_bug
@pytest.mark.parametrize("bug", [ZeroDivisionError, SystemExit, asyncio.CancelledError])
async def test_a_crashed_actor_restarts_and_the_rest_never_notice(rig, monkeypatch, bug):
    def broken(_report, _scale):
        raise bug

    runners = rig.running.supervisor.runners
    others = {key: runner.bridge for key, runner in runners.items() if key != "front_door"}
    await rig.world.change("lock.front_door", fault="silent")
    command = await rig.tap("front_door", "secure")
    with monkeypatch.context() as patch:
        patch.setitem(TYPES, "lock", replace(TYPES["lock"], read=broken))
        await rig.world.change("lock.front_door", is_locked=True)
        assert "fault" in (await rig.unknown("front_door"))["why_unknown"]
        assert (await rig.try_tap("front_door", "secure"))[0] == 409
        await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")

    await rig.ends(command, "confirmed")
    assert others == {key: runners[key].bridge for key in others}
    gaps = "SELECT device, ended IS NOT NULL FROM gaps WHERE reason = 'actor_restarting'"
    assert await rig.rows(gaps) == [("front_door", True)]


@pytest.mark.has_a_bug
async def test_an_actor_that_keeps_crashing_waits_longer_each_time(rig, monkeypatch, caplog):
    def waits():
        return [record.args[1] for record in caplog.records if "restarts in" in record.msg]

    monkeypatch.setitem(TYPES, "contact", replace(TYPES["contact"], read=lambda *_: 1 / 0))
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    for count in (1, 2, 3):
        await eventually(lambda count=count: len(waits()) >= count)
        rig.clock.skip(waits()[-1])
    assert waits()[:3] == [0.5, 1, 2]


async def test_an_unavailable_plug_is_refused_though_home_assistant_would_say_success(rig):
    await rig.world.change("switch.fountain", available=False)
    await rig.unknown("fountain")
    answer = await rig.say("turn on the fountain")
    assert "unreachable" in answer["reply"]
    assert await rig.outcomes(answer["commands"][0]) == ["refused"]
    assert rig.link.calls == []


async def test_a_lock_that_jams_is_held(rig):
    await rig.world.change("lock.front_door", jams=True, takes=0.01)
    story = await rig.ends(await rig.tap("front_door", "secure"), "held")
    assert story["observed"]["state"] == {"bolt": "jammed"}
    assert (await rig.thread())[-1] == "HELD: the front door is jammed."


async def test_a_device_that_already_reads_as_asked_is_confirmed_with_no_echo(rig):
    story = await rig.ends(await rig.tap("kitchen_light", "turn_off"), "confirmed")
    assert story["observed"]["state"] == {"power": "off"}


async def test_an_assumed_state_is_sent_and_never_confirmed(rig):
    await rig.world.change("switch.fountain", assumed_state=True, fault=None, is_on=None)
    await rig.unknown("fountain")
    await rig.ends(await rig.tap("fountain", "turn_on"), "unverifiable")
    assert "ASSUMED" in (await rig.say("is the fountain on"))["reply"]


async def test_a_hand_change_under_dobbys_sticky_context_is_recorded_as_outside(rig):
    await rig.ends(await rig.tap("downstairs", "set_temperature", temperature=72), "confirmed")
    await rig.world.change("climate.downstairs", by_hand=False, native_target_temperature=65)
    await rig.reads("downstairs", setpoint=65)
    rows = await rig.rows("SELECT number, cause FROM observed WHERE field = 'setpoint' ORDER BY at")
    assert rows == [(68, "found"), (72, "dobby"), (65, "outside")]


async def test_five_people_closing_a_toggle_garage_at_once_press_it_once(rig):
    await rig.world.change("cover.garage", fault="silent")
    answers = await asyncio.gather(*(rig.try_tap("garage", "close") for _ in range(5)))
    assert sorted(status for status, _ in answers) == [202, 409, 409, 409, 409]
    await eventually(lambda: rig.link.calls)
    await rig.restart()
    assert (await rig.try_tap("garage", "close"))[0] == 409
    assert len(rig.link.calls) == 1


async def test_a_burst_of_commands_is_sent_in_the_order_accepted(rig):
    taps = [rig.try_tap("floor_lamp", "set_brightness", {"brightness": n}) for n in range(50, 70)]
    await asyncio.gather(*taps)
    await eventually(lambda: len(rig.link.calls) == 20)
    accepted = await rig.rows(
        "SELECT (call #>> '{data,brightness_pct}')::int FROM accepted ORDER BY at"
    )
    assert [(call["service_data"]["brightness_pct"],) for call in rig.link.calls] == accepted


async def test_a_command_that_is_past_its_deadline_when_cleared_is_not_sent(rig, monkeypatch):
    commit = rig.services.record.commit

    async def slow(*entries, **options):
        await commit(*entries, **options)
        rig.clock.stepped += 11 * any(isinstance(entry, Acceptance) for entry in entries)

    monkeypatch.setattr(rig.services.record, "commit", slow)
    _, body = await rig.try_tap("kitchen_light", "turn_on")
    await rig.ends(body["command"], "refused")
    assert rig.link.calls == []


async def test_setting_the_date_moves_no_deadline(rig):
    command = await rig.tap("porch_light", "turn_on")
    rig.clock.stepped += 7200
    await rig.advance(1)
    assert await rig.outcomes(command) == []


async def test_a_command_whose_device_has_left_the_house_still_ends(rig):
    command = await rig.tap("porch_light", "turn_on")
    del rig.house["devices"]["porch_light"]
    await rig.restart()
    assert await rig.outcomes(command) == ["not_known"]
    assert "porch_light" in await rig.get(f"/commands/{command}")


@pytest.mark.has_a_bug
async def test_a_command_that_went_out_as_its_actor_crashed_still_ends(rig, monkeypatch):
    handle = Tracker.handle

    def fragile(tracker, event, now):
        assert not isinstance(event, Cleared)
        return handle(tracker, event, now)

    monkeypatch.setattr(Tracker, "handle", fragile)
    command = await rig.tap("kitchen_light", "turn_on")
    await rig.reads("kitchen_light", power="on")
    await rig.advance(600)
    assert (await rig.outcomes(command), len(rig.link.calls)) == (["confirmed"], 1)


@pytest.mark.parametrize("ending", ["a timer", "a stop"])
async def test_samples_in_a_flood_wait_for_their_actor_and_none_is_lost(rig, monkeypatch, ending):
    monkeypatch.setattr(bridge.SampleRate, "is_high_after", lambda *_: True)
    monkeypatch.setattr(bridge, "_LONGEST_HOLD", 0.05 if ending == "a timer" else 600)
    readings = rig.services.readings
    chatter = {"entities": ["sensor.outside"], "first": 101, "last": 120, "rate": 1000}
    await rig.world.request("POST", "/api/services/pretend/chatter", chatter)
    await rig.world.change("lock.front_door", is_locked=True)
    await eventually(lambda: readings["front_door"].state["bolt"] == "locked")
    if ending == "a timer":
        await eventually(lambda: readings["outside"].state["temperature"] == 120)
    else:
        assert readings["outside"].state["temperature"] < 101
    await rig.stop()
    rows = await rig.sql.fetch("SELECT number FROM observed WHERE device = 'outside' ORDER BY at")
    assert [it[0] for it in rows[1:]] == list(range(101, 121))


def test_the_sample_rate_is_high_only_while_hundreds_of_samples_come_in_a_second():
    sample_rate = bridge.SampleRate()
    assert not any(sample_rate.is_high_after(it / 200) for it in range(1000))
    assert [sample_rate.is_high_after(5 + it / 2000) for it in range(400)][-1]
    assert not sample_rate.is_high_after(7)
