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
# With no question open, these are only talk.
_ASSENTS = Template(
    "[yes|yeah|yep|sure] (yea|aye|fine|all right|exactly|absolutely|definitely|certainly"
    "|of course|sure thing|go on|go for it|why not|👍"
    "|(thats|that is) (right|it|correct|fine|what i (meant|mean|want|wanted)))"
)
_NOT_THAT = Template(
    "no|nope|nah|n|👎|no no|[no|nope|nah] ((neither|none) [one|of them|of those]|not that [one]"
    "|[thats|that is] (wrong|not (it|right|what i (meant|mean|said|want|wanted))))"
)
_NOT_AT_ALL = Template("[no] (dont|do not|not|not yet|not really|no way|no need|stop|wait|later)")
_ORDINALS = [
    Template(f"[no] ([the] ({it}) [one|option|choice]|(number|option|choice) ({number}))")
    for it, number in (
        ("first|1st|former", "1|one"),
        ("second|2nd|latter", "2|two"),
        ("third|3rd", "3|three"),
        ("fourth|4th", "4|four"),
        ("fifth|5th", "5|five"),
    )
]
_THE_OTHER = Template("[no] the (other|last) [one]")


def answers(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """Every sort of answer that the words could be. The open question decides which counts."""
    words, kind = sentence.words, FrameKind.ANSWER
    if _ALL_OF_THEM.fits(words):
        yield Frame(kind, means=(Answer.BOTH if "both" in words else Answer.ALL,))
    if YES.fits(words) or _ASSENTS.fits(words):
        yield Frame(kind, means=(Answer.YES,))
    elif _AGREES.fits(words):
        yield Frame(kind, means=(Answer.AGREED,))
    if _NOT_THAT.fits(words):
        yield Frame(kind, means=(Answer.NOT_THAT,))
    if _NOT_AT_ALL.fits(words):
        yield Frame(kind, means=(Answer.NOT_AT_ALL,))
    if _THE_OTHER.fits(words):
        yield Frame(kind, means=(Answer.THE_OTHER,))
    if any(SimpleIntent.NEVER_MIND in intents for _, intents in PLAIN.matches(words)):
        yield Frame(kind, means=(Answer.NO,))
    for slots in _NAME.matches(words):
        yield Frame(kind, slots, (Answer.NAME,))
    for position, ordinal in enumerate(_ORDINALS, 1):
        if ordinal.fits(words):
            yield Frame(kind, {"position": position}, (Answer.ORDINAL,))
    yield Frame(kind, {"words": words}, (Answer.OTHER,))
