"""What a sentence can turn out to mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from dobby.talk.tools.catalogue import Tool


@dataclass(frozen=True)
class Command:
    device: str
    tool: Tool
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Look:
    device: str
    field: str | None = None
    claim: str | None = None  # The word to say yes or no to.


@dataclass(frozen=True)
class Question:
    looks: tuple[Look, ...]


@dataclass(frozen=True)
class Which:
    """Nothing happens until the speaker has chosen. With one option, they only have to agree."""

    options: tuple[Command | Look, ...]


@dataclass(frozen=True)
class Declined:
    """Understood, and not something that Dobby does. No model is asked for a second opinion."""

    answer: str


@dataclass(frozen=True)
class Help:
    pass


@dataclass(frozen=True)
class NotUnderstood:
    strange: tuple[str, ...] = ()  # Words that neither the grammar nor the house has.
    too_long: bool = False


Meaning: TypeAlias = Command | Question | Which | Declined | Help | NotUnderstood
