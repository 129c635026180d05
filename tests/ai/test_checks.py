"""A model's choice against the sentence, with no model."""

import pytest

from dobby.ai.checks import checked
from dobby.understanding.intents import BoundCommand, RunCommands, SpeakerContext
from dobby.understanding.tools import TOOLS
from tests.rig.house import bare_house
from tests.rig.talker import Talker, whole_talker

HOUSE = whole_talker()


def runs(sentence, *chosen, house=HOUSE):
    commands = []
    for device, action, *given in chosen:
        tool = TOOLS[f"{house.view.house.devices[device].type}_{action}"]
        commands.append(BoundCommand(device, tool, tool.action.parse(given[0] if given else {})))
    ruling = checked(commands, sentence, house.view, house.interpreter.names, SpeakerContext())
    return isinstance(ruling, RunCommands) and list(ruling.commands) == commands


HEATER_ON = ("space_heater", "turn_on")
WRONG = {
    "turn on the floor lamp, you fool": [("floor_lamp", "turn_on"), ("sprinklers", "open")],
    "cut the power to the space heater, you fool": [HEATER_ON],
    "turn on the sauna": [HEATER_ON],
    "I fancy the mood heater": [HEATER_ON],
    "turn the heat off, you fool": [("downstairs", "set_mode", {"mode": "heat"})],
    "turn the heat down by 3, you fool": [("downstairs", "set_temperature", {"change": 3})],
    "turn off the sprinklers, you fool": [("sprinklers", "open")],
    "pause the tv, you fool": [("tv", "play")],
    "tv on and space heater off, you fool": [("tv", "turn_off"), HEATER_ON],
    "dim the floor lamp to 20, you fool": [("floor_lamp", "set_brightness", {"change": 20})],
    "space heater on at seven thirty": [HEATER_ON],
    "space heater on while I am out": [HEATER_ON],
    "quit running the space heater, you fool": [HEATER_ON],
    "no space heater today": [HEATER_ON],
    "I turned on the space heater yesterday": [HEATER_ON],
    "fan on instead of the space heater": [HEATER_ON],
    "zap the lights except the porch light and the kitchen light": [("kitchen_light", "turn_off")],
}
RIGHT = {
    "I'm not warm enough": [("downstairs", "set_temperature", {"change": "up"})],
    "it is far too hot": [("ceiling_fan", "turn_on")],
    "floor lamp on and reading lamp off, you fool": [
        ("floor_lamp", "turn_on"),
        ("reading_lamp", "turn_off"),
    ],
    "set the mood for a film": [("floor_lamp", "set_brightness", {"brightness": 20})],
    "quit running the space heater, you fool": [("space_heater", "turn_off")],
    "nobody is watching the tv": [("tv", "turn_off")],
    "I can't hear myself think": [("tv", "turn_off")],
    "turn off the bloody tv": [("tv", "turn_off")],
    "I left the tv on, silly me": [("tv", "turn_off")],
    "we need light bulbs": [("shopping_list", "add", {"item": "light bulbs"})],
    "I'd be happier with the heat at 70": [("downstairs", "set_temperature", {"temperature": 70})],
    "put the floor lamp on gently": [("floor_lamp", "set_brightness", {"brightness": 20})],
}


@pytest.mark.parametrize("sentence", WRONG)
def test_a_choice_that_the_words_are_against_is_asked_about(sentence):
    assert not runs(sentence, *WRONG[sentence])


@pytest.mark.parametrize("sentence", RIGHT)
def test_a_choice_that_the_words_bear_out_runs(sentence):
    assert runs(sentence, *RIGHT[sentence])


LAMP_ON = ("floor_lamp", "turn_on")


@pytest.mark.parametrize(
    "sentence",
    [
        "Lass die floor lamp lieber aus",
        "n'allume pas la lampe",
        "enciende la luz a las ocho",
        "doe de lamp straks maar aan",
        "не включай свет",
        "電気をつけないで",
        "floor lamp on domani",
        "floor lamp on in the ochtend",
        "dnt put the floor lamp on",
        "floor lamp on tmrw",
        "floor lamp on l8r",
        "floor lamp on 🚫",
        "floor lamp on @ 19h",
        "lass die floor lamp an",
        "floor lamp on bald",
        "hell am tag",
        "a dark room sans floor lamp",
    ],
)
def test_promise_11_words_that_code_cannot_read_are_asked_about(sentence):
    assert not runs(sentence, LAMP_ON)


@pytest.mark.parametrize(
    "sentence",
    [
        "refrain from lighting the floor lamp",
        "I wouldn't light the floor lamp",
        "light the floor lamp, only joking",
        "light the floor lamp at supper",
        "light the floor lamp at 1930",
        "light the floor lamp at half seven",
        "light the floor lamp for Christmas",
        "light the floor lamp in two days",
        "light the floor lamp provided it rains",
        "light the floor lamp the moment I arrive",
        "light the floor lamp as I arrive",
        "light the floor lamp next year",
        "light the floor lamp on Sat",
        "light the floor lamp on the fifth",
        "light the floor lamp, evenings only",
        "light the floor lamp at twilight",
        "light the floor lamp prior to dinner",
        "light the floor lamp in ten",
        "light the floor lamp 12/25",
        "light the floor lamp 7.30",
        "remind me to light the floor lamp",
        "nobody should light the floor lamp",
        "you oughtn't light the floor lamp",
        "I can't stand the floor lamp lit",
        "it'd be a mistake to light the floor lamp",
        "light the floor lamp, actually leave it",
    ],
)
def test_promise_11_rarer_english_for_not_or_not_now_is_asked_about(sentence):
    assert not runs(sentence, LAMP_ON)


@pytest.mark.parametrize(
    "sentence",
    [
        "it's awfully murky in this corner",
        "my favourite armchair is so dingy",
        "it isn't bright enough for knitting",
        "Maya keeps squinting at her homework",
        "I can barely make out my Sudokubook",
        "I can't see a thing",
        "feeling gloomy",
        "it is 20 degrees and pitch black",
    ],
)
def test_promise_11_a_vague_request_in_english_is_left_to_the_model(sentence):
    assert runs(sentence, LAMP_ON)


def test_promise_11_an_item_may_be_in_any_language_but_not_the_words_around_it():
    adding = ("shopping_list", "add", {"item": "Quark"})
    assert runs("we have run out of Quark", adding)
    assert not runs("wir brauchen keinen Quark", adding)


def test_promise_11_a_devices_foreign_name_does_not_make_a_sentence_english():
    house = Talker(bare_house(devices={"leuchte": {"type": "light", "entity": "light.a"}}))
    assert not runs("mach die Leuchte bald an", ("leuchte", "turn_on"), house=house)
    assert runs("let the Leuchte shine", ("leuchte", "turn_on"), house=house)


@pytest.mark.parametrize(("mode", "is_run"), [("heat", True), ("cool", False)])
def test_a_bare_setpoint_for_a_heat_word_is_asked_about_while_it_cools(mode, is_run):
    devices = {"hall": {"type": "thermostat", "entity": "climate.hall", "name": "thermostat"}}
    report = (mode, {"hvac_modes": ["heat", "cool"], "temperature": 76})
    house, chosen = Talker(bare_house(devices=devices), hall=report), {"temperature": 70}
    sentence = "I would love the heating at 70"
    assert runs(sentence, ("hall", "set_temperature", chosen), house=house) == is_run


@pytest.mark.parametrize(
    ("sentence", "warning"),
    [("heat it to 70 in a bit", "it would cool to 70°"), ("I'm freezing", "70° is cooler")],
)
def test_the_question_says_that_the_choice_would_do_the_opposite(sentence, warning):
    devices = {"hall": {"type": "thermostat", "entity": "climate.hall", "name": "thermostat"}}
    report = ("cool", {"hvac_modes": ["heat", "cool"], "temperature": 76})
    house = Talker(bare_house(devices=devices), hall=report)
    chosen = [BoundCommand("hall", TOOLS["thermostat_set_temperature"], {"temperature": 70})]
    asked = checked(chosen, sentence, house.view, house.interpreter.names, SpeakerContext())
    assert warning in str(asked.question)


def test_a_verb_does_not_name_the_only_device_of_its_type():
    devices = {
        "kettle": {"type": "switch", "entity": "switch.kettle"},
        "desk_light": {"type": "light", "entity": "light.desk"},
    }
    house = Talker(bare_house(devices=devices))
    assert not runs("switch on the attic light", ("kettle", "turn_on"), house=house)
