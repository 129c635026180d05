"""Sentences that ask for a camera's or a doorbell's picture."""

from collections.abc import Iterator

from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.parsers.templates import Template

_PICTURE = "(picture|photo|image|snapshot|still|view|feed)"
_SHOW = Template(
    "(show [me|us]|(let me|let us|can i|can we|i want to) (see|look at)|see|look at|view"
    f"|(pull|bring) up) [[a|the] {_PICTURE} (of|from)|(who|what) is (at|on|in)] <device:text>"
    f" [camera|cam] [{_PICTURE}]"
    f"|[take|get [me]] [a|the] {_PICTURE} (of|from) <device:text>"
    "|who is at <device:text>"
)


def pictures(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """The longest name first, since "camera" may be part of it."""
    found = [slots["device"].words for slots in _SHOW.matches(sentence.words)]
    for words in sorted(found, key=len, reverse=True):
        yield Frame(FrameKind.PICTURE, {"device": words})
