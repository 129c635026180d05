"""How real integrations report and obey, one device's state machine at a time."""

from dataclasses import replace

import pytest

from dobby.control import events
from dobby.hass.timeouts import may_have_worked
from dobby.hass.wire import Rejection
from dobby.record.entries import Observation
from dobby.values.decisions import Refusal
from dobby.values.reports import Report, Unknown
from tests.rig.device import Bench, request

SPLIT = {"hvac_modes": ["off", "heat", "cool"], "supported_features": 1}
CELSIUS_UNIT = SPLIT | {"min_temp": 61, "max_temp": 86, "target_temp_step": 1}
DIMMER = {"supported_color_modes": ["brightness"]}
WHITES = {"supported_color_modes": ["color_temp"], "color_mode": "color_temp"}
BLIND = {"supported_features": 15, "device_class": "blind"}
PLAYER = {"supported_features": 2**22 - 1}
FAN = {"supported_features": 57, "percentage_step": 100 / 6, "preset_modes": ["auto"]}


def ending(bench, action, arguments, *reports, wait=600):
    """How the command ends, if Home Assistant takes it and then makes these reports."""
    command = bench.command(action, **arguments)
    bench.answer(command)
    for state, attributes in reports:
        bench.hear(state, **attributes)
    bench.wait(2)
    bench.wait(wait)
    return bench.outcomes(command)[-1], bench.reason(command)


# A type, its state, its other attributes, and the attribute that moves.
LEVELS = {
    "setpoint": ("thermostat", "heat", SPLIT, "temperature", "set_temperature", "temperature"),
    "brightness": ("light", "on", DIMMER, "brightness", "set_brightness", "brightness"),
    "warmth": ("light", "on", WHITES, "color_temp_kelvin", "set_warmth", "warmth"),
    "position": ("shade", "open", BLIND, "current_position", "set_position", "position"),
    "humidity": ("humidifier", "on", {}, "humidity", "set_target", "target"),
    "volume": ("speaker", "playing", PLAYER, "volume_level", "set_volume", "volume"),
}


@pytest.mark.parametrize(
    ("level", "before", "asked", "after", "outcome", "words"),
    [
        ("setpoint", 66, 71, 72, "confirmed", "set to 72°, its nearest."),
        ("setpoint", 66, 71, 74, "not_known", "being set to 74°"),
        ("setpoint", 72, 71, 72, "unverifiable", "still set to 72°, which may be its nearest"),
        ("setpoint", 69, 70, 69, "not_known", "being set to 69°"),
        ("brightness", 200, 50, 126, "confirmed", "at 49%, its nearest."),
        ("brightness", 129, 50, 129, "confirmed", "at 51%, its nearest."),
        ("brightness", 128, 51, 128, "unverifiable", "still on, at 50%"),
        ("brightness", 128, 60, 128, "not_known", "at 50%"),
        ("warmth", 2702, 2700, 2702, "confirmed", "2702 K, its nearest."),
        ("warmth", 2702, 2800, 2702, "not_known", "2702 K"),
        ("position", 99, 100, 99, "confirmed", "at 99%, its nearest."),
        ("position", 90, 100, 90, "not_known", "at 90%"),
        ("position", 60, 0, 1, "confirmed", "is closed, at 1%, its nearest."),
        ("humidity", 55, 42, 40, "confirmed", "set to 40%, its nearest."),
        ("volume", 0.6, 30, 4 / 15, "confirmed", "volume 27%, its nearest."),
        ("volume", 0.6, 30, 0.45, "not_known", "volume 45%"),
    ],
)
def test_a_device_that_rounds_says_what_it_took(level, before, asked, after, outcome, words):
    kind, state, attributes, moves, action, argument = LEVELS[level]
    bench = Bench(kind).hear(state, **attributes, **{moves: before})
    reports = [(state, attributes | {moves: after})] if after != before else []
    ended, reason = ending(bench, action, {argument: asked}, *reports)
    assert ended == outcome
    assert words in reason


def test_a_value_that_a_fade_passes_through_is_not_taken_for_its_nearest():
    lamp = Bench("light").hear("on", brightness=20, **DIMMER)
    fade = [("on", DIMMER | {"brightness": it}) for it in (100, 122, 128)]
    assert ending(lamp, "set_brightness", {"brightness": 50}, *fade)[1].endswith("on, at 50%.")


@pytest.mark.parametrize(("kind", "more"), [("valve", {}), ("shade", {"device_class": "window"})])
def test_what_lets_water_or_rain_in_is_not_closed_at_one(kind, more):
    bench = Bench(kind).hear("open", current_position=80, **BLIND | more)
    nearly = ("open", BLIND | more | {"current_position": 1})
    assert ending(bench, "close", {}, nearly)[0] == "not_known"


@pytest.mark.parametrize("now", [61, 63, 64, 66, 68, 70, 72, 73, 75, 77, 79, 81, 82, 84])
def test_one_degree_moves_a_unit_that_keeps_whole_celsius_and_is_one_to_any_other(now):
    for change in (1, -1) if now > 61 else (1,):
        unit = Bench("thermostat").hear("heat", temperature=now, **CELSIUS_UNIT)
        sent = unit.decide("set_temperature", change=change).call.data["temperature"]
        assert round((sent - 32) / 1.8) == round((now - 32) / 1.8) + change
        assert round(sent) == now + change


def test_a_step_that_was_rounded_away_is_made_larger_the_next_time():
    unit = Bench("thermostat").hear("heat", temperature=72, **SPLIT)
    assert ending(unit, "set_temperature", {"change": -1})[0] == "unverifiable"
    assert unit.decide("set_temperature", change=-1).call.data == {"temperature": 70}


@pytest.mark.parametrize(
    ("kind", "report", "action", "asked", "sent"),
    [
        (
            "humidifier",
            {"humidity": 50, "target_humidity_step": 5},
            "set_target",
            {"target": 42},
            40,
        ),
        (
            "humidifier",
            {"humidity": 50, "target_humidity_step": 5},
            "set_target",
            {"change": 1},
            55,
        ),
        ("fan", FAN | {"percentage": 50}, "set_speed", {"change": "up"}, 66),
        ("fan", FAN | {"percentage": 50}, "set_speed", {"speed": 2, "counted_in": "steps"}, 33),
        ("fan", FAN | {"percentage": 16}, "set_speed", {"change": "down"}, 16),
        ("light", DIMMER | {"brightness": 38}, "set_brightness", {"change": "down"}, 8),
        ("light", DIMMER | {"brightness": 38}, "set_brightness", {"change": -40}, 1),
    ],
)
def test_steps_are_the_devices_own_and_stop_short_of_off(kind, report, action, asked, sent):
    call = Bench(kind).hear("on", **report).decide(action, **asked).call
    assert list(call.data.values()) == [sent]


def test_half_a_degree_is_a_whole_one_where_that_is_the_step():
    valve = Bench("thermostat", house="C").hear("heat", temperature=20, target_temp_step=1, **SPLIT)
    assert valve.decide("set_temperature", change=0.5).call.data == {"temperature": 21}


def test_only_a_level_that_is_zero_when_off_starts_from_zero():
    humidifier = Bench("humidifier").hear("off", humidity=45)
    assert humidifier.decide("set_target", change=5).call.data == {"humidity": 50}
    assert "is off" in str(Bench("tv").hear("off", **PLAYER).decide("set_volume", change=-5).reason)
    lamp = Bench("light").hear("off", **DIMMER)
    assert lamp.decide("set_brightness", change=10).call.data == {"brightness_pct": 10}
    assert "left it off" in str(lamp.decide("set_brightness", change=-10).reason)


def cooling():
    return Bench("thermostat").hear(
        "cool", temperature=76, preset_modes=["away"], **SPLIT | {"supported_features": 17}
    )


def test_the_mode_goes_first_and_the_setpoint_once_that_is_confirmed():
    unit = cooling()
    command = unit.command("set_temperature", temperature=76, mode="heat")
    unit.answer(command)
    assert unit.calls == [("set_hvac_mode", {"hvac_mode": "heat"})]
    unit.hear("heat", temperature=76, **SPLIT)  # Still the old mode's, so it proves nothing.
    assert unit.calls[1:] == [("set_temperature", {"temperature": 76})]
    assert unit.outcomes(command) == []
    assert (unit.of(Observation)[-1].cause, unit.of(Observation)[-1].command) == ("dobby", command)


@pytest.mark.parametrize("mishap", ["silence", "error", "off", "preset", "crash"])
def test_a_setpoint_is_never_sent_for_a_mode_that_did_not_come_in_time(mishap):
    unit = cooling()
    command = unit.command("set_temperature", temperature=70, mode="heat")
    match mishap:
        case "preset":
            unit.answer(command)
            unit.command("set_preset", preset="away")
        case "silence":
            unit.wait(16)
            assert "the rest was not sent" in unit.reason(command)
        case "error":
            unit.answer(command, "It is locked")
        case "off":
            unit.command("set_mode", mode="off")
        case "crash":
            unit.revive(unit.step.tracker_state)
    unit.hear("heat", temperature=62, **SPLIT).wait(600)
    assert "set_temperature" not in dict(unit.calls)
    assert len(unit.outcomes(command)) == 1
    assert unit.outcomes(command) != ["confirmed"]


def test_a_setpoint_is_judged_again_by_the_limits_of_its_new_mode():
    unit = cooling()
    command = unit.command("set_temperature", temperature=85, mode="heat")
    unit.hear("heat", temperature=62, max_temp=80, **SPLIT).answer(command)
    assert (unit.outcomes(command), len(unit.calls)) == (["held"], 1)
    assert "only the first step was sent" in unit.reason(command)


@pytest.mark.parametrize(
    ("mode", "modes", "asked", "words"),
    [
        ("cool", ["off", "cool"], {"temperature": 70}, "cannot heat"),
        ("cool", ["off", "cool", "heat"], {"change": 2}, "so it is not heating"),
        ("cool", ["off", "cool", "heat"], {"temperature": 70}, "so it is not heating"),
    ],
)
def test_what_cannot_be_heated_to_is_never_cooled_to(mode, modes, asked, words):
    unit = Bench("thermostat").hear(mode, temperature=76, hvac_modes=modes)
    assert words in str(unit.decide("set_temperature", bound="low", **asked).reason)


def test_a_mode_that_is_on_its_way_out_is_sent_again():
    unit = cooling()
    unit.command("set_mode", mode="heat")
    unit.answer(unit.command("set_temperature", temperature=70, mode="cool"))
    assert [data for _, data in unit.calls[1:]] == [{"hvac_mode": "cool"}, {"temperature": 70}]


def test_the_new_modes_own_setpoint_is_no_evidence_for_the_second_step():
    unit = cooling()
    unit.answer(command := unit.command("set_temperature", temperature=69, mode="heat"))
    unit.hear("heat", temperature=68, **SPLIT).tell(events.Sent(command))
    unit.answer(command)
    unit.wait(2)
    unit.wait(600)
    assert unit.outcomes(command) == ["unverifiable"]


def test_an_earlier_commands_echo_is_not_a_later_ones_nearest():
    unit = Bench("thermostat").hear("heat", temperature=67, **SPLIT)
    unit.command("set_temperature", temperature=69)
    unit.answer(second := unit.command("set_temperature", temperature=70))
    unit.hear("heat", temperature=69, **SPLIT).wait(2)
    unit.hear("heat", temperature=69, current_temperature=60, **SPLIT).wait(2)
    assert unit.outcomes(second) == []
    assert unit.hear("heat", temperature=70, **SPLIT).reason(second).endswith("set to 70°.")


@pytest.mark.parametrize(("found", "outcomes"), [(69, ["not_known"]), (70, ["confirmed"])])
def test_a_near_value_that_is_found_after_a_gap_confirms_nothing(found, outcomes):
    unit = Bench("thermostat").hear("heat", temperature=62, **SPLIT)
    command = unit.command("set_temperature", temperature=70)
    unit.tell(events.Heard(Unknown.UNREACHABLE))
    unit.hear("heat", temperature=found, **SPLIT).wait(2)
    unit.wait(60)
    assert unit.outcomes(command) == outcomes


def test_a_new_actor_does_not_confirm_from_a_reading_that_it_never_saw():
    unit = Bench("thermostat").hear("heat", temperature=66, **SPLIT)
    command = unit.command("set_temperature", temperature=71)
    memory = unit.hear("heat", temperature=72, **SPLIT).step.tracker_state
    unit.now += 2
    unit.revive(memory)
    assert unit.outcomes(command) == []


def test_a_later_step_is_dropped_if_the_one_that_it_waits_for_fails():
    tv = Bench("tv").hear("off", **PLAYER)
    on = tv.decide("turn_on")
    first = tv.request
    second = request("it", "set_volume", {"volume": 20}, earlier={first.id: on})
    instruction = tv.of(events.Decided, tv.tell(events.Decide(second)))[0].decision.instruction
    for each in ((first, on), (second, instruction)):
        tv.tell(events.Cleared(*each))
    tv.tell(events.Sent(first.id))
    tv.answer(first.id, "It is unplugged")
    assert (tv.outcomes(second.id), tv.calls) == (["refused"], [("turn_on", {})])


@pytest.mark.parametrize(
    ("state", "action", "asked", "call"),
    [
        ("off", "set_speed", {"speed": 50}, ("turn_on", {"percentage": 50})),
        ("off", "set_preset", {"preset": "auto"}, ("turn_on", {"preset_mode": "auto"})),
        ("on", "set_speed", {"speed": 50}, ("set_percentage", {"percentage": 50})),
    ],
)
def test_a_fan_that_is_off_is_turned_on_with_its_speed(state, action, asked, call):
    fan = Bench("fan").hear(state, **FAN)
    fan.command(action, **asked)
    assert fan.calls == [call]


def coloured(*modes, **attributes):
    return {"supported_color_modes": list(modes), "color_mode": modes[-1], **attributes}


@pytest.mark.parametrize(
    ("modes", "action", "asked", "echo", "words"),
    [
        (("xy",), "set_colour", "blue", {"hs_color": [255.06, 100]}, "is on, blue."),
        (("xy",), "set_colour", "green", {"hs_color": [66.4, 68]}, "yellow, its nearest."),
        (
            ("color_temp", "hs"),
            "set_colour",
            "white",
            WHITES | {"color_temp_kelvin": 4000},
            "4000 K.",
        ),
        (("rgb",), "set_colour", "#ffa757", {"hs_color": [28.6, 65.9]}, "is on, 2700 K."),
        (("rgbw",), "set_warmth", 2700, {"hs_color": [28.4, 65.7]}, "is on, 2700 K."),
        (("rgbw",), "set_warmth", 5500, {"hs_color": [27.9, 12.8]}, "is on, 5500 K."),
    ],
)
def test_a_colour_is_confirmed_as_the_bulb_reads_it_back(modes, action, asked, echo, words):
    bulb = Bench("light").hear("on", **coloured(*modes, hs_color=[0, 100]))
    arguments = {action.removeprefix("set_"): asked}
    outcome, reason = ending(bulb, action, arguments, ("on", coloured(*modes) | echo))
    assert outcome == "confirmed"
    assert reason.endswith(words)


def test_a_named_white_is_the_nearest_that_a_narrow_bulb_has():
    bulb = Bench("light").hear("on", min_color_temp_kelvin=3000, **WHITES)
    assert bulb.decide("set_warmth", warmth=2700).call.data == {"color_temp_kelvin": 3000}
    assert bulb.decide("set_warmth", warmth=2000).rule == "range"


def test_one_end_of_a_range_is_confirmed_though_the_other_has_moved():
    pair = {"hvac_modes": ["heat_cool"], "supported_features": 2}
    nest = Bench("thermostat").hear("heat_cool", target_temp_low=66, target_temp_high=72, **pair)
    echo = ("heat_cool", pair | {"target_temp_low": 71, "target_temp_high": 74})
    assert ending(nest, "set_range", {"low": 71}, echo) == (
        "confirmed",
        "the thing is set to heat to 71°, and now set to cool to 74°.",
    )


def test_a_thermostat_that_a_setpoint_turns_on_is_said_to_have_come_on():
    valve = Bench("thermostat").hear("off", temperature=41, **SPLIT)
    echo = ("heat", SPLIT | {"temperature": 70})
    assert "and now in heat mode" in ending(valve, "set_temperature", {"temperature": 70}, echo)[1]


@pytest.mark.parametrize(
    ("kind", "state", "attributes", "action", "asked"),
    [
        ("speaker", "playing", {"source_list": ["Jazz"]}, "set_source", {"source": "Jazz"}),
        ("speaker", "off", {}, "set_volume", {"volume": 30}),
        ("tv", "on", {}, "pause", {}),
        ("tv", "on", {}, "stop", {}),
        ("tv", "on", {}, "play", {}),
        ("tv", "on", {}, "mute", {}),
        ("thermostat", "off", SPLIT, "set_temperature", {"temperature": 70}),
        ("valve", "closed", {"entity_id": ["valve.a", "valve.b"]}, "close", {}),
    ],
)
def test_what_cannot_be_seen_is_unverifiable(kind, state, attributes, action, asked):
    bench = Bench(kind).hear(state, **PLAYER | attributes)
    assert ending(bench, action, asked)[0] == "unverifiable"


def test_a_source_that_is_reported_and_stays_is_not_known():
    receiver = Bench("speaker").hear("on", source="CD", source_list=["CD", "TV"], **PLAYER)
    assert ending(receiver, "set_source", {"source": "TV"})[0] == "not_known"


@pytest.mark.parametrize(("kind", "action"), [("vacuum", "stop"), ("lawn_mower", "pause")])
def test_a_robot_that_goes_on_home_has_not_been_halted(kind, action):
    robot = Bench(kind).hear("returning", supported_features=2**14 - 1)
    assert ending(robot, action, {}, ("docked", {}))[0] == "not_known"


@pytest.mark.parametrize(
    ("state", "attributes", "action"),
    [("on", {"is_volume_muted": True}, "mute"), ("off", {}, "turn_off"), ("idle", {}, "pause")],
)
def test_a_key_that_may_toggle_is_not_pressed_for_what_is_so_already(state, attributes, action):
    tv = Bench("tv").hear(state, **PLAYER, **attributes)
    assert (ending(tv, action, {})[0], tv.calls) == ("confirmed", [])


def test_a_double_tap_presses_a_key_that_may_toggle_once():
    tv = Bench("tv").hear("on", is_volume_muted=False, **PLAYER)
    taps = tv.command("mute"), tv.command("mute")
    tv.hear("on", is_volume_muted=True, **PLAYER)
    assert ([tv.outcomes(it) for it in taps], len(tv.calls)) == ([["confirmed"]] * 2, 1)


@pytest.mark.parametrize(
    ("iot_class", "outcome"), [("local_polling", "confirmed"), ("assumed_state", "unverifiable")]
)
def test_a_tv_that_only_guesses_its_playback_still_confirms_its_power(iot_class, outcome):
    tv = Bench("tv")
    playing = Report("playing", PLAYER | {"assumed_state": True}, iot_class=iot_class)
    tv.tell(events.Heard(playing))
    command = tv.command("turn_off")
    assert tv.state["playback"] == ("on" if outcome == "confirmed" else "playing")
    tv.tell(events.Heard(replace(playing, state="off")))
    tv.answer(command)
    assert tv.outcomes(command) == [outcome]


def test_a_reading_in_doubt_does_not_confirm_the_next_command():
    plug = Bench("switch").hear("off")
    assert ending(plug, "turn_on", {})[0] == "not_known"
    assert plug.step.reading.doubted == {"power"}
    assert ending(plug, "turn_off", {})[0] == "unverifiable"
    assert ending(plug, "turn_off", {})[0] == "confirmed"


def test_promise_3_a_garage_that_may_have_closed_unseen_gets_no_second_press():
    door = Bench("garage_door").hear("open")
    assert ending(door, "close", {})[0] == "not_known"
    assert "could open it" in str(door.decide("close").reason)
    door.tell(events.Dismissed("alex"))
    assert door.decide("close").call


@pytest.mark.parametrize(
    ("code", "message", "is_open"),
    [
        ("home_assistant_error", "Failed to send request: device did not respond", True),
        ("home_assistant_error", "Unable to set value 12-38-0-targetValue: ZW0204", True),
        ("home_assistant_error", "CHIP Error 0x00000032: Timeout", True),
        ("home_assistant_error", "Error communicating with the device porch", True),
        ("unknown_error", "", True),
        ("home_assistant_error", "Command not allowed when thermostat in MANUAL_ECO mode", False),
        ("service_validation_error", "The timeout is not valid", False),
    ],
)
def test_a_timeout_is_not_taken_for_a_refusal(code, message, is_open):
    assert may_have_worked(Rejection(code, message)) == is_open


@pytest.mark.parametrize(("after", "outcomes"), [(3, []), (30, ["not_known"])])
def test_an_echo_after_a_timeout_confirms(after, outcomes):
    plug = Bench("switch").hear("off")
    command = plug.command("turn_on")
    plug.tell(events.Answered(command, "It did not respond", may_have_worked=True))
    plug.wait(after)
    assert plug.hear("on").outcomes(command) == [*outcomes, "confirmed"]


@pytest.mark.parametrize(
    ("iot_class", "own", "seconds"),
    [
        ("local_push", {}, 15),
        ("cloud_polling", {}, 315),
        ("cloud_polling", {"confirm_within": "5s"}, 5),
    ],
)
def test_a_deadline_allows_for_the_integrations_polling(iot_class, own, seconds):
    unit = Bench("thermostat", **own)
    unit.tell(events.Heard(Report("heat", SPLIT, unit.scales.calls, iot_class=iot_class)))
    assert unit.decide("set_mode", mode="cool").expect.within == seconds


@pytest.mark.parametrize(
    ("action", "asked", "service", "tilt", "reads"),
    [
        ("open", {}, "open_cover_tilt", 50, "open"),
        ("close", {}, "close_cover_tilt", 100, "closed"),
        ("set_tilt", {"tilt": 70}, "set_cover_tilt_position", 70, "open"),
    ],
)
def test_a_blind_that_only_tilts_opens_and_closes_its_slats(action, asked, service, tilt, reads):
    own = {"supported_features": 240, "open_tilt_position": 50, "closed_tilt_positions": [0, 100]}
    blind = Bench("shade").hear("unknown", current_tilt_position=20, **own)
    echo = ("unknown", own | {"current_tilt_position": tilt})
    assert ending(blind, action, asked, echo)[0] == "confirmed"
    assert (blind.calls[0][0], blind.state["openness"]) == (service, reads)


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        (0.2, 0.22, "confirmed"),
        (0.2, 0.18, "not_known"),
        (0.2, 0.2, "not_known"),
        (None, None, "unverifiable"),
    ],
)
def test_a_volume_that_only_steps_goes_up_one(before, after, outcome):
    tv = Bench("tv").hear("on", supported_features=1024, volume_level=before)
    echo = ("on", {"supported_features": 1024, "volume_level": after})
    assert ending(tv, "set_volume", {"change": "up"}, echo)[0] == outcome
    assert tv.calls == [("volume_up", {})]
    assert "a step at a time" in str(tv.decide("set_volume", volume=20).reason)


@pytest.mark.parametrize("volume", [None, 0.38])
def test_promise_3_a_step_that_could_pass_the_top_volume_is_refused(volume):
    tv = Bench("tv", max_volume=40).hear("on", supported_features=1024, volume_level=volume)
    assert tv.decide("set_volume", change="up").rule == "range"
    assert not isinstance(tv.decide("set_volume", change="down"), Refusal)
