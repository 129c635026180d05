"""Everyday sentences of which no part may be lost or narrowed. It is noon on a Wednesday."""

import pytest

from dobby.values.reports import Report
from dobby.values.units import Scale

DEVICES = {
    "sky": {"type": "weather", "entity": "weather.home", "name": "weather"},
    "lux": {"type": "light_level", "entity": "sensor.lux", "name": "garden brightness"},
    "mower": {"type": "lawn_mower", "entity": "lawn_mower.mower"},
}
REPORTS = {
    "weather.home": Report("pouring", {}, Scale.F),
    "sensor.lux": Report("300", {"unit_of_measurement": "lx"}, Scale.F),
    "lawn_mower.mower": Report("docked", {"supported_features": 7}, Scale.F),
}


@pytest.fixture
async def house(start):
    return await start(devices=DEVICES, reports=REPORTS, encoder={"enabled": False})


async def check(house, subtests, replies):
    for text, expected in replies.items():
        with subtests.test(text):
            house.app.schedules.store.live.clear()
            assert expected in await house.say(text)


async def test_a_reminder_keeps_a_last_word_that_could_be_part_of_a_time(house, subtests):
    replies = {
        "remind me about the film night on Friday at 6pm": "Fri 18 Dec at 18:00: “the film night”",
        "remind me to plan sports afternoon tomorrow at 9am": "“plan sports afternoon”",
        "remind me tomorrow at 9am to book the games evening": "“book the games evening”",
        "remind me to pack for the long weekend at 4pm": "“pack for the long weekend”",
        "remind me to sit in the sun at 2pm": "“sit in the sun”",
        "remind me to put the oven on tomorrow at 5pm": "“put the oven on”",
        "remind me at 3pm to ring my mate": "“ring my mate”",
        "remind me to ring Sam on Friday evening at 6": "18:00: “ring Sam”",
        "remind me to stretch in the morning at 7": "07:00: “stretch”",
    }
    await check(house, subtests, replies)


async def test_whoever_needs_a_reminder_gets_it(house, subtests):
    replies = {
        "Robin needs a reminder at 4pm to feed the fish": "remind Robin",
        "Robin could do with a reminder to pack at 8pm": "remind Robin",
        "I also need a reminder at 5pm to wash up": "remind you",
    }
    await check(house, subtests, replies)


async def test_second_thoughts_are_no_part_of_a_reminders_name(house, subtests):
    for text in ("never mind, delete that reminder", "scratch that, just cancel the reminder"):
        with subtests.test(text):
            await house.say("remind me at 4pm to feed the fish")
            assert "feed the fish" in await house.say(text)
            assert "no reminders" in await house.say("my reminders")


async def test_the_whole_house_does_not_narrow_a_watch_on_any_device(house, subtests):
    replies = {
        "warn me when any battery in the house goes under 12%": "any battery",
        "tell me if any battery we have is low": "any battery",
        "tell me if any battery falls below 30 in the house": "any battery",
        "tell me if anything in the house goes offline": "any device",
    }
    await check(house, subtests, replies)


async def test_a_watch_may_open_by_saying_that_it_is_for_once(house, subtests):
    plain = await house.say("tell me when the garage door closes, only once")
    assert "I propose a watch" in plain
    for lead in ("just this once,", "just once", "just this time,", "for this once, could you"):
        with subtests.test(lead):
            await house.say("no")
            assert await house.say(f"{lead} tell me when the garage door closes") == plain


async def test_what_is_said_to_a_person_is_a_message(house, subtests):
    plain = await house.say("tell Robin the taxi is here")
    for text in ("say to Robin the taxi is here", "say to Robin that the taxi is here"):
        with subtests.test(text):
            assert await house.say(text) == plain


async def test_days_before_a_command_take_the_hour_that_follows_it(house, subtests):
    replies = {
        "from Friday until Monday turn on the fountain at 4:15pm": "16:15",
        "until Saturday, turn on the fountain at 4:15pm": "very day",
        "from Friday till Monday remind me at 4:15pm to stretch": "Mon 21 Dec",
    }
    await check(house, subtests, replies)


async def test_a_schedule_may_depend_on_the_weather_or_the_dark(house, subtests):
    replies = {
        "send the mower out at 3pm unless it's raining": "only if the weather is not rainy",
        "fountain on at 3pm if it isn't snowing": "only if the weather is not snowy",
        "fountain on at 3pm as long as it's dry outside": "only if the weather is not rainy",
        "porch light on at 5pm if it's dark": "garden brightness is below 20",
        "fountain on at 5pm unless it is dark out": "garden brightness is above 20",
    }
    await check(house, subtests, replies)


async def test_a_house_that_cannot_tell_the_dark_says_so(start):
    house = await start(encoder={"enabled": False})
    assert "I have no light sensor" in await house.say("porch light on at 5pm if it's dark")
    assert not house.app.schedules.store.live


async def test_sending_the_mower_out_starts_it(house):
    await house.say("send out the mower")
    assert await house.calls() == ["lawn_mower.mower start_mowing"]
