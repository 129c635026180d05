"""A model's own words within one of Dobby's lines. They are always introduced, and quoted."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dobby.record.entries import Line

SAYS, ASKS = "The AI says:", "The AI asks:"
_SPAN = "ai_words"
_QUOTATION_MARKS = str.maketrans(dict.fromkeys("“”„‟❝❞〝〞", '"'))


@dataclass(frozen=True)
class Quoted:
    text: str
    detail: Mapping[str, Any]  # For the line. Only a position, so a redaction leaves no copy.


def quote(introduction: str, words: str, ending: str) -> Quoted:
    """A line's text, with the model's words between two sentences of Dobby's."""
    opening, words = f"{introduction} “", unable_to_close_a_quote(words.strip())
    span = [len(opening), len(opening) + len(words)]
    return Quoted(f"{opening}{words}” {ending}", {_SPAN: span})


def unable_to_close_a_quote(words: str) -> str:
    """With straight quotation marks, so that what follows one cannot pass for Dobby's."""
    return words.translate(_QUOTATION_MARKS)


def split(line: Line) -> tuple[str, str, str]:
    """The text before the model's words, those words, and the text after. Most lines have none."""
    if _SPAN not in line.detail or "redacted" in line.detail:
        return line.text, "", ""
    start, end = line.detail[_SPAN]
    return line.text[:start], line.text[start:end], line.text[end:]
