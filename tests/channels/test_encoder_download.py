"""An owner with no shell gets the encoder from the doctor's page."""

from playwright.async_api import expect

from dobby.host import encoder_files
from tests.channels.test_accessibility import judge
from tests.rig.forms import Visitor


async def test_a_download_can_fail_be_tried_again_and_be_watched(hub, rig, visit):
    page, faults = await visit(width=390, path="/admin/doctor"), []
    button = page.get_by_role("button", name="Download the encoder")
    assert hub.asked == []  # Starting a house fetches nothing.
    hub.fault = 503
    await button.click()
    await expect(page.locator("#encoder")).to_contain_text("HTTP 503")

    hub.fault = None
    hub.second_half.clear()
    await button.click()
    await expect(page.locator("progress")).to_have_attribute("value", "51")
    await judge(page, faults)
    await Visitor(rig, rig.token).post("/admin/encoder", {})  # From another tab.
    hub.second_half.set()
    await expect(page.locator("#encoder")).to_have_text("The encoder is ready.")
    assert (encoder_files.is_whole(hub.folder), len(hub.asked), faults) == (True, 3, [])


async def test_nothing_is_fetched_if_it_is_off_or_the_owner_has_a_folder(hub, rig):
    for encoder in ({"enabled": False}, {"folder": "mine"}):
        await rig.reload(encoder=encoder)
        await Visitor(rig, rig.token).post("/admin/encoder", {})
        await rig.services.encoder_download.tasks.finish()
    assert hub.asked == []
