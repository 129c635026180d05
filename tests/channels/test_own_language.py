"""Two people who read one house in different languages."""

from playwright.async_api import expect
from wyoming.event import Event

from dobby.wording import say, the
from dobby.wording.catalogues import language_for
from tests.channels.test_voice import send, voice  # noqa: F401
from tests.conversation.test_own_language import GERMAN_ROBIN
from tests.rig.model import says
from tests.rig.pages import lines

GERMAN = language_for("de")
TURNING_ON = say("Turning on {device}.", device=the("floor lamp"))


async def test_one_thread_is_read_in_two_languages_and_a_choice_outlives_a_restart(rig, visit):
    alex, robin = await visit(), await visit("robin", width=390)
    await robin.locator("#own summary").click()
    await robin.locator("#language").select_option("de")
    await expect(robin.locator("html")).to_have_attribute("lang", "de")
    await rig.say("schalte floor lamp ein", token=await rig.mint("robin"))
    assert TURNING_ON.render(GERMAN) != str(TURNING_ON)
    for page, reply in ((alex, str(TURNING_ON)), (robin, TURNING_ON.render(GERMAN))):
        await expect(lines(page).nth(0)).to_contain_text("schalte floor lamp ein")
        await expect(lines(page).nth(1)).to_contain_text(reply)
    await rig.stop()
    await rig.start(as_written=True)
    assert rig.services.readings.view("robin").language is GERMAN


async def test_the_phrasebook_page_takes_a_meaning_in_its_readers_language(idle, visit):
    await idle.start(people=GERMAN_ROBIN)
    page = await visit("robin", path="/phrasebook")
    await page.locator("[name=text]").fill("Lesezeit")
    await page.locator("[name=means]").fill("schalte floor lamp ein und schließe garage door")
    await page.locator("[name=means]").press("Enter")
    await expect(page.locator("main")).to_contain_text("Lesezeit")
    assert "Turning on the floor lamp" in str(await idle.say("lesezeit"))


async def test_the_wall_has_a_choice_and_follows_whoever_says_who_they_are(idle, visit):
    await idle.start(people=GERMAN_ROBIN)
    wall = await visit("tablet", path="/wall")
    await wall.locator("#language").select_option("fr")
    await expect(wall.locator("html")).to_have_attribute("lang", "fr")
    await wall.locator("#speaker").select_option("robin")
    await expect(wall.locator("html")).to_have_attribute("lang", "de")
    await expect(wall.locator("#language")).to_have_count(0)


async def test_forms_read_a_decimal_comma(idle, visit):
    rig = await idle.start(language="de")
    page = await visit(path="/admin/edit/devices?id=downstairs")
    await page.locator("[name=range]").fill("62,5–75")
    await page.locator("[name=range]").press("Enter")
    await page.wait_for_url("**/admin*")
    assert rig.services.readings.house.devices["downstairs"].range == (62.5, 75)

    await page.goto(f"{rig.url}/watches/new?device=downstairs")
    above = page.locator("[name='condition.is'] option[value*=above]").first
    await page.locator("[name='condition.is']").select_option(await above.get_attribute("value"))
    await page.locator("[name='condition.number']").fill("2.500,5")
    await expect(page.locator("#preview")).to_contain_text("2500,5")

    await page.goto(f"{rig.url}/schedules/new?device=downstairs")
    await (degrees := page.locator(".number [type=number]").first).clear()
    await degrees.press_sequentially("70,5")
    await expect(degrees).to_have_value("70.5")


async def test_a_voice_uses_its_pipelines_language_and_the_cli_english(idle, voice):  # noqa: F811
    rig = await idle.start(voice=voice | {"may": ["light"]}, people=GERMAN_ROBIN)
    info = await send(voice, Event("describe"))
    assert {"de", "sv"} < set(info.data["handle"][0]["models"][0]["languages"])
    heard = Event("transcript", {"text": "schalte floor lamp ein", "language": "de-DE"})
    assert (await send(voice, heard)).data["text"] == TURNING_ON.render(GERMAN)
    as_robin = {"token": rig.services.access.run_key, "headers": {"Dobby-As": "robin"}}
    assert "Turning on the floor lamp." in await rig.thread(**as_robin)
    assert TURNING_ON.render(GERMAN) in await rig.thread(token=await rig.mint("robin"))


async def test_the_model_is_told_its_speakers_language(idle, model):
    rig = await idle.start(
        model=model.settings("act"), people=GERMAN_ROBIN, encoder={"enabled": False}
    )
    for person in ("alex", "robin"):
        model.script.append(says("Ja."))
        await rig.say("zwitschert es draußen schön?", token=await rig.mint(person))
    assert ["in German" in str(it["messages"]) for it in model.requests] == [False, True]


async def test_a_language_that_is_not_one_is_refused_with_the_choices(rig):
    status, answer = await rig.send("PUT", "/api/language", {"language": "tlh"})
    assert status == 400
    assert "de, de-CH" in answer["error"]


async def test_a_french_owner_reads_an_agents_label_and_every_tab_on_a_phone(idle, visit):
    await idle.start(language="fr")
    page = await visit(width=390)
    await idle.say("lock the front door", token=await idle.mint("robin", agent=True))
    await expect(page.locator(".message .speaker").last).to_have_text("Agent de Robin")
    too_narrow = "tabs => tabs.filter(it => it.scrollWidth > it.clientWidth).map(it => it.text)"
    assert await page.locator("#places > a").evaluate_all(too_narrow) == []
    await page.set_viewport_size({"width": 1024, "height": 700})
    assert await page.locator("#places > a").evaluate_all(too_narrow) == []
