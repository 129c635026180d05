"""Watches on numbers: the units that a person says, and those that a sensor reports."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from dobby.conversation.handlers import revisions
from dobby.readings.reading import Reading
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.watches import of_terms
from dobby.watches.watch import WatchTerms
from tests.rig.sensors import Sensors


def gauge(unit, state="1"):
    return Sensors(thing="sensor sensor").report("thing", state, unit_of_measurement=unit)


@pytest.mark.parametrize(
    ("unit", "said", "number"),
    [
        ("kW", "10 watts", 0.01),
        ("W", "2 kW", 2000),
        ("W", "2kw", 2000),
        ("W", "two kilowatts", 2000),
        ("W", "1,500", 1500),
        ("kW", "1,500 W", 1.5),
        ("W", "500 mW", 0.5),
        ("W", "2 MW", 2e6),
        ("kWh", "500 Wh", 0.5),
        ("Wh", "3 kilowatt-hours", 3000),
        ("s", "10 minutes", 600),
        ("s", "twenty five minutes", 1500),
        ("h", "90 min", 1.5),
        ("min", "half an hour", 30),
        ("min", "1 hour 30 minutes", 90),
        ("s", "5 m", 300),
        ("cm", "5 m", 500),
        ("cm", "2 in", 5.08),
        ("km", "2 miles", 3.218688),
        ("hPa", "1 bar", 1000),
        ("psi", "2.5 bar", 36.2594344),
        ("m³", "500 litres", 0.5),
        ("L", "2 gallons", 7.570823568),
        ("L/min", "120 litres per hour", 2),
        ("km/h", "10 mph", 16.09344),
        ("m/s", "36 kilometres an hour", 10),
        ("µg/m³", "0.5 mg/m³", 500),
        ("kbit/s", "2 Mbps", 2000),
        ("MB", "2 gb", 2000),
        ("Mbit/s", "50 Mb/s", 50),
        ("Mbit/s", "1 gb/s", 1000),
        ("Mbit/s", "50 MBps", 400),
        ("MB/s", "80 Mb/s", 10),
        ("V", "2900 mV", 2.9),
        ("ppb", "0.5 ppm", 500),
        ("°C", "50°F", 10),
        ("°F", "minus 10 degrees celsius", 14),
        ("°C", "freezing", 0),
        ("°C", "21,5", 21.5),
        ("K", "0 C", 273.15),
        ("EUR/kWh", "30 cents", 0.3),
        ("EUR/MWh", "0.1 EUR/kWh", 100),
        ("p/kWh", "£0.15", 15),
        ("USD/kWh", "$0.0423", 0.0423),
        ("steps", "5,000 steps", 5000),
        ("%", "20 percent", 20),
    ],
)
def test_a_unit_that_is_said_becomes_the_sensors(unit, said, number):
    house = gauge(unit)
    for condition in (
        house.watch(f"the thing is below {said}"),
        house.drafted("thing", f"< {said}"),
    ):
        assert (condition.number, condition.unit) == (pytest.approx(number), unit)
        assert condition.lasts == 0
    shown = of_terms(WatchTerms(condition=condition, tell=()))["condition"]
    assert house.drafted("thing", shown).number == pytest.approx(number, rel=1e-3)


@pytest.mark.parametrize(
    ("unit", "said", "why"),
    [
        ("kW", "500 Wh", "reads in kW"),
        ("W", "20%", "reads in W"),
        ("%", "70 degrees", "reads in %"),
        ("°F", "10 watts", "reads in °F"),
        ("m", "10 minutes", "reads in m"),
        ("W", "5 mw", "reads in W"),
        ("EUR/kWh", "$1", "reads in EUR/kWh"),
        (None, "2 kW", "no unit"),
        ("kW", "1,5", "two ways"),
        ("W", "1,50 kW", "two ways"),
    ],
)
def test_an_amount_that_does_not_convert_is_refused(unit, said, why):
    assert why in gauge(unit).watch(f"the thing is above {said}")
    with pytest.raises(Unreadable, match=why):
        gauge(unit).drafted("thing", f"above {said}")


@pytest.mark.parametrize(
    ("words", "field", "number", "lasts"),
    [
        ("the washer is below 10 watts for 3 minutes", "draw", 0.01, 180),
        ("the washer has under 10 minutes left", "remaining", 600, 0),
        ("the washer time remaining is over 2 hours", "remaining", 7200, 0),
        ("the washer runs longer than 2 hours", "status", 0, 7200),
        ("the washer is running 2 hours", "status", 0, 7200),
    ],
)
def test_the_unit_chooses_the_reading(words, field, number, lasts):
    parts = {
        "remaining": ("900", {"unit_of_measurement": "s"}),
        "draw": ("1.2", {"unit_of_measurement": "kW"}),
    }
    condition = Sensors(washer="washer sensor").report("washer", "rinsing", parts).watch(words)
    assert (condition.field, condition.number, condition.lasts) == (field, number, lasts)


def test_in_before_a_name_is_no_inch():
    house = Sensors(tank="sensor sensor").report("tank", "9", unit_of_measurement="cm")
    assert house.watch("it drops below 5 in the tank").number == 5


@pytest.mark.parametrize(
    ("state", "unit", "is_met"),
    [("1.6", "kW", True), ("1.1", "kW", False), ("1101", "W", True), ("2", "kWh", None)],
)
def test_a_watch_follows_a_change_of_unit(state, unit, is_met):
    assert gauge(unit, state).meets(gauge("W").watch("the thing is above 1100")) is is_met


def test_a_watch_on_a_sensor_that_has_yet_to_report_keeps_the_unit_that_was_said():
    condition = Sensors(thing="power sensor").watch("the thing is above 500 watts")
    house = Sensors(thing="power sensor")
    assert house.report("thing", "0.6", unit_of_measurement="kW").meets(condition) is True
    assert house.report("thing", "0.4", unit_of_measurement="kW").meets(condition) is False


def test_a_number_that_is_changed_in_words_is_converted_too():
    condition = gauge("W").watch("the thing is above 1100")
    old = SimpleNamespace(condition=condition, terms=WatchTerms(condition=condition, tell=()))

    def changed(text):
        return revisions.of_a_watch(old, SimpleNamespace(text=text), Reading())

    assert changed("2 kW").condition == replace(condition, number=2000)
    assert changed("10 minutes").condition == replace(condition, lasts=600)
    assert "is in W" in str(changed("70%").reason)


def difference(unit, state="1", kind="sensor"):
    house = Sensors(thing=f"{kind} sensor")
    return house.report("thing", state, unit_of_measurement=unit, device_class="temperature_delta")


def test_a_difference_of_temperatures_is_converted_without_a_zero_point():
    condition = difference("°C").watch("the thing is above 9°F")
    assert condition.number == 5
    assert difference("°F", "10").meets(condition) is True
    assert difference("K", "4").meets(condition) is False
    assert str(difference("°C", "5", "temperature").card("thing").headline) == "9°F"
    old = SimpleNamespace(condition=condition, terms=WatchTerms(condition=condition, tell=()))
    terms = revisions.of_a_watch(old, SimpleNamespace(text="18 F"), difference("°C").view["thing"])
    assert terms.condition.number == 10
