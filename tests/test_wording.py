"""Messages: how they are rendered and stored, and that every one is in the catalogue."""

import ast
import json
import math
from string import Formatter

import pytest

from dobby.wording import (
    Language,
    all_of,
    comma_list,
    duration,
    from_stored,
    number,
    one_of,
    say,
    say_plural,
    sentences,
    the,
    to_stored,
)
from tests.rig.house import ROOT
from tests.rig.pseudo_language import escaped_english, extracted_catalogue, pseudo_language

GERMAN = Language("de")


@pytest.mark.parametrize(
    ("message", "english", "german"),
    [
        (all_of("abc"), "a, b and c", "a, b und c"),
        (one_of("ab"), "a or b", "a oder b"),
        (comma_list("abc"), "a, b, c", "a, b, c"),
        (number(21.5), "21.5", "21,5"),
        (duration(3900), "1 hour 5 minutes", "1 Stunde 5 Minuten"),
        (all_of(["{0}", "%s"]), "{0} and %s", "{0} und %s"),
    ],
)
def test_lists_numbers_and_lengths_follow_the_language(message, english, german):
    assert (str(message), message.render(GERMAN)) == (english, german)


def test_a_name_that_opens_a_sentence_gets_a_capital():
    assert str(say("{device} is on.", device=the("lamp"))) == "The lamp is on."
    assert str(say("{device} is on.", device=the("Maya's lamp"))) == "Maya's lamp is on."


def test_a_message_comes_back_from_json_as_it_was():
    message = sentences(
        say("Locking {devices}.", devices=all_of([the("door"), "gate"])),
        say_plural("{count} is left for {time}.", "{count} are left.", 2, time=duration(90)),
    )
    assert from_stored(json.loads(json.dumps(to_stored(message)))) == message


def test_a_number_that_json_lacks_is_stored_as_it_reads():
    message = say("Not {one} or {other}.", one=math.inf, other=number(-math.inf))
    stored = json.dumps(to_stored(message), allow_nan=False)
    assert str(from_stored(json.loads(stored))) == str(message)


def test_the_pseudo_language_shows_what_is_not_in_the_catalogue():
    catalogued, stray = say("Nothing was changed."), say("Only a test says {this}.", this="lamp")
    shown = sentences(catalogued, stray).render(pseudo_language())
    assert escaped_english(shown, "lamp") == ["Only a test says lamp"]


def _calls_of_say():
    """Each call's place, its templates, and the names of its arguments."""
    templates_at = {"say": slice(0, 1), "say_in": slice(1, 2), "say_plural": slice(0, 2)}
    for path in (ROOT / "dobby").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in templates_at:
                names = {keyword.arg for keyword in node.keywords}
                names |= {"count"} if node.func.id == "say_plural" else set()
                yield f"{path.name}:{node.lineno}", node.args[templates_at[node.func.id]], names


def test_every_template_is_a_literal_and_is_given_each_of_its_placeholders():
    calls, faults = list(_calls_of_say()), []
    for place, templates, names in calls:
        if not all(isinstance(template, ast.Constant) for template in templates):
            faults.append(f"{place} has no literal for Babel to extract")
        elif None not in names:  # With **arguments, only running it can tell.
            parts = (part for it in templates for part in Formatter().parse(it.value))
            missing = {name for _, name, *_ in parts if name} - names
            faults += [f"{place} lacks {name}" for name in missing]
    assert len(calls) > 1000
    assert faults == []


def test_babel_extracts_every_template():
    entries = [entry.id for entry in extracted_catalogue()]
    known = {text for entry in entries for text in ([entry] if isinstance(entry, str) else entry)}
    missed = [
        place
        for place, templates, _ in _calls_of_say()
        if any(template.value not in known for template in templates)
    ]
    assert missed == []
