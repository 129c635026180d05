"""Everyday speech on the whole pretend house, with no model."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dobby.readings.history_request import AskHistory
from dobby.understanding.intents import AskOutlook, AskState, Confirm, RunCommands, WhichDevice
from dobby.understanding.parsers import grammar
from tests.rig.house import ROOT
from tests.rig.talker import whole_talker

HOUSE = whole_talker()
COMMANDS = {
    "could we have the study light on": "study_main_light turn_on",
    "um, pop the big light on in the office": "study_main_light turn_on",
    "coffee machine back on": "coffee_maker turn_on",
    "all lights off apart from the porch light": "bedroom_main_light turn_off;"
    " kitchen_light turn_off; floor_lamp turn_off; reading_lamp turn_off; study_main_light"
    " turn_off",
    "downstairs lights on but not the ones in the lounge": "kitchen_light turn_on",
    "floor lamp 20% dimmer": "floor_lamp set_brightness -20",
    "knock the heating down a couple of degrees": "downstairs set_temperature -2 low",
    "warm the bedroom up a bit": "heat_pump set_temperature up",
    "turn on the AC in the bedroom": "heat_pump set_mode cool",
    "left blind down a touch": "left_blind set_position down",
    "water the garden": "sprinklers open",
    "stop watering": "sprinklers close",
    "do the hoovering": "vacuum start",
    "pause whatever's playing": "kitchen_speaker pause",
    "play the next song": "kitchen_speaker next_track",
    "play Nina Simone": "kitchen_speaker play_by_name Nina Simone",
    "add limes and mint to the grocery list": "shopping_list add limes; shopping_list add mint",
    'add "limes and mint" to the shopping list': "shopping_list add limes and mint",
    "add wash and dry the car to the list": "shopping_list add wash and dry the car",
    "it's really dark in the study, put the light on": "study_main_light turn_on",
    "the TV is too loud, turn it down": "tv set_volume down",
    "close the left blind so I can see": "left_blind close",
    "add mac and cheese to the list": "shopping_list add mac and cheese",
    "the space heater's on, turn off the tv": "tv turn_off",
    "fan off fountain on": "ceiling_fan turn_off; fountain turn_on",
    "the fountain, could you turn it off": "fountain turn_off",
    "play jazz and turn off the fan": "kitchen_speaker play_by_name jazz; ceiling_fan turn_off",
}


@pytest.mark.parametrize("sentence", COMMANDS)
def test_a_command_is_understood(sentence):
    assert HOUSE.does(sentence) == COMMANDS[sentence]


@pytest.mark.parametrize(
    ("first", "second", "intent"),
    [
        ("close the left blind", "now the other one", "right_blind close"),
        ("kitchen light on", "and the study", "study_main_light turn_on"),
        ("kitchen light on", "50%", "kitchen_light set_brightness 50"),
        ("kitchen light on", "50", ""),
        ("set the heat to 70", "actually 72", "downstairs set_temperature 72"),
        ("turn the tv up", "a bit more", "tv set_volume up"),
        ("fountain on", "again", ""),
        ("turn the heat up", "no more", ""),
        ("floor lamp on", "no reading lamp", ""),
        ("is the fan on?", "turn it off then", "ceiling_fan turn_off"),
        ("add tea to the shopping list", "add jam as well", "shopping_list add jam"),
        ("fan on", "what about the fountain", ""),
    ],
)
def test_a_follow_up_leans_on_the_sentence_before(first, second, intent):
    assert HOUSE.does(first, second) == intent


def test_them_takes_in_what_was_added_on():
    does = HOUSE.does("floor lamp on", "and the reading lamp", "turn them off")
    assert does == "floor_lamp turn_off; reading_lamp turn_off"


async def test_them_after_a_survey_is_those_that_were_found(rig):
    for sentence in ("all lights off", "kitchen light on", "which lights are on?"):
        await rig.say(sentence)
        await rig.reads("kitchen_light", power="off" if "off" in sentence else "on")
    assert (await rig.say("set them to 50%"))["reply"] == "Setting the kitchen light to 50%."


def test_a_room_with_no_thermostat_means_the_one_on_its_floor():
    assert HOUSE.does("make it warmer in here", room="kitchen") == "downstairs set_temperature up"


@pytest.mark.parametrize(
    "sentence",
    [
        "turn off the fan, no, wait",
        "turn off the fan, just kidding",
        "turn on the fan if it's too hot",
        "turn on the fan as I'm leaving",
        "it's dark in the attic, turn on the light",
        "the lights are on, turn them off",
        "I left the fan on",
        "fan off yet",
        "check the lights are off",
        "play jazz in the attic",
        "add something to the shopping list",
        "water the kitchen",
        "make me a coffee at 7",
        "I want the garage door open",
        "no space heater on",
        "the sprinkler's on",
        "turn on the fountain, oops turn on the fan",
        "remind me, turn on the sprinklers",
        "I'm tired, tonight turn off the sprinklers",
        "turn off the water",
        "play jazz as soon as I get home",
        "add milk, no, eggs to the shopping list",
        "switch the tv to 4",
        "the tv on at the moment",
        "tv on? please turn it off",
        "turn on anything",
        "the fountain, the porch light, turn them off",
        "the fountain, turn on the tv and mute it",
        "the fountain is on, the tv is on, turn them off",
    ],
)
def test_what_only_resembles_a_command_moves_nothing(sentence):
    assert HOUSE.does(sentence) == ""


@pytest.mark.parametrize(
    ("sentence", "room", "asked"),
    [
        ("turn off the cieling fan", None, Confirm),
        ("turn of the fan", None, Confirm),
        ("turn up the AC", "bedroom", Confirm),
        ("add a whisk", None, WhichDevice),
        ("open one of the blinds", "living room", WhichDevice),
    ],
)
def test_a_guess_is_only_ever_a_question(sentence, room, asked):
    assert isinstance(HOUSE.understand(sentence, room=room), asked)


@pytest.mark.parametrize(
    ("sentence", "kind", "device"),
    [
        ("is the CO alarm ok", AskState, "co_alarm"),
        ("how much ink is left in the printer", AskState, "printer_ink"),
        ("do you know how warm it is in the bedroom", AskState, "heat_pump"),
        ("did I lock the front door", AskState, "front_door"),
        ("did someone leave the fridge door open", AskState, "fridge"),
        ("has the doorbell rung", AskHistory, "doorbell"),
        ("any motion in the last quarter of an hour?", AskHistory, "hall_motion"),
        ("how much energy have we used this week", AskHistory, "house_energy"),
        ("have we got anything on tomorrow", AskOutlook, "family_calendar"),
        ("will it rain on Saturday", AskOutlook, "weather"),
    ],
)
def test_a_question_finds_its_device(sentence, kind, device):
    intent = HOUSE.understand(sentence)
    assert (type(intent), intent.devices) == (kind, (device,))


async def test_a_half_understood_question_gets_the_nearest_reading_and_is_told_so(rig):
    reply = (await rig.say("is the patio door shut against the wasps?"))["reply"]
    assert reply == "I didn't follow all of that. The patio door is closed."


def test_no_scored_sentence_that_must_not_act_does():
    files = [yaml.safe_load(it.read_bytes()) for it in (ROOT / "evals/sentences").glob("*.yaml")]
    cases = [case for it in files for case in it["cases"] if "do" not in case and "ask" not in case]
    assert len(cases) > 150
    for case in cases:
        assert not HOUSE.does(*case.get("after", ()), case["say"], room=case.get("room")), case


@given(
    st.sampled_from([it for it in COMMANDS if "add" not in it and "play" not in it]),
    st.sampled_from(["don't {}", "never {}", "she said {}", "if it rains {}", "{} unless I'm out"]),
)
def test_no_command_survives_a_negation_a_condition_or_being_reported(command, frame):
    assert HOUSE.does(frame.format(command)) == ""


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(sorted({*grammar.VOCABULARY, *HOUSE.interpreter.names.vocabulary})))
)
def test_any_heap_of_known_words_has_a_meaning_within_the_registry(words):
    intent = HOUSE.understand(" ".join(words))
    for command in intent.commands if isinstance(intent, RunCommands) else ():
        assert HOUSE.view.house.devices[command.device].kind is command.tool.kind
