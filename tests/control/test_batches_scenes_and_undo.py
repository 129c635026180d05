"""Requests that reach several devices: plurals, groups, scenes, and undoing them."""

import yaml

from tests.rig.house import eventually


async def dead_blind(rig):
    await rig.world.change("cover.left_blind", takes=0.01)
    await rig.world.change("cover.right_blind", fault="silent")


async def test_many_devices_get_one_reply_and_one_line_that_names_the_exception(rig):
    await dead_blind(rig)
    closed, _ = (await rig.say("close the blinds in the lounge"))["commands"]
    await rig.ends(closed, "confirmed")
    await rig.advance(61)
    _, reply, outcome = await rig.thread()
    assert reply == "Closing the left blind and the right blind."
    assert outcome.startswith("NOT KNOWN: the right blind did not report")
    assert outcome.endswith("Confirmed: the left blind.")


async def test_the_one_line_survives_a_restart_and_nothing_is_sent_again(rig):
    await dead_blind(rig)
    closed, _ = (await rig.say("close the blinds in the lounge"))["commands"]
    await rig.ends(closed, "confirmed")
    await rig.restart()
    await rig.advance(61)
    assert len(lines := await rig.thread()) == 3
    assert lines[2].endswith("Confirmed: the left blind.")
    assert len(rig.link.calls) == 2


async def test_a_device_that_is_often_offline_raises_no_alarm(rig):
    await rig.world.change("light.bedroom", available=False)
    await rig.world.change("light.porch", fault=None)
    await rig.unknown("bedroom_light")
    said = " ".join(await rig.done("turn off all the lights"))
    assert "Offline as usual: the bedroom light." in said
    assert "NOT KNOWN" not in said + await rig.get("/")


async def test_a_scene_runs_the_steps_that_its_asker_may_and_names_the_rest(rig):
    await rig.world.change("lock.front_door", takes=0.01)
    reply, outcome = await rig.done("good night", token=await rig.mint("maya"))
    assert "64° is outside your range for the downstairs thermostat" in reply
    assert "Not sent: the downstairs thermostat" in outcome
    assert {call["domain"] for call in rig.link.calls} == {"lock", "light"}


async def test_a_guests_scene_neither_moves_nor_names_other_rooms(rig):
    said = " ".join(await rig.done("good night", token=await rig.mint("sam")))
    assert "I left out 3 devices" in said
    assert not any(word in said for word in ("door", "kitchen", "thermostat"))
    assert len(rig.link.calls) == 2


async def test_a_spoken_scene_is_words_and_its_button_is_a_hand(idle):
    rig = await idle.start(scenes={"cosy": [{"device": "space_heater", "action": "turn_on"}]})
    assert "hands-only" in (await rig.say("cosy"))["reply"]
    assert (await rig.send("POST", "/api/scenes/cosy/run"))[0] == 202
    await rig.reads("space_heater", power="on")


async def test_a_room_is_saved_as_it_stands_and_comes_back(rig):
    await rig.world.change("light.reading_lamp", is_on=True, color_mode="hs", hs_color=[200, 60])
    await rig.reads("reading_lamp", power="on")
    reply = (await rig.say("save this room as Movie Night", room="lounge"))["reply"]
    assert "I left out the space heater" in reply
    assert "Movie Night" in str(yaml.safe_load(rig.path.read_text())["scenes"])
    await rig.done("make the reading lamp red")
    await rig.done("floor lamp off")
    await rig.say("movie night")
    await rig.reads("floor_lamp", brightness=40)
    await rig.reads("reading_lamp", rgb="#66ccff")


async def test_a_scene_is_replaced_only_on_a_yes_and_never_by_a_child(rig):
    before = rig.path.read_bytes()
    asked = "save the kitchen as good night"
    assert "Only an adult" in (await rig.say(asked, token=await rig.mint("maya")))["reply"]
    assert (await rig.say(asked))["reply"].endswith("Replace it?")
    assert rig.path.read_bytes() == before
    await rig.say("yes")
    assert rig.services.readings.house.scenes["good_night"].steps[0].device == "kitchen_light"


async def test_undo_brings_back_what_was_observed(rig):
    await rig.done("turn off the floor lamp and set downstairs to 75")
    await rig.done("undo that")
    await rig.reads("floor_lamp", power="on", brightness=40)
    await rig.reads("downstairs", setpoint=68)
    assert "undo itself" in (await rig.say("undo"))["reply"]


async def test_undo_leaves_alone_what_somebody_has_changed_since(rig):
    await rig.done("set downstairs to 75")
    for degrees in (70, 75):  # Even if they put it back.
        await rig.world.change("climate.downstairs", native_target_temperature=degrees)
        await rig.reads("downstairs", setpoint=degrees)
    assert "left that alone" in (await rig.say("undo that"))["reply"]
    assert len(rig.link.calls) == 1


async def test_promise_3_undo_never_unlocks_or_opens(rig):
    for entity in ("lock.front_door", "cover.garage"):
        await rig.world.change(entity, takes=0.01)
    await rig.done("lock the front door and close the garage")
    answer = await rig.say("undo that")
    assert "never unlock" in answer["reply"]
    assert (answer["commands"], len(rig.link.calls)) == ([], 2)


async def test_undo_passes_the_checkpoint_as_whoever_presses_it(rig):
    await rig.done("set downstairs to 62")
    command = await rig.tap("downstairs", "set_temperature", temperature=70)
    await rig.ends(command, "confirmed")
    path = f"/api/commands/{command}/undo"
    assert (await rig.send("POST", path, token=await rig.mint("maya")))[1]["rule"] == "range"
    assert (await rig.send("POST", path))[0] == 202
    await eventually(lambda: len(rig.link.calls) == 3)


async def test_there_is_nothing_to_undo_after_an_hour(rig):
    await rig.done("kitchen light on")
    rig.clock.stepped += 3601
    assert "nothing from the last hour" in (await rig.say("undo"))["reply"]


async def test_a_saved_thermostat_comes_back_with_its_mode_first(rig):
    await rig.say("save the hall as cosy")
    await rig.world.change("climate.downstairs", hvac_mode="cool", native_target_temperature=75)
    await rig.reads("downstairs", mode="cool")
    assert "another mode" in (await rig.say("cosy", token=await rig.mint("maya")))["reply"]
    await rig.done("cosy")
    assert [call["service_data"] for call in rig.link.calls] == [
        {"hvac_mode": "heat"},
        {"temperature": 68},
    ]


async def test_a_scene_cannot_take_a_devices_name_from_it(idle):
    rig = await idle.start(scenes={"fountain": [{"device": "tv", "action": "turn_on"}]})
    assert (await rig.say("turn on the fountain"))["reply"] == "Turning on the fountain."
    assert "already means" in (await rig.say("save the kitchen as floor lamp"))["reply"]


async def test_undo_yields_to_a_hand_even_before_the_command_has_ended(rig):
    await rig.world.change("light.floor_lamp", fault="silent")
    await rig.tap("floor_lamp", "set_brightness", brightness=90)
    await rig.world.change("light.floor_lamp", is_on=False)
    await rig.reads("floor_lamp", power="off")
    assert "left that alone" in (await rig.say("undo"))["reply"]
