"""Reading a sentence with Home Assistant's stock sentences, in its speaker's language."""

from functools import cache

from home_assistant_intents import get_languages

from dobby.understanding.frames import Interpretation
from dobby.understanding.intents import (
    AskKitchenTimers,
    ChangeKitchenTimers,
    RunCommands,
    SpeakerContext,
)
from dobby.understanding.resolve.request import Surroundings

_LONGEST = 300
# Their "de-CH" is the spoken dialect, and the Swiss also write standard German.
_READ_AS = {"de-CH": ("de-CH", "de"), "no": ("nb",), "zh": ("zh-CN",)}


def read(text: str, house: Surroundings, context: SpeakerContext) -> Interpretation | None:
    """What all of the text means, or None. A reading whose frames leave words unread is a guess."""
    for language in _sentences_for(context.language) if len(text) <= _LONGEST else ():
        from dobby.understanding.resolve.stock_matches import StockReading

        if found := StockReading(language, house, context).of(text):
            return found
    return None


def read_reworded(text: str, house: Surroundings, context: SpeakerContext) -> Interpretation | None:
    """What it means with no aside, or with a name put right."""
    for language in _sentences_for(context.language) if len(text) <= _LONGEST else ():
        from dobby.understanding.resolve import stock_rewordings

        if found := stock_rewordings.read_reworded(text, language, house, context):
            return found
    return None


def read_beyond_doubt(
    text: str, house: Surroundings, context: SpeakerContext
) -> Interpretation | None:
    """One that no looser reading may take: of a timer that exists, or of a step, as "by 5" is."""
    if context.asked or not (context.timers or any(map(str.isdigit, text))):
        return None
    found = read(text, house, context)
    if found is None or found.frame.unread:
        return None
    if isinstance(found.intent, AskKitchenTimers | ChangeKitchenTimers):
        return found if found.intent.timers else None
    is_a_step = isinstance(found.frame.slots.get("change"), float)
    return found if is_a_step and isinstance(found.intent, RunCommands) else None


def load(language: str) -> None:
    """Do now what would make the first sentence in this language slow."""
    for each in _sentences_for(language):
        from dobby.understanding.parsers.stock.recognizer import recognizer_for

        recognizer_for(each).parse_every_template()


@cache
def _sentences_for(language: str) -> tuple[str, ...]:
    """Which of the package's languages serve this code. English has Dobby's own grammar."""
    base = language.partition("-")[0]
    for code in (language, base) if base != "en" else ():
        if code in _READ_AS or code in get_languages():
            return _READ_AS.get(code, (code,))
    return ()
