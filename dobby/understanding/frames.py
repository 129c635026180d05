"""Frames: what a parser makes of a sentence, before anything in it is bound to the house."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from dobby.understanding.english.words import Sentence


class Source(StrEnum):
    """The kind of parser that read a sentence. The policy trusts each differently."""

    GRAMMAR = "grammar"
    MODEL = "model"
    AGENT = "agent"  # An outside one, through MCP.


class FrameKind(StrEnum):
    """What a sentence of some shape asks for."""

    SIMPLE = "simple"
    REMEMBER = "remember"
    REMIND = "remind"
    FORGET = "forget"
    DROP_FACT = "drop a fact"
    REVIEW = "review"
    START_BRIEF = "start a brief"
    STOP_BRIEF = "stop a brief"


@dataclass(frozen=True)
class Frame:
    """One candidate reading. Its slots are stretches of the sentence."""

    kind: FrameKind
    slots: Mapping[str, str] = field(default_factory=dict)
    source: Source = Source.GRAMMAR
    unread: tuple[str, ...] = ()  # Words that it does not account for.


class Parser(Protocol):
    """Gives a sentence's candidate frames, the likeliest first. It knows nothing of the house."""

    def __call__(self, sentence: Sentence, typed: str) -> Iterable[Frame]: ...
