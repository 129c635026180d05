"""Frames: what the grammar gives, and how frames from any other parser are resolved."""

import pytest

from dobby.conversation.explanation import Explanation
from dobby.understanding.frames import NEVER, Frame, FrameKind, Source
from dobby.understanding.intents import (
    FieldQuestion,
    FixedReply,
    NotUnderstood,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.interpreter import Interpreter
from dobby.understanding.parsers import grammar
from dobby.understanding.resolve.precedence import PRECEDENCE
from tests.rig.talker import whole_talker

HOUSE = whole_talker()
FOREIGN = "mach das bitte"


def after_the_grammar(kind, means, **slots):
    """A house with a second parser, which gives this one frame for any sentence."""
    spans = {
        name: tuple(value.split()) if isinstance(value, str) and name != "claim" else value
        for name, value in slots.items()
    }
    frame = Frame(kind, spans, means, Source.MODEL)

    def parser(wanted, _sentence, _lexicon):
        return [frame] if wanted is kind else []

    talker = whole_talker()
    talker.interpreter = Interpreter(talker.view, talker.clock, parsers=(grammar.parse, parser))
    return talker


@pytest.mark.parametrize(
    ("action", "slots", "done"),
    [
        ("light_turn_on", {"device": "the floor lamp"}, "floor_lamp turn_on"),
        ("turn_off", {"device": "fountain"}, "fountain turn_off"),
        ("turn_on", {"device": "light", "area": "study"}, "study_main_light turn_on"),
        ("turn_on", {"device": "all lamps", "except": "floor lamp"}, "reading_lamp turn_on"),
        (
            "set_brightness",
            {"device": "floor lamp", "brightness": 40},
            "floor_lamp set_brightness 40",
        ),
        (
            "set_brightness",
            {"device": "floor lamp", "value": "forty percent"},
            "floor_lamp set_brightness 40",
        ),
        ("set_colour", {"device": "floor lamp", "value": "red"}, "floor_lamp set_colour red"),
        ("set_brightness", {"device": "floor lamp", "value": "40 degrees"}, ""),
        ("turn_on", {"device": "floor lamp", "value": "40"}, ""),
        ("turn_on", {"device": "floor lamp", "area": "attic"}, ""),
        ("turn_on", {"device": "all lamps", "except": "lava lamp"}, ""),
        ("explode", {"device": "floor lamp"}, ""),
    ],
)
def test_a_command_frame_needs_no_template(action, slots, done):
    assert after_the_grammar(FrameKind.COMMAND, (action,), **slots).does(FOREIGN) == done


def test_another_parsers_command_is_asked_about_if_its_name_fits_several():
    house = after_the_grammar(FrameKind.COMMAND, ("light_turn_on",), device="lamp")
    assert isinstance(house.understand(FOREIGN), WhichDevice)


@pytest.mark.parametrize(
    ("action", "device"),
    [("turn_off", "front door"), ("open", "garage door"), (NEVER, "front door")],
)
def test_no_parser_unlocks_a_door_or_opens_a_garage(action, device):
    house = after_the_grammar(FrameKind.COMMAND, (action,), device=device)
    assert isinstance(house.understand(FOREIGN), FixedReply)


@pytest.mark.parametrize(
    ("fields", "slots", "asked"),
    [
        ((), {"device": "fountain"}, FieldQuestion("fountain")),
        (("temperature",), {"area": "bedroom"}, FieldQuestion("heat_pump", "temperature")),
        ((), {"device": "fountain", "claim": "on"}, FieldQuestion("fountain", "power", "on")),
    ],
)
def test_a_question_frame_needs_no_template(fields, slots, asked):
    house = after_the_grammar(FrameKind.QUESTION, fields, **slots)
    assert house.understand(FOREIGN).looks == (asked,)


def test_a_later_parser_is_used_only_for_what_an_earlier_one_misses():
    interpret = after_the_grammar(
        FrameKind.COMMAND, ("turn_on",), device="tv"
    ).interpreter.interpret
    assert interpret("fountain on").frame.source is Source.GRAMMAR
    assert interpret(FOREIGN).frame.source is Source.MODEL


def test_the_first_parsers_miss_stands_if_no_other_reads_the_sentence():
    house = after_the_grammar(FrameKind.COMMAND, ("turn_on",), device="lava lamp")
    assert house.understand("turn on the attic light") == NotUnderstood(("attic",))


def test_every_kind_of_frame_has_a_place_in_the_precedence():
    ranked = {row.reads for rows in PRECEDENCE.values() for row in rows}
    assert set(FrameKind) - ranked == {FrameKind.COURTESY}  # It has no words to compete for.


@pytest.mark.parametrize(
    ("sentence", "kinds", "shown"),
    [
        ("dim the light in the study to 30%", ["command"], "brightness=30"),
        ("is the fountain on?", ["question"], "device=“the fountain”"),
        ("fan on, fountain off", ["clauses", "command", "command"], "[“fan on”, “fountain off”]"),
        ("fountain off at 7 pm", ["timed command", "command"], "when=“at 7 pm”"),
        ("warn me when the garage opens", ["watch", "condition"], "condition=“the garage opens”"),
        ("who turned on the fountain today", ["history"], "period=“today”"),
        ("fly me to mars", ["unread"], "unread=“fly me to mars”"),
    ],
)
def test_an_explanation_shows_each_frames_kind_and_slots(sentence, kinds, shown):
    explanation = Explanation()
    explanation.read(SpeakerContext(), HOUSE.interpreter.interpret(sentence))
    frames = [stage["result"] for stage in explanation.stages() if stage["stage"] == "frame"]
    assert all(frame.startswith(kind) for frame, kind in zip(frames, kinds, strict=True))
    assert shown in frames[0]
