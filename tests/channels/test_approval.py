"""The whole way from a model's choice to a Proceed, as people press it."""

import asyncio

import pytest
from playwright.async_api import expect

from dobby.wording import verbatim
from tests.rig.house import demo_house, eventually
from tests.rig.model import HANG, calls, says
from tests.rig.pages import MARKUP, card, lines, say

READING = calls(
    ("light_set_brightness", {"device": "reading_lamp", "brightness": 80}),
    ("light_turn_off", {"device": "floor_lamp"}),
)
TOASTY = calls(("thermostat_set_temperature", {"device": "downstairs", "temperature": 76}))


@pytest.fixture
async def rig(idle, model):
    return await idle.start(model=model.settings("propose"))


def proceed(page):
    return page.get_by_role("button", name="Proceed", exact=True)


async def propose(page, model, answer=READING):
    model.script = [answer]
    await say(page, "make it cosy")
    await expect(proceed(page)).to_be_visible()


async def test_the_steps_are_shown_and_a_double_press_runs_them_once_with_no_model(
    rig, model, visit
):
    page = await visit(width=390, height=844)
    await propose(page, model)
    await expect(page.locator(".proposal li")).to_have_text(
        ["Set the reading lamp to 80%", "Turn off the floor lamp"]
    )
    assert rig.link.calls == []
    await proceed(page).evaluate("button => { button.click(); button.click() }")
    await expect(lines(page).last).to_have_text("All 2 steps of the plan ran.")
    await expect(page.locator(".proposal")).to_have_count(0)
    assert (len(rig.link.calls), len(model.requests)) == (2, 1)
    assert await rig.rows("SELECT DISTINCT channel, as_words FROM intended") == [("proposal", True)]


async def test_of_two_people_who_press_at_once_one_runs_it_and_the_other_is_told(rig, model, visit):
    pages, both = [await visit(), await visit("robin")], asyncio.Barrier(2)

    async def together(route):
        await both.wait()
        await route.continue_()

    await propose(pages[0], model)
    for page in pages:
        await page.route("**/proceed", together)
    await asyncio.gather(*(proceed(page).click() for page in pages))
    for page in pages:
        await expect(lines(page).last).to_have_text("All 2 steps of the plan ran.")

    async def toasts():
        return [text for page in pages if (text := await page.locator("#toast").text_content())]

    assert await eventually(toasts) == ["That has been agreed to already."]
    assert len(rig.link.calls) == 2


async def test_a_person_whose_rights_are_cut_as_they_press_runs_nothing(rig, model, visit):
    page, child = await visit("robin"), await visit("maya")
    await propose(page, model, TOASTY)
    await expect(lines(child).last).to_contain_text("I propose")
    await expect(proceed(child)).to_have_count(0)
    await expect(child.locator(".proposal-note")).to_contain_text("76° is outside your range")
    await page.route("**/proceed", lambda route: None)  # The press is held up on its way.
    async with page.expect_request("**/proceed") as pressed:
        await proceed(page).click()
    people = demo_house()["people"] | {
        "robin": {"role": "child", "limits": {"downstairs": {"range": [60, 70]}}}
    }
    async with page.expect_event("load"):
        await rig.reload(model=model.settings("propose"), people=people)
    refused = await page.request.post((await pressed.value).url)
    reason = (await refused.json())["error"]
    assert refused.status == 403
    assert reason.startswith("You cannot agree to this yourself. 76° is outside your range")
    assert reason.endswith("Ask somebody who may do it to press Proceed.")
    await expect(proceed(page)).to_have_count(0)
    await expect(page.locator(".proposal-note")).to_have_text(reason)
    assert await rig.rows("SELECT * FROM intended") == []


async def test_a_proposal_leaves_the_page_when_it_is_declined_or_expires(rig, model, visit):
    page = await visit()
    await propose(page, model)
    await page.get_by_role("button", name="Decline").click()
    await expect(proceed(page)).to_have_count(0)
    await propose(page, model)
    await rig.restart()
    (waiting,) = (await rig.get("/api/proposals"))["proposals"]
    assert waiting["steps"] == ["Set the reading lamp to 80%", "Turn off the floor lamp"]
    await rig.advance(3601)
    await expect(proceed(page)).to_have_count(0)
    expired = [
        "This proposal expired before anyone agreed to it, so it was not done."
        " Ask again if you still want it."
    ]
    await expect(page.locator(".proposal-note")).to_have_text(expired)
    await propose(page, model)  # Which writes the expiry to the record.
    await rig.restart()
    await page.reload()
    await expect(page.locator(".proposal-note")).to_have_text(expired)
    assert rig.link.calls == []


async def test_each_refused_proceed_gives_its_own_reason(rig, model):
    model.script = [READING]
    await rig.say("make it cosy")
    path = f"/api/proposals/{(await rig.proposals())[0]['id']}/proceed"

    async def reason(person, **kind):
        return (await rig.send("POST", path, token=await rig.mint(person, **kind)))[1]["error"]

    assert "An agent cannot" in await reason("alex", agent=True)
    assert "read-only" in await reason("alex", read_only=True)
    assert "somebody else's" in await reason("sam")
    await rig.advance(3601)
    assert "has expired" in await reason("sam")


async def test_a_proposal_whose_device_has_left_the_house_says_so(rig, model):
    model.script = [calls(("light_turn_on", {"device": "porch_light"}))]
    await rig.say("make it cosy")
    path = f"/api/proposals/{(await rig.proposals())[0]['id']}/proceed"
    await rig.reload(model=model.settings("propose"), devices={"porch_light": None})
    assert "no longer in the house" in (await rig.send("POST", path))[1]["error"]


async def test_on_a_phone_proceed_is_never_shown_without_the_first_step(rig, model, visit):
    page = await visit(width=375, height=600, has_touch=True, is_mobile=True)
    lamps = ("reading_lamp", "floor_lamp", "kitchen_light")
    dim = [("light_set_brightness", {"device": it, "brightness": 30}) for it in lamps]
    await propose(page, model, calls(*dim))
    for part in (page.locator(".proposal ol"), proceed(page)):
        await expect(part).to_be_in_viewport(ratio=1)

    await page.set_viewport_size({"width": 375, "height": 300})  # Too short for both.
    await expect(page.locator(".proposal li").first).to_be_in_viewport(ratio=1)
    await proceed(page).click()
    await expect(lines(page).last).to_have_text("All 3 steps of the plan ran.")
    await expect(lines(page).last).to_be_in_viewport()


async def test_trust_counts_down_and_an_adult_can_end_a_childs(rig, model, visit):
    child, adult = await visit("maya"), await visit("robin")
    await propose(child, model)
    await expect(adult.get_by_role("button", name="and trust")).to_have_count(0)
    await child.get_by_role("button", name="Proceed and trust for 30 minutes").click()
    await expect(child.locator("#ai-activity")).to_contain_text("It ends in 29 min")
    await expect(lines(child).last).to_contain_text("All 2 steps")
    model.script = [calls(("light_turn_on", {"device": "kitchen_light"}))]
    await say(child, "make it cosy")
    await expect(card(child, "kitchen_light").locator(".headline")).to_have_text("On")
    await adult.get_by_role("button", name="End trust").click()
    await expect(child.locator("#ai-activity")).to_be_hidden()
    await propose(child, model)


async def test_setting_the_clock_back_does_not_prolong_trust(rig, model):
    model.script = [READING]
    await rig.say("make it cosy")
    (waiting,) = (await rig.get("/api/proposals"))["proposals"]
    await rig.send("POST", f"/api/proposals/{waiting['id']}/proceed", {"trust": True})
    assert len((await rig.get("/api/trust"))["trust"]) == 1
    rig.clock.stepped -= 86400
    await rig.advance(1800)
    assert (await rig.get("/api/trust"))["trust"] == []


async def test_the_switch_stops_a_running_turn_and_the_page_shows_what_was_sent(rig, model, visit):
    page = await visit(path="/admin/ai")
    await page.get_by_text("Exactly, for your next message").click()
    preview = await page.locator(".transcript .system code").text_content()
    model.script = [HANG]
    turn = asyncio.create_task(rig.say(f"sing {MARKUP}"))
    await eventually(lambda: model.requests)
    assert model.requests[0]["messages"][0]["content"] == preview
    await page.get_by_role("switch", name="Use AI").click()
    assert (await turn)["reply"] == "The AI is switched off. Nothing was changed."
    await expect(page.get_by_role("switch", name="Use AI")).not_to_be_checked()
    await expect(page.locator("#bill li").first).to_contain_text("1 of 500 turns")
    await page.get_by_role("link", name="sing").click()
    await expect(page.locator(".transcript .user")).to_contain_text(f"Alex says: sing {MARKUP}")
    await rig.restart(as_written=True)
    await rig.say("sing")
    assert len(model.requests) == 1
    await page.goto(f"{rig.url}/admin/ai")
    await page.get_by_role("switch", name="Use AI").click()
    await expect(page.get_by_role("switch", name="Use AI")).to_be_checked()
    model.script = [says("La.")]
    assert (await rig.say("sing"))["via"] == "model"


async def test_the_switch_works_even_while_the_house_file_is_broken(rig, model):
    rig.path.write_text("devices: [")
    status, page = await rig.send("POST", "/admin/ai/switch", data={"use": "off"})
    assert (status, "The AI is off, but only until Dobby restarts." in page) == (409, True)
    await rig.say("sing")
    assert model.requests == []


async def test_a_not_known_is_looked_into_step_by_step_and_only_an_owner_proceeds(
    rig, model, visit
):
    page, owner = await visit("robin"), await visit()
    await rig.tap("porch_light", "turn_on")
    await rig.advance(61)
    ending = {"diagnosis": MARKUP, "steps": [{"device": "kitchen_light", "action": "turn_on"}]}
    model.script = [
        calls(("device_commands", {"device": "porch_light"})),
        calls(("conclude", ending)),
    ]
    await card(page, "porch_light").get_by_role("button", name="Look into this").click()
    await expect(page.locator("#lines .review .text")).to_contain_text(
        ["ended NOT KNOWN", "Looked at the commands for the porch light.", MARKUP, "proposes"]
    )
    assert "not_known" in model.requests[1]["messages"][-1]["content"]
    await expect(proceed(page)).to_have_count(0)
    await owner.locator("#lines .review").get_by_role("link", name="Details").last.click()
    await expect(owner.locator("#run")).to_contain_text("preset propose · 2 steps")
    await proceed(owner).click()
    await rig.reads("kitchen_light", power="on")
    (run,) = (await rig.get("/api/reviews"))["reviews"]
    kept = (await rig.get(f"/api/reviews/{run['id']}"))["messages"]
    assert kept[:-1] == model.requests[1]["messages"]
    assert kept[-1]["tool_calls"][0]["function"]["name"] == "conclude"


async def test_a_review_of_a_breach_is_stopped_by_its_button(rig, model, visit):
    page = await visit()
    await rig.send("POST", "/api/watches", {"device": "garage", "condition": "open"})
    model.script = [HANG]
    await page.locator("#breaches").get_by_role("button", name="Look into this").click()
    await eventually(lambda: model.requests)
    (run,) = rig.services.gateway.runs.live.values()
    assert str(run.title) == run.about
    assert run.title != verbatim(run.about)  # Dobby's own words, so they can be translated.
    await page.locator("#ai-activity").get_by_role("button", name="Stop").click()
    await expect(lines(page).last).to_contain_text("The review was stopped. Alex stopped it.")
    await expect(page.locator("#ai-activity")).to_be_hidden()
    assert [it["status"] for it in (await rig.get("/api/reviews"))["reviews"]] == ["stopped"]


async def test_a_run_about_something_private_is_closed_to_others_owners_included(idle, model):
    secret = {"name": "zebra pump", "visible_to": ["robin"]}
    rig = await idle.start(model=model.settings("propose"), devices={"fountain": secret})
    model.script = [says("The zebra pump is off.")]
    robin = await rig.mint("robin")
    _, started = await rig.send("POST", "/api/reviews", {"device": "fountain"}, token=robin)
    await eventually(lambda: not rig.services.reviews.under_way)
    assert "zebra" in await rig.get(f"/runs/{started['review']}", token=robin)
    assert (await rig.send("GET", f"/runs/{started['review']}"))[0] == 404
    assert (await rig.send("POST", "/api/reviews", {"device": "fountain"}))[0] == 404
    for path in ("/", "/admin/ai", "/api/reviews", "/api/report"):
        assert "zebra" not in str(await rig.get(path)), path


async def test_many_messages_at_once_cannot_slip_under_a_cap(idle, model):
    rig = await idle.start(model=model.settings(caps={"turns": 3}))
    model.script = [says("La.") for _ in range(8)]
    replies = await asyncio.gather(*(rig.say(f"sing verse {it}") for it in range(8)))
    assert len(model.requests) == 3
    assert sum("cap" in it["reply"] for it in replies) == 1


async def test_a_persons_cap_holds_at_a_shared_screen_too(idle, model):
    rig = await idle.start(
        model=model.settings(caps_each={"turns": 5}),
        people=demo_house()["people"] | {"maya": {"role": "child", "caps": {"turns": 1}}},
    )
    model.script, tablet = [says("La.")] * 2, await rig.mint("tablet")
    await rig.say("sing", token=tablet, headers={"Dobby-Speaker": "maya"})
    await rig.restart(as_written=True)
    assert "cap of 1" in (await rig.say("sing", token=await rig.mint("maya")))["reply"]


async def test_a_press_whose_commit_is_lost_leaves_the_proposal_whole_or_answered(rig, model):
    model.script = [READING]
    await rig.say("make it cosy")
    path = f"/api/proposals/{(await rig.get('/api/proposals'))['proposals'][0]['id']}/proceed"
    rig.database.after_commit_of("Proceed: 2 steps", rig.database.cut)
    assert (await rig.send("POST", path))[0] == 503
    await eventually(lambda: not rig.services.record.trouble)
    await rig.restart()
    assert (await rig.send("POST", path))[0] == 409
    assert rig.link.calls == []
