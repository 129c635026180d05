"""The getting-started picture: an untidy house is set up from a phone, and a partner signs in."""

import asyncio
import base64
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, Page
from yarl import URL

from dobby.demo.home_assistant import Booted
from dobby.host.secrets import child_environment
from evals.bench import in_scratch
from evals.browsers import chromium
from evals.untidy.home import untidy_home

_HOUSE = Path(__file__).parent / "untidy" / "britain" / "house.yaml"
_PICTURE = Path(__file__).parent.parent / "docs" / "images" / "moving-in.png"
_WIDTH, _HEIGHT, _GAP = 390, 780, 24


@asynccontextmanager
async def waiting_for_set_up(folder: Path) -> AsyncIterator[str]:
    """Run Dobby with no house file, and give the link that it prints."""
    log = folder / "dobby.log"
    with log.open("w") as output:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "dobby", "run", "--port", "0", "--data", str(folder / "data")),
            env=child_environment(),
            cwd=folder,
            stdout=output,
            stderr=output,
        )
    try:
        while not (link := re.search(r"(http://127\S+)\s", log.read_text())):
            assert process.returncode is None, log.read_text()
            await asyncio.sleep(0.1)
        yield link[1]
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


async def new_phone(browser: Browser) -> Page:
    page = await browser.new_page(viewport={"width": _WIDTH, "height": _HEIGHT})
    page.set_default_timeout(120_000)
    return page


async def press(page: Page, name: str) -> None:
    async with page.expect_navigation():
        await page.get_by_role("button", name=name).first.click()


async def move_in(owner: Page, partner: Page, link: str, booted: Booted) -> list[bytes]:
    """Go through every step, and return the pictures of four."""
    await owner.goto(link)
    await press(owner, "Begin")
    await owner.fill("#url", booted.url)
    await owner.fill("#token", booted.token)
    pictures = [await owner.screenshot()]
    await press(owner, "Connect")
    await owner.locator("[name=me]").first.check()
    await press(owner, "Next")
    pictures.append(await owner.screenshot())
    await press(owner, "Next")
    await owner.fill("#public_url", "192.0.2.7")  # An address that is kept for documents.
    await press(owner, "Start Dobby")
    await owner.get_by_text("is ready").first.wait_for()
    invitation = owner.locator("details.invitation").first
    pictures.append(await owner.screenshot())
    path = re.findall(r"http://192\.0\.2\.7[:\d]*(/[^\s\"<]+)", await invitation.inner_html())[0]
    await partner.goto(f"{URL(link).origin()}{path}")
    await press(partner, "Sign in as")
    await partner.wait_for_load_state("networkidle")
    return [*pictures, await partner.screenshot(animations="disabled")]


async def side_by_side(browser: Browser, pictures: list[bytes], path: Path) -> None:
    sources = (f"data:image/png;base64,{base64.b64encode(it).decode()}" for it in pictures)
    row = "".join(f'<img style="border-radius: 24px" src="{it}">' for it in sources)
    width = len(pictures) * (_WIDTH + _GAP) - _GAP
    sheet = await browser.new_page(viewport={"width": width, "height": _HEIGHT})
    await sheet.set_content(f'<body style="margin: 0; display: flex; gap: {_GAP}px">{row}')
    await sheet.screenshot(path=path, omit_background=True)


async def main(folder: Path) -> None:
    folder.chmod(0o755)  # Started by root, the database runs as another user.
    async with (
        untidy_home(folder, _HOUSE) as booted,
        waiting_for_set_up(folder) as link,
        chromium() as browser,
    ):
        pictures = await move_in(await new_phone(browser), await new_phone(browser), link, booted)
        await side_by_side(browser, pictures, _PICTURE)


if __name__ == "__main__":
    in_scratch(main)
