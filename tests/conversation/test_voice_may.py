"""What a voice may do at once, and what it never reaches."""

import pytest

from dobby.control import dispatcher
from dobby.control.dispatcher import Batch, CommandList
from dobby.devices.registry import TYPES
from dobby.house.voice_and_tools import VOICE, is_open_to_a_voice
from dobby.values.failures import Failure
from dobby.values.requests import Asker, Channel, Command
from tests.rig.house import demo_house, parsed
from tests.rig.inventories import entity, hardware, inventory

EVERYTHING = [name for name, kind in TYPES.items() if kind.actions and is_open_to_a_voice(kind)]
KITCHEN = Asker(VOICE, "Voice", read_only=True, satellite="assist_satellite.kitchen")
HALL = Asker(VOICE, "Voice", read_only=True, satellite="assist_satellite.hall")


def voice(*may, role="adult", **keys):
    return {"role": role, "allow": ["127.0.0.1"], "may": may, **keys}


@pytest.fixture(autouse=True)
def entities(monkeypatch):
    """What Home Assistant says that it has. A test adds to it."""
    things = []

    async def look_up(_link):
        return inventory(*things)

    monkeypatch.setattr(dispatcher, "look_up_scenes", look_up)
    return things


@pytest.mark.parametrize(
    "kind", ["lock", "garage doors", "gate", "alarm", "valve", "water_heater", "script", "button"]
)
def test_the_house_file_cannot_give_a_voice_a_way_in(kind):
    with pytest.raises(Failure, match="a voice never commands"):
        parsed(demo_house(voice=voice("light", kind)))


def test_the_list_takes_everyday_names_and_explains_a_wrong_one():
    house = parsed(demo_house(voice=voice("Lights", "TVs", "lists", "timer")))
    assert house.voice.may == ("light", "tv", "todo", "timers")
    with pytest.raises(Failure, match="Did you mean light"):
        parsed(demo_house(voice=voice("ligt")))
    with pytest.raises(Failure, match="take no commands"):
        parsed(demo_house(voice=voice("temperature")))
    with pytest.raises(Failure, match="no device “attic”"):
        parsed(demo_house(voice=voice(limits={"attic": {"max_volume": 5}})))


async def test_a_voice_acts_on_what_is_listed_and_proposes_the_rest(start):
    house = await start(voice=voice("light"), devices={"bedroom_light": {"destructive": True}})
    assert await house.say("Lights on.", KITCHEN, room="kitchen") == "Turning on the kitchen light."
    for text in (
        "close the left blind",
        "lock the front door",
        "turn on the bedroom light",
        "turn on the floor lamp every day at 7am",
        "turn on the floor lamp and the fountain for 5 minutes",
    ):
        assert (await house.say(text, KITCHEN)).startswith("I propose"), text
    assert await house.calls() == ["light.kitchen turn_on"]
    assert "I can work lights for you" in await house.say("help", KITCHEN)


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("turn off the kitchen light and lock the front door", 1),
        ("run good night", 3),
    ],
)
async def test_the_listed_part_of_a_request_is_sent_and_the_lock_waits(start, text, calls):
    house = await start(voice=voice("light"))
    reply = await house.reply_to(text, KITCHEN)
    (plan,) = house.record.waiting.values()
    assert reply.detail["proposals"] == [plan.id]
    assert "I propose: Lock the front door" in str(reply.text)
    assert "light" not in str(plan.title)
    assert "front_door" in reply.devices
    assert [call.partition(".")[0] for call in await house.calls()] == ["light"] * calls


async def test_never_mind_is_about_the_last_thing_that_was_said(start):
    house = await start(voice=voice("light"))
    await house.say("turn on the kitchen light and lock the front door", KITCHEN)
    assert "taken that proposal back" in await house.say("never mind", KITCHEN)
    await house.say("lock the front door", KITCHEN)
    await house.say("turn on the floor lamp", KITCHEN)
    assert "has been sent" in await house.say("never mind", KITCHEN)
    assert len(house.record.waiting) == 1


async def test_promise_4_the_checkpoint_holds_a_voice_to_the_list_without_the_policy(start):
    house = await start(voice=voice(*EVERYTHING), devices={"tv": {"destructive": True}})

    def rule(device, action, channel=Channel.PHRASES, **arguments):
        commands = CommandList([Command(device, action, arguments)])
        batch = Batch(
            id=KITCHEN.identify("", None), asker=KITCHEN, channel=channel, command_list=commands
        )
        return getattr(house.app.dispatcher.rehearse(batch)[0], "rule", None)

    assert rule("floor_lamp", "turn_on") is None
    for channel in Channel:
        assert rule("front_door", "secure", channel) == "voice"
        assert rule("garage", "close", channel) == "voice"
        assert rule("space_heater", "turn_on", channel) == "voice"
        assert rule("tv", "turn_on", channel) == "voice"
        assert rule("shopping_list", "remove", channel, item="tea") == "voice"
    assert rule("floor_lamp", "turn_on", Channel.MODEL) == "voice"


async def test_a_voice_keeps_to_its_role_and_its_own_limits(start):
    limits = {"downstairs": {"range": [66, 72]}}
    house = await start(
        voice=voice("thermostat", "light", role="child", limits=limits),
        devices={"floor_lamp": {"for_adults": True}, "reading_lamp": {"hands_only": True}},
    )
    assert "72" in await house.say("set the thermostat to 76", KITCHEN)
    assert "Only an adult" in await house.say("turn on the floor lamp", KITCHEN)
    assert "hands-only" in await house.say("turn on the reading lamp", KITCHEN)
    assert await house.calls() == []
    await house.say("set the thermostat to 70", KITCHEN)
    assert await house.calls() == ["climate.downstairs set_temperature"]


async def test_a_question_is_answered_only_at_the_satellite_that_was_asked(start):
    house = await start(voice=voice("light"))
    assert "answers" in (await house.reply_to("turn on the lamp", KITCHEN)).detail
    await house.say("the first", HALL)
    assert await house.calls() == []
    await house.say("The floor lamp.", KITCHEN)
    assert await house.calls() == ["light.floor_lamp turn_on"]


async def test_a_misheard_answer_has_its_question_put_once_more(start):
    house = await start(voice=voice("light"))
    question = await house.say("turn on the lamp", KITCHEN)
    again = await house.reply_to("The flaw lump.", KITCHEN)
    assert (str(again.text), "answers" in again.detail) == (
        f"I didn't catch that. {question}",
        True,
    )
    await house.say("The floor lamp.", KITCHEN)
    assert await house.calls() == ["light.floor_lamp turn_on"]


async def test_a_question_that_is_missed_twice_is_dropped(start):
    house = await start(voice=voice("light"))
    for text in ("turn on the lamp", "The flaw lump."):
        await house.say(text, KITCHEN)
    assert "answers" not in (await house.reply_to("The flaw lump.", KITCHEN)).detail
    await house.say("the first", KITCHEN)
    assert await house.calls() == []


async def test_a_voice_has_timers_only_if_they_are_listed(start):
    house = await start(voice=voice("light"))
    assert "has not let a voice use timers" in await house.say("set a timer for 5 minutes", KITCHEN)
    house = await start(voice=voice("timers"))
    assert await house.say("set a timer for 5 minutes", KITCHEN) == "Set a timer for 5 minutes."
    assert (await house.say("cancel the timer", HALL)).startswith("Cancelled")
    assert (await house.say("turn on the floor lamp", KITCHEN)).startswith("I propose")


async def test_a_phrase_gives_a_voice_no_more_than_its_meaning_would(start):
    house = await start(voice=voice(*EVERYTHING))
    await house.say("when I say batten down, lock the front door")
    assert (await house.say("Batten down.", KITCHEN)).startswith("I propose: Lock")
    assert await house.calls() == []


async def test_nothing_that_stands_as_a_light_lets_a_voice_reach_further(start, entities):
    entities += [
        hardware(
            "Opener",
            None,
            entity("cover.big", "", "garage"),
            entity("switch.pulse"),
            entity("light.own"),
        ),
        hardware("Tap", None, entity("valve.tap"), entity("switch.tap")),
        hardware("Plug", None, entity("switch.plain"), entity("button.restart")),
        entity("switch.named", "Side gate relay"),
        entity("switch.wet", "Lawn sprinklers"),
        entity("light.with_a_relay", members=["switch.pulse"]),
        entity("light.with_a_heater", members=["switch.space_heater"]),
        entity("light.harmless", members=["light.kitchen"]),
    ]
    barred = [
        "switch.pulse",
        "switch.tap",
        "switch.named",
        "switch.wet",
        "light.with_a_relay",
        "light.with_a_heater",
    ]
    allowed = ["light.own", "switch.plain", "light.harmless"]
    trees = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak"]
    names = dict(zip(barred + allowed, trees, strict=True))
    devices = {f"{name}_lamp": {"type": "light", "entity": it} for it, name in names.items()}
    house = await start(voice=voice(*EVERYTHING), devices=devices)
    for it, name in names.items():
        reply = await house.say(f"turn on the {name} lamp", KITCHEN)
        assert ("a voice must not" in reply) == (it in barred), reply
    assert sorted(await house.calls()) == sorted(f"{it} turn_on" for it in allowed)


async def test_a_scene_of_home_assistants_is_judged_by_each_thing_in_it(start, entities):
    members = {
        "alder": "valve.tap",
        "birch": "climate.downstairs",
        "cedar": "fan.not_in_the_file",
        "elm": "script.anything",
        "fir": "lock.front_door",
        "oak": "light.kitchen",
    }
    entities += map(entity, members.values())
    entities += (entity(f"scene.{name}", members=[it]) for name, it in members.items())
    lifted = {"type": "scene", "hands_only": False, "destructive": False}
    house = await start(
        voice=voice("scene", "light"),
        devices={name: {**lifted, "entity": f"scene.{name}"} for name in members},
        reports={f"scene.{name}": entity("scene.it").report for name in members},
    )
    for name in members:
        await house.say(f"activate {name}", KITCHEN)
    assert await house.calls() == ["scene.oak turn_on"]


async def test_nothing_is_sent_while_home_assistant_does_not_say_what_it_is(start, monkeypatch):
    async def no_answer(_link):
        return None

    monkeypatch.setattr(dispatcher, "look_up_scenes", no_answer)
    house = await start(voice=voice("light"))
    assert "nothing was sent" in await house.say("turn on the floor lamp", KITCHEN)
    assert await house.calls() == []
