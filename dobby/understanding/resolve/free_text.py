"""From a frame about facts, reviews or briefs to its intent."""

import re
from typing import assert_never

from dobby.understanding.english.words import stem, words_of
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.intents import (
    FixedReply,
    ForgetFact,
    Intent,
    RememberFact,
    SimpleIntent,
    SpeakerContext,
    StartBrief,
    StartReview,
    StopBrief,
    WhichFactToDrop,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.quotations import QUOTES
from dobby.wording import say

_NO_FACT = re.compile(r"(?i)(to|when|what|where|if|whether|who|how|why|which)\b")
_NO_TOPIC = re.compile(r"(?i)(whether|if|when)\b|(it|this|that|them)$")
_HAS_A_TIME = re.compile(r"(?i)\b(daily|monthly|(every|each) \w+( at .+)?|on \w+days)$")
_NO_REMINDERS = say("I keep facts, and no reminders. For a device, give a command and a time.")
_BRIEFS_ARE_WEEKLY = say(
    "A brief starts out weekly. Ask for it with no time, and then say, for one,"
    " “move the brief to every day at 7am”."
)


def resolve(frame: Frame, names: Names, context: SpeakerContext) -> Intent | None:
    """None if the frame does not fit this house or this moment."""
    text = frame.slots.get("text", "")
    match frame.kind:
        case FrameKind.SIMPLE:
            return SimpleIntent(frame.slots["intent"])
        case FrameKind.REMEMBER:
            return _fact(frame, names, context)
        case FrameKind.REMIND:
            return FixedReply(_NO_REMINDERS)
        case FrameKind.FORGET:
            return ForgetFact(text)
        case FrameKind.DROP_FACT:
            is_asked = isinstance(context.asked, WhichFactToDrop)
            return ForgetFact(frame.slots["number"] or text) if is_asked else None
        case FrameKind.REVIEW:
            return StartReview(text)
        case FrameKind.START_BRIEF | FrameKind.STOP_BRIEF:
            return _brief(frame.kind, text.strip(QUOTES), names)
        case _:
            assert_never(frame.kind)


def _fact(frame: Frame, names: Names, context: SpeakerContext) -> RememberFact | None:
    text, verb = frame.slots["text"].strip(QUOTES), frame.slots["verb"].casefold()
    # "Make a note" may be meant for a notes server.
    if context.names_a_tool and (verb != "remember" or text.casefold().startswith("in ")):
        return None
    if _NO_FACT.match(text) or (verb == "remember" and _saves_a_scene(text, names, context)):
        return None
    return RememberFact(text)


def _saves_a_scene(text: str, names: Names, context: SpeakerContext) -> bool:
    for slots in grammar.SAVE_SCENE.matches(words_of(f"remember {text[:300]}"))[:1]:
        room = slots["room"].words
        place = names.place(("here",) if room == ("this",) else room, context.room)
        return bool(place and len(place.rooms) == 1)
    return False


def _brief(kind: FrameKind, topic: str, names: Names) -> Intent | None:
    words = tuple(word for word in words_of(topic) if word not in ("the", "my", "our"))
    if not words or _NO_TOPIC.match(topic):
        return None
    if any(fit.headed for fit in names.fits(words, None)):
        return None  # News of a device is a watch's job.
    if kind is FrameKind.STOP_BRIEF:
        return StopBrief(frozenset(map(stem, words)))
    return FixedReply(_BRIEFS_ARE_WEEKLY) if _HAS_A_TIME.search(topic) else StartBrief(topic)
