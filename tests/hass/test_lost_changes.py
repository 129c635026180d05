"""An entity gains a value that the real Home Assistant cannot serialise."""

import pytest

from dobby.hass.discovery import discover
from dobby.hass.inventory import take_inventory
from tests.rig.house import eventually

LOCK, LEAK, LIST = "lock.front_door", "binary_sensor.leak", "todo.shopping_list"
BYTES = {"raw": b"\x01"}
BEYOND_A_TEMPLATE = {**BYTES, "log": "x" * 300_000}  # A template's output is limited to 256 KiB.


@pytest.fixture
async def change(world):
    """Change an entity, and give it these extra attributes for the length of the test."""
    touched = set()

    async def change(entity, attributes, **to):
        touched.add(entity)
        to = repr({"extra_state_attributes": attributes, **to})
        data = {"entity": entity, "by_hand": True, "to": to}
        await world.command(
            "call_service", domain="pretend", service="change_oddly", service_data=data
        )

    yield change
    for entity in touched:
        await world.change(entity, extra_state_attributes=None)
    await world.reset()


def count(rig, kind):
    return sum(message["type"] == kind for message in rig.link.sent)


def refuse_templates(message):
    return {**message, "type": "no_such"} if message["type"] == "render_template" else message


async def gaps(rig):
    sql = "SELECT device, reason, ended IS NOT NULL FROM gaps WHERE reason <> 'connecting'"
    return await rig.rows(sql)


async def says_why(rig, key):
    async def why():
        return (await rig.device(key)).get("why_unknown")

    return await eventually(why)


@pytest.mark.parametrize(
    "attributes",
    [BYTES, {"text": "a\ud800"}, {"deep": [{"n": 2**70, b"key": {1j}}]}],
    ids=["bytes", "surrogate", "nested"],
)
async def test_a_lock_that_unlocks_with_a_value_that_cannot_be_sent_reads_unlocked(
    change, rig, attributes
):
    await change(LOCK, None, is_locked=True)
    await rig.reads("front_door", bolt="locked")
    await change(LOCK, attributes, is_locked=False)
    await rig.reads("front_door", bolt="unlocked")
    await rig.world.command(
        "call_service",
        domain="pretend",
        service="change",
        service_data={"entity": LOCK, "to": {"takes": 0}},
    )
    await rig.ends(await rig.tap("front_door", "secure"), "confirmed")
    assert (await gaps(rig), count(rig, "auth")) == ([], 1)


async def test_a_leak_is_noticed_on_a_sensor_that_was_unsendable_from_the_start(change, idle):
    await change(LEAK, BYTES)
    rig = await idle.start_whole()
    assert (await rig.device("leak_sensor"))["known"]
    await rig.send("POST", "/api/watches", {"device": "leak_sensor", "condition": "wet"})
    await change(LEAK, BYTES, is_on=True)
    await rig.hears("The leak sensor is wet.")
    assert count(rig, "auth") == 1


async def test_the_other_attributes_of_an_unsendable_entity_are_read_as_before(change, rig):
    before = rig.services.readings["floor_lamp"].report
    await change("light.floor_lamp", BYTES)
    await eventually(lambda: "raw" in rig.services.readings["floor_lamp"].report.attributes)
    after = rig.services.readings["floor_lamp"].report
    assert (after.state, after.attributes) == (before.state, {**before.attributes, "raw": None})


@pytest.mark.parametrize("at_start", [False, True])
@pytest.mark.parametrize(
    ("attributes", "on_send"),
    [(BEYOND_A_TEMPLATE, lambda message: message), (BYTES, refuse_templates)],
    ids=["template fails", "template refused"],
)
async def test_what_cannot_be_read_at_all_is_not_known_until_it_can_be_sent_again(
    change, idle, attributes, on_send, at_start
):
    idle.link.on_send = on_send
    if not at_start:
        await idle.start()
    await change(LOCK, attributes, is_locked=False)
    rig = await idle.start() if at_start else idle
    assert "cannot send the state of lock.front_door" in await says_why(rig, "front_door")
    assert "NOT KNOWN" in (await rig.say("is the front door locked?"))["reply"]
    assert await gaps(rig) == [("front_door", "state_unreadable", False)]

    await change(LOCK, None)
    await rig.reads("front_door", bolt="unlocked")
    assert (await gaps(rig), count(rig, "auth")) == ([("front_door", "state_unreadable", True)], 1)


async def test_an_entity_whose_template_fails_later_also_comes_back(change, idle):
    await change(LOCK, BYTES)
    rig = await idle.start()
    await rig.reload(devices={"porch_light": None})  # The subscription now leaves the lock out.
    await change(LOCK, BEYOND_A_TEMPLATE)
    await rig.unknown("front_door")
    await change(LOCK, None, is_locked=False)
    await rig.reads("front_door", bolt="unlocked")


async def test_other_devices_and_their_open_commands_notice_nothing(change, rig):
    await rig.world.change("light.kitchen", fault="silent")
    command = await rig.tap("kitchen_light", "turn_on")
    others = {key: rig.services.readings[key].report for key in ("floor_lamp", "shopping_list")}
    await change(LOCK, BYTES, is_locked=False)
    await rig.reads("front_door", bolt="unlocked")
    assert await rig.outcomes(command) == []
    assert all(rig.services.readings[key].report is report for key, report in others.items())
    await rig.world.change("light.kitchen", is_on=True)
    await rig.ends(command, "confirmed")


async def test_a_value_that_keeps_changing_does_not_keep_dobby_subscribing(change, rig):
    for number in range(30):
        await change(LOCK, {"raw": bytes([number])}, is_locked=number % 2 == 0)
    await change(LOCK, BYTES, is_jammed=True)
    await rig.reads("front_door", bolt="jammed")
    await rig.advance(2)
    assert count(rig, "subscribe_entities") <= 4
    assert count(rig, "render_template") == 1


async def test_with_no_template_snapshots_are_asked_for_at_most_once_a_second(change, idle):
    idle.link.on_send = refuse_templates
    rig = await idle.start()
    began = rig.clock.steady()
    for number in range(30):
        await change(LOCK, {"raw": bytes([number])})
    await rig.unknown("front_door")
    assert count(rig, "subscribe_entities") <= 2 + (rig.clock.steady() - began)


@pytest.mark.parametrize("at_start", [False, True])
async def test_a_list_whose_items_cannot_be_sent_is_not_known_until_they_can(
    change, idle, at_start
):
    if not at_start:
        await idle.start()
    await change(LIST, None, listed=[["1", "Tea\ud800", "needs_action"]])
    rig = await idle.start() if at_start else idle
    assert "cannot send" in await says_why(rig, "shopping_list")
    await change(LIST, None, listed=[["1", "Tea", "needs_action"]])
    await rig.reads("shopping_list", **{"item:tea": "Tea"})


async def test_discovery_and_the_doctor_see_an_unsendable_entity(change, rig):
    await change(LOCK, BYTES)
    await change("light.kitchen", BEYOND_A_TEMPLATE)
    finds = discover(await take_inventory(rig.running.link.session))
    assert [it.type for it in finds if it.entity == LOCK] == ["lock"]
    findings = (await rig.get("/api/doctor"))["findings"]
    said = [(it["verdict"], it["text"].split()[0]) for it in findings if it["subject"] == "Devices"]
    assert said == [("fault", "light.kitchen"), ("note", LOCK)]
