"""From the frames about the phrasebook to their intents."""

from collections.abc import Iterable
from itertools import dropwhile, islice

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Sentence, pauses_after, words_of
from dobby.understanding.frames import Frame, Interpretation, PhraseRequest
from dobby.understanding.intents import (
    ForgetPhrase,
    Intent,
    RunCommands,
    RunLater,
    RunScene,
    SimpleIntent,
    SpeakerContext,
    TeachPhrase,
    WhichDevice,
)
from dobby.understanding.resolve.request import Group, Request, first_bound

_LONGEST_BARE = 200  # Characters.


def request_about_phrases(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _intent(frame, request))


def _intent(frame: Frame, request: Request) -> Intent | None:
    slots = frame.slots
    match frame.means[0]:
        case PhraseRequest.TEACH:
            return TeachPhrase(slots["phrase"], slots["means"])
        case PhraseRequest.PERHAPS_TEACH if _is_a_command(
            slots["means"], request
        ) and not _holds_a_command(slots["phrase"]):
            return TeachPhrase(slots["phrase"], slots["means"])
        case PhraseRequest.FORGET:
            return ForgetPhrase(slots["phrase"])
        case PhraseRequest.LIST:
            return SimpleIntent.LIST_PHRASES
        case SimpleIntent.NEVER_MIND:
            return SimpleIntent.NEVER_MIND
    return None


def _holds_a_command(phrase: str) -> bool:
    """Whether a later clause gives an order, and so is a part of the meaning that was not read."""
    later = dropwhile(lambda word: not pauses_after(word), words_of(phrase))
    return any(word in VERBS or word in ("on", "off") for word in islice(later, 1, None))


def _is_a_command(text: str, request: Request) -> bool:
    sentence = Sentence.of(text)
    if not sentence.words or len(text) > _LONGEST_BARE:
        return False
    found = request.part(sentence, SpeakerContext(request.context.room)).read(Group.NOW_OR_LATER)
    return bool(found and isinstance(found.intent, RunCommands | RunScene | RunLater | WhichDevice))
