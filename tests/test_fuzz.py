"""Seeded nonsense at the API and from Home Assistant. The rig fails a test on any traceback.

Set DOBBY_FUZZ to a number above 1 for so many times the rounds.
"""

import asyncio
import os
import random
import re
from uuid import uuid4

from openapi_spec_validator import validate

from tests.rig.house import eventually

ROUNDS = int(os.environ.get("DOBBY_FUZZ", "1"))
ODD = [
    *(
        None,
        True,
        0,
        -1,
        0.5,
        70,
        1e18,
        -1e308,
        2**63 - 1,
        [],
        {},
        [None],
        ["a", 1],
        [[1]],
        [1e300, 2],
    ),
    *({"a": None}, [{"a": 1}], "", " ", "nan", "inf", "1e999", "-0", "<b>'%s{0}", "٣", "x" * 250),
    *("0001-01-01 00:00", "9999-12-31T23:59:59-23:00", "2027-02-30", "25:61", "99999999 days"),
]
LIKELY = {
    "device": ["kitchen_light", "downstairs", "patio_door", "front_door", "reading_corner"],
    "action": ["turn_on", "set_temperature", "secure"],
    "when": ["daily at 7am", "in 5 minutes", "at sunset"],
    "condition": ["on", "open", "above 10"],
    **dict.fromkeys(("for", "until", "day"), ("30m", "tomorrow")),
    "text": ["turn on the kitchen light"],
}


async def test_the_api_is_described_and_no_body_or_path_crashes_it(rig):
    validate(document := await rig.get("/api/openapi.json"))
    await rig.done("turn on the kitchen light")
    chance, statuses = random.Random(1), set()

    def value(name, likely=0.7):
        return chance.choice(LIKELY[name] if name in LIKELY and chance.random() < likely else ODD)

    def body(operation):
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        name = chance.choice(schema.get("anyOf", [schema]))["$ref"].rpartition("/")[2]
        names = document["components"]["schemas"][name].get("properties", {})
        return {it: value(it) for it in names if chance.random() < (0.7 if it in LIKELY else 0.3)}

    for _ in range(6 * ROUNDS):
        for path, own in document["paths"].items():
            kind, real = path.split("/")[2], [uuid4()]
            if kind in ("schedules", "watches", "breaches", "facts"):
                real = [it["id"] for it in (await rig.get(f"/api/{kind}"))[kind]] or real
            real = LIKELY["device"] if kind in ("devices", "favourites") else real
            filled = re.sub(r"{\w+}", str(chance.choice(real)), path)
            for method, operation in (
                it for it in own.items() if kind not in ("doctor", "openapi.json")
            ):
                query = {
                    it["name"]: str(value(""))
                    for it in operation["parameters"]
                    if it["in"] == "query"
                }
                sent = body(operation) if "requestBody" in operation else value("")
                status, answer = await rig.send(method, filled, sent, params=query)
                assert status < 500, (method, filled, query, sent)
                assert status < 400 or answer["error"]
                statuses.add(status)
    assert {200, 202, 400, 404} <= statuses


async def test_no_state_or_attribute_crashes_a_device_or_its_pages(idle):
    rig, chance = await idle.start_whole(), random.Random(2)
    actions = {it["id"]: it["actions"] for it in (await rig.get("/api/devices"))["devices"]}
    entities = {key: it["entity"] for key, it in rig.house["devices"].items()}
    states = {key: await rig.world.state(it) for key, it in entities.items()}
    before = await rig.rows("SELECT count(*) FROM observed")
    try:
        for _ in range(3 * ROUNDS):
            for key, real in states.items():
                odd = {it: chance.choice(ODD) for it in real["attributes"] if chance.random() < 0.3}
                state = real["state"] if chance.random() < 0.7 else str(chance.choice(ODD))
                changed = {"state": state, "attributes": real["attributes"] | odd}
                await rig.world.request("POST", f"/api/states/{entities[key]}", changed)
            await rig.running.link.session.ask("get_config")  # Behind every report so far.
            await rig.settle()
            for page in ("/", "/api/devices", "/record", f"/devices/{chance.choice(list(states))}"):
                await rig.get(page)
            for key in chance.sample([it for it in states if actions[it]], 5):
                assert (await rig.try_tap(key, chance.choice(actions[key])))[0] < 500
    finally:
        for key, real in states.items():
            own = {"state": real["state"], "attributes": real["attributes"]}
            await rig.world.request("POST", f"/api/states/{entities[key]}", own)
    assert await rig.rows("SELECT count(*) FROM observed") > before


def mangled(value, chance):
    """With one part of it, at any depth, dropped or made odd."""
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        copy = value.copy()
        key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if chance.random() < 0.1:
            del copy[key]
        else:
            copy[key] = mangled(copy[key], chance)
        return copy
    return chance.choice([*ODD, "\0", "\ud800"])


async def test_no_frame_from_home_assistant_crashes_dobby_or_costs_it_the_link(idle):
    rig, chance, spoiled = await idle.start(), random.Random(3), []

    def hear(message):
        if message["type"].startswith("auth") or chance.random() > 0.3:
            return message
        spoiled.append(mangled(message, chance))
        return spoiled[-1]

    async def is_back():
        await rig.advance(10)
        return rig.running.link.up

    for turn in range(8 * ROUNDS):
        rig.link.on_hear = hear
        if turn % 2:  # What it asks on connecting, and the first report of everything.
            rig.link.cut()
            await rig.advance(10)
        await rig.world.change("climate.downstairs", native_target_temperature=60 + turn % 15)
        for action in ("turn_on", "turn_off"):
            assert (await rig.try_tap("kitchen_light", action))[0] < 500
        for page in ("/", "/admin/discovery"):
            asking = asyncio.create_task(rig.send("GET", page))
            if not (await asyncio.wait([asking], timeout=0.3))[0]:  # Its answer lost its id.
                rig.link.cut()
            assert (await asking)[0] < 500
        rig.link.mend()
        rig.link.cut()
        await eventually(lambda: not rig.running.link.up)
        await eventually(is_back)
    for frame in (b"\xff", "[" * 100_000, "", "null", "[[]]", '{"type": "event", "id": 1e999}'):
        await next(iter(rig.link.clients)).send(frame)
        await asyncio.sleep(0.05)
        await eventually(is_back)
    assert len(spoiled) > 8
    await rig.ends(await rig.tap("floor_lamp", "turn_off"), "confirmed")
