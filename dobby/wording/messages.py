"""The kinds of message, how each is rendered, and how one is stored.

A message's fields are its stored form, so their names belong to the record's format.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter
from typing import Any, Literal, TypeAlias

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from dobby.wording.language import ENGLISH, Language, ListStyle, Skeleton, TimeUnit

CONTEXT_ENDS = "\x04"  # As in gettext, it stands between a template's context and its text.
_SENTENCE_ENDS = re.compile(r"[.?!](\s?[”“»])?$")
_SENTENCE_BREAK = re.compile(r"[.?!](\s?[”“»])?\s[¿¡]?$")


class Message:
    """Something that Dobby says, not yet put into any language. An empty one is false."""

    __slots__ = ()

    def render(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.render(ENGLISH)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _source: type, _handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            from_stored,
            core_schema.any_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(to_stored),
        )


# A string is a name or somebody's own words, and is shown as it is.
Argument: TypeAlias = Message | str | float


@dataclass(frozen=True)
class Verbatim(Message):
    """Words that are not Dobby's: what a person typed, or what a device or a server reported."""

    text: str
    kind: Literal["verbatim"] = "verbatim"

    def render(self, language: Language) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)


@dataclass(frozen=True)
class Identifier(Message):
    """A file's name, an entity's id or the like, which gets no capital at a sentence's start."""

    text: str
    kind: Literal["identifier"] = "identifier"

    def render(self, language: Language) -> str:
        return self.text


@dataclass(frozen=True)
class Template(Message):
    """An entry of the catalogue, with an argument for each `{placeholder}`."""

    text: str
    arguments: Mapping[str, Argument]
    kind: Literal["template"] = "template"

    def render(self, language: Language) -> str:
        return _filled(self.translated(language), self.arguments, language)

    def translated(self, language: Language) -> str:
        context, _, text = self.text.rpartition(CONTEXT_ENDS)
        catalogue = language.catalogue
        return catalogue.pgettext(context, text) if context else catalogue.gettext(text)

    def __hash__(self) -> int:
        return hash(str(self))


@dataclass(frozen=True)
class Plural(Message):
    """An entry of the catalogue whose form depends on `count`."""

    one: str
    several: str
    amount: int
    arguments: Mapping[str, Argument]
    kind: Literal["plural"] = "plural"

    def render(self, language: Language) -> str:
        template = language.catalogue.ngettext(self.one, self.several, self.amount)
        return _filled(template, {"count": self.amount, **self.arguments}, language)

    def __hash__(self) -> int:
        return hash(str(self))


@dataclass(frozen=True)
class Series(Message):
    """Whole messages, one after another."""

    parts: tuple[Message, ...]
    separator: str
    kind: Literal["series"] = "series"

    def render(self, language: Language) -> str:
        return self.separator.join([_rendered(part, language) for part in self.parts])


@dataclass(frozen=True)
class Listing(Message):
    """A list within a sentence: "a, b and c"."""

    items: tuple[Message | str, ...]
    style: ListStyle
    kind: Literal["listing"] = "listing"

    def render(self, language: Language) -> str:
        return language.list_of([_rendered(item, language) for item in self.items], self.style)


@dataclass(frozen=True)
class Capitalised(Message):
    """A phrase that stands alone, as a label or a heading does."""

    phrase: Message | str
    kind: Literal["capitalised"] = "capitalised"

    def render(self, language: Language) -> str:
        return _with_a_capital(_rendered(self.phrase, language))


@dataclass(frozen=True)
class SingleSpaced(Message):
    """A phrase without the gap that an empty argument leaves."""

    phrase: Message
    kind: Literal["single_spaced"] = "single_spaced"

    def render(self, language: Language) -> str:
        return " ".join(self.phrase.render(language).split())


@dataclass(frozen=True)
class Number(Message):
    """A number, with its reader's decimal sign."""

    value: float
    kind: Literal["number"] = "number"

    def render(self, language: Language) -> str:
        return language.number(self.value)


@dataclass(frozen=True)
class Grouped(Message):
    """A whole number, with its reader's sign between the thousands."""

    value: int
    kind: Literal["grouped"] = "grouped"

    def render(self, language: Language) -> str:
        return language.grouped(self.value)


@dataclass(frozen=True)
class Money(Message):
    """An amount in a currency, as its reader writes one: "€1.50" or "1,50 €"."""

    amount: float
    currency: str
    is_exact: bool
    kind: Literal["money"] = "money"

    def render(self, language: Language) -> str:
        return language.money(self.amount, self.currency, is_exact=self.is_exact)


@dataclass(frozen=True)
class LengthOfTime(Message):
    """An amount of one unit: "5 minutes"."""

    amount: float
    unit: TimeUnit
    kind: Literal["length"] = "length"

    def render(self, language: Language) -> str:
        return language.length_of_time(self.amount, self.unit)


@dataclass(frozen=True)
class DateOrTime(Message):
    """Part of a moment on the house's clock, which is given in ISO 8601 without a zone."""

    local: str
    skeleton: Skeleton
    kind: Literal["date"] = "date"

    def render(self, language: Language) -> str:
        return language.date_or_time(self.local, self.skeleton)


_KINDS: Mapping[str, Callable[..., Message]] = {
    shape.kind: shape
    for shape in (
        *(Verbatim, Identifier, Template, Plural, Series, Listing),
        *(Capitalised, SingleSpaced, Number, Grouped, Money, LengthOfTime, DateOrTime),
    )
}


def _rendered(argument: Argument, language: Language) -> str:
    if isinstance(argument, Message):
        return argument.render(language)
    return argument if isinstance(argument, str) else language.number(argument)


def _with_a_capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _filled(template: str, arguments: Mapping[str, Argument], language: Language) -> str:
    pieces = []
    for literal, name, opens_a_sentence in parsed_template(template):
        pieces.append(literal)
        if name:
            text = _rendered(arguments[name], language)
            takes_a_capital = opens_a_sentence and not isinstance(arguments[name], Identifier)
            pieces.append(_with_a_capital(text) if takes_a_capital else text)
    return "".join(pieces)


@lru_cache(maxsize=8192)
def parsed_template(template: str) -> tuple[tuple[str, str | None, bool], ...]:
    """Each stretch of text, the placeholder after it, and whether that opens a sentence.

    One that does gets a capital, since which word comes first is the translator's choice.
    """
    is_a_sentence = bool(_SENTENCE_ENDS.search(template))
    pieces = []
    for place, (literal, name, _, _) in enumerate(Formatter().parse(template)):
        is_first = is_a_sentence and place == 0 and literal in ("", "¿", "¡")
        pieces.append((literal, name, is_first or bool(_SENTENCE_BREAK.search(literal))))
    return tuple(pieces)


def to_stored(message: Message) -> Any:
    """The message as JSON data. Verbatim text is a plain string, as all text once was."""
    return message.text if isinstance(message, Verbatim) else _as_data(message)


def from_stored(stored: Any) -> Message:
    """The message that `to_stored` was given."""
    if isinstance(stored, Message):
        return stored
    if isinstance(stored, str):
        return Verbatim(stored)
    if not isinstance(stored, Mapping) or stored.get("kind") not in _KINDS:
        raise ValueError("it should be text")
    given = {name: _from_data(value) for name, value in stored.items() if name != "arguments"}
    if "arguments" in stored:
        given["arguments"] = {name: _from_data(it) for name, it in stored["arguments"].items()}
    return _KINDS[stored["kind"]](**given)


def _as_data(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, Message):
        return {name: _as_data(each) for name, each in vars(value).items()}
    if isinstance(value, Mapping):
        return {name: _as_data(each) for name, each in value.items()}
    if isinstance(value, float) and not math.isfinite(value):  # JSON has no such number.
        return ENGLISH.number(value)
    return [_as_data(each) for each in value] if isinstance(value, tuple) else value


def _from_data(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(_from_data(each) for each in value)
    return from_stored(value) if isinstance(value, Mapping) else value
