"""Everyday ways to ask how things are, put into the few forms that the grammar knows.

"Did I lock the door?" is in the past tense, and asks whether the door is locked.
"""

import re
from collections.abc import Iterator

from dobby.understanding.english.caveats import has_a_time
from dobby.understanding.english.politeness import plainly
from dobby.understanding.english.words import Sentence, Words, words_of

_OPENS_A_QUESTION = re.compile(
    r"(is|are|did|does|has|how|what|which|any|anything|(do|have) (i|we|you|they)"
    r"|(check|see|tell me|let me know|find out|double check) (if|whether|that)"
    r"|i (cant remember|dont remember|dont know|am not sure|forget|wonder)|not sure) "
)
# Of one thing, a question would say "has". Of several, it is worded just as an order is.
_HAVE_THEY = re.compile(
    r"have (?:all |both |any )?(?:of )?(?:the |my |our )?(?:\w+ ){0,3}?"
    r"(?:\w+s|they|and(?: \w+){1,4}?)(?: (?:in|on|at|by|of)(?: \w+){1,3}?| \w+stairs| all| both)?"
    r" (?:come|run|set|shut|\w{2,}ed)\b(?!.* (?:if|when|whenever) )"
)
_US = "(?:i|we|you)"
_ANYONE = "(?:i|we|you|someone|somebody|anyone|anybody)"
_STATE = "(?:on|off|open|closed|shut|locked|unlocked|up|down|running|playing)"
_FULLY = "(?:all the way|fully|completely|totally|wide)"
_STRESS = f"(?:{_FULLY}|properly|actually|really|tight|already)"
_LEFT_AS = {
    "lock": "locked", "close": "closed", "shut": "shut", "arm": "armed", "plug in": "plugged in",
    "open": "open", "unlock": "unlocked", "disarm": "disarmed", "start": "running",
}  # fmt: skip
# Whoever asks whether somebody opened it wants its history, even if it is shut again.
_SECURING = ("locked", "closed", "shut", "armed", "plugged in")
_TURNED = "(?:turn|turned|switch|switched|shut|put)"


def _done_by_somebody(verb: str, state: str) -> tuple[str, str]:
    who = _ANYONE if state in _SECURING else _US
    forms = f"{verb}|{verb}ed|{state}"
    return f"^(?:did|have|has) {who} (?:{forms}) (?:up )?(.+?)(?: up)?$", rf"is \1 {state}"


# Each is applied in turn, to what those before it have left.
_REWORDINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r" or (?:did|have|has|is it|are they) .+$| (?:right|correct|isnt it|arent they)$", ""),
        (r" (?:yet|already|anywhere|at the moment|by any chance)$", ""),
        (
            r"^(?:check|see|tell me|let me know|do you know|find out|double check|not sure"
            r"|i (?:cant remember|dont remember|dont know|am not sure|forget|wonder))"
            rf" (?:if|whether|that) ({_ANYONE}) ",
            r"did \1 ",
        ),
        (r"^(did|have|has) (\w+) (?:remember|remembered|manage|managed) to ", r"\1 \2 "),
        (r"^(?:did|have|has) \w+ (?:forget|forgotten) to lock (.+)", r"is \1 unlocked"),
        (r"^(?:did|have|has) \w+ (?:forget|forgotten) to (?:close|shut) (.+)", r"is \1 open"),
        (rf"^did \w+ forget to {_TURNED} (?:off (.+)|(.+) off)$", r"is \1\2 on"),
        (r"^(?:did|has|does) (\w+) (?:still )?(?:leave|left|have|got) (?:his|her) ", r"is \1 "),
        (
            rf"^(?:did|has|have) (?:the )?\w+ (?:leave|left) (?!for )(.+ {_STATE}\b.*)",
            r"is \1",
        ),
        (rf"^(?:did|have|has) {_ANYONE} {_TURNED} (?:off (.+)|(.+) off)$", r"is \1\2 off"),
        (rf"^(?:did|have|has) {_US} {_TURNED} (?:on (.+)|(.+) on)$", r"is \1\2 on"),
        (rf"^(?:did|have|has) {_ANYONE} plug(?:ged)? (.+) in$", r"is \1 plugged in"),
        (rf"^(?:did|have) {_US} (?:lock|locked) up$", "is the house locked"),
        (rf"^(?:did|have) {_US} set the alarm$", "is the alarm armed"),
        *(_done_by_somebody(verb, state) for verb, state in _LEFT_AS.items()),
        (r"^(?:did|has) (.+?) (?:get |been )?(?:close|closed|shut)$", r"is \1 closed"),
        (r"^(?:did|has) (.+?) (?:get |been )?(?:lock|locked)$", r"is \1 locked"),
        (r"^has (.+) been left (\w+)$", r"is \1 \2"),
        (r"^(?:did|has) (.+) (?:finish|finished)(?: running| its cycle)?$", r"is \1 finished"),
        (
            r"^(?:did|has) (\w+) (?:get|got|gotten|come|make it|made it|arrive|arrived)"
            r" (?:back home|home|back)$",
            r"is \1 home",
        ),
        (r"^has (\w+) (?:left|gone out)(?: the house| home)?$", r"is \1 away"),
        (rf"\b(?:{_FULLY} (?:open|up)|(?:open|up) {_FULLY})\b", "open to the top"),
        (rf"\b(?:{_STRESS} )+(?={_STATE}\b)", ""),
        (rf"\b({_STATE}) {_STRESS}\b", r"\1"),
        (r"\b(?:drawn|pulled|rolled) (shut|closed|open|up|down)\b", r"\1"),
        (r"\b(locked|closed|shut) up\b", r"\1"),
        (r" (?:drawn|lowered)$", " closed"),
        (r" (?:cracked(?: open)?|ajar|standing open|raised|opened)$", " open"),
        (r"^((?:is|are) .+) (?:going|in use)$", r"\1 running"),
        (r"^(is .+) (?:back )?(?:on|at|in) (?:its|the) (?:dock|base)$", r"\1 docked"),
        (r"^(is .+) (?:on charge|being charged)$", r"\1 charging"),
        (r"^(is|has) the wash (?=(?:done|finished|over|ready)\b)", r"\1 the washer "),
        (r"^(is .+) done (?:running|washing|drying)$", r"\1 done"),
        (rf"^are there (?!any )(.+ {_STATE}\b.*)", r"are there any \1"),
        (r"^is (?:there )?(?:any )?music (?:playing|on)\b", "is anything playing"),
        (r"^is (?:anyone|anybody|someone|somebody) watching (?:the )?tv\b", "is the tv on"),
        (r"^are the dishes (?:clean|done)$", "is the dishwasher done"),
        (r"^are the (?:kids|children|boys|girls) (?:home|back|in)$", "who is home"),
        (r"^how many (?:miles|km|kilometers|kilometres) (?=.* left\b)", "how much range "),
        (r"^what (?:have|has) \w+ got (.+?) (?:set (?:on|to|at)|on|at)$", r"what is \1 set to"),
        (r"^(what is .+) set on$", r"\1 set to"),
        (r"^how longs ", "how long is "),
        (r"^(how \w+ is it|what is the temp\w*|is it \w+) out(?: there)?$", r"\1 outside"),
    )
]
# A device may have one of these in its name, so the words as they were said come first.
_OTHER_WORDS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\b(?:furnace|boiler|heater)\b", "heating"),
        (r"\b(?:cell ?phone|mobile|cell)\b", "phone"),
    )
]


def may_be_a_question(sentence: Sentence) -> bool:
    """Whether it is like "have the lamps come on", with no "please" or time to make it an order."""
    if sentence.words[:1] != ("have",):
        return False
    said, *requests = plainly(words_of(sentence.text))
    return bool(_HAVE_THEY.match(" ".join(said))) and not (any(requests) or has_a_time(said))


def rewordings(words: Words, *, doubtful: bool) -> Iterator[Words]:
    """The ways to read a question, the plainest first. Anything else is read only as it stands."""
    said = plain = " ".join(words)
    if not (doubtful or _OPENS_A_QUESTION.match(said)):
        yield words
        return
    for pattern, replacement in _REWORDINGS:
        plain = pattern.sub(replacement, plain)
    if plain != said:
        yield tuple(plain.split())
    yield words
    for pattern, replacement in _OTHER_WORDS:
        if pattern.search(plain):
            yield tuple(pattern.sub(replacement, plain).split())
