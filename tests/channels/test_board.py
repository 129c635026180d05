from playwright.async_api import expect
from yarl import URL

from tests.rig.house import bare_house
from tests.rig.pages import card, point, posts_after_timers, swipe, with_own_timers


def shown(page):
    return page.locator("#board .card:visible h3")


async def test_a_stepper_sends_one_command_when_the_hand_settles(rig, visit):
    stepper = card(await visit(), "downstairs").get_by_role("button", name="raise")
    await stepper.evaluate("button => { for (const _ of [1, 2, 3]) button.click() }")
    await rig.reads("downstairs", setpoint=71)
    assert len(rig.link.calls) == 1


async def test_a_second_nudge_builds_on_a_request_that_never_takes_the_states_place(rig, visit):
    await rig.world.change("climate.downstairs", fault="silent")
    thermostat = card(await visit(), "downstairs")
    for asked in ("69°", "70°"):
        await thermostat.get_by_role("button", name="raise").click()
        await expect(thermostat.locator(".stamp")).to_have_text(f"Asked {asked}")
        await expect(thermostat.locator(".face .detail")).to_contain_text("Set to 68°")


async def test_a_slider_sends_nothing_until_it_is_let_go_and_no_report_moves_it(rig, visit):
    page = await with_own_timers(await visit())
    lamp = card(page, "floor_lamp")
    slider = lamp.get_by_role("slider")
    await page.mouse.move(*await point(slider, 0.4))
    await page.mouse.down()
    await page.mouse.move(*await point(slider, 0.8), steps=5)
    level = await slider.input_value()
    await rig.world.change("light.floor_lamp", brightness=26)
    await expect(lamp.locator(".face .detail")).to_have_text("At 10%")
    assert await posts_after_timers(page) == []
    assert await slider.input_value() == level
    await page.mouse.up()
    await rig.reads("floor_lamp", brightness=int(level))
    assert len(rig.link.calls) == 1


async def test_a_finger_that_scrolls_from_a_slider_commands_nothing(rig, visit):
    page = await with_own_timers(await visit(width=390, height=844, has_touch=True, is_mobile=True))
    slider = card(page, "floor_lamp").get_by_role("slider")
    x, y = await point(slider, 0.9)
    await swipe(page, *((x, y - 20 * step) for step in range(6)))
    assert await posts_after_timers(page) == []
    await expect(slider).to_have_value("40")
    assert rig.link.calls == []


async def test_no_news_moves_a_control_under_a_finger_and_the_state_is_shown_at_once(rig, visit):
    page = await visit(width=390, height=844)
    button = card(page, "reading_lamp").get_by_role("button", name="Turn off")
    await page.mouse.move(*await point(button))
    await page.mouse.down()
    before = await button.bounding_box()
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await rig.world.change("climate.downstairs", available=False)
    await rig.send("PUT", "/api/favourites/garage")
    await rig.world.change("light.reading_lamp", is_on=True, brightness=255)
    await expect(card(page, "downstairs").locator(".headline")).to_have_text("NOT KNOWN")
    await expect(card(page, "reading_lamp").locator(".headline")).to_have_text("On")
    assert await button.bounding_box() == before
    await page.mouse.up()
    await rig.reads("reading_lamp", power="off")
    await expect(page.get_by_role("heading", name="Favourites")).to_be_attached()
    await expect(card(page, "downstairs")).to_contain_text("unreachable")


async def test_the_keyboard_works_a_slider_once_and_arrows_on_a_menu_send_nothing(rig, visit):
    page = await visit()
    await card(page, "shopping_list").get_by_role("combobox").press("ArrowDown")
    await page.keyboard.press("Escape")
    await card(page, "floor_lamp").get_by_role("slider").press("End")
    await rig.reads("floor_lamp", brightness=100)
    assert await rig.rows("SELECT device FROM intended") == [("floor_lamp",)]


async def test_a_menu_whose_options_change_has_none_of_them_chosen(rig, visit):
    shopping = card(await visit(), "shopping_list")
    await shopping.get_by_role("textbox").fill("half typed")
    await rig.say("add quinces to the shopping list")
    menu = shopping.get_by_role("combobox", name="Tick off")
    await expect(menu).to_contain_text("Quinces")
    await expect(menu).to_have_value("")
    await expect(shopping.get_by_role("textbox")).to_have_value("half typed")


async def test_what_needs_attention_comes_worst_first_and_leads_to_its_card(idle, visit):
    rig = await idle.start(devices={"leak": {"type": "leak", "entity": "binary_sensor.leak"}})
    page = await visit()
    await rig.world.change("light.bedroom", available=False)  # As it often is.
    await rig.world.change("fan.ceiling", available=False)
    await rig.world.change("binary_sensor.leak", is_on=True)
    await rig.tap("coffee_maker", "turn_on")
    concerns = page.locator(".concern")
    await expect(concerns).to_have_text(
        [
            "Leak Wet",
            "Front door Unlocked",
            "Garage door Open",
            "Coffee maker Command HELD",
            "Ceiling fan NOT KNOWN",
        ]
    )
    await concerns.filter(has_text="Garage").click()
    await expect(card(page, "garage")).to_be_in_viewport()
    await expect(card(page, "garage")).to_be_focused()
    rig.link.cut(for_good=True)
    await expect(concerns.last).to_have_text(f"{len(rig.house['devices']) - 1} devices NOT KNOWN")


async def test_the_filter_goes_by_words_rooms_and_what_is_active(rig, visit):
    page = await visit()
    await page.get_by_label("Filter the board").fill("LIVING blind")
    await expect(shown(page)).to_have_text(["Left blind", "Right blind"])
    await page.get_by_label("Filter the board").fill("attic")
    await expect(page.locator("#filtered")).to_have_text("No device fits that.")
    await page.get_by_role("button", name="All", exact=True).click()
    await page.get_by_role("button", name="Hall").click()
    await expect(shown(page)).to_have_text(["Downstairs thermostat", "Front door"])
    await page.get_by_role("button", name="Active").click()
    await rig.world.change("fan.ceiling", is_on=True, percentage=33)
    await expect(shown(page)).to_have_text(["Floor lamp", "Ceiling fan", "Washer"])


async def test_favourites_are_a_persons_own_on_all_their_screens_and_outlast_a_restart(rig, visit):
    page, phone, other = await visit(), await visit(), await visit("robin")
    await page.get_by_role("button", name="Choose favourites").click()
    await page.get_by_role("button", name="Favourite: ceiling fan").click()
    await expect(shown(phone).first).to_have_text("Ceiling fan")
    await rig.restart()
    await other.reload()
    await expect(shown(other).first).to_have_text("Downstairs thermostat")
    assert (await rig.device("ceiling_fan"))["favourite"]
    await page.goto(f"{rig.url}/devices/ceiling_fan")
    await page.get_by_role("button", name="Favourite", pressed=True).click()
    await expect(shown(phone).first).to_have_text("Downstairs thermostat")


async def test_nobody_can_favour_what_they_cannot_see_or_with_a_read_only_token(rig):
    for token, status in (
        (await rig.mint("sam"), 404),
        (await rig.mint("alex", read_only=True), 403),
    ):
        assert (await rig.send("PUT", "/api/favourites/garage", token=token))[0] == status
    assert await rig.rows("SELECT * FROM favourites") == []


async def test_an_empty_house_leads_its_owner_to_add_devices(idle, visit):
    idle.house = bare_house()
    await idle.start()
    page = await visit()
    await page.get_by_role("link", name="Add devices").click()
    await expect(page.get_by_label("Heat pump")).to_be_visible()


async def test_a_change_between_the_page_and_its_feed_is_sent_and_nothing_else_is(rig):
    revision = (await rig.get("/")).partition('data-revision="')[2].partition('"')[0]
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await rig.reads("patio_door", contact="open")
    url, headers = (
        f"{rig.url}/feed?revision={revision}",
        {"Authorization": f"Bearer {rig.token}"},
    )
    async with rig.http.ws_connect(url, headers=headers) as feed:
        assert list((await feed.receive_json())["cards"]) == ["patio_door"]


async def test_a_second_finger_neither_strands_a_slider_nor_sends_it_twice(rig, visit):
    slider = card(await with_own_timers(await visit()), "floor_lamp").get_by_role("slider")
    await slider.dispatch_event("pointerdown", {"pointerId": 5})
    await slider.fill("65")
    for target in (slider.page.locator("h1"), slider):
        for event in ("pointerdown", "pointerup"):
            await target.dispatch_event(event, {"pointerId": 6})
    assert await posts_after_timers(slider.page) == []
    await slider.dispatch_event("pointerup", {"pointerId": 5})
    await rig.reads("floor_lamp", brightness=65)
    assert len(rig.link.calls) == 1


async def test_an_open_menu_keeps_its_options_until_one_is_chosen(rig, visit):
    shopping = card(await with_own_timers(await visit()), "shopping_list")
    menu = shopping.get_by_role("combobox")
    await menu.dispatch_event("pointerdown")
    await menu.dispatch_event("pointerup")
    await rig.done("tick milk off the shopping list")
    await expect(shopping.locator(".headline")).to_have_text("1 to do")
    assert await posts_after_timers(shopping.page) == []
    await expect(menu).to_contain_text("Milk")
    await menu.select_option("Apples")
    await expect(menu).not_to_contain_text("Milk")


async def test_a_stepper_outside_a_persons_range_steps_to_its_nearer_end(rig, visit):
    await rig.done("set downstairs to 77")
    page = await visit("maya")
    await card(page, "downstairs").get_by_role("button", name="raise").click()
    await expect(page.get_by_role("alert")).to_have_text("You can set it from 66 to 72°.")
    await card(page, "downstairs").get_by_role("button", name="lower").click()
    await rig.reads("downstairs", setpoint=72)


async def test_off_is_the_last_word_over_a_brightness_that_had_yet_to_be_sent(rig, visit):
    lamp = card(await with_own_timers(await visit()), "floor_lamp")
    await lamp.evaluate(
        """card => {
            const slider = card.querySelector("input");
            slider.value = 74;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
            card.querySelector("[data-key=turn_off]").click();
        }"""
    )
    await rig.reads("floor_lamp", power="off")
    assert await posts_after_timers(lamp.page) == [
        URL(f"{rig.url}/api/devices/floor_lamp/turn_off").path
    ]
    assert await rig.rows("SELECT action FROM intended") == [("turn_off",)]


async def test_a_big_house_opens_folded_on_a_phone_and_remembers_what_is_unfolded(rig, visit):
    spare = {f"spare_{it}": {"type": "switch", "entity": f"switch.spare_{it}"} for it in range(30)}
    await rig.restart(devices=spare)
    page = await visit(width=390, height=844)
    kitchen = page.locator('.room[data-key="room Kitchen"]')
    await expect(shown(page)).to_have_count(0)
    await rig.world.change("light.kitchen", is_on=True)
    await expect(kitchen.locator(".summary")).to_have_text("On: light")

    await page.get_by_label("Filter the board").fill("floor lamp")
    await expect(shown(page)).to_have_text(["Floor lamp"])
    await page.get_by_role("button", name="All", exact=True).click()
    await page.locator('#attention [data-find="front_door"]').click()
    await expect(card(page, "front_door")).to_be_in_viewport()

    await rig.send("PUT", "/api/favourites/garage")
    await page.get_by_role("button", name="Devices in Kitchen").click()
    await page.reload()
    await expect(card(page, "kitchen_light")).to_be_visible()
    await expect(page.locator(".room.whole .card")).to_be_visible()
    await expect(card(page, "floor_lamp")).to_be_hidden()


async def test_a_hidden_device_that_changes_does_not_end_the_feed(idle):
    rig = await idle.start(devices={"patio_door": {"hidden": True}})
    headers = {"Authorization": f"Bearer {rig.token}"}
    async with rig.http.ws_connect(f"{rig.url}/feed", headers=headers) as feed:
        await feed.receive_json()
        await rig.world.change("binary_sensor.patio_door", is_on=True)
        while "Open" not in (await feed.receive_json()).get("cards", {}).get("patio_door", ""):
            pass
