"""From frames that name nothing in the house to their intents."""

from collections.abc import Iterable

from dobby.understanding.frames import Courtesy, Frame, Interpretation
from dobby.understanding.intents import (
    AnswerProposal,
    Confirm,
    FixedReply,
    Guess,
    Intent,
    SearchThread,
    SimpleIntent,
    SpeakerContext,
)
from dobby.understanding.resolve.request import Request, first_bound
from dobby.wording import say

_LONGEST_SEARCH = 100


def simple(frames: Iterable[Frame], request: Request) -> Interpretation:
    frame = next(iter(frames))
    intent = SimpleIntent(frame.means[0])
    if intent is SimpleIntent.UNDO and request.sentence.doubtful:
        return Interpretation(Confirm(say("Shall I undo that?"), intent), frame)
    return Interpretation(intent, frame)


def search(frames: Iterable[Frame], request: Request) -> Interpretation:
    frame = next(iter(frames))
    words = request.sentence.quote(frame.slots["words"]).strip("'‘’ ")
    return Interpretation(SearchThread(words[:_LONGEST_SEARCH]), frame)


def courtesy(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _reply(Courtesy(frame.means[0]), request.context))


def _reply(said: Courtesy, context: SpeakerContext) -> Intent | None:
    match said:
        case Courtesy.THANKS if isinstance(context.asked, Guess):
            return FixedReply(say("You're welcome, but I did nothing: that needed a yes."))
        case Courtesy.THANKS:
            return FixedReply(say("You're welcome."))
        case Courtesy.HELLO:
            return FixedReply(say("Hello. Ask “what can you do?” for some ideas."))
        case Courtesy.OK | Courtesy.GLADLY:
            if isinstance(context.asked, Confirm):
                return context.asked.intent
            if isinstance(context.asked, Guess):
                return context.asked.choices[0].intent
            if said is Courtesy.OK and context.offered and not (context.asked or context.recent):
                return AnswerProposal(context.offered)
            return _nod(context) if said is Courtesy.OK else None


def _nod(context: SpeakerContext) -> FixedReply | None:
    """With nothing just spoken of, "ok" may be a late yes to a question that has lapsed."""
    if context.asked or context.offered:
        return None
    return FixedReply(say("All right.") if context.recent else say("All right. I did nothing."))
