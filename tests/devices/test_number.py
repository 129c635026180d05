import pytest

from tests.rig.device import Bench


def timer(state="2.5", **settings):
    attributes = {"min": 1, "max": 10, "step": 0.5, "unit_of_measurement": "h"}
    return Bench("number", **settings).hear(state, **attributes)


@pytest.mark.parametrize(
    ("arguments", "sent"),
    [
        ({"value": 4}, 4),
        ({"value": 4.2, "unit": "hours"}, 4),
        ({"change": "down"}, 2),
        ({"change": 3}, 5.5),
        ({"value": 7.8}, 7.5),
    ],
)
def test_a_number_is_sent_on_a_step_that_is_inside_the_range(arguments, sent):
    decision = timer(range=[2, 7.8]).decide("set_value", **arguments)
    assert decision.call.data == {"value": sent}


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"value": 9}, "outside the household's range"),
        ({"value": 0}, "outside the hardware's range"),
        ({"value": 5, "unit": "minutes"}, "is set in h"),
    ],
)
def test_a_number_out_of_range_or_in_another_unit_is_refused(arguments, why):
    assert why in str(timer(range=[0, 8]).decide("set_value", **arguments).reason)


def test_a_number_that_was_never_set_can_be_set_and_not_changed():
    assert timer("unknown").decide("set_value", value=3).call.data == {"value": 3}
    assert "Say what to set it to" in str(timer("unknown").decide("set_value", change=1).reason)
