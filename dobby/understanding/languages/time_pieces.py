"""Finding the words that say when, wherever they stand, and putting them in English."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dobby.understanding.languages.language import Language, Rules
from dobby.understanding.languages.passage import Passage, Token
from dobby.understanding.languages.patterns import filled
from dobby.understanding.languages.time_slots import AS_WRITTEN
from dobby.understanding.resolve.periods import Calendar

_A_PART_OF_THE_DAY = re.compile(r"morning|afternoon|evening|night\b(?<!midnight)")
_A_DAY = re.compile(rf"(day|days|tomorrow|weekends|{_A_PART_OF_THE_DAY.pattern})$|^on ")
_WRITTEN = re.compile(rf"(\d+)(:\d\d) {AS_WRITTEN}\b")
_MIDDAY = "around midday"  # Noon by itself, and the afternoon beside a clock time.
_SOON = 6  # Hours.
_REPEATS = ("every", "weekdays", "weekends")


class Piece(NamedTuple):
    """Some words that say part of a time, such as the day."""

    english: str
    tokens: tuple[Token, ...]


def pieces_in(passage: Passage, language: Language, further: Rules) -> list[Piece]:
    pieces, at, rules = list[Piece](), 0, (*language.times, *further)
    while at < len(passage.tokens):
        last = pieces[-1] if pieces and pieces[-1].tokens[-1] == passage.tokens[at - 1] else None
        offset = passage.offsets[at]
        fits = [(found, gloss) for it, gloss in rules if (found := it.match(passage.text, offset))]
        if last and _A_DAY.search(last.english):  # There a clock time needs no "at".
            bare = language.clock.match(passage.text, offset)
            fits = [(bare, "at {clock}"), *fits] if bare and not bare[0].strip().isdigit() else fits
        if not fits:
            at += 1
            continue
        found, gloss = max(fits, key=lambda it: it[0].end())
        words = range(at, at + found[0].count(" "))
        english = gloss.format_map(slots_in_english(found, passage, language))
        pieces.append(Piece(english, passage.part(words).tokens))
        at = words.stop
    return pieces


def slots_in_english(found: re.Match[str], passage: Passage, language: Language) -> dict[str, str]:
    return {
        slot: language.slots.in_english(slot, passage.part(words).text)
        for slot, words in filled(found).items()
    }


def without(passage: Passage, pieces: Iterable[Piece]) -> Passage:
    return passage.without(token for piece in pieces for token in piece.tokens)


def in_english(pieces: Sequence[Piece], calendar: Calendar) -> str:
    """All of them as one time, which `english.time_phrases` reads."""
    phrases = sorted(
        (it.english for it in pieces),
        key=lambda it: (not it.startswith(_REPEATS), not it.startswith("except")),
    )
    text = " ".join(phrases)
    text = text.replace(_MIDDAY, "in the afternoon" if ":" in text else "at noon")
    return _WRITTEN.sub(lambda clock: _on_its_clock(clock, calendar), text)


def _on_its_clock(clock: re.Match[str], calendar: Calendar) -> str:
    """ "7 Uhr" is in the morning, unless something suggests the evening. Then it is left open."""
    text, hour, now = clock.string, int(clock[1]), calendar.now.astimezone(calendar.locale.zone)
    is_alone = text == f"at {clock[0]}"
    may_be_the_evening = (
        _A_PART_OF_THE_DAY.search(text)
        or "today" in text
        or "until" in text[: clock.start()]
        or (is_alone and 0 <= hour + 12 - now.hour <= _SOON)
    )
    half = "" if may_be_the_evening else " pm" if hour == 12 else " am"
    return f"{hour}{clock[2]}{half}"
