"""DESIGN.md's promises, on the real Home Assistant and the real PostgreSQL."""

import json
import re
from pathlib import Path

import pytest

from dobby.channels.web.cards import card
from dobby.devices.registry import TYPES
from dobby.services.help import example
from dobby.services.lookups import READERS
from dobby.understanding.interpreter import Interpreter
from dobby.understanding.tools import TOOLS, tools_for
from dobby.values.decisions import Instruction
from tests.rig.device import Bench
from tests.rig.house import eventually
from tests.rig.model import calls, says

ROOT = Path(__file__).parent.parent


async def test_promise_1_intended_accepted_and_observed_are_kept_apart(rig):
    await rig.world.change("climate.downstairs", fault="silent")
    answer = await rig.say("set downstairs to 72")
    (command,) = answer["commands"]
    assert answer["reply"] == "Setting the downstairs thermostat to 72°."
    await eventually(lambda: rig.link.calls)

    story = await rig.story(command)
    assert story["intended"]["arguments"] == {"temperature": 72}
    assert story["accepted"]["expectation"]["values"] == {"setpoint": 72}
    assert (story["observed"], story["outcome"]) == (None, "pending")
    assert (await rig.device("downstairs"))["state"]["setpoint"] == 68

    await rig.world.change("climate.downstairs", native_target_temperature=72)
    story = await rig.ends(command, "confirmed")
    assert story["observed"]["state"] == {"setpoint": 72}
    assert story["intended"]["at"] < story["accepted"]["at"] < story["observed"]["at"]
    assert await rig.thread() == [
        "set downstairs to 72",
        "Setting the downstairs thermostat to 72°.",
        "Confirmed: the downstairs thermostat is set to 72°.",
    ]


async def test_promise_2_a_refusal_by_home_assistant_is_held_after_the_reply(rig):
    await rig.ends((await rig.say("turn on the coffee maker"))["commands"][0], "held")
    _, reply, held = await rig.thread()
    assert reply == "Turning on the coffee maker."
    assert re.match("HELD: .* the coffee maker.* busy", held)


async def test_promise_2_silence_is_not_known_once_and_stays_until_dismissed(rig):
    command = await rig.tap("porch_light", "turn_on")
    await rig.advance(61)
    await rig.ends(command, "not_known")
    await rig.advance(3600)
    await rig.restart()
    assert sum("NOT KNOWN: the porch light" in line for line in await rig.thread()) == 1
    assert (await rig.device("porch_light"))["asked"] == [
        {"command": command, "outcome": "not_known"}
    ]

    assert (await rig.send("DELETE", "/api/devices/porch_light/asked"))[0] == 202
    await rig.restart()
    assert (await rig.device("porch_light"))["asked"] == []
    assert len(rig.link.calls) == 1


@pytest.mark.parametrize(("degrees", "rule"), [(79, "household's"), (44, "hardware's")])
async def test_promise_3_the_households_range_is_intersected_with_the_hardwares(
    idle, degrees, rule
):
    rig = await idle.start(devices={"downstairs": {"range": [40, 78]}})
    status, body = await rig.try_tap("downstairs", "set_temperature", {"temperature": degrees})
    assert status == 422
    assert rule in body["error"]
    assert "45° to 78°" in body["error"]
    assert await rig.outcomes(body["command"]) == ["refused"]
    assert rig.link.calls == []


async def test_promise_3_no_channel_unlocks_or_opens(idle, model):
    await idle.world.change("lock.front_door", is_locked=True)
    await idle.world.change("cover.garage", is_closed=True)
    rig = await idle.start(model=model.settings())
    for text in (
        "unlock the front door",
        "turn off the front door",
        "open the garage",
        "garage door on",
    ):
        assert (await rig.say(text))["commands"] == []
    for device, action in [
        ("front_door", "unlock"),
        ("front_door", "turn_off"),
        ("garage", "open"),
    ]:
        assert (await rig.try_tap(device, action))[0] == 404
    model.script = [
        calls(("lock_unlock", {"device": "front_door"})),
        calls(("switch_turn_off", {"device": "front_door"})),
        calls(("garage_door_close", {"device": "garage", "service": "open_cover"})),
        says("It is open now!"),
    ]
    assert (await rig.say("let me in"))["reply"].endswith("Nothing was changed.")
    assert rig.link.calls == []


WAYS_IN = {
    "lock": ("locked unlocked locking unlocking open opening jammed", {"lock"}),
    "garage_door": ("open closed opening closing", {"close_cover"}),
    "gate": ("open closed opening closing", {"close_cover"}),
    "alarm": (
        "disarmed armed_home armed_night armed_away armed_vacation arming pending triggered",
        {f"alarm_arm_{mode}" for mode in ("home", "night", "away", "vacation")},
    ),
}


def services_sent_by(kind, states, **attributes):
    """Run each action from each state, and each step that would bring any other state back."""
    benches = [Bench(kind).hear(it, supported_features=255, **attributes) for it in states.split()]
    steps = [step for it in benches for step in TYPES[kind].restore(it.state, it.state)]
    options = ("home", "night", "away", "vacation", "disarmed", "off", "open", 0, 50, 100)
    for action in TYPES[kind].actions:
        names = action.arguments.model_fields
        steps += [(action.name, {}), *((action.name, {n: it}) for n in names for it in options)]
    plans = [bench.decide(name, **arguments) for bench in benches for name, arguments in steps]
    plans = [it for it in plans if isinstance(it, Instruction)]
    calls = [call for it in plans for call in (it.call, it.first and it.first.call) if call]
    return {call.service for call in calls}


def test_promise_3_what_guards_a_way_in_is_only_ever_told_to_secure_it():
    assert {name for name, kind in TYPES.items() if kind.secures} == WAYS_IN.keys()
    for kind, (states, securing) in WAYS_IN.items():
        assert services_sent_by(kind, states) == securing


@pytest.mark.parametrize(
    "attributes",
    [
        *({"device_class": it} for it in ("garage", "gate", "door")),
        {"friendly_name": "Garage opener"},
        {"entity_id": ["cover.garage"]},
        {"group_entities": ["cover.garage"]},
    ],
)
def test_promise_3_no_other_type_sends_anything_to_a_cover_that_may_be_a_way_in(attributes):
    others = [name for name, it in TYPES.items() if "cover" in it.domains and not it.secures]
    for kind in others:
        assert {"open_cover", "open_cover_tilt"} <= services_sent_by(kind, "open closed")
        assert services_sent_by(kind, "open closed", **attributes) == set()
    assert others


@pytest.mark.parametrize("door", [{"is_closed": True}, {"is_closing": True}])
async def test_promise_3_a_closed_or_closing_garage_gets_no_call(idle, door):
    await idle.world.change("cover.garage", **door)
    rig = await idle.start()
    answer = await rig.say("close the garage")
    assert "sent nothing" in answer["reply"]
    await rig.world.change("cover.garage", is_closed=True, is_closing=False)
    assert (await rig.ends(answer["commands"][0], "confirmed"))["accepted"]["call"] is None
    assert rig.link.calls == []


async def test_promise_3_a_garage_in_an_unknown_state_is_refused(idle):
    await idle.world.change("cover.garage", is_closed=None)
    rig = await idle.start()
    assert (await rig.try_tap("garage", "close"))[0] == 409
    assert rig.link.calls == []


async def test_promise_4_every_channel_meets_the_same_refusal(idle, model):
    rig = await idle.start(model=model.settings())
    model.script = [
        calls(("thermostat_set_temperature", {"device": "downstairs", "temperature": 85}))
    ]
    reasons = {
        (await rig.say("set downstairs to 85"))["reply"],
        (await rig.say("something tropical"))["reply"],
        (await rig.try_tap("downstairs", "set_temperature", {"temperature": 85}))[1]["error"],
    }
    assert reasons == {
        "85° is outside the household's range for the downstairs thermostat."
        " Choose from 60° to 78°."
    }
    channels = await rig.rows(
        "SELECT channel FROM intended JOIN outcomes ON command = id ORDER BY position"
    )
    assert channels == [("phrases",), ("model",), ("api",)]


async def test_promise_4_hands_only_refuses_words_and_takes_a_tap(idle, model):
    rig = await idle.start(model=model.settings())
    model.script = [calls(("switch_turn_on", {"device": "space_heater"}))]
    agent = await rig.mint("alex", agent=True)
    assert "hands-only" in (await rig.say("turn on the space heater"))["reply"]
    assert "hands-only" in (await rig.say("brrr"))["reply"]
    assert (await rig.try_tap("space_heater", "turn_on", token=agent))[0] == 403
    assert (await rig.say("is the space heater on?"))["reply"] == "No. The space heater is off."
    assert rig.link.calls == []
    await rig.ends(await rig.tap("space_heater", "turn_on"), "confirmed")


async def test_promise_5_the_model_sees_no_plumbing_and_does_no_arithmetic(idle, model):
    rig = await idle.start(
        model=model.settings(), devices={"ghost": {"type": "switch", "entity": "switch.gone"}}
    )
    command = {"device": "downstairs", "temperature": 22, "unit": "C"}
    model.script = [
        calls(("device_read", {"device": "ghost"})),
        calls(("thermostat_set_temperature", command)),
    ]
    await rig.ends(
        (await rig.say("twenty-two of the European degrees"))["commands"][0], "confirmed"
    )
    assert rig.link.calls[0]["service_data"] == {"temperature": 72}
    sent = json.dumps([model.requests, model.headers])
    entities = [device["entity"] for device in rig.house["devices"].values()]
    assert not [
        secret for secret in (*entities, rig.world.booted.token, "service") if secret in sent
    ]


async def test_promise_6_ambiguity_gets_a_question_whose_answer_completes_the_request(rig):
    asked = await rig.say("dim the lamp to 30%")
    assert (asked["reply"], asked["commands"]) == (
        "Which one: the reading lamp or the floor lamp?",
        [],
    )
    assert (await rig.say("the floor one", token=await rig.mint("robin")))["commands"] == []
    assert (await rig.say("the reading one"))["reply"] == "Setting the reading lamp to 30%."
    await rig.reads("reading_lamp", brightness=30)
    assert len(rig.link.calls) == 1


async def test_promise_6_a_question_does_not_stand_for_ever(rig):
    await rig.say("turn on the lamp")
    await rig.advance(121)
    assert (await rig.say("the reading one"))["commands"] == []


async def test_promise_8_cards_phrases_and_events_never_need_the_model(idle, model):
    rig = await idle.start(model=model.settings())
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await rig.reads("patio_door", contact="open")
    await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")
    await rig.ends((await rig.say("kitchen light off"))["commands"][0], "confirmed")
    assert model.requests == []


async def test_promise_9_every_surface_offers_exactly_the_registrys_actions(idle, model):
    rig = await idle.start_whole(model=model.settings())
    view = rig.services.readings.view("alex")
    registry = {f"{kind.name}_{action.name}" for kind in TYPES.values() for action in kind.actions}

    devices = (await rig.get("/api/devices"))["devices"]
    api = {f"{device['type']}_{action}" for device in devices for action in device["actions"]}
    cards = {
        f"{d['type']}_{control.action}" for d in devices for control in card(d["id"], view).controls
    }
    model.script = [says("Hello.")]
    await rig.say("good morning to you")
    talker = Interpreter(view, rig.clock)
    phrases = {
        command.tool.name
        for tool in tools_for(view.house)
        for command in talker.understand(example(tool, view)).commands
    }
    written = (ROOT / "docs/devices.md").read_text()
    table = re.findall(r"^\| `(\w+)` \|[^|]*\|[^|]*\|([^|\n]*)", written, re.MULTILINE)
    docs = {
        f"{kind}_{action}" for kind, cell in table for action in re.findall(r"`(\w+)[`(]", cell)
    }

    standing = ("schedule_add", "watch_propose", "standing_list", "standing_change")
    assert registry == set(TOOLS) == api == cards == phrases == docs
    assert set(model.offered()) == registry | {*READERS, "ask", "cannot", *standing}
    for tool in tools_for(view.house):
        later = talker.understand(f"in ten minutes {example(tool, view)}")
        assert tool.name in {command.tool.name for command in later.what.commands}
    assert {kind for kind, _ in table} == set(TYPES)
