"""Splitting text into the encoder's tokens, as BERT's uncased WordPiece does.

The `tokenizers` library gives the same ids, but would take the encoder past its memory limit.
"""

import json
import string
import unicodedata
from pathlib import Path

_LONGEST_WORD = 100
_UNSEEN = ("Cc", "Cf", "Co", "Cs", "Mn")  # Unicode's categories for controls and accents.


class WordPieces:
    """The vocabulary of a `tokenizer.json`."""

    def __init__(self, file: Path) -> None:
        self._ids: dict[str, int] = json.loads(file.read_bytes())["model"]["vocab"]

    def __contains__(self, word: str) -> bool:
        return word in self._ids

    def ids(self, text: str, most: int) -> list[int]:
        """At most so many, counting the two that mark the start and the end."""
        words = "".join(map(_spaced, unicodedata.normalize("NFD", text))).split()
        pieces = [piece for word in words[:most] for piece in self._pieces(word)]
        return [self._ids[piece] for piece in ("[CLS]", *pieces[: most - 2], "[SEP]")]

    def _pieces(self, word: str) -> list[str]:
        """The longest known start, again and again. Each but the first is marked with ##."""
        if len(word) > _LONGEST_WORD:
            return ["[UNK]"]
        pieces: list[str] = []
        while word:
            mark = "##" if pieces else ""
            lengths = range(len(word), 0, -1)
            if not (length := next((it for it in lengths if mark + word[:it] in self._ids), 0)):
                return ["[UNK]"]
            pieces.append(mark + word[:length])
            word = word[length:]
        return pieces


def _spaced(character: str) -> str:
    """In lower case. Punctuation and Chinese characters are each a word of their own."""
    category = unicodedata.category(character)
    if character not in "\t\n\r" and (category in _UNSEEN or character == "\ufffd"):
        return ""
    is_chinese = category == "Lo" and unicodedata.name(character, "").startswith("CJK")
    if is_chinese or category.startswith("P") or character in string.punctuation:
        return f" {character} "
    return character.lower()
