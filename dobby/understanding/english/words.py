"""Text as words. Nothing that could carry meaning is thrown away: a stray symbol stays a word."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from text_to_num import text2num

from dobby.understanding.english.politeness import plainly
from dobby.values.units import GROUPED_NUMBER, ungrouped

Words: TypeAlias = tuple[str, ...]

QUOTES = "\"'“”‘’ "
ARTICLES = frozenset({"the", "my", "our"})
BEFORE_A_PLACE = ("in", "on", "of", "inside", "throughout", "around", "at", "for")

_NUMBER = rf"(?:(?<![\w-])-)?(?:{GROUPED_NUMBER}|\d+(?:\.\d+|,\d\d?(?!\d))?|(?<![\w.])\.\d+)"
_WORD = re.compile(rf"{_NUMBER}|[^\W\d_]+(?:['’][^\W\d_]*)*|\S")
_NUMERAL = re.compile(r"-?\d{0,12}([.,]\d{1,10})?(?<=\d)")
# After "the heater's", these make it "the heater is".
_A_STATE = re.compile(
    r" +(\d|(on|off|up|down|out|at|to|set|open|closed|shut|(un)?locked|still|too|so|a|done|home"
    r"|the|running|playing|been|(loud|quiet|bright|dark|warm|cool|cold|fast|slow)(er)?)\b)",
    re.IGNORECASE,
)
_PAUSES, _SILENT = frozenset(".,;!?"), frozenset("-_")
_SHORT_FOR = {
    "whats": "what is", "hows": "how is", "wheres": "where is", "whos": "who is", "id": "i would",
    "im": "i am", "u": "you", "&": "and", "pls": "please", "plz": "please", "thx": "thanks",
    "pct": "percent", "television": "tv", "telly": "tv", "whens": "when is", "thats": "that is",
    "theres": "there is", "whatevers": "whatever is", "ive": "i have", "weve": "we have",
    "we're": "we are", "we'd": "we would", "they're": "they are", "itd": "it would",
    "gonna": "going to", "wanna": "want to", "gimme": "give me", "cannot": "cant", "ya": "you",
    "lmk": "let me know", "we'll": "we will",
}  # fmt: skip


class Word(str):
    """A word in lower case, which knows where in the text it was typed."""

    __slots__ = ("ends", "pause", "starts", "typed")

    starts: int
    ends: int
    typed: str  # With its capitals, which tell mW from MW.
    pause: bool  # A comma or a stop follows.


def _typed(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("º", "°").replace("−", "-"))


@lru_cache(maxsize=4)  # Several stages ask this of the sentence in hand.
def words_of(text: str) -> tuple[Word, ...]:
    words: list[Word] = []
    for found in _WORD.finditer(_typed(text)):
        if found[0] in _PAUSES and words:
            words[-1].pause = True
        elif found[0] not in _PAUSES and found[0] not in _SILENT:
            typed = ungrouped(found[0]).casefold().replace("’", "'")
            plain = typed if typed in _SHORT_FOR else typed[:1] + typed[1:].replace("'", "")
            if typed.endswith("s's"):  # "Chris's" is spelled as "Chris" is.
                plain = plain[:-1]
            elif typed.endswith("'s") and _A_STATE.match(found.string, found.end()):
                plain = plain if plain in ("its", "lets", *_SHORT_FOR) else f"{plain[:-1]} is"
            for word in map(Word, _SHORT_FOR.get(plain, plain).split()):
                word.starts, word.ends, word.pause = *found.span(), False
                word.typed = found[0]
                words.append(word)
    return tuple(words)


def without_a_joiner(words: Words) -> Words:
    """The words of "and turn it off" or "then is it on", without the first."""
    return words[1:] if words and words[0] in ("and", "also", "then") else words


def pauses_after(word: str) -> bool:
    return isinstance(word, Word) and word.pause


def with_pauses(words: Words) -> str:
    """The words as text, with a comma at each pause."""
    return " ".join(it + "," * pauses_after(it) for it in words).rstrip(",")


@dataclass(frozen=True)
class Sentence:
    """What somebody said, as text and as words."""

    text: str
    words: Words  # Without its pleasantries.
    doubtful: bool  # "Lamp on?" asks; "could you turn the lamp on?" tells.
    original: str  # `text`, before its look-alike characters were made plain.

    @staticmethod
    @lru_cache(maxsize=4)  # As `words_of` is.
    def of(text: str) -> "Sentence":
        typed = _typed(text)
        return Sentence(typed, words_of(text), "?" in typed, text).plain()

    def with_words(self, words: Words) -> "Sentence":
        """Part of the sentence, or a rewording of it."""
        return Sentence(self.text, words, self.doubtful, self.original)

    def plain(self) -> "Sentence":
        """The sentence without its politeness."""
        rest, opens_so, is_polite = plainly(self.words)
        is_request = opens_so or (is_polite and "?" not in self.quote(rest))
        return Sentence(self.text, rest, self.doubtful and not is_request, self.original)

    def quote(self, words: Words) -> str:
        """These words as they were typed, with whatever stood between them."""
        placed = [word for word in words if isinstance(word, Word)]
        return self.text[placed[0].starts : placed[-1].ends] if placed else " ".join(words)


@lru_cache(maxsize=4096)
def _spelled(words: Words) -> int | None:
    try:
        return int(text2num(" ".join(words).replace("a hundred", "one hundred"), "en"))
    except ValueError:
        return None


@lru_cache(maxsize=256)  # Dozens of templates ask this of one sentence.
def numbers_at(words: Words, start: int) -> tuple[tuple[float, int], ...]:
    """Each number that could begin here, with where it ends."""
    return tuple(_numbers_at(words, start))


def _numbers_at(words: Words, start: int) -> Iterator[tuple[float, int]]:
    if start < len(words) and _NUMERAL.fullmatch(words[start]):
        wholes = [(float(words[start].replace(",", ".")), start + 1)]
    elif start >= len(words) or (words[start] != "a" and _spelled((words[start],)) is None):
        return
    else:
        ends = range(start + 1, min(start + 4, len(words)) + 1)
        spelled = ((_spelled(tuple(words[start:end])), end) for end in ends)
        wholes = [(float(whole), end) for whole, end in spelled if whole is not None]
    for whole, end in wholes:
        yield whole, end
        rest = tuple(words[end : end + 3])
        if rest == ("and", "a", "half") and whole >= 0:
            yield whole + 0.5, end + 3
        elif rest[:1] == ("point",) and (tenths := _spelled(rest[1:2])) in range(10) and whole >= 0:
            yield whole + (tenths or 0) / 10, end + 2


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """One form for "lamps" and "lamp", for "Sophie's" and "Sophie", and for "two" and "2"."""
    if (number := _spelled((word,))) is not None:
        return str(number)
    if word == "this":
        return word
    return re.sub(r"(?<=ch|sh)es$|(?<=..[^s])s$|(?<=^tv)s$", "", re.sub("(?<=..)ies?$", "y", word))


def is_plural(word: str) -> bool:
    """Whether it looks so. A possessive does too."""
    return word.endswith("s") and stem(word) != word


def bare(words: Iterable[str]) -> Words:
    return tuple([word for word in words if word not in ARTICLES])


@lru_cache(maxsize=1024)  # Each person's index is built from the same names.
def stemmed(name: str) -> Words:
    """A name as it is indexed: the stems of its words, without articles."""
    return tuple(map(stem, bare(words_of(name))))
