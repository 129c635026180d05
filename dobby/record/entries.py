"""What can be written to the record, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, TypeAlias
from uuid import UUID, uuid4

from dobby.values.audience import EVERYONE, Audience
from dobby.values.decisions import Instruction
from dobby.values.reports import State, Value
from dobby.values.requests import Outcome, Request
from dobby.values.units import Scale
from dobby.wording import Message


@dataclass(frozen=True, slots=True)
class Acceptance:
    """A device's rules have cleared a command, which is about to be sent."""

    command: UUID
    at: datetime
    instruction: Instruction
    entity: str
    before: State
    scale: Scale


class ChangeSource(StrEnum):
    """Who or what brought an observed change about."""

    DOBBY = "dobby"
    OUTSIDE = "outside"
    FOUND = "found"  # First sight after a gap: nobody saw when it changed.


@dataclass(frozen=True, slots=True, kw_only=True)
class Observation:
    """One field's value, as a device reported it."""

    device: str
    field: str
    at: datetime
    value: Value | None
    unit: str = ""
    cause: ChangeSource = ChangeSource.OUTSIDE
    command: UUID | None = None
    origin: str | None = None
    assumed: bool = False
    can_wait: bool = False  # For up to a minute, to share a commit with others.


@dataclass(frozen=True, slots=True)
class Gap:
    """A time when a device or the house went unobserved. Its end is written under its id."""

    device: str | None
    started: datetime
    reason: str
    ended: datetime | None = None
    id: UUID = field(default_factory=uuid4)


@dataclass(frozen=True, slots=True)
class Ending:
    """A command's outcome, and the reason for it."""

    command: UUID
    outcome: Outcome
    at: datetime
    reason: Message
    rule: str | None = None
    observed_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Clearing:
    """An outcome has left its card: dismissed by `person`, or overtaken."""

    command: UUID
    outcome: Outcome
    at: datetime
    person: str | None = None


class LineKind(StrEnum):
    """What a line of the thread is."""

    MESSAGE = "message"
    REPLY = "reply"
    TAP = "tap"
    OUTCOME = "outcome"
    NOTICE = "notice"
    FIRING = "firing"
    BREACH = "breach"
    REVIEW = "review"
    REPORT = "report"
    BRIEF = "brief"


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One line of the thread."""

    at: datetime
    kind: LineKind
    text: Message
    author: str | None = None  # The person it comes from, or is an answer to.
    speaker: str = "Dobby"
    audience: Audience = EVERYONE
    devices: tuple[str, ...] = ()
    commands: tuple[UUID, ...] = ()
    detail: Mapping[str, Any] = field(default_factory=dict)
    key: UUID = field(default_factory=uuid4)
    id: int = 0  # Given by the record.


@dataclass(frozen=True, slots=True)
class Pin:
    """A named value that outlasts a restart."""

    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Stamp:
    """All that this run had seen by this time is written. After a crash, a gap starts here."""

    run: UUID
    at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Spending:
    """The tokens and time that one run of the AI took."""

    id: UUID
    at: datetime
    person: str
    model: str
    preset: str
    steps: int
    prompt_tokens: int
    completion_tokens: int
    seconds: float
    failure: str | None
    named: str | None = None  # At a shared screen.


@dataclass(frozen=True, slots=True)
class Answer:
    """A person's answer to a proposal. It is committed with what comes of it."""

    proposal: Mapping[str, Any]
    answer: str
    answerer: str
    answered: datetime


@dataclass(frozen=True, slots=True)
class StoredDocument:
    """An item as it now stands. Of two writes, the higher version wins in either order."""

    table: str
    id: UUID
    version: int
    live: bool
    body: object


@dataclass(frozen=True, slots=True)
class Happening:
    """One event in the history of a schedule or a watch."""

    item: UUID
    at: datetime
    what: str
    text: Message
    devices: tuple[str, ...]  # Those that it is about, which decides who may read it.
    due: datetime | None = None
    commands: tuple[UUID, ...] = ()
    key: UUID = field(default_factory=uuid4)


Entry: TypeAlias = (
    Request
    | Acceptance
    | Observation
    | Gap
    | Ending
    | Clearing
    | Line
    | Pin
    | Stamp
    | Spending
    | Answer
    | StoredDocument
    | Happening
)
