"""The forms for schedules and watches: their pickers, their sentence, and their text fields."""

import html
import re
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

import pytest
from playwright.async_api import expect

from dobby.channels.web.standing.forms import ScheduleForm
from dobby.channels.web.standing.pickers import actions, conditions, steps
from dobby.services.drafts.schedules import ScheduleDraft, steps_from
from dobby.services.drafts.watches import WatchDraft, condition_from
from tests.channels.test_accessibility import judge
from tests.channels.test_forms import DOOR, FAN, Case, made, renaming, walk
from tests.channels.test_wall import set_the_clock
from tests.rig.forms import Page, Visitor
from tests.rig.house import demo_house

WARM = {
    "when": "weekdays at 06:30",
    "steps.device": "downstairs",
    "steps.action": "set_temperature",
    "steps.value": "70°F",
}


async def post(rig, path, fields):
    return await Visitor(rig, rig.token).post(path, fields)


async def descriptions(rig, kind="schedules"):
    return [it["description"] for it in (await rig.get(f"/api/{kind}"))[kind]]


def labels_in(room, targets):
    (labels,) = (labels for heading, labels in targets.items() if str(heading) == room)
    return {key: str(label) for key, label in labels.items()}


async def says(page, sentence):
    """Wait until the form has been drawn for the latest choice, and check its sentence."""
    await expect(page.locator("#pickers:not([data-stale]) #preview")).to_contain_text(sentence)


async def edit(page):
    async with page.expect_navigation():  # The form is there before its script is.
        await page.get_by_role("link", name="Edit").click()


async def save(page):
    async with page.expect_navigation():
        await page.get_by_role("button", name="Save").click()


async def test_all_that_a_picker_offers_reads_back_as_itself_for_every_type(idle):
    rig = await idle.start_whole()
    await rig.reads("heat_pump", temperature=67)
    view, calendar = rig.services.readings.view("alex"), rig.services.standing.calendar
    offers = [(key, it) for key in view.house.devices for it in conditions.offered(key, view)]
    assert ("downstairs", "temperature below {}°F") in [(key, it.key) for key, it in offers]
    for key, option in offers:
        picked = conditions.condition_of(
            {"is": option.key, "number": "-2.5", "upper": "4"}, conditions.offered(key, view)
        )
        numbers = dict(zip(("number", "upper")[: option.key.count("{}")], (-2.5, 4), strict=False))
        assert picked == replace(option.condition, **numbers), option.key
        typed = WatchDraft(device=key, condition=option.key.format("-2.5", "4"))
        assert condition_from(typed, view, calendar) == picked, option.key

    rows = [
        {
            "id": "0",
            "device": key,
            "action": option.key,
            "values": {it.argument: it.usual or "jam" for it in option.inputs},
        }
        for key in (*view.house.devices, *view.house.groups)
        for option in actions.offered(key, view)
    ]
    assert {"secure", "set_range", "set_colour"} <= {it["action"] for it in rows}
    for row in rows:
        commands = steps_from(ScheduleDraft(**steps.in_draft([row], view)), view)
        assert steps.show(commands, None, view) == [row]


async def test_the_text_fields_still_work_and_take_the_words_that_dobby_shows(rig):
    cold = {"device": "downstairs", "condition": "temperature below 62°F", "tell": "alex"}
    assert (await post(rig, "/watches/new", cold | {"hours": "22:00 to 06:00"})).status == 303
    assert await descriptions(rig, "watches") == [
        "Tell Alex when the downstairs thermostat temperature is below 62°F"
        " between 22:00 and 06:00."
    ]
    assert (await post(rig, "/schedules/new", WARM | {"for": "2 hours"})).status == 303
    assert await descriptions(rig) == [
        "On weekdays at 06:30, set the downstairs thermostat to 70°F for 2 hours."
    ]
    (schedule,) = (await rig.get("/api/schedules"))["schedules"]
    path = f"/schedules/{schedule['id']}"
    assert (await post(rig, f"{path}/edit", WARM | {"steps.value": "21 °C"})).status == 303
    assert await descriptions(rig) == [
        "On weekdays at 06:30, set the downstairs thermostat to 21°C."
    ]
    assert (await post(rig, f"{path}/pause", {"until": "2 weeks"})).status == 303
    (paused,) = rig.services.schedules.store.live.values()
    assert round((paused.until - rig.clock.now()).total_seconds() / 3600) == 14 * 24


async def test_a_mistake_is_told_in_plain_words_beside_its_picker(rig):
    picked = {"when.repeat": "weekly", "when.days": "0", "when.mark": "at", "when.time": "07:00"}
    warm = {key: it for key, it in WARM.items() if key != "when"} | picked
    cases = [
        (WARM | {"steps.value": "warm"}, "steps", "Target: Write a plain number"),
        (WARM | {"steps.value": "70°F, unit: C"}, "steps", "Target: Write a plain number"),
        (WARM | {"steps.value": ""}, "steps", "Fill in “Target”."),
        (WARM | {"steps.value": "70, bound: top"}, "steps", "cannot take that value"),
        (WARM | {"scene": "good night"}, "steps", "A scene runs by itself"),
        (WARM | {"when": "weekdays at 6:30"}, "when", "Is that 6:30 am or 6:30 pm?"),
        (WARM | {"name": "x" * 201}, "name", "Use at most 200 characters."),
        (warm | {"when.days": "9"}, "when", "Choose at least one day."),
        (warm | {"when.time": ""}, "when", "Choose a time."),
        (warm | {"when.repeat": "once", "when.day": "2027-02-30"}, "when", "Choose a day."),
        (warm | {"when.repeat": "now"}, "when", "give it an end"),
        (warm | {"for.how": "after"}, "for", "Fill in how long it lasts."),
        (warm | {"for.how": "after", "for.amount": "nan"}, "for", "Write a number"),
        (warm | {"for.how": "at", "for.time": "25:00"}, "for", "Choose a time."),
    ]
    for fields, picker, sentence in cases:
        answer = await post(rig, "/schedules/new", fields)
        status, page = answer.status, html.unescape(answer.text)
        beside = re.search(f'id="{picker}-error">(.*?)<', page)
        assert (status, bool(beside and sentence in beside[1])) == (422, True), (fields, beside)
    assert await descriptions(rig) == []


@pytest.mark.own_port
async def test_a_child_who_has_named_herself_on_the_wall_cannot_schedule_past_her_range(rig, visit):
    set_the_clock(rig, 12)  # At night the wall is dimmed.
    page = await visit("tablet", path="/wall")
    await page.get_by_label("Who is speaking").select_option("maya")
    await page.get_by_role("link", name="Downstairs thermostat").click()
    await page.get_by_role("link", name="Add a schedule").click()
    await page.get_by_role("spinbutton", name="Target 66 to 72°F").fill("74")
    await says(page, "WOULD BE REFUSED")
    await save(page)
    in_words = await rig.say(
        "every day at 7 am set downstairs to 74",
        token=await rig.mint("tablet"),
        headers={"Dobby-Speaker": "maya"},
    )
    await expect(page.locator("#problem")).to_have_text(in_words["reply"])
    assert "72°" in in_words["reply"]
    assert await descriptions(rig) == []

    await page.get_by_label("Who is speaking").select_option("")
    await says(page, "Every day at 07:00, set the downstairs thermostat to 74°F.")
    await page.get_by_label("Who is speaking").select_option("maya")
    await says(page, "WOULD BE REFUSED")
    await page.get_by_role("button", name="Lower: Target").click()
    await says(page, "to 72°F.")
    await save(page)
    await expect(page.locator("#item")).to_contain_text("By Maya (Kitchen tablet)")


async def test_a_schedule_is_picked_and_what_the_sentence_said_is_what_is_saved(rig, visit):
    page, faults = await visit(width=390, height=844, path="/schedules/new"), []
    await says(page, "Choose a device, a group or a scene.")
    await page.get_by_label("Choose a device or a scene").select_option("ceiling_fan")
    await page.get_by_label("Add another device").select_option("reading_corner")
    await page.get_by_label("Action").nth(1).select_option(label="Set its brightness")
    await page.get_by_role("slider").fill("35")
    await says(page, "35%")
    await page.get_by_role("button", name="Remove this step").first.click()
    for day in ("Saturday", "Sunday"):
        await page.get_by_label(day).uncheck()
    await page.get_by_label("Start by the clock or the sun").select_option("sunset")
    await page.get_by_label("Start before or after the sun").select_option(
        label="30 minutes before"
    )
    await page.get_by_role("radio", name="At a time").check()
    await page.get_by_label("End time").fill("23:15")
    sentence = "On weekdays 30 minutes before sunset, set the reading corner to 35% until 23:15."
    await says(page, sentence)
    await judge(page, faults)
    assert (faults, await descriptions(rig)) == ([], [])
    await save(page)
    assert await descriptions(rig) == [sentence]

    await page.get_by_label("Pause for how long").select_option(label="Until a day…")
    await page.get_by_role("button", name="Pause").click()
    await expect(page.locator(".error")).to_have_text("Choose a day.")
    await page.get_by_label("The day it runs again").fill("2020-01-01")  # Left behind, unseen.
    await page.get_by_label("Pause for how long").select_option(label="For 2 weeks")
    await page.get_by_role("button", name="Pause").click()
    await expect(page.locator("#item")).to_contain_text("Paused until")

    await edit(page)
    await says(page, sentence)
    await page.get_by_role("radio", name="After").check()
    await page.get_by_label("How long").fill("90")
    await save(page)
    assert await descriptions(rig) == [sentence.replace("until 23:15", "for 1 hour 30 minutes")]


async def test_a_start_and_its_end_are_one_row_and_one_form(rig, visit):
    maya = await rig.mint("maya")
    await rig.say("every day set downstairs to 70 at 7 am and to 66 at 10 pm", token=maya)
    page, faults = await visit("maya", path="/schedules"), []
    await page.locator(".rows li").click()  # This fails if there are two.
    await edit(page)
    await expect(page.get_by_label("End time")).to_have_value("22:00")
    at_the_end = page.get_by_role("group", name="At the end")
    await at_the_end.get_by_role("spinbutton").fill("60")
    await says(page, "WOULD BE REFUSED 60° is outside your range")
    await judge(page, faults)
    await at_the_end.get_by_role("spinbutton").fill("67")
    await page.get_by_label("Monday").uncheck()
    await save(page)
    start = "Every day except Monday at 07:00, set the downstairs thermostat to 70°F"
    assert await descriptions(rig) == [
        f"{start}, then set the downstairs thermostat to 67°F at 22:00."
    ]
    await edit(page)
    await at_the_end.get_by_role("button", name="Remove this step").click()
    await says(page, f"{start} until 22:00.")
    await page.get_by_role("radio", name="No end").check()
    await save(page)
    assert (faults, await descriptions(rig)) == ([], [f"{start}."])


async def test_the_steps_at_the_end_follow_the_starts_device(rig, visit):
    page = await visit(path="/schedules/new?device=floor_lamp")
    start, end = (page.get_by_role("group", name=it) for it in ("Do this", "At the end"))
    await page.get_by_role("radio", name="At a time").check()
    await end.get_by_label("Do something else").select_option("floor_lamp")
    await end.get_by_label("Action").select_option("set_brightness")
    await end.get_by_role("spinbutton").fill("10")
    for lamp in ("reading_lamp", "floor_lamp"):
        name = lamp.replace("_", " ")
        await start.get_by_label("Device", exact=True).select_option(lamp)
        await says(page, f"turn on the {name}, then set the {name} to 10% at 23:00.")
        await expect(end.get_by_label("Device", exact=True)).to_have_value(lamp)
    await start.get_by_label("Device", exact=True).select_option("ceiling_fan")
    await says(page, "turn on the ceiling fan until 23:00.")  # A fan has no brightness.
    await expect(end.get_by_label("Do something else")).to_have_value("")
    await save(page)
    assert await descriptions(rig) == ["Every day at 07:00, turn on the ceiling fan until 23:00."]


async def test_an_open_form_says_so_when_its_schedule_has_been_removed(rig, visit):
    path = await made(rig, "schedules", FAN)
    page = await visit(path=f"{path}/edit")
    await rig.send("DELETE", f"/api{path}")
    await page.get_by_label("Start time").fill("08:15")
    await says(page, "That schedule has ended or been removed.")


async def test_devices_of_one_name_in_one_room_are_told_apart(idle):
    twins = {
        "study": {"type": "light", "entity": "light.study", "name": "Desk", "room": "den"},
        "meter": {"type": "power", "entity": "sensor.house_power", "name": "Desk", "room": "den"},
        "pump": {"type": "light", "entity": "light.pump", "name": "Pond", "room": "den"},
        "spot": {"type": "light", "entity": "light.spot", "name": "Pond", "room": "den"},
    }
    view = (await idle.start(devices=twins)).services.readings.view("alex")
    ponds = {"pump": "Pond (light.pump)", "spot": "Pond (light.spot)"}
    assert labels_in("Den", steps.targets(view)) == {"study": "Desk", **ponds}
    desks = {"study": "Desk (light)", "meter": f"Desk ({view.house.devices['meter'].kind.label})"}
    assert labels_in("Den", conditions.targets(view)) == desks | ponds


async def test_stored_times_read_back_from_their_pickers_and_the_sentence_sends_nothing(rig):
    fan = {"device": "ceiling_fan", "action": "turn_on"}
    later = rig.services.standing.calendar.today + timedelta(3)
    view, calendar = rig.services.readings.view("alex"), rig.services.standing.calendar
    schedules = rig.services.schedules
    for draft in (
        fan | {"when": "weekends 7 minutes after sunrise", "until": "sunset"},
        fan | {"when": "tomorrow at 23:00", "until": "01:30"},
        fan | {"when": "tomorrow at 09:00", "until": f"{later} at 10:00"},
        {"scene": "good night", "when": "mon and thu at 00:00"},
        {"when": "weekdays by 08:00", "for": "90 seconds", "device": "downstairs"}
        | {"action": "set_temperature", "arguments": {"temperature": 70}},
    ):
        status, schedule = await rig.send("POST", "/api/schedules", draft)
        assert status == 201, schedule
        old = schedules.store.live[UUID(schedule["id"])]
        form = ScheduleForm(view, calendar, old)
        blank = ScheduleForm(view, calendar, None)
        blank.values = form.shown
        assert schedules.settled(blank.wanted().task) == old.task, draft

    now = "steps.device=ceiling_fan&steps.action=turn_on&steps.value=&for=20m"
    status, drawn = await rig.send("GET", f"/schedules/new/preview?{now}")
    assert (status, "Now, turn on the ceiling fan for 20 minutes." in drawn) == (200, True)
    assert (len(await descriptions(rig)), await rig.rows("SELECT FROM intended")) == (5, [])


async def test_an_edit_keeps_what_the_pickers_have_no_input_for_and_anothers_change(rig):
    given = [
        {"device": "downstairs", "action": "set_temperature"}
        | {"arguments": {"temperature": 20, "unit": "C", "bound": "low"}},
        {"device": "floor_lamp", "action": "set_brightness", "arguments": {"change": -10}},
    ]
    _, schedule = await rig.send(
        "POST", "/api/schedules", {"when": "daily at 06:30", "steps": given}
    )
    path, visitor = f"/schedules/{schedule['id']}", Visitor(rig, rig.token)
    form = (await visitor.open(f"{path}/edit")).form(f"{path}/edit")
    await rig.send("PATCH", f"/api{path}", {"when": "weekends at 09:00"})
    answer = await visitor.post(f"{path}/edit", form.filled({"steps.0.temperature": "21"}))
    assert answer.status == 409
    assert "On weekends at 09:00, heat the downstairs thermostat to 21°C" in answer.text
    assert "bound" not in re.sub(r"<[^>]*>", "", answer.text)

    again = Page(f"{path}/edit", answer.text).form(f"{path}/edit")
    assert (await visitor.post(f"{path}/edit", again.fields)).status == 303
    given[0]["arguments"]["temperature"] = 21
    saved = await rig.get(f"/api{path}")
    assert (saved["steps"], saved["description"][:20]) == (given, "On weekends at 09:00")


async def test_without_scripts_nothing_is_saved_that_was_not_shown(rig):
    visitor, path = Visitor(rig, rig.token), "/schedules/new"
    answer = await visitor.submit(path, **{"steps.0.device": "floor_lamp"})
    assert (answer.status, await descriptions(rig)) == (422, [])
    assert (await visitor.post(path, Page(path, answer.text).form(path).fields)).status == 303
    assert await descriptions(rig) == ["Every day at 07:00, turn on the floor lamp."]


async def test_a_watch_is_picked_from_what_its_device_reports(rig, visit):
    page = await visit(path="/watches/new")
    await page.get_by_label("Device").select_option("front_door")
    await says(page, "Tell Alex when the front door is unlocked.")
    await page.get_by_label("Device").select_option("robin")
    await says(page, "It is plain news")
    await page.get_by_label("Device").select_option("downstairs")
    await page.get_by_label("Condition").select_option(label="Temperature below…")
    await says(page, "Fill in the number.")
    await page.get_by_label("Number").fill("62")
    await page.get_by_label("How long").fill("9")
    await page.get_by_label("Unit of time").select_option("hours")
    await page.get_by_role("radio", name="Some hours").check()
    await says(page, "WOULD BE REFUSED 9 hours does not fit between 22:00 and 06:00")
    await page.get_by_label("Unit of time").select_option("minutes")
    await page.get_by_label("Sunday").uncheck()
    sentence = (
        "Tell Alex when the downstairs thermostat temperature has been below 62°F for 9 minutes"
        " between 22:00 and 06:00 every day except Sunday."
    )
    await says(page, sentence)
    await save(page)
    assert await descriptions(rig, "watches") == [sentence]
    await edit(page)
    await page.get_by_label("Number").fill("60.5")
    await save(page)
    assert await descriptions(rig, "watches") == [sentence.replace("62", "60.5")]


async def test_the_pickers_name_their_speaker_act_once_and_lose_nothing(idle):
    people = demo_house()["people"]
    people["tablet"]["role"] = "adult"
    rig, wrong = await idle.start(people=people), {"name": "x" * 201}
    for kind, draft, picked in (
        ("schedules", FAN, {"when.time": "08:15", "for.how": "at"}),
        ("watches", DOOR, {"for.amount": "5", "hours.how": "between"}),
    ):
        path = await made(rig, kind, draft)
        await walk(rig, Case(f"{path}/edit", "", picked, wrong, renaming(rig, path)))
        await walk(rig, Case(path, f"{path}/pause", {"until.how": "1 day"}, {}, _later(rig, path)))


def _later(rig, path):
    return lambda: rig.send("PATCH", f"/api{path}", {"name": "Renamed again"})


async def test_a_running_timer_is_extended_on_its_form(rig):
    await rig.done("fan on for 20 minutes")
    (before,) = rig.services.schedules.store.live.values()
    longer = {"for.how": "after", "for.amount": "10"}
    answer = await Visitor(rig, rig.token).submit(f"/schedules/{before.id}/edit", **longer)
    (after,) = rig.services.schedules.store.live.values()
    assert (answer.status, after.task.steps) == (303, before.task.steps)
    assert after.task.timing.once - before.task.timing.once == timedelta(minutes=10)
