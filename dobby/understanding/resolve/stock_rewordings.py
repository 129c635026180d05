"""Reading a text that the stock sentences missed, by its other wordings."""

from dataclasses import replace

from dobby.understanding.english.words import words_of
from dobby.understanding.frames import NEVER, Interpretation
from dobby.understanding.intents import AskState, RunCommands, RunScene, SpeakerContext
from dobby.understanding.parsers.stock.house_names import house_names
from dobby.understanding.parsers.stock.recognizer import recognizer_for
from dobby.understanding.parsers.stock.rewordings import rewordings
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.stock_matches import StockReading

_FREE_TEXT = ("query", "item", "text")


def read_reworded(
    text: str, language: str, house: Surroundings, context: SpeakerContext
) -> Interpretation | None:
    """A command is a guess unless its rewording is certain. Free text is never reworded."""
    reading = StockReading(language, house, context)
    for way in rewordings(text, house_names(house.view), recognizer_for(language).locale):
        if not (found := reading.of(way.text)):
            continue
        free = [str(found.frame.slots[it]) for it in _FREE_TEXT if it in found.frame.slots]
        if free and (way.unread or found.frame.unread or not all(it in text for it in free)):
            continue
        if not way.unread or isinstance(found.intent, AskState) or NEVER in found.frame.means:
            return found
        if isinstance(found.intent, RunCommands | RunScene):
            return replace(found, frame=found.frame._replace(unread=words_of(way.unread) or ("?",)))
    return None
