"""A model's own words within one of Dobby's lines. They are always introduced, and quoted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dobby.record.entries import Line

SAYS, ASKS = "The AI says:", "The AI asks:"
_START = "ai_words_at"
_QUOTATION_MARKS = str.maketrans(dict.fromkeys("“”„‟❝❞〝〞〟\u02ee\u2033\uff02", '"'))
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # They reorder the text after them.


@dataclass(frozen=True)
class Quoted:
    text: str
    detail: Mapping[str, Any]  # For the line. Only a position, so a redaction leaves no copy.


def quote(introduction: str, words: str, ending: str, *, keeps_lines: bool = False) -> Quoted:
    """A line's text, with the model's words between two sentences of Dobby's."""
    parts = words.splitlines() if keeps_lines else [words]
    opening, words = f"{introduction} “", "\n".join(map(quotable, parts)).strip()
    return Quoted(f"{opening}{words}” {ending}", {_START: len(opening)})


def quotable(words: str) -> str:
    """On one line and with straight quotation marks, so that no part can pass for Dobby's."""
    return " ".join(_DIRECTION_MARKS.sub(" ", words).translate(_QUOTATION_MARKS).split())


def split(line: Line) -> tuple[str, str, str]:
    """The text before the model's words, those words, and the text after. Most lines have none."""
    start = line.detail.get(_START, 0)
    end = line.text.find("”", start)  # Not stored, since a redaction may shorten the words.
    if not line.text[:start].endswith("“") or end < 0:
        return line.text, "", ""
    return line.text[:start], line.text[start:end], line.text[end:]
