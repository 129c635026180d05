"""Readings that pass through a real Home Assistant, the record and the pages."""

import re
from datetime import timedelta

import pytest

from tests.rig.house import bare_house, eventually, whole_house


class Entity:
    """One of Home Assistant's, with whatever state and attributes an integration might give it."""

    def __init__(self, rig, entity, **attributes):
        self.rig, self.entity, self.attributes = rig, entity, attributes

    async def put(self, state, **attributes):
        self.attributes |= attributes
        body = {"state": str(state), "attributes": self.attributes}
        await self.rig.world.request("POST", f"/api/states/{self.entity}", body)

    async def becomes(self, state, **attributes):
        """Until Dobby has heard it."""
        before = self.rig.services.readings["thing"].report
        await self.put(state, **attributes)
        await eventually(lambda: self.rig.services.readings["thing"].report is not before)
        await self.rig.settle()


@pytest.fixture
async def bind(idle):
    """Start a house whose one device, the thing, is such an entity."""
    made = []

    async def start(kind, domain, state, **attributes):
        made.append(entity := Entity(idle, f"{domain}.thing", **attributes))
        await entity.put(state)
        idle.house = bare_house(devices={"thing": {"type": kind, "entity": entity.entity}})
        await idle.start()
        await idle.reads("thing")
        return entity

    yield start
    for entity in made:
        await idle.world.request("DELETE", f"/api/states/{entity.entity}")


async def reply(rig, text):
    return (await rig.say(text))["reply"]


async def watch(rig, condition, **rest):
    body = {"device": "thing", "condition": condition, **rest}
    return await rig.send("POST", "/api/watches", body)


async def test_locking_up_mentions_an_unlocked_lock_sensor(idle, bind):
    await bind("indicator", "binary_sensor", "on", device_class="lock")
    idle.house["devices"]["front_door"] = whole_house()["devices"]["front_door"]
    await idle.restart()
    assert await reply(idle, "lock up") == (
        "Locking the front door. The thing is unlocked. I can only read its lock."
    )


async def test_a_watch_and_its_trial_outlive_a_change_from_watts_to_kilowatts(idle, bind):
    meter = await bind("power", "sensor", 100, unit_of_measurement="W")
    assert (await watch(idle, "above 1,500 W"))[0] == 201
    assert (await watch(idle, "above 3 kWh"))[0] == 400
    await idle.advance(1800)
    await meter.becomes(1.9, unit_of_measurement="kW")
    await idle.hears("The thing is above 1500 W. It reads 1900 W.")
    await idle.advance(1800)

    assert "fired 1 time," in await reply(idle, "tell me when the thing is above 500 watts")
    average = await reply(idle, "what was the average thing in the last 2 hours")
    assert re.search(r"averaged [01][\d.]* kW, between 0.1 kW and 1.9 kW", average), average
    assert "used about 1 kWh" in await reply(
        idle, "how much energy did the thing use in the last 2 hours"
    )
    assert "(from 0.1 kW)" in await reply(idle, "when did the thing last change")
    assert "0.1 kW to 1.9 kW" in await idle.get("/devices/thing")


@pytest.mark.parametrize(
    ("state_class", "last", "said"),
    [
        ("total_increasing", 6.25, "went up by 1.25 kWh"),
        ("total", 4.75, "went down by 0.25 kWh"),
        ("total", 0, "went up by 0.5 kWh"),
    ],
)
async def test_energy_is_counted_across_a_change_of_unit(idle, bind, state_class, last, said):
    meter = await bind("energy", "sensor", 5000, unit_of_measurement="Wh", state_class=state_class)
    for state, unit in ((5200, "Wh"), (5.5, "kWh"), (last, "kWh")):
        await idle.advance(60)
        await meter.becomes(state, unit_of_measurement=unit)
    assert said in await reply(idle, "how much energy did the thing use in the last 2 hours")


async def test_a_small_average_is_not_rounded_away(idle, bind):
    price = await bind("sensor", "sensor", 0.0423, unit_of_measurement="EUR/kWh")
    await idle.advance(3000)
    await price.becomes(0.0425)
    said = await reply(idle, "what was the average thing in the last 2 hours")
    assert "averaged 0.0423 EUR/kWh" in said


async def test_a_reading_that_moved_too_little_to_show_is_said_to_have_stayed(idle, bind):
    meter = await bind("sensor", "sensor", 230.001, unit_of_measurement="V")
    await idle.advance(3000)
    await meter.becomes(230.004)
    await idle.advance(60)
    said = await reply(idle, "what was the average thing in the last 2 hours")
    assert "stayed at 230 V" in said


async def test_a_watch_and_a_history_of_on_carry_over_to_the_words_of_a_class(idle, bind):
    bolt = await bind("indicator", "binary_sensor", "off")
    await bolt.becomes("on")
    await bolt.becomes("off")
    await watch(idle, "on")
    await bolt.becomes("off", device_class="lock")
    await idle.restart()
    await idle.reads("thing", indicator="locked")
    await bolt.becomes("on")

    await idle.hears("The thing is on. It reads unlocked.")
    said = await reply(idle, "how many times was the thing unlocked in the last 2 hours")
    assert said.startswith("The thing unlocked twice")
    assert ": on" not in await reply(idle, "what happened to the thing in the last 2 hours")


async def test_a_doorbell_that_gives_only_the_time_of_its_ring_is_watched(idle, bind):
    bell = await bind("doorbell", "event", "unknown", event_types=["ring"])
    assert (await watch(idle, "ringing", **{"for": "5 minutes"}))[0] == 422
    await watch(idle, "rings")

    async def rings():
        return sum("The thing is ringing." in line for line in await idle.thread())

    for count in (1, 2):
        stamp = (idle.clock.now() - timedelta(seconds=1)).isoformat()
        await bell.becomes(stamp)
        assert await rings() == count
        await idle.advance(60)
    await bell.becomes("unavailable")
    await bell.becomes(stamp)
    await idle.restart()
    await idle.advance(60)
    assert await rings() == 2


async def test_time_in_any_zone_counts_as_time_away(idle, bind):
    person = await bind("presence", "device_tracker", "home")
    for place in ("not_home", "Work"):
        await person.becomes(place)
        await idle.advance(1800)
    await person.becomes("home")
    assert "away for 1 hour" in await reply(idle, "how long was thing away in the last 2 hours")


async def test_the_last_finish_is_given_in_a_makers_words(idle, bind):
    options = ["off", "in_use", "program_ended"]
    washer = await bind("washer", "sensor", "in_use", options=options)
    await washer.becomes("program_ended")
    await washer.becomes("off")
    assert (await reply(idle, "when did the thing finish")).startswith("The thing last finished")
