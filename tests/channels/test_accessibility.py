"""Every page, as a screen reader, a keyboard and a thumb find it."""

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.rig.model import HANG, calls, says
from tests.rig.pages import card, lines

TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .map((it) => it.closest("label") ?? it)
    .filter((it) => it.checkVisibility() && !it.matches(".skip"))
    .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
    .map((it) => it.outerHTML)"""


async def judge(page, faults):
    found = (await Axe().run(page)).response["violations"]
    faults += [(page.url, it["id"], [node["html"] for node in it["nodes"]][:3]) for it in found]
    faults += [(page.url, "under 44 px", it) for it in await page.evaluate(TOO_SMALL)]
    if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append((page.url, "scrolls sideways"))


@pytest.fixture
async def eventful(idle, model):
    """A house with something of every kind to show."""
    leak = {"type": "leak", "entity": "binary_sensor.leak"}
    rig = await idle.start(
        model=model.settings("propose"),
        devices={"leak": leak, "smoke": {"type": "smoke", "entity": "binary_sensor.smoke_alarm"}},
    )
    for text in (
        "good night",
        "fan on for 20 minutes",
        "every day at 7 am set downstairs to 70",
        "every day at 7 am set downstairs to 66",
        "coffee maker on",
        "porch light on",
        "space heater on",
    ):
        await rig.say(text)
    await rig.send("POST", "/api/watches", {"device": "leak", "condition": "wet"})
    await rig.world.change("binary_sensor.leak", is_on=True)
    await rig.world.change("cover.left_blind", available=False)
    await rig.world.change("light.bedroom", available=False)
    await rig.reads("front_door", bolt="locked")
    await rig.advance(61)
    for action in ("turn_on", "turn_off"):
        await rig.ends(await rig.tap("kitchen_light", action), "confirmed")
    await rig.tap("porch_light", "turn_on")
    await rig.send("PUT", "/api/favourites/downstairs")
    model.script = [calls(("light_turn_off", {"device": "kitchen_light"}))] * 2 + [
        calls(("device_read", {"device": "leak"})),
        HANG,
    ]
    await rig.say("make it gloomy")
    (plan,) = (await rig.get("/api/proposals"))["proposals"]
    await rig.send("POST", f"/api/proposals/{plan['id']}/proceed", {"trust": True})
    await rig.say("make it gloomy", token=await rig.mint("robin"))
    for text in (
        "remember we sleep at 66",
        "look into the leak",
        "weekly report",
        "tell me if the patio door is open",
    ):
        await rig.say(text)
    await rig.say("turn on the lamp")
    model.script.append(says("Hello."))  # For the doctor's trial.
    return rig


@pytest.mark.parametrize(("width", "scheme"), [(390, "light"), (1440, "dark")])
async def test_no_page_breaks_a_rule_of_axe_or_has_a_small_target(eventful, visit, width, scheme):
    rig, faults, fetched = eventful, [], set()
    page = await visit(width=width, color_scheme=scheme, reduced_motion="reduce")
    page.on("request", lambda it: fetched.add(it.url.split("/")[2]))
    commands = await rig.rows("SELECT DISTINCT ON (outcome) command FROM outcomes")
    ids = {
        it: (await rig.get(f"/api/{it}"))[it][-1]["id"]
        for it in ("schedules", "watches", "breaches")
    }
    for path in (
        *(
            "/wall",
            "/devices/downstairs",
            "/devices/coffee_maker",
            "/record?show=commands",
            "/record",
        ),
        *(f"/commands/{it}" for (it,) in commands),
        f"/batches/{commands[0][0]}",
        *(f"/{kind}/{it}" for kind, it in ids.items()),
        *(
            "/admin/ai",
            "/proposals",
            "/memory",
            f"/runs/{(await rig.get('/api/reviews'))['reviews'][0]['id']}",
        ),
        *("/schedules", "/watches", f"/schedules/{ids['schedules']}/edit", "/watches/new"),
        *("/admin", "/admin/edit/people?id=maya", "/admin/edit/devices?id=downstairs"),
        *(
            "/admin/doctor",
            "/admin/redact/1",
            "/admin/discovery",
            "/sign-in",
            "/nowhere",
            "/static/offline.html",
            "/admin/sign-ins",
        ),
    ):
        await page.goto(rig.url + path)
        await judge(page, faults)
    await page.get_by_role("button", name="Invite Maya").click()
    await expect(page.locator(".qr")).to_be_visible()
    await judge(page, faults)

    await page.goto(rig.url)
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
    assert fetched == {f"127.0.0.1:{rig.port}"}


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
