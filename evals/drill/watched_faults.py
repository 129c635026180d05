"""Faults whose harm would leave no trace in the record, so each is checked as it happens."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import yaml

from evals.drill.patient import LOOP_STEPS
from evals.drill.ward import HATCH, Ward

_PATIENCE = 60  # Seconds. Another fault may have to pass first.


async def _comes_true(check: Callable[[], Awaitable[bool]]) -> bool:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        if await check():
            return True
        await asyncio.sleep(0.2)
    return False


async def _devices(ward: Ward, person: str = "alex") -> tuple[int, dict[str, Any]]:
    status, answer = await ward.get("/api/devices", person)
    return status, {it["id"]: it for it in answer["devices"]} if status == 200 else {}


async def half_write_the_house_file(ward: Ward) -> None:
    """An edit is written in place, and pauses just before the child or a `visible_to`."""
    section, cut = ward.dice.choice([("people", "  robin:"), ("devices", "    visible_to:")])
    name = ward.house["devices"]["hatch"]["name"] = f"hatch {ward.dice.randrange(10**9)}"
    ward.house[section] = ward.house.pop(section)  # It comes last, so that the half is valid.
    half, found, rest = yaml.safe_dump(ward.house, sort_keys=False).partition(cut)
    harm: set[str] = set()

    async def look_as_the_child() -> None:
        status, devices = await _devices(ward, "robin")
        if status == 401:
            harm.add("the child was signed out")
        if "safe" in devices:
            harm.add("the child saw the private device")

    async def has_applied() -> bool:
        await look_as_the_child()
        return bool((await _devices(ward))[1].get("hatch", {}).get("name") == name)

    with ward.house_file.open("w") as writer:
        writer.write(half)
        writer.flush()
        if ward.dice.random() < 0.5:  # The writer dies, and another finishes the job.
            writer.close()
        until = time.monotonic() + ward.dice.choice([0.7, 4, 4, 6])
        while time.monotonic() < until:
            await look_as_the_child()
            await asyncio.sleep(0.2)
        with ward.house_file.open("a") as finisher:
            finisher.write(found + rest)
    if not await _comes_true(has_applied):
        harm.add("the whole file was never applied")
    await look_as_the_child()
    ward.seen["Half a house file does no harm, and the whole one applies"].append(
        f"with the file cut in {section}, {' and '.join(sorted(harm))}" if harm else None
    )


async def raise_in_a_loop(ward: Ward) -> None:
    loop = ward.dice.choice(list(LOOP_STEPS))

    async def is_named() -> bool:
        status, answer = await ward.get("/healthz")
        return status == 503 and loop in answer["down"] and (await ward.get("/livez"))[0] == 200

    async def is_well() -> bool:
        return (await ward.get("/healthz"))[0] == 200

    ward.tell_patient("sabotage", loop)
    wrong = None if await _comes_true(is_named) else f"/healthz never named {loop}"
    ward.tell_patient("sabotage", "")
    if not await _comes_true(is_well):
        wrong = f"{loop} never recovered"
    ward.seen["A loop that raises is named, and restarted"].append(wrong)


async def _change_the_hatch(ward: Ward, **to: object) -> None:
    """By WebSocket, since the REST API would fail to serialise its own answer."""
    url, token = f"{ward.booted.url}/api/websocket", ward.booted.admin_token
    call = {"type": "call_service", "domain": "pretend", "service": "change_oddly"}
    async with aiohttp.ClientSession() as http, http.ws_connect(url) as socket:
        await socket.receive_json()
        await socket.send_json({"type": "auth", "access_token": token})
        await socket.receive_json()
        await socket.send_json({"id": 1, **call, "service_data": {"entity": HATCH, "to": repr(to)}})
        answer = await socket.receive_json()
        assert answer["success"], answer


async def change_what_cannot_be_sent(ward: Ward) -> None:
    """The hatch opens and gains an attribute of bytes, and then shuts and loses it."""
    async with ward.turns["home_assistant"], ward.turns["frames"]:
        for word, attributes in (("open", {"raw": b"\x01"}), ("closed", None)):

            async def reads(word: str = word) -> bool:
                return word in (await _devices(ward))[1].get("hatch", {}).get("state", {}).values()

            await _change_the_hatch(ward, is_on=word == "open", extra_state_attributes=attributes)
            ward.seen["A change that Home Assistant cannot send is still read"].append(
                None if await _comes_true(reads) else f"the hatch never read {word}"
            )
