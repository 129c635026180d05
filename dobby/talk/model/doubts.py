"""Why a sentence may not be a request for now, whatever a model made of it.

Code finds negations, times and conditions by their English words. Finding none proves something
only if every word is English or the house's own, so any other word is a doubt too.
"""

import re
from collections.abc import Iterable

from dobby.readings.latest import View
from dobby.talk.model.english import is_english
from dobby.talk.phrases import grammar
from dobby.talk.phrases.caveats import has_a_caveat
from dobby.talk.phrases.times import in_digits
from dobby.talk.phrases.words import Words, stem, words_of
from dobby.talk.tools.roster import names_in

_MONTHS = "january|february|march|april|june|july|august|september|october|november|december"
_TIME = (
    r"soon|shortly|presently|eventually|afterwards?|thereafter|later|some ?(time|day)|overnight"
    r"|(hour|night|week|month|year)ly|days|nights|weeks?|fortnight|months?|morrow|during"
    rf"|{_MONTHS}|in may|christmas|easter|halloween|thanksgiving|midday|day(break|light)|nightfall"
    r"|(at|by|around|come|from|past) (the )?(breakfast|lunch|dinner|supper|tea|dark|morning|evening"
    r"|afternoon|weekend|\w+time)|in the (afternoon|night|spring|summer|autumn|fall|winter)"
    r"|(half|quarter) (past|to|\d+)|\d+ past \d+|(around|about|from) (1?\d|2[0-4])( [0-5]\d)?$"
    r"|(at|by) [0-2]?\d(\.|,)?[0-5]\d(?! (%|°|percent|degrees|k\b|kelvin))|\d+ : \d\d"
    r"|(on|for) (my|our|his|her|their) (return|arrival|birthday)"
    r"|(moment|time|instant|day) (that )?(i|we|he|she|they|someone|it)|in a (few|jiffy|tick)"
)
_CONDITION = (
    r"provid(ed|ing)|assuming|suppos(e|ing)|depending|whether|whilst|upon|lest|(as|so) long as"
    r"|in the event|should (it|the|there|he|she|they|anyone|someone)|imagine|pretend"
    r"|hypothetically|theoretically"
)
_NEGATION = (
    r"nor|neither|none|non|nope|nah|nay|nix|refrain|abstain|avoid\w*|forbid\w*|prevent\w*|ban"
    r"|prohibit\w*|resist|refuse|disregard|ignore|cancel|scratch that|forget|hold off|wait"
    r"|postpone|delay|defer|rather than|kidding|joking|dare|hate|last thing|(bad|terrible) idea"
    r"|(would|could|sha|does|ai|is|are)nt(?! \w+ enough)"
    r"|cant (have|turn|switch|open|start|run|put|let)|(stop|keep) \w+( \w+){0,2} from"
)
_WIDER_CAVEAT = re.compile(rf"\b({_TIME}|{_CONDITION}|{_NEGATION})\b")
_PUNCTUATION = frozenset("%°:'\"‘’“”()/+$€£—–…")
_SHORT_AND_ENGLISH = ("i", "it", "my", "on", "up")
_BEFORE_A_NOUN = ("the", "my", "our", "your", "you")
_BEFORE_A_TIME = ("in", "at", "on", "by", "for", "over", "from")


def unread_words(words: Words, view: View) -> list[str]:
    """Those that are neither English nor the house's, and so could be a "not" or a "tomorrow"."""
    names, house = names_in(view), view.house
    called = [it.name for it in house.people.values()]
    called += (name for it in house.scenes.values() for name in (it.name, *it.aliases))
    own = {stem(word) for name in called for word in words_of(name)}

    def is_read(word: str) -> bool:
        is_the_houses = names.knows(word) or stem(word) in own
        is_a_figure = word in _PUNCTUATION or word[-1].isdigit()
        return is_the_houses or is_a_figure or word in grammar.VOCABULARY or is_english(word)

    # With its nouns supplied by the house, another language can pass for English word by word.
    has_a_foreign_name = any(names.knows(it) and not is_english(it) for it in words if it.isalpha())
    if has_a_foreign_name and not any(map(_is_surely_english, words)):
        return [word for word in words if word.isalpha() and not names.knows(word)]
    return [word for at, word in enumerate(words) if not (is_read(word) or _is_a_thing(words, at))]


def may_not_be_for_now(words: Words) -> bool:
    """Whether they hold an English negation, time or condition.

    The list is wider than the grammar's, which is safe with less since it reads every word.
    """
    return has_a_caveat(words) or bool(_WIDER_CAVEAT.search(in_digits(words)))


def without_words_of(values: Iterable[object], words: Words) -> Words:
    """Without the words that the model passed on, such as a title or an item."""
    passed_on = {word for value in values for word in words_of(str(value))}
    return tuple(word for word in words if word not in passed_on)


def _is_surely_english(word: str) -> bool:
    return word in _SHORT_AND_ENGLISH or (len(word) > 2 and word in grammar.VOCABULARY)


def _is_a_thing(words: Words, at: int) -> bool:
    """A sentence's last word is a noun after "my", and no time unless it is "in the …"."""
    is_last = at == len(words) - 1 and at >= 2 and words[at].isalpha()
    return is_last and words[at - 1] in _BEFORE_A_NOUN and words[at - 2] not in _BEFORE_A_TIME
