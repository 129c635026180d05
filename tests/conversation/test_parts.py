"""Asking about a device's parts, and watching them."""

import pytest

from dobby.channels.web.attention import Attention
from dobby.channels.web.board import rooms
from dobby.channels.web.cards import Tone, card
from dobby.channels.web.room_summaries import RoomSummaries
from dobby.channels.web.standing.pickers import conditions as pickers
from dobby.services.drafts import watches as drafts
from dobby.understanding import device_search
from dobby.understanding.resolve.periods import Calendar
from dobby.values.reports import Report, Unknown
from dobby.values.units import Scale
from tests.rig.house import bare_house


def device(kind, entity, name, room, *roles, **keys):
    own = entity.partition(".")[2]
    domains = {"motion": "binary_sensor", "battery": keys.pop("battery_is", "sensor")}
    entities = {role: f"{domains.get(role, 'sensor')}.{own}_{role}" for role in roles}
    return {"type": kind, "entity": entity, "name": name, "room": room, "entities": entities} | keys


DEVICES = {
    "plug": device(
        "switch", "switch.plug", "washer plug", "utility room", "power", "energy", "temperature"
    ),
    "climate": device(
        "temperature",
        "sensor.bath",
        "bathroom temperature",
        "bathroom",
        "humidity",
        "battery",
        "pressure",
    ),
    "door": device("lock", "lock.door", "front door", "hall", "battery"),
    "leak": device(
        "leak", "binary_sensor.leak", "sink leak", "kitchen", "battery", battery_is="binary_sensor"
    ),
    "blind": device("shade", "cover.blind", "blind", "kitchen", "battery"),
    "porch": device("light", "switch.porch", "porch light", "porch", "motion"),
    "lamp": device("light", "light.lamp", "lamp", "porch"),
    "kiln": device("switch", "switch.kiln", "kiln", "shed", for_adults=True),
}
REPORTS = {
    "sensor.plug_power": ("412", "W"),
    "sensor.plug_energy": ("31.5", "kWh"),
    "sensor.plug_temperature": ("104", "°F"),
    "sensor.bath": ("71", "°F"),
    "sensor.bath_humidity": ("64", "%"),
    "sensor.bath_battery": ("90", "%"),
    "sensor.bath_pressure": ("990", "hPa"),
    "sensor.door_battery": ("8", "%"),
    "sensor.blind_battery": ("60", "%"),
    "binary_sensor.leak_battery": ("on", None),
    "switch.plug": ("on", None),
}


@pytest.fixture
async def house(start):
    people = {"alex": {"role": "owner"}, "maya": {"role": "child"}}
    house = await start(instead=bare_house(devices=DEVICES, people=people))
    for entity, (state, unit) in REPORTS.items():
        house.app.supervisor.reported(entity, Report(state, {"unit_of_measurement": unit}, Scale.F))
    await house.app.supervisor.caught_up()
    return house


ANSWERS = {
    "how much power is the washer plug using?": "The washer plug is drawing 412 W.",
    "how much energy has the washer plug used?": "The washer plug is at 31.5 kWh used.",
    "how hot is the washer plug?": "The washer plug is at 104°F.",
    "what's the humidity in the bathroom?": "The bathroom temperature sensor is at 64% humidity.",
    "what's the pressure in the bathroom?": "The bathroom temperature sensor is at 990 hPa.",
    "is there motion in the porch?": "No. The porch light is detecting no motion.",
    "front door battery?": "The front door is at 8% battery.",
    "is the battery in the blind low?": "No. The blind is at 60% battery.",
    "which batteries are low?": "The front door and the sink leak are low on battery.",
    "any flat batteries?": "Yes. The front door and the sink leak are low on battery.",
    "is the plug on?": "Yes. The washer plug is on.",
    "is the front door ok?": "The front door is unlocked.",
    "what's the temperature?": "The bathroom temperature is at 71°F.",
}
WATCHES = {
    "the washer plug's power drops below 5 W": "the washer plug power use is below 5 W",
    "the washer plug uses more than 2 kW": "the washer plug power use is above 2000 W",
    "the humidity in the bathroom is above 70": (
        "the bathroom temperature sensor humidity is above 70%"
    ),
    "the front door battery is low": "the front door battery has been below 15% for 1 hour",
    "the sink leak battery is low": "the sink leak sensor battery has been low for 1 hour",
    "the sink leak goes off": "the sink leak is wet",
    "the blind is below 20%": "the blind position is below 20%",
    "there is motion in the porch": "the porch light is detecting motion",
}


async def test_a_part_answers_when_it_is_asked_for_and_only_then(house):
    assert {it: await house.say(it) for it in ANSWERS} == ANSWERS


async def test_a_part_can_be_watched(house):
    for condition, watched in WATCHES.items():
        assert f"tell Alex when {watched}" in await house.say(f"tell me when {condition}")
    assert "any battery has been below 15%" in await house.say("tell me when any battery is low")


async def test_a_plugs_temperature_is_not_its_rooms(house):
    assert "104" not in await house.say("what's the temperature in the utility room?")
    assert (
        "plug"
        not in (await house.say("tell me when the utility room is above 90°F")).split("Try")[0]
    )


async def test_a_part_that_is_unavailable_is_not_known(house):
    house.app.supervisor.reported("sensor.door_battery", Unknown.UNAVAILABLE)
    await house.app.supervisor.caught_up()
    assert await house.say("front door battery?") == "The battery of the front door is NOT KNOWN."
    assert await house.say("which batteries are low?") == (
        "The sink leak is low on battery. The battery of the front door is NOT KNOWN."
    )


async def test_a_low_battery_watch_is_suggested_beside_the_devices_own(house):
    suggested = {
        (it.condition.device, it.condition.field) for it in house.app.watches.suggested("alex")
    }
    batteries = {(key, "battery") for key in ("climate", "door", "leak", "blind")}
    assert suggested == {("leak", "leak"), *batteries}


async def test_a_form_offers_each_part_and_reads_its_own_words_back(house):
    view = house.app.readings.view("alex")
    calendar = Calendar(house.clock.now(), view.locale)
    offered = {key: [it.condition for it in pickers.offered(key, view)] for key in DEVICES}
    assert {it.field for it in offered["plug"]} == {
        "power",
        "draw",
        "energy",
        "temperature",
        "availability",
    }
    assert {it.field for it in offered["leak"]} == {"leak", "battery", "availability"}
    for key, conditions in offered.items():
        for condition in conditions:
            read = drafts._read(drafts.condition_in_words(condition), key, view, calendar)
            assert (read.field, read.check) == (condition.field, condition.check)


async def test_a_model_is_told_of_parts_only_where_there_are_some(house):
    view = house.app.readings.view("alex")
    assert device_search.state(view, "door") == "unlocked, at 8% battery"
    assert device_search.state(view, "kiln") == "off"
    assert set(device_search.likeliest(view, "batteries")) == {"climate", "door", "leak", "blind"}


async def test_a_relay_is_one_of_the_lights_and_only_switches(house):
    assert "I can only turn it on or turn it off" in await house.say("dim the porch light to 40%")
    await house.say("turn on all the lights")
    assert sorted(await house.calls()) == ["light.lamp turn_on", "switch.porch turn_on"]


async def test_only_an_adult_commands_a_device_that_is_for_adults(house):
    assert "Only an adult" in await house.say("turn on the kiln", "maya")
    assert await house.calls() == []
    await house.say("turn on the kiln")
    assert await house.calls() == ["switch.kiln turn_on"]


async def test_a_low_battery_needs_attention_and_is_no_headline(house):
    view = house.app.readings.view("alex")
    assert str(card("door", view).headline) == "Unlocked"
    assert card("leak", view).tone is Tone.PLAIN
    strip = Attention(view).html([]).striptags()
    assert "Front door Unlocked" in strip
    assert "Front door Battery 8%" in strip
    assert "Sink leak Battery low" in strip


async def test_a_rooms_heading_gives_its_own_temperature_and_what_is_on(house):
    view = house.app.readings.view("alex")
    summaries = RoomSummaries(view, rooms(view))
    assert str(summaries.of("Bathroom")) == "71°F"
    assert str(summaries.of("Utility room")) == "On: washer plug"
    assert summaries.note(["plug"]) == {}
    for entity in ("switch.porch", "light.lamp"):
        house.app.supervisor.reported(entity, Report("on"))
    await house.app.supervisor.caught_up()
    assert str(summaries.note(["porch", "lamp"])["Porch"]) == "On: 2 lights"
