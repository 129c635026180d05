"""The everyday watches on a whole Dobby: once, news, two conditions, a time, offline, any."""

import json

import pytest

from dobby.values.reports import Report, Unknown
from dobby.values.units import Scale
from tests.rig.house import eventually
from tests.rig.process import dobby, serving

DOOR = "binary_sensor.patio_door"
CELL = {"type": "battery", "entity": "sensor.cell"}
DRYER = {"type": "power", "entity": "sensor.dryer", "name": "dryer plug"}


async def agreed(rig, sentence):
    proposal = await rig.say(sentence)
    await rig.say("yes")
    return str(proposal)


async def report(rig, entity, state, **attributes):
    """For an entity that the pretend home lacks, or cannot put in this state."""
    news = state if isinstance(state, Unknown) else Report(str(state), attributes, Scale.F)
    rig.running.supervisor.reported(entity, news)
    await rig.settle()


async def door(rig, *, is_open):
    await rig.world.change(DOOR, is_on=is_open)
    await rig.reads("patio_door", contact="open" if is_open else "closed")
    await rig.advance(11)


async def breaches(rig, **options):
    return [it["text"] for it in (await rig.get("/api/breaches", **options))["breaches"]]


async def watches(rig):
    return (await rig.get("/api/watches"))["watches"]


async def told(rig):
    rows = await rig.rows("SELECT text FROM happenings WHERE what = 'told' ORDER BY position")
    return [text for (text,) in rows]


async def test_the_next_time_is_not_this_time_and_is_told_once_across_a_restart(idle):
    rig = await idle.start(quiet_hours=None)
    await door(rig, is_open=True)
    await agreed(rig, "tell me next time the patio door opens")
    await rig.restart(quiet_hours=None)
    await door(rig, is_open=False)
    assert await told(rig) == []
    for is_open in (True, False, True):
        await door(rig, is_open=is_open)
    assert (await told(rig), await watches(rig)) == (["The patio door is open."], [])


async def test_news_reaches_the_phone_with_no_buttons_and_is_never_called_a_breach(idle):
    rig = await idle.start(quiet_hours=None)
    await report(rig, "person.robin", "not_home")
    await agreed(rig, "let me know when Robin gets home")
    await report(rig, "person.robin", "home")
    await eventually(lambda: rig.rows("SELECT FROM happenings WHERE what = 'sent'"))
    phone = (await rig.world.state("pretend.phone"))["attributes"]
    assert phone["message"].startswith("Robin is home.")
    assert "actions" not in phone["data"]
    (watch,) = await watches(rig)
    await report(rig, "person.robin", "not_home")
    await rig.advance(11)
    thread = await rig.thread()
    assert "Robin is home." in thread[-1]
    assert "breach" not in " ".join([*thread, watch["status"]]).lower()
    assert await breaches(rig) == []
    assert not any("Robin" in it for it in await rig.thread(token=await rig.mint("maya")))


async def test_two_conditions_must_both_hold_and_are_private_to_who_sees_both(rig):
    maya = await rig.mint("maya")
    await report(rig, "person.robin", "home")
    draft = {"device": "patio_door", "condition": "open", "while": "nobody is home"}
    assert (await rig.send("POST", "/api/watches", draft))[0] == 201
    assert (await rig.send("POST", "/api/watches", draft | {"tell": ["maya"]}))[0] >= 400
    await door(rig, is_open=True)
    assert await breaches(rig) == []
    await report(rig, "person.robin", Unknown.UNAVAILABLE)
    assert "I can't see Robin" in (await watches(rig))[0]["status"]
    await report(rig, "person.robin", "not_home")
    assert await breaches(rig) == ["The patio door is open while Robin is away."]
    assert await breaches(rig, token=maya) == []
    assert (await rig.get("/api/watches", token=maya))["watches"] == []
    assert not any("Robin" in it for it in await rig.thread(token=maya))


async def test_a_state_at_a_time_is_checked_each_day_and_a_blind_check_is_said(rig):
    await door(rig, is_open=True)
    await agreed(rig, "tell me if the patio door is still open at 1 pm")
    await agreed(rig, "tell me if the patio door is closed at 1 pm today")
    await rig.advance(3000)
    assert await breaches(rig) == []
    await rig.advance(700)
    await rig.hears("has ended. I checked whether the patio door is closed, and that was not so.")
    await rig.advance(86400)
    assert (len(await breaches(rig)), len(await watches(rig))) == (1, 1)
    assert len(await rig.rows("SELECT FROM happenings WHERE what = 'breached'")) == 2
    await report(rig, DOOR, Unknown.UNAVAILABLE)
    await rig.advance(86400 + 180)
    await rig.hears("I couldn't check whether the patio door is open: it is unreachable")


async def test_offline_is_the_devices_own_absence_and_never_home_assistants(rig):
    await agreed(rig, "tell me when the patio door goes offline")
    await rig.restart()
    assert await breaches(rig) == []
    await rig.world.change(DOOR, available=False)
    assert await eventually(lambda: breaches(rig)) == ["The patio door is offline."]
    await rig.advance(60)
    await rig.world.change(DOOR, available=True)
    await rig.reads("patio_door", contact="closed")
    await rig.advance(11)
    await rig.hears("has cleared")
    assert "fired 1 time" in str(await rig.say("tell Robin when the patio door goes offline"))


async def test_any_battery_takes_in_later_devices_and_breaches_for_each(rig):
    await agreed(rig, "tell me when any battery is below 20%")
    flag = {"type": "battery", "entity": "binary_sensor.flag", "visible_to": ["alex"]}
    await rig.reload(devices={"cell": CELL, "flag": flag})
    await report(rig, "sensor.cell", 12, unit_of_measurement="%")
    await report(rig, "binary_sensor.flag", "on", device_class="battery")
    assert len(await breaches(rig)) == 2
    assert await breaches(rig, token=await rig.mint("robin")) == [
        "The cell is below 20%. It reads 12%."
    ]
    await rig.restart(devices={"cell": CELL, "flag": flag})
    await report(rig, "sensor.cell", 11, unit_of_measurement="%")
    assert len(await breaches(rig)) == 2
    (watch,) = await watches(rig)
    await rig.send("DELETE", f"/api/watches/{watch['id']}")
    assert await breaches(rig) == []


async def test_a_machine_is_judged_by_what_its_record_shows(idle):
    rig = await idle.start(devices={"dryer": DRYER})

    async def draws(*spells):
        for watts, minutes in spells:
            await report(rig, "sensor.dryer", watts, unit_of_measurement="W")
            await rig.advance(60 * minutes)

    await draws((8, 300), (900, 20), (8, 6.5), (900, 20), (8, 300))
    proposal = await agreed(rig, "tell me when the dryer is done")
    assert "under 12 W for 8 minutes" in proposal
    assert "fired 1 time" in proposal
    await draws((8, 30), (900, 20), (8, 6.5), (900, 20))
    assert await told(rig) == []
    await draws((8, 10))
    (news,) = await told(rig)
    assert news.startswith("The dryer plug shows that a cycle has finished.")


async def test_a_doorbells_news_carries_its_picture(idle):
    bell = {"type": "doorbell", "entity": "event.bell", "picture": "camera.porch"}
    rig = await idle.start(quiet_hours=None, devices={"doorbell": bell})
    await report(rig, "event.bell", "2026-12-01T10:00:00+00:00", event_types=["ring"])
    await agreed(rig, "tell me when the doorbell rings")
    await report(rig, "event.bell", "2026-12-16T18:00:00+00:00", event_types=["ring"])
    await eventually(lambda: rig.rows("SELECT FROM happenings WHERE what = 'sent'"))
    phone = (await rig.world.state("pretend.phone"))["attributes"]
    assert phone["data"]["image"] == "/api/camera_proxy/camera.porch"


async def test_a_watch_for_today_ends_at_midnight_and_says_so(rig):
    await agreed(rig, "tell me if the patio door opens today")
    await rig.advance(12 * 3600)
    await rig.hears("has ended, as its time is up")
    assert await watches(rig) == []


@pytest.mark.real_date
async def test_a_watch_outlives_kill_9_and_tells_what_happened_meanwhile(idle, tmp_path):
    (tmp_path / "house.yaml").write_text(json.dumps(idle.house_file()))
    secrets = {"DOBBY_HA_TOKEN": idle.world.booted.token, "DOBBY_DATABASE_URL": idle.database.url}
    async with serving(tmp_path / "log", "run", "--data", tmp_path, **secrets) as process:
        idle.url = process.url
        idle.token = (await dobby("token", "alex", "--data", tmp_path, **secrets)).out.strip()
        await agreed(idle, "tell me next time the patio door opens")
        process.kill()
        await eventually(lambda: process.returncode == -9)
    await idle.world.change(DOOR, is_on=True)
    rig = await idle.start()
    assert await eventually(lambda: told(rig)) == ["The patio door is open."]


async def test_a_program_can_give_each_part_as_a_field_or_in_the_conditions_words(rig):
    async def described(method, path="", **draft):
        status, watch = await rig.send(method, f"/api/watches{path}", draft)
        assert status < 300, watch
        return watch["description"].removeprefix("Tell Alex ")

    whole = "the next time the garage door is open while Robin is away at 22:00 on weekdays."
    parts = {"at": "22:00 on weekdays", "while": "Robin is away", "once": True}
    in_words = "next time it is open while Robin is away at 10 pm on weekdays"
    assert await described("POST", device="garage", condition="open", **parts) == whole
    assert await described("POST", device="garage", condition=in_words) == whole
    first, cleared = (await watches(rig))[0]["id"], {"at": "", "while": "", "once": False}
    assert await described("PATCH", f"/{first}", **cleared) == "when the garage door is open."
    assert await described("POST", device="*", condition="offline", **{"for": "1 hour"}) == (
        "when any device has been offline for 1 hour."
    )
    for wrong in ({"device": "*"}, {"at": "teatime"}, {"while": "pigs fly"}):
        draft = {"device": "garage", "condition": "open"} | wrong
        assert (await rig.send("POST", "/api/watches", draft))[0] == 400


async def test_a_failed_hub_reaches_the_phone_five_times_and_the_thread_every_time(idle):
    lost = {f"plug_{it}": {"type": "switch", "entity": f"switch.lost_{it}"} for it in range(7)}
    rig = await idle.start(quiet_hours=None, devices=lost)
    await agreed(rig, "tell me if anything goes offline")
    await rig.advance(301)
    assert len(await breaches(rig)) == 7
    assert len(await rig.rows("SELECT FROM outbox")) == 5
