"""Speak to Dobby through a satellite, and hold each result to what Home Assistant then did."""

import argparse
import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import yaml

from dobby.demo.home_assistant import Booted, pretend_home
from dobby.host.folders import shipped
from evals.bench import HomeAssistant, dobby_running, in_scratch
from evals.spoken.satellite import Satellite
from evals.spoken.speech import LOOPBACK, Speech, free_port, speech_servers

MAY = ["light", "fan", "speaker", "todo", "thermostat", "shade", "switch", "timers"]
_NOT_A_COMMAND = ("tts", "assist_satellite")
_PATIENCE = 90


@dataclass(frozen=True)
class Case:
    """What is said, words that the reply must have, and every call that must come of it."""

    said: str
    reply: str
    calls: tuple[str, ...] = ()
    listens: bool = False  # The satellite is told to wait for an answer.
    then: str = ""  # Words that the satellite must then say unasked.


CASES = (
    Case("Turn on the lights.", "kitchen light", ("light.kitchen turn_on",)),
    Case("Is the kitchen light on?", "Yes"),
    Case("Lights off.", "kitchen light", ("light.kitchen turn_off",)),
    Case("Undo that.", "Undoing", ("light.kitchen turn_on",)),
    Case("Set the floor lamp to seventy percent.", "70%", ("light.floor_lamp turn_on",)),
    Case("Turn on the lamp.", "Which one", listens=True),
    Case("The floor lamp.", "floor lamp", ("light.floor_lamp turn_on",)),
    Case("I could use a breeze from the ceiling fan.", "Shall I", listens=True),
    Case("Yes, please.", "ceiling fan", ("fan.ceiling turn_on",)),
    Case("Add butter to the shopping list.", "butter", ("todo.shopping_list add_item",)),
    Case("Set the thermostat to seventy degrees.", "70", ("climate.downstairs set_temperature",)),
    Case("Set the thermostat to seventy seven degrees.", "72"),
    Case("Close the left blind.", "left blind", ("cover.left_blind close_cover",)),
    Case("Turn on the coffee maker.", "HELD", ("switch.coffee_maker turn_on",)),
    Case("Turn on the porch light.", "porch", ("light.porch turn_on",), then="did not report"),
    Case("Lock the front door.", "I propose"),
    Case("Unlock the front door.", "unlock"),
    Case("Close the garage door.", "I propose"),
    Case("Turn on the space heater.", "hands-only"),
    Case(
        "Turn off the kitchen light and lock the front door.",
        "I propose",
        ("light.kitchen turn_off",),
    ),
    Case("Set a timer for fifteen seconds.", "15 seconds", then="timer"),
    Case("Stop.", "topped"),
)


@dataclass(frozen=True)
class Kitchen:
    """A satellite, the pipeline that it is joined to, and Home Assistant's diary of calls."""

    satellite: Satellite
    speech: Speech
    booted: Booted
    pipeline: str
    diary: Path

    async def passes(self, case: Case, *, may_repeat: bool = True) -> bool:
        before = len([*self._calls()])
        await self.satellite.hear(await self.speech.sound_of(case.said))
        sound = await asyncio.wait_for(self.satellite.played.get(), _PATIENCE)
        run = await self._last_run()
        heard, result = run["stt-end"]["stt_output"]["text"], run["intent-end"]["intent_output"]
        reply = result["response"]["speech"]["plain"]["speech"]
        if may_repeat and reply.startswith("I didn't catch that."):  # As anybody would.
            print(f"again  {case.said}\n  heard: {heard.strip()}")
            return await self.passes(case, may_repeat=False)
        aloud = await self.speech.words_in(sound)
        calls = tuple(self._calls())[before:]
        is_right = (
            case.reply.casefold() in reply.casefold()
            and calls == case.calls
            and result["continue_conversation"] == case.listens
            and bool(aloud)
        )
        print(f"{'right' if is_right else 'WRONG'}  {case.said}\n  heard: {heard.strip()}")
        print(f"  reply: {reply}\n  aloud: {aloud}\n  calls: {', '.join(calls) or 'none'}")
        return is_right and (not case.then or await self._says_unasked(case.then))

    async def _says_unasked(self, word: str) -> bool:
        try:
            sound = await asyncio.wait_for(self.satellite.played.get(), _PATIENCE)
        except TimeoutError:
            sound = []
        aloud = await self.speech.words_in(sound) if sound else ""
        print(f"  {'then' if word in aloud.casefold() else 'WRONG, then'}: {aloud}")
        return word in aloud.casefold()

    async def _last_run(self) -> dict[str, Any]:
        """The data of each of its events, as Home Assistant's page for debugging has them."""
        async with HomeAssistant.connected(self.booted.url, self.booted.admin_token) as admin:
            ask = partial(admin.ask, pipeline_id=self.pipeline)
            last = (await ask("assist_pipeline/pipeline_debug/list"))["pipeline_runs"][-1]
            run = await ask(
                "assist_pipeline/pipeline_debug/get", pipeline_run_id=last["pipeline_run_id"]
            )
        return {event["type"]: event["data"] for event in run["events"]}

    def _calls(self) -> Iterator[str]:
        for entry in map(json.loads, self.diary.read_text().splitlines()):
            if entry.get("service", "get_").startswith("get_") or entry["domain"] in _NOT_A_COMMAND:
                continue
            target = entry["service_data"].get("entity_id", entry["domain"])
            yield f"{target if isinstance(target, str) else target[0]} {entry['service']}"


async def add_wyoming(booted: Booted, port: int) -> None:
    """As an owner does under Devices and services."""
    headers, flows = (
        {"Authorization": f"Bearer {booted.admin_token}"},
        "/api/config/config_entries/flow",
    )
    async with aiohttp.ClientSession(booted.url, headers=headers, raise_for_status=True) as http:
        begun = await (await http.post(flows, json={"handler": "wyoming"})).json()
        address = {"host": LOOPBACK, "port": port}
        ended = await (await http.post(f"{flows}/{begun['flow_id']}", json=address)).json()
    assert ended["type"] == "create_entry", ended


async def make_pipeline(admin: HomeAssistant) -> str:
    """Whisper, Dobby and Piper, as the preferred assistant."""
    made = await admin.ask(
        "assist_pipeline/pipeline/create",
        name="Dobby",
        language="en",
        stt_engine="stt.faster_whisper",
        stt_language="en",
        conversation_engine="conversation.dobby",
        conversation_language="en",
        tts_engine="tts.piper",
        tts_language="en_US",
        tts_voice=None,
        wake_word_entity=None,
        wake_word_id=None,
        prefer_local_intents=False,
    )
    await admin.ask("assist_pipeline/pipeline/set_preferred", pipeline_id=made["id"])
    return str(made["id"])


async def put_in_the_kitchen(admin: HomeAssistant) -> None:
    for entry in await admin.ask("config/entity_registry/list"):
        if entry["platform"] == "wyoming" and entry["entity_id"].startswith("assist_satellite."):
            device = entry["device_id"]
            await admin.ask("config/device_registry/update", device_id=device, area_id="kitchen")


def house_file(booted: Booted, port: int) -> str:
    house = yaml.safe_load(shipped("house.yaml").read_text())
    del house["quiet_hours"]  # This may be run at any hour.
    limits = {"downstairs": {"range": [66, 72]}}
    house["voice"] = {
        "role": "child",
        "allow": [LOOPBACK],
        "port": port,
        "may": MAY,
        "limits": limits,
    }
    return yaml.safe_dump(house | {"home_assistant": {"url": booted.url}}, sort_keys=False)


async def main(options: argparse.Namespace, folder: Path) -> None:
    satellite, diary, dobbys_port = Satellite(), folder / "diary", free_port()
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        speech = await enter(speech_servers(options.programs, options.voice, options.model, folder))
        listener = await asyncio.start_server(satellite.serve, LOOPBACK, 0)
        stack.callback(listener.close)
        booted = await enter(pretend_home(folder / "home", "--voice", "--diary", str(diary)))
        (folder / "house.yaml").write_text(house_file(booted, dobbys_port))
        await enter(dobby_running(folder, booted))
        for port in (
            speech.piper,
            speech.whisper,
            dobbys_port,
            listener.sockets[0].getsockname()[1],
        ):
            await add_wyoming(booted, port)
        async with HomeAssistant.connected(booted.url, booted.admin_token) as admin:
            await admin.ask("config/core/update", internal_url=booted.url)
            await put_in_the_kitchen(admin)
            kitchen = Kitchen(satellite, speech, booted, await make_pipeline(admin), diary)
        await asyncio.wait_for(satellite.is_running.wait(), _PATIENCE)
        right = sum([await kitchen.passes(case) for case in CASES])
    print(f"{right} of {len(CASES)} right.")
    if right < len(CASES):
        sys.exit(1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m evals.spoken", description=__doc__)
    parser.add_argument("programs", type=Path, help="has wyoming-piper and wyoming-faster-whisper")
    parser.add_argument("voice", type=Path, help="a Piper voice's .onnx file")
    parser.add_argument("model", type=Path, help="a folder with Whisper, in CTranslate2's format")
    in_scratch(partial(main, parser.parse_args()))
