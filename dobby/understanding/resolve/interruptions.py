"""What "stop" and "never mind" mean while the model is working for their speaker."""

from dataclasses import replace

from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Interpretation
from dobby.understanding.intents import RunCommands, SimpleIntent, SpeakerContext
from dobby.understanding.parsers.grammar.free_text_phrases import BARE_STOP


def interrupting(
    found: Interpretation, sentence: Sentence, context: SpeakerContext
) -> Interpretation:
    """Either one stops the model. It keeps its own meaning too, if there is one to have."""
    is_never_mind = found.intent is SimpleIntent.NEVER_MIND
    is_a_stop = found.intent is SimpleIntent.STOP_AI or BARE_STOP.fits(sentence.words)
    if not (is_a_stop or is_never_mind):
        return found
    is_about_more = isinstance(found.intent, RunCommands) or (
        is_never_mind and (context.recent or context.asked)
    )
    intent = found.intent if is_about_more else SimpleIntent.STOP_AI
    return replace(found, intent=intent, interrupts=True)
