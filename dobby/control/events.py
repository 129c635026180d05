"""What a device's actor can be told, and what it asks to have done."""

from dataclasses import dataclass
from typing import TypeAlias
from uuid import UUID

from dobby.house.device import Device
from dobby.record.entries import Acceptance, Entry
from dobby.values.decisions import Call, Instruction, Refusal
from dobby.values.reports import Report, Unknown
from dobby.values.requests import Request
from dobby.values.units import Scale
from dobby.wording import Message


@dataclass(frozen=True, slots=True)
class Scales:
    """The house's temperature scale, and the one that Home Assistant takes calls in."""

    house: Scale
    calls: Scale


@dataclass(frozen=True, slots=True)
class Heard:
    """A report from one of the device's entities, or why there is none."""

    report: Report | Unknown
    role: str | None = None  # Of the entity, unless it is the device's main one.
    stale: bool = False  # Told again to a new actor, and older than a call that has gone out.


@dataclass(frozen=True, slots=True)
class Unbound:
    """The device has left the house file, or is about to stand for another entity."""


@dataclass(frozen=True, slots=True)
class Decide:
    """A request, for the actor to accept or refuse."""

    request: Request


@dataclass(frozen=True, slots=True)
class Cleared:
    """The acceptance is on disk, so the call may go."""

    request: Request
    instruction: Instruction
    # The actor has been told nothing since it decided, so the call did not wait for a second look.
    is_being_sent: bool = False


@dataclass(frozen=True, slots=True)
class Sent:
    """A call has gone to Home Assistant."""

    command: UUID
    is_last: bool = True  # Otherwise it was the call of its prerequisite.


@dataclass(frozen=True, slots=True)
class NotSent:
    """An accepted command was given up before its call went."""

    command: UUID
    why: Message


@dataclass(frozen=True, slots=True)
class Answered:
    """Home Assistant's answer to a call."""

    command: UUID
    error: str | None
    may_have_worked: bool = False  # The error says only that the device did not answer in time.


@dataclass(frozen=True, slots=True)
class Dismissed:
    """Someone has taken a HELD or NOT KNOWN off the card."""

    person: str


@dataclass(frozen=True, slots=True)
class Relabelled:
    """The device has another name or room, and is otherwise as it was."""

    device: Device


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed."""


Event: TypeAlias = (
    Scales
    | Heard
    | Unbound
    | Decide
    | Cleared
    | Sent
    | NotSent
    | Answered
    | Dismissed
    | Relabelled
    | Tick
)


@dataclass(frozen=True, slots=True)
class Decided:
    """The actor's answer to `Decide`."""

    command: UUID
    decision: Acceptance | Refusal


@dataclass(frozen=True, slots=True)
class Send:
    """A call for the runner to send."""

    request: Request
    instruction: Instruction
    call: Call
    checked: Report | None  # What the last decision was made on.

    @property
    def is_last(self) -> bool:
        return self.instruction.first is None


Effect: TypeAlias = Decided | Send | Entry
