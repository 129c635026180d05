"""An outside tool, what came of calling it, and how either is shown."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from dobby.house.voice_and_tools import Level, Server
from dobby.values.failures import Failure
from dobby.values.text import scrub

LONGEST_RESULT = 3500


class Unreached(Failure):
    """The call was never sent."""


class Unanswered(Failure):
    """It may have been carried out."""


@dataclass(frozen=True)
class Definition:
    """As the server gives it."""

    description: str
    schema: dict[str, Any]

    @property
    def digest(self) -> str:
        return digest_of([self.description, self.schema])


@dataclass(frozen=True)
class Tool:
    key: str  # Its server's.
    server: Server
    name: str
    definition: Definition

    @property
    def level(self) -> Level:
        return self.server.levels[self.name]

    @property
    def fingerprint(self) -> str:
        """It changes with anything that would change what a call means."""
        return digest_of([self.server.whereabouts, self.level, self.definition.digest])


@dataclass(frozen=True)
class Call:
    key: str
    tool: str
    arguments: dict[str, Any]
    fingerprint: Annotated[str, Field(alias="seal")]  # As it is stored.


@dataclass(frozen=True)
class Result:
    text: str
    failed: bool


def bounded(text: str) -> str:
    left_out = len(text) - LONGEST_RESULT
    return scrub(text, LONGEST_RESULT) + f" … ({left_out:,} more characters)" * (left_out > 0)


def exactly(arguments: Mapping[str, Any]) -> str:
    """With every character that would not show spelled out."""
    text = json.dumps(arguments, ensure_ascii=False)
    return "".join(it if it.isprintable() else json.dumps(it)[1:-1] for it in text)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
