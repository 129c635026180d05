"""A question about the present gets a yes or a no, and is never answered about another thing."""

import pytest

from dobby.services import state_answers
from dobby.understanding.intents import AskHistory, AskState, NotUnderstood
from tests.understanding.test_untidy_houses import device, talker

AJAR = {"device_class": "blind", "supported_features": 15, "current_position": 30}


def sensor(kind, name, room, state, entity, **keys):
    attributes = {"device_class": keys.pop("device_class", None)}
    return device(kind, name, room, state, attributes, entity=entity, **keys)


HOUSE = talker(
    {
        "bolt": device("lock", "Side door", "Mudroom", "unlocked"),
        "lamp": device("light", "Lamp", "Den", "on"),
        "sconce": device("light", "Sconce", "Den"),
        "indicator": device("light", "Router light", "Den", "on", hidden=True),
        "blind": device("shade", "Den blind", "Den", "open", AJAR),
        "washer": sensor("washer", "Washer", "Mudroom", "running", "sensor.washer"),
        "oven": sensor("oven", "Oven", "Kitchen", "open", "sensor.oven", device_class="door"),
        "charge": sensor("battery", "Bolt EUV battery", None, "63", "sensor.a", aliases=["car"]),
        "range": sensor("sensor", "Bolt EUV range", None, "180", "sensor.b"),
        "phone": sensor("battery", "Noor's iPhone battery", None, "14", "sensor.c"),
        "noor": sensor("presence", "Noor", None, "home", "person.noor"),
        "sam": sensor("presence", "Sam", None, "Work", "person.sam"),
        "sky": device("weather", "Weather", None, "pouring"),
    }
)


def reply(question):
    intent = HOUSE.understand(question)
    if isinstance(intent, AskState):
        return str(state_answers.answer(intent, HOUSE.view))
    assert isinstance(intent, NotUnderstood)
    assert intent.near is None
    return str(intent.instead)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("did I lock the side door", "No. The Side door is unlocked."),
        ("did we forget to lock the side door?", "Yes. The Side door is unlocked."),
        ("I'm halfway to the airport, is the side door locked?", "No."),
        ("is the light on in the den", "Yes."),
        ("are all the den lights on", "No."),
        ("are the den lights off", "No."),
        ("is the den blind pulled down all the way", "No."),
        ("is the den blind all the way up", "No. The Den blind is open, at 30%."),
        ("has the washer finished yet", "No."),
        ("is the washer on", "Yes."),
        ("is the oven open", "Yes. The door of the Oven is open."),
        ("is anybody home", "Yes."),
        ("is everyone home", "No."),
        ("is Sam at work", "Yes."),
        ("is Sam at school", "Sam is at Work."),
        ("is it raining", "Yes."),
        ("what's the range on the car", "The Bolt EUV range is 180"),
        ("how much battery does Noor's phone have", "Noor's iPhone battery is at 14"),
    ],
)
def test_a_question_is_answered_as_it_was_put(question, opening):
    assert reply(question).startswith(opening)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("is the car plugged in", "I have no reading of whether “the car” is plugged in"),
        ("how much battery has Sam's phone got", "I have no battery reading for “Sam's phone”."),
        ("how warm is the kitchen", "I know of no thermometer in the Kitchen."),
        ("is it humid in the den", "I have no humidity reading for the Den."),
        ("what's my phone battery at", "I have no battery reading for “my phone”."),
        ("did I set the alarm", "I know of no alarm that can be armed."),
        ("how long's left on the washer", "I have no reading of how long is left."),
    ],
)
def test_no_other_reading_stands_in_for_a_missing_one(question, opening):
    assert reply(question).startswith(opening)


def test_a_hidden_light_is_not_among_the_lights():
    assert reply("any lights on?") == "Yes. The Lamp is on."


@pytest.mark.parametrize(
    "question", ["did I lock the side door last night", "did anyone unlock the side door"]
)
def test_a_question_about_the_past_stays_one(question):
    assert isinstance(HOUSE.understand(question), AskHistory)


def test_a_command_beside_a_question_is_not_passed_over():
    assert not isinstance(HOUSE.understand("turn off the gizmo, is the lamp on?"), AskState)
