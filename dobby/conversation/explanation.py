"""Why a sentence was read as it was, for `dobby say --explain`. It is plain English."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from typing import Any

from dobby.conversation.policy import Act, Decision
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import BoundCommand, Guess, Intent, SpeakerContext
from dobby.wording import Message

_MOST_LISTED = 12


class Explanation:
    """What each stage of the pipeline gave. It is only put into words if somebody asks."""

    def __init__(self) -> None:
        self._stages: list[tuple[str, object]] = []

    def read(self, context: SpeakerContext, found: Interpretation) -> None:
        frames = [("frame", frame) for frame in found.frames]
        self._stages += [("context", context), *frames, ("intent", found.intent)]

    def guessed(self, candidates: Sequence[Candidate]) -> None:
        for candidate in candidates:
            self._stages += [("frame", frame) for frame in candidate.meaning.frames]
            self._stages.append(("guess", candidate))

    def asked_the_model(self, intents: Sequence[Intent]) -> None:
        self._stages += [("model", intent) for intent in intents]

    def decided(self, decision: Decision) -> None:
        self._stages.append(("policy", decision))

    def stages(self) -> list[dict[str, str]]:
        shown, previous = [], None
        for stage, result in self._stages:
            if result is None:
                continue
            repeats = isinstance(result, Act) and result.intent is previous
            text = "Act(as above)" if repeats else _described(result)
            shown.append({"stage": stage, "result": text})
            previous = result
        return shown


def _described(value: object) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, Message | str):
        return f"“{value}”"
    if isinstance(value, BoundCommand):
        return f"{value.device}.{value.tool.action.name}({_named(value.arguments.items())})"
    if isinstance(value, Frame):
        return _frame(value)
    if isinstance(value, Candidate):
        return f"{_described(value.meaning.intent)}, {value.confidence:.0%} likely"
    if isinstance(value, Guess):
        return f"Guess({_described([choice.intent for choice in value.choices])})"
    if is_dataclass(value):
        return f"{type(value).__name__}({_named(list(_fields_that_are_set(value)))})"
    if isinstance(value, Mapping):
        return f"({_named(value.items())})"
    if isinstance(value, tuple | list | frozenset):
        listed = [_described(each) for each in value]
        more = [f"{len(listed) - _MOST_LISTED} more"] if len(listed) > _MOST_LISTED else []
        return f"[{', '.join(listed[:_MOST_LISTED] + more)}]"
    return str(value)


def _frame(frame: Frame) -> str:
    """Such as: command light_turn_on(device=“the lamp”), by the grammar."""
    slots = {**frame.slots, "unread": frame.unread} if frame.unread else frame.slots
    spans = _named((name, _span(value)) for name, value in slots.items())
    heading = f"{frame.kind} {'|'.join(dict.fromkeys(frame.means))}".strip()
    return f"{heading}({spans}), by the {frame.source}"


def _span(value: object) -> object:
    """A slot's words as one text."""
    value = getattr(value, "words", value)
    if not isinstance(value, tuple):
        return value
    if all(isinstance(word, str) for word in value):
        return " ".join(value)
    return [_span(piece) for piece in value]


def _named(values: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{name}={_described(value)}" for name, value in values)


def _fields_that_are_set(value: Any) -> Iterator[tuple[str, object]]:
    for field in fields(value):
        given = getattr(value, field.name)
        is_default = given == field.default if field.default is not MISSING else given in ({}, ())
        if field.repr and not (is_default or callable(given)):
            yield field.name, given
