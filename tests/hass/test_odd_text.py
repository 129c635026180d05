"""NULs, broken Unicode and odd shapes from Home Assistant."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dobby.hass.discovery import discover
from dobby.hass.inventory import take_inventory
from dobby.hass.wire import parse_json
from dobby.values.text import scrub

_TEXT = st.lists(
    st.sampled_from(["\0", "\ud83d", "\ude00", "😀", "\\", "u0000", "ud800", "é", '"'])
)


@given(_TEXT.map("".join))
def test_every_key_and_string_is_scrubbed_and_nothing_else_changes(text):
    clean = scrub(json.loads(json.dumps(text)), 10_000)
    assert parse_json(json.dumps({text: [[text]]})) == {clean: [[clean]]}


@pytest.mark.parametrize("odd", ["\0", "\ud800"], ids=["NUL", "surrogate"])
async def test_odd_text_reaches_neither_the_pages_nor_the_record(idle, odd):
    def spoil(message):
        text = json.dumps(message)
        for word in ("HDMI", "Milk", "Kitchen"):
            text = text.replace(word, word + json.dumps(odd)[1:-1])
        return json.loads(text)

    idle.link.on_hear = spoil
    await idle.world.change("media_player.tv", state="on", source="HDMI", source_list=["HDMI"])
    rig = await idle.start()
    await rig.reads("tv", source="HDMI\ufffd")
    for page in ("/", "/devices/tv", "/api/devices", "/admin/discovery", "/record"):
        await rig.get(page)
    status, refusal = await rig.try_tap("tv", "set_source", {"source": "Radio"})
    assert (status, "HDMI\ufffd" in refusal["error"]) == (409, True)
    assert "Milk\ufffd" in (await rig.say("what is on the shopping list?"))["reply"]
    await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")


@pytest.mark.parametrize(
    "change", [7, {"+": []}, {"+": {"a": "text"}}, {"+": {"c": [1]}}, {"-": {"a": 7}}]
)
async def test_a_diff_that_makes_no_sense_costs_only_its_own_entity_a_moment(rig, change):
    def garble(message):
        rig.link.mend()
        message["event"]["c"]["light.kitchen"] = change
        return message

    rig.link.on_hear = lambda message: garble(message) if "event" in message else message
    await rig.world.change("light.kitchen", is_on=True)
    await rig.reads("kitchen_light", power="on")
    gaps = await rig.rows("SELECT device, reason FROM gaps WHERE reason <> 'connecting'")
    assert gaps == [("kitchen_light", "state_unreadable")]


async def test_odd_items_do_not_hide_the_rest_of_a_list(idle):
    def spoil(message):
        if "items" in message.get("event", {}):
            message["event"]["items"][:0] = [None, 7, {}, {"summary": 12, "uid": []}]
        return message

    idle.link.on_hear = spoil
    await (await idle.start()).reads("shopping_list", count=3, **{"item:milk": "Milk"})


async def test_odd_entries_do_not_hide_the_rest_of_a_registry(rig):
    async def finds():
        return discover(await take_inventory(rig.running.link.session))

    def spoil(message):
        if isinstance(message.get("result"), list):
            bare = {"entity_id": "light.odd", "state": None, "attributes": [], "area_id": []}
            message["result"][:0] = [None, 7, {}, bare]
        return message

    before, rig.link.on_hear = await finds(), spoil
    assert await finds() == before
