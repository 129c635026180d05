"""The README's two pictures, of the demo house on a real Home Assistant."""

import asyncio
import base64
from pathlib import Path

from playwright.async_api import Browser

from dobby.demo.home_assistant import pretend_home
from dobby.host.folders import shipped
from evals.bench import Dobby, HomeAssistant, dobby_running, in_scratch
from evals.browsers import blank_page, chromium

_IMAGES = Path(__file__).parent.parent / "docs" / "images"
_EVENING = (
    ("robin", "close the garage"),
    ("robin", "kitchen light on"),
    ("alex", "weekdays at 6:30 am set downstairs to 70"),
    ("maya", "set downstairs to 80"),
    ("robin", "turn on the porch light"),
)


async def live_a_little(dobby: Dobby, world: HomeAssistant) -> None:
    async def change(**to: object) -> None:
        data = {"entity": "climate.downstairs", "to": to}
        await world.ask("call_service", domain="pretend", service="change", service_data=data)

    await asyncio.sleep(15)
    await dobby.say("set downstairs to 71")
    for degrees in (68, 69, 70, 71):
        await asyncio.sleep(20)
        await change(native_current_temperature=degrees)
    for person, text in _EVENING:
        await dobby.say(text, person)
        await asyncio.sleep(6)
    await change(fault="silent")  # So that the last request is still in flight.
    await dobby.say("set downstairs to 69")


async def phones(browser: Browser, dobby: Dobby) -> None:
    row = ""
    for path in ("/", "/devices/downstairs", "/record"):
        page = await blank_page(browser, dobby, 390, 844, color_scheme="dark")
        await page.goto(dobby.url + path, wait_until="networkidle")
        picture = base64.b64encode(await page.screenshot(animations="disabled")).decode()
        row += f'<img style="border-radius: 24px" src="data:image/png;base64,{picture}">'
    sheet = await browser.new_page(viewport={"width": 3 * 390 + 48, "height": 844})
    await sheet.set_content(f'<body style="margin: 0; display: flex; gap: 24px">{row}')
    await sheet.screenshot(path=_IMAGES / "phones.png", omit_background=True)


async def main(folder: Path) -> None:
    async with (
        pretend_home(folder / "home") as booted,
        HomeAssistant.connected(booted.url, booted.admin_token) as world,
        chromium() as browser,
    ):
        house = shipped("house.yaml").read_text().replace("http://localhost:8123", booted.url)
        (folder / "house.yaml").write_text(house)
        async with dobby_running(folder, booted) as dobby:
            await live_a_little(dobby, world)
            page = await blank_page(browser, dobby, 1440, 900)
            await page.goto(dobby.url, wait_until="networkidle")
            await page.screenshot(path=_IMAGES / "house.png", animations="disabled")
            await phones(browser, dobby)


if __name__ == "__main__":
    in_scratch(main)
