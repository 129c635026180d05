"""Text as words. Nothing that could carry meaning is thrown away: a stray symbol stays a word."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from text_to_num import text2num

Words: TypeAlias = tuple[str, ...]

_WORD = re.compile(r"(?:(?<![\w-])-)?(?:\d+(?:\.\d+|,\d\d?(?!\d))?|(?<![\w.])\.\d+)|[^\W\d_]+|\S")
_NUMERAL = re.compile(r"-?\d{0,9}([.,]\d{1,6})?(?<=\d)")
_PUNCTUATION = frozenset(".,!?-_")
_SHORT_FOR = {"whats": "what is", "hows": "how is", "id": "i would"}
_OPENINGS = re.compile(
    r"((hey|hi|hello|ok|okay|dobby|please|pls|kindly|just|now|go ahead and) |"
    r"(?P<request>(can|could|would|will) you |i (want|need|would like) you to ))*"
)
_CLOSINGS = ("please", "pls", "thanks", "thank you", "for me", "right now", "now", "dobby")


def words_of(text: str) -> Words:
    text = unicodedata.normalize("NFKC", text.replace("º", "°").replace("−", "-")).casefold()
    text = re.sub(r"(?<=\w)['’]", "", text)
    found = (word for word in _WORD.findall(text) if word not in _PUNCTUATION)
    return tuple(part for word in found for part in _SHORT_FOR.get(word, word).split())


@dataclass(frozen=True)
class Sentence:
    words: Words  # Without its pleasantries.
    doubtful: bool  # "Lamp on?" asks; "could you turn the lamp on?" tells.

    @classmethod
    def of(cls, text: str) -> "Sentence":
        rest = " ".join(words_of(text)) + " "
        opening = _OPENINGS.match(rest)
        assert opening  # It matches nothing at all, if need be.
        rest = " " + rest[opening.end() :].strip()
        while closing := next((c for c in _CLOSINGS if rest.endswith(f" {c}")), None):
            rest = rest.removesuffix(f" {closing}")
        asks = "?" in unicodedata.normalize("NFKC", text)
        return cls(tuple(rest.split()), asks and not opening["request"])


@lru_cache(maxsize=4096)
def _spelled(words: Words) -> int | None:
    try:
        return int(text2num(" ".join(words).replace("a hundred", "one hundred"), "en"))
    except ValueError:
        return None


def numbers_at(words: Sequence[str], start: int) -> Iterator[tuple[float, int]]:
    """Each number that could begin here, with where it ends."""
    if start < len(words) and _NUMERAL.fullmatch(words[start]):
        wholes = [(float(words[start].replace(",", ".")), start + 1)]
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
    """One form for "lamps" and "lamp", and for "two" and "2"."""
    if (number := _spelled((word,))) is not None:
        return str(number)
    return re.sub(r"(?<=ch|sh)es$|(?<=..[^s])s$", "", word)
