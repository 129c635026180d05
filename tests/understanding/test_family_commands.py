"""Commands as a family says them: from a room, and with a remark beside them."""

import pytest

from dobby.services.help import suggest_about
from dobby.understanding.intents import Confirm, NotUnderstood, WhichDevice
from tests.understanding.test_untidy_houses import HEATS, PLAYS, device, talker

DIMS = {"supported_color_modes": ["brightness"]}
HOUSE = talker(
    {
        "flood": device("light", "Argus PoE", "Yard"),
        "big": device("light", "Big light", "Den", "on", DIMS),
        "floor": device("light", "Floor lamp", "Den"),
        "ceiling": device("light", "Office Ceiling", "Office"),
        "desk": device("light", "Desk lamp", "Office"),
        "hue": device("light", "Hue Go", "Ava's Room"),
        "porch": device("light", "Porch light", "Porch"),
        "fan": device("fan", "Ceiling fan", "Den"),
        "office_fan": device("fan", "Office ceiling fan", "Office"),
        "main": device("thermostat", "Thermostat", "Hall", "heat", HEATS),
        "valve": device("thermostat", "Office radiator", "Office", "heat", HEATS),
        "sonos_one": device("speaker", "Mini", "Ava's Room", "playing", PLAYS),
        "tv": device("tv", "TV", "Den", "on", PLAYS),
        "ava": device("presence", "Ava", None, "home", entity="person.ava"),
        "robot": device("vacuum", "Rosie", "Hall", "docked"),
        "suction": device(
            "select", "Rosie suction level", "Hall", "low", {"options": ["low", "turbo"]}
        ),
        "charger": device("switch", "Car charger", "Yard"),
        "amps": device("number", "Maximum charging current", "Yard", "6", {"max": 32}),
    },
    rooms={"Office": {"floor": "Top floor"}},
)


@pytest.mark.parametrize(
    ("sentence", "room", "done"),
    [
        ("ceiling light on", "Office", "ceiling turn_on"),
        ("big light on", "Office", "ceiling turn_on"),
        ("ceiling light on", "Den", "big turn_on"),
        ("ceiling lights off", "Office", "ceiling turn_off"),
        ("ceiling fan on", "Office", "office_fan turn_on"),
        ("floor lamp on", "Office", "floor turn_on"),
        ("the den ceiling fan on", "Office", "fan turn_on"),
        ("pause the movie", "Den", "tv pause"),
        ("set the house to 68", "Office", "main set_temperature 68"),
        ("set the thermostat at 72", None, "main set_temperature 72"),
        ("turn Ava's music down", None, "sonos_one set_volume down"),
        ("pause the Sonos", None, "sonos_one pause"),
        ("put the vacuum's suction on turbo", None, "suction set_option turbo"),
        ("set the car charger to 16 amps", None, "amps set_value 16 amps"),
        ("dim the big light to like 20%", None, "big set_brightness 20"),
        ("porch light on, I'm walking the dog", None, "porch turn_on"),
        ("we're about to eat, turn off the TV", None, "tv turn_off"),
        ("turn off the fan while I paint", "Den", "fan turn_off"),
        ("turn on the porch light for the pizza guy", None, "porch turn_on"),
        ("Ava left the desk lamp on again, turn it off", None, "desk turn_off"),
        ("turn on the porch light, dear", None, "porch turn_on"),
    ],
)
def test_a_command_reaches_what_its_speaker_means(sentence, room, done):
    assert HOUSE.does(sentence, room=room) == done


@pytest.mark.parametrize(
    ("sentence", "room"),
    [("ceiling light on", None), ("ceiling light on", "Ava's Room"), ("lamp on", "Ava's Room")],
)
def test_a_sort_of_light_that_any_room_may_have_is_asked_about(sentence, room):
    assert isinstance(HOUSE.understand(sentence, room=room), WhichDevice)


@pytest.mark.parametrize(
    ("sentence", "done"),
    [
        ("porch light on, I'm doing an impression", "porch turn_on"),
        ("I'm heading to the office, turn on the fan", "office_fan turn_on"),
        ("turn on the fan, I'm working in the attic", "fan turn_on"),
        ("turn off the lamp I'm using", "floor turn_off"),
        ("porch light on, I'm fixing the fan", "porch turn_on"),
        ("it's too dark in here", "big turn_on; floor turn_on"),
    ],
)
def test_promise_11_a_probable_command_waits_for_a_yes(sentence, done):
    assert isinstance(HOUSE.understand(sentence, room="Den"), Confirm)
    assert HOUSE.does(sentence, "yes", room="Den") == done


@pytest.mark.parametrize(
    "sentence",
    [
        "porch light on, I'm pulling your leg",
        "porch light on, I'm making it up",
        "porch light on, I'm having second thoughts",
        "porch light on, I changed my mind",
        "porch light on, I'm reading what Ava wrote",
        "porch light on, we're eating if it stays dry",
        "porch light on, I'm cooking and close the blinds",
        "porch light on, I'm not serious",
        "start Rosie while we're out",
        "start Rosie while I sleep",
        "I'm going to turn on the porch light",
        "I'm making Ava turn on the porch light",
        "Ava is saying, turn on the porch light",
    ],
)
def test_promise_11_a_remark_that_changes_the_command_stops_it(sentence):
    assert isinstance(HOUSE.understand(sentence, room="Den"), NotUnderstood)


def test_hints_are_for_a_device_of_the_speakers_room():
    assert not suggest_about(HOUSE.view, ())
    about = HOUSE.understand("wiggle the ceiling light").about
    assert str(suggest_about(HOUSE.view, about, "office")).startswith(
        "Try “turn on the Office Ceiling”"
    )


def test_a_pet_name_takes_no_article():
    assert str(HOUSE.view.house.devices["robot"].called) == "Rosie"
