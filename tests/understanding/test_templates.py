"""Matching many templates in one walk."""

from dobby.understanding.parsers.templates import Quoted, Rules

RULES = Rules(
    [
        ("[set] <thing> to (<speed> percent|half <speed=50>)", "fan"),
        ("[set] <thing> to <brightness> percent", "light"),
        ("set <device> to <colour:option>", "colour"),
    ]
)


def matches(text, strays=()):
    return [(*meant, slots) for slots, meant in RULES.matches(tuple(text.split()), strays)]


def test_templates_that_begin_alike_keep_their_order_and_their_own_slots():
    assert matches("set lamp to 40 percent") == [
        ("fan", {"thing": ("lamp",), "speed": 40}),
        ("fan", {"thing": ("set", "lamp"), "speed": 40}),
        ("light", {"thing": ("lamp",), "brightness": 40}),
        ("light", {"thing": ("set", "lamp"), "brightness": 40}),
        ("colour", {"device": ("lamp",), "colour": Quoted("option", ("40", "percent"))}),
    ]


def test_a_stray_word_may_be_quoted_but_is_in_no_name():
    assert matches("set lamp to half", strays={"set", "half"}) == [
        ("fan", {"thing": ("lamp",), "speed": "50"}),
        ("colour", {"device": ("lamp",), "colour": Quoted("option", ("half",))}),
    ]
