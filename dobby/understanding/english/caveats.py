"""Signs that some words are not simply a request for now: a time, a condition, a negation."""

import re

from dobby.understanding.english.time_words import WEEKDAYS, in_digits
from dobby.understanding.english.words import Words, pauses_after

_TIME = (
    rf"later|tomorrow|tonight|yesterday|ago|daily|{'s?|'.join(WEEKDAYS)}s?|weekdays|weekends?"
    r"|mon|tues?|weds?|thu(rs?)?|fri|nightly|weekly|everyday|mornings|evenings|nights|tmrw"
    r"|sun(set|rise|down)|dawn|dusk|seconds?|secs?|minutes?|mins?|hours?|oclock|\d [ap] ?m|noon"
    r"|midnight|\d:\d\d|(at|by|till|til) (1?\d|2[0-4])( [0-5]\d)?(?! (%|°|percent|degree))"
    r"|at (bedtime|night|\w+ time)|in (a|an) (bit|while|moment|sec)|in the (morning|evening)"
    r"|(to|2) ?nite|2 ?(night|morrow|moro)|tmrw?"
    r"|(this|every|each|next) (day|morning|afternoon|evening|night|week|month)"
)
_CONDITION = (
    r"if|unless|when|whenever|while|once|until|till|after|before|as soon as|in case|by the time"
    r"|assuming|upon (my|our|arriv\w+)|the (moment|instant) (i|we|he|she|they|it|some\w+|any\w+)"
    r"|should (any|some)(one|body)|as (i|we) (arrive|pull (in|up)|(get|come|walk) (in|home|back))"
)
_NEGATION = (
    r"not(?! \w+ enough)|never|no|(do|did|should|wo|must|need)nt|without|stop \w+ing (on|off)"
    r"|(i|we) wouldnt(?! mind)"
)
_HEARSAY = r"said|says|told|asked|(i|we|he|she|they|someone) (turned|switched|opened|started)"
_CAVEAT = re.compile(rf"\b({_TIME}|{_CONDITION}|{_NEGATION}|{_HEARSAY})\b")
VERBS = frozenset(
    {
        "turn", "switch", "set", "put", "add", "play", "close", "shut", "open", "lock", "dim",
        "start", "stop", "pause", "resume", "remove", "mute", "unmute", "skip", "arm", "make",
    }
)  # fmt: skip


def has_a_caveat(words: Words) -> bool:
    is_a_reply = bool(words) and words[0] == "no" and pauses_after(words[0])
    return bool(_CAVEAT.search(in_digits(words[is_a_reply:])))


def has_a_time(words: Words) -> bool:
    return bool(re.search(rf"\b({_TIME})\b", in_digits(words)))


def has_a_condition(words: Words) -> bool:
    return bool(re.search(rf"\b({_CONDITION})\b", " ".join(words)))


def is_hearsay(words: Words) -> bool:
    return bool(re.search(rf"\b({_HEARSAY})\b", " ".join(words)))
