"""Loose talk about time and watches, in plainer words. It is too loose to act on unasked."""

import re

from dobby.understanding.english.time_words import WEEKDAYS
from dobby.values.units import SECONDS

# What a slip is taken for, after the house's own names.
VOCABULARY = frozenset({
    *WEEKDAYS, "tomorrow", "tonight", "today", "morning", "afternoon", "evening", "night",
    "midnight", "minute", "hour", "second", "until", "every", "everyday", "daily", "weekday",
    "weekend", "sunset", "sunrise", "quarter", "between", "notify", "alert", "whenever", "someone",
    "schedule", "timer", "cancel", "pause", "delete", "remove", "above", "below", "yesterday",
    "twenty", "thirty", "forty", "fifteen", "when", "know", "shutoff", "cutoff",
})  # fmt: skip
_COUNT = r"\d\d?|five|ten|fifteen|twenty|thirty|forty(?:[ -]five)?|ninety"
_UNIT = "|".join(sorted(SECONDS, key=len, reverse=True))
_LENGTH = rf"(?:[\w/.]+[ -]){{0,4}}?\d*(?:{_UNIT})\b"
_ENDS = r"(?=\s*(?:$|[,.!?](?!\d)|please|pls|thanks|then\b|and then\b))"
_IDIOMS = {
    re.compile(rf"\b(?:{said})(?!\w)", re.IGNORECASE): meant
    for said, meant in {
        "wen": "when",
        "nite": "night",
        "tomm?orr?ow|2morr?ow|2moro|tomo|tmo": "tomorrow",
        "mns": "minutes",
        "let me no": "let me know",
        "(?:don['’]?t|do not) (?:let me )?forget(?: to)?,?": "",
        r"by the time (?:[a-z']+ ){1,5}?at": "by",
        r"ready(?= (?:for|by|at) \d)": "on",
        "(?:nobody|no one)['’]s": "nobody",
        "without (telling|warning|alerting) (me|us)": r", tell \2",
        "first thing(?= tomorrow| on| at)": "in the morning",
        "come(?= (?:mon|tues|wednes|thurs|fri|satur|sun)day| tomorrow)": "",
        rf"(in|for) ({_COUNT}){_ENDS}": r"\1 \2 minutes",
        rf"(?<=, )({_LENGTH}) (?:is|will be|should be) (?:enough|plenty|fine)": r"for \1",
        rf"(?<=, )({_LENGTH}) (?:will|should) do(?: it)?": r"for \1",
        "(?:until|till) (?:i|we) (?:say|tell you)(?: so| otherwise)?|until further notice": (
            "temporarily"
        ),
        r"(?<=[\dm]),? ((?:back )?(?:on|off) (?:again )?at)(?= \d)": r" and \1",
        r"^(?:a |new )*(?:routine|schedule|automation) for(?=.* (?:on|off) )": "",
        "kicks? (?:in|on)": "come on",
        "auto(?:matically)?[ -](?:shut[ -]?)?off": "off",
        r"(\d)\+(?= ?[mhs])": r"\1",
        r"^(?:please )?(?:don['’]?t|do not) ((?:turn|switch|put|start|run|open|close|lock) .+)"
        r" (?:until|till)(?= \d| noon| sun[sr]| dusk| dark)": r"\1 at",
        r"^(?:don['’]?t|do not) let (?:me|us|anyone) (?=leave|forget)(\w+)": r"tell me if i \1",
        r"(?:before|after) (?:work|school|breakfast|lunch|dinner|bed)(?=,? (?:at|around) \d)": "",
        r"(?:for )?when (?:i|we) (?:get|wake|come|am|are) (?:up|home|back|in) at(?= \d)": "by",
        r"^pre-?(?:heat|cool|warm) (.+ to \d+(?: degrees)?) (?:for|by)": r"set \1 by",
        r"^it(?: would|['’]?d) be \w+ if (?!you)(.+?) (?:came|went|turned|switched) (on|off)": (
            r"turn \2 \1"
        ),
        r"from (\d[\d:.]* ?[ap]m)(?! ?(?:to|until|till?|through|thru|[-–]))": r"at \1",
        "for a (?:sec|bit|while|moment|little while),? (?:say|like|maybe)": "for",
        "(morning|afternoon|evening|night)['’]s": r"\1",
        "and no (?:more|longer)": "",
        r"on at (\d+)(?= ?%| percent)": r"on to \1",
        "but (?:not (?:until|till|before)|only at)(?= \\d)": "at",
        "rather than": "instead of",
        "you['’]re": "you are",
        rf"give (?:it|me|us|them) ({_LENGTH}),? (?:and then|and|then|before you)": r"in \1",
        rf"(?:once|when|after) ({_LENGTH}) (?:is|are|has|have) (?:up|passed|gone by)": r"in \1",
        rf"(?:(?:set|put|start) )?(?:an? )?({_LENGTH}) (?:sleep|off) timer (?:on|for)": (
            r"in \1 turn off"
        ),
        rf"(?:(?:set|put|start) )?(?:an? )?(?:sleep|off) timer (?:on|for) (.+?),? (?:for |of |in )?"
        rf"(?=\d|an? |half |{_COUNT})({_LENGTH})": r"turn off \1 in \2",
        r"((?:lights?|lamps?)(?: \w+){0,2}) (?:go|goes|going) out": r"\1 go off",
        "(?:head|set) out(?= at| in| on| every| tomorrow)": "start",
    }.items()
}
_ARROW = re.compile(r"\s*(?:[-=]+>|→| = )\s*")


def in_plain_words(text: str) -> str:
    text = _ARROW.sub(", ", text)
    for pattern, meant in _IDIOMS.items():
        text = pattern.sub(meant, text)
    return text
