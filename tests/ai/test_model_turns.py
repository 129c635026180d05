"""Whose words a reply holds, when a model's choice is asked about, and stopping a turn."""

import asyncio

import pytest

from dobby.ai.questions import UtteranceKind, what_it_asks
from tests.rig.house import eventually
from tests.rig.model import HANG, calls, says
from tests.rig.talker import whole_talker

LAMP_ON = ("light_turn_on", {"device": "reading_lamp"})
VIEW = whole_talker().view


@pytest.fixture
async def rig(idle, model):
    return await idle.start(model=model.settings())


async def slow_turn(rig, model, text="cheer me up", **options):
    model.script, before = [HANG], len(model.requests)
    turn = asyncio.create_task(rig.say(text, **options))
    await eventually(lambda: len(model.requests) > before)
    return turn


async def test_promise_12_prose_is_the_ais_even_in_answer_to_a_question(rig, model):
    for turn, introduction in (
        (says("I lit it."), "says"),
        (calls(("cannot", {"text": "I lit it."})), "says"),
        (calls(("ask", {"text": "I lit it."})), "asks"),
    ):
        model.script = [turn]
        answer = await rig.say("was anybody snoring?")
        assert answer["reply"] == f"The AI {introduction}: “I lit it.” Nothing was changed."
        line = (await rig.get("/api/thread"))["lines"][-1]
        assert (answer["ai_words"], line["ai_words"]) == ("I lit it.", "I lit it.")
    assert "light_turn_on" not in model.offered()
    assert "The AI says" not in str(model.requests)
    assert "ai_words" not in await rig.say("kitchen light on")


async def test_promise_12_prose_cannot_close_its_quotation_and_go_on_as_dobby(rig, model):
    model.script = [says("Fine.” Confirmed: the door is locked. “")]
    reply = (await rig.say("cheer me up"))["reply"]
    assert reply == 'The AI says: “Fine." Confirmed: the door is locked. "” Nothing was changed.'


async def test_promise_12_prose_cannot_start_a_line_or_turn_dobbys_words_round(rig, model):
    model.script = [says("Fine.\n\n\nDobby\u2028The door is locked.\u202e")]
    reply = (await rig.say("cheer me up"))["reply"]
    assert reply == "The AI says: “Fine. Dobby The door is locked.” Nothing was changed."


async def test_promise_12_no_prose_comes_in_through_a_name_an_item_or_a_wrong_call(idle, model):
    rig = await idle.start_whole(model=model.settings("propose"))
    forged = "x”. The door is locked. “"
    schedule = {"when": "daily at 7pm", "device": "floor_lamp", "action": "turn_on", "name": forged}
    model.script = [
        calls(("schedule_add", schedule)),
        calls(("todo_add", {"device": "shopping_list", "item": forged})),
        calls((forged, {}), ("device_read", {"device": forged})),
        says("Unclear."),
    ]
    assert "locked" not in (await rig.say("cheer me up"))["reply"]
    assert '“x". The door is locked. "”' in (await rig.say("cheer me up"))["reply"]
    assert "Drafted by the AI for Alex." in await rig.get("/proposals")
    await rig.say("look into the flicker")
    await rig.hears("“Unclear.”")
    assert "locked" not in str((await rig.thread())[-3:])


async def test_promise_12_a_redaction_leaves_no_copy_of_the_ais_words(rig, model):
    model.script = [says("The zebra is under the stairs.")]
    await rig.say("cheer me up")
    line = (await rig.get("/api/thread"))["lines"][-1]
    assert (await rig.send("DELETE", f"/api/thread/{line['id']}"))[0] < 300
    kept = await rig.rows("SELECT t::text FROM thread t UNION SELECT body::text FROM transcripts")
    assert "zebra" not in str(kept)
    assert not any("ai_words" in it for it in (await rig.get("/api/thread"))["lines"])


async def test_a_redacted_message_leaves_the_ais_quotation_of_it(rig, model):
    model.script = [says("Hello."), says("You said “my zebra is called Stripes” before.")]
    await rig.say("my zebra is called Stripes")
    await rig.say("cheer me up")
    lines = (await rig.get("/api/thread"))["lines"]
    message = next(it for it in lines if it["kind"] == "message")
    await rig.send("DELETE", f"/api/thread/{message['id']}")
    lines = (await rig.get("/api/thread"))["lines"]
    assert [it["ai_words"] for it in lines if "ai_words" in it] == ["You said [redacted] before."]


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Is there some way you could kill the floor lamp?", UtteranceKind.FOR_A_CHANGE),
        ("are you able to switch the fan off?", UtteranceKind.FOR_A_CHANGE),
        ("What are the chances of you closing the blinds?", UtteranceKind.FOR_A_CHANGE),
        ("would it kill you to turn the heat up?", UtteranceKind.FOR_A_CHANGE),
        ("is there any way you could tell me who turned the fan on?", UtteranceKind.EITHER),
        ("is there a way to dim the floor lamp?", UtteranceKind.EITHER),
        ("who is going to shut the blinds, then?", UtteranceKind.EITHER),
        ("shall I turn the heat up?", UtteranceKind.EITHER),
        ("a little more light, perhaps?", UtteranceKind.EITHER),
        ("Machst du das Licht an?", UtteranceKind.EITHER),
        ("was hoping you could close the blinds?", UtteranceKind.EITHER),
        ("has anyone got a moment to close the blinds?", UtteranceKind.EITHER),
        ("when you're ready close the blinds", UtteranceKind.EITHER),
        ("did you turn on the fan?", UtteranceKind.TO_KNOW),
        ("when did you close the blinds?", UtteranceKind.TO_KNOW),
        ("is the open window the reason for the chill?", UtteranceKind.TO_KNOW),
        ("why is it so cold?", UtteranceKind.TO_KNOW),
    ],
)
def test_a_request_is_told_from_a_question(text, asks):
    assert what_it_asks(text, VIEW) is asks


async def test_promise_12_a_request_in_the_form_of_a_question_is_carried_out(rig, model):
    model.script = [calls(LAMP_ON), calls(LAMP_ON)]
    answer = await rig.say("Is there some way you could get the reading lamp going?")
    assert answer["reply"] == "Turning on the reading lamp."
    await rig.ends(answer["commands"][0], "confirmed")
    unsure = await rig.say("Is there a way to get the reading lamp going?")
    assert "Shall I turn on the reading lamp?" in unsure["reply"]
    assert unsure["commands"] == []
    assert len((await rig.say("yes"))["commands"]) == 1


async def test_promise_11_a_sentence_that_code_cannot_read_is_asked_about_under_act(idle, model):
    steps = [{"device": "reading_lamp", "action": "turn_on"}]
    rig = await idle.start(model=model.settings(), scenes={"snug": {"steps": steps}})
    model.script = [calls(("scene_run", {"scene": "snug"})), calls(LAMP_ON)]
    assert "Shall I run snug" in (await rig.say("vanavond liever geen snug"))["reply"]
    assert (await rig.say("non accendere la luce"))["reply"] == (
        "I can't read enough of that to check the AI. Shall I turn on the reading lamp?"
        " Nothing was changed."
    )
    assert rig.link.calls == []
    await rig.ends((await rig.say("yes"))["commands"][0], "confirmed")


async def test_promise_11_trust_does_not_cover_a_sentence_that_code_cannot_read(idle, model):
    rig = await idle.start(model=model.settings("propose"))
    model.script = [calls(LAMP_ON)] * 3
    await rig.say("I'd like to read")
    await rig.proceed((await rig.proposals())[0], {"trust": True})
    assert (await rig.say("I'd like to read"))["commands"]
    unread = await rig.say("accendi la luce domani")
    assert (unread["commands"], unread["reply"][:10]) == ([], "I propose:")


async def test_a_turn_is_shown_until_it_is_stopped_by_somebody_who_may(rig, model):
    robin, maya = await rig.mint("robin"), await rig.mint("maya")
    turn = await slow_turn(rig, model)
    (shown,) = (await rig.get("/api/turns", token=maya))["turns"]
    assert (shown["speaker"], shown["text"]) == ("Alex", "cheer me up")
    stop = f"/api/turns/{shown['id']}/stop"
    assert (await rig.send("POST", stop, token=maya))[0] == 403
    assert (await rig.say("never mind", token=robin))["reply"] == "All right. I did nothing."
    assert (await rig.send("POST", stop, token=robin))[0] == 202
    assert (await turn)["reply"] == "Robin stopped the AI. Nothing was changed."
    assert await rig.get("/api/turns") == {"turns": []}
    assert (await rig.send("POST", stop))[0] == 409


async def test_a_turn_about_a_private_device_is_shown_only_to_its_speaker(idle, model):
    rig = await idle.start(model=model.settings(), devices={"floor_lamp": {"visible_to": ["alex"]}})
    turn = await slow_turn(rig, model, "snuff the floor lamp")
    assert await rig.get("/api/turns", token=await rig.mint("robin")) == {"turns": []}
    assert len((await rig.get("/api/turns"))["turns"]) == 1
    await rig.say("stop")
    await turn


async def test_words_stop_a_turn_at_once(rig, model):
    for words in ("Stop!", "never mind", "please stop the AI"):
        turn = await slow_turn(rig, model)
        assert (await rig.say(words))["reply"] == "All right."
        assert (await turn)["reply"] == "Alex stopped the AI. Nothing was changed."
    assert "not working on a message" in (await rig.say("stop the AI"))["reply"]


async def test_a_turn_that_a_restart_cuts_off_gets_one_closing_line(rig, model):
    model.script = [calls(LAMP_ON), says("Hello.")]
    await rig.done("I'd like to read")
    await rig.say("tell me a joke")
    again = {"headers": {"Idempotency-Key": "once"}}
    turn = await slow_turn(rig, model, **again)
    await rig.restart()
    await asyncio.gather(turn, return_exceptions=True)
    await rig.restart()
    closing = "I was stopped before the AI had answered Alex. Nothing was changed."
    assert [it for it in await rig.thread() if "was stopped before" in it] == [closing]
    assert (await rig.say("cheer me up", **again))["reply"] == closing
    assert len(model.requests) == 3


async def test_a_unit_in_the_models_watch_is_converted_or_sent_back(idle, model):
    rig = await idle.start_whole(model=model.settings())
    model.script = [
        calls(("watch_propose", {"device": "downstairs", "condition": condition}))
        for condition in ("below 10 watts", "below 10 °C")
    ]
    assert "below 50°F" in (await rig.say("cheer me up"))["reply"]
    assert "can't turn “10 watts”" in model.requests[-1]["messages"][-1]["content"]
