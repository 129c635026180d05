"""Reminders in words, from setting one to its end. The clock starts at noon on a Wednesday."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from dobby.house.voice_and_tools import VOICE
from dobby.record.entries import Line
from dobby.reminders.reminder import MOST_EACH, Reminder
from dobby.standing.notifications import Button, Press
from dobby.values.reports import Unknown
from dobby.values.requests import Asker
from tests.rig.clock import A_WEDNESDAY_NOON
from tests.rig.house import eventually

ALEX, ROBIN = Asker("alex", "Alex"), Asker("robin", "Robin")
NONE = "You have no reminders. To set one, start with “remind me”."
MINUTE, HOUR, DAY = 60, 3600, 86400


@pytest.fixture
async def house(start):
    house = await start(encoder={"enabled": False})
    house.app.supervise("reminders", house.app.reminder_runner.run)
    yield house
    await house.app._tasks.cancel()


async def after(house, seconds):
    """Skip ahead, and return the lines that came of it."""
    before = len(await lines(house))
    house.clock.skip(seconds)
    return [str(line.text) for line in (await lines(house))[before:]]


async def lines(house):
    await house.app.reminder_runner.due_queue.caught_up()
    await house.record.flush()
    return [it for it in house.record.entries if isinstance(it, Line)]


async def readers(house, words):
    """Everybody who may read a line that has these words."""
    holding = [it for it in await lines(house) if words in str(it.text)]
    people = house.app.readings.house.askers
    return {
        who for who in people for it in holding if it.author == who or it.audience.includes(who)
    }


async def robin_is(house, place):
    readings = house.app.readings
    before = len(await lines(house))
    state, unknown = ({"place": place}, None) if place else ({}, Unknown.UNAVAILABLE)
    readings.publish("robin", replace(readings["robin"], state=state, unknown=unknown))
    return [str(line.text) for line in (await lines(house))[before:]]


def forget(house):
    house.app.reminders.store.live.clear()
    house.app.dialogues.forget_all()


SET = {
    "remind Robin to take the recycling out at 7": "Robin today at 19:00: “take the recycling out”",
    "Could you remind me in 20 minutes to check the oven?": "you today at 12:20: “check the oven”",
    "at 6pm remind me to ring Mum, please": "you today at 18:00: “ring Mum”",
    "tomorrow morning, remind me about the dentist": "you tomorrow at 08:00: “the dentist”",
    "remind me tomorrow to ring the bank at 3": "you tomorrow at 15:00: “ring the bank”",
    "remind me at 5 to book a table for Friday": "you today at 17:00: “book a table for Friday”",
    "remind me to stretch for 10 minutes at 4pm": "you today at 16:00: “stretch for 10 minutes”",
    "remind me at 8pm that school shuts tomorrow": "you today at 20:00: “school shuts tomorrow”",
    "remind me to call Jo at 5 about the party": "you today at 17:00: “call Jo about the party”",
    "set a reminder for Maya to practise at 4pm": "Maya today at 16:00: “practise”",
    "reminder: vet tomorrow at 2:15pm": "you tomorrow at 14:15: “vet”",
    "remnid me to water the fern tmrw at 8am": "you tomorrow at 08:00: “water the fern”",
    "don't let me forget to lock the door at 9pm": "you today at 21:00: “lock the door”",
    "remind me not to turn on the fan at 9pm": "you today at 21:00: “not to turn on the fan”",
    "can I get a reminder at 1pm for the parcel": "you today at 13:00: “the parcel”",
    "remind me to send it by Friday 5pm": "you on Fri 18 Dec at 17:00: “send it”",
    "tell Maya at 6pm to come in": "Maya today at 18:00: “come in”",
    "remind me every other day at 9pm to run": "you every other day at 21:00",
    "remind me an hour before the dentist at 3pm": "you today at 14:00: “the dentist”",
    "remind me of the call at 3pm, 15 minutes early": "you today at 14:45: “the call”",
    "set a weekly reminder for Monday at 9am to bin": "you on Mondays at 09:00: “bin”",
    "remind me in 5 to stir": "you today at 12:05: “stir”",
    "nudge me in an hour to move the car": "you today at 13:00: “move the car”",
    "remind Maya and Robin to floss at 8 every night": "Maya and Robin every day at 20:00: “floss”",
    "remind us to vote on Friday at 2pm": "Alex, Robin and Maya on Fri 18 Dec at 14:00: “vote”",
    "remind me mon-fri at 7am to pack": "you on weekdays at 07:00: “pack”",
    "remind me to pay rent on the 1st of every month at 9am": (
        "you on day 1 of each month at 09:00: “pay rent”"
    ),
    "remind me every year on 14 March at 9am to ring Nan": (
        "you every year on 14 March at 09:00: “ring Nan”"
    ),
    "when Robin gets home remind her to call me": "Robin when Robin gets home: “call me”",
}
DECLINED = {
    "remind Bartholomew to call at 5pm": "I don't know anybody called Bartholomew in this house.",
    "remind me at 8am and 8pm to take it": "A reminder has one time of day",
    "remind me to go at 9pm and tomorrow at 7am": "A reminder has one time of day",
    "remind me today at 9am to go": "That time has passed.",
    "remind me on 31 February to go": "There is no 31 February.",
    "remind me to go on 1 May 2040 at 9am": "A reminder can be set up to 5 years ahead.",
    "remind me to eat when I get home": "I can't tell when Alex comes and goes",
    f"remind me at 5pm to {'go on ' * 40}": "A reminder can be at most 200 characters.",
    f"remind me to {'go ' * 400} at 5pm": "A reminder can be at most 200 characters.",
}


async def test_a_reminder_is_read_with_its_words_as_typed_and_moves_nothing(house, subtests):
    house.clock.now = lambda: A_WEDNESDAY_NOON  # A time that is close is given to the second.
    for sentence, promise in SET.items():
        with subtests.test(sentence):
            forget(house)
            assert (await house.say(sentence)).startswith(f"I'll remind {promise}")
    assert await house.calls() == []


async def test_what_cannot_be_set_gets_a_plain_reply_that_nobody_else_reads(house, subtests):
    for sentence, why in DECLINED.items():
        with subtests.test(sentence[:50]):
            reply = await house.say(sentence)
            assert (reply[: len(why)], reply.endswith("I set no reminder.")) == (why, True)
    assert not house.app.reminders.store.live
    assert await readers(house, "remind") == {"alex"}


async def test_a_sentence_about_something_else_is_left_alone(house):
    for sentence in (
        "remind me if the garage is open for 10 minutes",
        "remind me when Robin is home",
    ):
        assert "tell Alex when" in await house.say(sentence)
    for sentence in (
        "that reminds me of a song",
        "tell me about the weather tomorrow",
        "tell Robin to meet me at 7pm",
        "done",
        "add reminder cards to the shopping list",
    ):
        assert "remind you" not in await house.say(sentence)
    await house.say("remember to close the blinds at 9pm")
    assert house.app.schedules.store.live
    assert not house.app.reminders.store.live


async def test_what_is_left_open_is_asked_for_in_private(house):
    assert await house.say("set a reminder") == "What is the reminder about?"
    assert await house.say("buy the ring") == "A reminder: “buy the ring”. When?"
    assert (await house.say("tomorrow")).endswith("At what time?")
    assert (await house.say("9")).endswith("Is that 9 am or 9 pm?")
    assert await house.say("9 am") == "I'll remind you tomorrow at 09:00: “buy the ring”."
    assert await readers(house, "ring") == {"alex"}


async def test_promise_11_a_loose_sentence_sets_nothing_until_a_yes(house):
    assert await house.say("switch everything to eco and remind me to read at 9pm") == (
        "Shall I remind you today at 21:00: “read”? That leaves out “switch everything to eco”."
    )
    assert not house.app.reminders.store.live
    assert await house.say("yes") == "I'll remind you today at 21:00: “read”."
    assert await house.say("never mind") == "Cancelled the reminder “read”."


async def test_one_for_oneself_is_hidden_even_from_an_owner_and_at_a_shared_screen(house):
    await house.say("remind me in 5 minutes to wrap the present", "robin")
    assert await after(house, 5 * MINUTE) == ["Reminder for Robin: “wrap the present”."]
    for other in (ALEX, Asker("tablet", "Robin (Kitchen tablet)", named="robin")):
        reply = await house.say("what reminders does Robin have?", other)
        assert reply == "You have set no such reminder for Robin. Any others are private."
    await house.say("done", "robin")
    assert await readers(house, "present") == {"robin"}


async def test_its_author_learns_whether_it_was_done_and_a_snooze_does_not_put_that_off(house):
    await house.say("remind Robin to feed the cat at 1pm and tell me if she hasn't by 1:20")
    assert await after(house, HOUR) == ["Reminder for Robin, from Alex: “feed the cat”."]
    await house.say("snooze until 2pm", "robin")
    assert await after(house, 20 * MINUTE) == [
        "Robin has not marked “feed the cat” as done. It was due today at 13:00."
        " Snoozed until today at 14:00."
    ]
    assert [it.person for it in house.app.outbox.store.live.values()] == ["alex"]
    assert await after(house, 40 * MINUTE) == ["Reminder for Robin, from Alex: “feed the cat”."]
    assert "not marked done" in await house.say("has Robin fed the cat?")
    assert "didn't understand" in await house.say("I haven't fed the cat", "robin")
    for unclear in ("I am feeding the cat", "the cat is done"):
        assert await house.say(unclear, "robin") == "Shall I mark “feed the cat” as done?"
    assert await house.say("I fed the cat", "robin") == "Marked “feed the cat” as done."
    assert "Robin marked it done today at 14:00" in await house.say("has Robin fed the cat?")
    assert await readers(house, "“feed the cat”") == {"alex", "robin"}


async def test_nobody_is_told_of_one_that_was_done_in_time(house):
    await house.say("remind Robin to feed the cat at 1pm")
    assert "within 30 minutes" in await house.say("let me know if she doesn't")
    await after(house, HOUR)
    await house.say("done", "robin")
    assert await after(house, HOUR) == []


async def test_a_repeat_that_was_missed_comes_once_and_says_so_and_an_old_button_is_dead(house):
    await house.say("remind me every day at 1pm to walk")
    await after(house, HOUR)
    (first,) = house.app.reminders.store.live.values()
    (line,) = await after(house, 3 * DAY + HOUR)
    assert line.endswith("It is late: I could not give it from Thu 17 Dec at 13:00 until now.")
    press = house.app.outbox.press_handlers["reminder"]
    assert "already" in str(press(Press(ALEX, Button.DONE, first.id, first.occasion_id)).reason)
    (latest,) = house.app.reminders.store.live.values()
    await press(Press(ALEX, Button.DONE, latest.id, latest.occasion_id)).commit(house.record)
    assert "Alex marked it done" in await house.say("my reminders")
    assert await after(house, 23 * HOUR) == ["Reminder for Alex: “walk”."]


async def test_a_monthly_one_uses_the_last_day_of_a_short_month(house):
    await house.say("remind me on the 31st of every month at 9am to read the meter")
    days = []
    for _ in range(4):
        (reminder,) = house.app.reminders.store.live.values()
        days.append(f"{house.app.readings.locale.stamp(reminder.next_at)[5:16]}")
        await after(house, (reminder.next_at - house.clock.now()).total_seconds())
    assert days == ["12-31T09:00", "01-31T09:00", "02-28T09:00", "03-31T09:00"]


async def test_one_that_nobody_answers_is_put_away_aloud_after_a_week(house):
    await house.say("remind me at 1pm to walk")
    await after(house, HOUR)
    assert await after(house, 7 * DAY) == [
        "Nobody marked “walk” as done in a week, so I have put it away."
    ]
    await after(house, 7 * DAY)
    assert not house.app.reminders.store.live


async def test_coming_home_takes_having_been_seen_away(house):
    assert "is home now" in await house.say("remind me to cook when I get home", "robin")
    for place in (None, "home", "at work", None):
        assert await robin_is(house, place) == []
    assert await robin_is(house, "home") == ["Reminder for Robin: “cook”."]
    assert await robin_is(house, "away") == await robin_is(house, "home") == []


async def test_a_reminder_shows_nobody_a_homecoming_that_is_hidden_from_them(house):
    assert "I can't tell when Robin" in await house.say(
        "remind me to hide when Robin is back", "maya"
    )
    assert "Maya may not see" in await house.say("remind Maya to tidy up when Robin gets home")


async def test_which_one_is_asked_and_a_move_keeps_the_day_or_the_hour(house):
    await house.say("remind me to call Gran tomorrow at 7pm")
    await house.say("remind me to call the vet on Mondays at 9am")
    assert "tomorrow at 20:00" in await house.say("move the Gran reminder to 8")
    assert "on Sat 19 Dec at 20:00" in await house.say("make it Saturday")
    assert "on Sat 19 Dec at 21:00" in await house.say("push the Gran reminder back an hour")
    assert "on Sat 19 Dec at 20:50" in await house.say("make it ten minutes earlier")
    assert "on Mondays at 10:30" in await house.say("change my vet reminder to 10:30")
    assert (await house.say("cancel the call reminder")).startswith("Which reminder?")
    assert await house.say("the vet one") == "Cancelled the reminder “call the vet”."


async def test_a_guest_a_child_an_agent_and_a_voice_each_have_their_limits(house):
    assert "only for themselves" in await house.say("remind Alex to pay me at 5pm", "sam")
    await house.say("remind Maya to practise at 5pm")
    assert "Alex set that reminder" in await house.say("cancel my practise reminder", "maya")
    agent = Asker("maya", "Maya's agent", agent=True)
    assert "Only a person" in await house.say("mark the practise reminder as done", agent)
    voice = Asker(VOICE, "Voice", read_only=True)
    assert "has to be typed" in await house.say("remind Maya to sing at 6pm", voice)
    assert "can only read" in await house.say(
        "remind me to go at 6pm", replace(ALEX, read_only=True)
    )


async def test_a_bare_snooze_goes_to_a_timer_that_is_ringing(house):
    house.app.supervise("kitchen_timers", house.app.ringer.run)
    await house.say("remind me in 5 minutes to walk")
    await house.say("set a timer for 5 minutes")
    await after(house, 5 * MINUTE)
    await eventually(
        lambda: any(it.is_ringing for it in house.app.kitchen_timers.store.live.values())
    )
    assert "walk" not in await house.say("snooze")
    assert "Snoozed “walk”" in await house.say("snooze")


async def test_one_person_can_set_only_so_many(house):
    await house.say("remind me to go at 6pm")
    store = house.app.reminders.store
    (first,) = store.live.values()
    for number in range(1, MOST_EACH):
        store.put(replace(first, id=type(first.id)(int=number)))
    assert "can set 100 reminders" in await house.say("remind me to stop at 7pm")


async def test_every_kind_of_trigger_is_read_back_as_it_was_stored(house):
    for when in ("at 6pm", "daily at 7am", "monthly on the 2nd at 7am", "when Robin leaves"):
        await house.say(f"remind me to go {when}")
    stored, adapter = list(house.app.reminders.store.live.values()), TypeAdapter(Reminder)
    assert len(stored) == 4
    assert [
        adapter.validate_python(adapter.dump_python(it, mode="json")) for it in stored
    ] == stored


async def test_word_that_it_was_not_done_stays_unsent_once_it_has_been(house):
    await house.say("remind Robin to feed the cat at 1pm and tell me if she doesn't")
    for seconds in (HOUR, HOUR):
        await after(house, seconds)
    waiting = house.app.outbox.store.live
    await house.say("snooze", "robin")
    assert [str(it.title) for it in waiting.values() if it.person == "alex"] == ["Not marked done"]
    await after(house, 11 * MINUTE)
    await house.say("done", "robin")
    assert not waiting


async def test_a_question_about_somebodys_reminders_is_not_answered_with_watches(house):
    await house.say("tell me when Robin gets home")
    assert "Started" in await house.say("yes")
    assert "no such reminder for Robin" in await house.say("what reminders does Robin have?")
