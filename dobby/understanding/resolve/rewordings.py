"""A second reading of a sentence, in plainer words that can mean nothing else.

It is tried only once the sentence has failed as it was typed, so names in use always come first.
"""

from dataclasses import replace

from dobby.understanding.english import slips
from dobby.understanding.english.chore_rewordings import as_an_order
from dobby.understanding.english.command_rewordings import reworded
from dobby.understanding.english.look_alikes import straightened
from dobby.understanding.english.polite_rewordings import with_plain_politeness
from dobby.understanding.english.question_rewordings import may_be_a_question
from dobby.understanding.english.words import Sentence, pauses_after, with_pauses, words_of
from dobby.understanding.frames import Interpretation
from dobby.understanding.intents import Confirm, Inquiry, RunCommands, RunLater, WhichDevice
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.templates import Quoted
from dobby.understanding.resolve.corrections import corrected
from dobby.understanding.resolve.request import Request

_MOST_WORDS, _MOST_SLIPS = 18, 2


def in_plainer_words(request: Request) -> Request | None:
    """The request without its slips, corrections and rarer words. None if it has none."""
    typed, names = request.sentence, request.house.names
    text = straightened(typed.text)
    sentence = typed if text == typed.text else Sentence.of(text)
    if not 0 < len(words := sentence.words) <= _MOST_WORDS or may_be_a_question(sentence):
        return None
    mended = slips.mended((it for it in words if it not in grammar.VOCABULARY), names.knows)
    if len(mended) > _MOST_SLIPS:
        return None
    said = " ".join(mended.get(it, it) + "," * pauses_after(it) for it in words).rstrip(",")
    if (polite := with_plain_politeness(said, text)) != said:
        sentence = replace(sentence, text=polite, words=words_of(polite)).plain()
        said = with_pauses(sentence.words)
    said = reworded(corrected(said, request))
    if not request.context.asked:
        said = as_an_order(said, text)
    plainer = replace(sentence, text=said, words=words_of(said)).plain()
    # "Stat! AC" is no "start AC": a word that stands alone has no neighbour to show it is a verb.
    lone = mended.get(words[0]) if pauses_after(words[0]) else None
    if lone and plainer.words[:1] == (lone,) and not names.knows(lone):
        return None
    return request.part(plainer) if plainer.words and plainer.words != typed.words else None


def survives_rewording(found: Interpretation) -> bool:
    """Whether it may be taken from plainer words. A title or a list's item must be as typed."""
    values = (value for frame in found.frames for value in frame.slots.values())
    if any(isinstance(it, Quoted) and it.form != "option" for it in values):
        return False
    return isinstance(found.intent, RunCommands | WhichDevice | Confirm | RunLater | Inquiry)
