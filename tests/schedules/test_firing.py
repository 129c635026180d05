"""Schedules on a whole Dobby: crashes, outages, and a house file that changes under them."""

import json
from contextlib import suppress
from datetime import timedelta

import aiohttp
import pytest

from tests.rig.house import demo_house, eventually
from tests.rig.process import dobby, serving


def services(rig):
    return [call["service"] for call in rig.link.calls]


async def only(rig):
    (found,) = (await rig.get("/api/schedules"))["schedules"]
    return await rig.get(f"/api/schedules/{found['id']}")


async def killed(idle, tmp_path, text, at):
    """A real daemon hears this, and dies as soon as a commit that holds `at` is durable."""
    (tmp_path / "house.yaml").write_text(json.dumps(idle.house_file()))
    secrets = {"DOBBY_HA_TOKEN": idle.world.booted.token, "DOBBY_DATABASE_URL": idle.database.url}
    async with serving(tmp_path / "log", "run", "--data", tmp_path, **secrets) as process:
        idle.url = process.url
        idle.token = (await dobby("token", "alex", "--data", tmp_path, **secrets)).out.strip()
        idle.database.after_commit_of(at, process.kill)
        with suppress(aiohttp.ClientError):
            await idle.say(text)
        await eventually(lambda: process.returncode == -9)
    return await idle.start()


@pytest.mark.parametrize(
    ("at", "calls", "outcomes"),
    [
        ("Turning on the ceiling fan", 0, ["not_known"]),
        ("Confirmed", 1, ["confirmed"]),
    ],
)
@pytest.mark.real_date
async def test_a_crash_during_a_firing_neither_repeats_it_nor_hides_it(
    idle, tmp_path, at, calls, outcomes
):
    rig = await killed(idle, tmp_path, "turn on the fan in 1 second", at)
    if calls:
        await rig.reads("ceiling_fan", power="on")
    await rig.advance(600)
    assert len(rig.link.calls) == calls
    assert await rig.rows("SELECT outcome FROM outcomes ORDER BY position") == [
        (it,) for it in outcomes
    ]
    assert await rig.rows("SELECT what FROM happenings WHERE due IS NOT NULL") == [("fired",)]


@pytest.mark.real_date
async def test_the_ending_is_committed_with_the_acceptance(idle, tmp_path):
    rig = await killed(idle, tmp_path, "fan on for 20 minutes", "Turning on the ceiling fan")
    assert (await rig.device("ceiling_fan"))["countdown"]["does"] == "turn off"
    await rig.advance(1200)
    await eventually(lambda: services(rig) == ["turn_off"])
    assert (await rig.device("ceiling_fan"))["countdown"] is None


async def test_a_schedule_whose_commit_was_cut_off_is_taken_back_and_a_repeat_is_told_so(rig):
    asked = "POST", "/api/messages", {"text": "turn on the fan in 5 minutes"}
    rig.database.after_commit_of("Scheduled", lambda: None)
    status, _ = await rig.send(*asked, headers={"Idempotency-Key": "once"})
    await eventually(lambda: not rig.services.record.trouble)
    await rig.restart()
    assert (status, await rig.get("/api/schedules")) == (503, {"schedules": []})
    _, again = await rig.send(*asked, headers={"Idempotency-Key": "once"})
    assert "I took it back" in again["reply"]
    assert again["reply"] in await rig.thread()


async def test_a_pause_whose_commit_was_cut_off_is_not_reported_as_done_to_a_repeat(rig):
    await rig.say("every day at 7 am turn on the fan")
    (schedule,) = rig.services.schedules.store.live
    asked = "POST", f"/api/schedules/{schedule}/pause", {}
    rig.database.after_commit_of("Paused", lambda: None)
    assert (await rig.send(*asked, headers={"Idempotency-Key": "once"}))[0] == 503
    await eventually(lambda: not rig.services.record.trouble)
    status, again = await rig.send(*asked, headers={"Idempotency-Key": "once"})
    assert (status, "I took it back" in again["error"]) == (409, True)
    assert not rig.services.schedules.store.live[schedule].paused


async def test_with_no_record_nothing_fires_until_it_is_back(rig):
    await rig.say("turn on the fan in 5 minutes")
    rig.database.cut(for_good=True)
    await eventually(lambda: rig.services.record.trouble)
    await rig.advance(400)
    assert services(rig) == []
    rig.database.open = True
    await rig.advance(10)
    await eventually(lambda: services(rig) == ["turn_on"])


async def test_setting_the_clock_back_does_not_fire_it_again(rig):
    at = rig.services.readings.locale.time(rig.clock.now() + timedelta(hours=2))
    await rig.say(f"every day at {at}:00 turn on the fan")
    for step in (7300, -3600, 3600):
        rig.clock.stepped += step
        await rig.advance(5)
    await rig.reads("ceiling_fan", power="on")
    assert services(rig) == ["turn_on"]


async def test_it_runs_with_its_authors_rights_as_they_are_then(rig):
    await rig.say("set downstairs to 72 in 5 minutes", token=await rig.mint("maya"))
    people = demo_house()["people"]
    people["maya"]["limits"]["downstairs"]["range"] = [66, 70]
    await rig.reload(people=people)
    await rig.advance(300)
    assert "72° is outside your range" in (await rig.thread())[-1]
    assert await rig.rows("SELECT person, channel, cause_kind FROM intended") == [
        ("maya", "schedule", "schedule")
    ]
    assert services(rig) == []


async def test_one_made_in_words_stays_words_and_one_made_by_hand_passes_hands_only(rig):
    await rig.say("turn on the kitchen light in 5 minutes")
    draft = {"when": "in 5 minutes", "device": "space_heater", "action": "turn_on"}
    assert (
        await rig.send("POST", "/api/schedules", draft, token=await rig.mint("alex", agent=True))
    )[0] == 403
    assert (await rig.send("POST", "/api/schedules", draft))[0] == 201
    assert "hands-only" in (await rig.say("cancel the space heater timer"))["reply"]
    await rig.reload(devices={"kitchen_light": {"hands_only": True}})
    await rig.advance(300)
    await rig.reads("space_heater", power="on")
    assert [call["target"]["entity_id"] for call in rig.link.calls] == ["switch.space_heater"]


async def test_a_removed_device_is_said_once_and_its_schedule_is_kept(rig):
    await rig.say("every day at 7am turn on the fan")
    await rig.reload(devices={"ceiling_fan": None})
    await rig.restart(devices={"ceiling_fan": None})
    notices = [line for line in await rig.thread() if "needs changing or removing" in line]
    assert len(notices) == 1
    assert "“ceiling_fan” is no longer in the house file" in (await only(rig))["status"]
    assert await rig.get("/api/schedules", token=await rig.mint("robin")) == {"schedules": []}
    await rig.reload(name="Mended")
    assert (await only(rig))["status"].startswith("Next:")


async def test_a_fault_that_was_stored_as_plain_english_is_not_said_again(rig):
    await rig.say("every day at 7am turn on the fan")
    await rig.reload(devices={"ceiling_fan": None})
    await rig.stop()
    await rig.sql.execute(
        "UPDATE schedules SET body = jsonb_set(body, '{trouble}', to_jsonb($1::text))",
        "“ceiling_fan” is no longer in the house file",
    )
    await rig.start(devices={"ceiling_fan": None})
    await rig.settle()
    assert sum("needs changing or removing" in line for line in await rig.thread()) == 1
    assert [entry["what"] for entry in (await only(rig))["history"]] == ["troubled", "made"]
    assert await rig.sql.fetchval("SELECT body #>> '{trouble,kind}' FROM schedules") == "plural"


async def test_a_group_takes_in_what_joins_it_and_one_member_out_of_reach_holds_up_no_other(rig):
    await rig.say("turn on the reading corner in 5 minutes")
    await rig.reload(groups={"reading_corner": ["reading_lamp", "ceiling_fan"]})
    await rig.world.change("fan.ceiling", available=False)
    await rig.unknown("ceiling_fan")
    await rig.advance(300)
    await rig.reads("reading_lamp", power="on")
    await rig.restart()
    await rig.world.change("fan.ceiling", available=True)
    await rig.reads("ceiling_fan", power="on")
    assert [call["domain"] for call in rig.link.calls] == ["light", "fan"]


async def test_seventy_never_becomes_seventy_celsius(rig):
    await rig.say("set downstairs to 70 in 5 minutes")
    await rig.reload(
        units="C",
        devices={"downstairs": {"range": [15, 26]}},
        scenes={},
        people={"alex": {"role": "owner"}},
    )
    await rig.advance(300)
    await eventually(lambda: rig.link.calls)
    assert rig.link.calls[0]["service_data"] == {"temperature": 70}


async def test_pausing_all_schedules_still_lets_a_timed_command_end(rig):
    await rig.say("turn on the kitchen light in 5 minutes")
    await rig.done("fan on for 10 minutes")
    await rig.say("pause all schedules")
    await rig.advance(600)
    await rig.reads("ceiling_fan", power="off")
    assert [call["domain"] for call in rig.link.calls] == ["fan", "fan"]
    assert any("was due" in line and "it was paused" in line for line in await rig.thread())


async def test_the_lead_time_comes_from_the_thermostats_own_record(rig):
    async def shows(room, setpoint, then):
        await rig.world.change(
            "climate.downstairs",
            native_current_temperature=room,
            native_target_temperature=setpoint,
        )
        await rig.reads("downstairs", temperature=room, setpoint=setpoint)
        await rig.advance(then)

    for _ in range(3):
        await shows(62, 60, 3600)
        await shows(62, 66, 3600)
        await shows(66, 66, 3600)
    at = rig.services.readings.locale.time(rig.clock.now() + timedelta(hours=3))
    reply = (await rig.say(f"downstairs to 70 by {at}:00"))["reply"]
    assert "its recorded warming of 4° an hour (3 runs)" in reply
    await rig.advance(115 * 60)
    assert rig.link.calls == []
    await rig.advance(6 * 60)
    await rig.reads("downstairs", setpoint=70)
    await shows(70, 70, 3600)
    assert "got there: it read 70°" in (await rig.thread())[-1]


async def test_a_timed_command_is_not_begun_if_its_author_could_not_end_it_by_then(rig):
    maya = await rig.mint("maya")
    await rig.say("in 10 minutes set downstairs to 72 for 10 minutes", token=maya)
    await rig.done("set downstairs to 62")
    await rig.advance(600)
    assert "did not run. I couldn't set" in (await rig.thread())[-1]
    await rig.done("set downstairs to 70 for an hour")
    assert (
        "62° is outside"
        in (await rig.say("set downstairs to 72 for 5 minutes", token=maya))["reply"]
    )
    assert len(rig.link.calls) == 2


async def test_an_ending_that_is_given_a_new_number_still_yields(rig):
    await rig.done("set downstairs to 72 for an hour")
    await rig.say("change the thermostat timer to 66")
    await rig.say("set downstairs to 75")
    await rig.reads("downstairs", setpoint=75)
    assert await rig.get("/api/schedules") == {"schedules": []}


async def test_a_guest_sees_their_own_scene_schedule_and_none_of_its_hidden_devices(rig):
    sam = await rig.mint("sam")
    await rig.world.change("lock.front_door", available=False)
    _, made = await rig.send(
        "POST", "/api/schedules", {"when": "in 1 minute", "scene": "good night"}, token=sam
    )
    assert len((await rig.get("/api/schedules", token=sam))["schedules"]) == 1
    await rig.advance(90)
    seen = [await rig.get(it, token=sam) for it in (f"/api/schedules/{made['id']}", "/api/thread")]
    assert "front" not in json.dumps(seen)
