"""Only what is private is hidden, what is redacted is gone, and a secret is no fact."""

from dataclasses import replace

import pytest

from dobby.proposals.secrets import gives_a_secret
from tests.rig.model import calls, says

PRIVATE = {"floor_lamp": {"visible_to": ["alex"]}}


async def test_one_private_reply_does_not_hide_the_turns_after_it(idle, model):
    rig = await idle.start(model=model.settings("advise"), devices=PRIVATE)
    alex, maya = rig.token, await rig.mint("maya")
    for token, private, trace in (
        (maya, "weekly report", "house's report"),
        (alex, "is the floor lamp on?", "floor lamp"),
    ):
        model.script = [says(f"Answer {len(model.requests)}.")]
        await rig.say(private, token=token)
        reply = (await rig.say("ponder the meaning of life", token=token))["reply"]
        assert trace not in str(model.requests[-1]["messages"])
        assert reply in await rig.thread(token=maya if token == alex else alex)
    for run in await rig.services.gateway.runs.newest(2):
        assert (await rig.send("GET", f"/runs/{run.id}"))[0] == 200

    model.script = [says("It glows.")]
    await rig.say("ponder the floor lamp")
    assert "is the floor lamp on?" in str(model.requests[-1]["messages"])
    assert "glows" not in str(await rig.thread(token=maya))


async def test_a_redacted_line_comes_back_neither_as_a_question_nor_as_a_fact(idle, model):
    rig = await idle.start(model=model.settings("advise"))
    model.script = [calls(("ask", {"text": "Which one?"})), says("I see.")]
    await rig.say("remember that grandad hides zebrafish")
    await rig.say("ponder the quagga")
    for (line,) in await rig.rows("SELECT id FROM thread WHERE kind = 'message' ORDER BY id"):
        assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    await rig.say("the stripy beast")
    _, sent = map(str, model.requests)
    assert "quagga" not in sent
    assert "zebrafish" not in sent


async def test_redacting_a_list_of_the_facts_forgets_none_of_them(rig):
    await rig.say("remember that we sleep at 66")
    await rig.advance(3600)
    assert "we sleep at 66" in (await rig.say("what do you remember?"))["reply"]
    ((line,),) = await rig.rows("SELECT max(id) FROM thread WHERE kind = 'message'")
    assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    assert [it["text"] for it in (await rig.get("/api/facts"))["facts"]] == ["we sleep at 66"]


async def test_a_transcript_is_erased_after_thirty_days(idle, model):
    rig = await idle.start(model=model.settings("advise"))
    model.script = [says("Forty-two.")]
    await rig.say("ponder the meaning of life")
    (run,) = await rig.services.gateway.runs.newest(1)
    await rig.advance(29 * 86400)
    assert "Forty-two" in await rig.get(f"/runs/{run.id}")
    await rig.advance(2 * 86400)
    page = await rig.get(f"/runs/{run.id}")
    assert "Forty-two" not in page
    assert "kept for 30 days" in page


async def test_a_childs_report_counts_nothing_that_is_hidden_from_her(idle, model):
    rig = await idle.start(model=model.settings("advise"), devices=PRIVATE)
    model.script = [says("It glows.")]
    for text in ("turn on the kitchen light", "turn on the floor lamp", "ponder the floor lamp"):
        await rig.done(text)

    async def counts(person):
        report = await rig.get("/api/report", token=await rig.mint(person))
        return sum(report["commands"]["phrases"].values()), report["messages"], len(report["bills"])

    assert (await counts("alex"), await counts("maya")) == ((2, 3, 1), (1, 1, 0))
    await rig.reload(devices={"floor_lamp": None}, groups={}, scenes={})
    assert await counts("maya") == (1, 1, 0)


@pytest.mark.parametrize(
    "text",
    [
        "The alarm code 4821",
        "4821 is the alarm code",
        "garage PIN: 77 31",
        "the code for the side gate by the bins and the shed is 1-9-0-4",
        "the safe's combination four eight two one",
        "disarm the alarm with 4821",
        "front door ４８２１",
        "keycode a1b2",
        "wifi password zebrafish",
        "zebrafish is our wifi password",
        "the Wi-Fi key is correct horse",
    ],
)
def test_a_secret_is_recognised_however_it_is_put(text):
    assert gives_a_secret(text)


@pytest.mark.parametrize(
    "text",
    [
        "we sleep at 66",
        "our zip code is 94110",
        "the alarm is set at 2230",
        "the garage door was fitted in 2019",
        "the garage heater draws 1500 W",
        "we never share passwords with guests",
        "Maya learns to code on Tuesdays at 4",
        "the gate shuts at 10:30",
    ],
)
def test_an_ordinary_fact_is_no_secret(text):
    assert not gives_a_secret(text)


async def test_a_secret_is_kept_on_no_path_and_a_childs_fact_waits_in_sight(rig):
    secret, maya = "The alarm code 4821", await rig.mint("maya")
    for token in (rig.token, maya):
        assert "I keep no codes" in (await rig.say(f"remember {secret}", token=token))["reply"]
    await rig.say("remember that we sleep at 66")
    (fact,) = rig.services.facts.store.live.values()
    for method, path in (("POST", "/api/facts"), ("PUT", f"/api/facts/{fact.id}")):
        assert "I keep no codes" in str(await rig.send(method, path, {"text": secret}))
    assert await rig.services.facts.suggest([secret], None) == []

    rig.services.record.enqueue(rig.services.facts.store.put(replace(fact, text=secret)))
    await rig.say("remember that bedtime is midnight", token=maya)
    await rig.restart()
    assert (await rig.get("/api/facts"))["facts"] == []
    assert secret in await rig.hears("it seems to hold a code or a password")
    assert "seems to hold" not in str(await rig.thread(token=maya))
    assert "1 fact waiting for Proceed" in await rig.get("/")
    assert "bedtime is midnight" in await rig.get("/proposals")
    assert "waiting for Proceed" not in await rig.get("/", token=maya)


async def test_the_offer_of_trust_names_all_that_it_covers(idle, model):
    notes = {"purpose": "notes", "command": ["true"], "people": ["alex"], "write": ["add"]}
    rig = await idle.start(model=model.settings("propose"), outside={"notes": notes})
    model.script = [calls(("light_turn_on", {"device": "floor_lamp"}))]
    await rig.say("make it cosy")
    offer = (await rig.get("/proposals")).partition("Trust covers")[2].partition(".")[0]
    for covered in ("lights", "fans", "speakers", "TVs", "lists", "writes to Notes"):
        assert covered in offer
