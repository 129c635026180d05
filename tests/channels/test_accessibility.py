"""Every page, as a screen reader, a keyboard and a thumb find it."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.async_api import expect

from tests.rig.pages import card, every_page, lines

TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .map((it) => it.closest("label") ?? it)
    .filter((it) => it.checkVisibility() && !it.matches(".skip"))
    .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
    .map((it) => it.outerHTML)"""
# What another theme or width can break in something that was already shown: by its colours, by
# making it scroll, or by showing or hiding a name, a heading or a landmark.
RULES_OF_APPEARANCE = [
    *("color-contrast", "link-in-text-block", "scrollable-region-focusable"),
    *("button-name", "link-name", "select-name", "summary-name", "label"),
    *("heading-order", "page-has-heading-one", "landmark-unique"),
]
# Only the violations leave the page: axe's whole report is slow to make and to carry. No rule that
# runs reads the stylesheets, which axe would otherwise load again.
VIOLATIONS = """async ([isSecondLook, runOnly]) => {
    const options = {
        reporter: "no-passes", resultTypes: ["violations"], preload: { assets: ["media"] },
    };
    const run = async (where, more) => (await axe.run(where, { ...options, ...more })).violations;
    const shown = [...document.body.querySelectorAll("*")].filter((it) => it.checkVisibility());
    const found = [];
    if (isSecondLook) {
        found.push(...(await run(document, { runOnly })));
        const unseen = shown.filter((it) => !window.judged.has(it));
        if (unseen.length) found.push(...(await run(unseen)));
    } else {
        window.judged = new Set(shown);
        found.push(...(await run(document)));
    }
    return found.map((it) => [it.id, it.nodes.slice(0, 3).map((node) => node.html)]);
}"""
NARROW_AND_LIGHT, WIDE_AND_DARK = (390, "light"), (1440, "dark")


async def judge(page, faults, *, is_second_look=False):
    """A second look runs every rule on what the first did not show, and a few on the rest."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE_SCRIPT)
    where = (page.url, page.viewport_size["width"])
    violations = await page.evaluate(VIOLATIONS, [is_second_look, RULES_OF_APPEARANCE])
    faults += [(*where, *it) for it in violations]
    faults += [(*where, "under 44 px", it) for it in await page.evaluate(TOO_SMALL)]
    if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append((*where, "scrolls sideways"))


async def look_as(page, width, scheme):
    await page.set_viewport_size({"width": width, "height": 900})
    await page.emulate_media(color_scheme=scheme)


async def judge_both_looks(page, faults):
    """The page is left in the other look, since changing it is slow."""
    await judge(page, faults)
    was_narrow = page.viewport_size["width"] == NARROW_AND_LIGHT[0]
    await look_as(page, *(WIDE_AND_DARK if was_narrow else NARROW_AND_LIGHT))
    scheme = await page.evaluate("getComputedStyle(document.documentElement).colorScheme")
    assert (scheme == "dark") is was_narrow
    await judge(page, faults, is_second_look=True)


async def test_no_page_breaks_a_rule_of_axe_or_has_a_small_target(eventful, visit):
    rig, faults, fetched = eventful, [], set()
    page = await visit(reduced_motion="reduce")
    await look_as(page, *NARROW_AND_LIGHT)
    await page.add_init_script(AXE_SCRIPT)
    page.on("request", lambda it: fetched.add(it.url.split("/")[2]))
    for path in await every_page(rig):
        await page.goto(rig.url + path)
        await judge_both_looks(page, faults)
    await page.goto(f"{rig.url}/admin/sign-ins")
    await page.get_by_role("button", name="Invite Maya").click()
    await expect(
        page.get_by_text("type the code") if rig.proxy else page.locator(".qr")
    ).to_be_visible()
    await judge_both_looks(page, faults)

    await page.goto(f"{rig.url}/")
    await judge_both_looks(page, faults)
    assert await page.evaluate("document.getAnimations().length") == 0
    await page.get_by_role("button", name="Choose favourites").click()
    await judge_both_looks(page, faults)
    await look_as(page, *NARROW_AND_LIGHT)
    await page.get_by_role("button", name="The whole thread").click()
    await judge(page, faults)
    await page.locator("#own summary").click()
    await rig.stop()
    await expect(page.locator("#trouble")).to_contain_text("lost Dobby")
    await judge_both_looks(page, faults)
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
