"""What a speaker was last asked, as a state machine."""

from uuid import uuid4

from dobby.conversation.dialogue import (
    REMEMBERED_FOR,
    AnswerPressed,
    CalledOff,
    Dialogue,
    Forgotten,
    Replied,
    after,
    as_of,
)
from dobby.understanding.intents import ModelQuestion

QUESTION = ModelQuestion("make it cosy")
ASKED = after(Dialogue(), Replied(asked=QUESTION, put=uuid4()), now=10)


def test_a_question_is_open_for_two_minutes():
    assert as_of(ASKED, 10 + REMEMBERED_FOR - 1).asked == QUESTION
    assert as_of(ASKED, 10 + REMEMBERED_FOR) == Dialogue()


def test_any_reply_closes_the_question_before_it():
    later = after(ASKED, Replied(), now=11)
    assert (later.asked, later.put) == (None, None)


def test_a_pressed_answer_still_has_its_question_but_leaves_no_button():
    pressed = after(ASKED, AnswerPressed(), now=11)
    assert (pressed.asked, pressed.put) == (QUESTION, None)


def test_calling_off_is_counted_through_replies_and_forgetting():
    dialogue = ASKED
    for event in (CalledOff(), Replied(), Forgotten(), CalledOff()):
        dialogue = after(dialogue, event, now=11)
    assert dialogue.times_called_off == 2
