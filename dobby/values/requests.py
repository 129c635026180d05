"""A request, in the one shape that every channel gives it, and the ways it can end."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any
from uuid import UUID, uuid4, uuid5

from dobby.values.decisions import Instruction

FRESH_FOR = timedelta(seconds=10)
"""A command not sent within this time is never sent: whoever asked has moved on."""

_KEYS = UUID("0d0bb1e5-7a11-4c0d-9e55-6b1d0f5eed00")


class Channel(StrEnum):
    """The way by which a request came."""

    CARD = "card"
    API = "api"
    PHRASES = "phrases"
    MODEL = "model"
    SCHEDULE = "schedule"
    PROPOSAL = "proposal"
    MCP = "mcp"


class Outcome(StrEnum):
    """How a command ended."""

    REFUSED = "refused"
    CONFIRMED = "confirmed"
    HELD = "held"
    NOT_KNOWN = "not_known"
    SUPERSEDED = "superseded"
    UNVERIFIABLE = "unverifiable"


@dataclass(frozen=True, slots=True)
class Asker:
    """Whoever makes a request: a person, a shared screen or an agent."""

    person: str  # Whose rights apply.
    speaker: str  # Who is named in the thread.
    agent: bool = False
    read_only: bool = False
    named: str | None = None  # Who says that they are at a shared screen. Their limits apply too.
    satellite: str | None = None  # The entity that heard a voice, if Home Assistant named one.
    language: str | None = None  # The code of a voice's pipeline. A person's is in the house file.

    @property
    def people(self) -> tuple[str, ...]:
        return (self.person, self.named) if self.named else (self.person,)

    def identify(self, kind: str, key: str | None) -> UUID:
        """An id for what they send. One idempotency key gives one id, so a repeat shows."""
        return uuid5(_KEYS, f"{self.person}/{kind}/{key}") if key else uuid4()


@dataclass(frozen=True, slots=True)
class Command:
    """One action for one device, before anybody has checked it."""

    device: str
    action: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Cause:
    """What led to a request, such as a message or a schedule."""

    kind: str  # Such as "message".
    id: UUID


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """A command, with who asked for it, how and when."""

    id: UUID
    at: datetime
    deadline: datetime
    asker: Asker
    channel: Channel
    as_words: bool
    cause: Cause | None
    batch: UUID
    device: str
    action: str
    arguments: Mapping[str, Any]
    limits: Mapping[str, Any] = field(default_factory=dict)  # The asker's own, from the checkpoint.
    # What its batch has already had accepted for this device, by command.
    earlier: Mapping[UUID, Instruction] = field(default_factory=dict)
    is_one_of_several: bool = False  # Its batch asks the same of another device.
