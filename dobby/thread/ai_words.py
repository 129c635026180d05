"""A model's own words within one of Dobby's lines. They are always introduced, and quoted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from dobby.record.entries import Line
from dobby.wording import NOTHING, Message, say, sentences, verbatim
from dobby.wording.structure import parts_of

SAYS, ASKS = say("The AI says:"), say("The AI asks:")
_PART = "ai_words_part"  # Which of the message's parts is the quotation.
_START = "ai_words_at"  # Where the words start in the stored text, if that is all a line has.
_QUOTATION_MARKS = str.maketrans(dict.fromkeys("“”„‟❝❞〝〞〟\u02ee\u2033\uff02", '"'))
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # They reorder the text after them.


@dataclass(frozen=True)
class Quoted:
    """The text and the detail of a line that quotes a model."""

    text: Message
    detail: Mapping[str, Any]  # Only positions, so a redaction leaves no copy.


class Parts(NamedTuple):
    """A model's words, without their quotation marks, and Dobby's own on either side."""

    before: Message
    words: str
    after: Message


def quote(
    introduction: Message, words: str, ending: Message, *, keeps_lines: bool = False
) -> Quoted:
    """A line's text, with the model's words between two sentences of Dobby's."""
    lines = words.splitlines() if keeps_lines else [words]
    words = "\n".join(map(quotable, lines)).strip()
    detail = {_PART: len(parts_of(introduction)), _START: len(f"{introduction} “")}
    return Quoted(sentences(introduction, verbatim(f"“{words}”"), ending), detail)


def quotable(words: str) -> str:
    """On one line and with straight quotation marks, so that no part can pass for Dobby's."""
    return " ".join(_DIRECTION_MARKS.sub(" ", words).translate(_QUOTATION_MARKS).split())


def split(line: Line) -> Parts:
    """A line's parts. Most lines quote no model, and then the whole text is `before`."""
    parts, place = parts_of(line.text), line.detail.get(_PART, 0)
    if 0 < place < len(parts):
        words = str(parts[place])[1:-1]
        return Parts(sentences(*parts[:place]), words, sentences(*parts[place + 1 :]))
    return _split_stored_text(line) if _START in line.detail else Parts(line.text, "", NOTHING)


def _split_stored_text(line: Line) -> Parts:
    """For a line that is only text: one from an earlier release, or one that a redaction edited."""
    text, start = str(line.text), line.detail[_START]
    end = text.find("”", start)  # Not stored, since a redaction may shorten the words.
    if not text[:start].endswith("“") or end < 0:
        return Parts(line.text, "", NOTHING)
    before, after = text[: start - 1].rstrip(), text[end + 1 :].lstrip()
    return Parts(verbatim(before), text[start:end], verbatim(after))
