"""Whether a message asks about the house, asks for a change, or could be either."""

import re
from dataclasses import replace
from enum import Enum, auto

from dobby.ai.doubts import unread_words
from dobby.readings.latest import View
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.question_words import is_a_state_question
from dobby.understanding.english.words import Sentence

_FAVOUR = re.compile(
    r"((is|would) there (be )?(a|any|some) (way|chance|possibility)( at all)?( that| of| for)?"
    r"|(are|were|would) you (be )?(able|willing|happy|free|kind enough|in a position)"
    r"|(is|would) it (be )?(at all )?(possible|ok|okay|alright|all right|too much (trouble|to ask))"
    r"|(what|how) are (the|my) (chances|odds) (of|that)|would it (kill|hurt|trouble) you"
    r"|(do|dont) you (suppose|reckon) you (can|could)|(might|wont|couldnt|cant) you"
    r"|(can|could|may|might) i (ask|trouble|get|bother) you|any (way|chance)( of)?)\b"
)
_ONLY_TO_KNOW = re.compile(r"\b(tell|know|knowing|check|see|find out|say|explain|show|telling)\b")
_ABOUT_THE_PAST = re.compile(r"(did|was|were|has|had|when|why did|(who|what) (did|was))\b")
# A request can open in the past tense too: "was hoping you could", "has anyone got time to".
_STILL_TO_DO = re.compile(
    r"^when (you|youre)\b|\b(you (can|could|would|might)|to \w+ (the|my|our))\b"
)
_HINTS = re.compile(r"\b(can|could|would|might|should|shall|able|possible|chance|mind|time to)\b")
_MORE_VERBS = ("run", "raise", "lower", "brighten", "kill", "get", "give", "send", "bring", "do")
_ROOTS = "|".join(sorted(verb.removesuffix("e") for verb in (*VERBS, *_MORE_VERBS)))
_VERB_AND_OBJECT = re.compile(
    rf"(?<=\w )(?<!the )({_ROOTS})(e|\w?ing)?"
    r" (the|my|our|it|them|that|those|all|everything|me|us|some|something|on|off|up|down)\b"
)


class UtteranceKind(Enum):
    """What a message asks for."""

    FOR_A_CHANGE = auto()  # Or it is no question at all.
    EITHER = auto()  # The model may choose a change, which is then put to the person.
    TO_KNOW = auto()  # The model gets no tool that writes.


def what_it_asks(text: str, view: View) -> UtteranceKind:
    sentence = Sentence.of(text)
    if not is_a_state_question(sentence):
        return UtteranceKind.FOR_A_CHANGE
    said = " ".join(sentence.words)
    if favour := _FAVOUR.match(said):
        is_for_dobby = bool(re.search(r"\byou\b", said) and _VERB_AND_OBJECT.search(said))
        if is_for_dobby and not _ONLY_TO_KNOW.search(said, favour.end()):
            return UtteranceKind.FOR_A_CHANGE
        return UtteranceKind.EITHER
    if not is_a_state_question(replace(sentence, doubtful=False)):
        return UtteranceKind.EITHER  # Only its question mark says that it is one.
    if _ABOUT_THE_PAST.match(said):
        is_a_request = _STILL_TO_DO.search(said) and _VERB_AND_OBJECT.search(said)
        return UtteranceKind.EITHER if is_a_request else UtteranceKind.TO_KNOW
    is_a_hint = _HINTS.search(said) or _VERB_AND_OBJECT.search(said)
    is_mostly_unread = 2 * len(unread_words(sentence.words, view)) >= len(sentence.words)
    return UtteranceKind.EITHER if is_a_hint or is_mostly_unread else UtteranceKind.TO_KNOW
