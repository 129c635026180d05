"""Real servers' dialects and refusals, from a loopback server that has them."""

import asyncio
import json

import pytest
from aiohttp import web

from dobby.ai.client import Client
from dobby.ai.completion import ModelFailed, ServerBusy
from dobby.ai.markup import is_a_printed_call, without_thoughts
from dobby.ai.trial import try_model
from dobby.house.sections import Model
from tests.rig.house import eventually
from tests.rig.model import calls, says
from tests.rig.providers import PROVIDERS

READ = ("device_read", {"device": "floor_lamp"})
FIND = ("device_find", '{ "words" : "lamp" }')
PING = ("ping", {"word": "hello"})
KEY = "Zq81hunter2Xv0pLm"


def refuses(status, body, **headers):
    headers = {name.replace("_", "-"): it for name, it in headers.items()}
    return web.json_response(body, status=status, headers=headers)


async def failure_from(model, answer):
    model.script, client = [answer], Client(Model(base_url=model.url, name="scripted"), KEY)
    with pytest.raises(ModelFailed) as raised:
        await client.complete([{"role": "user", "content": "Hello"}], [])
    await client.close()
    return raised.value


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_a_turn_and_a_review_of_several_steps_suit_each_server(idle, model, provider):
    rig, model.provider = await idle.start(model=model.settings()), provider()
    model.script = [calls(READ, FIND), calls(READ), says("It is lit.")]
    assert (await rig.say("cheer me up"))["ai_words"] == "It is lit."
    assert model.requests[1]["messages"][2]["tool_calls"][1]["function"]["arguments"] == FIND[1]

    model.script = [calls(READ), calls(FIND), calls(("conclude", {"diagnosis": "A loose bulb."}))]
    await rig.say("look into the flicker")
    await rig.hears("which may be wrong: “A loose bulb.”")
    kept = str(await rig.rows("SELECT body FROM transcripts")) + str(await rig.thread())
    assert "secret thought" not in kept
    assert "c2ln" not in kept


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("<thought>Hm.</thought>Yes.", "Yes."),
        ("[THINK]Hm.[/THINK]\nYes.", "Yes."),
        ("<Thinking>Hm.</Thinking>Yes,<think>Hm.</think> it is.", "Yes, it is."),
        ("Hm, <b>so</b>.</think>Yes.", "Yes."),
        ("Yes.<think>But then", "Yes."),
        ("<think>One <think>two</think> three</think>Yes.", "Yes."),
        ("<seed:think>Hm.</seed:think><answer>Yes.</answer><|im_end|>", "Yes."),
        ("◁think▷Hm.◁/think▷Yes.", "Yes."),
        ("<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>Yes.", "Yes."),
        ("I think 3 < 4, and [thinking aside] so do you.", None),
    ],
)
def test_thoughts_are_taken_out_of_prose(text, left):
    assert without_thoughts(text) == (left or text)


@pytest.mark.parametrize(
    "text",
    [
        'Sure.\n```json\n{"tool": "history", "parameters": {"asks": "when"}}\n```',
        "```\n{'action': 'turn on'}\n```",
        "```tool_code\nprint(history(asks='when'))\n```",
        '<|python_tag|>history.call(asks="when")',
        '<minimax:tool_call><invoke name="history">',
    ],
)
def test_a_call_in_print_is_not_prose(text):
    assert is_a_printed_call(text, ["history"])


async def test_markup_inside_a_tools_text_never_reaches_the_thread(idle, model):
    rig = await idle.start(model=model.settings())
    model.script = [
        calls(("ask", {"text": "[THINK]Hm.[/THINK]Which?"})),
        calls(("conclude", {"diagnosis": '```json\n{"cause": 1}\n```'})),
    ]
    assert (await rig.say("cheer me up"))["ai_words"] == "Which?"
    await rig.say("look into the flicker")
    await rig.hears("The review failed. The model gave no usable answer.")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (
            lambda: refuses(400, {"error": {"message": "Set effort to none."}}),
            "Set effort to none.",
        ),
        (lambda: refuses(400, [{"error": {"code": 400, "message": "Unsigned."}}]), "Unsigned."),
        (lambda: refuses(404, {"error": "model not found"}), "model not found"),
        (lambda: refuses(422, {"message": {"detail": [{"msg": "No.", "input": "x"}]}}), "No."),
        (
            lambda: {"error": {"message": "Upstream.", "metadata": {"raw": '{"error": "Full."}'}}},
            "Upstream. Full.",
        ),
        (
            lambda: {"choices": [{"message": {"content": "Ha"}, "error": {"message": "Lost."}}]},
            "Lost.",
        ),
        (lambda: refuses(401, {"error": f"Bad key '{KEY}' here"}), "Bad key [key] here"),
        (lambda: refuses(400, {"error": f"Bad {KEY[:7]}… or ****0pLm"}), "Bad [key] or [key]"),
        (lambda: web.Response(status=502, text="No\x00 upstream"), "No\ufffd upstream"),
    ],
)
async def test_a_refusal_keeps_the_servers_reason_and_never_the_key(model, answer, reason):
    failure = await failure_from(model, answer())
    assert str(failure.cause) == f"It said: “{reason}”"
    assert reason not in str(failure)


async def test_only_owners_are_told_the_servers_reason_and_only_once(idle, model):
    rig = await idle.start(model=model.settings())
    robin = await rig.mint("robin")
    model.script = [refuses(400, {"error": {"message": "Set effort to none."}}) for _ in range(2)]
    answer = await rig.say("cheer me up", token=robin)
    assert answer["reply"] == "The model server answered HTTP 400. Nothing was changed."
    review = (await rig.send("POST", "/api/reviews", {"problem": "damp"}, token=robin))[1]["review"]
    await rig.hears("The review failed.")
    assert sum("Set effort to none." in line for line in await rig.thread()) == 1
    for path in ("/api/thread", "/api/reviews", f"/api/reviews/{review}", f"/runs/{review}"):
        assert "Set effort" in str(await rig.get(path))
        assert "Set effort" not in str(await rig.get(path, token=robin))


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        (lambda: refuses(429, {}, retry_after="7"), 7),
        (lambda: refuses(429, {}, retry_after="1", retry_after_ms="250"), 0.25),
        (
            lambda: refuses(
                503,
                {},
                retry_after="Tue, 18 Mar 2025 18:00:20 GMT",
                date="Tue, 18 Mar 2025 18:00:00 GMT",
            ),
            20,
        ),
        (lambda: refuses(429, [{"error": {"details": [{"retryDelay": "4.5s"}]}}]), 4.5),
        (lambda: refuses(429, {}, retry_after="nan"), None),
    ],
)
async def test_the_wait_is_read_in_each_form(model, answer, wait):
    assert (await failure_from(model, answer())).wait == wait


async def test_an_empty_account_is_not_waited_for(model):
    empty = refuses(429, {"error": {"code": "insufficient_quota"}})
    assert not isinstance(await failure_from(model, empty), ServerBusy)


async def test_a_busy_server_is_waited_for_and_that_costs_no_step(idle, model):
    rig = await idle.start(model=model.settings(review_steps=2))
    model.script = [calls(READ), refuses(429, {}, retry_after="200"), says("A loose bulb.")]
    await rig.say("look into the flicker")
    (run,) = rig.services.gateway.runs.live
    await eventually(
        lambda: len(model.requests) == 2 and rig.services.gateway.runs.live[run].steps == 1
    )
    await rig.advance(100)
    assert len(model.requests) == 2
    await rig.advance(100)
    await rig.hears("A loose bulb.")
    assert model.requests[2] == model.requests[1]


async def test_a_wait_past_the_deadline_or_with_no_end_is_given_up(idle, model):
    rig = await idle.start(model=model.settings())
    model.script = [refuses(429, {}, retry_after="61")]
    assert "HTTP 429" in (await rig.say("cheer me up"))["reply"]
    model.script = [refuses(429, {}, retry_after="0") for _ in range(9)]
    assert "HTTP 429" in (await rig.say("cheer me up"))["reply"]
    assert len(model.requests) == 1 + 6


async def test_switching_the_ai_off_ends_a_wait(idle, model):
    rig = await idle.start(model=model.settings())
    model.script = [refuses(429, {}, retry_after="50")]
    waiting = asyncio.create_task(rig.say("cheer me up"))
    await eventually(lambda: model.requests)
    await rig.reload(model=model.settings(enabled=False))
    assert (await waiting)["reply"] == "The AI is switched off. Nothing was changed."
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("answer", "verdict", "words"),
    [
        (lambda: calls(PING), (True, False), "can call a tool"),
        (lambda: says("Hello!"), (False, False), "did not call the tool"),
        (lambda: refuses(400, {"error": "No tools here."}), (False, True), "“No tools here.”"),
        (lambda: refuses(429, {"error": "Slow down."}), (False, False), "“Slow down.”"),
    ],
)
async def test_a_trial_is_one_small_request_with_a_tool(model, answer, verdict, words):
    model.script = [answer()]
    trial = await try_model(Model(base_url=model.url, name="scripted"))
    assert ((trial.passed, trial.failed), words in str(trial.text)) == (verdict, True)
    assert (len(model.requests), model.offered()) == (1, ["ping"])
    assert len(json.dumps(model.requests)) < 500


@pytest.mark.parametrize("ending", ["", "/v1/chat/completions"])
async def test_a_trial_gives_the_address_that_was_probably_meant(model, ending):
    trial = await try_model(Model(base_url=model.url.removesuffix("/v1") + ending, name="scripted"))
    assert trial.failed
    assert str(trial.text).endswith(f"Try {model.url}.")
