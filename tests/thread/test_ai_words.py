from dataclasses import replace
from datetime import UTC, datetime
from gettext import NullTranslations

import pytest

from dobby.record.entries import Line, LineKind
from dobby.thread import ai_words
from dobby.thread.wording import NOTHING_CHANGED
from dobby.wording import Language, from_stored, say, sentences, to_stored, verbatim


class Shouting(NullTranslations):
    def gettext(self, message):
        return f"{message.upper()}!!"


def line(text, detail):
    return Line(at=datetime.now(UTC), kind=LineKind.REPLY, text=text, detail=detail)


def shown(found):
    return tuple(map(str, ai_words.split(found)))


def test_a_models_words_are_found_in_any_language_and_after_being_stored():
    introduction = sentences(verbatim("“Rain”: a brief."), ai_words.SAYS)
    quoted = ai_words.quote(introduction, "It is “wet”.", NOTHING_CHANGED)
    stored = from_stored(to_stored(sentences(quoted.text, say("Ask again."))))
    before, words, after = ai_words.split(line(stored, quoted.detail))
    loud = Language("en", Shouting())
    assert before.render(loud) == "“Rain”: a brief. THE AI SAYS:!!"
    assert words == 'It is "wet".'
    assert after.render(loud) == "NOTHING WAS CHANGED.!! ASK AGAIN.!!"


def test_a_line_from_an_earlier_release_is_split_by_its_position():
    old = line(verbatim("The AI says: “Hello.” Nothing was changed."), {"ai_words_at": 14})
    assert shown(old) == ("The AI says:", "Hello.", "Nothing was changed.")


@pytest.mark.parametrize(
    ("left", "parts"),
    [
        ("The AI says: “[redacted]” Bye.", ("The AI says:", "[redacted]", "Bye.")),
        ("Redacted by Alex.", ("Redacted by Alex.", "", "")),
    ],
)
def test_a_redaction_leaves_only_what_it_kept(left, parts):
    quoted = ai_words.quote(ai_words.SAYS, "A secret of some length.", verbatim("Bye."))
    assert shown(replace(line(quoted.text, quoted.detail), text=verbatim(left))) == parts


def test_a_person_cannot_pass_their_words_off_as_the_ais():
    assert ai_words.split(line(verbatim("The AI says: “Hello.”"), {})).words == ""
