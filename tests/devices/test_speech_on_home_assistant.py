"""Announcements through Home Assistant's own `tts.speak` and `assist_satellite.announce`."""

from dobby.values.requests import Asker
from dobby.wording import verbatim
from tests.rig.house import eventually

SPEAKER, SATELLITE, VOICE = "media_player.kitchen", "assist_satellite.study", "tts.pretend_voice"
STUDY = {"study": {"type": "satellite", "entity": SATELLITE, "name": "satellite", "room": "study"}}


async def said_on(rig, entity):
    return (await rig.world.inspect(entity))["said"]


async def why_it_is_refused(rig):
    _, answer = await rig.try_tap("kitchen_speaker", "announce", {"message": "Tea"})
    return (await rig.ends(answer["command"], "refused"))["outcomes"][0]["reason"]


async def test_promise_2_an_announcement_is_spoken_once_and_sent_is_not_heard(idle):
    rig, words = await idle.start(devices=STUDY), "Tea & {{ 1 + 1 }} <b>buns</b>?"
    status, answer = await rig.send("POST", "/api/announcements", {"message": words})
    assert status == 202
    on_the_speaker, on_the_satellite = answer["commands"]
    await rig.ends(on_the_speaker, "unverifiable")
    story = await rig.ends(on_the_satellite, "confirmed")
    assert story["observed"]["state"] == {"activity": "responding"}
    await rig.restart()
    assert await said_on(rig, SPEAKER) == await said_on(rig, SATELLITE) == [words]
    for body in ({"rooms": ["attic"]}, {"devices": ["tv"]}, {"rooms": []}, {"message": "x" * 201}):
        assert (await rig.send("POST", "/api/announcements", {"message": "Tea"} | body))[0] == 400
    assert len(rig.link.calls) == 2


async def test_a_speaker_is_first_brought_down_to_the_askers_top_volume(rig):
    await rig.world.change(SPEAKER, volume_level=0.7, quirk="rounds")
    await rig.reads("kitchen_speaker", volume=70)
    answer = await rig.say("announce boo", token=await rig.mint("maya"))
    assert "down to the top volume, 40%" in answer["reply"]
    await rig.ends(answer["commands"][0], "unverifiable")
    assert [call["service"] for call in rig.link.calls] == ["volume_set", "speak"]
    held = await rig.world.inspect(SPEAKER)
    assert (round(held["volume_level"], 2), held["said"]) == (0.4, ["boo"])


async def test_a_voice_or_a_satellite_that_is_away_is_never_taken_for_success(rig):
    speak, alex = rig.running.loudspeakers.speak, Asker("alex", "Alex")
    assert (await speak(verbatim("Eggs"), asker=alex, satellite=SATELLITE)).was_sent
    for entity in (VOICE, SATELLITE):
        await rig.world.change(entity, available=False)
    assert "no text-to-speech" in await why_it_is_refused(rig)
    spoken = await speak(verbatim("Eggs"), asker=alex, satellite=SATELLITE)
    assert (spoken.was_sent, str(spoken.why_not)) == (False, "The voice satellite is unreachable.")
    assert len(rig.link.calls) == 1
    assert "no speaker can announce" in await rig.get("/admin/doctor")


async def test_no_other_engine_stands_in_for_the_house_files_own(idle):
    rig = await idle.start(announcements={"engine": "tts.piper"})
    assert ("tts.piper" in await why_it_is_refused(rig), rig.link.calls) == (True, [])
    await rig.reload(announcements={"engine": VOICE, "language": "de"})
    await rig.tap("kitchen_speaker", "announce", message="Tee")
    (call,) = await eventually(lambda: rig.link.calls)
    assert (call["target"], call["service_data"]["language"]) == ({"entity_id": VOICE}, "de")


async def test_an_announcement_for_later_outlives_a_restart_and_is_spoken_once(rig):
    await rig.say("in 10 minutes tell everyone to get their coats")
    await rig.restart()
    await rig.advance(601)
    await rig.hears("cannot report whether it worked")
    await rig.restart()
    assert await said_on(rig, SPEAKER) == ["get your coats"]
