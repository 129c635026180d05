import re

import pytest

from dobby.devices.appliances import PARTS
from dobby.standing.state_check import Check
from dobby.thread.wording import described
from dobby.understanding import device_search
from dobby.watches.condition import Condition
from tests.rig.sensors import Sensors

# For each integration: its statuses while running, at the end, and at other times.
MAKERS = {
    "miele": ("in_use", "program_ended", "off on programmed waiting_to_start pause failure"),
    "home_connect": ("run", "finished", "inactive ready delayedstart actionrequired aborting"),
    "smartthings machine": ("run", "stop", "pause"),
    "smartthings job": ("wash ai_rinse spin weight_sensing", "finish", "none delay_wash"),
    "lg_thinq": (
        "running rinsing detecting preheat_complete",
        "end running_end done",
        "power_off initial reserved rinse_hold frozen_prevent_running",
    ),
    "whirlpool": (
        "running_maincycle cycle_filling",
        "complete",
        "standby delay_countdown hard_stop_or_error",
    ),
    "electrolux": ("running", "end_of_cycle", "idle ready_to_start delayed_start alarm"),
}
FINISH = ("2026-12-29T04:30:00+00:00", {"device_class": "timestamp"})


def washer(maker, status, house=None):
    options = " ".join(MAKERS[maker]).split()
    house = house or Sensors(washer="washer sensor")
    return house.report("washer", status, device_class="enum", options=options)


@pytest.mark.parametrize("maker", MAKERS)
def test_done_and_running_are_recognised_in_any_makers_words(maker):
    running, ended, others = (statuses.split() for statuses in MAKERS[maker])
    house = washer(maker, others[0])
    is_done, is_running = house.watch("the washer is done"), house.watch("the washer starts")
    for status in (*running, *ended, *others):
        washer(maker, status, house)
        assert house.meets(is_done) is (status in ended), status
        assert house.meets(is_running) is (status in running), status
        assert house.ask("is the washer done?").startswith("Yes") is (status in ended), status
        assert house.ask("is the washer running?").startswith("Yes") is (status in running), status
        assert (house.card("washer").tone == "lively") is (status in running), status


@pytest.mark.parametrize(
    ("status", "answer"),
    [
        ("in_use", "No. The washer is in use."),
        ("pause", "No. The washer is paused."),
        ("off", "The washer is off."),
        ("failure", "The washer is reporting a fault (failure)."),
        ("program_ended", "Yes. The washer is finished (program ended)."),
    ],
)
def test_only_a_cycle_that_is_under_way_is_not_done(status, answer):
    assert washer("miele", status).ask("is the washer done?") == answer


def test_an_appliance_that_its_cloud_has_lost_is_not_known():
    assert str(washer("miele", "not_connected").card("washer").headline) == "NOT KNOWN"


def test_a_status_that_lists_no_options_is_watched_by_what_it_comes_to_read():
    house = Sensors(washer="washer sensor").report("washer", "Idle")
    starts, ends = house.watch("the washer is running"), house.watch("the washer finishes")
    assert house.report("washer", "Heavy Wash").meets(starts)
    assert house.report("washer", "Cycle Complete").meets(ends)


def test_a_watch_stored_before_the_makers_words_were_known_fires_at_the_end():
    stored = Condition(
        device="washer", field="status", check=Check.IS, word="done", values=("off",)
    )
    assert washer("miele", "program_ended").meets(stored)


@pytest.mark.parametrize("remaining", [FINISH, (FINISH[0], {}), ("1798518600", {})])
def test_a_finish_time_reads_as_one(remaining):
    house = Sensors(washer="washer sensor").report("washer", "rinsing", {"remaining": remaining})
    device, state = house.view.house.devices["washer"], house.view["washer"].state
    for said in (
        house.ask("when will the washer finish?"),
        house.card("washer").detail,
        device_search.state(house.view, "washer"),
        described(device, state, "remaining"),
    ):
        assert "finish time: tue 29 dec, 04:30" in str(said).casefold()


def test_a_finish_time_is_not_watched_as_a_number():
    house = Sensors(washer="washer sensor").report("washer", "rinsing", {"remaining": FINISH})
    assert "gives a finish time" in house.watch("the washer has under 10 minutes left")


def test_seconds_that_are_left_are_said_as_a_length_of_time():
    remaining = ("4980", {"unit_of_measurement": "s"})
    house = Sensors(washer="washer sensor").report("washer", "rinsing", {"remaining": remaining})
    assert str(house.card("washer").detail) == "Time left: 1 hour 23 minutes"


def test_a_door_that_is_locked_is_shut():
    house = Sensors(oven="oven sensor").report("oven", "run", {"door": ("locked", {})})
    assert house.ask("is the oven closed?").startswith("Yes.")


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("washer program finish time", ["remaining"]),
        ("washer completion time", ["remaining"]),
        ("washer active program", ["program"]),
        ("washer program progress", []),
        ("washer cycle count", []),
        ("washer program finished", []),
        ("fridge upper filter remaining", []),
    ],
)
def test_an_entitys_name_gives_it_only_its_own_role(name, roles):
    assert [part.field.name for part in PARTS if re.search(part.named, name)] == roles


@pytest.mark.parametrize(
    "status",
    ["not_finished", "almost_done", "on_hold", "rinse_complete", "pre_wash_done", "in_use_on_eco"],
)
def test_a_word_for_the_end_within_another_status_is_not_the_end(status):
    house = Sensors(washer="washer sensor").report("washer", "running")
    is_done = house.watch("the washer is done")
    assert not house.report("washer", status).ask("is the washer done?").startswith("Yes")
    assert house.meets(is_done) is False


def test_no_error_is_no_fault():
    house = Sensors(washer="washer sensor").report("washer", "no_error")
    assert house.ask("is the washer running?") == "The washer is no error."
    assert house.card("washer").tone == "plain"


def test_a_status_that_is_not_recognised_leaves_a_survey_open():
    house = Sensors(washer="washer sensor", dryer="dryer sensor")
    house.report("washer", "idle").report("dryer", "tumbling")
    said = "None that I can see is running. The dryer is tumbling."
    assert house.ask("is anything running?") == said


def test_a_door_that_is_unlocked_may_be_shut():
    door = ("on", {"device_class": "lock"})
    house = Sensors(oven="oven sensor").report("oven", "run", {"door": door})
    assert house.ask("is the oven closed?") == "The door of the oven is unlocked."
