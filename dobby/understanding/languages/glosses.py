"""Putting an answer, or a sentence about timers, alarms or reminders, in English for the grammar.

So what "stop" or "the first" comes to is decided in one place, whatever language it was said in.
"""

import re
from collections.abc import Iterator
from itertools import product

from dobby.understanding.english.words import words_of
from dobby.understanding.intents import Guess, SetKitchenTimers, SpeakerContext, WhichDevice
from dobby.understanding.languages import time_pieces
from dobby.understanding.languages.language import Language, Said
from dobby.understanding.languages.passage import Passage
from dobby.understanding.languages.patterns import filled, has
from dobby.understanding.languages.phrasing import POSITIONS
from dobby.understanding.resolve.periods import Calendar
from dobby.values.text import plain_spellings

_SHORTEST_STEM, _LONGEST_ENDING = 3, 3
_CHOICES = frozenset({*POSITIONS, "the last one", "the other one", "i meant {when}"})


def glosses_of(
    said: Said, language: Language, calendar: Calendar, context: SpeakerContext
) -> Iterator[str]:
    """Each English sentence that all of it could be, the likeliest first."""
    rules = (*language.answers, *language.sayings) if context.asked else language.sayings
    pieces = time_pieces.pieces_in(said.plain, language, language.alarm_times)
    untimed = time_pieces.without(said.plain, pieces)
    when = time_pieces.in_english(pieces, calendar)
    times = {"when": when, "for_when": re.sub(r"\bat (?=\d)", "for ", when)}
    if context.asked:
        yield from _bare_answers(said.plain, "" if untimed.tokens else when, language, context)
    for pattern, gloss in rules:
        if said.denies and gloss in _CHOICES:
            continue
        for passage in (untimed,) if "when}" in gloss else (said.plain, said.whole):
            found = pattern.fullmatch(passage.text)
            if found and (slots := _slots(found, passage, language, context)) is not None:
                english = gloss.format_map({"name": "", "which": "", **times, **slots}).strip()
                yield english + "?" * said.only_asks
                break


def name_in(said: Said, language: Language, context: SpeakerContext) -> str:
    """Its words, as an answer to "which one?". The last is kept, since "an" also means "on"."""
    if said.denies:
        return ""
    passage = said.plain.without_any(language.i_mean)
    leading = passage.part(range(len(passage.tokens) - 1)).without_any(language.small_word)
    tokens = (*leading.tokens, *passage.tokens[-1:])
    words = " ".join(_as_known(passage.typed[it.starts : it.ends], context) for it in tokens)
    return words + "?" * said.only_asks


def _bare_answers(
    passage: Passage, when: str, language: Language, context: SpeakerContext
) -> Iterator[str]:
    """A number or a time by itself. "2 h" is a length only if a length was asked for."""
    asked = context.asked
    if isinstance(asked, WhichDevice | Guess):
        return
    wanted = asked.wanted if isinstance(asked, SetKitchenTimers) else ()
    if language.number.fullmatch(passage.text):
        yield language.slots.in_english("number", passage.text)
    elif language.length.fullmatch(passage.text) and any(not it.is_an_alarm for it in wanted):
        yield language.slots.in_english("length", passage.text)
    elif when:
        yield when.removeprefix("for ")


def _slots(
    found: re.Match[str], passage: Passage, language: Language, context: SpeakerContext
) -> dict[str, str] | None:
    """A new name is `{name}`, as typed. `{which}` is the same words, for something that exists."""
    slots = time_pieces.slots_in_english(found, passage, language)
    spans = filled(found)
    if stem := spans.get("stem"):
        start, end = passage.tokens[stem.start : stem.stop + 1]
        if passage.typed[start.ends : end.starts] not in ("", "-"):
            return None
    if words := spans.get("name") or stem or spans.get("text"):
        name = passage.part(words)
        telling = name.without_any(language.small_word)
        if has(language.vague_time, name.text) or has(language.negation, name.text):
            return None
        if not telling.tokens:
            return None
        first = name.tokens.index(telling.tokens[0])
        slots["name"] = name.part(range(first, len(name.tokens))).as_typed()
        slots["which"] = " ".join(
            _as_known(passage.typed[it.starts : it.ends], context) for it in telling.tokens
        )
    return slots


def _as_known(word: str, context: SpeakerContext) -> str:
    """As a timer or a reminder spells it: the "Nudel" of "Nudeltimer" may be one for "Nudeln"."""
    texts = (*(it.name for it in context.timers), *(it.text for it in context.reminders))
    known = [it for text in texts for it in words_of(text)]
    if word.casefold() in known:
        return word
    return next((it for it in known if _are_alike(it, word)), word)


def _are_alike(one: str, other: str) -> bool:
    ways = product(plain_spellings(one), plain_spellings(other))
    return any(
        len(stem) >= _SHORTEST_STEM
        and word.startswith(stem)
        and len(word) - len(stem) <= _LONGEST_ENDING
        for stem, word in (sorted(it, key=len) for it in ways)
    )
