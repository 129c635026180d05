"""A model's choice against the sentence, with no model."""

import pytest

from dobby.talk.model.checks import checked
from dobby.talk.phrases.meanings import Command, Order, Setting
from dobby.talk.tools.catalogue import TOOLS
from tests.rig.talker import whole_talker

HOUSE = whole_talker()


def runs(sentence, *chosen):
    commands = []
    for device, action, *given in chosen:
        tool = TOOLS[f"{HOUSE.view.house.devices[device].type}_{action}"]
        commands.append(Command(device, tool, tool.action.parse(given[0] if given else {})))
    ruling = checked(commands, sentence, HOUSE.view, HOUSE.interpreter.names, Setting())
    return isinstance(ruling, Order) and list(ruling.commands) == commands


HEATER_ON = ("space_heater", "turn_on")
WRONG = {
    "turn on the floor lamp, you numpty": [("floor_lamp", "turn_on"), ("sprinklers", "open")],
    "turn on the sauna": [HEATER_ON],
    "I fancy the mood heater": [HEATER_ON],
    "turn the heat off, you numpty": [("downstairs", "set_mode", {"mode": "heat"})],
    "turn the heat down by 3, you numpty": [("downstairs", "set_temperature", {"change": 3})],
    "turn off the sprinklers, you numpty": [("sprinklers", "open")],
    "pause the tv, you numpty": [("tv", "play")],
    "tv on and space heater off, numpty": [("tv", "turn_off"), HEATER_ON],
    "dim the floor lamp to 20, numpty": [("floor_lamp", "set_brightness", {"change": 20})],
    "space heater on at seven thirty": [HEATER_ON],
    "space heater on while I am out": [HEATER_ON],
    "no space heater today": [HEATER_ON],
    "I turned on the space heater yesterday": [HEATER_ON],
    "fan on instead of the space heater": [HEATER_ON],
    "zap the lights except the porch light and the kitchen light": [("kitchen_light", "turn_off")],
}
RIGHT = {
    "I'm not warm enough": [("downstairs", "set_temperature", {"change": "up"})],
    "it is far too hot": [("ceiling_fan", "turn_on")],
    "floor lamp on and reading lamp off, numpty": [
        ("floor_lamp", "turn_on"),
        ("reading_lamp", "turn_off"),
    ],
    "set the mood for a film": [("floor_lamp", "set_brightness", {"brightness": 20})],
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
