"""What people say about kitchen timers. The rig's clock starts on a Wednesday at noon."""

import pytest

from dobby.understanding.intents import ChangeKitchenTimers, SetKitchenTimers, SpeakerContext

ALARM_PANEL = {"panel": {"type": "alarm", "entity": "alarm_control_panel.x", "name": "Alarm"}}
SETTING = {
    "10 minute timer": "a timer for 10 minutes",
    "timer 5": "a timer for 5 minutes",
    "can you start a 3 min egg timer?": "a timer, “egg”, for 3 minutes",
    "set a timer called Mum's cake for 45 mins": "a timer, “Mum's cake”, for 45 minutes",
    "set a timer for 12 minutes for the pizza": "a timer, “pizza”, for 12 minutes",
    "set a tiemr for 1 hour and 10 minuts": "a timer for 1 hour 10 minutes",
    "set a timer for two minutes thirty": "a timer for 2 minutes 30 seconds",
    "tell me when 10 minutes is up": "a timer for 10 minutes",
    "set timers for 5 minutes and 10 minutes": "a timer for 5 minutes and a timer for 10 minutes",
    "timers for 5 and 20 seconds": "a timer for 5 seconds and a timer for 20 seconds",
    "alarm 6.30am mon-fri": "an alarm to ring on weekdays at 06:30",
    "set an alarm for weekdays at 6:30 am": "an alarm to ring on weekdays at 06:30",
    "alarm for tomorrow at 7:15 am": "an alarm to ring tomorrow at 07:15",
    "set an alarm for every day at 5:45 pm": "an alarm to ring every day at 17:45",
    "time an hour and a quarter for me": "a timer for 1 hour 15 minutes",
    "count down 20 minutes for us": "a timer for 20 minutes",
    "wake me at 7": "an alarm to ring tomorrow at 07:00",
    "wake me in 20 minutes": "an alarm to ring today at 12:20",
    "set an alarm for 6:45 on weekdays": "an alarm to ring on weekdays at 06:45",
    "set a daily alarm at 8pm called pills": "an alarm, “pills”, to ring every day at 20:00",
}
NOT_ABOUT_THEM = (
    "don't set a timer for 5 minutes",
    "set a timer to turn off the kitchen light in 35 minutes",
    "add 2 to the shopping list",
    "pause",
    "stop the music",
    "stop the washer",
    "is the smoke alarm ok",
    "wake me if the patio door opens",
    "cancel the fan timer",
    "cancel the alarm watch",
    "turn off the alarm",
    "set the alarm at 10 pm",
)


async def talk(house, *pairs, **options):
    for text, reply in pairs:
        assert reply in await house.say(text, **options), text


async def test_the_usual_ways_to_ask_set_one_at_once(house):
    await talk(house, *((text, f"Set {what}.") for text, what in SETTING.items()))
    assert await house.calls() == []


async def test_a_sentence_about_something_else_is_left_to_it(start):
    house = await start(devices=ALARM_PANEL)
    await talk(house, ("washer timer 40 minutes", "It only rings"), ("wake me at 7", "Set"))
    interpreter = house.app.pipeline.grammar.interpreter(house.app.readings.view("alex"))
    for text in NOT_ABOUT_THEM:
        intent = interpreter.understand(text, SpeakerContext(timers=tuple(house.timers)))
        assert not isinstance(intent, SetKitchenTimers | ChangeKitchenTimers), text


async def test_a_timer_with_a_command_in_it_is_a_schedule_for_its_end(house):
    await talk(
        house,
        ("set a timer for 10 minutes to turn off the kitchen light", "at 12:10, turn off"),
        ("set a timer for 10 minutes and turn on the kitchen light", "one at a time"),
    )
    assert (house.timers, await house.calls()) == ([], [])


async def test_a_pause_keeps_what_is_left_and_time_can_be_added_or_taken(house):
    await house.say("set a pasta timer for 10 minutes")
    await house.after(240)
    await talk(house, ("pause the timer", "paused with 6 minutes left"))
    assert await house.after(3600) == []
    await talk(
        house,
        ("give the pasta two more minutes", "paused with 8 minutes left"),
        ("resume", "has 8 minutes left"),
        ("take 9 minutes off", "I changed nothing"),
        ("what's the timer on?", "has 8 minutes left"),
        ("take a minute off", "has 7 minutes left"),
        ("never mind", "I took nothing back"),
        ("set a timer for 5 minutes and announce tea", "one at a time"),
        ("how long is left?", "The “pasta” timer has 7 minutes left."),
    )
    assert await house.after(418) == []
    assert await house.after(2) == ["The “pasta” timer is up."]


async def test_what_is_left_open_is_asked_and_the_answer_completes_it(house):
    await talk(
        house,
        ("set a timer", "For how long?"),
        ("7", "Set a timer for 7 minutes."),
        ("set an alarm for 7", "Is that 7 am or 7 pm?"),
        ("pm", "today at 19:00"),
        ("never mind", "Cancelled the alarm for 19:00."),
        ("egg timer 4 minutes", "Set"),
        ("cancel the timer", "Which one: the timer for 7 minutes or the “egg” timer?"),
        ("the timer for 7 minutes", "Cancelled the timer for 7 minutes."),
    )
    assert [it.name for it in house.timers] == ["egg"]


async def test_the_timer_of_a_device_is_kept_apart_and_never_passed_over_in_silence(house):
    await talk(
        house,
        ("rice timer 12 minutes", "Set"),
        ("turn on the kitchen light for 20 minutes", "kitchen light"),
        ("ten more minutes", "kitchen light"),
        ("what timers are running?", "kitchen light"),
        ("cancel all timers", "Cancelled the “rice” timer. I left"),
        ("cancel the kitchen light timer", "kitchen light"),
    )
    assert (house.timers, house.app.schedules.store.live) == ([], {})


async def test_a_repeating_alarm_is_skipped_moved_and_switched_off(house):
    await talk(
        house,
        ("alarm at 7 am on weekdays", "Set"),
        ("no alarm tomorrow", "next on Fri 18 Dec at 07:00"),
        ("change my alarm to 6:30", "on weekdays at 06:30, and next on Fri 18 Dec"),
        ("turn off my alarm", "is switched off"),
        ("turn my alarm back on", "next tomorrow at 06:30"),
        (
            "move tomorrow's alarm to 8",
            "ring tomorrow at 08:00. Skipping the alarm for 06:30 on Thu",
        ),
    )


async def test_what_is_past_a_limit_or_has_passed_is_refused_plainly(house):
    await talk(
        house,
        ("set a timer for 0 seconds", "A timer runs for 1 second to 7 days."),
        ("set a timer for 400 hours", "A timer runs for 1 second to 7 days."),
        ("set an alarm for 9 am today", "That time has passed."),
        ("set an alarm for 7 am on 1 May 2029", "up to a year ahead"),
        (f"set a 5 minute timer called {'x' * 41}", "at most 40 characters"),
    )
    assert house.timers == []


async def test_a_loose_sentence_is_guessed_at_and_sets_nothing_until_a_yes(house):
    await talk(house, ("the spuds are on, give me a shout in 25 minutes", "for 25 minutes"))
    assert house.timers == []
    await talk(
        house,
        ("yes", "Set a timer, “spuds”, for 25 minutes."),
        ("holler in 8 mins so I can drain the Orzo", "a timer, “Orzo”, for 8 minutes"),
        ("shout in ten minutes", "a timer for 10 minutes"),
        ("hmm we could use a rice timer, 12 minutes or so", "a timer, “rice”, for 12 minutes"),
        ("I'm off to the shed, give me a shout in 5 minutes", "a timer for 5 minutes"),
    )


async def test_a_question_about_a_room_a_person_or_a_device_is_not_about_a_timer(house):
    await house.say("washer timer 40 minutes", "robin")
    for text in (
        "status of the kitchen",
        "how is the kitchen looking",
        "where is Robin at",
        "is the washer running",
    ):
        assert "40 minutes" not in await house.say(text), text
    for text in ("how long on the washer", "status of the kitchen timer", "is Robin's timer up"):
        assert "timer has 40 minutes left" in await house.say(text), text


async def test_a_phrase_can_stand_for_a_timer_or_an_alarm(house):
    await talk(
        house,
        ("when I say brew up, set a tea timer for 4 minutes", "set a timer for 4 minutes"),
        ("brew up", "Set a timer, “tea”, for 4 minutes."),
        ("when I say early start, wake me tomorrow at 5", "set an alarm"),
        ("early start", "Set an alarm to ring tomorrow at 05:00."),
    )


@pytest.mark.parametrize(
    ("code", "snooze", "stop"),
    [
        ("de", "noch fünf Minuten", "stopp"),
        ("fr", "encore cinq minutes", "arrête"),
        ("es", "cinco minutos más", "basta ya"),
        ("nl", "nog vijf minuten", "hou op"),
    ],
)
async def test_a_ring_is_put_off_and_stopped_in_the_speakers_language(start, code, snooze, stop):
    house = await start(language=code)
    await house.say("wake me in 10 minutes")
    assert await house.after(601)
    await house.say(snooze)
    assert not await house.after(280)
    assert await house.after(30)
    await house.say(stop)
    assert not any(it.is_ringing for it in house.timers)
