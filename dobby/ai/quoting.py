"""Which earlier lines of the thread a model's turn is shown.

A reply is as private as the most private thing that its turn was shown. So a private line is shown
only to a turn that is about it, or one private reply would make every later one private too.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from dobby.readings.latest import View
from dobby.record.entries import Line
from dobby.record.lines import Reader
from dobby.services.lookups import is_from_outside
from dobby.thread import ai_words
from dobby.thread.audience import is_confidential
from dobby.values.audience import EVERYONE
from dobby.wording import sentences, verbatim


@dataclass(frozen=True)
class Topic:
    """What a message is about."""

    devices: Collection[str] = ()
    answers_a_question: bool = False  # One that the model has just asked.


def quotable_lines(lines: Iterable[Line], view: View, public: Reader, topic: Topic) -> list[Line]:
    """The lines to show. An outside server's are left out, or they would reach every turn."""
    lines = [it for it in lines if not is_from_outside(it) and "redacted" not in it.detail]
    lines = [it for it in lines if "told" not in it.detail]  # Another person's private words.
    own = [it for it in lines if it.author == view.person]
    question = own[-1] if own and topic.answers_a_question else None

    def is_quotable(line: Line) -> bool:
        if line is question:
            return True
        if line.audience != EVERYONE and line.author != view.person:
            return False
        private = (key for key in line.devices if public.hides(key, line.at))
        is_on_topic = all(key in topic.devices for key in private)
        return is_on_topic and not is_confidential(line, view.house)

    return [_without_introduction(it) for it in lines if is_quotable(it)]


def _without_introduction(line: Line) -> Line:
    """A model that saw "The AI says" before its earlier words would write that too."""
    _, words, rest = ai_words.split(line)
    return replace(line, text=sentences(verbatim(words), rest)) if words else line
