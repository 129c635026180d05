"""Loose talk is acted on where it is plain, asked about where it is not, and never misread."""

import pytest

from dobby.understanding.intents import AskState, Confirm, RunLater, WhichDevice
from tests.rig.house import bare_house
from tests.rig.talker import Talker
from tests.understanding.test_untidy_houses import PLAYS, cover, device, talker

DIMS = {"supported_color_modes": ["brightness"], "brightness": 128}
HOUSE = talker(
    {
        "echo": device("speaker", "Echo Show 5", "Kitchen", "playing", PLAYS),
        "mini": device("speaker", "Nest Mini", "Noor's Room", "playing", PLAYS),
        "amp": device("speaker", "Onkyo", "Den", "off", PLAYS | {"device_class": "receiver"}),
        "tv": device("tv", "Bravia", "Den", "playing", PLAYS),
        "console": device("switch", "Game Console", "Den"),
        "tree": device("switch", "Xmas Tree Plug", "Den"),
        "pond": device("switch", "Pond Pump Plug", "Patio"),
        "bar": device("light", "Breakfast Bar Pendants", "Kitchen", "on", DIMS),
        "desk": device("light", "Noor Desk Lamp", "Noor's Room", "on", DIMS),
        "sconces": device("light", "Patio Sconces", "Patio", "on", DIMS),
        "mirror": device("light", "Mirror Dimmer", "Bathroom", "on", DIMS),
        "fan_light": device("light", "Fan light", "Grandpa's Suite", "on", DIMS),
        "blind": cover("Den blind", "Den", "blind"),
        "door": device("lock", "Side door", "Kitchen", "unlocked"),
        "latch": device("lock", "Yale Porch Door", "Porch", "unlocked"),
        "porch": device("contact", "Porch Door", "Porch"),
        "robot": device("vacuum", "Dusty", "Den", "cleaning"),
        "mains": device("power", "Mains", "Garage", "900", entity="sensor.mains"),
        "cell": device("battery", "Kia battery", "Garage", "60", entity="sensor.kia"),
        "mode": device("select", "Guest mode", "Den", "Short", {"options": ["Short", "Long"]}),
        "supper": device("scene", "Supper", "Kitchen", "unknown"),
        "quiz": device("scene", "Quiz Night", "Den", "unknown"),
    }
)


@pytest.mark.parametrize(
    ("sentence", "done"),
    [
        ("pause the show", "tv pause"),
        ("pause the game", "tv pause"),
        ("pause the Echo Show", "echo pause"),
        ("turn off the game", ""),
        ("play the news on the Nest Mini", "mini play_by_name the news"),
        ("turn off the big lamp", ""),
        ("turn off the game console", "console turn_off"),
        ("turn on the receiver", "amp turn_on"),
        ("open the den blind roughly halfway", "blind set_position 50"),
        ("lower the blind about half way", "blind set_position 50"),
        ("everybody's out, lock the side door", "door secure"),
        ("porch door lock it", "latch secure"),
        ("switch off the lights above the breakfast bar", "bar turn_off"),
        ("switch off the lamp on Noor's desk", "desk turn_off"),
        ("patio lights off", "sconces turn_off"),
        ("mirror lights off", "mirror turn_off"),
        ("Grandpa's asleep, turn his light off", "fan_light turn_off"),
        ("can we have a little more light in the kitchen", "bar set_brightness up"),
        ("less light in the kitchen", "bar set_brightness down"),
        ("the patio lights can go off", "sconces turn_off"),
        ("can the patio lights go off?", ""),
        ("make the desk lamp go off", "desk turn_off"),
        ("Dusty, return to your base", "robot dock"),
        ("set me up for quiz night", "quiz activate"),
    ],
)
def test_plain_talk_reaches_the_device_that_is_meant(sentence, done):
    assert HOUSE.does(sentence) == done


@pytest.mark.parametrize(
    ("sentence", "unsure"),
    [
        ("close the blind, we're going out at 6 pm", True),
        ("close the blind, because we're going out at 6 pm", True),
        ("I'm going to bed in ten minutes, close the blind", True),
        ("at 6 pm we're leaving, close the blind", True),
        ("at 6 pm close the blind, we're going out", False),
        ("close the blind at 6 pm, we're going out", False),
        ("and at 6 pm close the blind", False),
    ],
)
def test_a_time_inside_a_remark_is_asked_about(sentence, unsure):
    later = HOUSE.understand(sentence)
    assert isinstance(later, RunLater)
    assert later.unsure is unsure


@pytest.mark.parametrize(
    ("sentence", "offered", "done"),
    [
        ("pattio lights off", "patio lights off", "sconces turn_off"),
        ("lock the sdie door", "lock the side door", "door secure"),
        ("light up the xmas tree", "turn on the xmas tree", "tree turn_on"),
        ("desk lamp 30", "set desk lamp to 30", "desk set_brightness 30"),
        ("Noor's music is so loud, turn it down", "turn Noor's music down", "mini set_volume down"),
    ],
)
def test_a_guess_is_offered_in_words_that_name_its_device(sentence, offered, done):
    asked = HOUSE.understand(sentence)
    assert isinstance(asked, Confirm)
    assert str(asked.question) == f"Did you mean “{offered}”?"
    assert HOUSE.does(sentence, "yes") == done


def test_a_describing_word_that_no_name_has_is_asked_about():
    asked = HOUSE.understand("shut the large blind will you")
    assert isinstance(asked, WhichDevice)
    assert asked.devices == ("blind",)


def test_a_request_with_its_choice_missing_is_asked_about():
    assert HOUSE.understand("start a scene").devices == ("supper", "quiz")
    assert HOUSE.does("start a scene", "supper") == "supper activate"
    assert "Short or Long" in str(HOUSE.understand("change the guest mode").answer)


def test_either_or_needs_no_verb():
    asked = HOUSE.understand("side door locked or unlocked?")
    assert isinstance(asked, AskState)
    assert asked.devices == ("door",)


def test_a_loose_answer_is_only_about_what_the_words_name():
    assert HOUSE.understand("how much power does the sauna gobble").near is None
    assert HOUSE.understand("how much power does the pond pump gobble").near.devices == ("pond",)
    assert HOUSE.understand("what's the battery limit on the Kia").near is None


def test_a_hint_is_about_the_sentence():
    assert HOUSE.understand("jiggle the lights around the mirror").about == ("mirror",)
    assert HOUSE.understand("hurry, switch the patio light sideways").about == ("sconces",)
    assert HOUSE.understand("turn on the jacuzzi").strange == ("jacuzzi",)
    assert str(HOUSE.understand("switch that one off").hint) == "Which device do you mean?"


def test_my_room_is_no_other_room_for_somebody_who_has_none():
    thermostat = {"type": "thermostat", "entity": "climate.a", "room": "living room"}
    talker = Talker(bare_house(devices={"heating": thermostat}), heating=("heat", {}))
    assert not isinstance(talker.understand("what is the temperature in my room"), AskState)
    assert talker.does("set my room to 70") == ""
