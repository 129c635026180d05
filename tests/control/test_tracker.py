"""Each row of the table of outcomes, and the orderings around it."""

import pytest

from dobby.control import events
from dobby.record.entries import Gap, Observation
from dobby.values.decisions import Refusal
from dobby.values.reports import Report, Unknown
from tests.rig.device import Bench


@pytest.fixture
def plug():
    return Bench("switch").hear("off")


def causes(bench):
    return [(each.value, each.cause) for each in bench.of(Observation)]


def test_success_alone_confirms_nothing(plug):
    command = plug.command("turn_on")
    plug.answer(command)
    assert plug.outcomes(command) == []
    plug.hear("on")
    assert plug.outcomes(command) == ["confirmed"]


def test_success_confirms_a_device_that_already_read_as_asked(plug):
    command = plug.command("turn_off")
    plug.answer(command)
    assert plug.outcomes(command) == ["confirmed"]


def test_success_does_not_confirm_while_another_command_is_out(plug):
    on, off = plug.command("turn_on"), plug.command("turn_off")
    plug.answer(off)
    plug.hear("off", signal=3)
    assert (plug.outcomes(on), plug.outcomes(off)) == (["superseded"], [])
    plug.hear("on").hear("off")
    assert plug.outcomes(off) == ["confirmed"]
    assert causes(plug) == [("off", "found"), ("on", "dobby"), ("off", "dobby")]


def test_a_double_tap_on_a_device_that_reads_as_asked_is_still_confirmed(plug):
    plug.command("turn_off")
    plug.answer(second := plug.command("turn_off"))
    assert plug.outcomes(second) == ["confirmed"]


@pytest.mark.parametrize("between", ["on", "unavailable"])
def test_success_does_not_confirm_after_a_report_in_between(plug, between):
    command = plug.command("turn_off")
    plug.hear(between).answer(command)
    assert plug.outcomes(command) == []


def test_a_report_from_before_the_send_confirms_nothing(plug):
    instruction = plug.decide("turn_on")
    plug.tell(events.Cleared(plug.request, instruction))
    plug.hear("on").hear("off")
    plug.tell(events.Sent(plug.request.id))
    plug.answer(plug.request.id)
    assert plug.outcomes(plug.request.id) == []
    assert causes(plug)[1:] == [("on", "outside"), ("off", "outside")]


def test_an_error_is_held_and_stays_on_the_card_until_a_command_works(plug):
    plug.answer(command := plug.command("turn_on"), "It is asleep")
    plug.wait(600)
    assert plug.outcomes(command) == plug.on_card == ["held"]
    plug.command("turn_on")
    assert plug.hear("on").on_card == []


@pytest.mark.parametrize(
    ("within", "late_by", "outcomes"),
    [
        ("10s", 59, ["not_known", "confirmed"]),
        ("10s", 61, ["not_known"]),
        ("20s", 99, ["not_known", "confirmed"]),
        ("20s", 101, ["not_known"]),
    ],
)
def test_a_late_echo_confirms_within_five_deadlines_or_a_minute(within, late_by, outcomes):
    plug = Bench("switch", confirm_within=within).hear("off")
    command = plug.command("turn_on")
    plug.wait(late_by)
    assert plug.on_card == ["not_known"]
    assert plug.hear("on").outcomes(command) == outcomes
    assert plug.on_card == []


def test_a_late_echo_does_not_confirm_after_something_contrary():
    stat = Bench("thermostat").hear("heat", temperature=68)
    command = stat.command("set_temperature", temperature=72)
    stat.wait(20)
    assert stat.hear("heat", temperature=68, current_temperature=60).on_card == ["not_known"]
    assert stat.hear("heat", temperature=65).on_card == []
    assert stat.hear("heat", temperature=72).outcomes(command) == ["not_known"]


def test_an_echo_goes_to_the_second_try_and_not_to_the_first(plug):
    first = plug.command("turn_on")
    plug.wait(11)
    second = plug.command("turn_on")
    plug.hear("on")
    assert (plug.outcomes(first), plug.outcomes(second)) == (["not_known"], ["confirmed"])
    assert plug.on_card == []


def test_a_dismissed_command_can_still_be_confirmed(plug):
    command = plug.command("turn_on")
    plug.wait(11)
    plug.tell(events.Dismissed("alex"))
    assert plug.on_card == []
    assert plug.hear("on").outcomes(command) == ["not_known", "confirmed"]


def test_a_command_that_was_not_sent_supersedes_nothing(plug):
    first, instruction = plug.command("turn_on"), plug.decide("turn_off")
    plug.tell(events.Cleared(plug.request, instruction))
    plug.tell(events.NotSent(plug.request.id, "too late"))
    plug.hear("on")
    assert (plug.outcomes(first), plug.outcomes(plug.request.id)) == (["confirmed"], ["refused"])


def test_an_assumed_state_is_unverifiable_and_can_be_commanded_while_unknown():
    remote = Bench("switch").hear("unknown", assumed_state=True)
    command = remote.command("turn_on")
    remote.hear("on", assumed_state=True).answer(command)
    remote.wait(600)
    assert remote.outcomes(command) == ["unverifiable"]
    assert [each.assumed for each in remote.of(Observation)] == [True]


@pytest.mark.parametrize("state", ["unknown", "unavailable", "sideways"])
def test_a_device_that_is_not_known_is_refused(state):
    assert isinstance(Bench("switch").hear(state).decide("turn_on"), Refusal)


def test_the_value_confirms_but_somebody_elses_context_gets_the_credit(plug):
    command = plug.command("turn_on")
    plug.hear("on", origin="automation")
    assert plug.outcomes(command) == ["confirmed"]
    assert (plug.of(Observation)[-1].cause, plug.of(Observation)[-1].origin) == (
        "outside",
        "automation",
    )


def test_a_room_warming_is_never_credited_to_a_command():
    stat = Bench("thermostat").hear("heat", temperature=68, current_temperature=60)
    stat.command("set_temperature", temperature=72)
    stat.hear("heat", temperature=72, current_temperature=61)
    assert causes(stat)[-2:] == [(61, "outside"), (72, "dobby")]


def test_an_attribute_that_dobby_does_not_read_records_nothing(plug):
    assert causes(plug.hear("off", watts=1).hear("off", watts=2)) == [("off", "found")]


def test_two_reports_in_one_instant_make_two_rows_in_order(plug):
    times = [each.at for each in plug.hear("on").hear("off").of(Observation)]
    assert times == sorted(set(times))


def test_each_reason_for_not_knowing_is_a_gap_of_its_own(plug):
    plug.hear("unavailable").wait(5)
    plug.tell(events.Heard(Unknown.UNREACHABLE))
    plug.wait(7)
    plug.hear("on")
    ended = [(gap.reason, (gap.ended - gap.started).seconds) for gap in plug.of(Gap) if gap.ended]
    assert ended == [("unavailable", 5), ("home_assistant_unreachable", 7)]
    assert causes(plug)[-1] == ("on", "found")


def test_a_report_told_again_to_a_new_actor_confirms_nothing():
    bench = Bench("lock").hear("locked")
    command = bench.command("secure")
    bench.revive(bench.step.tracker_state)
    bench.tell(events.Heard(Report("locked"), stale=True))
    assert bench.outcomes(command) == []


def test_news_of_something_else_does_not_forestall_an_error():
    bench = Bench("lock").hear("locked", battery=80)
    command = bench.command("secure")
    bench.hear("locked", battery=79).answer(command, "The motor is stuck")
    assert bench.outcomes(command) == ["held"]
