"""Words that leave it open which devices are meant, or whether any is, move nothing."""

import pytest

from dobby.understanding.intents import ManageStanding, RunCommands, RunLater, WhichDevice
from tests.understanding.test_untidy_houses import HEATS, PLAYS, answer, device, talker

DIMS = {"supported_color_modes": ["brightness"], "brightness": 120}
HOUSE = talker(
    {
        "left": device("light", "Left wall lamp", "Study", "on", DIMS),
        "right": device("light", "Right wall lamp", "Study", "on", DIMS),
        "one": device("light", "Spot 1", "Pantry", "on", DIMS),
        "two": device("light", "Spot 2", "Pantry", "on", DIMS),
        "barn": device("light", "Barn light", "Barn"),
        "stars": device("switch", "Advent window stars", "Pantry"),
        "radio": device("speaker", "Radio", "Pantry", "playing", PLAYS),
        "away": device("switch", "Vacation mode", "Hall"),
        "guests": device("switch", "Guest mode", "Hall"),
    },
    groups={
        "wall": {"name": "Wall lamps", "devices": ["left", "right"]},
        "pantry": {"name": "Pantry lights", "devices": ["one", "two"]},
    },
)
BOTH = "switch off the wall lamps"


@pytest.mark.parametrize(
    "sentences",
    [
        ["switch off one of the wall lamps"],
        ["switch off one of the pantry lights"],
        ["dim one of the lights"],
        ["dim one of the lights in the study"],
        ["switch off one of the lights in the pantry"],
        ["switch off some lights"],
        ["dim some wall lamps"],
        ["switch off the wall lamp"],
        ["switch off the light above the barn"],
        ["switch off the lights near the pantry"],
        [BOTH, "switch one of them on"],
        [BOTH, "switch on half of them"],
        [BOTH, "switch on either of those"],
        [BOTH, "switch on that one"],
        [BOTH, "and one of the pantry lights"],
    ],
    ids=" / ".join,
)
def test_words_for_only_some_of_the_devices_ask_which(sentences):
    assert isinstance(HOUSE.understand(*sentences, room="Study"), WhichDevice)


def test_the_radiator_is_not_that_of_another_room_on_the_speakers_floor():
    house = talker(
        {
            "den": device("thermostat", "Den radiator", "Den", "heat", HEATS),
            "loft": device("thermostat", "Loft radiator", "Loft", "heat", HEATS),
            "lamp": device("light", "Lamp", "Hall"),
        },
        rooms={"Den": {"floor": "Ground"}, "Hall": {"floor": "Ground"}, "Loft": {"floor": "Top"}},
    )
    assert isinstance(house.understand("set the radiator to 70", room="Hall"), WhichDevice)
    assert house.does("set the radiator to 70", room="Den") == "den set_temperature 70"


def test_the_answer_picks_the_one():
    assert HOUSE.does("switch off one of the wall lamps", "the left one") == "left turn_off"


def test_one_of_a_group_is_not_scheduled_as_the_group():
    later = HOUSE.understand("switch off one of the wall lamps at 8 pm")
    whole = HOUSE.understand("switch off the wall lamps at 8 pm")
    assert isinstance(whole, RunLater)
    assert later != whole


@pytest.mark.parametrize(
    "sentences",
    [
        [BOTH, "switch on none of them"],
        [BOTH, "switch on neither of them"],
        ["switch off the pantry lights except one"],
        ["switch on the window"],
        ["have the wall lamps come on"],
        ["have all the lights come on"],
        ["have the lights in the barn come on"],
        ["have the speakers stopped"],
    ],
    ids=" / ".join,
)
def test_a_denial_a_question_or_another_thing_moves_nothing(sentences):
    assert not isinstance(HOUSE.understand(*sentences), RunCommands)


@pytest.mark.parametrize(
    ("sentences", "done"),
    [
        (["switch off the pantry light"], "one turn_off; two turn_off"),
        (["switch on some lights"], "left turn_on; right turn_on"),
        ([BOTH, "switch on both of them"], "left turn_on; right turn_on"),
        (["have the barn light come on"], "barn turn_on"),
        (["please have the wall lamps come on"], "left turn_on; right turn_on"),
        (["stick the barn light on"], "barn turn_on"),
        (["pause the radio for a sec"], "radio pause"),
        (["pause the radio a second"], "radio pause"),
        (["put the house into vacation mode"], "away turn_on"),
    ],
    ids=str,
)
def test_plain_words_still_act(sentences, done):
    assert HOUSE.does(*sentences, room="Study") == done


def test_a_mode_with_an_end_is_still_an_absence():
    assert isinstance(
        HOUSE.understand("put the house in vacation mode until Friday"), ManageStanding
    )


def test_a_question_after_check_gets_its_yes():
    assert answer("check is the left wall lamp on", HOUSE).startswith("Yes.")


def test_a_miss_is_not_about_a_device_that_only_shares_a_general_word():
    assert HOUSE.understand("change the wallbox eco mode to rapid").about == ()
