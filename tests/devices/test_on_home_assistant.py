"""Every type and every action, against Home Assistant's real entity classes."""

import pytest

from dobby.devices.registry import TYPES
from tests.rig.house import eventually, whole_house

# For each device, in order: an action, its arguments, and what Home Assistant then holds.
TOURS = {
    "downstairs": [
        ("set_temperature", {"temperature": 71}, {"temperature": 71}),
        ("set_temperature", {"change": -3}, {"temperature": 68}),
        ("set_mode", {"mode": "Cool"}, "cool"),
    ],
    "heat_pump": [
        ("set_range", {"low": 64, "high": 74}, {"target_temp_low": 64, "target_temp_high": 74}),
        ("set_temperature", {"change": 2}, {"target_temp_low": 66, "target_temp_high": 74}),
        ("set_preset", {"preset": "eco"}, {"preset_mode": "eco"}),
        ("set_fan", {"fan": "low"}, {"fan_mode": "low"}),
        ("set_target_humidity", {"target_humidity": 45}, {"humidity": 45}),
    ],
    "reading_lamp": [
        ("turn_on", {}, "on"),
        ("set_brightness", {"brightness": 20}, {"brightness": 51}),
        ("set_colour", {"colour": "green"}, {"hs_color": [120, 100]}),
        ("set_warmth", {"warmth": 4000}, {"color_temp_kelvin": 4000}),
        ("set_effect", {"effect": "Candle"}, {"effect": "candle"}),
        ("turn_off", {}, "off"),
    ],
    "space_heater": [("turn_on", {}, "on"), ("turn_off", {}, "off")],
    "ceiling_fan": [
        ("turn_on", {}, "on"),
        ("set_speed", {"speed": 40}, {"percentage": 33}),
        ("set_preset", {"preset": "sleep"}, {"preset_mode": "sleep"}),
        ("set_speed", {"speed": 100}, {"percentage": 100}),
        ("turn_off", {}, "off"),
    ],
    "left_blind": [
        ("close", {}, "closed"),
        ("set_position", {"position": 30}, {"current_position": 30}),
        ("open", {}, {"current_position": 100}),
        ("stop", {}, "open"),
    ],
    "right_blind": [
        ("close_slats", {}, {"current_tilt_position": 0}),
        ("set_tilt", {"tilt": 30}, {"current_tilt_position": 30}),
        ("open_slats", {}, {"current_tilt_position": 100}),
    ],
    "front_door": [("secure", {}, "locked")],
    "garage_door": [("close", {}, "closed")],
    "side_gate": [("close", {}, "closed")],
    "alarm": [("arm", {"mode": "home"}, "armed_home"), ("arm", {"mode": "away"}, "armed_away")],
    **dict.fromkeys(
        ("tv", "kitchen_speaker"),
        (
            ("turn_on", {}, {}),
            ("play", {}, "playing"),
            ("next_track", {}, {"media_title": "Rainy Day Piano"}),
            ("previous_track", {}, {"media_title": "Morning Jazz"}),
            ("set_volume", {"volume": 55}, {"volume_level": 0.55}),
            ("mute", {}, {"is_volume_muted": True}),
            ("unmute", {}, {"is_volume_muted": False}),
            ("set_source", {"source": "hdmi1"}, {"source": "HDMI 1"}),
            ("pause", {}, "paused"),
            ("play_by_name", {"query": "disco"}, {"media_title": "Kitchen Disco"}),
            ("stop", {}, "idle"),
            ("turn_off", {}, "off"),
        ),
    ),
    "study_satellite": [("announce", {"message": "Soup"}, "idle")],
    "mower": [("start", {}, "mowing"), ("pause", {}, "paused"), ("dock", {}, "docked")],
    "vacuum": [
        ("start", {}, "cleaning"),
        ("pause", {}, "paused"),
        ("stop", {}, "idle"),
        ("dock", {}, "docked"),
        ("clean_room", {"room": "lounge"}, "cleaning"),
    ],
    "suction": [("set_option", {"option": "Extra strong"}, "extra_strong")],
    "soak_length": [("set_value", {"value": 32}, "30.0"), ("set_value", {"change": "up"}, "35.0")],
    "bird_scarer": [("press", {}, {})],
    "candlelight": [("activate", {}, {})],
    "wind_down": [("run", {}, {})],
    "water_heater": [
        ("set_temperature", {"temperature": 130}, {"temperature": 130}),
        ("set_mode", {"mode": "performance"}, "performance"),
        ("turn_off", {}, "off"),
        ("turn_on", {}, "eco"),
    ],
    "humidifier": [
        ("turn_on", {}, "on"),
        ("set_target", {"target": 50}, {"humidity": 50}),
        ("set_mode", {"mode": "boost"}, {"mode": "boost"}),
        ("turn_off", {}, "off"),
    ],
    "sprinklers": [
        ("open", {}, "open"),
        ("set_position", {"position": 40}, {"current_position": 40}),
        ("stop", {}, "open"),
        ("close", {}, "closed"),
    ],
    "shopping_list": [
        ("add", {"item": "Tea, <b>loose</b>"}, "3"),
        ("complete", {"item": "milk"}, "2"),
        ("remove", {"item": "APPLES"}, "1"),
    ],
}
TOURS["kitchen_speaker"] += (("announce", {"message": "Soup"}, "off"),)
NO_ECHO = ("next_track", "previous_track", "play_by_name", "press", "run", "activate")
READINGS = {
    "bedroom_humidity": "Bedroom humidity is at 34% humidity",
    "doorbell": "is ready",
    "hall_motion": "is clear",
    "smoke_alarm": "is clear",
    "gas_alarm": "is clear",
    "co_alarm": "is clear",
    "leak_sensor": "is dry",
    "patio_door": "is closed",
    "router": "is online",
    "fridge": "is at 38°F, with its door closed",
    "washer": "is rinsing, time left: 23 min, with its door closed",
    "living_room_air": "640 ppm",
    "daylight": "5400 lx",
    "house_power": "412 W",
    "house_energy": "7.4 kWh",
    "tablet_battery": "47%",
    "printer_ink": "61%",
    "driveway_camera": "is idle",
    "family_calendar": "“Swimming lesson”",
    "robin": "Robin is home",
    "weather": "partly cloudy, at 43°F",
}


def test_the_tours_take_in_every_action():
    devices = whole_house()["devices"]
    toured = {(devices[key]["type"], step[0]) for key, tour in TOURS.items() for step in tour}
    assert toured == {(kind.name, it.name) for kind in TYPES.values() for it in kind.actions}


@pytest.mark.parametrize("key", TOURS)
async def test_each_action_moves_the_device_and_ends_as_it_should(idle, key):
    rig = await idle.start_whole()
    entity = rig.house["devices"][key]["entity"]
    if not entity.startswith(("scene.", "script.")):  # These are not hardware.
        await rig.world.change(entity, takes=0.01)
    for action, arguments, wanted in TOURS[key]:
        blind = action in NO_ECHO or (action == "stop" and key in ("left_blind", "sprinklers"))
        blind = blind or (key, action) == ("kitchen_speaker", "announce")
        command = await rig.tap(key, action, **arguments)
        await rig.ends(command, "unverifiable" if blind else "confirmed")

        async def holds(wanted=wanted):
            found = await rig.world.state(entity)
            if isinstance(wanted, str):
                return found["state"] == wanted
            return all(found["attributes"][name] == it for name, it in wanted.items())

        await eventually(holds)


async def test_what_only_reports_is_read_with_its_unit_and_takes_no_command(idle):
    rig = await idle.start_whole()
    for key, words in READINGS.items():
        device = await rig.reads(key)
        assert device["actions"] == []
        assert words.casefold() in (await rig.say(f"check {device['name']}"))["reply"].casefold()


async def test_a_device_offers_only_what_its_hardware_reports(idle):
    rig = await idle.start_whole()
    assert (await rig.device("porch_light"))["actions"] == ["turn_on", "turn_off"]
    assert "set_colour" not in (await rig.device("floor_lamp"))["actions"]
    status, body = await rig.try_tap("floor_lamp", "set_colour", {"colour": "red"})
    assert (status, body["rule"], rig.link.calls) == (409, "hardware", [])


async def test_a_radio_blind_can_be_commanded_and_is_only_ever_assumed(idle):
    rig = await idle.start_whole()
    await rig.ends(await rig.tap("radio_blind", "close"), "unverifiable")
    assert (await rig.device("radio_blind"))["assumed"]
    assert "ASSUMED" in await rig.get("/")


@pytest.mark.parametrize("kind", ["garage", "gate", "door"])
async def test_promise_3_a_shade_that_turns_out_to_be_a_way_in_is_refused(rig, kind):
    await rig.world.change("cover.left_blind", device_class=kind, current_cover_position=40)
    await rig.reads("left_blind", position=40)
    for action, body in (("open", {}), ("close", {}), ("set_position", {"position": 100})):
        assert (await rig.try_tap("left_blind", action, body))[1]["rule"] == "binding"
    assert ((await rig.device("left_blind"))["actions"], rig.link.calls) == ([], [])


async def test_a_search_that_finds_nothing_plays_nothing(rig):
    command = await rig.tap("kitchen_speaker", "play_by_name", query="polka")
    assert "found nothing" in (await rig.ends(command, "refused"))["outcomes"][0]["reason"]
    assert [call["service"] for call in rig.link.calls] == ["search_media"]


async def test_one_setpoint_for_a_pair_is_asked_about_and_the_answer_chooses_the_bound(idle):
    rig = await idle.start_whole()
    assert "heat to 70°, or cool to it?" in (await rig.say("set the heat pump to 70"))["reply"]
    assert rig.link.calls == []
    await rig.done("cool")
    await rig.reads("heat_pump", low=66, high=70)
    await rig.done("make the heat pump warmer")
    await rig.reads("heat_pump", low=68, high=70)
