"""Pages, their scripts and the live feed, in a language other than English."""

import json
from gettext import NullTranslations

import pytest
from playwright.async_api import expect

from dobby.wording import Language
from tests.rig.pages import card, every_page, lines
from tests.rig.pseudo_language import escaped_english, pseudo_language

NOT_DOBBYS = "Chrome | Linux x | ABCD | CST | CDT | Utility room"  # Names, and a sample code.
# All that can be read or heard, hidden or not. Code and what a field holds are not Dobby's words.
READABLE = """() => {
    const found = [], texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const within = texts.currentNode.parentElement;
        if (!within.closest("script, style, code, pre, textarea, [translate=no]"))
            found.push(texts.currentNode.data);
    }
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt", "label"])
        for (const it of document.querySelectorAll(`[${name}]:not([translate=no])`))
            found.push(it.getAttribute(name));
    return found.join(" | ");
}"""


class Marked(NullTranslations):
    """A catalogue that puts guillemets around each of its sentences."""

    def gettext(self, message):
        return f"«{message}»"

    def pgettext(self, context, message):
        return f"«{message}»"

    def ngettext(self, msgid1, msgid2, n):
        return f"«{msgid1 if n == 1 else msgid2}»"


@pytest.fixture
async def page(rig, visit):
    rig.services.readings.language = Language("fr", Marked())
    return await visit()


async def test_a_page_and_its_scripts_speak_the_readers_language(page):
    await expect(page.locator("html")).to_have_attribute("lang", "fr")
    await expect(page.locator("#thread h2")).to_have_text("«Thread»")
    await page.locator("#filter").fill("ceiling fan")
    await expect(page.locator("#filtered")).to_have_text("«1 device»")
    await page.locator("#filter").fill("zebra")
    await expect(page.locator("#filtered")).to_have_text("«No device fits that.»")


async def test_the_feed_sends_cards_and_lines_in_the_readers_language(rig, page):
    await rig.say("set downstairs to 72")
    await expect(lines(page).last.locator(".mark")).to_have_text("«Confirmed»")
    await expect(card(page, "downstairs").locator(".dial small").first).to_contain_text("«")


async def test_a_reading_is_marked_as_old_in_the_readers_language(rig, page):
    await rig.stop()
    await expect(page.locator("#trouble")).to_contain_text("«This page has lost Dobby.")
    headline = card(page, "downstairs").locator(".headline")
    before = await headline.evaluate("it => getComputedStyle(it, '::before').content")
    assert before == '"«Was:» "'


async def test_the_export_stays_in_english(rig, page):
    await rig.say("set downstairs to 72")
    export = await (await page.request.get(f"{rig.url}/record.csv")).text()
    assert "Set the downstairs thermostat to 72" in export
    assert "«" not in export


async def test_no_page_has_text_that_escapes_the_catalogue(eventful, visit, encoder):
    rig = eventful
    rig.services.readings.language = pseudo_language()  # First, or an open page would reload.
    paths = await every_page(rig)  # It adds to what the household has typed.
    page = await visit()
    browser = await page.evaluate("navigator.userAgent")
    typed = await rig.rows("SELECT text FROM thread WHERE kind = 'message'")
    states = await rig.world.request("GET", "/api/states")
    theirs = [(it["entity_id"], it["state"], *it["attributes"].values()) for it in states]
    known = (
        f"{NOT_DOBBYS} | {typed} | {theirs} | {browser}"
        f" | {encoder.folder} | {await rig.text_that_is_not_dobbys()}"
    )
    escaped = {}
    for path in ("/", *paths):
        await page.goto(rig.url + path)
        if english := escaped_english(await page.evaluate(READABLE), known):
            escaped[path] = sorted(set(english))
    assert not escaped, json.dumps(escaped, ensure_ascii=False)
