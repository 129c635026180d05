"""A personal message on a whole Dobby: who reads it, and every way of sending one."""

import json

from tests.channels.test_mcp import agent
from tests.rig.house import eventually
from tests.rig.model import calls, says


async def on_the_phone(rig):
    await eventually(lambda: rig.world.has("pretend.phone") if rig.link.calls else None)
    return rig.link.calls[-1]["service_data"]["message"]


async def test_it_waits_through_a_restart_reaches_only_its_person_and_can_be_redacted(idle):
    rig = await idle.start(quiet_hours="11:00 to 13:00")
    await rig.say("tell Alex the safe is 4711", token=await rig.mint("robin"))
    await rig.restart()
    assert rig.link.calls == []
    await rig.advance(3601)
    assert (await on_the_phone(rig)).startswith("Robin says: “the safe is 4711”")
    assert await rig.thread() == ["Robin says: “the safe is 4711”"]
    for person in ("maya", "tablet"):
        assert await rig.thread(token=await rig.mint(person)) == []

    await rig.say("tell Robin and Alex the alarm is 0815")
    line = (await rig.get("/api/thread?q=0815"))["lines"][0]["id"]
    assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    kept = await rig.rows("SELECT t::text FROM thread t UNION ALL SELECT t::text FROM outbox t")
    assert ("0815" in json.dumps(kept), "4711" in json.dumps(kept)) == (False, True)


async def test_the_api_sends_once_under_one_key_and_names_a_stranger(rig):
    path, body = "/api/personal-messages", {"to": ["sam"], "text": "make yourself at home"}
    for _ in range(2):
        assert (await rig.send("POST", path, body, headers={"Idempotency-Key": "k"}))[0] == 202
    guest = await rig.mint("sam")
    assert await rig.thread(token=guest) == ["Alex says: “make yourself at home”"]
    status, answer = await rig.send("POST", path, body | {"to": ["sam", "tablet"]})
    assert (status, "nobody called tablet" in answer["error"]) == (422, True)


async def test_an_agents_message_waits_for_its_own_persons_proceed(idle):
    rig = await idle.start(mcp=True, quiet_hours=None)
    robin = await rig.mint("robin")
    async with agent(rig, "robin") as client:
        await client.call_tool("person_tell", {"person": "Alex", "text": "parcel is here"})
    assert (await rig.proposals(), await rig.thread()) == ([], [])
    (proposal,) = await rig.proposals(token=robin)
    await rig.restart()
    assert await rig.proceed(proposal, token=robin) == 200
    assert "parcel is here" in await on_the_phone(rig)


async def test_a_model_asks_first_and_is_never_shown_what_somebody_was_told(idle, model):
    rig = await idle.start(model=model.settings("act"))
    robin = await rig.mint("robin")
    model.script = [
        calls(("person_tell", {"person": "robin", "text": "I am at the vet"})),
        says("No idea."),
    ]
    reply = (await rig.say("my other half ought to hear about the vet"))["reply"]
    assert reply == "Shall I tell Robin “I am at the vet” now?"
    assert not any("says" in line for line in await rig.thread(token=robin))
    await rig.say("yes")
    await rig.hears("Alex says: “I am at the vet”", token=robin)
    await rig.say("ponder the meaning of lamps", token=robin)
    assert "I am at the vet" not in json.dumps(model.requests[-1])


async def test_redaction_takes_the_words_out_of_a_proposal_and_an_announcement(idle):
    rig = await idle.start(mcp=True, quiet_hours=None)
    async with agent(rig, "alex") as client:
        for text in ("the code is 4711", "the code is 0815"):
            await client.call_tool("person_tell", {"person": "Robin", "text": text})
    agreed = next(it for it in await rig.proposals() if "4711" in json.dumps(it))
    assert await rig.proceed(agreed) == 200
    await rig.hears("Alex says", token=await rig.mint("robin"))
    await rig.say("announce the key is under the gnome")
    await rig.say("announce tea is up")
    for words in ("4711", "0815", "gnome"):
        line = min(it["id"] for it in (await rig.get(f"/api/thread?q={words}"))["lines"])
        assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    assert await rig.proposals() == []
    tables = ("thread", "outbox", "proposals", "plans", "intended", "accepted", "outcomes")
    kept = json.dumps(
        await rig.rows(" UNION ".join(f"SELECT t::text FROM {it} t" for it in tables))
    )
    secrets = ("code is", "gnome", "tea is up")
    assert [it for it in secrets if it in kept] == ["tea is up"]
