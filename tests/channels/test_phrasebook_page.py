"""The Phrasebook page and its routes, and phrases in the record."""

import json

from playwright.async_api import expect

from tests.rig.pages import MARKUP


async def texts(rig, **options):
    return [it["text"] for it in (await rig.get("/api/phrases", **options))["phrases"]]


async def test_a_missed_sentence_is_taught_from_the_report_then_edited_and_forgotten(rig, visit):
    await rig.say("kinoabend")
    await rig.say("weekly report")
    page = await visit()
    await page.get_by_role("link", name="Teach Dobby these").click()
    await page.get_by_role("link", name="Teach “kinoabend”").click()
    await expect(page.get_by_label("When I say")).to_have_value("kinoabend")
    await page.get_by_label("Do this").fill("turn on the floor lamp in ten minutes")
    await page.get_by_role("button", name="Teach").click()
    await expect(page.locator(".phrases")).to_contain_text("Turn on the floor lamp (in 10 minutes)")
    await page.locator(".phrases summary").click()
    await page.locator(".phrases").get_by_label("When I say").fill(MARKUP)
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".phrases b")).to_have_text(MARKUP)
    await page.locator(".phrases summary").click()
    await page.get_by_role("button", name="Forget", exact=True).click()
    await expect(page.get_by_role("heading", name="0 phrases")).to_be_visible()


async def test_a_phrase_outlives_a_restart_and_not_a_redaction(rig):
    await rig.say("when I say xyzzy 4711, turn on the lights in here for an hour")
    await rig.say("list my phrases")
    await rig.restart()
    assert await texts(rig) == ["xyzzy 4711"]
    assert await texts(rig, token=await rig.mint("sam")) == []
    ((line,),) = await rig.rows("SELECT min(id) FROM thread WHERE text LIKE 'when I say%'")
    assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    kept = await rig.rows("SELECT body ->> 'text' FROM phrases UNION SELECT t::text FROM thread t")
    assert "xyzzy" not in json.dumps(kept)
    assert await texts(rig) == []


async def test_the_report_offers_a_guess_that_was_not_taken_and_nothing_that_is_taught(rig):
    for text in (
        *("ясно темно", "when I say ясно темно, turn on the fan"),
        *("turn on the flor lampp", "no"),
        *("turn on the cofee makr", "yes"),
    ):
        await rig.say(text)
    assert await rig.services.reports.not_understood("alex") == ["turn on the flor lampp"]
    report, _ = await rig.services.reports.last_week("alex")
    assert list(report.sentences) == ["turn on the flor lampp"]
