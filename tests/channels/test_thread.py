import asyncio
import json
from datetime import time, timedelta

import pytest
from playwright.async_api import expect

from dobby.services.help import first_sentences
from dobby.wording import from_stored
from tests.rig.pages import card, lines, say


async def question(rig, text, **options):
    await rig.say(text, **options)
    (key, detail), *_ = await rig.rows(
        "SELECT key, detail -> 'answers' FROM thread ORDER BY id DESC"
    )
    return str(key), [str(from_stored(answer)) for answer in json.loads(detail)]


async def test_a_question_has_buttons_for_whoever_was_asked_until_it_is_answered(rig, visit):
    page, other = await visit(), await visit("robin")
    await say(page, "turn on the lamp")
    await expect(lines(other).last).to_contain_text("Which one")
    await expect(other.locator(".answers")).to_have_count(0)
    await page.get_by_role("button", name="The reading lamp").dblclick()
    await expect(card(other, "reading_lamp").locator(".headline")).to_have_text("On")
    await expect(page.locator(".answers")).to_have_count(0)
    assert (await rig.thread()).count("The reading lamp") == 1


@pytest.mark.parametrize(
    ("text", "answer", "reply"),
    [
        ("arm the alarm", "Home", "Arming the alarm in home mode."),
        ("set the heat pump to 70", "Cool", "Setting the heat pump to cool to 70°."),
        ("arm the alarm tomorrow at 11 pm", "Away", "arm the alarm in away mode"),
        ("turn on the main light", "The Main light in the study", "Turning on the Main light."),
    ],
)
async def test_each_kind_of_question_offers_answers_that_complete_it(idle, text, answer, reply):
    rig = await idle.start_whole()
    key, answers = await question(rig, text)
    assert answer in answers
    _, body = await rig.send("POST", "/api/messages", {"text": answer, "answering": key})
    assert reply in body["reply"]


async def test_an_old_button_never_answers_a_newer_question(rig):
    key, _ = await question(rig, "turn on the lamp")
    newer, _ = await question(rig, "turn off the lamp")

    async def press(key):
        return (
            await rig.send("POST", "/api/messages", {"text": "The floor lamp", "answering": key})
        )[0]

    assert await press(key) == 409
    await rig.advance(121)
    assert await press(newer) == 409
    assert rig.link.calls == []


async def test_a_run_of_taps_folds_into_one_and_what_went_wrong_never_does(rig, visit):
    page = await visit()
    for action in ("turn_on", "turn_off", "turn_on"):
        await rig.ends(await rig.tap("kitchen_light", action), "confirmed")
    await rig.ends(await rig.tap("coffee_maker", "turn_on"), "held")
    await rig.try_tap("downstairs", "set_temperature", {"temperature": 99})
    visible = page.locator("#lines .text:visible")
    await expect(visible).to_contain_text(["HELD", "99° is outside"])
    await expect(visible).to_have_count(2)
    await page.get_by_role("button", name="4 taps").click()
    await expect(visible).to_have_text(await rig.thread())


async def test_lines_stand_under_their_days_which_move_on_at_midnight(rig, visit):
    locale = rig.services.readings.locale
    noon = locale.at(locale.date(rig.clock.now()) + timedelta(1), time(12))
    rig.clock.stepped = (noon - rig.clock.now()).total_seconds()
    page = await visit()
    for expected in (
        ["Today"],
        ["Yesterday", "Today"],
        [str(locale.day(noon)), "Yesterday", "Today"],
    ):
        await rig.say("what time is it?")
        await rig.advance(11)
        await expect(page.locator("#lines .day")).to_have_text(expected)
        rig.clock.stepped += 86400


async def test_a_search_finds_an_old_line_and_shows_what_was_around_it(rig, visit):
    await rig.say("the Plumber (Jo) comes on Friday")
    for number in range(30):
        await rig.say(f"filler {number}")
    page = await visit()
    await page.get_by_label("Search the thread").fill("friday (jo)")
    found = page.locator("#found .message")
    await expect(found.locator("mark")).to_have_text(["(Jo)", "Friday"])
    await found.get_by_role("button", name="In context").click()
    await expect(found.nth(1)).to_contain_text("filler 0")
    await page.get_by_label("Search the thread").fill("")
    await expect(lines(page).last).to_be_in_viewport()


async def test_a_new_line_leaves_a_reader_where_they_have_scrolled_to(rig, visit):
    for number in range(15):
        await rig.say(f"filler {number}")
    page = await visit()
    await page.locator("#scroll").press("Home")
    await page.wait_for_function("() => document.getElementById('scroll').scrollTop === 0")
    await rig.say("what time is it?")
    await expect(page.locator("#heard")).to_contain_text("It is")
    await expect(lines(page).first).to_be_in_viewport()


async def test_an_empty_thread_suggests_sentences_and_a_touch_says_one(rig, visit):
    page = await visit()
    await page.get_by_role("button", name="lock the front door").click()
    await expect(card(page, "front_door").locator(".headline")).to_have_text("Locked")
    await expect(page.locator("#examples")).to_be_hidden()


@pytest.mark.parametrize("person", ["alex", "maya", "sam"])
async def test_every_suggested_sentence_works_for_the_person_who_sees_it(idle, person):
    rig = await idle.start(devices={"downstairs": {"range": [55, 67]}})
    token = await rig.mint(person)
    sentences = list(map(str, first_sentences(rig.services.readings.view(person))))
    for sentence in sentences:
        await rig.say(sentence, token=token)
    assert len(sentences) >= 4
    assert (
        await rig.rows(
            """SELECT text FROM thread WHERE detail ->> 'refused' <> 'false' OR detail ? 'answers'
           OR detail ? 'understood'"""
        )
        == []
    )


async def test_of_two_answers_at_once_one_counts_and_sending_it_again_gives_its_reply(rig):
    key, (first, second, _) = await question(rig, "turn on the lamp")

    def press(text):
        body, headers = {"text": text, "answering": key}, {"Idempotency-Key": text}
        return rig.send("POST", "/api/messages", body, headers=headers)

    answers = await asyncio.gather(press(first), press(second))
    assert sorted(status for status, _ in answers) == [200, 409]
    assert [await press(first), await press(second)] == answers
    assert len(await rig.rows("SELECT id FROM intended")) == 1


async def test_a_page_that_is_ahead_of_a_restored_record_starts_again(rig, visit):
    await rig.say("from after the backup")
    page = await visit()
    await rig.stop()
    await rig.sql.execute("TRUNCATE thread RESTART IDENTITY")
    await rig.start()
    await expect(lines(page).filter(has_text="after the backup")).to_have_count(0)


async def test_an_outcome_that_does_not_follow_its_request_says_whose_it_is(rig, visit):
    page = await visit()
    await rig.say("porch light on")
    await rig.done("kitchen light on")
    await rig.world.change("light.porch", is_on=True)
    await expect(page.locator(".outcome")).to_have_count(2)
    await expect(page.locator("[data-for]")).to_have_attribute(
        "data-for", "For: Turning on the porch light."
    )


async def test_a_guess_is_accepted_with_a_button_on_a_phone(rig, visit):
    page = await visit(width=390, height=844)
    await say(page, "get the kitchen light lit")
    await expect(lines(page).last).to_contain_text("Shall I turn on the kitchen light?")
    await expect(first := page.locator(".answers button").first).to_be_in_viewport()
    await first.dblclick()
    await expect(card(page, "kitchen_light").locator(".headline")).to_have_text("On")
    assert sum("Turning on the kitchen light" in line for line in await rig.thread()) == 1
