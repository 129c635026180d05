import pytest
from playwright.async_api import expect

from tests.rig.pages import MARKUP, lines, say


async def texts(rig, **options):
    return [it["text"] for it in (await rig.get("/api/facts", **options))["facts"]]


async def test_facts_are_added_edited_and_forgotten_on_their_page(rig, visit):
    await rig.say("Please remember that we sleep at 66.")
    page = await visit(path="/memory")
    await page.get_by_label("A new fact").fill(MARKUP)
    await page.get_by_role("button", name="Remember").click()
    await page.get_by_label("Fact 1", exact=True).fill("we slept at 65 last night")
    await page.keyboard.press("Enter")
    await expect(page.locator(".facts .error")).to_contain_text("sounds like an event")
    await expect(page.get_by_label("Fact 1", exact=True)).to_have_value("we slept at 65 last night")
    await page.get_by_label("Fact 1", exact=True).fill("we sleep at 65")
    await page.get_by_role("button", name="Save fact 1").click()
    await expect(page.get_by_role("alert")).to_have_count(0)
    assert await texts(rig) == ["we sleep at 65", MARKUP]
    await page.get_by_role("button", name="Forget fact 1").click()
    await expect(page.get_by_role("heading", name="1 of 20 facts")).to_be_visible()
    await rig.restart()
    assert await texts(rig) == [MARKUP]
    assert await texts(rig, token=await rig.mint("sam")) == []


async def test_at_the_cap_dobby_asks_what_to_drop(rig, visit):
    for number in range(1, 21):
        await rig.send("POST", "/api/facts", {"text": f"habit {number}"})
    assert (await rig.send("POST", "/api/facts", {"text": "one too many"}))[0] == 409
    page = await visit()
    await say(page, "remember we sleep at 66")
    await expect(lines(page).last).to_contain_text("Which should I drop for it?")
    await page.get_by_role("button", name="Drop 7").click()
    await expect(lines(page).last).to_have_text(
        "I have forgotten “habit 7”. I'll remember: “we sleep at 66”."
    )
    await rig.say("remember we wake at six")
    await rig.say("1")
    await rig.say("remember we have a cat")
    await rig.say("never mind")
    kept = await texts(rig)
    assert (len(kept), kept[0], kept[-2:]) == (20, "habit 2", ["we sleep at 66", "we wake at six"])


@pytest.mark.parametrize(
    "who",
    [{"person": "maya"}, {"person": "alex", "agent": True}, {"person": "alex", "read_only": True}],
)
async def test_only_an_adult_changes_a_fact_by_hand(rig, who):
    _, made = await rig.send("POST", "/api/facts", {"text": "we sleep at 66"})
    token, path = await rig.mint(**who), f"/api/facts/{made['id']}"
    for method, where in (("POST", "/api/facts"), ("PUT", path), ("DELETE", path)):
        assert (await rig.send(method, where, {"text": "other"}, token=token))[0] == 403
    assert await texts(rig) == ["we sleep at 66"]


async def test_what_stays_true_is_kept_and_what_happened_is_not(rig):
    habits = [
        "the garage is always closed at 10",
        "bins go out on the last Friday of the month",
        "we like the hall warm in the morning",
    ]
    events = [
        "the garage opened at 9:15",
        "the plumber comes tomorrow",
        "the door was left open",
        "we had guests last weekend",
    ]
    for text in (*habits, *events, "x" * 141, "to buy milk"):
        await rig.say(f"remember {text}")
    assert await texts(rig) == habits
    assert "Saved the kitchen" in (await rig.say("remember the kitchen as cooking"))["reply"]


async def test_other_sentences_neither_store_nor_drop_a_fact(rig):
    await rig.reload(devices={"fountain": {"visible_to": ["alex"]}})
    await rig.say("remember Robin loves bass")
    for text in (
        "drop the bass",
        "can you remember when the garage last opened?",
        "don't forget the porch light",
        "forget it",
    ):
        await rig.say(text)
    assert (await rig.send("POST", "/api/facts", {"text": " " * 300 + "the fountain leaks"}))[
        0
    ] == 422
    assert await texts(rig) == ["Robin loves bass"]


async def test_what_one_person_says_of_themselves_is_kept_once(rig):
    for token in (rig.token, rig.token, await rig.mint("robin")):
        await rig.say("remember that I like it at 66", token=token)
    assert await texts(rig) == ["I like it at 66"] * 2
