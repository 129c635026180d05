"""Sentences that pass words to a person, and sentences that only look as if they do."""

import pytest

from dobby.understanding.intents import TellPeople
from tests.rig.house import demo_house
from tests.rig.talker import Talker


@pytest.fixture(scope="module")
def talker():
    return Talker(demo_house())


def reading(talker, sentence):
    """Written as "robin, maya: the words", with a question mark first if it is put back."""
    intent = talker.understand(sentence)
    if not isinstance(intent, TellPeople):
        return None
    return f"{'? ' if intent.unsure else ''}{', '.join(intent.people)}: {intent.text}"


READINGS = {
    "Tell Robin I'm stuck in traffic.": "robin: I'm stuck in traffic",
    "could you let robin know that the plumber came?": "robin: the plumber came",
    "please text Maya: shoes on, please": "maya: shoes on",
    "send Robin a quick message saying “back at 6”": "robin: back at 6",
    "send a text to Robin and Maya to say we won": "robin, maya: we won",
    "message for Maya - feed the cat": "maya: feed the cat",
    "text the kids to turn off the lights and close the blinds": (
        "maya: turn off the lights and close the blinds"
    ),
    "tell Robin, Maya is ill": "robin: Maya is ill",
    "tell Robin I'll ring when I land": "robin: I'll ring when I land",
    "tell Robin thanks": "robin: thanks",
    "ask Robin if we need bread": "robin: if we need bread",
    "make sure Robin knows the gate sticks": "robin: the gate sticks",
    "say goodnight to Maya": "maya: goodnight",
    "pass this on to Maya: no practice today": "maya: no practice today",
    "get Maya to ring me": "? maya: ring me",
    "text everybody we are off": "robin, maya: we are off",
    "do you mind texting Maya, please, that I'm outside": "maya: I'm outside",
    "text Robin": "robin: ",
    "tell Robyn the bus is late": "? robin: the bus is late",
    "tel Robin the bus is late": "? robin: the bus is late",
    "I missed the train, can you let Robin know?": "? robin: I missed the train",
    "tell Robin I'm out and turn off the lights": "? robin: I'm out and turn off the lights",
    "tell Quentin I'm on my way": "? Quentin: I'm on my way",
    "tell Robin and Quentin we left": "? Quentin: and Quentin we left",
}


@pytest.mark.parametrize("sentence", READINGS)
def test_a_message_keeps_its_words_as_typed_and_any_doubt_is_put_back(talker, sentence):
    assert reading(talker, sentence) == READINGS[sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "tell Robin if the patio door is open",
        "if the patio door opens, tell Robin",
        "text Robin and me when the patio door opens",
        "tell Robin at 7 that dinner is ready",
        "tell me whether Robin is home",
        "don't tell Robin that I broke it",
        "did you tell Robin that I left?",
        "tell the vacuum to go home",
        "tell riddles about owls",
        "let Robin in",
        "have Robin and Maya come home",
    ],
)
def test_a_sentence_about_something_else_sends_nobody_anything(talker, sentence):
    assert reading(talker, sentence) is None
