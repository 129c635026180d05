"""Answers to a question or a proposal."""

from collections.abc import Iterator

from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Answer, Frame, FrameKind, KnownNames
from dobby.understanding.intents import SimpleIntent
from dobby.understanding.parsers.grammar.simple_phrases import PLAIN
from dobby.understanding.parsers.templates import Template

YES = Template(
    "(yes|yeah|yep|yup|sure|correct|right|y) [do it|that one|go ahead]|do it|that one|go ahead"
)
_ALL_OF_THEM = Template("(all|both) [of them]|them all|everywhere|every room|[the] whole house")
_NAME = Template("[i (mean|meant)] [only] [[the] (one|ones) in|in] <device> [one|ones|only]")
_AGREES = Template(
    "[yes] (agreed|i agree|proceed|confirm|confirmed|start it|start watching|watch it|sounds"
    " good|do that|do)"
)
_NOT_THAT = Template(
    "no|nope|nah|n|[no] (neither [one|of them|of those]|not that [one]|[thats] (wrong|not it))"
)
_ORDINALS = [
    Template(f"[the] {it} [one]") for it in ("first", "second", "third", "fourth", "fifth")
]


def answers(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """Every sort of answer that the words could be. The open question decides which counts."""
    words, kind = sentence.words, FrameKind.ANSWER
    if _ALL_OF_THEM.fits(words):
        yield Frame(kind, means=(Answer.BOTH if "both" in words else Answer.ALL,))
    if YES.fits(words):
        yield Frame(kind, means=(Answer.YES,))
    elif _AGREES.fits(words):
        yield Frame(kind, means=(Answer.AGREED,))
    if _NOT_THAT.fits(words):
        yield Frame(kind, means=(Answer.NOT_THAT,))
    if any(SimpleIntent.NEVER_MIND in intents for _, intents in PLAIN.matches(words)):
        yield Frame(kind, means=(Answer.NO,))
    for slots in _NAME.matches(words):
        yield Frame(kind, slots, (Answer.NAME,))
    for position, ordinal in enumerate(_ORDINALS, 1):
        if ordinal.fits(words):
            yield Frame(kind, {"position": position}, (Answer.ORDINAL,))
    yield Frame(kind, {"words": words}, (Answer.OTHER,))
