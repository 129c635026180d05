"""The pickers for a schedule's dates and its condition."""

from playwright.async_api import expect


async def test_the_form_picks_gaps_a_last_day_and_a_condition(rig, visit):
    page = await visit("alex", path="/schedules/new?device=fountain")
    await page.get_by_label("Days apart").check()
    await page.get_by_label("How many apart").fill("3")
    await page.get_by_label("Last day").fill("2027-01-09")
    await page.locator("[name='only_if.about']").select_option("patio_door")
    await expect(page.locator("#preview")).to_contain_text("only if the patio door is open")
    await page.get_by_role("button", name="Save").click()
    await page.get_by_role("link", name="Edit").click()
    await page.get_by_label("Start time").fill("08:00")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".lead")).to_have_text(
        "Every 3 days at 08:00 from Thu 17 Dec through Sat 9 Jan, turn on the fountain, only if the"
        " patio door is open."
    )
