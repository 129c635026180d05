"""Scenes, scripts, helpers, a vacuum's rooms and pictures, on Home Assistant's own components."""

from dobby.hass.pictures import LARGEST
from dobby.hass.session import HassEndpoint
from tests.rig.house import eventually

DEVICES = {
    "candlelight": {"type": "scene", "entity": "scene.candlelight"},
    "passing": {"type": "scene", "entity": "scene.passing"},
    "wind_down": {"type": "script", "entity": "script.wind_down"},
    "dinner_gong": {"type": "button", "entity": "input_button.dinner_gong"},
    "season": {"type": "select", "entity": "input_select.season"},
    "fish_food": {"type": "number", "entity": "input_number.fish_food", "range": [1, 3]},
    "vacuum": {"type": "vacuum", "entity": "vacuum.robot"},
    "driveway": {"type": "camera", "entity": "camera.driveway"},
    "doorbell": {"type": "doorbell", "entity": "event.doorbell", "picture": "image.last_visitor"},
}


async def test_a_scene_is_judged_by_what_it_holds_at_each_run(idle):
    async def service(name, **data):
        await idle.world.request("POST", f"/api/services/scene/{name}", data)

    await service("create", scene_id="passing", entities={"light.kitchen": "on"})
    try:
        rig = await idle.start(devices=DEVICES)
        reply, outcome, *_ = await rig.done("run passing")
        assert (reply, outcome.partition(":")[0]) == ("Running passing.", "Sent")
        await rig.reads("kitchen_light", power="on")
        sent = len(rig.link.calls)
        await service("create", scene_id="passing", entities={"lock.front_door": "unlocked"})
        await rig.reads("passing")
        status, body = await rig.try_tap("passing", "activate")
        assert (status, body["rule"], len(rig.link.calls)) == (409, "way_in", sent)
    finally:
        await service("delete", entity_id="scene.passing")


async def test_scripts_and_helpers(idle):
    rig = await idle.start(devices=DEVICES)
    assert "hands-only" in (await rig.say("wind down"))["reply"]
    assert "household's range" in (await rig.say("set the fish food to 4"))["reply"]
    assert rig.link.calls == []
    await rig.ends(await rig.tap("wind_down", "run"), "unverifiable")
    assert "can't undo" in (await rig.say("undo"))["reply"]
    await rig.ends(await rig.tap("dinner_gong", "press"), "unverifiable")
    await rig.done("set the season to winter")
    await rig.reads("season", option="Winter")
    await rig.done("undo")
    await rig.reads("season", option="Summer")
    await rig.done("set the fish food to 2.5 grams")
    await rig.reads("fish_food", value=2.5)


async def test_a_vacuum_goes_only_to_a_room_on_its_map(idle):
    async def remap(**mapping):
        await idle.world.command(
            "config/entity_registry/update",
            entity_id="vacuum.robot",
            options_domain="vacuum",
            options={"area_mapping": mapping},
        )

    rig = await idle.start(devices=DEVICES)
    assert "no room “bedroom”" in (await rig.say("vacuum the bedroom"))["reply"].casefold()
    assert rig.link.calls == []
    await rig.done("vacuum the lounge")
    assert (await rig.world.inspect("vacuum.robot"))["segments"] == ["2", "3"]
    try:
        await remap(bedroom=["9"])

        async def is_offered():
            return 'value="Bedroom"' in await rig.get("/devices/vacuum")

        await eventually(is_offered)
    finally:
        await remap(kitchen=["1"], living_room=["2", "3"], hall=["4"])


async def test_a_picture_reaches_only_those_who_may_see_it(idle):
    people = {**idle.house["people"], "tot": {"role": "child"}, "pat": {"role": "adult"}}
    hidden = {"type": "camera", "entity": "image.last_visitor", "visible_to": ["alex"]}
    # The rig's relay carries only the WebSocket.
    door = HassEndpoint(idle.world.booted.url, idle.world.booted.token)
    rig = await idle.start(door=door, devices={**DEVICES, "porch_camera": hidden}, people=people)

    async def fetch(key, token=None):
        headers = {"Authorization": f"Bearer {token or rig.token}", "Connection": "close"}
        async with rig.http.get(f"{rig.url}/api/devices/{key}/picture", headers=headers) as got:
            return got.status, got.content_type, got.headers["Cache-Control"]

    for key in ("driveway", "doorbell"):
        assert await fetch(key) == (200, "image/jpeg", "no-store")
    child, adult = await rig.mint("tot"), await rig.mint("pat")
    assert (await fetch("driveway", adult))[0] == 200
    assert (await fetch("driveway", child))[0] == 403
    assert (await fetch("driveway", await rig.mint("alex", agent=True)))[0] == 403
    assert (await fetch("doorbell", adult))[0] == 403
    assert (await fetch("porch_camera", adult))[0] == (await fetch("season"))[0] == 404
    assert "Only an adult" in (await rig.say("show me the driveway", token=child))["reply"]
    assert "<img" not in await rig.get("/devices/driveway", token=child)

    await rig.say("show me the driveway")
    for path in ("/thread", "/devices/driveway"):
        assert "/api/devices/driveway/picture" in await rig.get(path)
    assert "pretend-camera-token" not in repr(rig.services.readings["driveway"])

    for text, repeats, why in (("<svg/>", 1, "not a JPEG"), ("GIF89a", LARGEST // 5, "larger")):
        await rig.world.change("image.last_visitor", text=text, repeats=repeats)
        status, body = await rig.send("GET", "/api/devices/doorbell/picture")
        assert (status, why in body["error"]) == (503, True)
