import pytest

from dobby.values.decisions import Refusal
from tests.rig.device import Bench


def panel(state, **attributes):
    return Bench("alarm").hear(state, supported_features=1 | 2 | 4, **attributes)


@pytest.mark.parametrize(
    ("now", "mode"),
    [("armed_away", "home"), ("armed_night", "home"), ("armed_custom_bypass", "night")],
)
def test_promise_3_an_alarm_is_never_armed_to_a_weaker_mode(now, mode):
    assert "would guard less" in str(panel(now).decide("arm", mode=mode).reason)


@pytest.mark.parametrize("now", ["triggered", "pending", "arming", "disarming"])
def test_promise_3_an_unsettled_alarm_gets_no_call(now):
    assert isinstance(panel(now).decide("arm", mode="away"), Refusal)


def test_a_weaker_mode_cannot_follow_an_unanswered_stronger_one():
    bench = panel("disarmed")
    bench.command("arm", mode="away")
    assert "being armed" in str(bench.decide("arm", mode="home").reason)


def test_disarm_is_no_mode():
    assert "no mode “disarm”" in str(panel("armed_home").decide("arm", mode="disarm").reason)


def test_with_several_modes_it_asks_which():
    assert str(panel("disarmed").decide("arm").reason).endswith("home, night or away?")
