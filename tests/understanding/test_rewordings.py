"""Slips, corrections and rarer words act at once, but only where they can mean one thing."""

import pytest
from spellchecker import SpellChecker

from dobby.understanding.english import slips
from dobby.understanding.intents import AskState, RunLater
from tests.understanding.test_untidy_houses import PLAYS, cover, device, talker

COLOURED = {"supported_color_modes": ["hs", "color_temp"], "brightness": 128}
HOUSE = talker(
    {
        "lamp": device("light", "Reading Lamp", "Den", "on", COLOURED),
        "attic": device("light", "Attic Light", "Attic", "on", COLOURED),
        "fan": device("fan", "Den Fan", "Den"),
        "attic_fan": device("fan", "Attic Fan", "Attic"),
        "radio": device("speaker", "Radio", "Den", "playing", PLAYS),
        "blind": cover("Den Blind", "Den", "blind"),
        "door": device("lock", "Side Door", "Pantry", "unlocked"),
        "brewer": device("switch", "Espresso Machine", "Pantry"),
        "kettle": device("switch", "Kettle", "Pantry"),
        "pump": device("switch", "Pond Pump", "Patio"),
        "robot": device("vacuum", "Dusty", "Den", "docked"),
        "list": device("todo", "Shopping List", "Pantry", "0"),
    }
)


@pytest.mark.parametrize(
    ("sentence", "done"),
    [
        ("swtich the attic ligth off", "attic turn_off"),
        ("lokc the side door", "door secure"),
        ("incraese the radio voluume", "radio set_volume up"),
        ("put the reading lamp a touch higher", "lamp set_brightness up"),
        ("set the attic light to medium", "attic set_brightness 50"),
        ("play it a bit louder", "radio set_volume up"),
        ("make the radio less loud", "radio set_volume down"),
        ("I'd like the attic light dimmed", "attic set_brightness down"),
        ("change the reading lamp from green to violet", "lamp set_colour purple"),
        ("kill the power to the pond pump", "pump turn_off"),
        ("switch on now the pond pump", "pump turn_on"),
        ("turn the pond pump for me off", "pump turn_off"),
        ("whip up a fresh pot of coffee", "brewer turn_on"),
        ("could we have two flat whites", "brewer turn_on"),
        ("brew us some tea and turnoff the pond pump", "kettle turn_on; pump turn_off"),
        ("we want the carpets hoovered", "robot start"),
        ("turn on the pond pump to charge the battery", "pump turn_on"),
        ("turn the pond pump on, no, off", "pump turn_off"),
        ("switch off, sorry, on the kettle", "kettle turn_on"),
        ("turn on the lamp, I mean the fan", "fan turn_on"),
        ("dim the lamp to 40%, no wait, 15", "lamp set_brightness 15"),
        ("make the lamp red, actually green", "lamp set_colour green"),
        ("set the lamp to two thirds", "lamp set_brightness 67"),
        ("set the blind to \u00be", "blind set_position 75"),
        ("pond pump \u2014 off\u3002", "pump turn_off"),
        ("turn on the k\u0435t\u200btle", "kettle turn_on"),
        ("on the attic light", "attic turn_on"),
        ("off the kettle", "kettle turn_off"),
        ("shutoff the attic light", "attic turn_off"),
        ("quit running the attic light", "attic turn_off"),
        ("switch off tge pond pump", "pump turn_off"),
        ("the pond pump needs to be switched off", "pump turn_off"),
        ("the attic light should be a bit dimmer", "attic set_brightness down"),
        ("we want the pond pump powered off", "pump turn_off"),
        ("ask the pond pump to start", "pump turn_on"),
        ("set the pond pump going", "pump turn_on"),
        ("play that louder", "radio set_volume up"),
        ("play it at a lower volume", "radio set_volume down"),
        ("lower the volume of this track to 20", "radio set_volume 20"),
        ("make the reading lamp way brighter", "lamp set_brightness up"),
        ("bring down the attic light to low", "attic set_brightness 25"),
        ("paint the reading lamp teal", "lamp set_colour turquoise"),
        ("we'd like the reading lamp colour changed to green", "lamp set_colour green"),
        ("pour us two mugs of decaf with cream", "brewer turn_on"),
        ("the carpets need hoovering", "robot start"),
        ("open the blind, no, close it", "blind close"),
        ("turn on the lamp, I mean, turn on the kettle", "kettle turn_on"),
        ("turn off the \u201ckettle\u201d :)", "kettle turn_off"),
        ("add cofee to the shopping list", "list add cofee"),
        ("plz switch the pond pump off", "pump turn_off"),
        ("make the kettle switched on", "kettle turn_on"),
        ("set the pond pump running", "pump turn_on"),
        ("low the radio volume", "radio set_volume down"),
        ("turn higher the reading lamp", "lamp set_brightness up"),
        ("raise the radio volume by three notches", "radio set_volume up"),
        ("dim the attic light at 35 percent", "attic set_brightness 35"),
        ("light the reading lamp", "lamp turn_on"),
        ("make the attic light duller", "attic set_brightness down"),
        ("change the colour of the lamp in the den from red to pink", "lamp set_colour pink"),
        ("I'll have a plain espresso", "brewer turn_on"),
        ("might I trouble you to shut the blind?", "blind close"),
        ("it'd be wonderful if you dimmed the attic light", "attic set_brightness down"),
        ("is it possible that you switch off the kettle?", "kettle turn_off"),
        ("what about starting the pond pump?", "pump turn_on"),
        ("howdy, throw the kettle on darling", "kettle turn_on"),
        ("lock the side door, if you please", "door secure"),
        ("lock the side door behind us", "door secure"),
        ("can the attic light come down to 15 percent, please?", "attic set_brightness 15"),
        ("could the radio be a little quieter?", "radio set_volume down"),
        ("attic lights 45", "attic set_brightness 45"),
        ("ramp the radio volume up a wee bit", "radio set_volume up"),
        ("make the attic light more faint", "attic set_brightness down"),
        ("undim the reading lamp", "lamp set_brightness up"),
        ("open the light in the attic", "attic turn_on"),
        ("the attic lights are far too bright, lower them", "attic set_brightness down"),
        ("have the reading lamp change to pinkish", "lamp set_colour pink"),
        ("shut off the supply at the pond pump", "pump turn_off"),
        ("rustle up a mocha with less foam", "brewer turn_on"),
        ("ask Dusty to do the carpets", "robot start"),
        ("kick off Dusty", "robot start"),
        ("my ears hurt, turn the radio down", "radio set_volume down"),
    ],
)
def test_plain_words_are_found_for_it(sentence, done):
    assert HOUSE.does(sentence, room="Den") == done


@pytest.mark.parametrize(
    "sentence",
    [
        "turn the kettle onf",
        "turn of the kettle",
        "dncrease the volume",
        "ulock the side door",
        "dactivate the kettle",
        "dnot turn on the kettle",
        "don\u00b4t turn on the kettle",
        "turn off the lighta",
        "turn off the lambs",
        "turn on the kettel",
        "turn on the kettle, no",
        "turn on the kettle, no, don't",
        "turn on the lamp, no fan",
        "turn on the lamp and the kettle, I mean the fan",
        "turn on the attic light, I mean the fan",
        "turn on the fan, I mean the attic",
        "turn on the kettle from now on",
        "turn on the kettle, not now",
        "set the lamp to 5/4",
        "we need coffee",
        "need coffee",
        "plz don't switch the pond pump off",
        "get some coffee",
        "I love coffee",
        "coffee",
        "never prepare coffee",
        "prepare coffee if I am up",
        "Noor said: prepare a mocha",
        "vacuum",
        "I like coffee",
        "we need more coffee please",
        "how do I brew a latte",
        "the kettle should be on",
        "the kettle should be turned on by now",
        "the kettle should not be turned on",
        "the kettle must be turned on",
        "the kettle needs to be turned on?",
        "nothing needs to be turned off",
        "can the attic light be dimmed",
        "turn on the lamp, wait, turn on the fan",
        "turn on the attic light, no, turn on the fan",
        '"turn on the kettle"',
        "turn on the kettle ;)",
        "hoover the attic",
        "on the radio",
        "lower the volume, on the attic light",
        "turn on the kettle, down the blind",
        "is it possible that you shut the blind",
        "is it possible that you turned on the kettle",
        "it would be awful if you turned on the kettle",
        "it would have been lovely if you turned on the kettle",
        "it would be lovely if you could not turn on the kettle",
        "what about not starting the pond pump",
        "Noor said feel free to turn on the kettle",
        "can the attic light go down to 1 percent",
        "could the kettle be on",
        "turn off the lamp behind me",
        "turn on the kettle as I am leaving",
        "turn on the kettle, yeah right",
        "throw out the kettle",
        "attic lights 11",
        "set Dusty off",
        "a mocha would have been nice",
    ],
)
def test_what_could_mean_something_else_does_nothing(sentence):
    assert HOUSE.does(sentence, room="Den") == ""


def test_it_is_never_offered_as_another_device_than_its_remark_names():
    assert HOUSE.does("I can't sew by this lamp, turn it up", "yes", room="Den") == ""


@pytest.mark.parametrize(
    ("typed", "other"), [("undim", "dim"), ("interior", "exterior"), ("cant", "can")]
)
def test_a_word_is_no_slip_for_its_opposite(typed, other):
    assert slips.may_be_its_opposite(typed, other)


def test_after_a_complaint_about_a_room_it_is_something_that_could_help():
    heating = {"hvac_modes": ["off", "heat"], "temperature": 68}
    house = talker(
        {
            "heating": device("thermostat", "Heating", "Den", "heat", heating),
            "radio": device("speaker", "Radio", "Den", "playing", PLAYS),
        }
    )
    assert house.does("the den is too cold, turn it up") == "heating set_temperature up"


def test_an_ok_with_no_question_open_is_a_nod():
    assert str(HOUSE.understand("is the kettle on", "okay").answer) == "All right."
    assert str(HOUSE.understand("okay").answer) == "All right. I did nothing."


def test_questions_and_schedules_are_reworded_too():
    asked = HOUSE.understand("is the kettle on, I mean the pond pump")
    assert isinstance(asked, AskState)
    assert list(asked.devices) == ["pump"]
    assert isinstance(HOUSE.understand("brew a mocha at 7 am"), RunLater)


@pytest.mark.parametrize(
    "sentence",
    [
        "turn on the kettle now and the pond pump at 7 pm",
        "turn on the kettle right away and the pond pump in ten minutes",
        "turn on the pond pump at 7 pm and the kettle now",
        "turn on the pond pump at 7 pm and the kettle immediately, please",
    ],
)
def test_what_is_wanted_now_never_takes_the_time_of_its_neighbour(sentence):
    found = HOUSE.understand(sentence)
    assert not (isinstance(found, RunLater) and "kettle" in found.devices and not found.unsure)


def test_an_hour_from_right_now_is_in_an_hour():
    said, plain = "turn on the kettle an hour from right now", "turn on the kettle in an hour"
    assert HOUSE.understand(said) == HOUSE.understand(plain)


@pytest.mark.parametrize("slip", ["ulock", "nlock", "unlok"])
def test_a_slip_for_unlock_is_never_offered_as_lock(slip):
    assert HOUSE.does(f"{slip} the side door", "yes") == ""


def test_a_socket_is_a_room_s_switch_only_if_it_has_no_other():
    assert HOUSE.does("turn off the patio socket") == "pump turn_off"
    assert HOUSE.does("turn off the pantry socket") == ""


def test_a_vacuum_that_knows_no_rooms_cleans_everywhere_only_after_a_yes():
    assert HOUSE.does("hoover the attic", "yes") == "robot start"


def test_no_english_word_is_taken_for_a_slip():
    english = {word.replace("'", "") for word in SpellChecker().word_frequency}
    near = {
        word
        for common in slips.COMMON
        for word in slips.one_slip_from(common) & english
        if slips.is_a_slip_for(word, common)
    }
    assert near - slips.COMMON == slips.REAL_WORDS


def test_the_wash_is_in_the_washer_and_not_the_washroom():
    house = talker(
        {
            "washer": device("switch", "Washer", "Cellar"),
            "light": device("light", "Bathroom Light", "Bathroom"),
        }
    )
    assert house.understand("is the wash finished yet") == house.understand(
        "is the washer finished yet"
    )
