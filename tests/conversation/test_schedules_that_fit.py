"""Conditions, dates and time away, asked for in words."""

from datetime import timedelta

import pytest

from tests.rig.house import demo_house


def only(house):
    (schedule,) = house.app.schedules.store.live.values()
    return schedule


def on_hold(house):
    return sorted(it.name for it in house.app.away.on_hold("alex"))


async def test_a_condition_is_read_wherever_it_stands(house, subtests):
    for text, condition in {
        "close the garage at 10pm if it's still open": "the garage door is open",
        "if the garage is open at 10 pm close it": "the garage door is open",
        "at 11pm, if the front door is unlocked, lock it": "the front door is unlocked",
        "every night at 10 check if the garage is open and close it": "the garage door is open",
        "fountain on at 4pm unless Robin is home": "Robin is not home",
        "porch light on at 7pm daily, but only when nobody's home": "Robin is away",
        "close the blinds at 9pm if they're open": (
            "the left blind is open or the right blind is open"
        ),
        "shut the garage at 10pm if one of us has left it open": "the garage door is open",
        "fountain on at 3pm if it's above 75": "the outside temperature is above 75°F",
    }.items():
        with subtests.test(text):
            house.app.schedules.store.live.clear()
            assert f", only if {condition}." in await house.say(text)
    assert await house.calls() == []


async def test_a_condition_that_is_not_understood_is_never_dropped(house):
    for condition in ("if the wombat is asleep", "if it is purple", "unless it's raining"):
        reply = await house.say(f"turn on the fountain at 3pm {condition}")
        assert ("Shall I" in reply, "did nothing" in reply) == (False, True), reply
    assert not house.app.schedules.store.live


async def test_a_condition_outlives_a_question_and_can_be_changed_and_removed(house):
    assert await house.say("close the garage at 10 if it is open") == "Is that 10 am or 10 pm?"
    await house.say("pm")
    assert only(house).task.only_if.devices == ("garage",)
    await house.say("only if somebody is home")
    await house.say("move it to 11pm")
    assert only(house).task.only_if.devices == ("robin",)
    reply = await house.say("skip the garage schedule if the patio door is open")
    assert "only if the patio door is not open" in reply
    await house.say("remove the condition")
    assert only(house).task.only_if is None


async def test_a_schedule_is_as_private_as_the_device_in_its_condition(start):
    devices = demo_house()["devices"]
    devices["patio_door"]["visible_to"] = ["alex"]
    house = await start(devices=devices)
    reply = await house.reply_to("porch light on at 7pm if the patio door is open")
    assert "patio_door" in reply.devices
    assert await house.say("list schedules", "robin") == "There are no schedules."


async def test_moving_a_schedule_keeps_its_rhythm_and_its_last_day(house):
    await house.say("fountain on every other day at 9am until 3 January")
    reply = await house.say("move it to 10am")
    assert "every other day at 10:00 from Thu 17 Dec through Sun 3 Jan" in reply
    assert "through Sun 10 Jan" in await house.say("make it end on 10 January")
    assert "Its last day comes before its first." in await house.say("make it end today")


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("we're away until Sunday", "until Sun 20 Dec at 00:00"),
        ("we're away, back on Sunday", "until Sun 20 Dec at 00:00"),
        ("we'll be on holiday for two weeks", "until Wed 30 Dec at 12:00"),
        (
            "we leave Friday and get back Sunday evening",
            "from Fri 18 Dec at 00:00 until Sun 20 Dec at 17:00",
        ),
    ],
)
async def test_time_away_is_put_back_in_exact_words(house, text, when):
    assert (await house.say(text)).startswith(f"Everybody is away {when}.")


async def test_time_away_holds_only_what_is_for_an_occupied_house(house):
    for text in (
        "coffee maker on every day at 7am, call it brew",
        "lock the front door every night at 11, call it bolt",
        "kitchen light off every night at 11, call it lights out",
        "set downstairs to 70 on Saturday at 4pm, call it homecoming",
        "floor lamp on every day at 7pm if nobody is home, call it decoy",
        "porch light on every day at 7pm through Friday, call it festive",
    ):
        assert (await house.say(text)).startswith("Scheduled")
    reply = await house.say("we're away until Sunday")
    assert on_hold(house) == ["brew"]
    assert "Still running: “bolt”, “lights out”, “homecoming”, “decoy” and “festive”." in reply
    assert await house.calls() == []


async def test_coming_back_resumes_only_what_leaving_paused(house):
    await house.say("coffee maker on every day at 7am, call it brew")
    await house.say("fountain on every day at 9am, call it splash")
    await house.say("pause splash")
    await house.say("we're away until Sunday")
    assert "Resumed “brew”." in await house.say("we're back")
    paused = [it.is_paused(house.clock.now()) for it in house.app.schedules.store.live.values()]
    assert paused == [False, True]
    assert not house.app.absences.covers(house.clock.now() + timedelta(days=1))


async def test_what_has_started_before_everybody_leaves_still_ends(house):
    await house.say("porch light on at 7pm until 11pm every day")
    await house.say("we're away from tonight at 8 until Friday")
    locale = house.app.readings.locale
    firings = only(house).upcoming(locale)
    assert [str(locale.when(next(firings).at)) for _ in range(3)] == [
        "Wed 16 Dec, 19:00",
        "Wed 16 Dec, 23:00",
        "Fri 18 Dec, 19:00",
    ]


async def test_one_persons_trip_or_a_missing_day_is_asked_about(house):
    assert (await house.say("I'm away until Sunday")).startswith("Is everybody away")
    await house.say("no")
    assert await house.say("we're going on holiday") == "Until when?"
    assert house.app.away.planned("alex") is None
    assert (await house.say("the 28th")).startswith("Everybody is away until Mon 28 Dec")


async def test_only_an_adult_says_that_everybody_is_away_and_no_guest_is_told(house):
    assert "Only an adult" in await house.say("we're away until Sunday", "maya")
    assert "up to a year" in await house.say("we're away for 2 years")
    await house.say("we're away until Sunday")
    assert house.app.away.planned("maya")
    assert house.app.away.planned("sam") is None


async def test_promise_10_pausing_all_the_schedules_for_a_trip_leaves_none_running(house):
    await house.say("coffee maker on every day at 7am, call it brew")
    await house.say("lock the front door every night at 11, call it bolt")
    for text, held in {
        "we're away till Sunday, pause all the schedules": ["bolt", "brew"],
        "we're away until Sunday. Pause every schedule": ["bolt", "brew"],
        "pause everything while we're away until Sunday": ["bolt", "brew"],
        "we're away till Sunday, so pause the usual schedules": ["brew"],
    }.items():
        await house.say(text)
        assert on_hold(house) == held, text
        await house.say("we're back")
    assert "pause every schedule" in await house.say("I'm away till Sunday, pause everything")


async def test_time_away_never_pauses_what_keeps_the_house_from_freezing(house):
    for text in (
        "thermostat off every night at 11, call it rest",
        "set downstairs to heat every day at 6am, call it thaw",
        "fountain on every day at 2am if the outside temperature is below 33, call it stir",
    ):
        assert (await house.say(text)).startswith("Scheduled")
    assert "Still running: “rest”, “thaw” and “stir”." in await house.say("we're away until Sunday")


async def test_a_longer_trip_pauses_nothing_that_was_kept_going(house):
    await house.say("coffee maker on every day at 7am, call it brew")
    await house.say("fountain on every day at 9am, call it splash")
    await house.say("floor lamp on every Monday at 9am, call it glow")
    await house.say("we're away until Sunday")
    await house.say("resume splash")
    house.clock.skip(60)
    await house.say("set an alarm for 8am every day")
    house.clock.skip(60)
    await house.say("we're away until Tuesday")
    assert on_hold(house) == ["brew", "glow"]
    assert "stays silent" not in await house.say("what alarms are set?")


async def test_time_away_names_every_schedule_that_it_pauses(house):
    for hour in range(1, 11):
        await house.say(f"fountain on every day at {hour}am, call it splash {hour}")
    assert "“splash 10”" in await house.say("we're away until Sunday")


async def test_the_family_can_ask_whether_it_is_away_and_a_guest_is_not_told(start):
    house = await start()
    nothing = await house.say("are we away?")
    assert nothing == "I have no time away to tell you of."
    await house.say("we're away until Sunday")
    for text in ("is holiday mode on", "when are we back?"):
        assert await house.say(text, "maya") == "Everybody is away until Sun 20 Dec at 00:00."
    assert await house.say("are we away?", "sam") == nothing
