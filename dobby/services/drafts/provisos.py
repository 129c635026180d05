"""A proviso, from the text of a form's field or of a request."""

from contextlib import suppress

from dobby.readings.latest import View
from dobby.services.drafts.parts import Unreadable, blaming
from dobby.standing.proviso import Proviso
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.fragments import proviso_in
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.understanding.work_limit import TooTangled, bounded
from dobby.wording import say


def condition_words(text: str) -> Words:
    return words_of(undashed(text).replace(">", " above ").replace("<", " below "))


def proviso_from(
    text: str, part: str, view: View, calendar: Calendar, device: str | None = None
) -> Proviso:
    """`part` is the field to blame, and `device` is the one that "it" means."""
    words, found = condition_words(text), None
    with blaming(part), suppress(TooTangled), bounded(len(view.house.devices)):
        found = proviso_in(words, device, view, calendar) if words else None
    if isinstance(found, Unwatchable):
        raise Unreadable(part, found.error)
    if found is None:
        raise Unreadable(part, say("Write it like “nobody is home” or “the garage door is open”."))
    return found
