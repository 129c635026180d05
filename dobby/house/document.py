"""YAML as plain text values, with the line of every key.

YAML's own typing would turn the name `No` into false and `22:30` into 1350, and would let a
repeated key win silently. So this builds from the parser's events, and pydantic does the typing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import yaml

from dobby.house.scalars import as_key
from dobby.wording import NOTHING, Message, say, sentences

Place: TypeAlias = tuple[str | int, ...]

_DEEPEST = 16
# Left empty by accident, these would quietly allow everything.
_LIMITS = (
    "range",
    "max_volume",
    "hands_only",
    "for_adults",
    "visible_to",
    "limits",
    "rooms",
    "until",
)
_SECTIONS_WITH_IDS = ("people", "floors", "rooms", "devices", "groups", "scenes", "outside")
# Version 0.1.0 let a stray word pass in every other section, and its files must still open.
_REFUSING_STRAY_WORDS = ("energy", "announcements", "encoder")
_ODD_SPACE = re.compile(rb" *([\w ]+:)?\xc2\xa0")
_NOTHING = ("", "~", "null")


@dataclass(frozen=True)
class Mistake(Exception):
    """One thing that is wrong in a house file, and where it is."""

    line: int
    place: Place
    why: Message  # A clause, with no full stop.
    hint: Message = NOTHING  # A whole sentence to follow it.
    is_missing: bool = False  # A key that is needed was left out.

    @property
    def sentence(self) -> Message:
        """What is wrong and how to hint it, without saying where."""
        return sentences(say("{clause}.", clause=self.why), self.hint)


class Document:
    """A parsed YAML file: its values in `data`, and the line of each key in `lines`."""

    def __init__(self, raw: bytes) -> None:
        self.lines: dict[Place, int] = {}
        self.data: Any = None
        self.stray_words: list[Mistake] = []  # They are left out of `data`.
        self._raw = raw
        self._anchors: dict[str, Any] = {}
        self._events: Iterator[yaml.Event] = yaml.parse(raw, yaml.CSafeLoader)
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    self._take_root(event)
        except yaml.MarkedYAMLError as error:
            raise _syntax_mistake(error, raw) from None
        except yaml.reader.ReaderError as error:
            line = raw.count(b"\n", 0, error.position) + 1
            why = say(
                "this is not plain text ({error}). Save the file as UTF-8", error=error.reason
            )
            raise Mistake(line, (), why) from None

    def line_of(self, place: Place) -> int:
        if place[:3] not in self.lines and (*place[:2], *place[3:4]) in self.lines:
            place = (*place[:2], *place[3:])  # A scene or a group written as just its list.
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)

    def _take_root(self, event: yaml.NodeEvent) -> None:
        value = self._value(event, ())
        if value is not None and self.data is not None:
            raise Mistake(
                _line(event), (), say("a second document starts here. Remove the --- above")
            )
        self.data = self.data if value is None else value

    def _value(self, event: yaml.Event, place: Place) -> Any:
        if len(place) > _DEEPEST:
            raise Mistake(_line(event), place[:3], say("this is nested too deeply"))
        if tag := getattr(event, "tag", None):
            why = say(
                "Dobby does not read tags such as {tag}. Write the value itself, in quotes", tag=tag
            )
            raise Mistake(_line(event), place, why)
        value: Any
        match event:
            case yaml.AliasEvent(anchor=anchor):
                if anchor not in self._anchors:
                    raise Mistake(
                        _line(event),
                        place,
                        say("nothing above is marked &{anchor}", anchor=str(anchor)),
                    )
                return self._anchors[anchor]
            case yaml.ScalarEvent():
                value = _scalar(event)
            case yaml.SequenceStartEvent():
                value = self._list(place)
            case _:
                value = self._mapping(place)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = value
        return value

    def _list(self, place: Place) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            self.lines[*place, len(items)] = _line(event)
            items.append(self._value(event, (*place, len(items))))
        return items

    def _mapping(self, place: Place) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        holds_entries = len(place) == 1 and place[0] in _SECTIONS_WITH_IDS
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise Mistake(_line(event), place, say("a key must be a plain word"))
            key = as_key(event.value)
            here = (*place, key)
            if key in entries:
                why = say(
                    "this key is repeated; it is also on line {line}. Keep one",
                    line=self.lines[here],
                )
                raise Mistake(_line(event), here, why)
            self.lines[here] = _line(event)
            entries[key] = self._value(content := next(self._events), here)
            is_limit = (len(place) > 1 or place == ("voice",)) and (
                key in _LIMITS or place[-1] == "limits"
            )
            if is_limit and isinstance(content, yaml.ScalarEvent) and not content.value:
                raise Mistake(
                    _line(event), here, say("this has no value. Give one, or remove the key")
                )
            if entries[key] is None and not holds_entries and self._lacks_a_colon(event):
                self._note_a_stray_word(event, place)
        inherited = entries.pop("<<") if isinstance(entries.get("<<"), dict) else {}
        # An empty key is as good as left out, unless it is an entry's id.
        return {
            key: {} if value is None else value
            for key, value in {**inherited, **entries}.items()
            if value is not None or holds_entries
        }

    def _note_a_stray_word(self, word: yaml.ScalarEvent, place: Place) -> None:
        why = say(
            "“{word}” stands alone. Between braces a comma ends a value, so write a list in"
            " square brackets, a decimal with a point, and other text in quotes",
            word=word.value[:60],
        )
        if place and place[0] in _REFUSING_STRAY_WORDS:
            raise Mistake(_line(word), place, why)
        self.stray_words.append(Mistake(_line(word), place, why))

    @cached_property
    def _before_colons(self) -> set[int]:
        """Where each key with a colon ends. Only the tokens tell `{a: }` from `{a}`."""
        tokens = pairwise(yaml.scan(self._raw, yaml.CSafeLoader))
        return {key.end_mark.index for key, after in tokens if isinstance(after, yaml.ValueToken)}

    def _lacks_a_colon(self, key: yaml.Event) -> bool:
        """Whether YAML made a key of a stray word, as of the `28` in `{price: 0,28}`."""
        return key.end_mark is not None and key.end_mark.index not in self._before_colons


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _scalar(event: yaml.ScalarEvent) -> str | None:
    text = event.value.strip()
    if event.style:
        return text
    if text[:1] + text[-1:] in ("“”", "‘’"):  # Word processors curl the quotes.
        return text[1:-1]
    return None if text in _NOTHING else text


def _syntax_mistake(error: yaml.MarkedYAMLError, raw: bytes) -> Mistake:
    line = error.problem_mark.line if error.problem_mark else 0
    text = b"".join(raw.splitlines()[line : line + 1])
    context, problem = error.context or "", error.problem or ""
    if "tab" in problem or b"\t" in text[: len(text) - len(text.lstrip())]:
        hint = say("Indent with spaces, not tabs.")
    elif odd := [n for n, it in enumerate(raw.splitlines()[: line + 1]) if _ODD_SPACE.match(it)]:
        line, hint = (
            odd[0],
            say("This line has a no-break space, as pasted from a page. Retype its spaces."),
        )
    elif text.startswith(b"```"):
        hint = say("Remove the ``` lines that came with the pasted text.")
    elif error.context_mark and ("flow" in context or "quoted" in context):
        line, hint = error.context_mark.line, say("Close the bracket or quote that opens here.")
    elif error.context_mark and "simple key" in context:
        line, hint = error.context_mark.line, say("Put a colon and a space after the key.")
    elif "mapping values" in problem:
        hint = say(
            "Check the indent and the colon on the line above, or quote text that holds a colon."
        )
    else:
        hint = say("Check that the line is indented like its neighbours.")
    return Mistake(line + 1, (), say("this is not valid YAML ({error})", error=problem), hint)
