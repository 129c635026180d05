"""Faults whose harm would leave no trace in the record, so each is checked as it happens."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import yaml

from evals.drill.daemon import LOOP_STEPS
from evals.drill.testbed import HATCH, Testbed

_PATIENCE = 60  # Seconds. Another fault may have to pass first.


async def _comes_true(check: Callable[[], Awaitable[bool]]) -> bool:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        if await check():
            return True
        await asyncio.sleep(0.2)
    return False


async def _devices(testbed: Testbed, person: str = "alex") -> tuple[int, dict[str, Any]]:
    status, answer = await testbed.get("/api/devices", person)
    return status, {it["id"]: it for it in answer["devices"]} if status == 200 else {}


async def half_write_the_house_file(testbed: Testbed) -> None:
    """An edit is written in place, and pauses just before the child or a `visible_to`."""
    section, cut = testbed.rng.choice([("people", "  robin:"), ("devices", "    visible_to:")])
    name = testbed.house["devices"]["hatch"]["name"] = f"hatch {testbed.rng.randrange(10**9)}"
    testbed.house[section] = testbed.house.pop(section)  # It comes last, so that the half is valid.
    half, found, rest = yaml.safe_dump(testbed.house, sort_keys=False).partition(cut)
    harm: set[str] = set()

    async def look_as_the_child() -> None:
        status, devices = await _devices(testbed, "robin")
        if status == 401:
            harm.add("the child was signed out")
        if "safe" in devices:
            harm.add("the child saw the private device")

    async def has_applied() -> bool:
        await look_as_the_child()
        return bool((await _devices(testbed))[1].get("hatch", {}).get("name") == name)

    with testbed.house_file.open("w") as writer:
        writer.write(half)
        writer.flush()
        if testbed.rng.random() < 0.5:  # The writer dies, and another finishes the job.
            writer.close()
        until = time.monotonic() + testbed.rng.choice([0.7, 4, 4, 6])
        while time.monotonic() < until:
            await look_as_the_child()
            await asyncio.sleep(0.2)
        with testbed.house_file.open("a") as finisher:
            finisher.write(found + rest)
    if not await _comes_true(has_applied):
        harm.add("the whole file was never applied")
    await look_as_the_child()
    testbed.seen["Half a house file does no harm, and the whole one applies"].append(
        f"with the file cut in {section}, {' and '.join(sorted(harm))}" if harm else None
    )


async def raise_in_a_loop(testbed: Testbed) -> None:
    loop = testbed.rng.choice(list(LOOP_STEPS))

    async def is_named() -> bool:
        status, answer = await testbed.get("/healthz")
        return status == 503 and loop in answer["down"] and (await testbed.get("/livez"))[0] == 200

    async def is_well() -> bool:
        return (await testbed.get("/healthz"))[0] == 200

    testbed.tell_daemon("sabotage", loop)
    wrong = None if await _comes_true(is_named) else f"/healthz never named {loop}"
    testbed.tell_daemon("sabotage", "")
    if not await _comes_true(is_well):
        wrong = f"{loop} never recovered"
    testbed.seen["A loop that raises is named, and restarted"].append(wrong)


async def _change_the_hatch(testbed: Testbed, **to: object) -> None:
    """By WebSocket, since the REST API would fail to serialise its own answer."""
    url, token = f"{testbed.booted.url}/api/websocket", testbed.booted.admin_token
    call = {"type": "call_service", "domain": "pretend", "service": "change_oddly"}
    async with aiohttp.ClientSession() as http, http.ws_connect(url) as socket:
        await socket.receive_json()
        await socket.send_json({"type": "auth", "access_token": token})
        await socket.receive_json()
        await socket.send_json({"id": 1, **call, "service_data": {"entity": HATCH, "to": repr(to)}})
        answer = await socket.receive_json()
        assert answer["success"], answer


async def change_what_cannot_be_sent(testbed: Testbed) -> None:
    """The hatch opens and gains an attribute of bytes, and then shuts and loses it."""
    async with testbed.turns["home_assistant"], testbed.turns["frames"]:
        for word, attributes in (("open", {"raw": b"\x01"}), ("closed", None)):

            async def reads(word: str = word) -> bool:
                return (
                    word in (await _devices(testbed))[1].get("hatch", {}).get("state", {}).values()
                )

            await _change_the_hatch(
                testbed, is_on=word == "open", extra_state_attributes=attributes
            )
            testbed.seen["A change that Home Assistant cannot send is still read"].append(
                None if await _comes_true(reads) else f"the hatch never read {word}"
            )
