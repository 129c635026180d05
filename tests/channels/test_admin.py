"""The admin form, in a real browser."""

import pytest
from playwright.async_api import expect

from dobby.host.folders import shipped
from dobby.record import credentials
from tests.rig.forms import Page, Visitor
from tests.rig.house import eventually


@pytest.fixture
async def rig(idle):
    """On the demo's own file, with its comments."""
    idle.path.write_text(
        shipped("house.yaml").read_text().replace("http://localhost:8123", idle.link.url)
    )
    return await idle.start(as_written=True)


@pytest.fixture
async def page(rig, visit):
    page = await visit()
    await page.get_by_role("link", name="Admin").click()
    return page


async def save(page):
    await page.get_by_role("button", name="Save").click()


async def test_a_limit_is_changed_in_place_and_holds_at_once(rig, page):
    before = rig.path.read_text()
    await page.get_by_role("link", name="Downstairs thermostat").click()
    await expect(page.locator("[data-field=range]")).to_contain_text("Applies now.")
    await page.get_by_label("Range").fill("62-70")
    await save(page)
    await expect(page.get_by_role("status")).to_have_text("Saved to the house file.")
    assert rig.path.read_text() == before.replace("[60, 78]", "62-70")
    assert (await rig.try_tap("downstairs", "set_temperature", {"temperature": 72}))[0] == 422


async def test_a_bad_edit_is_refused_beside_its_field_and_nothing_typed_is_lost(rig, page):
    before = rig.path.read_bytes(), rig.services.readings.house
    await page.get_by_role("link", name="Downstairs thermostat").click()
    await page.get_by_label("Other names").fill("<b>boiler</b>")
    await page.get_by_label("Range").fill("80 to 60")
    await save(page)
    await expect(page.locator("[data-field=range] .error")).to_contain_text("lowest comes first")
    await expect(page.get_by_label("Range")).to_be_focused()
    await expect(page.get_by_label("Other names")).to_have_value("<b>boiler</b>")
    assert (rig.path.read_bytes(), rig.services.readings.house) == before


async def test_an_edit_made_meanwhile_is_not_overwritten(rig, page):
    await page.get_by_role("link", name="Downstairs thermostat").click()
    await page.get_by_label("Other names").fill("boiler")
    rig.path.write_text(theirs := rig.path.read_text().replace("[60, 78]", "[61, 77]"))
    await save(page)
    await expect(page.get_by_role("alert")).to_contain_text("changed meanwhile")
    assert rig.path.read_text() == theirs
    await save(page)
    await expect(page.get_by_text("Saved to the house file.")).to_be_visible()
    device = rig.services.readings.house.devices["downstairs"]
    assert (device.range, device.aliases) == ((61, 77), ("boiler",))


async def test_a_guest_is_added_invited_and_revoked(rig, page, browser):
    await page.get_by_role("link", name="Add a person").click()
    await page.get_by_label("Name", exact=True).fill("Aunt Bea")
    await page.get_by_label("Role").select_option("guest")
    await page.get_by_role("checkbox", name="Bedroom").check()
    await save(page)
    await page.get_by_role("link", name="Sign-ins").click()
    await page.get_by_role("button", name="Invite Aunt Bea").click()
    await expect(page.locator(".qr svg")).to_be_visible()
    async with await browser.new_context() as phone:
        hers = await phone.new_page()
        await hers.goto(await page.get_by_label("Link", exact=True).input_value())
        await hers.get_by_role("button", name="Sign in as").click()
        await expect(hers.locator(".card h3")).to_have_text(["Bedroom light", "Ceiling fan"])
        await page.get_by_role("link", name="Sign-ins").click()
        row = page.get_by_label("Aunt Bea").get_by_role("listitem").filter(has_text="Browser")
        await row.get_by_role("button", name="Revoke").click()
        await expect(hers.locator(".card")).to_have_count(0)


async def test_a_scene_is_made_run_by_its_button_and_undone(rig, page):
    await page.get_by_role("link", name="Add a scene").click()
    await page.get_by_label("Name", exact=True).fill("Cook / eat")
    await page.get_by_label("Choose a device").select_option("kitchen_light")
    await page.get_by_label("Action").select_option("set_brightness")
    await page.get_by_role("spinbutton", name="Brightness").fill("70")
    await save(page)
    await page.get_by_role("link", name="House", exact=True).click()
    await page.get_by_role("button", name="Cook / eat").click()
    await rig.reads("kitchen_light", brightness=70)
    await page.get_by_role("button", name="Undo").click()
    await rig.reads("kitchen_light", power="off")


async def test_a_scenes_steps_are_picked_moved_and_removed_and_keep_their_comments(rig, visit):
    before = rig.path.read_text().replace("temperature: 64}", "temperature: 64°} # Cool.")
    before = before.replace(
        "kitchen_light, action: turn_off}", "kitchen_light, action: set_brightness, brightness: 5%}"
    )
    rig.path.write_text(before)
    page = await visit(path="/admin/edit/scenes?id=good_night")
    steps, temperature = page.locator(".step-rows li"), page.get_by_role("spinbutton").last
    await expect(temperature).to_have_attribute("max", "78")
    await page.get_by_role("button", name="Raise").click()
    await steps.nth(3).get_by_role("button", name="Move this step up").click()
    await steps.nth(1).get_by_role("button", name="Remove this step").click()
    await expect(steps).to_have_count(4)
    # The second tap of a double tap lands on the step that has taken its place.
    await steps.nth(1).get_by_label("Remove this step").dispatch_event("click", {"detail": 2})
    await steps.nth(0).get_by_role("button", name="Move this step down").click()
    await save(page)
    await expect(page.get_by_role("status")).to_have_text("Saved to the house file.")
    assert rig.path.read_text().partition("good night:\n")[2].splitlines()[:4] == [
        "    - {device: downstairs, action: set_temperature, temperature: 65} # Cool.",
        "    - {device: front_door, action: secure}",
        "    - {device: kitchen_light, action: set_brightness, brightness: 5%}",
        "",
    ]


async def test_a_scene_takes_no_new_value_outside_the_range_that_its_form_shows(rig):
    owner, path = Visitor(rig, rig.token), "/admin/edit/scenes?id=good_night"
    before, answer = (
        rig.path.read_bytes(),
        await owner.submit(path, **{"steps.3.temperature": "99"}),
    )
    assert (answer.status, rig.path.read_bytes()) == (422, before)
    assert "Step 4: Choose from 60 to 78°F." in answer.text
    await rig.services.house_file.edit({"devices": {"downstairs": {"range": [66, 78]}}})
    assert (await owner.submit(path, aliases="bed")).status == 303  # Its 64° was there already.


async def test_a_mistake_in_a_long_list_is_brought_into_view_on_a_phone(rig, visit):
    page = await visit(width=390, height=600, path="/admin/edit/scenes?id=good_night")
    await page.get_by_role("spinbutton").fill("99")
    await save(page)
    await expect(page.locator("[data-field=steps] .error")).to_be_in_viewport()


async def test_a_scene_can_be_posted_with_its_steps_as_text(rig):
    step = {"steps.device": "floor_lamp", "steps.action": "set_brightness", "steps.value": "30"}
    fields = {"name": "dim", "version": rig.services.house_file.version, **step}
    assert (await Visitor(rig, rig.token).post("/admin/edit/scenes", fields)).status == 303
    assert rig.services.readings.house.scenes["dim"].steps[0].arguments == {"brightness": "30"}


async def test_a_scene_keeps_a_step_for_a_device_that_the_owner_cannot_see(rig):
    await rig.services.house_file.edit(
        {"devices": {"downstairs": {"visible_to": ["maya", "tablet"]}}}
    )
    before, path = (
        rig.services.readings.house.scenes["good_night"],
        "/admin/edit/scenes?id=good_night",
    )
    await Visitor(rig, rig.token).submit(path, aliases="bed")
    after = rig.services.readings.house.scenes["good_night"]
    assert (after.aliases, after.steps) == (("bed",), before.steps)


async def test_discovery_adopts_what_is_ticked_and_an_open_board_gains_it(rig, page, visit):
    board = await visit("robin")
    await page.get_by_role("link", name="What's new").click()
    await page.get_by_label("Heat pump").check()
    await page.get_by_role("button", name="Add those ticked").click()
    await expect(board.get_by_role("article", name="heat pump")).to_contain_text("67°F")


async def test_a_proposal_in_the_thread_goes_once_it_is_answered(rig, visit):
    page = await visit()
    await rig.say("what's new?")
    proposal = page.locator(".proposal", has_text="Heat pump")
    await proposal.get_by_role("button", name="Proceed").click()
    await expect(proposal).to_have_count(0)
    await rig.reads("heat_pump")


async def test_removing_what_a_scene_needs_is_refused_with_the_reason(rig, page):
    page.on("dialog", lambda dialog: dialog.accept())
    await page.get_by_role("link", name="Front door").click()
    await page.get_by_role("button", name="Remove").click()
    await expect(page.get_by_role("alert")).to_contain_text("still needed by Good night")
    await page.get_by_label("Needed by").get_by_role("link", name="Good night").click()
    await expect(page.locator("h1")).to_have_text("Good night")
    assert "front_door" in rig.services.readings.house.devices


async def test_the_model_is_set_up_and_each_field_says_when_it_applies(rig, page):
    await page.get_by_role("link", name="Phrases and cards need no model").click()
    await expect(page.locator(".applies").first).to_have_text("Applies on the next reply.")
    await page.get_by_label("Server").fill("http://127.0.0.1:9/v1")
    await page.get_by_label("Model", exact=True).fill("small:1b")
    await save(page)
    await expect(page.get_by_role("link", name="small:1b")).to_contain_text("advise")


async def test_saving_any_form_untouched_changes_nothing(rig, page):
    before = rig.path.read_bytes()
    links = await page.locator(".rows a[href*=edit]").evaluate_all(
        "links => links.map(it => it.href)"
    )
    for link in links[:-1:4]:
        await page.goto(link)
        await save(page)
        await expect(page.get_by_text("Saved to the house file.")).to_be_visible()
    assert rig.path.read_bytes() == before


async def test_the_admin_pages_are_for_an_owner_by_hand(rig):
    kinds = ({"agent": True}, {"read_only": True})
    for token in (await rig.mint("robin"), *[await rig.mint("alex", **it) for it in kinds]):
        for path in ("/admin", "/admin/edit/house", "/admin/discovery", "/admin/sign-ins"):
            assert (await rig.send("GET", path, token=token))[0] == 403
        for path in ("/admin/edit/house", "/admin/invitations", "/admin/sign-ins/1/revoke"):
            assert (await rig.send("POST", path, token=token))[0] == 403


async def test_a_relay_typed_in_by_hand_must_be_hands_only_and_a_wrong_entity_is_pointed_out(
    rig, page
):
    await page.get_by_role("link", name="Add a device").click()
    await page.get_by_label("Name", exact=True).fill("Relay")
    await page.get_by_label("Type").select_option("switch")
    await page.get_by_label("Entity").fill("switch.garage_relay")
    await save(page)
    await expect(page.locator("[data-field=hands_only] .error")).to_contain_text("might open it")
    await page.get_by_label("Entity").fill("switch.nowhere")
    await save(page)
    await rig.unknown("relay")
    await eventually(lambda: rig.services.readings["relay"].unknown == "entity_missing")
    assert "does not have switch.nowhere" in await rig.get("/admin")


async def errors_of(rig, path, **typed):
    """What is said beside the fields when the form is posted so. The house file must not change."""
    before, answer = rig.path.read_bytes(), await Visitor(rig, rig.token).submit(path, **typed)
    assert (answer.status, rig.path.read_bytes()) == (422, before)
    return Page(path, answer.text).form(path).errors


async def test_a_clash_or_a_bad_value_is_refused_in_plain_words_beside_its_field(rig):
    step = {"steps.0.device": "ceiling_fan", "steps.0.action": "turn_on"}
    cases = [
        ("groups", {"name": "Reading Corner", "devices": "floor_lamp"}, "name", "the group"),
        ("groups", {"name": "floor lamp", "devices": "floor_lamp"}, "name", "the device"),
        ("scenes", {"name": "bed", "aliases": "Good night", **step}, "aliases", "the scene"),
        ("devices?id=floor_lamp", {"aliases": "reading lamp"}, "aliases", "the device"),
        ("people", {"name": "maya", "role": "guest"}, "name", "the person"),
        ("people?id=sam", {"until": "2031-02-31"}, "until", "There is no such day."),
        ("devices?id=kitchen_speaker", {"max_volume": "140"}, "max_volume", "at most 100."),
        ("devices?id=floor_lamp", {"name": "x" * 101}, "name", "Use at most 100 characters."),
        ("devices?id=downstairs", {"range": "16°C to 24°C"}, "range", "Write it in °F"),
    ]
    for form, typed, name, sentence in cases:
        assert sentence in (await errors_of(rig, f"/admin/edit/{form}", **typed))[name]
    for top, typed in enumerate(("62°F to 70°F", "[62, 71]", "62 to 72°"), 70):
        await Visitor(rig, rig.token).submit("/admin/edit/devices?id=downstairs", range=typed)
        assert rig.services.readings.house.devices["downstairs"].range == (62, top)


async def test_the_doctor_sees_two_groups_or_scenes_of_one_name(rig):
    steps = [{"device": "ceiling_fan", "action": "turn_on"}]
    groups = {"lamps": {"name": "Reading corner", "devices": ["floor_lamp"]}}
    scenes = {"bed": {"aliases": ["good night"], "steps": steps}}
    await rig.services.house_file.edit({"groups": groups, "scenes": scenes})
    found = " ".join(it["text"] for it in (await rig.get("/api/doctor"))["findings"])
    assert "names the groups reading_corner and lamps" in found
    assert "names the scenes good_night and bed" in found


async def test_removing_names_what_is_in_the_way_and_what_would_stop(rig):
    await rig.services.house_file.edit({"floors": {"upstairs": {"aliases": ["top"]}}})
    for form, user, where in (
        ("rooms?id=hall", "devices?id=front_door", "Device, under “Room”"),
        ("floors?id=upstairs", "rooms?id=bedroom", "Room, under “Floor”"),
        ("devices?id=kitchen_speaker", "people?id=maya", "Person, under “Kitchen speaker"),
        ("people?id=robin", "devices?id=robin", "Device, under “Visible only to”"),
    ):
        answer = await Visitor(rig, rig.token).submit(f"/admin/edit/{form}", remove="yes")
        assert (answer.status, f"/admin/edit/{user}" in answer.text) == (422, True)
        assert where in answer.text
    draft = {"when": "every day at 06:30", "device": "ceiling_fan", "action": "turn_on"}
    _, made = await rig.send("POST", "/api/schedules", draft, token=await rig.mint("robin"))
    for form, stops in (
        ("people?id=robin", 1),
        ("devices?id=ceiling_fan", 1),
        ("people?id=sam", 0),
    ):
        assert (await rig.get(f"/admin/edit/{form}")).count(f"/schedules/{made['id']}") == stops
    assert "These will stop: Ceiling fan" in await rig.get("/admin/edit/devices?id=ceiling_fan")


async def test_a_relay_gets_its_warning_though_it_is_added_while_home_assistant_is_down(rig):
    relay = {"name": "Relay", "type": "switch", "entity": "switch.garage_relay"}
    owner, path = Visitor(rig, rig.token), "/admin/edit/devices?id=relay"
    rig.link.cut(for_good=True)
    await rig.unknown("front_door")
    assert "cannot check" in (await errors_of(rig, "/admin/edit/devices", **relay))["hands_only"]
    await owner.submit("/admin/edit/devices", **relay, hands_only="on")
    await rig.stop()
    rig.link.mend()
    await rig.start(as_written=True)
    await rig.reads("relay")
    owner, page = Visitor(rig, rig.token), await Visitor(rig, rig.token).open(path)
    lifted = [it for it in page.form(path).fields if it[0] != "hands_only"]
    warned = Page(path, (await owner.post(path, lifted)).text).form(path)
    assert "might open it" in warned.errors["hands_only"]
    assert rig.services.readings.house.devices["relay"].hands_only
    await owner.post(path, warned.fields)
    assert not rig.services.readings.house.devices["relay"].hands_only


async def test_an_impossible_last_day_is_not_saved_as_none(rig, visit):
    page = await visit(path="/admin/edit/people?id=sam", locale="en-US")
    await page.get_by_label("Last day").press_sequentially("02312031")
    await save(page)
    await expect(page.locator("[data-field=until] .error")).to_contain_text("no such day")


async def test_a_token_is_listed_with_its_name_and_its_last_use(rig):
    token = await credentials.mint(
        rig.services.record.queries, credentials.Credential("sam"), rig.clock.now(), "Pi"
    )

    async def listed():
        return (await rig.get("/admin/sign-ins")).partition("Token “Pi”")[2].partition("</li>")[0]

    assert "no use on record" in await listed()
    await rig.get("/api/devices", token=token)
    assert f"last used {rig.services.readings.locale.day(rig.clock.now())}" in await listed()


async def test_the_clock_can_be_chosen_and_quiet_hours_are_shown_by_it(rig):
    owner, path = Visitor(rig, rig.token), "/admin/edit/house"
    await owner.submit(path, clock="24h", quiet_hours="10pm to 7:30am")
    assert 'value="22:00 to 07:30"' in await rig.get(path)
    await owner.submit(path, clock="12h")
    assert rig.services.readings.house.clock == "12h"
    assert 'value="10:00 PM to 7:30 AM"' in await rig.get(path)
    await owner.submit(path, quiet_hours="11:00 PM to 7:30 AM")
    assert 'value="11:00 PM to 7:30 AM"' in await rig.get(path)
