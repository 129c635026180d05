"""Words for Home Assistant's scenes and scripts, selects, numbers, rooms and pictures."""

import pytest

from dobby.devices.vacuum import ROOMS
from dobby.understanding.intents import Confirm, RunLater, RunScene, ShowPicture, WhichDevice
from tests.rig.house import bare_house
from tests.rig.talker import Talker


def device(entity, name, room=None, **keys):
    kind = {"event": "doorbell"}.get(domain := entity.partition(".")[0], domain)
    return {"type": kind, "entity": entity, "name": name, "room": room, **keys}


HOUSE = bare_house(
    rooms={
        "living room": {"aliases": ["lounge"], "floor": "downstairs"},
        "kitchen": {"floor": "downstairs"},
    },
    devices={
        "lamp": device("light.a", "Lamp", "living room"),
        "spots": device("light.b", "Kitchen lights", "kitchen"),
        "relax": device("scene.a", "Living room Relax", "living room"),
        "relax_2": device("scene.b", "Relax", "bedroom"),
        "movie": device("scene.c", "Movie time"),
        "night": device("script.a", "Good night"),
        "thanks": device("script.b", "Thank you"),
        "all_on": device("script.c", "Kitchen lights on"),
        "gong": device("button.a", "Gong"),
        "season": device("select.a", "Season"),
        "soak": device("number.a", "Soak length"),
        "robot": device("vacuum.a", "Robot", "kitchen"),
        "lock": device("lock.a", "Front door"),
        "bell": device("event.a", "Doorbell", picture="camera.bell"),
        "yard": device("camera.a", "Yard camera", "garden"),
    },
    scenes={"supper": [{"device": "lamp", "action": "turn_on"}]},
)
MAP = {"a": ["Kitchen"], "b": ["Living room"], "c": ["Pantry"]}


def talker(features=2**15 - 1):
    return Talker(
        HOUSE,
        season=("Summer", {"options": ["Summer", "deep_winter"]}),
        soak=("5", {"min": 0, "max": 60}),
        robot=("docked", {"supported_features": features, ROOMS: MAP}),
    )


@pytest.mark.parametrize(
    ("said", "done"),
    [
        ("relax in the living room", "relax activate"),
        ("lounge relax", "relax activate"),
        ("turn on relax in the bedroom", "relax_2 activate"),
        ("set the living room to relax", "relax activate"),
        ("movie time", "movie activate"),
        ("run movie time", "movie activate"),
        ("activate the movie time scene", "movie activate"),
        ("turn on movie time", "movie activate"),
        ("time", ""),
        ("movie time?", ""),
        ("turn off movie time", ""),
        ("turn on the living room", "lamp turn_on"),
        ("turn on everything", "lamp turn_on; spots turn_on"),
        ("good night", "night run"),
        ("thank you", "thanks run"),
        ("kitchen lights on", "spots turn_on"),
        ("press the gong", "gong press"),
        ("set the season to deep winter", "season set_option deep_winter"),
        ("set the soak length to 15", "soak set_value 15"),
        ("set soak length to 15 minutes", "soak set_value 15 minutes"),
        ("lower the soak length by 2", "soak set_value -2"),
        ("vacuum the kitchen", "robot clean_room Kitchen"),
        ("clean the kitchen floor", "robot clean_room Kitchen"),
        ("start the vacuum in the kitchen", "robot clean_room Kitchen"),
        ("tell the robot to clean the lounge", "robot clean_room Living room"),
        ("hoover the pantry", "robot clean_room pantry"),
        ("vacuum the kitchen and the lounge", "robot clean_room Kitchen, Living room"),
        ("vacuum the bedroom", "robot clean_room bedroom"),
        ("vacuum the floor", "robot start"),
        ("vacuum downstairs", "robot start"),
        ("send the robot home", "robot dock"),
    ],
)
def test_a_sentence_reaches_its_device(said, done):
    assert talker().does(said).casefold() == done.casefold()


def test_a_scene_that_two_rooms_have_is_the_speakers_or_a_question():
    assert isinstance(talker().understand("relax"), WhichDevice)
    assert talker().does("relax", room="bedroom") == "relax_2 activate"
    assert talker().does("relax", "the bedroom") == "relax_2 activate"
    assert talker().understand("supper") == RunScene("supper")


@pytest.mark.parametrize(
    "said",
    ["vacuum the kitchen", "run the robot in the kitchen", "start vacuuming in the kitchen"],
)
def test_a_vacuum_that_knows_no_rooms_never_cleans_the_whole_house_instead(said):
    intent = talker(features=2**14 - 1).understand(said)
    assert isinstance(intent, Confirm)
    assert "cannot be sent to one room" in str(intent.question)


@pytest.mark.parametrize(
    ("said", "action"),
    [("vacuum the kitchen at 9 am", "clean_room"), ("run movie time at 8 pm", "activate")],
)
def test_they_can_be_scheduled(said, action):
    intent = talker().understand(said)
    assert isinstance(intent, RunLater)
    assert [it.tool.action.name for it in intent.what.commands] == [action]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("show me the front door", "bell"),
        ("who's at the door?", "bell"),
        ("show me the yard camera", "yard"),
        ("can I see the garden?", "yard"),
    ],
)
def test_a_picture_is_asked_for(said, shown):
    assert talker().understand(said) == ShowPicture((shown,))
