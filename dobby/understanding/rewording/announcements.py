"""Guesses for an announcement. The encoder judges only the words that lead up to its message."""

import re

from dobby.understanding.english.caveats import has_a_caveat
from dobby.understanding.english.words import Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import RunCommands
from dobby.understanding.resolve.announcements import read_as_an_announcement
from dobby.understanding.rewording.attempt import READ_IN_PART, Attempt, guessed

_LEAST_LIKE, _LONGEST_LEAD = 0.62, 9
_EVERYONE = r"(every ?one|every ?body|the (kids|children|family|boys|girls|house))"
_A_SUMMONS = re.compile(
    rf"(call|get|summon|fetch|page|round up|shout for) {_EVERYONE}( down| in| up)?"
    r" (to|for) (?P<meal>breakfast|brunch|lunch|dinner|supper|tea|bed)"
)
_AFTERWORD = re.compile(
    rf"(so |please |(can|could|would) you )*((announce|broadcast) (it|that|this)"
    rf"|(tell|inform) {_EVERYONE}|let {_EVERYONE} know|spread the word|pass it on)"
    r"(?P<where>( \w+){0,6})"
)
_LAST_WORDS = ("say", "know", "knows", "hear")  # Of a lead that needs no pause after it.
_A_CUE = re.compile(
    rf"\b({_EVERYONE}|speakers?|intercom|tannoy|loud|aloud|word|shout|announc\w+|rooms?|household)\b"
)
_LEADS = {
    True: "announce|make an announcement|tell everyone|let the whole house know|spread the word"
    "|get the word out|put it over the speakers|say it out loud|give everyone a shout"
    "|everyone needs to hear|give the family a heads up|call out to the kids|page the house"
    "|play a message in every room|get on the intercom and say|alert everybody at home"
    "|pass it on to everyone|message for everyone|make sure everybody knows|get everyone to know"
    "|pass the word on|attention please everybody|heads up|holler at the family"
    "|send a message to the speakers|get the children to know",
    False: "send an email to everyone|text the family|post for everyone|remind me|remember"
    "|does everyone know|everyone thinks|everyone says|play music on the speakers|turn up the"
    " speaker|what does the word mean|spell the word|is everyone home|it is loud|i told everyone"
    "|remind everyone|the kids said|clean the house|the house is cold"
    "|the family believes",
}


def announcements(attempt: Attempt) -> list[Candidate]:
    """Its speaker's own words, after "spread the word" or before "let everyone know"."""
    sentence, words = attempt.request.sentence, attempt.request.sentence.words
    said, where = _before(words)
    if summons := _A_SUMMONS.fullmatch(" ".join(words)):
        message = f"It's time for {summons['meal']}"
    elif said := said or (() if sentence.doubtful else _led_up_to(words, attempt)):
        message = sentence.quote(said)
    else:
        return []
    intent = read_as_an_announcement(message, where, attempt.request)
    if not isinstance(intent, RunCommands):
        return []
    return [guessed(intent, Frame(FrameKind.ANNOUNCE, {"text": message}), READ_IN_PART)]


def _before(words: Words) -> tuple[Words, str]:
    """The message and the place in "the bus is here, announce it upstairs"."""
    for at in range(1, len(words)) if words[0] not in ("if", "when", "whenever", "once") else ():
        if pauses_after(words[at - 1]) and (found := _AFTERWORD.fullmatch(" ".join(words[at:]))):
            return words[:at], found["where"]
    return (), ""


def _led_up_to(words: Words, attempt: Attempt) -> Words:
    for at in range(1, min(_LONGEST_LEAD, len(words) - 1) + 1):
        is_joined = words[at] in ("that", ":", "saying")
        is_parted = is_joined or pauses_after(words[at - 1]) or words[at - 1] in _LAST_WORDS
        if is_parted and _is_a_lead(words[:at], attempt):
            return words[at + is_joined :]
    return ()


def _is_a_lead(words: Words, attempt: Attempt) -> bool:
    if not _A_CUE.search(" ".join(words)) or has_a_caveat(words):
        return False
    is_one, likeness = attempt.ranked(words, _LEADS)[0]
    return is_one and likeness >= _LEAST_LIKE
