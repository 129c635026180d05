"""The MCP server, through the official client and by hand."""

import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from dobby.services.lookups import READERS
from dobby.understanding.tools import TOOLS
from tests.rig.model import says

READING = {*READERS, "device_list", "command_read", "standing_list", "reminder_list", "timer_list"}


@asynccontextmanager
async def agent(rig, person="alex", mode="auto", **kind):
    headers = {"Authorization": f"Bearer {await rig.mint(person, **{'agent': True} | kind)}"}
    async with (
        httpx2.AsyncClient(headers=headers) as http,
        Client(streamable_http_client(f"{rig.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def names(client):
    return {it.name for it in (await client.list_tools()).tools}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_call_is_recorded_and_gives_accepted_and_observed_apart(idle, mode):
    rig = await idle.start(mcp=True)
    async with agent(rig, mode=mode) as client:
        read = await client.call_tool("device_read", {"device": "kitchen_light"})
        assert read.content[0].text == "The kitchen light is off."
        sent = (
            await client.call_tool("light_turn_on", {"device": "kitchen_light"})
        ).structured_content
        assert sent["accepted"]["says"]
        await rig.ends(sent["command"], "confirmed")
        followed = await client.call_tool("command_read", {"command": sent["command"]})
        assert '"state": {"power": "on"' in followed.content[0].text
    assert await rig.rows("SELECT channel, speaker FROM intended") == [("mcp", "Alex's agent")]
    assert "Called device_read" in (await rig.thread())[0]


async def test_promise_12_an_agent_finds_the_ais_words_marked(idle, model):
    rig = await idle.start(mcp=True, model=model.settings())
    model.script = [says("I locked it.")]
    await rig.say("cheer me up")
    async with agent(rig) as client:
        found = await client.call_tool("thread_search", {"words": "locked"})
    assert "The AI says: “I locked it.” Nothing was changed." in found.content[0].text


async def test_a_unit_in_an_agents_watch_is_converted_or_refused(idle):
    async with agent(await idle.start_whole(mcp=True)) as client:
        converted, refused = [
            await client.call_tool("watch_propose", {"device": "downstairs", "condition": it})
            for it in ("below 10 °C", "below 10 watts")
        ]
    assert "below 50°F" in converted.structured_content["reply"]
    assert refused.is_error
    assert "can't turn “10 watts”" in refused.content[0].text


async def test_a_silent_device_is_accepted_and_not_observed(idle):
    async with agent(await idle.start(mcp=True)) as client:
        sent = (
            await client.call_tool("light_turn_on", {"device": "porch_light"})
        ).structured_content
    assert (bool(sent["accepted"]), sent["observed"], sent["outcome"]) == (True, None, "pending")


async def test_the_tools_are_the_registrys_and_a_read_only_token_has_no_writes(idle):
    rig = await idle.start_whole(mcp=True)
    async with agent(rig) as client:
        standing = {"schedule_add", "watch_propose", "standing_change"}
        standing |= {"timer_set", "timer_change", "reminder_add", "reminder_cancel"}
        assert await names(client) == {*TOOLS, *READING, *standing}
    lamp = next(key for key, it in rig.house["devices"].items() if it["type"] == "light")
    async with agent(rig, rig.services.readings.house.owners[0], read_only=True) as client:
        assert await names(client) == READING
        later = {"device": lamp, "action": "turn_on", "when": "in 5 minutes"}
        assert (await client.call_tool("light_turn_on", {"device": lamp})).is_error
        assert (await client.call_tool("schedule_add", later)).is_error
    assert rig.link.calls == []
    assert [it for it in await rig.proposals() if it["kind"] == "plan"] == []


@pytest.mark.parametrize("is_an_agents", [True, False])
async def test_nothing_gets_round_hands_only_or_proceed(idle, is_an_agents):
    scenes = {"warm": [{"device": "space_heater", "action": "turn_on"}]}
    rig = await idle.start(
        mcp=True, scenes=scenes, devices={"kitchen_light": {"destructive": True}}
    )
    later = {"action": "turn_on", "when": "in 5 minutes"}
    async with agent(rig, agent=is_an_agents) as client:
        for tool, arguments in [
            ("switch_turn_on", {"device": "space_heater"}),
            ("scene_run", {"scene": "warm"}),
            ("schedule_add", {"device": "space_heater", **later}),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            assert "hands-only" in result.content[0].text
        await client.call_tool("light_turn_on", {"device": "kitchen_light"})
        await client.call_tool("schedule_add", {"device": "floor_lamp", **later})
    now, schedule = await rig.proposals()
    token = await rig.mint("alex", agent=True)
    assert await rig.proceed(now, token=token) == 403
    assert (await rig.try_tap("kitchen_light", "turn_on", token=token))[0] == 403
    assert rig.link.calls == []
    assert [await rig.proceed(it) for it in (now, schedule)] == [200, 200]
    await rig.reads("kitchen_light", power="on")
    assert len((await rig.get("/api/schedules"))["schedules"]) == 1


async def test_an_agent_proposes_a_condition_and_time_away(idle):
    rig = await idle.start(mcp=True)
    close = {"device": "garage", "action": "close", "when": "22:00", "only_if": "it is open"}
    async with agent(rig) as client:
        await client.call_tool("schedule_add", close)
        await client.call_tool("standing_change", {"change": "away", "when": "until Sunday"})
    assert not (await rig.get("/api/away"))["away"]
    assert [await rig.proceed(it) for it in await rig.proposals()] == [200, 200]
    await rig.hears("Everybody is away until Sun 20 Dec")
    (schedule,) = (await rig.get("/api/schedules"))["schedules"]
    assert schedule["description"].endswith("only if the garage door is open.")


async def test_it_is_off_by_default_and_bad_frames_get_protocol_errors(rig):
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert (await rig.send("POST", "/mcp", listing))[0] == 404
    await rig.reload(mcp=True)
    assert (await rig.send("POST", "/mcp", listing, token="wrong"))[0] == 401
    for frame in (b"{", b"\xff", b"[]", b"7", b"[" * 50_000, b'{"id": 1}', b" " * 1_000_001):
        headers = {"Content-Type": "application/json"}
        status, body = await rig.send("POST", "/mcp", data=frame, headers=headers)
        assert status in (400, 413)
        assert body["error"]["code"] in (-32700, -32600, -32602)
    assert (await rig.send("POST", "/mcp", listing))[1]["result"]["tools"]


def test_no_optional_library_is_loaded_until_it_is_used():
    unused = {"mcp", "wyoming", "numpy", "onnxruntime"}
    code = f"import sys, dobby.cli, dobby.app; print({unused} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


async def test_an_agent_only_proposes_about_a_destructive_devices_schedule(idle):
    rig = await idle.start(mcp=True, devices={"floor_lamp": {"destructive": True}})
    async with agent(rig) as client:
        later = {"device": "floor_lamp", "action": "turn_off", "when": "daily at 7am"}
        await client.call_tool("schedule_add", later)
    assert await rig.proceed((await rig.proposals())[0]) == 200
    token = await rig.mint("alex", agent=True)
    assert (
        "needs a Proceed" in (await rig.say("remove the floor lamp schedule", token=token))["reply"]
    )
