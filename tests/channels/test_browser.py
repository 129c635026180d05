import re

import pytest
from playwright.async_api import expect

from tests.rig.house import eventually
from tests.rig.pages import MARKUP, card, lines, say


async def test_a_sentence_moves_the_card_in_every_browser_and_opens_into_three_records(rig, visit):
    page, other = await visit(), await visit("robin")
    await say(page, "set downstairs to 72")
    for each in (page, other):
        await expect(lines(each).nth(1)).to_contain_text(
            "Setting the downstairs thermostat to 72°."
        )
        await expect(card(each, "downstairs")).to_contain_text("Set to 72°")
        await expect(lines(each)).to_have_count(3)
    await page.locator("#lines").get_by_role("link", name="Details").click()
    await expect(page.locator(".truths h2")).to_have_text(["Intended", "Accepted", "Observed"])
    await expect(page.locator(".truths time")).to_have_text(
        [re.compile(r"[\d:]{8}\.\d{3} C[SD]T")] * 3
    )


async def test_a_request_stands_beside_the_state_and_not_known_stays_until_dismissed(rig, visit):
    porch = card(await visit(), "porch_light")
    await porch.get_by_role("button", name="Turn on").click()
    await expect(porch.locator(".pending")).to_have_text("Asked On")
    await expect(porch.locator(".headline")).to_have_text("Off")
    await rig.advance(61)
    await expect(porch).to_contain_text("NOT KNOWN")
    await porch.get_by_role("button", name="Dismiss").click()
    await expect(porch).not_to_contain_text("NOT KNOWN")
    assert await rig.rows("SELECT channel FROM intended") == [("card",)]


async def test_a_hands_only_refusal_shows_a_card_that_works(rig, visit):
    page = await visit()
    await say(page, "space heater on")
    await page.locator("#lines .card").get_by_role("button", name="Turn on").click()
    await expect(page.locator("#lines .card .headline")).to_have_text("On")


async def test_a_dropped_connection_and_a_reload_lose_and_repeat_nothing(rig, visit):
    page, port = await visit(), rig.port
    await say(page, "first")
    await expect(lines(page)).to_have_count(2)
    await rig.stop()
    await expect(page.get_by_role("status").first).to_contain_text("lost Dobby")
    await say(page, "typed in the dark")
    await expect(page.get_by_label("Message")).to_have_value("typed in the dark")

    rig.port = 0
    await rig.start()
    for number in range(30):
        await rig.say(f"missed {number}")
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    rig.port = port
    await rig.restart()
    await expect(card(page, "patio_door")).to_contain_text("Open")
    await expect(lines(page)).to_have_text(await rig.thread())

    await page.reload()
    await expect(page.get_by_label("Message")).to_have_value("typed in the dark")
    await page.locator("#scroll").press("Home")
    await expect(lines(page)).to_have_text(await rig.thread())


async def test_a_message_whose_answer_was_lost_is_not_repeated_by_sending_it_again(rig, visit):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    page = await visit()
    await page.route("**/api/messages", lose_the_answer, times=1)
    await say(page, "kitchen light on")
    await expect(page.get_by_role("alert")).to_contain_text("did not answer")
    async with page.expect_response("**/api/messages"):
        await page.keyboard.press("Enter")
    await eventually(lambda: rig.link.calls)
    assert (await rig.thread()).count("kitchen light on") == len(rig.link.calls) == 1


async def test_markup_in_messages_and_names_stays_text_on_every_page(idle, visit):
    people = {"alex": {"role": "owner", "name": MARKUP}}
    devices = {
        "fountain": {"name": MARKUP, "room": MARKUP, "aliases": [f'">{MARKUP}']},
        "robin": None,
    }
    rig = await idle.start(name=MARKUP, people=people, devices=devices)
    page = await visit()
    await say(page, MARKUP)
    await say(page, f"add {MARKUP} to the shopping list")
    await expect(card(page, "shopping_list")).to_contain_text(MARKUP)
    await card(page, "fountain").get_by_role("button", name="Turn off").click()
    await expect(page.locator("#lines .tap")).to_contain_text(MARKUP)
    await page.get_by_label("Search the thread").fill("<img")
    await expect(page.locator("#found mark").first).to_have_text("<img")
    await expect(page.locator("img")).to_have_count(0)
    ((command,),) = await rig.rows("SELECT id FROM intended WHERE device = 'fountain'")
    paths = ["/", "/wall", "/record", "/devices/fountain", "/devices/shopping_list", "/admin"]
    for path in (*paths, f"/commands/{command}", "/watches/new"):
        await page.goto(rig.url + path)
        await expect(page.locator("main")).to_contain_text(MARKUP)
        await expect(page.locator("img")).to_have_count(0)


async def test_on_a_phone_the_board_and_the_composer_fit_and_the_thread_rises_for_an_answer(
    rig, visit
):
    page = await visit(width=360, height=700)
    await expect(page.get_by_label("Message")).to_be_in_viewport(ratio=1)
    await expect(card(page, "downstairs")).to_be_in_viewport(ratio=1)
    assert await page.evaluate("board.scrollWidth <= 360 && document.body.scrollWidth <= 360")
    await say(page, "turn on the lamp")
    await expect(page.get_by_role("button", name="The floor lamp")).to_be_in_viewport(ratio=0.9)


@pytest.mark.own_port
async def test_signing_out_shuts_out_the_other_tabs_too(rig, visit):
    page = await visit()
    other = await page.context.new_page()
    async with other.expect_websocket():
        await other.goto(rig.url)
    await page.locator("#own summary").click()
    await page.get_by_role("button", name="Sign out").click()
    await other.get_by_label("Short code").fill((await rig.invite("robin")).code)
    await other.keyboard.press("Enter")
    await expect(other.locator("#own summary")).to_contain_text("Robin")
