"""Guesses for a fact to keep. The encoder judges only the words that lead up to it."""

import re

from dobby.understanding.english.caveats import has_a_caveat
from dobby.understanding.english.words import Words, pauses_after, words_of
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import RememberFact
from dobby.understanding.rewording.attempt import READ_IN_PART, Attempt, guessed

_LEAST_LIKE, _LONGEST_LEAD, _SHORTEST_FACT = 0.7, 8, 3
_AFTERWORD = re.compile(
    r"(please |so |just )*((keep|bear) (that|this|it) in mind"
    r"|(remember|note|dont forget) (that|this)"
    r"|make a note( of (that|this|it))?|so you know|fyi|for future reference)( please)?"
)
_LEADS = {
    True: "remember|you should know|just so you know|for your information|fyi|for the record"
    "|make a mental note|write this down|jot down|store this fact|memorize|take note|note to self"
    "|keep this in your memory|file this away|something to remember|be aware|save this for later",
    False: "remind me|do you know|did you know|i think|i know|do you remember|i remember|tell me"
    "|send a message|write an email|add to my list|post|tweet|play|is it true|make sure|i forgot"
    "|you know|tell him|save|write",
}


def facts(attempt: Attempt) -> list[Candidate]:
    """A fact in its speaker's own words, after "just so you know," or the like."""
    sentence = attempt.request.sentence
    # Its pleasantries are kept, since "just so you know" opens with two.
    for words in dict.fromkeys((sentence.words, words_of(sentence.text))):
        if not sentence.doubtful and (fact := _led_up_to(words, attempt) or _before(words)):
            text = sentence.quote(fact)
            frame = Frame(FrameKind.REMEMBER, {"text": text})
            return [guessed(RememberFact(text), frame, READ_IN_PART)]
    return []


def _before(words: Words) -> Words:
    """The fact in "the bins go out on Monday, keep that in mind"."""
    for at in range(_SHORTEST_FACT, len(words)):
        if pauses_after(words[at - 1]) and _AFTERWORD.fullmatch(" ".join(words[at:])):
            return words[:at]
    return ()


def _led_up_to(words: Words, attempt: Attempt) -> Words:
    for at in range(1, min(_LONGEST_LEAD, len(words) - _SHORTEST_FACT) + 1):
        is_joined = words[at] in ("that", ":")
        is_parted = is_joined or pauses_after(words[at - 1]) or words[0] == "fyi"
        if is_parted and _is_a_lead(words[:at], attempt):
            return words[at + is_joined :]
    return ()


def _is_a_lead(words: Words, attempt: Attempt) -> bool:
    is_one, likeness = attempt.ranked(words, _LEADS)[0]
    return is_one and likeness >= _LEAST_LIKE and not has_a_caveat(words)
