"""Watches on a whole Dobby: who may agree, who is told, and the way to a phone."""

import json
import re

import pytest
import yaml

from dobby.demo.home_assistant import pretend_home
from tests.rig.house import ROOT, World, demo_house, eventually

DOOR = {"device": "patio_door", "condition": "open"}


async def breached(rig, **more):
    status, watch = await rig.send("POST", "/api/watches", DOOR | more)
    assert status == 201, watch
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    return (await eventually(lambda: breaches_of(rig)))[0]


async def breaches_of(rig, **options):
    return (await rig.get("/api/breaches", **options))["breaches"]


async def sent(rig):
    return await rig.rows("SELECT text FROM happenings WHERE what = 'sent'")


def with_phone(target):
    people = demo_house()["people"]
    return {"people": people | {"alex": {"role": "owner", "notify": target}}, "quiet_hours": None}


async def test_promise_7_a_breach_reaches_the_phone_with_its_link_and_commands_nothing(idle):
    rig = await idle.start(quiet_hours=None, web={"public_url": "http://dobby.local:4000"})
    breach = await breached(rig)
    await eventually(lambda: sent(rig))
    phone = (await rig.world.state("pretend.phone"))["attributes"]
    assert phone["data"]["url"] == f"http://dobby.local:4000/breaches/{breach['id']}"
    assert phone["message"] == f"The patio door is open. {phone['data']['url']}"
    assert [call["domain"] for call in rig.link.calls] == ["notify"]
    assert await rig.rows("SELECT FROM intended") == []


async def test_a_notify_entity_is_reached_too(idle):
    rig = await idle.start(**with_phone("notify.pretend_pager"))
    breach = await breached(rig)
    await eventually(lambda: sent(rig))
    assert breach["id"] in (await rig.world.state("pretend.pager"))["attributes"]["message"]


async def findings(rig, subject):
    found = (await rig.get("/api/doctor"))["findings"]
    return [(it["verdict"], it["text"]) for it in found if it["subject"] == subject]


@pytest.mark.parametrize("target", ["notify.mobile_app_pretend_phone", "notify.pretend_phone"])
@pytest.mark.parametrize("urgent", [True, False])
async def test_only_an_urgent_message_sounds_on_a_muted_phone(idle, target, urgent):
    rig = await idle.start(**with_phone(target))
    breach = await breached(rig, urgent=urgent)
    await eventually(lambda: sent(rig))
    data = (await rig.world.state("pretend.phone"))["attributes"]["data"]
    assert data["tag"] == breach["id"]
    alarm = (data.get("channel"), data.get("push", {}).get("sound", {}).get("critical"))
    assert alarm == (("alarm_stream", 1) if urgent else (None, None))


async def test_the_doctor_says_which_phones_will_not_sound(idle):
    names = ("mobile_app_pretend_phone", "pretend_phone", "pretend_pager", "mobile_app_gone")
    rig = await idle.start(**with_phone([f"notify.{it}" for it in names]))
    named = {
        verdict: re.findall(r"notify\.(\w*[a-z])\b", text)
        for verdict, text in await findings(rig, "Phones")
    }
    assert named == {"ok": [*names[:2]], "note": [names[2]], "fault": [names[3]]}


async def test_the_outbox_outlives_a_restart_and_then_sends_once(idle):
    rig = await idle.start(quiet_hours=None)
    rig.link.on_send = lambda message: None if message["type"] == "call_service" else message
    await breached(rig)
    await eventually(lambda: rig.link.calls)
    await rig.stop()
    rig.link.mend()
    await rig.start()
    await eventually(lambda: sent(rig))
    await rig.restart()
    assert len(rig.link.calls) == 2


async def test_a_phone_that_home_assistant_does_not_have_is_said_once(idle):
    rig = await idle.start(**with_phone("notify.mobile_app_gone"))
    await breached(rig)
    for tries in range(1, 6):
        await eventually(
            lambda n=tries: len(rig.link.calls) >= n and not rig.running.notifier.sending
        )
        await rig.advance(60)
    (notice,) = [line for line in await rig.thread() if "couldn't send" in line]
    assert "notify.mobile_app_gone not found" in notice
    assert await sent(rig) == []


async def test_an_agent_can_only_propose_and_only_its_person_can_agree(rig):
    agent, robin = await rig.mint("alex", agent=True), await rig.mint("robin")
    status, answer = await rig.send("POST", "/api/watches", DOOR, token=agent)
    path = f"/api/proposals/{answer['proposal']}/proceed"
    assert status == 202
    assert "Only the person who asked" in (await rig.say("yes", token=agent))["reply"]
    assert [(await rig.send("POST", path, token=it))[0] for it in (agent, robin)] == [403, 403]
    assert await rig.get("/api/watches") == {"watches": []}
    await rig.restart()
    assert [(await rig.send("POST", path))[0] for _ in range(2)] == [200, 409]
    assert len((await rig.get("/api/watches"))["watches"]) == 1


async def test_a_proposal_says_how_often_it_would_have_fired_and_lapses_after_a_day(rig):
    for minutes in (15, 5, 30):
        for state, wait in (("open", minutes * 60), ("closed", 600)):
            await rig.world.change("binary_sensor.patio_door", is_on=state == "open")
            await rig.reads("patio_door", contact=state)
            await rig.advance(wait)
    reply = (await rig.say("tell me if the patio door is open for 10 minutes"))["reply"]
    assert "would have fired 2 times, 2 of them observed throughout. I observed 1 hour" in reply
    await rig.advance(86400)
    assert await rig.get("/api/proposals") == {"proposals": []}


async def test_a_private_devices_watch_and_breach_are_hidden_from_everyone_else(rig):
    draft = {"device": "robin", "condition": "home", "name": "secret"}
    assert (await rig.send("POST", "/api/watches", draft | {"tell": ["maya"]}))[0] == 422
    _, watch = await rig.send("POST", "/api/watches", draft)
    (breach,), maya = await eventually(lambda: breaches_of(rig)), await rig.mint("maya")
    for path in (
        f"/api/watches/{watch['id']}",
        f"/watches/{watch['id']}",
        f"/breaches/{breach['id']}",
    ):
        assert (await rig.send("GET", path, token=maya))[0] == 404
    await rig.say("list watches", token=maya)
    pages = [
        await rig.get(it, token=maya) for it in ("/", "/watches", "/api/breaches", "/api/thread")
    ]
    assert "secret" not in json.dumps(pages).lower()


async def test_leak_smoke_and_batteries_come_with_watches_to_start(idle):
    rig = await idle.start_whole()
    suggested = (await rig.get("/api/watches/suggested"))["suggested"]
    devices = {it["draft"]["device"] for it in suggested}
    assert devices == {
        "alarm",
        "leak_sensor",
        "smoke_alarm",
        "co_alarm",
        "gas_alarm",
        "tablet_battery",
    }
    assert (await rig.send("POST", "/api/watches", suggested[0]["draft"]))[0] == 201
    assert "I propose 5 watches" in (await rig.say("suggest some watches"))["reply"]
    await rig.say("yes")
    await rig.world.change("binary_sensor.leak", is_on=True)
    assert (await eventually(lambda: breaches_of(rig)))[0]["text"] == "The leak sensor is wet."
    assert await rig.get("/api/watches/suggested") == {"suggested": []}


async def test_a_paused_watch_is_silent_and_resumes_by_itself(rig):
    _, watch = await rig.send("POST", "/api/watches", DOOR)
    await rig.send("POST", f"/api/watches/{watch['id']}/pause", {"for": "1 hour"})
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await rig.reads("patio_door", contact="open")
    await rig.advance(3500)
    assert await breaches_of(rig) == []
    await rig.advance(100)
    assert len(await breaches_of(rig)) == 1


async def test_the_documented_automation_alerts_when_the_heartbeat_stops(idle, http, tmp_path):
    page = (ROOT / "docs/maintenance.md").read_text()
    written = re.search(r"```yaml\n(alias:.*?)```", page, re.DOTALL)[1]
    automation = yaml.safe_load(re.sub(r"notify\.\w+", "notify.mobile_app_pretend_phone", written))
    automation["actions"][0]["delay"] = {"milliseconds": 300}
    automation["triggers"] = [it for it in automation["triggers"] if it["trigger"] == "webhook"]
    (tmp_path / "automations.json").write_text(json.dumps([automation]))
    async with pretend_home(
        tmp_path / "home", "--automations", tmp_path / "automations.json"
    ) as booted:
        idle.world, idle.link.upstream = World(booted, http), f"ws{booted.url[4:]}/api/websocket"
        assert not await idle.world.has("pretend.phone")
        rig = await idle.start(heartbeat={"webhook": "dobby-heartbeat"})
        await eventually(lambda: any(it["type"] == "webhook/handle" for it in rig.link.sent))
        assert [verdict for verdict, _ in await findings(rig, "Heartbeat")] == ["ok"]
        await rig.stop()
        await eventually(lambda: rig.world.has("pretend.phone"))


async def test_a_heartbeat_that_is_refused_is_told_once_and_the_doctor_misses_its_webhook(idle):
    def knocks():
        return sum(it["type"] == "webhook/handle" for it in idle.link.sent)

    async def knocks_again():
        await rig.advance(600)
        return knocks() >= 3

    idle.link.on_send = lambda it: it | {"type": "no_such"} if it.get("method") == "POST" else it
    rig = await idle.start(heartbeat={"webhook": "dobby-heartbeat", "every": "10m"})
    await eventually(knocks_again)
    assert sum("refuses my heartbeat" in line for line in await rig.thread()) == 1
    assert [verdict for verdict, _ in await findings(rig, "Heartbeat")] == ["fault"]


async def test_the_heartbeat_goes_on_and_stops_while_the_record_is_down(idle):
    def beats():
        return sum(it["type"] == "webhook/handle" for it in idle.link.sent)

    rig = await idle.start(heartbeat={"webhook": "dobby-heartbeat", "every": "10m"})

    async def beats_again():
        await rig.advance(600)
        return beats() >= 3

    await eventually(beats_again)
    rig.database.cut(for_good=True)
    await eventually(lambda: rig.services.record.trouble)
    await rig.running.link.session.request("ping")
    before = beats()
    await rig.advance(600)
    await rig.running.link.session.request("ping")
    assert beats() == before


async def test_undo_after_changing_a_watch_does_not_remove_it_nor_a_yes_bring_one_back(rig):
    _, watch = await rig.send("POST", "/api/watches", DOOR)
    for text in (
        "change the patio door watch to 20 minutes",
        "yes",
        "undo",
        "change the watch to 5 minutes",
    ):
        await rig.say(text)
    assert (await rig.send("DELETE", f"/api/watches/{watch['id']}"))[0] == 200
    assert "has been removed" in (await rig.say("yes"))["reply"]


async def test_a_watchs_history_keeps_a_private_device_that_it_once_had_private(rig):
    _, watch = await rig.send(
        "POST", "/api/watches", {"device": "robin", "condition": "home", "name": "x"}
    )
    await rig.send("PATCH", path := f"/api/watches/{watch['id']}", DOOR)
    assert "Robin" in json.dumps(await rig.get(path))
    assert "Robin" not in json.dumps(await rig.get(path, token=await rig.mint("maya")))


async def test_a_child_cannot_silence_an_urgent_breach_that_is_for_somebody_else(rig):
    path = f"/api/breaches/{(await breached(rig, urgent=True))['id']}/acknowledge"
    tokens = [await rig.mint("maya"), await rig.mint("alex", agent=True), await rig.mint("robin")]
    assert [(await rig.send("POST", path, token=it))[0] for it in tokens] == [403, 403, 200]


async def test_the_doctor_does_not_pass_a_phone_that_it_could_not_look_for(idle):
    rig = await idle.start(**with_phone(["notify.mobile_app_gone"]))
    rig.link.on_send = lambda it: it | {"type": "no_such"} if it["type"] == "get_services" else it
    ((verdict, text),) = await findings(rig, "Phones")
    assert (verdict, "may not exist" in text) == ("note", True)
