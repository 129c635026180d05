"""What a translation tells somebody to say must be read as the English that it stands for."""

import re
from functools import cache

import pytest

from dobby.services.phrasebook.teaching import is_a_miss
from dobby.understanding.intents import SimpleIntent, SpeakerContext, TeachPhrase
from dobby.wording.catalogues import read_catalogue
from tests.rig.talker import whole_talker

SUGGESTS = re.compile(r"(?i)\b(say|ask|add|(start|begin) with|such as|like|as in)\b.*“[^{]")
QUOTED = re.compile(r"[„“«]\s?([^„“”«»]+?)\s?[“”»]")
WORD = re.compile(r"[^\W\d]+")
NO_SENTENCES = ("Three letters", "Give the words of the phrase", "That takes in batteries")
# A command, and then what else may stand for an example's "…".
FILLINGS = {
    "en": ("turn on the floor lamp", "pay", "7:30", "5 minutes"),
    "de": ("schalte floor lamp ein", "an Brot", "7:30", "5 Minuten"),
    "fr": ("allume floor lamp", "payer", "7h30", "5 minutes"),
    "es": ("enciende floor lamp", "pagar", "7:30", "5 minutos"),
    "nl": ("zet floor lamp aan", "te betalen", "7:30", "5 minuten"),
}
interpreter = cache(lambda: whole_talker().interpreter)


def completed(example, code):
    """The sentences that somebody might make of it."""
    command, *others = FILLINGS[code]
    example = example.replace("{device}", "downstairs thermostat")
    bare = example.strip("… ")
    yield from (bare, f"{command} {bare}", f"{bare} candlelight")
    yield from (example.replace("…", it) for it in (*others, "70"))
    yield f"{example.replace('…', 'zorble', 1).removesuffix(', …')}, {command}"


@cache
def kinds_of(example, code):
    """What it can be read as, by itself or as an answer to "which one?"."""
    which = interpreter().understand("turn on the lamp")
    tries = [(it, None) for it in completed(example, code)] + [(example, which)]
    readings = (
        interpreter().interpret(text, SpeakerContext(asked=asked, language=code))
        for text, asked in tries
    )
    intents = (it.intent for it in readings if not is_a_miss(it))
    return {
        it if isinstance(it, SimpleIntent) else type(it).__name__
        for it in intents
        if not isinstance(it, TeachPhrase) or kinds_of(it.means or "?", code)
    } - {"FixedReply"}


@pytest.mark.parametrize("code", ["de", "es", "fr", "nl"])
def test_every_translated_example_is_read_as_one_of_its_originals(code):
    texts = [(it.id, it.string) for it in read_catalogue(code) if not it.pluralizable]
    labels = {own for english, own in texts if english[:1].isupper()}
    unread, tried = [], 0
    for english, own in texts:
        if not SUGGESTS.search(english) or english.startswith(NO_SENTENCES):
            continue
        originals = QUOTED.findall(english)
        for example in set(QUOTED.findall(own)) - labels:
            if set(WORD.findall(example)) <= set(WORD.findall(english)):
                continue  # It was left in English, which is always read.
            tried += 1
            meant = set().union(*(kinds_of(it, "en") for it in originals))
            if not kinds_of(example, code) & meant:
                unread.append((example, kinds_of(example, code), meant))
    assert tried > 25
    assert unread == []
