"""Words that rule a command out, however like one the sentence is."""

import re
from functools import lru_cache

from dobby.understanding.english.caveats import has_a_caveat
from dobby.understanding.english.time_words import in_digits
from dobby.understanding.english.words import Words

# These look like a condition, a negation or a time, and are none.
_HARMLESS = re.compile(
    r"\bif (you|u) (can|could|would|will|please|dont mind|wouldnt mind|do not mind)\b"
    r"|\bif (its |it is |that is )?(possible|ok|okay)\b|\bwhy (not|dont (you|we))\b"
    r"|\b(can ?not|cant|dont|do not) (\w+ )?(see|hear)\b|\b(not|isnt) (\w+ ){0,2}enough\b"
    r"|\b(without|no) (any )?(sugar|milk|cream|sweeteners?|foam|ice)\b"
    r"|(?<=\bup )by \d+$|(?<=\bdown )by \d+$|(?<=\bvolume )(by|at) \d+$|(?<=\bbrightness )by \d+$"
)
_NOT_FOR_NOW = re.compile(
    r"\b(soon|shortly|afterwards?|whether|except|excluding|apart from|other than|besides"
    r"|but (the|my)"
    r"|instead of|rather than|neither|nor|nothing|none|avoid|refrain|prevent|forget|cancel|leave"
    r"|(is|are|was|does|ca|could|would|has|have|ai)nt (be|turn|switch|work|go|come|start|need"
    r"|want)\w*"
    r"|mornings?|evenings|nights|nightly|weekly|hourly|everyday|schedule\w*|timer|remind\w*|during"
    r"|(in|for|within) (\d+|a few|an|half)(?! (%|percent|cups?|espresso))|for a (bit|while|moment)"
    r"|(at|around|by|for) (breakfast|lunch|dinner|supper|tea|noon|nightfall"
    r"|daybreak)(?<!for dinner)"
    r"|(every|each|any|next) time|as long as|provided|o clock|(half|quarter) past|\d+ ?(h|hrs?|m)"
    r"|stop (dimm|turn|switch|open|clos|lock|rais|lower)ing|was|were|used to|last night)\b"
)
_A_QUESTION = re.compile(
    r"(what(?! about)|which|who|whose|where|how(?! about)|why(?! is it (so|this))"
    r"|(is|are)(?! (it|you) (ok|okay|alright|possible|able))|did|does|has|am|should"
    r"|(do|have) (i|we|you|they)|(tell|show|notify|alert|warn|text|ping) (me|us)|let (me|us) know"
    r"|check|explain|define|describe|(i )?wonder|know)\b"
)
_SECURING = re.compile(
    r"(?<!the )(?<!my )(?<!a )(?<!door )(?<!un )\block\b|\b(secur(e|ed|ing)|bolt(ed)?|locking"
    r"|clos(e|ed|ing)|shut|lower|down|arm(ed|ing)?|set|activate|enable|engage|(turn|switch"
    r"|put) .*on)\b"
    r"|\b(want|need|get|be|like|have|sure) .*\blocked\b"
)
_LETTING_IN = re.compile(
    r"\b(un(?!der|til|it)\w*|dis\w*|de ?(activ|arm|lock)\w*|re ?open\w*|open\w*|off|out|let|release"
    r"|remove|raise|lift|stop|silence|kill|undo|reverse|opposite|(?<!lock )(?<!close )up"
    r"|(shut|power) (\w+ ){0,2}down|(get|come|go) in)\b"
)


def may_be_a_command(words: Words) -> bool:
    """False for a question, and for a negation, an exception, a time or a condition."""
    return _may_be_a_command(in_digits(words))


@lru_cache(maxsize=8)  # Each meaning asks this of the sentence in hand.
def _may_be_a_command(text: str) -> bool:
    rest = _HARMLESS.sub("", text)
    if _A_QUESTION.match(rest.strip()) or _NOT_FOR_NOW.search(rest):
        return False
    return not has_a_caveat(tuple(rest.split()))


def asks_to_secure(words: Words) -> bool:
    """Whether a word asks to lock, close or arm, and none could ask for the opposite."""
    text = " ".join(words)
    return bool(_SECURING.search(text)) and not _LETTING_IN.search(text)
