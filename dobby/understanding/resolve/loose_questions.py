"""Questions in no form that the grammar knows. Reading does no harm, so here order is free.

The answer is how the device reads, and never a yes or a no.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from dobby.devices.registry import TYPES
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Sentence, Words, pauses_after, words_of
from dobby.understanding.intents import AskOutlook, AskState, FieldQuestion
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.targets import Targets, closest

_ASKS = re.compile(r"(is|are|has|have|does|do (i|we|you know)|what|how|any|check|tell me)\b")
_ASKING = re.compile(
    r"(?!(how|what) about|why (not|dont)|is it possible|do you (think you|mind))"
    r"((is|are|was|were|am|did|does|has|had|who|what|which|when|where|why|how)\b"
    r"|(have|do) (i|we|you|any)\b|(should|shall) i\b|will (the|it|my)\b"
    r"|(tell me|check|see|i wonder) (if|whether|what|when|how|who))"
)
_WISHING = re.compile(
    r"(can|could|may) i|(how|what) about|why (not|dont)|.*\b(can|could|would) you"
)
_HOW_TO = (("how", "do"), ("how", "to"), ("how", "can"))
_MOST_NEAR = 4
_INDIRECT = re.compile(r"(tell me|let me know|do you know|i want to know|check|know) (?=wh|how)")
_FRAME = words_of(
    "is are has have does do i we you it its there what how any anything check tell me know if"
    " whether the my our a an of in on at for with to or that this much many left still yet already"
    " currently current got get going doing being looking like level reading status state say says"
    " showing show set using use need needs remaining long far time"
)
_STATES = words_of(
    "ok okay alright fine good bad normal working off done finished ready running busy full empty"
    " low high charged charging charge stuck up down online offline connected open closed shut"
    " locked armed warm hot cold cool dry wet humid bright dark loud fast detected detecting"
    " triggered sounding active clear safe mode speed volume brightness percent percentage position"
    " cycle enough"
)


def straightened(words: Words) -> Iterator[Words]:
    """From "tell me how warm it is", each way to move the verb: one is "how warm is it"."""
    if found := _INDIRECT.match(" ".join(words)):
        rest = words[len(found[0].split()) :]
        for verb in (at for at, word in enumerate(rest[:12]) if word in ("is", "are")):
            yield from (
                (*rest[:at], rest[verb], *rest[at:verb], *rest[verb + 1 :]) for at in (1, 2)
            )
        yield rest


def glance(words: Words, targets: Targets) -> AskState | None:
    names = targets.names
    if not _ASKS.match(" ".join(words)) or words[:2] in _HOW_TO:
        return None
    said = tuple(word for word in words if word not in _FRAME)
    for named in (said, tuple(word for word in said if word not in _STATES)):
        fits = closest(names.fits(named, None))
        if fits and fits[0].closeness is not Closeness.PLACED:
            here = [it for it in fits if it.room and it.room == targets.context.room]
            return AskState(tuple(FieldQuestion(it.key) for it in here or fits))
    recent = targets.context.recent
    if recent and "it" in words and set(said) <= set(_STATES) and len(recent.devices) == 1:
        return AskState((FieldQuestion(recent.devices[0]),))
    return None


def is_a_state_question(sentence: Sentence) -> bool:
    words, said = sentence.words, " ".join(sentence.words)
    starts = [after for before, after in pairwise(words) if pauses_after(before)]
    if starts and not VERBS.isdisjoint((words[0], *starts)):  # "What a racket, mute it."
        return False
    return bool(_ASKING.match(said) or (sentence.doubtful and not _WISHING.match(said)))


def nearest(
    sentence: Sentence, targets: Targets, calendar: Calendar
) -> AskState | AskOutlook | None:
    """What a question names, or failing that, what it is about. The rest of it goes unread."""
    words = sentence.words
    if not is_a_state_question(sentence) or words[:2] in _HOW_TO:
        return None
    everything = targets.names.these(None, Closeness.PART, None)
    said = " ".join(words)
    kinds = {name for name, it in TYPES.items() if re.search(it.topics, said)}
    fits = _longest_name(words, targets) or [it for it in everything if it.device.type in kinds]
    if not 0 < len(fits) <= _MOST_NEAR:
        return None
    if ahead := tuple(it.key for it in fits if it.device.kind.outlook):
        periods = (period for _, period in calendar.peeled(words, ahead=True))
        return AskOutlook(ahead, next(periods, None))
    return AskState(tuple(FieldQuestion(it.key) for it in fits))


def _longest_name(words: Words, targets: Targets) -> list[Fit]:
    known = groupby(words, lambda word: targets.names.knows(word) and word not in _FRAME)
    runs = sorted((tuple(run) for is_known, run in known if is_known), key=len, reverse=True)
    found = (closest([it for it in targets.names.fits(run, None) if it.headed]) for run in runs)
    return next(filter(None, found), [])
