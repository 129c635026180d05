"""Sentences and taps, through Home Assistant's own MQTT integration, to simulated hardware."""

import pytest

from tests.rig.house import eventually


async def carry_out(rig, order):
    """Say a sentence, or tap a (device, action, arguments). Each command must be confirmed."""
    if isinstance(order, str):
        answer = await rig.say(order)
        assert (commands := answer["commands"]), answer["reply"]
    else:
        status, answer = await rig.try_tap(*order)
        assert status == 202, answer
        commands = [answer["command"]]
    for command in commands:
        assert await eventually(lambda it=command: rig.outcomes(it)) == ["confirmed"], order


async def tour(rig, devices, steps):
    """The hardware must hold what was asked by the time that Dobby confirms it."""
    for order, holds in steps:
        await carry_out(rig, order)
        for device in devices:
            assert {name: device.holds[name] for name in holds} == holds, order


def test_init_gives_each_device_its_type_and_room_and_leaves_out_groups(first_house):
    found = {it["entity"]: (it["type"], it.get("room")) for it in first_house["devices"].values()}
    assert found == {
        "light.desk_lamp": ("light", "Study"),
        "light.shelf_lamp": ("light", "Study"),
        "climate.study_radiator": ("thermostat", "Study"),
        "cover.left_blind": ("shade", "Lounge"),
        "cover.right_blind": ("shade", "Lounge"),
        "fan.ceiling_fan": ("fan", "Lounge"),
        "lock.back_door": ("lock", "Kitchen"),
        "switch.kettle": ("switch", "Kitchen"),
        "sensor.kettle_power": ("power", "Kitchen"),
        "switch.oil_heater": ("switch", "Workshop"),
        "sensor.oil_heater_power": ("power", "Workshop"),
        "sensor.bench_temperature": ("temperature", "Workshop"),
        "climate.workshop_thermostat": ("thermostat", "Workshop"),
    }


async def test_a_bulb_that_counts_to_254_and_in_mireds(rig, bridge):
    steps = [
        ("turn on the desk lamp", {"state": "ON", "brightness": 254}),
        ("set the desk lamp to 50%", {"brightness": 127}),
        (("desk_lamp", "set_brightness", {"brightness": 1}), {"state": "ON", "brightness": 3}),
        ("make the desk lamp warm white", {"color_temp": 370}),
        ("turn off the desk lamp", {"state": "OFF"}),
    ]
    await tour(rig, [bridge["desk_lamp"]], steps)
    assert bridge["shelf_lamp"].heard == []


async def test_a_bulb_that_is_already_at_its_nearest_warmth(rig, bridge):
    await tour(
        rig, [bridge["desk_lamp"]], [("make the desk lamp warm white", {"color_temp": 370})] * 2
    )


async def test_a_bulb_runs_an_effect(rig, bridge):
    steps = [
        (("desk_lamp", "set_effect", {"effect": "candle"}), {"state": "ON", "effect": "candle"}),
        ("set the desk lamp effect to fireplace", {"effect": "fireplace"}),
    ]
    await tour(rig, [bridge["desk_lamp"]], steps)


async def test_a_radiator_valve_that_works_in_half_degrees(rig, bridge):
    setpoint = "current_heating_setpoint"
    steps = [
        ("set the study radiator to 21", {setpoint: 21, "running_state": "heat"}),
        (("study_radiator", "set_temperature", {"temperature": 20.3}), {setpoint: 20.5}),
        ("turn the study radiator down 2 degrees", {setpoint: 18.5, "running_state": "idle"}),
        ("turn off the study radiator", {"system_mode": "off"}),
    ]
    await tour(rig, [bridge["study_radiator"]], steps)
    assert "19.3" in (await rig.say("how warm is the study?"))["reply"]


async def test_heating_a_room_whose_valve_is_off_turns_the_valve_on(rig, bridge):
    valve = bridge["study_radiator"]
    valve.change(system_mode="off")
    await rig.reads("study_radiator", mode="off")
    await carry_out(rig, "heat the study to 22")
    await rig.reads("study_radiator", mode="heat", setpoint=22)
    assert valve.holds["running_state"] == "heat"


async def test_a_blind_moves_to_a_position_and_closes(rig, bridge):
    steps = [
        ("set the left blind to 40%", {"position": 40}),
        (("left_blind", "close"), {"position": 0}),
    ]
    await tour(rig, [bridge["left_blind"]], steps)


async def test_a_blind_that_rests_at_99_is_open(rig, bridge):
    steps = [
        ("open the left blind", {"position": 99}),
        (("left_blind", "set_position", {"position": 100}), {"position": 99}),
    ]
    await tour(rig, [bridge["left_blind"]], steps)


async def test_a_blinds_slats_tilt_and_the_blind_stays_put(rig, bridge):
    steps = [
        ("tilt the left blind to 30%", {"tilt": 30, "position": 0}),
        (("left_blind", "close_slats"), {"tilt": 0, "position": 0}),
    ]
    await tour(rig, [bridge["left_blind"]], steps)


async def test_a_fan_with_three_speeds(rig, bridge):
    steps = [
        ("turn on the ceiling fan", {"state": "ON", "speed": 1}),
        ("set the ceiling fan to high", {"speed": 3}),
        (("ceiling_fan", "set_speed", {"speed": 50}), {"speed": 2}),
        ("turn off the ceiling fan", {"state": "OFF"}),
    ]
    await tour(rig, [bridge["ceiling_fan"]], steps)


async def test_a_speed_starts_a_fan_whose_speed_topic_does_not(rig, bridge):
    steps = [("set the ceiling fan to medium", {"state": "ON", "speed": 2})]
    await tour(rig, [bridge["ceiling_fan"]], steps)


async def test_a_lock_is_secured_and_never_opened(rig, bridge):
    lock = bridge["back_door"]
    await tour(rig, [lock], [("lock the back door", {"lock_state": "locked"})])
    assert (await rig.say("unlock the back door"))["commands"] == []
    assert lock.heard == [{"state": "LOCK"}]
    lock.change(state="UNLOCK", lock_state="unlocked")
    await rig.reads("back_door", bolt="unlocked")


async def test_a_plug_is_switched_and_its_draw_is_read(rig, bridge):
    await tour(rig, [bridge["kettle"]], [(("kettle", "turn_on"), {"state": "ON"})])
    await rig.reads("kettle_power", draw=1450)
    await tour(rig, [bridge["kettle"]], [("switch the kettle off", {"state": "OFF"})])
    assert rig.services.readings["kettle"].report.iot_class == "local_push"


async def test_what_the_hardware_did_not_do_is_never_confirmed(rig, bridge, caught_up):
    lock, lamp = bridge["back_door"], bridge["desk_lamp"]
    lock.change(lock_state="not_fully_locked")
    lamp.is_deaf = True
    commands = [await rig.tap("back_door", "secure"), await rig.tap("desk_lamp", "turn_on")]
    await eventually(lambda: lock.heard and lamp.heard)
    await caught_up()
    await rig.advance(61)
    assert [await rig.outcomes(it) for it in commands] == [["not_known"]] * 2

    lamp.obey(lamp.heard[0])  # The mesh delivers it after all.
    await rig.ends(commands[1], "confirmed")
    assert (len(lock.heard), len(lamp.heard)) == (1, 1)


@pytest.mark.parametrize("whole_bridge", [False, True])
async def test_what_is_offline_is_not_known_and_is_sent_nothing(rig, bridge, whole_bridge):
    kettle = bridge["kettle"]
    (bridge if whole_bridge else kettle).set_online(False)
    await rig.unknown("kettle")
    assert (await rig.try_tap("kettle", "turn_on"))[0] == 409
    kettle.change(state="ON")
    (bridge if whole_bridge else kettle).set_online(True)
    await rig.reads("kettle", power="on")
    assert rig.link.calls == []


async def test_a_generic_thermostat_works_its_heater(rig, bridge):
    heater = bridge["oil_heater"]
    await carry_out(rig, "set the workshop thermostat to heat")
    await carry_out(rig, "set the workshop thermostat to 20")
    await rig.reads("oil_heater", power="on")
    assert heater.holds["state"] == "ON"
    await carry_out(rig, ("oil_heater_workshop_thermostat", "set_temperature", {"temperature": 12}))
    await rig.reads("oil_heater", power="off")
    assert heater.holds["state"] == "OFF"


async def test_a_light_group_moves_every_member(rig, bridge):
    lamps = [bridge["desk_lamp"], bridge["shelf_lamp"]]
    for order, state in (
        ("turn on the reading lights", "ON"),
        (("reading_lights", "turn_off"), "OFF"),
    ):
        await carry_out(rig, order)
        await eventually(lambda state=state: all(it.holds["state"] == state for it in lamps))


@pytest.mark.parametrize("group", ["street side", "bay window"], ids=["helper", "mqtt"])
async def test_a_cover_group_is_read_and_never_moved_since_it_could_hold_a_door(rig, bridge, group):
    key = group.replace(" ", "_")
    await rig.reads(key, openness="closed")
    assert "group" in (await rig.say(f"open the {group}"))["reply"]
    assert "group" in (await rig.try_tap(key, "set_position", {"position": 60}))[1]["error"]
    assert rig.link.calls == []


async def test_a_rooms_blinds_move_together(rig, bridge):
    steps = [("set the lounge blinds to 60%", {"position": 60})]
    await tour(rig, [bridge["left_blind"], bridge["right_blind"]], steps)
