import pytest

from tests.rig.device import Bench


@pytest.mark.parametrize(
    ("state", "reads"),
    [("on", {"contact": "open"}), ("off", {"contact": "closed"}), ("unknown", {})],
)
def test_a_contact_that_has_gone_quiet_is_not_a_shut_door(state, reads):
    assert Bench("contact").hear(state).state == reads


@pytest.mark.parametrize(
    ("state", "unit", "degrees"), [("20", "°C", 68), ("68.5", "°F", 68.5), ("273.15", "K", 32)]
)
def test_a_thermometer_is_read_in_its_own_unit(state, unit, degrees):
    assert Bench("temperature").hear(state, unit_of_measurement=unit).state == {
        "temperature": degrees
    }


@pytest.mark.parametrize(("state", "unit"), [("nan", "°C"), ("inf", "°C"), ("", "°C"), ("40", "%")])
def test_what_is_not_a_temperature_is_not_known(state, unit):
    assert Bench("temperature").hear(state, unit_of_measurement=unit).step.reading.unknown
