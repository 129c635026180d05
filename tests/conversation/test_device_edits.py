"""Renaming and moving a device in words."""

import pytest

from dobby.control.discovery import DiscoveryResult
from dobby.house.parsing import load_house

RELAY = {"type": "switch", "entity": "switch.r1", "name": "wall relay", "room": "hall"}


def written(house, key):
    return load_house(house.app.house_file.path).devices[key]


async def with_a_relay(start, monkeypatch, beside=None, **keys):
    house = await start(devices={"relay": RELAY | keys})

    async def survey():
        return DiscoveryResult([], [], {"switch.r1": beside} if beside else {})

    monkeypatch.setattr(house.app.discovery, "survey", survey)
    return house


@pytest.mark.parametrize(
    "said",
    [
        "call the floor lamp the Big Lamp",
        "Please rename the floor lamp to Big Lamp.",
        "change the name of the floor lamp to “Big Lamp”",
    ],
)
async def test_an_owner_renames_a_device_and_both_names_work(house, said):
    actor = house.app.supervisor.runners["floor_lamp"].bridge
    reply = await house.say(said)
    assert reply == "Renamed the floor lamp to “Big Lamp”. The old name still works."
    assert written(house, "floor_lamp").aliases == ("floor lamp",)
    assert house.app.supervisor.runners["floor_lamp"].bridge is actor
    await house.say("turn on the big lamp")
    await house.say("turn off the floor lamp")
    assert await house.calls() == ["light.floor_lamp turn_on", "light.floor_lamp turn_off"]


@pytest.mark.parametrize(
    ("said", "question"),
    [
        ("the floor lamp is the big lamp", "Rename the floor lamp to “big lamp”?"),
        ("call the vacuum Dusty", "Rename the vacuum to “Dusty”?"),
        ("move the floor lamp to the cellar", "List the floor lamp in a new room, “cellar”?"),
    ],
)
async def test_what_could_be_mere_talk_is_asked_about(house, said, question):
    before = house.app.house_file.version
    assert await house.say(said) == question
    assert house.app.house_file.version == before
    await house.say("yes")
    assert house.app.house_file.version != before


@pytest.mark.parametrize(
    "said",
    [
        "call the vacuum back",
        "call robin a taxi",
        "the tv is the worst",
        "the garage door is now in motion",
        "move the vacuum to the kitchen",
        "move the left blind to 50",
        "rename the lamp to big lamp",
        "rename the floor lamp to reading lamp",
        "rename the floor lamp to good night",
        "rename the floor lamp to kitchen",
        "rename the floor lamp to big lamp, just kidding",
        "don't rename the floor lamp to big lamp",
        "rename the floor lamp to " + "x" * 101,
    ],
)
async def test_these_change_no_name_and_no_room(house, said):
    before = house.app.house_file.version
    await house.say(said)
    await house.say("yes")
    assert house.app.house_file.version == before


@pytest.mark.parametrize("who", ["robin", "maya", "sam"])
async def test_anybody_else_is_refused(house, who):
    for said in ("call the floor lamp the big lamp", "move the floor lamp to the lounge"):
        assert await house.say(said, who) == "Only an owner can rename or move a device. Ask one."
    assert written(house, "floor_lamp").name == "floor lamp"


async def test_a_move_says_who_it_shows_the_device_to(house):
    reply = await house.say("move the ceiling fan to the lounge")
    assert reply == "Listed the ceiling fan in the living room. That shows it to Sam."
    assert written(house, "ceiling_fan").room == "living room"


async def test_a_hidden_device_is_out_of_all_and_answers_to_its_name(start):
    house = await start(devices={"floor_lamp": {"hidden": True}})
    assert "floor lamp" in await house.say("turn on the living room lights")
    assert await house.calls() == ["light.reading_lamp turn_on"]
    await house.say("turn on the floor lamp")
    assert (await house.calls())[1:] == ["light.floor_lamp turn_on"]


@pytest.mark.parametrize("kind", ["light", "fan"])
async def test_a_relay_may_stand_as_what_it_is_called(start, monkeypatch, kind):
    house = await with_a_relay(start, monkeypatch, visible_to=["alex"])
    await house.say("turn on the wall relay every day at 7pm")
    (schedule,) = house.app.schedules.store.live.values()
    assert f"count as a {kind}" in await house.say(f"call the wall relay the stair {kind}")
    assert await house.say("yes") == f"I now count the stair {kind} as a {kind}."
    assert (written(house, "relay").type, written(house, "relay").visible_to) == (kind, ("alex",))
    assert list(house.app.schedules.store.live.values()) == [schedule]
    assert house.app.readings.identities.devices["relay"].since is None
    await house.say(f"turn on the hall {kind}s")
    assert await house.calls() == ["switch.r1 turn_on"]


@pytest.mark.parametrize(
    "keys",
    [
        {"beside": "garage"},
        {"hands_only": True},
        {"aliases": ["gate opener"]},
        {"aliases": ["Garagentor"]},
    ],
)
async def test_a_relay_that_might_open_a_door_stays_a_switch(start, monkeypatch, keys):
    house = await with_a_relay(start, monkeypatch, **keys)
    reply = await house.say("call the wall relay the stair light")
    assert reply.endswith("The old name still works.")
