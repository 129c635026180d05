import pytest

from tests.rig.device import Bench
from tests.rig.sensors import Sensors


@pytest.mark.parametrize(
    ("state", "reads"),
    [("on", {"contact": "open"}), ("off", {"contact": "closed"}), ("unknown", {})],
)
def test_a_contact_that_has_gone_quiet_is_not_a_shut_door(state, reads):
    assert Bench("contact").hear(state).state == reads


@pytest.mark.parametrize(
    ("state", "unit", "degrees"),
    [
        ("20", "°C", 68),
        ("68.5", "°F", 68.5),
        ("273.15", "K", 32),
        ("20", "ºC", 68),
        ("20", "c", 68),
    ],
)
def test_a_thermometer_is_read_in_its_own_unit(state, unit, degrees):
    assert Bench("temperature").hear(state, unit_of_measurement=unit).state == {
        "temperature": degrees
    }


@pytest.mark.parametrize(("state", "unit"), [("nan", "°C"), ("inf", "°C"), ("", "°C"), ("40", "%")])
def test_what_is_not_a_temperature_is_not_known(state, unit):
    assert Bench("temperature").hear(state, unit_of_measurement=unit).step.reading.unknown


@pytest.mark.parametrize(
    ("kind", "state", "attributes"),
    [
        ("battery", "255", {"unit_of_measurement": "%"}),
        ("battery", "-1", {"unit_of_measurement": "%"}),
        ("humidity", "655.35", {"unit_of_measurement": "%"}),
        ("humidity", "9.4", {"unit_of_measurement": "g/m³"}),
        ("temperature", "-327.68", {"unit_of_measurement": "°C"}),
        ("sensor", "nan", {}),
        ("sensor", "None", {}),
        ("todo", "unknown", {"open_items": []}),
    ],
)
def test_a_reading_that_cannot_be_so_is_not_known(kind, state, attributes):
    assert Bench(kind).hear(state, **attributes).step.reading.unknown


@pytest.mark.parametrize(
    ("state", "attributes", "headline"),
    [
        ("0.0423", {"unit_of_measurement": "EUR/kWh"}, "0.0423 EUR/kWh"),
        ("2026-12-29T04:30:00+00:00", {"device_class": "uptime"}, "Tue 29 Dec, 04:30"),
    ],
)
def test_a_plain_sensor_is_shown_as_a_person_would_write_it(state, attributes, headline):
    house = Sensors(thing="sensor sensor").report("thing", state, **attributes)
    assert str(house.card("thing").headline) == headline


def test_somebody_in_another_zone_is_away():
    house = Sensors(robin="presence person").report("robin", "home")
    leaves = house.watch("robin leaves")
    assert house.report("robin", "Work").meets(leaves)
    assert house.ask("is robin away?") == "Yes. Robin is at Work."


def test_somebody_in_a_zone_within_home_is_home():
    house = Sensors(robin="presence person")
    house.report("robin", "Garden", in_zones=["zone.garden", "zone.home"])
    assert house.ask("is robin home?") == "Yes. Robin is home."
