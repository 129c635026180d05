"""What set-up proposes for a Home Assistant: its people, its devices and its meters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dobby.hass.discovery import discover
from dobby.hass.inventory import Inventory
from dobby.house.adoption import FoundDevice
from dobby.setup.people import SuggestedPerson, suggest_people
from dobby.values.units import Scale
from dobby.wording import NOTHING, Message


@dataclass(frozen=True)
class SuggestedDevice:
    """A device to offer. If it is not ticked, `reason` says why."""

    found: FoundDevice
    is_ticked: bool
    reason: Message = NOTHING


@dataclass(frozen=True)
class SuggestedGroup:
    """One of Home Assistant's groups, as a name for its members."""

    name: str
    aliases: tuple[str, ...]
    entities: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A whole house. The owner is the first of its people, and its devices are in room order."""

    name: str
    units: Scale
    people: tuple[SuggestedPerson, ...]
    devices: tuple[SuggestedDevice, ...]
    groups: tuple[SuggestedGroup, ...] = ()
    energy: Mapping[str, Any] = field(default_factory=dict)  # The house file's section.

    @property
    def ticked(self) -> list[FoundDevice]:
        return [device.found for device in self.devices if device.is_ticked]


def suggest(inventory: Inventory) -> Suggestion:
    return Suggestion(
        name=inventory.name or "Home",
        units=inventory.config.scale,
        people=suggest_people(inventory),
        devices=tuple(
            SuggestedDevice(it, not it.is_adopted_singly, it.warning) for it in discover(inventory)
        ),
    )
