import os

import pytest
from playwright.async_api import expect

from tests.rig.ingress import IngressProxy
from tests.rig.model import HANG, calls, says


@pytest.fixture(scope="session")
async def ingress_proxy():
    async with IngressProxy.running() as proxy:
        yield proxy


if os.environ.get("DOBBY_TEST_INGRESS"):

    @pytest.fixture
    def idle(idle, ingress_proxy, request):
        if request.node.get_closest_marker("own_port"):
            pytest.skip("It is about what ingress does not have.")
        if "visit" in request.fixturenames:
            idle.go_through(ingress_proxy)
        return idle


@pytest.fixture
async def visit(browser, idle, request):
    """Signs a new browser in, by a link or through ingress. An error in any page fails the test."""
    contexts, errors = [], []
    expect.set_options(timeout=20_000)
    workers = "allow" if request.node.get_closest_marker("own_port") else "block"

    async def visit(person="alex", width=1280, height=900, path="/", **options):
        size = {"width": width, "height": height}
        options = {"service_workers": workers, **options}
        contexts.append(await browser.new_context(viewport=size, **options))
        page = await contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        if idle.proxy:
            if not idle.services.readings.house.people[person].ha_user:
                await idle.services.house_file.edit({"people": {person: {"ha_user": person}}})
            await idle.proxy.sign_in(page.context, person)
        else:
            link = f"{idle.url}/sign-in/{(await idle.invite(person)).link}"
            answer = await page.request.post(link, headers={"Origin": idle.url}, max_redirects=0)
            assert answer.status == 303, await answer.text()
        async with page.expect_websocket():
            await page.goto(idle.url + path)
        return page

    yield visit
    for context in contexts:
        await context.close()
    assert errors == []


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
        "set a timer for 3 hours",
        "wake me at 6 on weekdays",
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
