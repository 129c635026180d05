"""A machine that boots with the wrong date, and is then set right."""

from datetime import timedelta

import pytest

from dobby.values.checked_clock import CheckedClock
from tests.rig.clock import SkippingClock
from tests.rig.house import eventually

DAY = 86400
WEEK, DECADES = 7 * DAY, 55 * 365 * DAY


def error_of(clock):
    """In whole minutes."""
    true = clock.machine.now() - timedelta(seconds=clock.machine.stepped)
    return round((clock.now() - true).total_seconds() / 60)


def booted(*, machine, home_assistant=None, stamp=None):
    """Each is given as seconds from the true time."""
    true, clock = SkippingClock().now(), CheckedClock(SkippingClock())
    clock.machine.stepped = machine
    if home_assistant is not None:
        clock.compare(true + timedelta(seconds=home_assistant))
    if stamp is not None:
        clock.resume_after(true + timedelta(seconds=stamp))
    return clock


@pytest.mark.parametrize(
    ("clocks", "minutes_out"),
    [
        ({"machine": -DECADES, "home_assistant": 0}, 0),
        ({"machine": -WEEK, "home_assistant": 0, "stamp": -WEEK}, 0),
        ({"machine": 0, "home_assistant": -WEEK, "stamp": -600}, 0),
        ({"machine": 0, "home_assistant": 0, "stamp": DAY}, 0),
        ({"machine": -DECADES, "stamp": -600}, -9),
        ({"machine": -WEEK, "home_assistant": -WEEK, "stamp": -600}, -9),
    ],
)
def test_the_best_known_time_is_used_until_the_machines_is_set(clocks, minutes_out):
    clock = booted(**clocks)
    clock.machine.skip(300)
    assert error_of(clock) == minutes_out
    clock.machine.stepped = 0
    clock.review()
    assert (error_of(clock), clock.behind(), clock.is_a_guess()) == (0, 0, False)


@pytest.mark.parametrize(("machine", "is_kept"), [(0, False), (-DECADES, True)])
def test_a_stamp_from_the_future_is_given_up_if_the_machines_date_could_be_true(machine, is_kept):
    clock = booted(machine=machine, stamp=365 * DAY)
    clock.machine.skip(901)
    clock.review()
    assert clock.is_a_guess() == is_kept


async def watch_the_open_door(rig):
    watch = {"device": "patio_door", "condition": "open for 10 minutes"}
    status, answer = await rig.send("POST", "/api/watches", watch)
    assert status == 201, answer
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await eventually(lambda: "open" in rig.services.readings["patio_door"].state.values())


async def breaches(rig):
    await rig.settle()
    return (await rig.get("/api/breaches"))["breaches"]


@pytest.mark.real_date
async def test_a_boot_with_the_wrong_date_makes_no_false_claim(idle):
    idle.checks_the_clock, began = True, idle.clock.now()
    rig = await idle.start()
    await rig.done("turn on the fan")
    await rig.stop()

    rig.clock.stepped = -WEEK
    await rig.start()
    await rig.hears("behind Home Assistant's")
    findings = (await rig.get("/api/doctor"))["findings"]
    assert [it["verdict"] for it in findings if it["subject"] == "Clock"] == ["fault"]
    await watch_the_open_door(rig)
    assert "Scheduled" in (await rig.say("lock the front door every day at 3 am"))["reply"]
    await rig.done("set downstairs to 72")
    assert "downstairs" in " ".join(await rig.done("undo that"))

    rig.clock.stepped = 0
    await rig.advance(5)
    assert await breaches(rig) == []
    assert not [line for line in await rig.thread() if "Missed" in line or "jumped" in line]
    for table, column in (("observed", "at"), ("thread", "at"), ("gaps", "started")):
        ((earliest,),) = await rig.rows(f"SELECT min({column}) FROM {table}")
        assert earliest >= began


@pytest.mark.real_date
async def test_a_jump_that_nothing_foretold_is_a_gap_and_breaches_no_watch(idle):
    idle.checks_the_clock = True
    rig = await idle.start()
    await watch_the_open_door(rig)
    rig.clock.stepped = WEEK
    await rig.advance(5)
    await rig.hears("The clock jumped forward by 7 days")
    assert await breaches(rig) == []
    ((lasted,),) = await rig.rows("SELECT ended - started FROM gaps WHERE reason = 'clock_jumped'")
    assert lasted.days == 7
    await rig.advance(600)
    assert len(await breaches(rig)) == 1


@pytest.mark.real_date
async def test_with_home_assistant_away_no_length_of_absence_is_claimed(idle):
    idle.checks_the_clock = True
    rig = await idle.start()
    await rig.stop()
    rig.clock.stepped, rig.link.open = -DECADES, False
    await rig.start()
    await rig.hears("I was away, and cannot tell for how long")
    rig.link.mend()
    await rig.advance(10)
    await eventually(lambda: rig.running.link.up)
    assert not rig.services.clock.is_a_guess()


def test_a_corrected_clock_never_reads_before_the_records_last_stamp():
    """Home Assistant gives its time in whole seconds, so it can seem to be a little behind."""
    machine = SkippingClock()
    last_stamp = machine.now()
    machine.stepped = -WEEK
    clock = CheckedClock(machine)
    clock.compare(last_stamp - timedelta(seconds=30))
    clock.resume_after(last_stamp)
    assert clock.now() >= last_stamp
