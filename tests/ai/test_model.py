"""A model's turn from end to end: its commands, its failures, and its key."""

import asyncio

import pytest
from aiohttp import web

from dobby.services.lookups import READERS
from tests.rig.house import eventually
from tests.rig.model import HANG, calls, says

LAMP_ON = ("light_turn_on", {"device": "reading_lamp"})


@pytest.fixture
async def rig(idle, model):
    return await idle.start(model=model.settings())


async def test_commands_take_one_round_trip_and_code_writes_the_reply(rig, model):
    model.script = [calls(LAMP_ON, LAMP_ON, ("light_turn_off", {"device": "floor_lamp"}))]
    answer = await rig.say("I'd like to read")
    assert answer["reply"] == "Turning on the reading lamp. Turning off the floor lamp."
    assert (answer["via"], len(model.requests)) == ("model", 1)
    for command in answer["commands"]:
        await rig.ends(command, "confirmed")


async def test_a_model_that_only_advises_is_offered_no_write_and_cannot_make_one(idle, model):
    rig = await idle.start(model={"base_url": model.url, "name": "scripted"})
    model.script = [calls(LAMP_ON)]
    answer = await rig.say("I'd like to read")
    assert model.offered() == [*READERS, "ask", "cannot", "watch_propose", "standing_list"]
    assert "may only advise" in answer["reply"]
    assert (await rig.outcomes(answer["commands"][0]), rig.link.calls) == (["refused"], [])


async def test_a_claim_with_no_command_is_followed_by_the_truth(rig, model):
    model.script = [says("<think>hmm</think>Done, it's on!")]
    reply = (await rig.say("I'd like to read"))["reply"]
    assert reply == "The AI says: “Done, it's on!” Nothing was changed."


async def test_one_wrong_call_holds_back_the_rest_and_the_model_may_try_again(rig, model):
    model.script = [
        calls(LAMP_ON, ("light_turn_on", {"device": "attic"})),
        says("There is no attic."),
    ]
    assert (await rig.say("I'd like to read"))["commands"] == []
    assert "no light with the id “attic”" in model.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("turn", "told"),
    [
        (
            lambda: web.Response(status=401, text="bad key sk-123"),
            "HTTP 401: check DOBBY_MODEL_KEY",
        ),
        (lambda: web.Response(status=500), "HTTP 500"),
        (lambda: web.Response(text="<html>", content_type="text/html"), "could not be read"),
        (lambda: {"error": {"message": "overloaded"}}, "could not be read"),
        (lambda: {"choices": []}, "could not be read"),
        (lambda: says(None), "no usable answer"),
        (lambda: says('{"name": "light_turn_on"}'), "no usable answer"),
        (lambda: calls(LAMP_ON, finish="length"), "cut off"),
        (lambda: calls(("light_turn_on", '{"device": "read')), "could not settle"),
        (
            lambda: calls(("light_set_brightness", '{"device": "floor_lamp", "brightness": NaN}')),
            "could not settle",
        ),
        (lambda: calls(("light_turn_on", {"device": ["floor_lamp"]})), "could not settle"),
    ],
)
async def test_a_broken_answer_is_one_plain_line_and_moves_nothing(rig, model, turn, told):
    model.script = [turn() for _ in range(4)]
    reply = (await rig.say("I'd like to read"))["reply"]
    assert told in reply
    assert reply.endswith(". Nothing was changed.")
    assert rig.link.calls == []


async def test_a_hanging_model_holds_up_nobody_else(idle, model):
    rig = await idle.start(model=model.settings(timeout="1s"))
    model.script = [HANG]
    slow = asyncio.create_task(rig.say("I'd like to read"))
    await eventually(lambda: model.requests)
    await rig.ends((await rig.say("kitchen light on"))["commands"][0], "confirmed")
    assert "did not answer within 1 second" in (await slow)["reply"]


async def test_the_key_is_dobbys_own_and_never_one_meant_for_another_server(
    idle, model, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-server")
    model.script = [says("Hello."), says("Hello.")]
    await (await idle.start(model=model.settings())).say("good day")
    monkeypatch.setenv("DOBBY_MODEL_KEY", "ours")
    await (await idle.restart()).say("good day")
    assert [headers["Authorization"] for headers in model.headers] == ["Bearer none", "Bearer ours"]


async def test_with_no_model_dobby_says_what_it_missed_and_what_would_work(idle):
    answer = await (await idle.start()).say("make me a sandwich")
    assert answer["reply"].startswith("I have no hands, so I can only work devices.")
    assert "I look after this house's lights, switches and shades." in answer["reply"]
