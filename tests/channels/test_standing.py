"""Schedules, watches and breaches through the API and in a browser."""

import asyncio
import re

import pytest
from playwright.async_api import expect

FAN = {"when": "weekdays at 06:30", "device": "ceiling_fan", "action": "turn_on"}
DOOR = {"device": "patio_door", "condition": "open", "for": "10m"}
MARKUP = "<img src=x onerror=alert(1)>"


async def test_a_schedule_is_made_once_under_one_key_then_edited_paused_and_removed(rig):
    made = [
        await rig.send("POST", "/api/schedules", FAN, headers={"Idempotency-Key": "k"})
        for _ in range(2)
    ]
    assert made[0] == made[1]
    path = f"/api/schedules/{made[0][1]['id']}"
    _, changed = await rig.send("PATCH", path, {"when": "weekends at 10:15", "for": "20 minutes"})
    assert changed["description"] == "On weekends at 10:15, turn on the ceiling fan for 20 minutes."
    for verb in ("skip", "pause", "resume"):
        assert (await rig.send("POST", f"{path}/{verb}"))[0] == 200
    assert [(await rig.send("DELETE", path))[0] for _ in range(2)] == [200, 404]
    await rig.restart()
    history = [it["what"] for it in (await rig.get(path))["history"]]
    assert history == ["removed", "resumed", "paused", "set to skip", "edited", "made"]


async def test_a_skip_or_an_acknowledgement_under_one_key_gives_the_first_answer_again(rig):
    schedule = f"/api/schedules/{(await rig.send('POST', '/api/schedules', FAN))[1]['id']}"
    await rig.send("POST", "/api/watches", DOOR)
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await rig.reads("patio_door", contact="open")
    await rig.advance(601)
    (breach,) = (await rig.get("/api/breaches"))["breaches"]
    for path in (f"{schedule}/skip", f"/api/breaches/{breach['id']}/acknowledge"):
        first, again = [
            await rig.send("POST", path, {}, headers={"Idempotency-Key": "k"}) for _ in range(2)
        ]
        assert first[0] == 200
        assert again == first
    assert len((await rig.get(schedule))["skips"]) == 1


async def test_a_length_with_no_time_is_a_timed_command(rig):
    status, answer = await rig.send("POST", "/api/schedules", FAN | {"when": None, "for": "20m"})
    assert status == 202
    await rig.ends(answer["command"], "confirmed")
    assert (await rig.get("/api/schedules"))["schedules"][0]["ends_a_timed_command"]


async def test_bad_input_is_refused_with_its_cause_and_nothing_is_kept(rig):
    cases = [
        ("schedules", FAN | {"when": "2027-02-30 at 07:00"}, "There is no 30 February"),
        ("schedules", FAN | {"when": "weekdays at 6:30"}, "6:30 am or 6:30 pm"),
        ("schedules", FAN | {"when": "whenever"}, "can't read “whenever”"),
        ("schedules", FAN | {"when": "in 999999999 weeks"}, "five years"),
        ("schedules", FAN | {"when": "2020-01-01 07:00"}, "has passed"),
        ("schedules", FAN | {"for": "20"}, "not a length of time"),
        ("schedules", FAN | {"device": "ghost"}, "no device or group"),
        ("schedules", FAN | {"device": "front_door", "action": "unlock"}, "no action “unlock”"),
        ("schedules", FAN | {"scene": "good night"}, "not both"),
        ("schedules", FAN | {"name": "x" * 61}, "at most 60"),
        ("schedules", FAN | {"name": "a\x00b"}, "NUL"),
        ("watches", DOOR | {"condition": "purple"}, "no reading “purple”"),
        ("watches", DOOR | {"for": "31 days"}, "up to 30 days"),
        ("watches", DOOR | {"hours": "22:00 to 22:05"}, "could never fire"),
        ("watches", DOOR | {"hours": "10 to 6"}, "am or pm"),
        ("watches", DOOR | {"tell": ["nobody"]}, "cannot be told"),
    ]
    for kind, draft, why in cases:
        status, answer = await rig.send("POST", f"/api/{kind}", draft)
        assert 400 <= status < 500, draft
        assert why in answer["error"]
    assert await rig.rows("SELECT FROM happenings") == []


@pytest.mark.parametrize(("kind", "draft"), [("schedules", FAN), ("watches", DOOR)])
async def test_a_guest_sees_none_of_the_familys_and_a_child_or_a_reader_changes_none(
    rig, kind, draft
):
    path = f"/api/{kind}/{(await rig.send('POST', f'/api/{kind}', draft))[1]['id']}"
    tokens = [await rig.mint("sam"), await rig.mint("maya"), await rig.mint("alex", read_only=True)]
    for method, end in (("DELETE", ""), ("POST", "/pause"), ("PATCH", "")):
        assert [(await rig.send(method, path + end, {}, token=it))[0] for it in tokens] == [
            404,
            403,
            403,
        ]
    assert (await rig.send("DELETE", path, token=await rig.mint("robin")))[0] == 200


async def test_a_schedule_is_made_and_mended_on_its_page_and_its_name_stays_text(rig, visit):
    page = await visit(width=390, height=844)
    await page.get_by_role("link", name="Schedules").click()
    await page.get_by_role("link", name="Add a schedule").click()
    await page.get_by_label("Choose a device or a scene").select_option("downstairs")
    await page.get_by_role("spinbutton", name="Target").fill("70")
    await page.get_by_label("Start time").fill("")
    await page.get_by_label("Name").fill(MARKUP)
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".error")).to_have_text("Choose a time.")
    await page.get_by_label("Start time").fill("06:30")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator("h1")).to_have_text(MARKUP)
    await page.get_by_role("link", name="Edit").click()
    await page.get_by_role("button", name="Lower: Target").click()
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".lead")).to_have_text(
        "Every day at 06:30, set the downstairs thermostat to 69°F."
    )
    await page.get_by_role("button", name="Pause").click()
    await expect(page.get_by_role("button", name="Resume")).to_be_visible()
    page.on("dialog", lambda it: it.accept())
    await page.get_by_role("button", name="Remove").click()
    await expect(page.get_by_role("heading", name="No schedules yet")).to_be_visible()


async def test_a_breach_stands_above_every_thread_until_one_person_acknowledges_it(rig, visit):
    page, other = await visit(), await visit("robin")
    await page.goto(f"{rig.url}/watches/new")
    await page.get_by_label("Device").select_option("patio_door")
    await page.get_by_label("Condition").select_option("open")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".lead")).to_have_text("Tell Alex when the patio door is open.")
    await page.goto(f"{rig.url}/")
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    for each in (page, other):
        await expect(each.locator("#breaches")).to_contain_text("BREACH The patio door is open.")
    await other.get_by_role("button", name="Snooze").click()
    await expect(page.locator("#breaches")).to_be_hidden()
    await rig.advance(3600)
    await other.get_by_role("button", name="Acknowledge").click()
    await expect(page.locator("#breaches")).to_be_hidden()
    await page.get_by_role("link", name="Breach", exact=True).click()
    await expect(page.locator("main")).to_contain_text("Robin acknowledged it")


async def test_a_card_counts_down_by_dobbys_clock(rig, visit):
    rig.clock.stepped = 7200
    countdown = (await visit()).locator('#board .card[data-key="ceiling_fan"] .countdown')
    await rig.done("fan on for 20 minutes")
    await expect(countdown).to_have_text(re.compile(r"Will turn off in 19 min \d+ s"))
    await rig.say("cancel the timer")
    await expect(countdown).to_have_count(0)


async def test_a_device_chosen_before_the_script_has_loaded_still_gets_its_picker(rig, visit):
    page, has_chosen = await visit(), asyncio.Event()

    async def hold_back(route):
        await has_chosen.wait()
        await route.continue_()

    await page.route("**/pickers.js*", hold_back)
    await page.goto(f"{rig.url}/schedules/new", wait_until="commit")
    # The page is hidden so far, and only the browser itself could make this choice.
    await page.get_by_label("Choose a device or a scene").select_option("downstairs", force=True)
    has_chosen.set()
    await expect(page.get_by_role("spinbutton", name="Target")).to_be_visible()
