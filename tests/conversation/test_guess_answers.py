"""The ways in which people answer a guess, and answers that come late, twice or out of turn."""

import asyncio
import threading
from dataclasses import replace

import pytest

from dobby.conversation.dialogue import REMEMBERED_FOR
from tests.conversation.test_guesses import VAGUE, guessing, read

LIGHT, LOCK = "light.kitchen turn_on", "lock.front_door lock"
BOTH = ("kitchen light on", "lock the front door")


def use(house, guesser):
    pipeline = house.app.pipeline
    house.app.pipeline = replace(pipeline, guesses=replace(pipeline.guesses, guesser=guesser))


async def meanwhile(house, text):
    """Say this while the guesser is still at work. Return the reply to the earlier sentence."""
    loop, guesser = asyncio.get_running_loop(), house.app.pipeline.guesses.guesser
    has_begun, may_end = asyncio.Event(), threading.Event()

    def slowly(*arguments):
        loop.call_soon_threadsafe(has_begun.set)
        may_end.wait()
        return guesser(*arguments)

    use(house, slowly)
    earlier = asyncio.create_task(house.say(VAGUE))
    try:
        await has_begun.wait()
        await house.say(text)
    finally:
        may_end.set()
    return await earlier


@pytest.mark.parametrize(
    ("answers", "calls"),
    [
        (["go on", "that's right", "👍", "please", "ok thanks", "yes, turn it on"], [LIGHT]),
        (["turn on the kitchen light"], [LIGHT]),
        (["the other one", "number 2", "no, the second", "lock it", "no, the front door"], [LOCK]),
    ],
)
async def test_a_choice_is_accepted_in_everyday_words(house, answers, calls):
    learnt = guessing(house, *BOTH)
    for count, answer in enumerate(answers, 1):
        await house.say(VAGUE)
        await house.say(answer)
        assert (await house.calls(), len(learnt)) == (calls * count, count), answer


async def test_promise_what_is_not_a_yes_leaves_nothing_for_a_later_ok(house):
    learnt = guessing(house, *BOTH)
    for answer in (
        *("don't", "not now", "no way", "stop", "none of them", "thanks", "no front door"),
        *("yes but later", "yes if it is dark", "don't turn it on", "say that again", "the third"),
    ):
        await house.say(VAGUE)
        if "Shall I" not in await house.say(answer):
            await house.say("ok")
        assert (await house.calls(), learnt) == ([], []), answer
        await house.say("never mind")


@pytest.mark.parametrize(("slips", "calls"), [(["yse"], [LIGHT]), (["both", "qq"], [])])
async def test_one_unread_word_has_the_guess_put_once_more(house, slips, calls):
    guessing(house, *BOTH)
    await house.say(VAGUE)
    replies = [await house.say(slip) for slip in slips]
    assert "?" in replies[0]
    await house.say("yes")
    assert await house.calls() == calls


@pytest.mark.parametrize(
    ("answer", "action"),
    [("no, the floor lamp", "turn on the floor lamp"), ("no, off", "turn off the kitchen light")],
)
async def test_a_corrected_guess_is_put_again_and_learnt_as_corrected(house, answer, action):
    learnt = guessing(house, "kitchen light on")
    await house.say(VAGUE)
    assert await house.say(answer) == f"Shall I {action}?"
    assert await house.calls() == []
    await house.say("yes")
    assert learnt == [(VAGUE, read(house, action).intent)]


async def test_a_yes_with_a_further_command_does_both(house):
    guessing(house, "kitchen light on")
    await house.say(VAGUE)
    await house.say("yes, and lock the front door")
    assert sorted(await house.calls()) == [LIGHT, LOCK]


@pytest.mark.parametrize(("text", "answer"), [(VAGUE, "yes"), ("turn on the lamp", "the first")])
async def test_two_answers_at_once_act_once(house, text, answer):
    guessing(house, "kitchen light on")
    await house.say(text)
    await asyncio.gather(house.say(answer), house.say(answer))
    assert len(await house.calls()) == 1


async def test_an_old_yes_that_is_sent_again_takes_no_new_guess(house):
    guessing(house, "kitchen light on")
    await house.say(VAGUE)
    await house.say("yes", key="old")
    guessing(house, "lock the front door")
    await house.say(VAGUE)
    await house.say("yes", key="old")
    assert await house.calls() == [LIGHT]
    await house.say("yes")
    assert await house.calls() == [LIGHT, LOCK]


async def test_only_its_speaker_can_accept_a_guess_and_only_in_time(house):
    guessing(house, "kitchen light on")
    await house.say(VAGUE)
    assert "no question open" in await house.say("yes", "maya")
    house.clock.skip(REMEMBERED_FOR)
    assert "no question open" in await house.say("yes")
    assert await house.calls() == []


async def test_a_sentence_that_is_called_off_meanwhile_reaches_no_model(start, model):
    house = await start(model=model.settings())
    guessing(house, "kitchen light on", confidences=(0.5,))
    assert "called that off" in await meanwhile(house, "never mind")
    assert model.requests == []


async def test_a_slow_guess_does_not_take_the_answer_to_a_newer_question(house):
    guessing(house, "kitchen light on")
    await meanwhile(house, "turn on the lamp")
    assert await house.say("the first") == "Turning on the reading lamp."


async def test_a_fault_in_the_guesser_is_logged_and_costs_only_the_guess(house, caplog):
    use(house, lambda *_: 1 / 0)
    assert (await house.reply_to(VAGUE)).detail["understood"] is False
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("answer", "offered"),
    [
        ("Yes, at 7 pm", "at 19:00, turn on the kitchen light?"),
        ("no, in ten minutes", "turn on the kitchen light?"),
        ("ok but only for ten minutes", "turn on the kitchen light for 10 minutes?"),
    ],
)
async def test_an_answer_with_a_time_is_put_again_with_that_time(house, answer, offered):
    learnt = guessing(house, "kitchen light on")
    await house.say(VAGUE)
    assert (await house.say(answer)).endswith(offered)
    assert (await house.calls(), house.app.schedules.store.live) == ([], {})
    await house.say("yes")
    assert (len(house.app.schedules.store.live), learnt) == (1, [])


@pytest.mark.parametrize(
    "cry",
    [
        "the onions caught and the kitchen is on fire",
        "onions burning, there's a fire",
        "I smell gas and not onions",
        "choking on an onion, call an ambulance",
        "I smell gas, get the kitchen light going",
    ],
)
async def test_an_emergency_is_answered_before_any_guess(house, cry):
    guessing(house, "kitchen light on")
    assert "phone the emergency services" in await house.say(cry)


async def test_asking_to_hear_of_an_emergency_is_none(house):
    guessing(house, "tell me when the patio door opens")
    assert (await house.say("onions: if there's a fire I want to hear")).startswith("Shall I")
