"""What the everyday watches are proposed as, and their state machines at the edges."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from dobby.standing.proviso import Proviso
from dobby.standing.state_check import Check, StateCheck
from dobby.values.locale import Locale
from dobby.values.reports import Report
from dobby.values.units import Scale
from dobby.watches import cycles
from dobby.watches.backtest import replayed
from dobby.watches.condition import CheckTime, Condition
from tests.rig.offline import offline_house

START = datetime(2027, 3, 13, tzinfo=UTC)
OPEN = Condition(device="door", field="contact", check=Check.IS, word="open", values=("open",))
AWAY = StateCheck(device="robin", field="place", check=Check.IS, word="away", values=("away",))
DONE = Condition(device="plug", field="draw", check=Check.FINISHED, unit="W")
NOBODY = "while nobody is home (going by Robin and Alex)"
REPLIES = {
    "ping me the first time the patio door opens": "the next time the patio door is open.",
    "tell me when the garage closes, just once": "the next time the garage door is closed.",
    "tell me when the garage closes, no need to acknowledge": "It is plain news",
    "shout when the garage closes": "tell Alex when the garage door is closed.",
    "tell me when everyone has left": "tell Alex when nobody is home",
    "tell me when someone gets home": "tell Alex when Robin is home.",
    "if nobody's home and the patio door opens, text me": f"the patio door is open {NOBODY}.",
    "while we're away, tell me if the garage opens": f"the garage door is open {NOBODY}.",
    "warn me if the garage opens unless I'm home": "is open while Alex is not home.",
    "tell me if the tv is on and the patio door has been open for 5 minutes": (
        "the patio door has been open for 5 minutes while the TV is on."
    ),
    "at 10pm on weekdays tell me if the garage is open": "is open at 22:00 on weekdays.",
    "tell me if the garage is still open at 1 am tonight": "is open on Thu 17 Dec, 01:00.",
    "tell me if the garage is still open in 20 minutes": "is open on Wed 16 Dec, 12:20.",
    "tell me if the garage is still open at 7": "Say am or pm",
    "tell me if the garage is still open at sunset": "not by the sun",
    "tell me if the garage is open at 9 am today": "has passed",
    "tell me if the patio door opens tonight": "18:00 and 06:00, until Thu 17 Dec, 06:00.",
    "tell me if the patio door opens between 10 pm and 6 am": "between 22:00 and 06:00.",
    "tell me when the outside temperature is between 18 and 22": "between 18°F and 22°F.",
    "tell me if the outside temperature is above 60 or below 30": "outside 30°F to 60°F.",
    "tell me when the outside temperature is between 5 and 5": "two different numbers",
    "tell me if we lose the connection to the thermostat": "thermostat is offline.",
    "let me know if any of my devices drop off the network": "any device has been offline",
    "tell me when batteries need replacing": "any battery has been below 15% for 1 hour.",
    "tell me when Robin gets to work": "I proposed nothing",
}


async def test_each_way_of_asking_is_put_back_in_exact_words(tmp_path, monkeypatch):
    alex = {"alex": {"type": "presence", "entity": "person.alex", "name": "Alex"}}
    outside = {"sensor.outside": Report("50", {"unit_of_measurement": "°F"}, Scale.F)}
    async with offline_house(tmp_path, monkeypatch, devices=alex, reports=outside) as house:
        replies = {said: await house.say(said) for said in REPLIES}
        assert {said: it for said, it in replies.items() if REPLIES[said] not in it} == {}
        assert await house.calls() == []


def minutes(*samples):
    return [(START + timedelta(minutes=at), value) for at, value in samples]


def firings(condition, samples, *others, locale=Locale()):  # noqa: B008
    end = START + timedelta(days=3)
    return replayed(condition, samples, START, end, locale, others).firings


def test_a_proviso_that_is_not_known_is_not_true():
    both = replace(OPEN, proviso=Proviso((AWAY,)))
    door = minutes((0, "closed"), (10, "open"), (20, "closed"))
    places = {"away": 1, "at Work": 1, "home": 0, None: 0}
    assert {it: firings(both, door, minutes((0, it))) for it in places} == places


@pytest.mark.parametrize(("any_one", "verdicts"), [(True, [True, None]), (False, [None, False])])
def test_one_known_reading_can_settle_a_proviso(any_one, verdicts):
    proviso = Proviso((AWAY, AWAY), any_one)
    assert [proviso.judge([known, None]) for known in ("away", "home")] == verdicts


def test_a_check_is_made_once_a_day_though_the_clocks_skip_its_time():
    nightly = replace(OPEN, at=CheckTime(time(2, 30)))
    chicago = Locale(zone=ZoneInfo("America/Chicago"))
    assert firings(nightly, minutes((0, "open")), locale=chicago) == 3


def test_a_reading_that_hovers_at_the_end_of_a_range_fires_once():
    outside = Condition(device="x", field="t", check=Check.OUTSIDE, number=2, upper=8, unit="°C")
    assert firings(outside, minutes((0, 8), (5, 8.1), (10, 7.9), (15, 8.2))) == 1
    assert firings(outside, minutes((0, 8), (5, 8.1), (10, 5), (15, 1))) == 2


def test_neither_an_idle_machine_nor_a_blip_nor_a_soak_is_the_end_of_a_cycle():
    done = replace(DONE, number=5, lasts=300)
    assert firings(done, minutes((0, 1))) == 0
    assert firings(done, minutes((0, 1), (10, 200), (10.5, 1), (60, 200), (60.5, 1))) == 0
    assert firings(done, minutes((0, 1), (10, 900), (30, 1), (34, 900), (50, 1))) == 1


def test_what_marks_a_cycles_end_is_learnt_in_the_plugs_own_unit():
    load = ((0, 2.0), (20, 0.008), (28, 0.4), (60, 0.008))
    series = minutes(*((day * 1440 + at, power) for day in range(3) for at, power in load))
    learnt = cycles.fitted(replace(DONE, unit="kW"), series, START + timedelta(days=3))
    assert (learnt.number, learnt.lasts, firings(learnt, series)) == (0.012, 540, 3)


async def test_degrees_in_a_room_are_never_the_warmth_of_its_lamps(tmp_path, monkeypatch):
    async with offline_house(tmp_path, monkeypatch) as house:
        for said in ("above 80 degrees", "between 50 and 60°"):
            assert " K" not in await house.say(f"tell me if the living room is {said}")
        assert " K" not in await house.say("tell me if anything is above 80 degrees")
        assert "above 4000 K" in await house.say("tell me if the floor lamp is above 4000 K")


async def test_what_is_said_of_somebodys_coming_home_gets_an_answer_about_that(
    tmp_path, monkeypatch
):
    async with offline_house(tmp_path, monkeypatch) as house:
        assert "when Maya comes and goes" in await house.say("tell me when Maya gets home")
        await house.say("tell me when Robin gets home")
        await house.say("yes")
        for said in ("stop telling me when Robin gets home", "quit texting us if Robin is home"):
            assert await house.say(said) == "Shall I remove “Robin watch”?"
