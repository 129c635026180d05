"""The house file changing under a running house."""

from tests.rig.house import eventually


def actors(rig):
    return {key: runner.bridge for key, runner in rig.running.supervisor.runners.items()}


async def test_an_editors_save_restarts_only_what_changed_and_nothing_blinks(rig, monkeypatch):
    monkeypatch.setattr("dobby.house.saves.QUIET", 0.05)
    before, unknown, readings = actors(rig), [], rig.services.readings
    with readings.changed.subscribe(lambda key: key and unknown.append(readings[key].unknown)):
        rig.write(devices={"downstairs": {"range": [60, 70]}})
        await eventually(lambda: actors(rig).get("downstairs") not in (None, before["downstairs"]))
        await rig.reads("downstairs")
    assert [key for key, it in actors(rig).items() if it is not before[key]] == ["downstairs"]
    assert not any(unknown)
    assert (await rig.try_tap("downstairs", "set_temperature", {"temperature": 72}))[0] == 422


async def test_a_bad_edit_leaves_the_house_running_and_tells_only_the_owners(rig):
    rig.path.write_text(rig.path.read_text().replace("hands_only", "handsonly"))
    await rig.services.house_file.catch_up()
    assert "hands-only" in (await rig.say("space heater on"))["reply"]
    assert "Did you mean hands_only?" in (await rig.thread())[0]
    assert "Did you mean" not in " ".join(await rig.thread(token=await rig.mint("robin")))
    await rig.reload()
    assert (await rig.thread())[-1] == "The house file is in order again."


async def test_history_and_an_open_command_stay_with_the_id_through_a_rename(rig):
    command = await rig.tap("porch_light", "turn_on")
    await rig.reload(devices={"porch_light": {"name": "stoop light"}})
    await rig.world.change("light.porch", is_on=True, by_hand=False)
    assert "stoop light" in (await rig.ends(command, "confirmed"))["outcomes"][0]["reason"]
    words = await rig.rows("SELECT word FROM observed WHERE device = 'porch_light' ORDER BY at")
    assert (words[0], words[-1]) == (("off",), ("on",))


async def test_a_device_comes_and_goes_with_its_subscription_and_its_gap(rig):
    study = {"study": {"type": "light", "entity": "light.study"}}
    await rig.reload(devices={**study, "tv": None})
    await rig.reads("study", power="off")
    followed = [it for it in rig.link.sent if it["type"] == "subscribe_entities"][-1]
    assert "media_player.tv" not in followed["entity_ids"]
    sql = "SELECT device, reason FROM gaps WHERE ended IS NULL"
    assert await rig.rows(sql) == [("tv", "left_the_house_file")]


async def test_a_command_to_a_device_that_is_rebound_is_not_confirmed_by_its_new_entity(rig):
    await rig.world.change("light.study", is_on=True)
    command = await rig.tap("porch_light", "turn_on")
    await rig.reload(devices={"porch_light": {"entity": "light.study"}})
    await rig.reads("porch_light", power="on")
    assert await rig.outcomes(command) == ["not_known"]


async def test_a_key_that_is_read_only_at_the_start_says_so(rig):
    await rig.reload(web={"listen": "0.0.0.0"})
    assert await rig.thread() == ["The change to web.listen applies after a restart."]
