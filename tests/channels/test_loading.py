import asyncio

from playwright.async_api import expect

from tests.rig.pages import card


async def hold_back(page, script):
    """An event that lets the script load."""
    released = asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await page.route(f"**/{script}", hold)
    return released


async def test_no_control_shows_before_the_scripts_that_make_it_work(rig, visit):
    page = await visit()
    released = await hold_back(page, "cards.js")
    await card(page, "ceiling_fan").get_by_role("link", name="Ceiling fan").click()
    await page.locator("#favourite").wait_for(state="attached")
    await page.wait_for_function("document.readyState === 'interactive'")
    await expect(page.locator(":is(a, button, input, select):visible")).to_have_count(0)
    tap = asyncio.create_task(page.get_by_role("button", name="Turn on").click())
    released.set()
    await tap
    await expect(page.locator(".headline")).to_have_text("On")

    await page.route("**/sheet.js", lambda route: route.abort())
    await page.goto(f"{rig.url}/schedules")
    await expect(page.get_by_role("heading", level=1)).to_be_visible()
