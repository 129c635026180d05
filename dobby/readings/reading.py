"""One device as last seen: what is observed, and beside it, what has been asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from dobby.devices.declaration import Action, Situation
from dobby.house.device import Device
from dobby.values.reports import Report, State, Unknown, Value
from dobby.values.requests import Outcome
from dobby.values.roundings import Roundings
from dobby.values.units import Scale
from dobby.wording import NOTHING, Message, verbatim

# Seconds to add to a type's deadline, by how the device's integration learns of a change. Each
# allows for one poll that came too early. ecobee's are 180 seconds apart, and Tado's 300.
_LAG = {"local_polling": 30, "cloud_push": 20, "cloud_polling": 300}


@dataclass(frozen=True, slots=True)
class Asked:
    """A command that has not ended, or whose HELD or NOT KNOWN still stands."""

    command: UUID
    says: Message
    outcome: Outcome | None = None
    reason: Message = NOTHING
    wants: Mapping[str, Value | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Countdown:
    """The ending of a timed command, or a command that is soon to come."""

    schedule: UUID
    at: datetime
    does: Message


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """A device's latest state, or why there is none, with its open commands."""

    unknown: Unknown | None = Unknown.CONNECTING
    state: State = field(default_factory=dict)  # Empty while unknown.
    units: Mapping[str, str] = field(default_factory=dict)
    report: Report | None = None  # Outlives a gap, for what the hardware can do.
    scale: Scale = Scale.C
    call_scale: Scale = Scale.C
    changed: datetime | None = None
    asked: tuple[Asked, ...] = ()
    assumed: bool = False  # Its state is only Home Assistant's guess.
    secondary: frozenset[str] = frozenset()  # Fields from its parts, which are never a guess.
    # Fields that a command may have changed, with no report to say whether it did.
    doubted: frozenset[str] = frozenset()
    roundings: Roundings = field(default_factory=Roundings)

    @property
    def reachable(self) -> bool:
        """Whether it can be commanded. A radio blind can, though it never knows where it is."""
        return self.unknown is None or (self.unknown is Unknown.NO_STATE and self.assumed)

    @property
    def is_a_difference(self) -> bool:
        return self.report is not None and self.report.is_a_difference

    def is_guessed(self, field: str | None) -> bool:
        return self.assumed and field not in self.secondary

    def deadline(self, device: Device) -> float:
        """How many seconds the device has to confirm a command."""
        lag = _LAG.get(self.report.iot_class or "", 0) if self.report else 0
        return device.confirm_within or device.kind.confirm_within + lag

    def offered(self, device: Device) -> list[Action]:
        if self.report and device.kind.forbids(self.report):
            return []
        # Hardware that has never reported may be able to do anything, unless it is a relay.
        report = self.report or (Report("unknown") if device.is_a_relay else None)
        return [it for it in device.kind.actions if report is None or it.offered(report)]

    def situation(self, device: Device) -> Situation[Any] | None:
        if self.report is None or not self.reachable:
            return None
        return Situation(
            name=device.called,
            settings=device,
            report=self.report,
            state=self.state,
            scale=self.scale,
            call_scale=self.call_scale,
            pending=tuple(asked.wants for asked in self.asked if asked.outcome is None),
            doubted=self.doubted,
            roundings=self.roundings,
        )


def field_label(device: Device, name: str) -> Message:
    """A field's name for a reader, even if the device's type has no such field."""
    own = device.kind.field(name)
    return own.label if own else verbatim(name.replace("_", " "))
