import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dobby.understanding.intents import (
    AskState,
    FixedReply,
    NotUnderstood,
    RunCommands,
    WhichDevice,
)
from tests.rig.house import demo_house
from tests.rig.talker import Talker


def light(name, room=None):
    return {
        "type": "light",
        "entity": f"light.x{name.encode().hex()}{len(room or '')}",
        "name": name,
        "room": room,
    }


DEVICES = {
    "back": {"type": "lock", "entity": "lock.back", "name": "back door"},
    "back_light": light("back door light"),
    "main_1": light("Main Light", "bedroom"),
    "main_2": light("Main Light", "guest bedroom"),
    "two": light("Loft 2 Lamp"),
    "maya": light("Maya's lamp"),
    "foreign": light("Настольная лампа"),
    "plug": {"type": "switch", "entity": "switch.study", "name": "study plug", "room": "study"},
}
HOUSE = Talker(demo_house(devices={**DEVICES, "bedroom_light": None}))
COMMANDS = [
    ("Turn on the kitchen light.", "kitchen_light turn_on"),
    ("KITCHEN LIGHTS OFF!", "kitchen_light turn_off"),
    ("hey dobby, could you please switch the fountain off for me?", "fountain turn_off"),
    ("turn the light on in the kitchen", "kitchen_light turn_on"),
    ("turn off the light in the bedroom", "main_1 turn_off"),
    ("guest bedroom light on", "main_2 turn_on"),
    ("turn on the loft two lamp", "two turn_on"),
    ("turn on maya’s lamp", "maya turn_on"),
    ("turn on настольная лампа", "foreign turn_on"),
    ("dim the floor lamp to twenty five percent", "floor_lamp set_brightness 25"),
    ("set the reading lamp to 50", "reading_lamp set_brightness 50"),
    ("set downstairs to 72", "downstairs set_temperature 72"),
    ("turn the heat up to seventy one", "downstairs set_temperature 71"),
    ("set the temperature in the hall to 21,5°C", "downstairs set_temperature 21.5 C"),
    ("set downstairs to 1,000", "downstairs set_temperature 1000"),  # Refused by its range.
    ("thermostat to 20 and a half celsius", "downstairs set_temperature 20.5 C"),
    ("set downstairs to -5", "downstairs set_temperature -5"),
    ("lock the back door", "back secure"),
    ("shut the garage", "garage close"),
]


@pytest.mark.parametrize(("sentence", "intent"), COMMANDS)
def test_a_command_is_understood(sentence, intent):
    assert HOUSE.does(sentence) == intent


@pytest.mark.parametrize(
    "sentence",
    [
        "don't turn on the kitchen light",
        "do not lock the back door",
        "never close the garage",
        "turn off the kitchen light in ten minutes",
        "turn on the fountain at 7",
        "fountain on for 5",
        "turn on the lamp in 2",
        "set downstairs at 7",
        "set downstairs to 7:30",
        "turn on the fountain if it is warm",
        "who turned on the fountain?",
        "fountain on?",
        "turn on the fountain?",
        "the fountain is on",
        'she said "turn on the fountain"',
        "turn off the lights in the attic",
        "turn on the fountain ❌",
        "set the living room to 72",
        "set the floor lamp to 20 degrees",
        "study off",
        "turn off the patio door",
        "turn on the kitchen light " + "please " * 50,
        "",
        "???",
    ],
)
def test_what_is_not_wholly_a_command_moves_nothing(sentence):
    assert not isinstance(HOUSE.understand(sentence), RunCommands)


@given(
    st.sampled_from([sentence for sentence, _ in COMMANDS]),
    st.sampled_from(["not", "don't", "tomorrow", "except", "later", "if", "unless", "🚫", "нет"]),
    st.integers(0, 12),
)
def test_no_word_is_ever_skipped(sentence, word, at):
    words = sentence.split()
    assert not isinstance(HOUSE.understand(" ".join([*words[:at], word, *words[at:]])), RunCommands)


@given(st.text(max_size=300))
@example("STAT!AC")
def test_noise_is_never_a_command(noise):
    assert not isinstance(HOUSE.understand(noise), RunCommands)


@pytest.mark.parametrize(
    "sentence", ["turn off the back door", "unlock the back door", "open the garage door"]
)
def test_no_word_unlocks_or_opens_and_no_model_is_asked_to(sentence):
    assert isinstance(HOUSE.understand(sentence), FixedReply)


@pytest.mark.parametrize(
    ("sentence", "options"),
    [
        ("turn on the main light", ["main_1", "main_2"]),
        ("lock the door", ["front_door", "back"]),
        ("close the door", ["garage"]),
    ],
)
def test_a_name_that_fits_several_devices_gets_a_question(sentence, options):
    assert [option.device for option in HOUSE.understand(sentence).options] == options


def test_the_speakers_room_decides_between_equals():
    assert HOUSE.does("turn on the main light", room="Guest Bedroom") == "main_2 turn_on"
    assert isinstance(HOUSE.understand("turn on the main light", room="attic"), WhichDevice)


@pytest.mark.parametrize("answer", ["guest", "the one in the guest bedroom", "the second one"])
def test_an_answer_completes_the_request(answer):
    assert HOUSE.does("main light to 40%", answer) == "main_2 set_brightness 40"


@pytest.mark.parametrize("answer", ["yes", "never mind", "not the guest one", "kitchen", "guest?"])
def test_what_is_no_answer_completes_nothing(answer):
    assert HOUSE.does("main light on", answer) == ""


@pytest.mark.parametrize(
    ("sentence", "looks"),
    [
        ("is the patio door open?", [("patio_door", "contact")]),
        ("fountain on?", [("fountain", "power")]),
        ("are the doors locked", [("front_door", "bolt"), ("back", "bolt")]),
        ("what's the thermostat set to?", [("downstairs", "setpoint")]),
        ("how cold is it outside", [("outside", "temperature")]),
        ("what is the temperature", [("downstairs", "temperature"), ("outside", "temperature")]),
        ("status of the garage door", [("garage", None)]),
    ],
)
def test_a_state_question_is_understood(sentence, looks):
    intent = HOUSE.understand(sentence)
    assert isinstance(intent, AskState)
    assert [(look.device, look.field) for look in intent.looks] == looks


def test_the_words_that_were_not_understood_are_named():
    assert HOUSE.understand("turn on the attic light") == NotUnderstood(("attic",))
