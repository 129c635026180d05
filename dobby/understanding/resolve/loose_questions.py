"""Questions in no form that the grammar knows.

The answer is how the device reads, and only for a device that the words truly name.
"""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from dobby.devices.registry import TYPES
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.question_words import HOW_TO, QUESTION_WORDS, is_a_state_question
from dobby.understanding.english.time_words import period_spans
from dobby.understanding.english.words import ARTICLES, Sentence, Word, Words, pauses_after, stem
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import AskOutlook, AskState, FieldQuestion, Inquiry
from dobby.understanding.resolve.missing_readings import missing_reading
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.part_names import AIR_QUALITY, measuring, other_names
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.request import Group, Request, first_bound
from dobby.understanding.resolve.targets import Targets, closest

_MOST_NEAR = 4
_OF_ANYTHING = frozenset({"mode", "level", "status", "state", "setting"})
# What is set on a device, and so is never a sensor's reading.
_SETTINGS = frozenset({"limit", "target", "threshold", "setpoint"})


def question(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    def bound(frame: Frame) -> Inquiry | None:
        if "rest" in frame.slots:
            return _despite_a_remark(frame, request)
        found = _reading(frame, request.targets)
        return None if found and missing_reading(request) else found

    return first_bound(frames, bound)


def _despite_a_remark(frame: Frame, request: Request) -> Inquiry | None:
    """None if the remark names a place, as in "I'm in the shed, is the light on?"."""
    names, remark = request.house.names, frame.unread
    spans = (remark[at : at + size] for size in (1, 2) for at in range(len(remark)))
    if any((where := names.place(span, None)) and where.rooms for span in spans):
        return None
    rest = request.sentence.with_words(frame.slots["rest"]).plain()
    if not rest.words or not {"it", "they", "them"}.isdisjoint(rest.words[1:2]):
        return None
    found = request.part(rest).read(Group.ONE_CLAUSE)
    return found.intent if found and isinstance(found.intent, Inquiry) else None


def _reading(frame: Frame, targets: Targets) -> AskState | None:
    recent, room = targets.context.recent, targets.context.room
    if "pronoun" in frame.slots:
        devices = recent.devices if recent else ()
        return AskState((FieldQuestion(devices[0]),)) if len(devices) == 1 else None
    names, words = targets.names, frame.slots["device"]
    found = (closest(names.fits(it, None)) for it in (words, *other_names(words, names)))
    fits = [fit for fit in next(filter(None, found), []) if fit.headed or fit.distinct]
    field = None
    if not fits or fits[0].closeness is Closeness.PLACED:
        fits, field = measuring(words, names), AIR_QUALITY
    here = [fit for fit in fits if fit.room and fit.room == room]
    return AskState(tuple(FieldQuestion(it.key, field) for it in here or fits)) if fits else None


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
    fits = _longest_name(words, targets) or [
        it
        for it in everything
        if it.device.type in kinds and _may_be_the_subject(it, words, targets)
    ]
    if not _SETTINGS.isdisjoint(words):
        fits = [fit for fit in fits if fit.device.kind.actions or fit.device.kind.outlook]
    fits = [fit for fit in fits if not _is_about_another(fit, words, targets)]
    if not 0 < len(fits) <= _MOST_NEAR:
        return None
    if ahead := tuple(it.key for it in fits if it.device.kind.outlook):
        periods = (calendar.period(span, ahead=True) for span, _ in period_spans(words))
        return AskOutlook(ahead, next(filter(None, periods), None))
    return AskState(tuple(FieldQuestion(it.key) for it in fits))


def spoken_of(words: Words, targets: Targets) -> tuple[str, ...]:
    """The devices that a sentence names most plainly, whatever it asks of them."""
    names, scores, named = targets.names, dict[str, float](), set[str]()
    for at, word in enumerate(words):
        is_a_verb = word in VERBS and (at == 0 or pauses_after(words[at - 1]))
        if is_a_verb or word in QUESTION_WORDS or word.isdigit() or word in ("one", "up"):
            continue
        fits = names.fits((word,), None)
        if word not in _OF_ANYTHING:
            named |= {fit.key for fit in fits if fit.headed or fit.distinct}
        for fit in fits:  # A rare word counts for more.
            scores[fit.key] = scores.get(fit.key, 0) + fit.closeness / len(fits)
    best = max((scores[key] for key in named), default=0)
    return tuple(key for key, score in scores.items() if key in named and score == best)


def _may_be_the_subject(fit: Fit, words: Words, targets: Targets) -> bool:
    """Whether each "the …" is its topic or its own word. "The fish tank" is no power meter."""
    nouns = (then for first, then in pairwise(words) if first in ARTICLES)
    return bool(fit.device.kind.outlook) or all(
        noun in QUESTION_WORDS
        or noun in ("house", "moment")
        or re.search(fit.device.kind.topics, noun)
        or any(it.key == fit.key for it in targets.names.fits((noun,), None))
        for noun in nouns
    )


def _longest_name(words: Words, targets: Targets) -> list[Fit]:
    known = groupby(words, lambda word: targets.names.knows(word) and word not in QUESTION_WORDS)
    runs = sorted((tuple(run) for is_known, run in known if is_known), key=len, reverse=True)
    runs = [run for run in runs if run != ("home",)]  # A forecast is often called that.
    found = (
        closest(
            [it for it in targets.names.fits(run, None) if it.headed or (it.distinct and run[1:])]
        )
        for run in runs
    )
    return next(filter(None, found), [])


def _is_about_another(fit: Fit, words: Words, targets: Targets) -> bool:
    """Whether the words name a room or an owner that is not its own, or a thing of a person's."""
    names = targets.names
    named, place = names.words_for(fit.key)
    owners = [it for it in words if isinstance(it, Word) and it.typed.endswith(("'s", "’s"))]
    owners = [it for it in owners if it not in QUESTION_WORDS and it.endswith("s") and it != "its"]
    if any(fit.device.kind.is_somebody or stem(it) not in named | place for it in owners):
        return True
    rooms = (names.place((word,), None) for word in words if stem(word) not in named)
    return not fit.device.kind.outlook and any(
        where and where.rooms and not names.stands_in(fit.key, where) for where in rooms
    )
