"""Kitchen timers by the API, by MCP, by a model and in a browser."""

from playwright.async_api import expect

from tests.channels.test_mcp import agent
from tests.rig.model import calls

COUNTING_TONES = """
window.tones = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };
"""


async def listed(rig, **options):
    return (await rig.get("/api/timers", **options))["timers"]


async def test_the_api_sets_and_changes_one_once_and_it_outlives_a_restart(rig):
    once, draft = {"headers": {"Idempotency-Key": "a"}}, {"length": "10 minutes", "name": "stew"}
    for expected in (201, 200):
        status, timer = await rig.send("POST", "/api/timers", draft, **once)
        path = f"/api/timers/{timer['id']}"
        assert status == expected
        await rig.send("POST", f"{path}/add", {"length": "-2 minutes"}, **once)
    guest = await rig.mint("sam")
    assert (await rig.send("DELETE", path, token=guest))[0] == 404
    for wrong in ({}, {"length": "soon"}, {"when": "7"}, draft | {"room": "attic"}):
        assert (await rig.send("POST", "/api/timers", wrong))[0] in (400, 422)
    await rig.restart()
    (timer,) = await listed(rig)
    assert 7 * 60 < timer["seconds_left"] <= 8 * 60
    await rig.advance(8 * 60)
    await rig.restart()
    assert [it["state"] for it in await listed(rig)] == ["ringing"]
    assert (await rig.thread()).count("The “stew” timer is up.") == 1
    assert (await rig.send("POST", f"{path}/stop"))[1]["state"] == "ended"


async def test_an_agent_acts_and_a_model_asks_before_it_changes_one(idle, model):
    rig = await idle.start(mcp=True, model=model.settings("propose"))
    async with agent(rig) as client:
        done = await client.call_tool("timer_set", {"when": "weekdays at 06:30", "name": "gym"})
        assert done.structured_content["refused"] is False
        assert "“gym” alarm rings" in (await client.call_tool("timer_list", {})).content[0].text
    model.script = [calls(("timer_change", {"timer": "gym", "change": "cancel"}))]
    await rig.say("my 2 knees have vetoed exercise")
    assert "Shall I cancel the “gym” alarm?" in (await rig.thread())[-1]
    await rig.say("yes")
    assert await listed(rig) == []


async def test_a_redacted_name_is_gone_and_the_timer_goes_on(rig):
    await rig.say("set a 1 minute timer called zanzibar")
    await rig.advance(60)
    ((number,),) = await rig.rows("SELECT min(id) FROM thread WHERE text LIKE '%zanzibar%'")
    assert (await rig.send("DELETE", f"/api/thread/{number}"))[0] < 300
    for table in ("thread", "kitchen_timers", "outbox", "happenings"):
        assert await rig.rows(f"SELECT FROM {table} t WHERE t::text ILIKE '%zanzibar%'") == []
    assert [it["state"] for it in await listed(rig)] == ["ringing"]


async def test_the_wall_counts_down_and_sounds_until_it_is_stopped(rig, visit):
    page = await visit("tablet", 390, 844, "/wall")
    await page.evaluate(COUNTING_TONES + "null")
    await page.fill("#text", "pasta timer 10 minutes")
    await page.click("#composer .primary")
    await expect(page.locator(".countdown [role=timer]")).to_contain_text("9:5")
    await rig.advance(600)
    await expect(page.locator(".countdown[data-sounds]")).to_contain_text("Ringing")
    await page.wait_for_function("() => window.tones > 0")
    await page.get_by_label("Stop: Pasta").click()
    await expect(page.locator(".countdown")).to_have_count(0)


async def test_a_phone_shows_the_reply_however_much_stands_above_the_thread(rig, visit):
    for minutes in (10, 20, 30, 40):
        await rig.send("POST", "/api/timers", {"length": f"{minutes} minutes"})
    page = await visit("alex", 390, 700, "/")
    await page.fill("#text", "how long is left?")
    await page.click("#composer .primary")
    reply = page.locator("#lines > li", has_text="The timer for 40 minutes has")
    await expect(reply).to_be_in_viewport(ratio=0.9)
