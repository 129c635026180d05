"""From a sentence to its reply and its calls."""

import pytest

from dobby.house.voice_and_tools import VOICE
from dobby.record.entries import LineKind
from dobby.values.failures import Failure
from dobby.values.requests import Asker, Request
from tests.rig.model import calls, says


async def test_a_command_is_recorded_with_its_reply_and_sent_once(house):
    assert await house.say("kitchen light on") == "Turning on the kitchen light."
    assert await house.calls() == ["light.kitchen turn_on"]
    assert [line.kind for line in house.record.lines.values()] == [LineKind.MESSAGE, LineKind.REPLY]


async def test_a_sentence_sent_again_under_its_key_gets_the_first_reply(house):
    first = await house.reply_to("kitchen light on", key="once")
    assert (await house.reply_to("kitchen light on", key="once")).key == first.key
    assert await house.calls() == ["light.kitchen turn_on"]


@pytest.mark.parametrize(
    "sentence",
    ["turn on the kitchen light unless it rains", "frobnicate the wug", "kitchen light on " * 30],
)
async def test_a_sentence_that_cannot_be_read_changes_nothing_and_says_so(house, sentence):
    assert "did nothing" in await house.say(sentence)
    assert not [entry for entry in house.record.entries if isinstance(entry, Request)]


async def test_a_question_is_answered_from_the_last_report(house):
    assert (await house.say("is the front door locked?")).startswith("No.")
    assert await house.calls() == []


async def test_an_answer_completes_the_command_that_was_asked_about(house):
    assert "Which" in await house.say("turn on the lamp")
    await house.say("the floor lamp")
    assert await house.calls() == ["light.floor_lamp turn_on"]


async def test_nobody_else_can_answer_a_question(house):
    await house.say("turn on the lamp")
    await house.say("the floor lamp", who="robin")
    assert await house.calls() == []


async def test_an_answer_comes_too_late_after_two_minutes(house):
    await house.say("turn on the lamp")
    house.clock.skip(121)
    await house.say("the floor lamp")
    assert await house.calls() == []


async def test_a_button_of_an_earlier_question_does_nothing(house):
    earlier = await house.reply_to("turn on the lamp")
    await house.say("turn off the lamp")
    with pytest.raises(Failure, match="no longer open"):
        await house.say("floor lamp", answering=earlier.key)
    assert await house.calls() == []


async def test_a_limit_holds_for_whoever_speaks(house):
    assert "72" in await house.say("set the heat to 75", who="maya")
    assert await house.calls() == []
    await house.say("set the heat to 75")
    assert await house.calls() == ["climate.downstairs set_temperature"]


async def test_a_schedule_is_made_listed_and_taken_back(house):
    assert "22:00" in await house.say("lock the front door every day at 10 pm")
    assert len(house.app.schedules.store.live) == 1
    await house.say("never mind")
    assert house.app.schedules.store.live == {}


async def test_a_watch_starts_only_on_a_yes(house):
    await house.say("tell me if the patio door is open for 5 minutes")
    assert house.app.watches.store.live == {}
    await house.say("yes")
    assert len(house.app.watches.store.live) == 1


async def test_a_fact_is_remembered_listed_and_forgotten(start, model):
    house = await start(model=model.settings())
    await house.say("please remember that we sleep at 66")
    assert "we sleep at 66" in await house.say("so, what do you remember?")
    await house.say("forget that we sleep at 66, thanks")
    assert "we sleep at 66" not in await house.say("what do you remember?")
    assert model.requests == []


@pytest.mark.parametrize("request_", ["stop the plan", "stop the review", "end the trust window"])
@pytest.mark.parametrize("shape", ["actually, {}", "could you {} please", "hey dobby, {}, thanks"])
async def test_politeness_changes_no_intent(house, request_, shape):
    plain, polite = await house.explain(request_), await house.explain(shape.format(request_))
    assert polite["intent"] == plain["intent"] != "NotUnderstood()"


async def test_an_explanation_gives_each_stage(house):
    stages = await house.explain("set the floor lamp to 40%")
    assert "floor_lamp.set_brightness" in stages["intent"]
    assert stages["policy"] == "Act(as above)"


async def test_a_voice_only_proposes(start):
    house = await start(voice={"role": "adult", "port": 10700, "allow": ["127.0.0.1"]})
    reply = await house.reply_to("kitchen light on", Asker(VOICE, "Voice", read_only=True))
    assert reply.detail["proposals"]
    assert await house.calls() == []


@pytest.mark.parametrize(
    ("preset", "sent", "is_proposed"),
    [("act", ["light.kitchen turn_on"], False), ("propose", [], True), ("advise", [], False)],
)
async def test_a_models_choice_follows_its_preset(start, model, preset, sent, is_proposed):
    house = await start(model=model.settings(preset))
    model.script = [calls(("light_turn_on", {"device": "kitchen_light"}))]
    reply = await house.reply_to("turn on the kitchen light in aid of safer onion chopping")
    assert len(model.requests) == 1
    assert (await house.calls(), "proposals" in reply.detail) == (sent, is_proposed)


async def test_a_models_prose_is_marked_and_changes_nothing(start, model):
    house = await start(model=model.settings())
    model.script = [says("I have turned on every light.")]
    reply = await house.say("make the place cheerful")
    assert reply.startswith("The AI says")
    assert reply.endswith("Nothing was changed.")
    assert await house.calls() == []
