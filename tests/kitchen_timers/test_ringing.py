"""Where and when a kitchen timer rings, and who may stop it."""

import itertools
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from dobby.house.voice_and_tools import VOICE
from dobby.kitchen_timers import service
from dobby.kitchen_timers.changes import set_for
from dobby.kitchen_timers.timer import KitchenTimer
from dobby.schedules.timing import Timing
from dobby.standing.notifications import Button, Press
from dobby.values.decisions import Refusal
from dobby.values.locale import Locale
from dobby.values.requests import Asker
from tests.rig.house import demo_house, eventually

A_VOICE = Asker(VOICE, "Voice (kitchen)", read_only=True)


def on_phones(house):
    return [it for it in house.app.outbox.store.live.values() if not it.withdrawn]


async def test_it_rings_on_its_setters_phone_and_pages_until_somebody_says_stop(house):
    await house.say("set a timer for 5 minutes")
    assert await house.after(300) == ["The timer for 5 minutes is up."]
    (timer,), (sent,) = house.timers, on_phones(house)
    assert (sent.person, sent.breaks_quiet_hours, sent.urgent) == ("alex", True, False)
    sounds = [house.app.kitchen_timers.sounds_for(it, timer) for it in ("alex", "robin")]
    assert sounds == [True, False]
    assert await house.say("stop", "maya") == "Stopped the timer for 5 minutes."
    assert (house.timers, on_phones(house), await house.calls()) == ([], [], [])


async def test_only_a_repeating_alarm_stays_silent_while_everybody_is_away(house):
    await house.say("set an alarm for 1pm every day")
    await house.say("set an alarm for 2pm today")
    await house.after(1)
    await house.say("we're away until tomorrow")
    assert "stays silent" in await house.say("what alarms are set?")
    (silent,) = await house.after(3600)
    assert silent.endswith("stayed silent, since everybody is away.")
    assert on_phones(house) == []
    assert (await house.after(3600))[0].endswith("is ringing.")
    await house.say("stop")
    assert (await house.after(23 * 3600))[0].endswith("is ringing.")


async def test_one_set_in_a_room_is_spoken_there_again_and_again(start):
    house = await start()
    await house.say("tea timer 3 minutes", "tablet")
    for seconds, times in ((180, 1), (20, 2)):
        await house.after(seconds)
        await eventually(lambda times=times: len(house.app.link.calls) == times)
    assert "tea" in str(house.app.link.sent[0])
    await house.say("stop", "tablet")
    await house.after(60)
    assert await house.calls() == ["media_player.kitchen speak"] * 2


async def test_a_speaker_that_is_away_is_told_of_once_and_every_page_rings(start):
    house = await start(reports={})
    await house.say("tea timer 3 minutes", "tablet")
    said = [*await house.after(180), *await house.after(20), *await house.after(20)]
    assert len(said) == 2
    assert "could not ring aloud, so it rings on every open page" in said[1]
    assert house.app.kitchen_timers.sounds_for("robin", house.timers[0])


async def test_a_phones_button_answers_only_the_ringing_that_it_came_with(house):
    await house.say("wake me in 10 minutes")
    await house.after(600)
    (first,), press = on_phones(house), house.app.outbox.press_handlers[service.NOTIFICATION_KIND]
    assert first.urgent
    alex = Asker("alex", "Alex")
    await press(Press(alex, Button.SNOOZE, first.item, first.occasion)).commit(house.record)
    assert await house.after(9 * 60) == ["The alarm for 12:10 is ringing."]
    assert isinstance(press(Press(alex, Button.STOP, first.item, first.occasion)), Refusal)


async def test_one_that_nobody_stops_or_that_was_missed_is_told_of(house):
    await house.say("set an alarm for 12:30 pm every day")
    assert await house.after(40 * 60) == [
        "The alarm for 12:30 is ringing. It was due 10 minutes ago."
    ]
    assert "was not stopped within 30 minutes" in (await house.after(30 * 60))[0]
    assert "did not ring today at 12:30" in (await house.after(86400))[0]
    assert house.app.readings.locale.date(house.timers[0].due).day == 18


async def test_a_child_leaves_anothers_alarm_and_a_guest_does_not_see_it(house):
    await house.say("wake me at 7")
    await house.say("set a timer for 10 minutes", "tablet")
    assert "only they or an adult" in await house.say("cancel the alarm", "maya")
    assert await house.say("what alarms are set?", "sam") == "No alarm is set."
    assert "Cancelled" in await house.say("cancel the timer", "maya")
    reader = Asker("robin", "Robin", read_only=True)
    assert "read-only" in await house.say("cancel the alarm", reader)
    assert len(house.timers) == 1


async def test_a_name_that_gives_a_private_device_away_stays_private(start):
    safe = {"type": "switch", "entity": "switch.safe", "name": "Gun Safe", "visible_to": ["alex"]}
    house = await start(devices={"safe": safe})
    await house.say("set a 5 minute timer called gun safe")
    assert await house.say("what timers are there?", "robin") == "There are no timers."
    await house.after(300)
    assert [it.audience.people for it in house.record.lines.values() if "gun" in str(it.text)] == [
        ("alex",)
    ] * 3


async def test_a_voice_needs_the_owners_leave_and_never_changes_a_persons_alarm(start):
    house = await start(voice={"role": "adult", "allow": ["127.0.0.1"], "may": ["timers"]})
    await house.say("wake me at 7")
    assert await house.say("egg timer 4 minutes", A_VOICE) == "Set a timer, “egg”, for 4 minutes."
    assert "only they" in await house.say("cancel the alarm", A_VOICE)
    await house.app.house_file.edit({"voice": {"may": ["light"]}})
    house.app.readings.apply_house(house.app.house_file.house)
    await house.say("rice timer 4 minutes", A_VOICE)
    assert [it.name for it in house.timers] == ["", "egg"]


async def test_there_is_a_most_for_a_child_and_for_the_house(house, monkeypatch):
    monkeypatch.setattr(service, "MOST_FOR_A_CHILD_OR_GUEST", 1)
    monkeypatch.setattr(service, "MOST_IN_A_HOUSE", 3)
    askers = ("maya", "maya", "alex", "alex", "alex")
    replies = [await house.say("timer for 5 minutes", it) for it in askers]
    assert ["Cancel one first" in it for it in replies] == [False, True, False, False, True]


def test_an_alarm_rings_once_on_each_night_that_the_clocks_change():
    locale = Locale(zone=ZoneInfo("America/Chicago"))
    for now, at in itertools.product(
        (datetime(2027, 3, 12, 18, tzinfo=UTC), datetime(2027, 11, 5, 18, tzinfo=UTC)),
        (time(1, 30), time(2, 30)),
    ):
        blank = KitchenTimer(author=A_VOICE, at=now, due=now)
        alarm, days = set_for(blank, Timing(days=tuple(range(7)), at=at), now, locale), []
        for _ in range(4):
            days.append((locale.date(alarm.due) - locale.date(now)).days)
            alarm = alarm.ringing(alarm.due).at_its_next_time(alarm.due, locale)
        assert days == [1, 2, 3, 4]


async def test_a_guests_alarm_ends_with_their_stay(start):
    guest = {"role": "guest", "rooms": ["living room"], "until": "2026-12-16"}
    house = await start(people=demo_house()["people"] | {"sam": guest})
    await house.say("wake me at 7 every day", "sam")
    (said,) = await house.after(19 * 3600)
    assert (said.endswith("who has left the house, so I cancelled it."), house.timers) == (True, [])


@pytest.mark.parametrize("step", [3600, -3600])
async def test_a_countdown_keeps_its_length_when_the_date_is_set(house, step):
    await house.say("set a timer for 10 minutes")
    house.clock.stepped += step
    house.clock.jumped = lambda: step
    assert await house.after(300) == []
    assert await house.after(300) == ["The timer for 10 minutes is up."]


async def test_an_alarm_for_somebody_else_rings_for_them_and_is_theirs_to_change(house):
    reply = await house.say("wake Maya at 7")
    assert reply.startswith("Set an alarm, “Maya”, to ring tomorrow at 07:00.")
    assert "I have no phone or speaker for Maya" in reply
    assert "No alarm is set" in await house.say("cancel my alarm")
    assert "07:30" in await house.say("change my alarm to 7:30", "maya")
    assert await house.after(19.5 * 3600) == ["The “Maya” alarm is ringing."]
    sounds = [house.app.kitchen_timers.sounds_for(it, *house.timers) for it in ("alex", "maya")]
    assert (sounds, on_phones(house)) == ([False, True], [])


async def test_only_an_adult_has_others_woken_and_only_people_of_the_house(house):
    assert "Only an adult" in await house.say("wake Robin up at 3 am", "maya")
    assert "whom to wake" in await house.say("wake Zed at 7")
    assert house.timers == []
    for text in ("wake the kids at 7", "set an alarm for Robin at 6 am", "get Sam and me up at 8"):
        await house.say(text)
    assert [it.rings_for for it in house.timers] == ["maya", "robin", "sam", "alex"]
    assert "“Sam” alarm" in await house.say("what alarms do I have", "sam")
