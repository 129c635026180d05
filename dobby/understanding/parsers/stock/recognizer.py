"""Matching a whole text against one language's stock sentences, whatever accents it lacks."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import home_assistant_intents
from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from hassil import Intents, RecognizeResult, recognize_all
from hassil.numbers import get_rbnf_engine

from dobby.understanding.english.words import QUOTES
from dobby.understanding.parsers.stock import additions, caveats
from dobby.understanding.parsers.stock.house_names import HouseNames, Named
from dobby.understanding.parsers.stock.respelling import Respelling
from dobby.understanding.parsers.stock.sharing import parse_and_share
from dobby.understanding.parsers.stock.shortlist import Shortlist
from dobby.values.text import plain_spellings, unaccented

_HERE = "here"  # Stands for the speaker's room, which the resolver knows and the parser does not.
_CALLING_DOBBY = ("dobby", "hey dobby", "hi dobby", "ok dobby", "okay dobby")
_UNUSED_INTENTS = ("HassRespond",)
_AROUND_FREE_TEXT = QUOTES + "„«»,.:;!?¿¡"
_LITERAL_OR_REFERENCE = re.compile(r"<[^>]*>|\{[^}]*\}|[^<{]+")


@dataclass(frozen=True, slots=True)
class Match:
    """One of Home Assistant's intents, as a whole sentence expressed it."""

    intent: str
    slots: Mapping[str, Any]  # A name, an area or a floor is a `Named`. Free text is as typed.
    free_text: Mapping[str, str]  # Those of the slots that take any words.
    response: str  # Which reply Assist would give. It tells "are any" from "are all".
    is_here: bool  # Assist would take it to be about the speaker's room.
    rank: tuple[int, ...]  # The lowest is the likeliest.
    says_here: bool = False  # In place of `is_here`, if it says so in words.
    says_all: bool = False  # In place of `is_here`, if it has a word for "all" and none for "here".

    @property
    def named(self) -> Named | None:
        name = self.slots.get("name")
        return name if isinstance(name, Named) else None


class Recognizer:
    """One language's sentences."""

    def __init__(self, language: str) -> None:
        data = home_assistant_intents.get_intents(language)
        if data is None:
            raise LookupError(f"Home Assistant has no sentences in {language}")
        self.language, self.locale = language, _locale_of(language)
        self._has_a_decimal_comma = get_decimal_symbol(self.locale) == ","
        fillers = additions.add_to(data, language)
        self._fillers = (*_CALLING_DOBBY, *map(unaccented, fillers))
        self._umlauts = _umlauts_in(data)
        self._numbers = _accented_numbers(language)
        self._an_umlaut = _any_of(self._umlauts)
        self._a_number = re.compile(rf"(?<![\w-])(?:{_any_of(self._numbers).pattern})(?![\w-])")
        self._intents = Intents.from_dict(_without_accents(data))
        self.skip_words = tuple(self._intents.skip_words)
        self._shortlist = Shortlist(self._intents)
        self._last: tuple[str, HouseNames, list[Match]] | None = None

    def matches(self, text: str, names: HouseNames) -> list[Match]:
        """Every way to read all of the text, the likeliest first."""
        last = self._last  # Two readers may ask about the sentence in hand.
        if last is None or last[:2] != (text, names):
            last = self._last = (text, names, self._matches(text, names))
        return last[2]

    def _matches(self, text: str, names: HouseNames) -> list[Match]:
        typed = Respelling.of(text).unquoted()
        typed = typed.ungrouped(has_a_decimal_comma=self._has_a_decimal_comma)
        plain = typed.replacing(self._an_umlaut, self._umlauts.__getitem__)
        in_digits = plain.replacing(self._a_number, self._numbers.__getitem__)
        found: list[Match] = []
        for spelling in dict.fromkeys((typed, plain, in_digits)):
            lists = names.found_in(spelling.text)
            results = recognize_all(
                spelling.text,
                self._shortlist.for_text(spelling.text, lists),
                slot_lists=dict(lists),
                skip_words=self._fillers,
                intent_context={"area": _HERE},
            )
            for match in (_match(result, spelling) for result in results):
                if match not in found:
                    found.append(match)
        says_all, says_here = caveats.says_all_and_here(text, self.locale)
        if says_all or says_here:
            found = [
                replace(it, is_here=False, says_here=says_here, says_all=not says_here)
                if it.is_here
                else it
                for it in found
            ]
        return sorted(found, key=lambda match: (match.rank, match.intent))

    def parse_every_template(self) -> None:
        parse_and_share(self._intents)


@lru_cache(maxsize=8)  # Somebody who tries every language in the menu must not fill the memory.
def recognizer_for(language: str) -> Recognizer:
    return Recognizer(language)


def _match(result: RecognizeResult, spelling: Respelling) -> Match:
    free_text = {
        it.name: spelling.as_typed(*it.text_span).strip(_AROUND_FREE_TEXT)
        for it in result.entities_list
        if it.is_wildcard and it.text_span
    }
    slots = {it.name: it.value for it in result.entities_list} | free_text
    if is_here := slots.get("area") == _HERE:
        del slots["area"]
    name = slots.get("name")
    named = name if isinstance(name, Named) else Named(())
    rank = (
        len(free_text),
        named.is_borrowed,
        -len("".join(named.words)),
        -result.text_chunks_matched,
        sum(map(len, free_text.values())),
    )
    return Match(result.intent.name, slots, free_text, result.response or "", is_here, rank)


def _locale_of(language: str) -> Locale:
    with suppress(UnknownLocaleError):
        return Locale.parse(language, sep="-")
    return Locale("en")


def _without_accents(data: dict[str, Any]) -> dict[str, Any]:
    """Respell a language's data in place."""
    for name in _UNUSED_INTENTS:
        data["intents"].pop(name, None)
    for intent in data["intents"].values():
        for block in intent["data"]:
            block["sentences"] = [_plain(it) for it in block["sentences"]]
    data["expansion_rules"] = {name: _plain(it) for name, it in data["expansion_rules"].items()}
    data["skip_words"] = [unaccented(it) for it in data.get("skip_words", ())]
    for listed in data["lists"].values():
        if "values" in listed:
            values = (
                {"in": it, "out": it} if isinstance(it, str) else it for it in listed["values"]
            )
            listed["values"] = [it | {"in": _plain(it["in"])} for it in values]
    return data


def _plain(template: str) -> str:
    """With the names of its rules and lists left as they are."""
    parts = _LITERAL_OR_REFERENCE.findall(template)
    return "".join(part if part[0] in "<{" else unaccented(part) for part in parts)


def _umlauts_in(data: Mapping[str, Any]) -> dict[str, str]:
    """From "oeffne" to "offne", for each word of the sentences that can be typed both ways."""
    parts = (data["intents"], data["expansion_rules"], data["lists"], data.get("skip_words"))
    words = {it for it in re.findall(r"\w{3,}", str(parts)) if not it.isascii()}
    return {way: unaccented(it) for it in words for way in plain_spellings(it) - {unaccented(it)}}


def _accented_numbers(language: str) -> dict[str, str]:
    """From "funf" to "5". hassil knows such a number only with its accent."""
    try:
        engine = get_rbnf_engine(language)
        spelled = {engine.format_number(number).text: str(number) for number in range(101)}
    except ValueError:
        return {}
    return {
        way: digits
        for words, digits in spelled.items()
        if unaccented(words) != words
        for way in plain_spellings(words.replace("\u00ad", ""))
    }


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(words, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
