"""From the frames about facts, reviews and briefs to their intents."""

import re
from collections.abc import Iterable

from dobby.understanding.english.words import bare, stem, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import (
    FixedReply,
    ForgetFact,
    Intent,
    RememberFact,
    StartBrief,
    StartReview,
    StopBrief,
)
from dobby.understanding.parsers.templates import Slots
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.request import Request, first_bound
from dobby.wording import say

_HAS_A_TIME = re.compile(r"(?i)\b(daily|monthly|(every|each) \w+( at .+)?|on \w+days)$")
_BRIEFS_ARE_WEEKLY = say(
    "A brief starts out weekly. Ask for it with no time, and then say, for one,"
    " “move the brief to every day at 7am”."
)


def remember(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _fact(frame.slots, request))


def forget(frames: Iterable[Frame], _request: Request) -> Interpretation | None:
    return first_bound(frames, lambda it: ForgetFact(it.slots.get("number") or it.slots["text"]))


def review(frames: Iterable[Frame], _request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: StartReview(frame.slots["text"]))


def brief(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _brief(frame, request.house.names))


def _fact(slots: Slots, request: Request) -> RememberFact | None:
    text, context = slots["text"], request.context
    # "Make a note" may be meant for a notes server.
    is_a_note = slots.get("verb", "remember") != "remember" or text.casefold().startswith("in ")
    if context.names_a_tool and is_a_note:
        return None
    place = request.house.names.place(slots["room"], context.room) if "room" in slots else None
    saves_a_scene = place and len(place.rooms) == 1
    return None if saves_a_scene else RememberFact(text)


def _brief(frame: Frame, names: Names) -> Intent | None:
    topic = frame.slots["text"]
    words = bare(words_of(topic))
    if not words or any(fit.headed for fit in names.fits(words, None)):
        return None  # News of a device is a watch's job.
    if frame.kind is FrameKind.STOP_BRIEF:
        return StopBrief(frozenset(map(stem, words)))
    return FixedReply(_BRIEFS_ARE_WEEKLY) if _HAS_A_TIME.search(topic) else StartBrief(topic)
