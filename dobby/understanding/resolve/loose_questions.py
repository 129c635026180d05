"""Questions in no form that the grammar knows.

The answer is how the device reads, and never a yes or a no.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from dobby.devices.registry import TYPES
from dobby.understanding.english.question_words import HOW_TO, QUESTION_WORDS, is_a_state_question
from dobby.understanding.english.time_words import period_spans
from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import AskOutlook, AskState, FieldQuestion
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import Targets, closest

_MOST_NEAR = 4


def question(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _reading(frame, request.targets))


def _reading(frame: Frame, targets: Targets) -> AskState | None:
    recent, room = targets.context.recent, targets.context.room
    if "pronoun" in frame.slots:
        devices = recent.devices if recent else ()
        return AskState((FieldQuestion(devices[0]),)) if len(devices) == 1 else None
    fits = closest(targets.names.fits(frame.slots["device"], None))
    if not fits or fits[0].closeness is Closeness.PLACED:
        return None
    here = [fit for fit in fits if fit.room and fit.room == room]
    return AskState(tuple(FieldQuestion(fit.key) for fit in here or fits))


def nearest(
    sentence: Sentence, targets: Targets, calendar: Calendar
) -> AskState | AskOutlook | None:
    """What a question names, or failing that, what it is about. The rest of it goes unread."""
    words = sentence.words
    if not is_a_state_question(sentence) or words[:2] in HOW_TO:
        return None
    everything = targets.names.these(None, Closeness.PART, None)
    said = " ".join(words)
    kinds = {name for name, it in TYPES.items() if re.search(it.topics, said)}
    fits = _longest_name(words, targets) or [it for it in everything if it.device.type in kinds]
    if not 0 < len(fits) <= _MOST_NEAR:
        return None
    if ahead := tuple(it.key for it in fits if it.device.kind.outlook):
        periods = (calendar.period(span, ahead=True) for span, _ in period_spans(words))
        return AskOutlook(ahead, next(filter(None, periods), None))
    return AskState(tuple(FieldQuestion(it.key) for it in fits))


def spoken_of(words: Words, targets: Targets) -> tuple[str, ...]:
    """The devices that a sentence names most plainly, whatever it asks of them."""
    names = targets.names
    spans = (words[at : at + size] for size in (3, 2, 1) for at in range(len(words) - size + 1))
    known = (it for it in spans if all(names.knows(w) and w not in QUESTION_WORDS for w in it))
    found = (closest([it for it in names.fits(span, None) if it.headed]) for span in known)
    return tuple(fit.key for fit in next(filter(None, found), []))


def _longest_name(words: Words, targets: Targets) -> list[Fit]:
    known = groupby(words, lambda word: targets.names.knows(word) and word not in QUESTION_WORDS)
    runs = sorted((tuple(run) for is_known, run in known if is_known), key=len, reverse=True)
    found = (closest([it for it in targets.names.fits(run, None) if it.headed]) for run in runs)
    return next(filter(None, found), [])
