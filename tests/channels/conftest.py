import pytest
from playwright.async_api import expect


@pytest.fixture
async def visit(browser, idle):
    """Signs a new browser in, through the link's page. An error in any page fails the test."""
    contexts, errors = [], []
    expect.set_options(timeout=20_000)

    async def visit(person="alex", width=1280, height=900, path="/", **options):
        size = {"width": width, "height": height}
        contexts.append(await browser.new_context(viewport=size, **options))
        page = await contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        await page.goto(f"{idle.url}/sign-in/{(await idle.invite(person)).link}")
        async with page.expect_websocket():
            await page.get_by_role("button", name="Sign in as").click()
        if path != "/":
            async with page.expect_websocket():
                await page.goto(idle.url + path)
        return page

    yield visit
    for context in contexts:
        await context.close()
    assert errors == []
