"""Words that rule a command out, however like one the sentence is."""

import re
from functools import lru_cache

from dobby.understanding.english.caveats import has_a_caveat
from dobby.understanding.english.time_words import in_digits
from dobby.understanding.english.words import Words, pauses_after

# These look like a condition, a negation or a time, and are none.
_HARMLESS = re.compile(
    r"\bif (you|u) (can|could|would|will|please|dont mind|wouldnt mind|do not mind)\b"
    r"|\bif (its |it is |that is )?(possible|ok|okay)\b|\bwhy (not|dont (you|we))\b"
    r"|\b(can ?not|cant|dont|do not) (\w+ )?(see|hear|read)\b|\b(not|isnt) (\w+ ){0,2}enough\b"
    r"|\b(without|no) (any )?(sugar|milk|cream|sweeteners?|foam|ice)\b"
    r"|(?<=\bmy )morning(?= (coffee|cup|tea|brew))|\bfor dinner\b|^were\b(?! (it|i|we) to )"
    r"|\bfor \d+ (people|persons|of us)\b|\bwithout (my |a |some )?(coffee|caffeine)\b"
    r"|\bif (you would|youd) be so \w+$"
    r"|\bby \d+ (levels?|notch(es)?|steps?|points?)\b|(?<=\bvolume )at \d+$"
)
# "Down by 5" is a step, and "off by 5" is a time.
_A_STEP = re.compile(
    r"\b((?:up|down|increase|decrease|raise|lower|reduce|drop|dim|brighten|boost)\b.*) by \d+$"
)
_A_TIME = (
    r"soon|shortly|afterwards?|mornings?|afternoon|evenings|nights|nightly|weekly|hourly|everyday"
    r"|tmrw?|tmw|tomoz|tonite|2morrow|2nite|arvo|overnight|eventually|twice|\d+ times"
    r"|schedule\w*|timer|remind\w*|during|birthday|christmas|easter|halloween|holidays?|vacation"
    r"|(in|from|for) (january|february|march|april|may|june|july|august|september|october"
    r"|november|december|(the )?(spring|summer|autumn|fall|winter))|the \d+ ?(st|nd|rd|th)"
    r"|(in|for|within) (\d+|a few|a couple|an|half)(?! (%|percent|cups?|espresso))"
    r"|(in|for) a (bit|while|moment|jiffy|tick|mo|little)|(at|around|about|by) half \d+"
    r"|(at|around|by|for) (breakfast|lunch|dinner|supper|tea|noon|nightfall|daybreak|\w+time)"
    r"|(around|about) \d+$|\d+ ?ish|o clock|(half|quarter) past|\d+ ?(h|hrs?|m)"
    r"|now and (then|again)|sometimes|occasionally|(?<!stand )by( now)?$"
    r"|(was|were)(nt)?|used to|last night"
)
_A_CONDITION = (
    r"whether|(every|each|any|next) time|as long as|provided|providing|assuming|wherever|where"
    r"|depending|in the event|the (moment|second|instant)|upon|as (i|we) (leave|arrive|come|get)"
    r"|in (that|which) case|(should|had) (it|there)|(?<!cant )wait (for|a)"
    r"|(?<!i )(suppose|supposing|say) (it|i|we|there)"
)
_AN_EXCEPTION = (
    r"except|excluding|apart from|other than|besides|but (the|my|keep)|instead of|rather than"
    r"|(bar|barring|minus|save for|aside from) (the|my|\w+s)"
)
_A_NEGATION = (
    r"neither|nor|nothing|none|avoid|refrain|prevent|forget|cancel|leave|kidding|joking|nevermind"
    r"|wish|hadnt|forbid|(nah|nope)$|i take (it|that) back"
    r"|(nobody|no one) (must|should|may|is to)"
    r"|(is|are|was|does|ca|could|would|has|have|ai|sha)nt"
    r" (be|turn|switch|work|go|come|start|need|want)\w*|(you|u) (cant|cannot|shant)"
    r"|(keep|stop) .* from \w+ing|(stop|quit) (dimm|turn|switch|open|clos|lock|rais|lower)ing"
)
_NOT_FOR_NOW = re.compile(rf"\b({_A_TIME}|{_A_CONDITION}|{_AN_EXCEPTION}|{_A_NEGATION})\b")
_A_REMARK = re.compile(
    r"(?!.*\b(needs?|should|must|please|you|time|ready)\b)"
    r"((the|my|our|that|this|these|those|his|her|he|she|they)\b.*"
    r"\b(is|are|has|have|looks?|seems?|costs?|wants|likes|loves|broke|came|arrived)"
    r"|(i|we) (really |just )?(like|love|hate|bought|got|have|own|found|ordered|sold|broke))\b"
)
_A_REPORT = re.compile(
    r"(i|we|he|she|they|someone) (already |just |really |have )*"
    r"(have(?! to| got to| a craving| a need)|has|had|got(?! to)|loves?|likes|hates?|makes|made"
    r"|drinks?|drank|spil(t|led)|bought|finished|quit|gave up)\b"
    r"|(the|this|that|my) (coffee|tea|toast) (is|tastes|smells)\b(?! (needed|wanted))"
)
_JOINS = frozenset({"so", "and", "but", "then", "because"})
_ADMITS_SOMEBODY = re.compile(r"let (the|my|our) (?!sun|light|daylight|air|breeze)\w+ (in|out)$")
_A_QUESTION = re.compile(
    r"(what(?! about| an? )|which|who|whose|where|how(?! about)|why(?! is it (so|this))"
    r"|(is|are)(?! (it|you) (ok|okay|alright|possible|able))|did|does|has|am|should"
    r"|(do|have) (i|we|you|they)|(tell|show|notify|alert|warn|text|ping) (me|us)|let (me|us) know"
    r"|look (\w+ ){0,2}up|look for|search|check|explain|define|describe|(i )?wonder|know)\b"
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
# What is done with words, money or a diary. A device or a drink in it is only its subject.
_AN_ERRAND = re.compile(
    r"(translate|spell|pronounce|order|buy|purchase|pay|book|reserve|meet|invite|e ?mail|text|tweet"
    r"|post|reply|write|find|research|recommend|suggest|compare|list|take me"
    r"|draw(?= an? )|say something|send \w+(?<!me) an?) (?!(on|off|up|down)$)"
)
_A_TOPIC = re.compile(
    r"\b(jokes?|poems?|songs?|stor(y|ies)|facts?|articles?|books?|news|videos?|pictures?|photos?)"
    r" (about|of)\b|\b(on|onto|to|from|off) (my|the|our)( \w+){0,2} (list|order|basket|cart)$"
)


def may_be_a_command(words: Words) -> bool:
    """False for a question, and for a negation, an exception, a time or a condition."""
    return _may_be_a_command(in_digits(words))


@lru_cache(maxsize=8)  # Each meaning asks this of the sentence in hand.
def _may_be_a_command(text: str) -> bool:
    rest = _A_STEP.sub(r"\1", _HARMLESS.sub("", text))
    if _A_QUESTION.match(rest.strip()) or _NOT_FOR_NOW.search(rest):
        return False
    return not (_ADMITS_SOMEBODY.match(rest) or has_a_caveat(tuple(rest.split())))


def is_an_errand(words: Words) -> bool:
    """Whether it only speaks of a thing, as "order a new lamp" and "put tea on my list" do."""
    text = " ".join(words)
    return bool(_A_TOPIC.search(text) or (_AN_ERRAND.match(text) and is_one_clause(words)))


def is_a_remark(words: Words) -> bool:
    """Whether it has the shape of "the lamp is lovely", which names a device and asks nothing."""
    return bool(_A_REMARK.match(" ".join(words)))


def is_a_report(words: Words) -> bool:
    """Whether it only says what somebody has, had or likes, as "I had some tea" does."""
    return bool(_A_REPORT.match(" ".join(words))) and is_one_clause(words)


def is_one_clause(words: Words) -> bool:
    return _JOINS.isdisjoint(words) and not any(map(pauses_after, words[:-1]))


def asks_to_secure(words: Words) -> bool:
    """Whether a word asks to lock, close or arm, and none could ask for the opposite."""
    text = " ".join(words)
    return bool(_SECURING.search(text)) and not _LETTING_IN.search(text)
