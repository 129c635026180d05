import pytest

from tests.rig.device import Bench


def dimmer(state="on", **attributes):
    return Bench("light").hear(state, supported_color_modes=["brightness"], **attributes)


@pytest.mark.parametrize(("change", "level"), [(-20, 40), ("up", 80), (90, 100)])
def test_a_change_starts_from_what_is_observed(change, level):
    instruction = dimmer(brightness=153).decide("set_brightness", change=change)
    assert instruction.call.data == {"brightness_pct": level}


def test_a_change_from_a_level_that_is_not_reported_is_refused():
    assert "don't know the brightness" in str(dimmer().decide("set_brightness", change=10).reason)


@pytest.mark.parametrize(("asked", "sent"), [(1, 33), (67, 66), (90, 100)])
def test_a_fan_is_sent_one_of_its_own_speeds(asked, sent):
    fan = Bench("fan").hear("off", supported_features=1, percentage_step=100 / 3)
    assert fan.decide("set_speed", speed=asked).call.data == {"percentage": sent}


def test_a_speaker_over_its_top_volume_can_be_turned_down_and_not_up():
    speaker = Bench("speaker", max_volume=40).hear(
        "playing", supported_features=4, volume_level=0.8
    )
    assert speaker.decide("set_volume", volume=60).call
    assert "top volume" in str(speaker.decide("set_volume", change=5).reason)


def test_a_water_heater_keeps_to_the_households_range():
    tank = Bench("water_heater", range=[110, 130])
    tank.hear("eco", supported_features=1, temperature=120, min_temp=100, max_temp=160)
    assert "110° to 130°" in str(tank.decide("set_temperature", temperature=150).reason)


def test_an_appliance_stays_known_while_one_of_its_parts_is_not():
    washer = Bench("washer", entities={"door": "binary_sensor.door"}).hear("rinsing")
    assert washer.hear_part("door", "on").state == {"status": "rinsing", "door": "open"}
    assert washer.hear_part("door", "unavailable").state == {"status": "rinsing"}
