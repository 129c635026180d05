"""Telling a question about how things are from a request that is put as a question."""

import re
from itertools import pairwise

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Sentence, pauses_after, words_of

_ASKING = re.compile(
    r"(?!(how|what) about|why (not|dont)|is it possible|do you (think you|mind))"
    r"((is|are|was|were|am|did|does|has|had|who|what|which|when|where|why|how)\b"
    r"|(have|do) (i|we|you|any)\b|(should|shall) i\b|will (the|it|my)\b"
    r"|(tell me|check|see|i wonder) (if|whether|what|when|how|who))"
)
_WISHING = re.compile(
    r"(can|could|may) i|(how|what) about|why (not|dont)|.*\b(can|could|would) you"
)
HOW_TO = (("how", "do"), ("how", "to"), ("how", "can"))
# Words of a question that name nothing.
QUESTION_WORDS = words_of(
    "is are has have does do i we you it its there what how any anything check tell me know if"
    " whether the my our a an of in on at for with to or that this much many left still yet already"
    " currently current got get going doing being looking like level reading status state say says"
    " showing show set using use need needs remaining long far time"
)


def is_a_state_question(sentence: Sentence) -> bool:
    words, said = sentence.words, " ".join(sentence.words)
    starts = [after for before, after in pairwise(words) if pauses_after(before)]
    if starts and not VERBS.isdisjoint((words[0], *starts)):  # "What a racket, mute it."
        return False
    return bool(_ASKING.match(said) or (sentence.doubtful and not _WISHING.match(said)))
