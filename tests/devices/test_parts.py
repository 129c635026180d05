"""A device's common parts: how they are bound, and what their news may not do."""

import pytest

from dobby.control import events
from dobby.devices.parts import role_for
from dobby.devices.registry import TYPES
from dobby.house.parsing import BadHouse
from dobby.record.entries import ChangeSource, Observation
from dobby.values.reports import Report, Unknown
from dobby.values.requests import Outcome
from tests.rig.device import Bench


def plug():
    bench = Bench("switch", entities={"power": "sensor.watts", "motion": "binary_sensor.moves"})
    return bench.hear_part("power", "3", unit_of_measurement="W").hear("off")


@pytest.mark.parametrize("kind", sorted(TYPES.keys() - {"battery"}))
def test_every_type_takes_a_battery_and_has_none_unless_it_is_bound(kind):
    assert Bench(kind, entities={"battery": "sensor.cell"}).device.kind.field("battery")
    assert not TYPES[kind].secondary_fields


@pytest.mark.parametrize(
    ("kind", "entity", "device_class", "role"),
    [
        ("switch", "sensor.it", "power", "power"),
        ("washer", "sensor.it", "power", "draw"),
        ("lock", "binary_sensor.it", "battery", "battery"),
        ("camera", "binary_sensor.it", "motion", "motion"),
        ("temperature", "sensor.it", "temperature", None),
        ("switch", "binary_sensor.it", "power", None),
        ("switch", "sensor.it", "voltage", None),
    ],
)
def test_an_entitys_class_gives_its_role(kind, entity, device_class, role):
    assert role_for(TYPES[kind], entity, Report("1", {"device_class": device_class})) == role


@pytest.mark.parametrize(
    ("kind", "entities", "why"),
    [
        ("temperature", {"temperature": "sensor.a"}, "its own entity gives its temperature"),
        ("washer", {"draw": "sensor.a", "power": "sensor.b"}, "are one role"),
        ("lock", {"batery": "sensor.a"}, "battery"),
        ("switch", {"power": "switch.a"}, "cannot be its power"),
    ],
)
def test_a_wrong_part_is_explained(kind, entities, why):
    with pytest.raises(BadHouse, match=why):
        Bench(kind, entities=entities)


def test_a_change_by_hand_cannot_wait_while_a_command_asks_for_that_field():
    bench = plug().hear("on").hear("off")
    assert bench.of(Observation)[-1].can_wait
    bench.command("turn_off")
    change = bench.hear("on").of(Observation)[-1]
    assert (change.value, change.cause, change.can_wait) == ("on", ChangeSource.OUTSIDE, False)


def test_a_parts_news_is_recorded_and_settles_no_command():
    bench = plug().hear("on")
    command = bench.command("turn_on")
    bench.effects.clear()
    bench.hear_part("power", "40", unit_of_measurement="W").hear_part("motion", "on")
    assert [(it.field, it.value, it.cause, it.can_wait) for it in bench.of(Observation)] == [
        ("draw", 40, ChangeSource.OUTSIDE, True),
        ("occupancy", "occupied", ChangeSource.OUTSIDE, True),
    ]
    assert bench.outcomes(command) == []
    bench.answer(command)
    assert bench.outcomes(command) == [Outcome.CONFIRMED]


def test_a_parts_news_does_not_freshen_a_report_from_before_the_call():
    bench = plug()
    command = bench.command("turn_on")
    bench.revive(bench.step.tracker_state)
    bench.tell(events.Heard(Report("on"), stale=True))
    bench.hear_part("power", "40")
    assert bench.outcomes(command) == []


@pytest.mark.parametrize("report", [Report("unavailable"), Report("unknown"), Unknown.MISSING])
def test_a_part_that_is_lost_is_missing_and_the_device_is_still_known(report):
    bench = plug()
    bench.tell(events.Heard(report, "power"))
    assert bench.state == {"power": "off"}
    assert bench.of(Observation)[-1].value is None


def test_a_thermostats_own_reading_comes_before_a_parts():
    parts = {"temperature": "sensor.degrees", "humidity": "sensor.damp"}
    bench = Bench("thermostat", entities=parts).hear("heat", current_temperature=67)
    bench.hear_part("temperature", "80").hear_part("humidity", "45")
    assert (bench.state["temperature"], bench.state["humidity"]) == (67, 45)


@pytest.mark.parametrize("kind", ["light", "fan"])
def test_a_relay_offers_only_on_and_off_even_before_it_reports(kind):
    bench = Bench(kind, entity="switch.relay")
    assert bench.actions == ["turn_on", "turn_off"]
    assert bench.hear("on").actions == ["turn_on", "turn_off"]
    assert (bench.state, bench.step.reading.units) == ({"power": "on"}, {})
