"""How a guess is offered and answered. The guesser here is told what each sentence may mean."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from dobby.conversation.policy import Refuse, Understood
from dobby.house.voice_and_tools import VOICE
from dobby.understanding.frames import Source
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import SpeakerContext
from dobby.values.failures import BadInput, Failure
from dobby.values.requests import Asker
from tests.rig.model import calls, says

VAGUE = "zorble the wug"
SPOKEN = Asker(VOICE, "Voice", read_only=True)
AGENT = Asker("alex", "Alex", agent=True)
WITH_A_VOICE = {"voice": {"role": "adult", "port": 10700, "allow": ["127.0.0.1"]}}


class Learnt(list):
    def recall(self, _exchange, _read, _interpreter):
        return None

    @asynccontextmanager
    async def learning(self, _exchange, sentence, choice, _interpreter):
        yield
        self.append((sentence, choice.intent))


def read(house, sentence):
    view = house.app.readings.view("alex")
    return house.app.pipeline.grammar.interpreter(view).interpret(sentence)


def guessing(house, *meanings, confidences=(0.9, 0.8)):
    """Have any miss guessed as these plain sentences. Return the list of what is learnt."""
    candidates = []
    for sentence, confidence in zip(meanings, confidences, strict=False):
        found = read(house, sentence)
        frame = found.frame._replace(source=Source.ENCODER)
        candidates.append(Candidate(replace(found, frame=frame), confidence))
    pipeline, learnt = house.app.pipeline, Learnt()
    house.app.pipeline = replace(
        pipeline,
        grammar=replace(pipeline.grammar, phrasebook=learnt),
        guesses=replace(
            pipeline.guesses,
            guesser=lambda text, *_: candidates if text == VAGUE or "onion" in text else [],
        ),
    )
    return learnt


async def test_promise_a_guess_acts_only_once_it_is_accepted(house):
    learnt = guessing(house, "kitchen light on")
    reply = await house.reply_to(VAGUE)
    assert str(reply.text) == "Shall I turn on the kitchen light?"
    assert (reply.detail["via"], [*map(str, reply.detail["answers"])]) == ("phrases", ["Yes", "No"])
    assert (await house.calls(), learnt) == ([], [])
    assert (await house.reply_to("yes")).detail["via"] == "phrases"
    assert await house.calls() == ["light.kitchen turn_on"]
    assert learnt == [(VAGUE, read(house, "kitchen light on").intent)]


@pytest.mark.parametrize("how", [{"source": Source.ENCODER}, {"is_partial": True}])
async def test_promise_the_policy_lets_no_guess_through(house, how):
    whole = Understood((read(house, "kitchen light on").intent,), Source.GRAMMAR, VAGUE)
    decision = house.app.policy.decide(replace(whole, **how), Asker("alex", ""), SpeakerContext())
    assert isinstance(decision, Refuse)


@pytest.mark.parametrize("answer", ["no", "neither", "never mind", "what time is it?"])
async def test_any_other_answer_does_nothing_and_teaches_nothing(house, answer):
    learnt = guessing(house, "kitchen light on")
    await house.say(VAGUE)
    await house.say(answer)
    await house.say("yes")
    assert (await house.calls(), learnt) == ([], [])


@pytest.mark.parametrize(
    ("answer", "call"),
    [("ok", "light.kitchen turn_on"), ("the second", "lock.front_door lock")],
)
async def test_a_close_second_is_offered_too(house, answer, call):
    guessing(house, "kitchen light on", "lock the front door")
    assert "“the second”, and I will lock the front door" in await house.say(VAGUE)
    await house.say(answer)
    assert await house.calls() == [call]


async def test_a_sentence_sent_again_leaves_its_guess_open(house):
    guessing(house, "kitchen light on")
    assert await house.say(VAGUE, key="once") == await house.say(VAGUE, key="once")
    await house.say("yes")
    assert await house.calls() == ["light.kitchen turn_on"]


async def test_a_new_command_is_not_taken_for_the_name_of_a_device(house):
    learnt = guessing(house, "turn on the lamp")
    await house.say(VAGUE)
    assert "off" in await house.say("floor lamp off")
    assert learnt == []


async def test_an_accepted_near_miss_is_learnt(house):
    learnt = guessing(house)
    assert "Did you mean" in await house.say("turn on the flor lamp")
    await house.say("yes")
    assert [intent for _, intent in learnt] == [read(house, "floor lamp on").intent]


async def test_a_near_miss_says_what_its_quoted_sentence_leaves_unsaid(house):
    reply = await house.say("turn on the flor lamp at 7 pm")
    assert reply.endswith("? I would make a schedule: today at 19:00, turn on the floor lamp.")


async def test_promise_the_encoder_offers_nothing_past_a_negation_or_a_loose_time(house):
    command = "get the kitchen light lit"
    assert await house.say(command) == "Shall I turn on the kitchen light?"
    for caveat in (
        *("don't {}", "no need to {}", "{} after the match", "{} as I pull in", "{} 2nite"),
        *("{} by the time I am home", "{} should anyone arrive", "{} the moment we get back"),
    ):
        await house.say("never mind")
        reply = await house.say(caveat.format(command))
        assert "Shall I turn on" not in reply, caveat
    assert await house.calls() == []


async def test_a_distant_second_is_not_offered(house):
    guessing(house, "kitchen light on", "lock the front door", confidences=(0.9, 0.1))
    assert "door" not in await house.say(VAGUE)


async def test_a_button_counts_by_its_place_whatever_text_comes_with_it(house):
    guessing(house, "kitchen light on", "lock the front door")
    asked = await house.reply_to(VAGUE)
    with pytest.raises(BadInput, match="no such answer"):
        await house.say("Vier", answering=asked.key, button=3)
    await house.say("Haustür abschließen", answering=asked.key, button=1)
    with pytest.raises(Failure, match="no longer open"):
        await house.say("Licht an", answering=asked.key, button=0)
    assert await house.calls() == ["lock.front_door lock"]


async def test_any_questions_button_counts_by_its_place(house):
    asked = await house.reply_to("turn on the lamp")
    place = [*map(str, asked.detail["answers"])].index("The floor lamp")
    reply = await house.say("Die Stehlampe", answering=asked.key, button=place)
    assert reply == "Turning on the floor lamp."


@pytest.mark.parametrize(("answer", "count"), [("yes", 1), ("the floor lamp", 1), ("no", 0)])
async def test_a_device_in_doubt_takes_one_answer(house, answer, count):
    learnt = guessing(house, "turn on the lamp")
    assert (await house.say(VAGUE)).startswith("Shall I turn on the ")
    await house.say(answer)
    assert len(await house.calls()) == len(learnt) == count


@pytest.mark.parametrize(
    ("meaning", "words", "kind"),
    [
        ("lock the front door every day at 10 pm", "every day at 22:00, lock", "schedules"),
        ("lock the front door every day at 7", "07:00", "schedules"),
        ("kitchen light on for 20 minutes", "for 20 minutes", "schedules"),
        ("tell me if the patio door is open for 5 minutes", "tell Alex when", "watches"),
    ],
)
async def test_one_yes_is_enough_for_a_schedule_or_a_watch(house, meaning, words, kind):
    guessing(house, meaning)
    live = getattr(house.app, kind).store.live
    assert words in await house.say(VAGUE)
    assert (live, house.app.proposals.open) == ({}, {})
    assert "?" not in await house.say("yes")
    assert (len(live), house.app.proposals.open) == (1, {})


@pytest.mark.parametrize(
    ("meaning", "words"),
    [
        ("pause the front door schedule", "Shall I pause “"),
        ("pause the front door schedule until Friday", "” until "),
        ("skip the front door schedule tomorrow", "Shall I skip “"),
        ("delete the front door schedule", "Shall I remove “"),
        ("move the front door schedule to 11 pm", "23:00"),
        ("rename the front door schedule to Bedtime", "to “Bedtime”?"),
        ("change the patio door watch to 10 minutes", "10 minutes"),
    ],
)
async def test_a_change_to_a_standing_item_is_put_exactly(house, meaning, words):
    def terms():
        schedules, watches = house.app.schedules.store.live, house.app.watches.store.live
        return [*schedules.values(), *(it.terms for it in watches.values())]

    await house.say("lock the front door every day at 10 pm")
    await house.say("tell me if the patio door is open for 5 minutes")
    await house.say("yes")
    before = terms()
    guessing(house, meaning)
    assert words in await house.say(VAGUE)
    assert terms() == before
    assert "?" not in await house.say("yes")
    assert terms() != before


async def test_a_fact_is_quoted_before_it_is_kept_or_dropped(start, model):
    house = await start(model=model.settings())
    for meaning, question, count in [
        ("remember that we sleep at 66", "Shall I remember “we sleep at 66”?", 1),
        ("forget that we sleep", "Shall I forget “we sleep at 66”?", 0),
    ]:
        guessing(house, meaning)
        assert await house.say(VAGUE) == question
        assert len(house.app.facts.seen_by("alex")) != count
        await house.say("yes")
        assert len(house.app.facts.seen_by("alex")) == count


async def test_a_scene_is_offered_by_its_name(house):
    guessing(house, "good night")
    assert (await house.say(VAGUE)).lower() == "shall i run good night?"
    await house.say("yes")
    assert "lock.front_door lock" in await house.calls()


async def test_a_guessed_question_is_answered_with_its_subject(house):
    guessing(house, "is the patio door open?")
    reply = await house.reply_to(VAGUE)
    assert str(reply.text).startswith("I take that as a question about the patio door. No")
    assert "answers" not in reply.detail


@pytest.mark.parametrize(
    ("who", "meaning", "devices"),
    [
        ("maya", "set the heat to 75", {}),
        ("maya", "set the heat to 75 every day at 7 am", {}),
        ("alex", "kitchen light on", {"kitchen_light": {"hands_only": True}}),
        (Asker("alex", "Alex", read_only=True), "kitchen light on", {}),
        (AGENT, "kitchen light on", {"kitchen_light": {"destructive": True}}),
        (SPOKEN, "tell me when the patio door opens", {}),
    ],
)
async def test_what_would_be_refused_is_not_offered(start, who, meaning, devices):
    house = await start(devices=devices, **WITH_A_VOICE)
    guessing(house, meaning, "lock the front door")
    reply = await house.reply_to(VAGUE, who)
    assert "I did nothing" in str(reply.text)
    assert "answers" not in reply.detail
    await house.say("yes", who)
    assert await house.calls() == []


@pytest.mark.parametrize("meaning", ["kitchen light on", "is the kitchen light on?"])
async def test_a_hidden_device_is_never_named(start, meaning):
    house = await start(devices={"kitchen_light": {"visible_to": ["alex"]}})
    guessing(house, meaning)
    assert "kitchen light" not in await house.say(VAGUE, "maya")
    assert "kitchen_light" in (await house.reply_to(VAGUE)).devices


async def test_a_voices_yes_only_proposes_and_teaches_nothing(start):
    house = await start(**WITH_A_VOICE)
    learnt = guessing(house, "kitchen light on")
    assert await house.say(VAGUE, SPOKEN) == "Shall I turn on the kitchen light?"
    assert (await house.reply_to("yes", SPOKEN)).detail["proposals"]
    assert (await house.calls(), learnt) == ([], [])


async def test_an_agents_yes_starts_no_watch_and_teaches_nothing(house):
    learnt = guessing(house, "tell me when the patio door opens")
    await house.say(VAGUE, AGENT)
    assert "until Alex agrees" in await house.say("yes", AGENT)
    assert (house.app.watches.store.live, learnt) == ({}, [])


@pytest.mark.parametrize(("answer", "turns"), [("yes", 0), ("never mind", 0), ("no", 1)])
async def test_a_confident_guess_saves_the_models_turn_unless_declined(start, model, answer, turns):
    house = await start(model=model.settings())
    guessing(house, "kitchen light on")
    model.script = [says("Which wug?")]
    assert await house.say(VAGUE) == "Shall I turn on the kitchen light?"
    await house.say(answer)
    assert len(model.requests) == turns
    assert all(VAGUE in it["messages"][-1]["content"] for it in model.requests)


async def test_a_doubtful_guess_gives_way_to_the_model(start, model):
    house = await start(model=model.settings())
    guessing(house, "kitchen light on", confidences=(0.5,))
    model.script = [says("Nothing to do.")]
    assert (await house.reply_to(VAGUE)).detail["via"] == "model"


async def test_the_model_cannot_do_what_was_just_declined(start, model):
    house = await start(model=model.settings())
    guessing(house, "kitchen light on")
    model.script = [calls(("light_turn_on", {"device": "kitchen_light"}))]
    await house.say("turn on the kitchen light in aid of safer onion chopping")
    assert "the same way" in await house.say("no")
    assert await house.calls() == []


async def test_an_explanation_gives_each_guess_and_its_confidence(house):
    guessing(house, "kitchen light on")
    stages = await house.explain(VAGUE)
    assert stages["guess"].endswith("kitchen_light.turn_on()]), 90% likely")
    assert stages["policy"].startswith("Act(intent=Guess([")
