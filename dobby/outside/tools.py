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
    """The call was sent and got no answer, so it may have been carried out."""


@dataclass(frozen=True)
class Definition:
    """A tool's description and argument schema, as its server gives them."""

    description: str
    schema: dict[str, Any]

    @property
    def digest(self) -> str:
        return digest_of([self.description, self.schema])


@dataclass(frozen=True)
class Tool:
    """A tool that the house file allows, with its server."""

    key: str  # The server's id.
    server: Server
    name: str
    definition: Definition

    @property
    def level(self) -> Level:
        return self.server.levels[self.name]

    @property
    def fingerprint(self) -> str:
        """A digest of everything that decides what a call to this tool means."""
        return digest_of([self.server.whereabouts, self.level, self.definition.digest])


@dataclass(frozen=True)
class Call:
    """A request to run one tool, tied to the tool as it was when the request was made."""

    key: str
    tool: str
    arguments: dict[str, Any]
    fingerprint: Annotated[str, Field(alias="seal")]  # As it is stored.


@dataclass(frozen=True)
class Result:
    """What a tool answered, cut to a length that a model can be sent."""

    text: str
    failed: bool


def bounded(text: str) -> str:
    left_out = len(text) - LONGEST_RESULT
    kept = scrub(text, LONGEST_RESULT)
    return f"{kept} … ({left_out:,} more characters)" if left_out > 0 else kept


def exactly(arguments: Mapping[str, Any]) -> str:
    """The arguments as JSON, with every invisible character escaped."""
    text = json.dumps(arguments, ensure_ascii=False)
    return "".join(it if it.isprintable() else json.dumps(it)[1:-1] for it in text)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
