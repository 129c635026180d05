"""Announcements in words, and Dobby's own speech, with no Home Assistant."""

from dataclasses import replace

import pytest

from dobby.ai.checks import checked
from dobby.understanding.device_search import names_in
from dobby.understanding.encoder_guesser import EncoderGuesser
from dobby.understanding.intents import BoundCommand, Confirm, RunCommands, RunLater, SpeakerContext
from dobby.understanding.interpreter import Interpreter
from dobby.understanding.tools import TOOLS
from dobby.values.reports import Report
from dobby.values.requests import Asker
from dobby.wording import verbatim

KITCHEN, BEDROOM, HALL = "kitchen_speaker", "bedroom_speaker", "hall_satellite"
EVERYWHERE = {KITCHEN, BEDROOM, HALL}
DEVICES = {
    BEDROOM: {"type": "speaker", "entity": "media_player.bedroom", "room": "bedroom"},
    HALL: {"type": "satellite", "entity": "assist_satellite.hall", "room": "hall"},
    "hall_speaker": {"type": "speaker", "entity": "media_player.hall", "room": "hall"},
}
SATELLITE = Report("idle", {"supported_features": 1})
ALEX, MAYA = Asker("alex", "Alex"), Asker("maya", "Maya")


def player(state="idle", features=4 | 512 | 1048576, **attributes):
    return Report(state, {"supported_features": features, "volume_level": 0.3, **attributes})


@pytest.fixture
def speaking(start):
    def started(kitchen=None, satellite=SATELLITE, devices=None, **changes):
        reports = {f"media_player.{room}": player() for room in ("bedroom", "hall", "kitchen")}
        reports |= {"media_player.kitchen": kitchen or player(), "assist_satellite.hall": satellite}
        return start(devices=DEVICES | (devices or {}), reports=reports, **changes)

    return started


def understood(house, text):
    return Interpreter(house.app.readings.view("alex"), house.clock).understand(text)


def announced(intent):
    """The message and its devices, or None if it is no announcement for now."""
    commands = intent.commands if isinstance(intent, RunCommands) else ()
    speech = [it for it in commands if it.tool.action.is_speech]
    return (speech[0].arguments["message"], {it.device for it in speech}) if speech else None


MESSAGES = {
    "announce the soup is hot": ("the soup is hot", EVERYWHERE),
    "Could you anounce that Gran's here?": ("Gran's here", EVERYWHERE),
    "make an announcement: who wants toast?": ("who wants toast?", EVERYWHERE),
    "let everyone know we leave in 5 minutes please": ("we leave in 5 minutes", EVERYWHERE),
    "tell the kids to wash their hands": ("wash your hands", EVERYWHERE),
    "broadcast turn off the floor lamp now": ("turn off the floor lamp now", EVERYWHERE),
    "announce the cake is in the kitchen": ("the cake is in the kitchen", EVERYWHERE),
    "announce come to the kitchen": ("come to the kitchen", EVERYWHERE),
    "announce supper is at 7": ("supper is at 7", EVERYWHERE),
    "announce upstairs is flooded": ("upstairs is flooded", EVERYWHERE),
    "announce the soup is hot in the bedroom": ("the soup is hot", {BEDROOM}),
    "announce in the kitchen and the hall that it's raining": ("it's raining", {KITCHEN, HALL}),
    'announce "meet me in the hall at 6" upstairs': ("meet me in the hall at 6", {BEDROOM}),
    "tell everyone upstairs to come down": ("come down", {BEDROOM}),
    "announce tea everywhere except the bedroom": ("tea", {KITCHEN, HALL}),
    "broadcast, but not upstairs, that Dad is on the phone": (
        "Dad is on the phone",
        {KITCHEN, HALL},
    ),
    "say boo on the hall speaker": ("boo", {"hall_speaker"}),
    "have the kitchen speaker say well done": ("well done", {KITCHEN}),
    "turn off the floor lamp and announce bedtime": ("bedtime", EVERYWHERE),
}
OTHER_TALK = (
    "say hello",
    "don't announce anything",
    "broadcast the news",
    "announce my new job on facebook",
    "tell everyone if the patio door opens",
    "tell everyone about it",
    "tell the kitchen speaker to stop",
    "tell the house to turn off the lights",
    "when the patio door opens, announce a visitor",
    "did you announce lunch?",
)


async def test_a_message_is_found_by_what_stands_around_it(speaking):
    house = await speaking()
    assert {text: announced(understood(house, text)) for text in MESSAGES} == MESSAGES
    assert [text for text in OTHER_TALK if announced(understood(house, text))] == []


async def test_words_that_could_be_meant_two_ways_are_put_back_first(speaking):
    house = await speaking()
    for text in (
        "announce the winner",
        "announce tea and turn off the floor lamp",
        "announce hurray when the washer is done",
        "announce in the kitchen and the lounge that tea is up",
    ):
        assert isinstance(understood(house, text), Confirm), text
    later = [understood(house, it) for it in ("at 8 pm announce bed", "announce bed at 8 pm")]
    assert [(type(it), it.unsure) for it in later] == [(RunLater, False), (RunLater, True)]


async def test_what_cannot_be_announced_gets_a_plain_reply_and_no_call(speaking):
    house = await speaking()
    assert "up to 200 characters" in await house.say("announce " + "la " * 70)
    assert "no speaker for “the attic”" in await house.say("announce in the attic that tea is up")
    assert "no 31 February" in await house.say("on 31 february at 5 pm announce tea")
    assert "Give me the words" in await house.say("make an announcement")
    assert "not when something happens" in await house.say("announce when the washer is done")
    assert "You have no speaker" in await house.say("announce tea", "sam")
    assert "I'm late" in await house.say("tell everyone I'm late", "sam")  # As a message instead.
    assert await house.calls() == []


async def test_promise_10_everywhere_names_each_speaker_that_it_leaves_out(speaking):
    kept_out = {BEDROOM: DEVICES[BEDROOM] | {"in_all": False}}
    house = await speaking(player(is_volume_muted=True), Report("unavailable"), kept_out)
    reply = await house.say("announce tea")
    assert "Announcing “tea” on the hall speaker." in reply
    assert "The kitchen speaker is muted" in reply
    assert "I left the bedroom speaker alone" in reply
    assert await house.calls() == ["media_player.hall speak"]


async def test_in_quiet_hours_only_an_adult_who_insists_is_heard(speaking):
    house = await speaking(announcements={"quiet_hours": "11:00 to 13:00"})
    assert "Only an adult" in await house.say("say boo in the hall anyway", "maya")
    agent = replace(ALEX, agent=True)
    assert "Only an adult" in await house.say("say boo in the hall anyway", agent)
    assert await house.say("announce tea") == (
        "The house keeps quiet between 11:00 and 13:00. Shall I announce it anyway?"
    )
    assert await house.calls() == []
    assert "Announcing “tea”" in await house.say("announce it anyway")
    assert len(await house.calls()) == 3


async def test_a_schedule_is_judged_by_the_hour_when_it_will_speak(speaking):
    house = await speaking(announcements={"quiet_hours": "11:00 to 13:00"})
    reply = await house.say("at 3 pm announce tea")
    assert reply.startswith("Scheduled")
    assert "refused" not in reply
    assert "Nothing was scheduled" in await house.say("at 12:30 pm announce tea", "maya")
    assert "anyway?" in await house.say("at 12:30 pm announce lunch")
    assert "even in quiet hours" in await house.say("yes")


async def test_a_speaker_that_cannot_be_brought_under_the_top_volume_stays_silent(speaking):
    house = await speaking(player(features=512 | 1024, volume_level=0.6))
    assert "louder than the top volume, 40%" in await house.say("say boo in the kitchen", "maya")
    assert await house.calls() == []


async def test_a_speaker_that_cannot_talk_over_its_music_says_so(speaking):
    house = await speaking(player("playing", features=512))
    assert "That stops what it is playing" in await house.say("say boo in the kitchen")


async def test_promise_12_a_models_own_words_are_not_spoken_unasked(speaking):
    view, text = (await speaking()).app.readings.view("alex"), "put tea is up on the hall satellite"

    def verdict(message):
        command = BoundCommand(HALL, TOOLS["satellite_announce"], {"message": message})
        return checked([command], text, view, names_in(view), SpeakerContext())

    assert isinstance(verdict("Tea is up!"), RunCommands)
    assert "the AI's words" in str(verdict("Tea is up, and the door is locked").question)


async def test_dobbys_own_words_keep_to_rights_and_leave_no_line(speaking):
    house = await speaking(
        player(volume_level=0.6),
        devices={BEDROOM: DEVICES[BEDROOM] | {"for_adults": True}},
        announcements={"quiet_hours": "11:00 to 13:00"},
    )
    loudspeakers, words, lines = house.app.loudspeakers, verbatim("Eggs"), len(house.record.lines)
    quiet = await loudspeakers.speak(words, asker=ALEX, room="hall")
    assert (quiet.was_sent, "keeps quiet" in str(quiet.why_not)) == (False, True)
    assert not loudspeakers.can_speak(MAYA, room="bedroom")
    for room, devices in {"bedroom": (), "kitchen": (KITCHEN,), "hall": (HALL,)}.items():
        spoken = await loudspeakers.speak(words, asker=MAYA, room=room, breaks_quiet_hours=True)
        assert (spoken.devices, bool(spoken.why_not)) == (devices, not devices)
    assert await house.calls() == [
        "media_player.kitchen volume_set",
        "media_player.kitchen speak",
        "assist_satellite.hall announce",
    ]
    assert len(house.record.lines) == lines


async def test_promise_11_a_looser_lead_in_is_only_a_guess(speaking, encoder):
    house, guesser = await speaking(), EncoderGuesser(lambda _house: encoder)
    around = Interpreter(house.app.readings.view("alex"), house.clock).surroundings()
    guesses = {
        "put the word out that the bus is early": ("the bus is early", EVERYWHERE),
        "the bath is run, announce it upstairs": ("the bath is run", {BEDROOM}),
        "everyone reckons that the bus is early": None,
    }
    for text, meant in guesses.items():
        assert announced(understood(house, text)) is None
        found = guesser(text, around, SpeakerContext())
        assert (announced(found[0].meaning.intent) if found else None) == meant, text


async def test_the_reply_says_that_a_lowered_volume_stays_down(speaking):
    house = await speaking(player(volume_level=0.6))
    reply = await house.say("say boo in the kitchen", "maya")
    assert reply.endswith("down to the top volume, 40%. It will stay there afterwards.")
