"""Sentences that give a device another name or room. The new one is held as it was typed."""

import re
from collections.abc import Iterator, Sequence

from dobby.understanding.english.words import QUOTES, Sentence, words_of
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.parsers.grammar.free_text_phrases import without_its_opening

_LONGEST = 200
_ENDING = re.compile(
    r"(?i)(?:,? (?:please|pls|dobby|thanks|thank you|from now on|instead)){0,3}[.!?]*$"
)
_QUOTE = f"[{QUOTES.strip()}]"
_NAME_OPENS = rf"(?=(?:the|my|our) |{_QUOTE})"
_NEW_ROOM = r"(?P<new>a new room,? (?:called |named )?)?"
# More of a request, or a joke, and no name.
_NO_NAME = re.compile(
    r"(?i)[,;:?!]|\b(and|or|then|but|not|if|when|unless|until|because|kidding|tomorrow|tonight"
    r"|on|off|(at|in|for) \d+)\b"
)


class _Shape:
    """What a sentence opens with, and what stands between the device and the text."""

    def __init__(self, key: str, opening: str, between: str) -> None:
        self.key = key
        self.opening = re.compile(opening, re.IGNORECASE)
        self.between = re.compile(between, re.IGNORECASE)


_SURE = (
    _Shape("name", "rename ", " (?:to|as) "),
    _Shape("name", "(?:change|set) the name of ", " to "),
    _Shape("name", "change ", "['’]s name to "),
    _Shape("name", "(?:let['’]?s )?(?:call|name|rename) ", f" {_NAME_OPENS}"),
    _Shape("name", "", " (?:should be|is now) (?:called|named) "),
    _Shape("room", "move ", f" (?:to|into) {_NEW_ROOM}"),
    _Shape("room", "", " belongs in "),
)
_UNSURE = (
    _Shape("name", "(?:let['’]?s )?(?:call|name|rename) ", " "),
    _Shape("name", "", " is (?:called|named) "),
    _Shape("name", "", f" is (?:really |actually )?{_NAME_OPENS}(?P<is_a_thing>)"),
    _Shape("room", "(?:move|(?:i|we)(?:['’]ve| have)? moved) ", f" (?:to|into) {_NEW_ROOM}"),
    _Shape("room", "", " is now in "),
)


def edits(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    return _frames(FrameKind.EDIT_DEVICE, _SURE, sentence)


def possible_edits(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    return _frames(FrameKind.PERHAPS_EDIT_DEVICE, _UNSURE, sentence)


def _frames(kind: FrameKind, shapes: Sequence[_Shape], sentence: Sentence) -> Iterator[Frame]:
    """Of several cuts, the one with most words for the device comes first."""
    if len(sentence.original) > _LONGEST:
        return
    said = _ENDING.sub("", without_its_opening(sentence))
    for shape in shapes:
        if not (opening := shape.opening.match(said)):
            continue
        for cut in reversed(list(shape.between.finditer(said, opening.end()))):
            device, text = said[opening.end() : cut.start()], said[cut.end() :]
            if text and (_is_quoted(text) or not _NO_NAME.search(text)):
                slots = {
                    "device": words_of(device),
                    "text": re.sub("(?i)^(the|my|our) ", "", text).strip(QUOTES),
                    "new": bool(cut.groupdict().get("new")),
                    "is_a_thing": "is_a_thing" in cut.groupdict() and not _is_quoted(text),
                }
                yield Frame(kind, slots, (shape.key,))


def _is_quoted(text: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(the )?{_QUOTE}[^\"“”]+{_QUOTE}", text))
