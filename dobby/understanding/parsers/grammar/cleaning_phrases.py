"""Sentences that send a vacuum to a room."""

from collections.abc import Iterator

from dobby.understanding.english.words import Sentence, without_a_joiner
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.parsers.templates import Template

_CLEAN = "(vacuum|hoover|clean|sweep) [up]"
_CLEANING = "(vacuuming|hoovering|cleaning)"
_FLOOR = "(floor|floors|carpet|carpets)"
_ROOM = f"[just|only] [[the] {_FLOOR} (in|of)|in] <room:text> [{_FLOOR}] [only]"
_WAYS = [
    Template(phrase)
    for phrase in (
        f"[just|only] {_CLEAN} {_ROOM} [with <vacuum:text>]",
        f"(start|resume|continue|do the|do some) {_CLEANING} {_ROOM}",
        f"(send|tell|get|ask|have|make|let) <vacuum:text> [to] [go [and]] ({_CLEAN}|do) {_ROOM}",
        "send [out] <vacuum:text> [out] (to|into|in) <room:text>",
        "(start [up]|run|turn on|switch on|put on) <vacuum:text> [cleaning] (in|on) <room:text>",
        "(turn|switch|put|set|get) <vacuum:text> (on|going) in <room:text>",
    )
]


def room_cleanings(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    words = without_a_joiner(sentence.words)
    for way in _WAYS:
        for slots in way.matches(words):
            yield Frame(FrameKind.CLEAN_ROOM, {name: it.words for name, it in slots.items()})
