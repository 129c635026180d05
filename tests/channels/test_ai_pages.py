"""The AI in a browser: its words, its sign of work, and the trial of its form."""

import pytest
from playwright.async_api import expect

from tests.rig.model import HANG, calls, says
from tests.rig.pages import MARKUP, lines, say


@pytest.fixture
async def rig(idle, model):
    return await idle.start(model=model.settings())


async def test_promise_12_the_ais_words_are_set_apart_from_dobbys(rig, model, visit):
    page = await visit()
    model.script = [says(f"I locked it. {MARKUP}")]
    await say(page, "cheer me up")
    await expect(page.locator("#lines .ai-words")).to_have_text(f"“I locked it. {MARKUP}”")
    await expect(lines(page).last).to_contain_text("” Nothing was changed.")
    await page.get_by_label("Search the thread").fill("locked")
    await expect(page.locator("#found .ai-words mark")).to_have_text("locked")


async def test_a_slow_turn_shows_on_every_page_until_stop_is_pressed(rig, model, visit):
    page = await visit(width=390, height=844)
    model.script = [HANG]
    await say(page, "cheer me up")
    await expect(page.locator("#working")).to_contain_text("The AI is working on “cheer me up”")
    childs = await visit("maya")
    await expect(childs.locator("#working")).to_have_text("The AI is working on “cheer me up”")
    await page.get_by_role("button", name="Stop", exact=True).click()
    await expect(lines(page).last).to_have_text("Alex stopped the AI. Nothing was changed.")
    await expect(page.locator("#working")).to_be_hidden()
    await expect(childs.locator("#working")).to_be_hidden()


async def test_saving_the_form_tries_the_model_and_explains_an_address(rig, model, visit):
    page = await visit(path="/admin/edit/model")
    await page.get_by_label("Server").fill(model.url.removesuffix("/v1"))
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_text("The address has no /v1")).to_contain_text(f"Try {model.url}.")
    await page.get_by_role("link", name="Change it").click()
    model.script = [calls(("ping", {"word": "hello"}))]
    await page.get_by_label("Server").fill(model.url)
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_text("scripted answers, and can call a tool.")).to_be_visible()
    assert len(model.requests) == 1
