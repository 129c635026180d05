"""Why a sentence may not be a request for now, whatever a model made of it.

Code finds negations, times and conditions by their English words. Finding none proves something
only if every word is English or the house's own, so any other word is a doubt too.
"""

import re
from collections.abc import Iterable

from babel import Locale

from dobby.ai.english import is_english
from dobby.readings.latest import View
from dobby.understanding.device_search import names_in
from dobby.understanding.english.caveats import has_a_caveat
from dobby.understanding.english.time_words import in_digits
from dobby.understanding.english.words import Words, stem, words_of
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.stock import caveats as stock_caveats
from dobby.wording.figures import figure

_MONTHS = "january|february|march|april|june|july|august|september|october|november|december"
_PARTS_OF_A_DAY = "morning|afternoon|evening|night"
_SEASONS = "spring|summer|autumn|fall|winter"
_ORDINAL = r"first|third|\w+(eenth|ieth)|(four|fif|six|seven|eigh|nin|ten|eleven|twelf)th"
_SOMEBODY = "i|we|he|she|they|someone"
_TIME = (
    r"soon|shortly|presently|eventually|afterwards?|thereafter|later|some ?(time|day)|overnight"
    r"|(hour|night|week|month|year)ly|days|weeks?|fortnight|months?|years?|morrow|during|remind"
    rf"|{_MONTHS}|in may|christmas|easter|halloween|thanksgiving|midday|day(break|light)|nightfall"
    rf"|twilight|sunup|first (light|thing)|({_PARTS_OF_A_DAY})s|prior to|ahead of|following"
    r"|(at|by|around|come|from|past|towards?) (the )?(breakfast|lunch|dinner|supper|tea|dark"
    rf"|{_PARTS_OF_A_DAY}|weekend|\w+time)|(in the|this|next) (afternoon|night|{_SEASONS})"
    rf"|(on|this|next|every) (mon|tue|wed|thu|fri|sat|sun)|on the ({_ORDINAL})$"
    r"|(next|each|every) time|(half|quarter) (past|to|\d+)|\d+ past \d+"
    r"|(on|for) (my|our|his|her|their) (return|arrival|birthday|signal|mark|word)"
    rf"|(moment|time|instant|day) (that )?({_SOMEBODY}|it)|in a (few|jiffy|tick)"
    rf"|as ({_SOMEBODY}) (arrive|leave|come|get|go|wake|walk|pull)s?"
    r"|(around|about|from) (1?\d|2[0-4])( [0-5]\d)?$"
    r"|(at|by) [0-2]?\d(\.|,)?[0-5]\d(?! (%|°|percent|degrees|k\b|kelvin))|\d+ : \d\d"
)
_CONDITION = (
    r"provid(ed|ing)|assuming|suppos(e|ing)|depending|whether|whilst|upon|lest|(as|so) long as"
    r"|in the event|should (it|the|there|he|she|they|anyone|someone)|imagine|pretend"
    r"|hypothetically|theoretically"
)
# "I can't see" is a request for light. After any other verb, "can't" may be a no.
_SENSING = "see|hear|read|sleep|breathe|think|feel|find|concentrate|focus|make out|get warm"
_NEGATION = (
    r"nor|neither|none|non|nope|nah|nay|nix|nevermind|refrain|abstain|avoid\w*"
    r"|forbid\w*|prevent\w*|ban|prohibit\w*|resist|refuse|disregard|ignore|cancel|scratch that"
    r"|forget|hold off|on hold|leave (it|that|them)$|wait|postpone|delay|defer|rather than|kidding"
    r"|joking|dare|hate|dislike|last thing|(bad|terrible) idea|mistake|wrong to|(my|our)sel\w+$"
    r"|(would|could|sha|does|ai|is|are|was|were|has|have|had|ought|might)nt(?! \w+ enough)"
    rf"|cant(?! ({_SENSING})\b)|hardly (need|want)"
    r"|no(body|thing) (should|must|may|is to|needs|wants)|(stop|keep) \w+( \w+){0,2} from"
)
_WIDER_CAVEAT = re.compile(rf"\b({_TIME}|{_CONDITION}|{_NEGATION})\b")
_PUNCTUATION = frozenset("%°:'\"‘’“”()/+$€£—–…")
_SHORT_AND_ENGLISH = ("i", "it", "my", "on", "up", "off", "the")
_LONG_WORD = 6  # Letters. Other languages share few English words that are this long.
# English words that mean "soon", "if", "without", "off" or "don't" in another language.
_FALSE_FRIENDS = frozenset({"bald", "falls", "sans", "sin", "slack", "band", "mat"})
_FIGURE = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)?")
_DESCRIBING_FIGURE = re.compile(r"\b(is|its|like|only) \d+|\d+ (°|degrees?|of us)")
_BEFORE_A_NOUN = ("the", "my", "our", "your", "you")
_BEFORE_A_TIME = ("in", "at", "on", "by", "for", "over", "from")


def unread_words(words: Words, view: View) -> list[str]:
    """The words that are neither English nor the house's, and so could mean "not" or "later"."""
    names, house = names_in(view), view.house
    called = [it.name for it in house.people.values()]
    called += (name for it in house.scenes.values() for name in (it.name, *it.aliases))
    own = {stem(word) for name in called for word in words_of(name)}

    def is_read(word: str) -> bool:
        is_the_houses = names.knows(word) or stem(word) in own
        is_a_figure = word in _PUNCTUATION or word[-1].isdigit()
        is_plain = word in grammar.VOCABULARY or (is_english(word) and word not in _FALSE_FRIENDS)
        return is_the_houses or is_a_figure or is_plain

    # With its nouns supplied by the house, another language can pass for English word by word.
    rest = [word for word in words if word.isalpha() and not names.knows(word)]
    has_a_foreign_name = any(names.knows(it) and not is_english(it) for it in words if it.isalpha())
    evidence = [*rest, *(word for word in words if word in _SHORT_AND_ENGLISH)]
    if (has_a_foreign_name or len(rest) > 1) and not any(map(_is_surely_english, evidence)):
        return rest
    return [
        word
        for at, word in enumerate(words)
        if not (is_read(word) or _is_a_closing_noun(words, at))
    ]


def may_not_be_for_now(words: Words) -> bool:
    """Whether the words hold an English negation, time or condition.

    The list is wider than the grammar's, which is safe with less since it reads every word.
    """
    return has_a_caveat(words) or bool(_WIDER_CAVEAT.search(in_digits(words)))


def has_a_caveat_in(language: str, text: str) -> bool:
    """Whether it holds a negation or a time of its speaker's language, which may look English."""
    base = language.partition("-")[0]
    return base != "en" and stock_caveats.has_a_caveat(text, Locale(base))


def has_a_spare_number(words: Words, used: Iterable[object]) -> bool:
    """Whether the words hold a number that is not among those `used`, and so may be a time."""
    said = in_digits(tuple(word for word in words if word != "one"))
    figures = set(_FIGURE.findall(_DESCRIBING_FIGURE.sub("", said)))
    written = (figure(abs(it)) if isinstance(it, int | float) else str(it) for it in used)
    taken = {found for text in written for found in _FIGURE.findall(in_digits(words_of(text)))}
    return not {it.replace(",", ".") for it in figures} <= taken


def without_words_of(values: Iterable[object], words: Words) -> Words:
    """The words without those that the model passed on, such as a title or an item."""
    passed_on = {word for value in values for word in words_of(str(value))}
    return tuple(word for word in words if word not in passed_on)


def _is_surely_english(word: str) -> bool:
    if len(word) >= _LONG_WORD and is_english(word):
        return True
    return word in _SHORT_AND_ENGLISH or (len(word) > 2 and word in grammar.VOCABULARY)


def _is_a_closing_noun(words: Words, at: int) -> bool:
    """A sentence's last word is a noun after "my", and no time unless it is "in the …"."""
    is_last = at == len(words) - 1 and at >= 2 and words[at].isalpha()
    return is_last and words[at - 1] in _BEFORE_A_NOUN and words[at - 2] not in _BEFORE_A_TIME
