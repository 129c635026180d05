import pytest

from tests.rig.device import Bench


def dimmer(state="off", **attributes):
    return Bench("light").hear(state, supported_color_modes=["brightness"], **attributes)


def test_every_percentage_survives_the_trip_through_255ths():
    for percent in range(1, 101):
        assert dimmer("on", brightness=round(255 * percent / 100)).state["brightness"] == percent


def test_a_light_that_is_off_has_no_brightness():
    assert dimmer("off", brightness=200).state == {"power": "off"}


def test_a_plain_bulb_is_not_offered_dimming():
    bulb = Bench("light").hear("on", supported_color_modes=["onoff"])
    assert bulb.actions == ["turn_on", "turn_off"]
    assert bulb.decide("set_brightness", brightness=50).rule == "hardware"


def test_no_brightness_is_off():
    assert dimmer().decide("set_brightness", brightness=0).call.service == "turn_off"


@pytest.mark.parametrize("level", [-1, 101])
def test_a_brightness_out_of_range_is_refused_and_not_clamped(level):
    assert dimmer().decide("set_brightness", brightness=level).rule == "range"
