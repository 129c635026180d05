import pytest
from hypothesis import given
from hypothesis import strategies as st

from dobby.values.decisions import Refusal
from dobby.values.units import Scale, as_shown
from tests.rig.device import Bench

HARDWARE = {"F": {"min_temp": 45, "max_temp": 95}, "C": {"min_temp": 7, "max_temp": 35}}


def thermostat(house="F", home_assistant="F", *, at=None, step=None, **settings):
    bench = Bench("thermostat", house=house, home_assistant=home_assistant, **settings)
    attributes = HARDWARE[home_assistant] | {"supported_features": 1, "target_temp_step": step}
    return bench.hear("heat", temperature=at, **attributes)


@pytest.mark.parametrize(
    ("bench", "asked", "sent", "says"),
    [
        (("F", "F"), {"temperature": 72}, 72, "72°."),
        (("F", "F"), {"temperature": 22, "unit": "c"}, 72, "72° (22°C)."),
        (("F", "F"), {"temperature": 70.6}, 71, "71°."),
        (("F", "C"), {"temperature": 72}, 22.2, "72°."),
        (("F", "C"), {"temperature": 21.5, "unit": "C"}, 21.5, "71° (21.5°C)."),
        (("C", "F"), {"temperature": 22}, 72, "22°."),
        (("C", "C"), {"temperature": 21.5}, 21.5, "21.5°."),
    ],
)
def test_a_setpoint_is_converted_once_and_said_in_the_houses_units(bench, asked, sent, says):
    instruction = thermostat(*bench).decide("set_temperature", **asked)
    assert instruction.call.data == {"temperature": sent}
    assert str(instruction.says) == f"Setting the thing to {says}"


@given(
    st.sampled_from("CF"),
    st.sampled_from("CF"),
    st.sampled_from([None, 0.5, 1]),
    st.floats(-50, 150),
    st.sampled_from([None, "C", "F"]),
)
def test_rounding_never_carries_a_setpoint_out_of_range(house, theirs, step, degrees, unit):
    low, high = (60, 78) if house == "F" else (15.5, 25.5)
    instruction = thermostat(house, theirs, step=step, range=[low, high]).decide(
        "set_temperature", temperature=degrees, unit=unit
    )
    wanted = as_shown(degrees, Scale(unit or house), Scale(house))
    assert isinstance(instruction, Refusal) == (not low <= wanted <= high)
    if not isinstance(instruction, Refusal):
        assert (
            low
            <= as_shown(instruction.call.data["temperature"], Scale(theirs), Scale(house))
            <= high
        )


@pytest.mark.parametrize(
    ("before", "echo", "outcomes"), [(20, 21.7, ["confirmed"]), (20, 22.5, []), (21.3, 21.3, [])]
)
def test_the_echo_matches_within_the_devices_precision_but_the_old_value_never_does(
    before, echo, outcomes
):
    bench = thermostat("C", "C", at=before)
    command = bench.command("set_temperature", temperature=21.5)
    bench.hear("heat", temperature=echo).wait(2)
    assert bench.outcomes(command) == outcomes


def test_a_range_that_the_hardware_cannot_meet_says_so():
    refusal = thermostat("C", "C", range=[60, 78]).decide("set_temperature", temperature=21)
    assert "7° to 35°" in str(refusal.reason)


def test_a_state_that_names_its_own_unit_is_read_in_it():
    bench = Bench("thermostat", house="F", home_assistant="C")
    assert bench.hear("heat", temperature=68, temperature_unit="°F").state["setpoint"] == 68


def test_a_setpoint_while_off_says_so():
    instruction = (
        Bench("thermostat").hear("off", temperature=None).decide("set_temperature", temperature=70)
    )
    assert "reads off" in str(instruction.says)


def test_a_valve_that_only_heats_is_turned_on_without_a_question():
    valve = Bench("thermostat").hear("off", hvac_modes=["off", "heat", "auto"])
    assert valve.decide("set_mode", mode="on").call.data == {"hvac_mode": "heat"}
