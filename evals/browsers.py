"""Chromium, signed in to a daemon that a benchmark started."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Browser, Page, async_playwright
from yarl import URL

from evals.bench import Dobby


@asynccontextmanager
async def chromium(*flags: str) -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        name = os.environ.get("DOBBY_TEST_BROWSER", "chromium-headless-shell")
        program = shutil.which(name) or shutil.which("chromium")
        async with await playwright.chromium.launch(executable_path=program, args=flags) as browser:
            yield browser


async def blank_page(
    browser: Browser, dobby: Dobby, width: int, height: int, **options: Any
) -> Page:
    """In a browser of its own with an empty cache, as the first owner."""
    context = await browser.new_context(viewport={"width": width, "height": height}, **options)
    name = f"dobby_{URL(dobby.url).port}"
    await context.add_cookies([{"name": name, "value": dobby.key, "url": dobby.url}])
    return await context.new_page()
