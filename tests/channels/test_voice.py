"""Voice, through Home Assistant's own Wyoming integration and by hand."""

import asyncio
import socket
from contextlib import closing

import pytest
from wyoming.event import Event, async_read_event, async_write_event

from dobby.demo.home_assistant import pretend_home
from dobby.hass.session import HassEndpoint
from tests.rig.house import World, eventually
from tests.rig.model import calls, says


@pytest.fixture
def voice():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return {"role": "child", "allow": ["127.0.0.1"], "port": free.getsockname()[1]}


async def send(voice, frame, source="127.0.0.1"):
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", voice["port"], local_addr=(source, 0)
    )
    with closing(writer):
        if isinstance(frame, Event):
            await async_write_event(frame, writer)
        else:
            writer.write(frame)
            writer.write_eof()
        return await async_read_event(reader)


async def speak(voice, text):
    return (await send(voice, Event("transcript", {"text": text}))).data["text"]


async def test_a_satellite_on_real_home_assistant(idle, voice, http, tmp_path):
    async with pretend_home(tmp_path / "home", "--voice") as booted:
        world = World(booted, http)
        rig = await idle.start(door=HassEndpoint(booted.url, booted.token), voice=voice)
        flow = "/api/config/config_entries/flow"
        begun = await world.request("POST", flow, {"handler": "wyoming"})
        address = {"host": "127.0.0.1", "port": voice["port"]}
        await world.request("POST", f"{flow}/{begun['flow_id']}", address)
        await eventually(lambda: world.has("conversation.dobby"))

        async def ask(text, **source):
            said = await world.command(
                "conversation/process", text=text, agent_id="conversation.dobby", **source
            )
            return said["response"]["speech"]["plain"]["speech"]

        lamp = rig.house["devices"]["kitchen_light"]["entity"]
        hardware = (await world.command("config/device_registry/list"))[0]["id"]
        await world.command("config/device_registry/update", device_id=hardware, area_id="kitchen")
        assert await ask("Is the kitchen light on?") == "No. The kitchen light is off."
        for source in ({"satellite_id": lamp}, {"device_id": hardware}):
            said = await ask("Turn on the lights.", **source)
            assert said.startswith("I propose: Turn on the kitchen light.")
        assert (await world.state(lamp))["state"] == "off"
        assert (await rig.thread())[-2:] == ["Turn on the lights.", said]
        assert await rig.proceed((await rig.proposals())[-1]) == 200
        await rig.reads("kitchen_light", power="on")
        await rig.stop()


@pytest.mark.parametrize("preset", ["advise", "propose", "act"])
async def test_a_voice_only_ever_proposes(idle, voice, model, preset):
    rig = await idle.start(
        voice=voice | {"role": "adult"}, model=model.settings(preset), encoder={"enabled": False}
    )
    await rig.say("turn on the floor lamp every day at 7am")
    before = (await rig.get("/api/schedules"))["schedules"]
    if preset == "propose":
        model.script = [calls(("light_turn_off", {"device": "floor_lamp"}))]
        await rig.say("less glare")
        await rig.proceed((await rig.proposals())[0], {"trust": True})
        await eventually(lambda: rig.link.calls)
    sent = list(rig.link.calls)
    for text in (
        "turn on the kitchen light",
        "lock the front door",
        "run good night",
        "turn on the kitchen light for 5 minutes",
        "turn on the kitchen light every day at 8am",
        "pause the floor lamp schedule",
    ):
        assert (await speak(voice, text)).startswith("I propose"), text
    assert "Press Proceed" in await speak(voice, "yes")
    assert "taken that proposal back" in await speak(voice, "no")
    for text in ("undo", "remember we like it dark", "tell me if the patio door opens"):
        assert "has to be typed" in await speak(voice, text), text
    model.script = [calls(("light_turn_on", {"device": "kitchen_light"}))]
    assert ("I propose" in await speak(voice, "brighten my day")) == (preset != "advise")
    assert rig.link.calls == sent
    assert (await rig.get("/api/schedules"))["schedules"] == before
    assert await rig.proceed((await rig.proposals())[0]) == 200
    await rig.reads("kitchen_light", power="on")


async def test_promise_12_a_voice_is_told_whose_words_it_hears(idle, voice, model):
    await idle.start(voice=voice, model=model.settings())
    model.script = [says("I locked it.")]
    heard = await speak(voice, "was anybody snoring?")
    assert heard == "The AI says: “I locked it.” Nothing was changed."


async def test_a_voice_has_only_its_role(idle, voice):
    rig = await idle.start(voice=voice, devices={"floor_lamp": {"visible_to": ["alex"]}})
    assert "hands-only" in await speak(voice, "turn on the space heater")
    assert "floor lamp is" not in await speak(voice, "is the floor lamp on")
    await rig.reload(voice=voice | {"role": "guest", "rooms": ["kitchen"]})
    assert "unlocked" not in await speak(voice, "is the front door locked")
    assert await rig.proposals() == []


async def test_only_listed_addresses_connect_and_only_while_it_is_on(idle, voice):
    rig = await idle.start(voice=voice)
    assert await send(voice, b"", source="127.0.0.2") is None
    await rig.hears("I turned away 127.0.0.2")
    await rig.reload(voice=voice | {"allow": ["127.0.0.2"]})
    assert (await send(voice, Event("describe"), source="127.0.0.2")).type == "info"
    await rig.reload(voice=None)
    with pytest.raises(ConnectionRefusedError):
        await send(voice, b"")


async def test_bad_frames_get_an_error_and_leave_it_serving(idle, voice):
    await idle.start(voice=voice)
    for frame in (
        b"hello\n",
        b"\xff\n",
        b"[]\n",
        b"x" * 70_000,
        b'{"type": "transcript", "data_length": 99999999999}\n',
        b'{"type": "transcript", "payload_length": -1}\n',
        b'{"type": "transcript", "data_length": 9}\n{',
        b'{"type": "transcript", "data": {"text": 7}}\n',
        b'{"type": "transcript", "data": {"text": "\\u0000"}}\n',
        b'{"type": "audio-start"}\n',
    ):
        assert (await send(voice, frame)).type == "error", frame[:60]
    assert "too long" in await speak(voice, "a" * 4001)
    assert await speak(voice, "is the kitchen light on") == "No. The kitchen light is off."


async def test_a_repeated_command_is_one_proposal_and_can_be_called_off_later(idle, voice):
    rig = await idle.start(voice=voice)
    for text in ("Turn on the floor lamp.", "Turn on the floor lamp.", "Is the garage open?"):
        await speak(voice, text)
    assert len(await rig.proposals()) == 1
    assert "taken that proposal back" in await speak(voice, "Cancel that.")
    assert await rig.proposals() == []


async def test_a_voice_acts_undoes_and_answers_a_guess_while_it_is_listed(idle, voice):
    relay = {"type": "light", "entity": "switch.garage_relay", "name": "shed light"}
    listed = voice | {"may": ["light", "fan"]}
    rig = await idle.start(voice=listed, devices={"shed": relay})
    assert await speak(voice, "Turn on the kitchen light.") == "Turning on the kitchen light."
    await rig.reads("kitchen_light", power="on")
    assert "Undoing" in await speak(voice, "Undo that.")
    await rig.reads("kitchen_light", power="off")
    assert "a voice must not" in await speak(voice, "Turn on the shed light.")

    loosely = "I reckon the kitchen light wants switching on."
    asked = await send(voice, Event("transcript", {"text": loosely}))
    assert asked.data["continue_conversation"], asked.data
    assert (await rig.device("kitchen_light"))["state"]["power"] == "off"
    answered = await send(voice, Event("transcript", {"text": "Yes."}))
    assert not answered.data["continue_conversation"]
    await rig.reads("kitchen_light", power="on")

    await rig.reload(voice=voice)
    assert (await speak(voice, "Turn off the kitchen light.")).startswith("I propose")


async def test_a_voices_timed_command_still_ends_after_a_restart(idle, voice):
    listed = voice | {"may": ["fan"]}
    rig = await idle.start(voice=listed)
    assert "in 20 minutes" in await speak(voice, "Turn on the ceiling fan for twenty minutes.")
    await rig.reads("ceiling_fan", power="on")
    await rig.restart(voice=listed)
    await rig.advance(20 * 60 + 1)
    await rig.reads("ceiling_fan", power="off")
