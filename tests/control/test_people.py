"""What each person may do and see, on every channel."""

import json
from datetime import timedelta

import pytest

from tests.rig.house import demo_house, eventually
from tests.rig.model import calls

PEOPLE = demo_house()["people"]


async def test_promise_4_a_childs_range_holds_on_every_channel(idle, model):
    rig = await idle.start(model=model.settings())
    maya = {"token": await rig.mint("maya")}
    model.script = [calls(("thermostat_set_temperature", {"device": "downstairs", "change": 8}))]
    reasons = {
        (await rig.try_tap("downstairs", "set_temperature", {"temperature": 76}, **maya))[1][
            "error"
        ],
        (await rig.say("set downstairs to 76", **maya))["reply"],
        (await rig.say("turn the heat up 8 degrees", **maya))["reply"],
        (await rig.say("brr, my toes", **maya))["reply"],
    }
    assert reasons == {
        "76° is outside your range for the downstairs thermostat. Choose from 66° to 72°."
    }
    assert rig.link.calls == []


async def test_a_narrowed_range_takes_modes_away_and_a_top_volume_holds(rig):
    maya = {"token": await rig.mint("maya")}
    assert (await rig.try_tap("downstairs", "set_mode", {"mode": "cool"}, **maya))[0] == 403
    assert (await rig.try_tap("kitchen_speaker", "set_volume", {"volume": 41}, **maya))[0] == 422
    assert (await rig.try_tap("kitchen_speaker", "set_volume", {"volume": 40}, **maya))[0] == 202
    assert 'data-key="set_mode mode"' in await rig.get("/devices/downstairs")
    assert 'data-key="set_mode mode"' not in await rig.get("/devices/downstairs", **maya)


async def test_only_adults_command_the_alarm_a_valve_or_the_water_heater(idle):
    rig = await idle.start_whole(people={"alex": {"role": "owner"}, "maya": {"role": "child"}})
    maya = await rig.mint("maya")
    for key, action in (("alarm", "arm"), ("sprinklers", "open"), ("water_heater", "turn_off")):
        assert (await rig.try_tap(key, action, token=maya))[1]["rule"] == "role"


async def test_a_guest_gets_their_rooms_and_their_own_lines(rig):
    sam = {"token": await rig.mint("sam")}
    (command,) = (await rig.say("turn on the reading lamp"))["commands"]
    await rig.ends(command, "confirmed")
    await rig.done("lights off", **sam)
    assert {it["room"] for it in (await rig.get("/api/devices", **sam))["devices"]} == {
        "living room"
    }
    assert (await rig.thread(**sam))[0] == "lights off"
    assert (await rig.try_tap("front_door", "secure", **sam))[0] == 404
    for path in (f"/api/commands/{command}", f"/commands/{command}", f"/batches/{command}"):
        assert (await rig.send("GET", path, **sam))[0] == 404
    asked = ("is the front door locked?", "what can you do?", "lock the front dor")
    assert not any(["front door" in (await rig.say(it, **sam))["reply"] for it in asked])
    assert "itchen light" not in await rig.get("/", **sam)


async def test_a_guest_is_shut_out_when_their_last_day_ends(idle):
    today = idle.clock.now().date()
    sam = {**PEOPLE["sam"], "until": str(today)}
    rig = await idle.start(timezone="UTC", people={**PEOPLE, "sam": sam})
    token = await rig.mint("sam")
    assert (await rig.send("GET", "/api/devices", token=token))[0] == 200
    rig.clock.stepped += timedelta(days=1).total_seconds()
    for path in ("/api/devices", "/"):
        status, answer = await rig.send("GET", path, token=token)
        assert status == 401
        assert f"Your last day in this house was {today:%a} {today.day} {today:%b}." in str(answer)
        assert "Ask an owner to change it" in str(answer)
    await rig.reload(timezone="UTC", people=PEOPLE | {"sam": sam | {"until": "2999-01-01"}})
    assert (await rig.send("GET", "/api/devices", token=token))[0] == 200


async def test_a_private_device_is_in_no_page_route_line_or_feed_of_anyone_else(idle):
    secret = {"visible_to": ["alex"], "name": "Zebra pump"}
    rig = await idle.start(devices={"kitchen_light": secret})
    robin = {"token": await rig.mint("robin")}
    headers = {"Authorization": f"Bearer {robin['token']}"}
    async with rig.http.ws_connect(f"{rig.url}/feed", headers=headers) as feed:
        await rig.done("turn on the zebra pump")
        await rig.say("is the zebra pump on?")
        await rig.done("good night")
        await rig.say("what can you do?")
        await rig.say("is the patio door open?")
        heard = ""
        while "Alex" not in heard or "patio door is closed" not in heard:
            heard += await feed.receive_str()
    pages = [await rig.get(path, **robin) for path in ("/", "/api/devices", "/api/thread")]
    assert "zebra" not in (heard + json.dumps(pages)).casefold()
    assert "kitchen_light" not in heard + json.dumps(pages)
    await rig.reload(devices={"kitchen_light": None}, scenes={})
    assert "zebra" not in " ".join(await rig.thread(**robin)).casefold()


@pytest.mark.parametrize(
    ("speaker", "device", "action", "body", "status"),
    [
        ("alex", "sprinklers", "open", {}, 403),
        ("maya", "downstairs", "set_temperature", {"temperature": 73}, 422),
        ("alex", "downstairs", "set_temperature", {"temperature": 73}, 202),
        ("alex", "downstairs", "set_temperature", {"temperature": 76}, 422),
    ],
)
async def test_naming_a_speaker_never_raises_a_tablets_rights(
    idle, speaker, device, action, body, status
):
    rig = await idle.start(devices={"sprinklers": {"type": "valve", "entity": "valve.sprinklers"}})
    tablet = {"token": await rig.mint("tablet"), "headers": {"Dobby-Speaker": speaker}}
    assert (await rig.try_tap(device, action, body, **tablet))[0] == status
    assert (await rig.send("GET", "/admin", **tablet))[0] == 403
    first = (await rig.get("/api/thread"))["lines"][0]
    assert first["speaker"] == f"{speaker.title()} (Kitchen tablet)"


async def test_only_a_shared_screen_can_name_a_speaker(rig):
    await rig.say("help", token=await rig.mint("maya"), headers={"Dobby-Speaker": "alex"})
    assert (await rig.get("/api/thread"))["lines"][0]["speaker"] == "Maya"


async def test_a_persons_usual_room_decides_unless_the_screen_names_another(rig):
    maya = await rig.mint("maya")
    assert (await rig.say("lights on", token=maya))["reply"] == "Turning on the bedroom light."
    assert "kitchen light" in (await rig.say("lights on", token=maya, room="Kitchen"))["reply"]


async def test_revoking_a_sign_in_ends_its_feed_at_once(rig):
    token = await rig.mint("robin")
    headers = {"Authorization": f"Bearer {token}"}
    async with rig.http.ws_connect(f"{rig.url}/feed", headers=headers) as feed:
        ((number,),) = await rig.rows("SELECT id FROM passes WHERE person = 'robin'")
        await rig.send("POST", f"/admin/sign-ins/{number}/revoke")
        async for _ in feed:
            pass
    assert (await rig.send("GET", "/api/devices", token=token))[0] == 401


async def test_somebody_new_does_not_inherit_an_old_ids_sign_ins(rig):
    token = await rig.mint("sam")
    await rig.reload(people={key: it for key, it in PEOPLE.items() if key != "sam"})
    await rig.reload(people=PEOPLE)
    await eventually(lambda: "sam" in rig.services.readings.house.people)
    assert (await rig.send("GET", "/api/devices", token=token))[0] == 401


async def test_a_message_about_a_private_device_is_private_even_if_it_is_not_understood(rig):
    await rig.say("is Robin back yet, she was at the clinic")
    assert await rig.thread(token=await rig.mint("maya")) == []
