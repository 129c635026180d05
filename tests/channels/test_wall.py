from datetime import time, timedelta

import pytest
from playwright.async_api import expect

from dobby.channels.web import static_files
from tests.rig.pages import card, point


def set_the_clock(rig, hour):
    locale = rig.services.readings.locale
    wanted = locale.at(locale.date(rig.clock.now()) + timedelta(1), time(hour))
    rig.clock.stepped += (wanted - rig.clock.now()).total_seconds()


async def test_the_wall_dims_in_quiet_hours_and_a_first_touch_only_wakes_it(rig, visit):
    set_the_clock(rig, 12)
    page = await visit("tablet", path="/wall", color_scheme="light")
    veil = page.get_by_role("button", name="Wake the screen")
    await expect(page.locator("#clock")).to_have_text("12:00")
    await expect(page.get_by_role("navigation")).to_have_count(0)
    await expect(veil).to_be_hidden()
    set_the_clock(rig, 23)
    await rig.advance(11)
    await expect(veil).to_be_visible()
    await expect(page.locator("html")).to_have_css("color-scheme", "dark")
    await page.mouse.click(*await point(card(page, "front_door").get_by_role("button")))
    await expect(veil).to_be_hidden()
    assert await rig.rows("SELECT * FROM intended") == []


async def test_a_danger_lights_the_wall_at_night(idle, visit):
    rig = await idle.start(devices={"leak": {"type": "leak", "entity": "binary_sensor.leak"}})
    set_the_clock(rig, 3)
    veil = (await visit("tablet", path="/wall")).get_by_role("button", name="Wake the screen")
    await expect(veil).to_be_visible()
    await rig.world.change("binary_sensor.leak", is_on=True)
    await expect(veil).to_be_hidden()


@pytest.mark.parametrize("path", ["/wall", "/devices/patio_door"])
async def test_a_page_that_loses_the_network_says_so_and_then_catches_up(rig, visit, path):
    page = await visit("tablet", path=path)
    headline = page.locator('.card[data-key="patio_door"] .headline')
    await page.context.set_offline(True)
    await expect(page.locator("#trouble")).to_contain_text("lost Dobby")
    assert await headline.evaluate("it => getComputedStyle(it, '::before').content") == '"Was: "'
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await page.context.set_offline(False)
    await expect(headline).to_have_text("Open")
    await expect(page.locator(".lost")).to_have_count(0)


async def test_a_tablet_that_slept_does_not_trust_a_socket_that_only_looks_open(rig, visit):
    page, sockets = await visit("tablet"), []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda it: socket not in asleep and socket.send(it))
        sockets.append(socket)

    asleep = []
    await page.route_web_socket("**/feed?*", relay)
    await page.clock.install()
    await page.goto(f"{rig.url}/wall")
    await rig.world.change("fan.ceiling", is_on=True, percentage=33)
    await expect(card(page, "ceiling_fan").locator(".headline")).to_have_text("On")
    asleep += sockets
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await rig.reads("patio_door", contact="open")
    await page.clock.set_system_time(await page.evaluate("Date.now() / 1000") + 8 * 3600)
    await expect(card(page, "patio_door").locator(".headline")).to_have_text("Open")


async def test_an_upgrade_reloads_the_wall_and_a_restart_does_not(rig, visit, monkeypatch):
    page = await visit("tablet", path="/wall")
    await page.evaluate("window.isOld = true")
    await rig.restart()
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await expect(card(page, "patio_door")).to_contain_text("Open")
    assert await page.evaluate("window.isOld")
    monkeypatch.setattr(static_files, "RELEASE", "next")
    async with page.expect_event("load"):
        await rig.restart()
    assert not await page.evaluate("window.isOld")
    await expect(page.locator("script[src$='/static/v-next/wall.js']")).to_be_attached()


async def test_a_narrow_shared_wall_keeps_its_close_button_beside_the_clock(rig, visit):
    page = await visit("tablet", path="/wall", width=390)
    close, clock = page.get_by_role("link", name="Leave wall mode"), page.locator("#clock")
    await expect(close).to_be_visible()
    await clock.evaluate("it => document.fonts.ready.then(() => { it.textContent = '10:00 PM' })")
    button, time_shown = await close.bounding_box(), await clock.bounding_box()
    assert button["x"] > time_shown["x"] + time_shown["width"]
    assert button["y"] < time_shown["y"] + time_shown["height"]


@pytest.mark.own_port
async def test_a_wall_that_is_opened_while_dobby_is_away_waits_for_it(rig, visit):
    page = await visit("tablet", path="/wall")
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await rig.stop()
    await page.reload()
    await expect(page.locator("h1")).to_have_text("Dobby is out of reach")
    await rig.start()
    await expect(page.locator("h1")).to_have_text("Maple Street")


@pytest.mark.own_port
async def test_a_page_opened_from_the_wall_keeps_the_speaker_and_goes_back_by_itself(rig, visit):
    set_the_clock(rig, 12)
    page = await visit("tablet")
    await page.clock.install()
    await page.goto(f"{rig.url}/wall")
    await page.get_by_label("Who is speaking").select_option("maya")
    await page.get_by_role("link", name="Ceiling fan").click()
    await page.get_by_role("button", name="Turn on").click()
    await expect(page.locator(".ledger")).to_contain_text("Maya (Kitchen tablet)")
    await page.clock.fast_forward("02:05")
    await page.wait_for_url("**/wall")
    await expect(page.get_by_label("Who is speaking")).to_have_value("")


@pytest.mark.own_port
async def test_a_wall_that_is_signed_in_again_returns_to_the_wall(rig, visit):
    page = await visit("tablet", path="/wall")
    ((sign_in,),) = await rig.rows("SELECT id FROM passes WHERE kind = 'session'")
    await rig.services.sign_ins.revoke(sign_in)
    await page.get_by_label("Short code").fill((await rig.invite("tablet")).code)
    await page.keyboard.press("Enter")
    await expect(page.locator("#clock")).to_be_visible()


@pytest.mark.own_port
async def test_the_browser_finds_it_installable(rig, visit):
    page = await visit()
    session = await page.context.new_cdp_session(page)
    for path in ("/", "/wall"):
        await page.goto(rig.url + path)
        assert f'"start_url": "{path}"' in (await session.send("Page.getAppManifest"))["data"]
        errors = (await session.send("Page.getInstallabilityErrors"))["installabilityErrors"]
        assert {it["errorId"] for it in errors} <= {"in-incognito"}
