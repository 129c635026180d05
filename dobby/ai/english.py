"""Whether a word is everyday English, by pyspellchecker's counts of words in subtitles."""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain

# The rarer entries include other languages' words, and the shorter a word, the likelier that is.
_LEAST_COUNT, _LEAST_COUNT_OF_THREE_LETTERS = 100, 5000
_SHORTEST = (
    "a i am an as at be by do go he hi if in is it me my no of oh ok on or so to tv up us we"
)
_ENTRY = re.compile(rb'"([a-z\']{3,})":\s*(\d+)')
_BRITISH = (("our", "or"), ("ise", "ize"), ("isi", "izi"), ("tre", "ter"), ("aught", "aft"))


@cache
def everyday_words() -> frozenset[str]:
    """Without apostrophes, as `words_of` gives them. The first call reads a 3 MB file."""
    return frozenset(chain(_SHORTEST.split(), _common_entries()))


def _common_entries() -> Iterator[str]:
    packed = (files("spellchecker") / "resources" / "en.json.gz").read_bytes()
    for entry in _ENTRY.finditer(gzip.decompress(packed)):
        word, count = entry[1].decode().replace("'", ""), int(entry[2])
        least = _LEAST_COUNT if len(word) > 3 else _LEAST_COUNT_OF_THREE_LETTERS
        if len(word) >= 3 and count >= least:
            yield word


def is_english(word: str) -> bool:
    spellings = (word, *(word.replace(british, american) for british, american in _BRITISH))
    return not everyday_words().isdisjoint(spellings)
