"""Every page, as a screen reader, a keyboard and a thumb find it."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.async_api import expect

from tests.rig.pages import card, every_page, lines

TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .map((it) => it.closest("label") ?? it)
    .filter((it) => it.checkVisibility() && !it.matches(".skip"))
    .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
    .map((it) => it.outerHTML)"""
# Only the violations leave the page: axe's whole report is slow to make and to carry.
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ reporter: "no-passes", resultTypes: ["violations"] });
    return violations.map((it) => [it.id, it.nodes.slice(0, 3).map((node) => node.html)]);
}"""


async def judge(page, faults):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE_SCRIPT)
    faults += [(page.url, *it) for it in await page.evaluate(VIOLATIONS)]
    faults += [(page.url, "under 44 px", it) for it in await page.evaluate(TOO_SMALL)]
    if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append((page.url, "scrolls sideways"))


@pytest.mark.parametrize(("width", "scheme"), [(390, "light"), (1440, "dark")])
async def test_no_page_breaks_a_rule_of_axe_or_has_a_small_target(eventful, visit, width, scheme):
    rig, faults, fetched = eventful, [], set()
    page = await visit(width=width, color_scheme=scheme, reduced_motion="reduce")
    page.on("request", lambda it: fetched.add(it.url.split("/")[2]))
    for path in await every_page(rig):
        await page.goto(rig.url + path)
        await judge(page, faults)
    await page.get_by_role("button", name="Invite Maya").click()
    await expect(
        page.get_by_text("type the code") if rig.proxy else page.locator(".qr")
    ).to_be_visible()
    await judge(page, faults)

    await page.goto(f"{rig.url}/")
    await judge(page, faults)
    assert await page.evaluate("document.getAnimations().length") == 0
    await page.get_by_role("button", name="Choose favourites").click()
    await judge(page, faults)
    if width < 960:
        await page.get_by_role("button", name="The whole thread").click()
        await judge(page, faults)
    await page.locator("#own summary").click()
    await rig.stop()
    await expect(page.locator("#trouble")).to_contain_text("lost Dobby")
    await judge(page, faults)
    assert faults == []
    assert fetched == {rig.url.split("/")[2]}


async def test_the_keyboard_reaches_the_thread_and_keeps_its_place_on_a_card(rig, visit):
    page = await visit()
    await page.keyboard.press("Tab")
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")
    await page.keyboard.type("coffee maker on\n")
    await expect(lines(page)).to_have_count(3)
    await expect(page.locator("#heard")).to_contain_text("HELD")
    await card(page, "coffee_maker").get_by_role("button", name="Dismiss").press("Enter")
    await expect(card(page, "coffee_maker")).not_to_contain_text("HELD")
    assert await card(page, "coffee_maker").evaluate("it => it.contains(document.activeElement)")
    button = card(page, "kitchen_light").get_by_role("button", name="Turn on")
    await button.press("Enter")
    await expect(card(page, "kitchen_light").locator(".headline")).to_have_text("On")
    await expect(button).to_be_focused()


async def test_the_policy_allows_nothing_inline_or_from_elsewhere(rig, visit):
    policy = (await (await visit()).reload()).headers["content-security-policy"]
    assert policy.startswith("default-src 'none';")
    assert {it for rule in policy.split(";") for it in rule.split()[1:]} == {"'self'", "'none'"}
