"""Guesses at schedules, watches, changes to them, questions and facts, with the real encoder."""

from pathlib import Path

import pytest
import yaml

from evals import timed
from evals.quick_stage import quickly_staged

HOUSE = Path(timed.__file__).with_name("whole_house.yaml")


@pytest.fixture
async def stage(tmp_path):
    """The whole house on a Tuesday at 15:00, with two schedules, a timer and a watch."""
    async with quickly_staged(tmp_path, yaml.safe_load(HOUSE.read_bytes()), timed.NOW) as stage:
        for text in timed.GIVEN:
            await stage.dobby(text, None)
        yield stage


async def replies(stage, sentences):
    """The reply to each sentence, none of which may send a command or leave anything in force."""
    app, found = stage.running, {}
    before = dict(app.schedules.store.live), dict(app.watches.store.live)
    for text in sentences:
        app.dialogues.forget_all()
        said = await stage.dobby(text, None)
        assert not said.sent, text
        assert (app.schedules.store.live, app.watches.store.live) == before, text
        found[text] = said.text
    return found


async def assert_offers(stage, wanted):
    found = await replies(stage, wanted)
    assert {text: it for text, it in found.items() if wanted[text] not in it} == {}


async def test_a_command_with_a_time_is_found_among_its_reasons_and_only_offered(stage):
    await assert_offers(
        stage,
        {
            "we fly at 9am on friday so put the coffee maker on at 5am": (
                "on Fri 12 Mar at 05:00, turn on the coffee maker?"
            ),
            "nobody remembers the floor lamp. switch it off at 11pm every night": (
                "every day at 23:00, turn off the floor lamp?"
            ),
            "give us ten minutes and then close the garage door": (
                "today at 15:10, close the garage door?"
            ),
            "tue thru thu get the fountain going at 8am, the birds like it": "at 08:00, turn on",
            "see to it that the reading lamp is off at 10pm": "22:00, turn off the reading lamp?",
            "it gets stuffy when we cook, so ceiling fan on at 6:15": (
                "Shall I make a schedule: today at 18:15"
            ),
            "porch light on, ten minutes will do": "turn on the porch light for 10 minutes?",
        },
    )


async def test_a_watch_is_guessed_with_its_length_its_hours_and_its_direction(stage):
    await assert_offers(
        stage,
        {
            "keep me in the loop if the router drops out": "the router is offline",
            "make sure I hear if the floor lamp gets switched on after 11pm": "23:00",
            "if nobody has shut the garage after 5 minutes, tell me": "open for 5 minutes",
            "fridge under 33? warn me": "below 33",
        },
    )


async def test_a_change_to_what_is_in_force_is_guessed_from_part_of_its_name(stage):
    await assert_offers(
        stage,
        {
            "we are on holiday, stop the warmup for a while": "pause “morning warmup”?",
            "shift the fountain to 9pm": "every day at 21:00, turn on the fountain?",
            "you can quit nagging me about the side gate": "remove “side gate watch”?",
        },
    )


async def test_one_yes_changes_a_schedules_number(stage):
    await replies(stage, ["knock the warmup down to 67"])
    assert "67°" in (await stage.dobby("yes", None)).text
    assert "67°" in (await stage.dobby("list the schedules", None)).text


async def test_a_guessed_question_is_answered_and_a_guessed_fact_is_offered_as_typed(stage):
    await assert_offers(
        stage,
        {
            "what's the fridge sitting at": "38°F",
            "just so you know, the stopcock is behind the Washer": (
                "remember “the stopcock is behind the Washer”?"
            ),
            "Robin hates olives, keep that in mind": "remember “Robin hates olives”?",
        },
    )


async def test_no_offer_drops_a_negation_a_condition_or_a_time_or_takes_talk_for_a_request(stage):
    found = await replies(
        stage,
        [
            "never put the fountain on at 6am",
            "get the fountain going at 6pm unless it is freezing",
            "get the fountain going at teatime",
            "the porch light came on at 2am",
            "we usually run the vacuum at 10am",
            "no need to warn me when the garage opens",
            "tell me if the front door gets wet",
            "unlock the front door at 4pm for the cleaner",
            "fountain on at 7pm, I mean only when it is sunny",
            "pop the front door open at 5pm",
            "get the fountain going at 7pm, but only while the kids are about",
            "give me a shout if the garage door gets opened while I am cooking",
            "while we are at the shops, give me a shout if the garage door gets opened",
        ],
    )
    assert {text: it for text, it in found.items() if "Shall I" in it} == {}


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("wait until 6pm then turn on the fountain", "today at 18:00, turn on the fountain."),
        ("turn off the fountain 40 minutes from now", "today at 15:40, turn off the fountain."),
        ("make the morning warmup an hour later", "on weekdays at 07:30"),
    ],
)
async def test_a_wait_and_a_shift_count_from_the_right_moment(stage, said, meant):
    reply = await stage.dobby(said, None)
    assert meant in reply.text
    assert not reply.sent


async def test_a_schedule_whose_words_lean_one_way_is_never_offered_the_other_way(stage):
    opposites = {
        "bring the humidifier to life at 7pm": "turn off",
        "finish with the reading lamp at 10pm": "turn on",
    }
    found = await replies(stage, opposites)
    assert {text: it for text, it in found.items() if opposites[text] in it} == {}
