"""Reminders on a whole Dobby: the pages, the API, a phone, a restart, a redaction, an agent."""

import json

import pytest
from playwright.async_api import expect

from tests.channels.test_mcp import agent
from tests.rig.house import demo_house, eventually
from tests.rig.model import calls
from tests.rig.pages import MARKUP
from tests.schedules.test_firing import killed


async def listed(rig, **options):
    return (await rig.get("/api/reminders", **options))["reminders"]


async def test_one_is_set_with_the_pickers_then_snoozed_and_done_above_the_thread(rig, visit):
    page = await visit("robin", path="/reminders/new")
    await page.get_by_label("What to remember").fill(MARKUP)
    await page.get_by_label("Robin", exact=True).uncheck()
    await page.get_by_label("Alex", exact=True).check()
    await page.get_by_label("Time", exact=True).fill("12:30")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".reminders b")).to_have_text(MARKUP)
    home = await visit()
    for seconds, button in ((1800, "Snooze"), (600, "Done")):
        await rig.advance(seconds)
        await expect(home.locator(".reminder span")).to_have_text(MARKUP)
        await home.locator(".reminder").get_by_role("button", name=button).click()
        await expect(home.locator(".reminder")).to_have_count(0)
    await expect(page.locator(".reminders")).to_contain_text("Alex marked it done")


async def test_one_that_fell_due_while_dobby_was_down_reaches_the_phone_once(idle):
    rig = await idle.start(quiet_hours=None)
    draft, once = {"text": "ring Nan", "when": "in 10 minutes"}, {"Idempotency-Key": "one"}
    first = await rig.send("POST", "/api/reminders", draft, headers=once)
    assert first == await rig.send("POST", "/api/reminders", draft, headers=once)
    path, robin = f"/api/reminders/{first[1]['reminders'][0]['id']}", await rig.mint("robin")
    assert (await rig.send("POST", f"{path}/done", token=robin))[0] == 404
    await rig.stop()
    rig.clock.skip(3600)
    await rig.start(quiet_hours=None)
    await eventually(lambda: rig.rows("SELECT FROM happenings WHERE what = 'sent'"))
    phone = (await rig.world.state("pretend.phone"))["attributes"]
    assert phone["message"].startswith("ring Nan\nIt is late")
    assert phone["data"]["url"].endswith("/reminders")
    assert [it["state"] for it in await listed(rig)] == ["due"]
    assert len(await rig.rows("SELECT FROM thread WHERE text LIKE 'Reminder for%is late%'")) == 1
    assert "Nan" not in json.dumps([await rig.thread(token=robin), await listed(rig, token=robin)])


@pytest.mark.real_date
async def test_a_kill_as_it_comes_up_neither_loses_it_nor_gives_it_twice(idle, tmp_path):
    rig = await killed(idle, tmp_path, "remind me in 1 second to ring Nan", "Reminder for Alex")
    await rig.settle()
    assert [it["state"] for it in await listed(rig)] == ["due"]
    assert len(await rig.rows("SELECT FROM thread WHERE text LIKE 'Reminder for%'")) == 1


async def test_a_redaction_takes_its_words_from_everywhere(rig):
    await rig.say("remind me in a minute that the code is xyzzy")
    await rig.advance(60)
    ((line,),) = await rig.rows("SELECT min(id) FROM thread WHERE text LIKE 'remind me%'")
    assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    for table in ("thread", "reminders", "outbox", "happenings"):
        assert "xyzzy" not in json.dumps(await rig.rows(f"SELECT t::text FROM {table} t")), table


async def test_the_next_holder_of_an_id_gets_none(rig):
    await rig.say("remind me tomorrow at 9am to see the doctor", token=await rig.mint("robin"))
    people = demo_house()["people"]
    await rig.restart(
        people={key: it for key, it in people.items() if key != "robin"}, devices={"robin": None}
    )
    await rig.restart(people=people | {"robin": {"role": "adult", "name": "Robyn"}})
    assert await listed(rig, token=await rig.mint("robin")) == []


async def test_an_agent_sets_one_at_once_and_a_models_waits_for_a_yes(idle, model):
    rig = await idle.start(mcp=True, model=model.settings())
    async with agent(rig) as client:
        added = await client.call_tool("reminder_add", {"text": "post", "when": "today at 17:00"})
        assert added.structured_content["refused"] is False
        assert "“post”" in (await client.call_tool("reminder_list", {})).content[0].text
        past = await client.call_tool("reminder_add", {"text": "go", "when": "today at 09:00"})
        assert past.structured_content["refused"] is True
        await client.call_tool("reminder_cancel", {"text": "post"})
    model.script = [calls(("reminder_add", {"text": "sing", "when": "at 6pm", "person": "Maya"}))]
    reply = await rig.say("my memory is a sieve and Maya has choir later")
    assert reply["reply"] == "Shall I remind Maya today at 18:00: “sing”?"
    assert await listed(rig) == []
    await rig.say("yes")
    assert [it["person"] for it in await listed(rig)] == ["maya"]
