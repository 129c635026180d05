"""The admin form, in a real browser."""

import pytest
from playwright.async_api import expect

from dobby.host.folders import shipped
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
    before = rig.path.read_bytes(), rig.context.readings.house
    await page.get_by_role("link", name="Downstairs thermostat").click()
    await page.get_by_label("Other names").fill("<b>boiler</b>")
    await page.get_by_label("Range").fill("80 to 60")
    await save(page)
    await expect(page.locator("[data-field=range] .error")).to_contain_text("lowest comes first")
    await expect(page.get_by_label("Other names")).to_have_value("<b>boiler</b>")
    assert (rig.path.read_bytes(), rig.context.readings.house) == before


async def test_an_edit_made_meanwhile_is_not_overwritten(rig, page):
    await page.get_by_role("link", name="Downstairs thermostat").click()
    await page.get_by_label("Other names").fill("boiler")
    rig.path.write_text(theirs := rig.path.read_text().replace("[60, 78]", "[61, 77]"))
    await save(page)
    await expect(page.get_by_role("alert")).to_contain_text("changed meanwhile")
    assert rig.path.read_text() == theirs
    await save(page)
    await expect(page.get_by_role("status")).to_be_visible()
    device = rig.context.readings.house.devices["downstairs"]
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
    await page.get_by_label("Device").select_option("kitchen_light")
    await page.get_by_label("Action").first.select_option("set_brightness")
    await page.get_by_label("Value").first.fill("70%")
    await save(page)
    await page.get_by_role("link", name="House", exact=True).click()
    await page.wait_for_load_state()  # The button is there before its script is.
    await page.get_by_role("button", name="Cook / eat").click()
    await rig.reads("kitchen_light", brightness=70)
    await page.get_by_role("button", name="Undo").click()
    await rig.reads("kitchen_light", power="off")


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
    assert "front_door" in rig.context.readings.house.devices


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
        await expect(page.get_by_role("status")).to_be_visible()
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
    await eventually(lambda: rig.context.readings["relay"].unknown == "entity_missing")
    assert "does not have switch.nowhere" in await rig.get("/admin")
