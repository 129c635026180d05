"""What Home Assistant says of an entity, and what Dobby makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

from dobby.values.units import Scale
from dobby.wording import Message, say

Value: TypeAlias = str | float | int
State: TypeAlias = Mapping[str, Value]
"""A device's fields. One that is not reported is absent: it never becomes 0 or off."""


def as_number(raw: object) -> float | None:
    if isinstance(raw, bool) or not isinstance(raw, (str, int, float)):
        return None
    try:
        number = float(raw)
    except (ValueError, OverflowError):
        return None
    return number if -1e15 < number < 1e15 else None  # Which is false of NaN too.


@dataclass(frozen=True, slots=True)
class Report:
    """One entity's state and attributes, as Home Assistant sent them."""

    state: str
    attributes: Mapping[str, Any] = field(default_factory=dict)
    scale: Scale = Scale.C  # Home Assistant's unit system when it said this.
    origin: str | None = None  # "automation" or "user:ID", if its context names someone else.
    zone: str = "UTC"  # Home Assistant's, for the times that it gives without one.
    # From its integration's manifest, such as "cloud_polling". None if that cannot be learnt.
    iot_class: str | None = None

    @property
    def is_a_difference(self) -> bool:
        """Whether it gives the gap between two temperatures, which converts with no zero point."""
        return self.device_class == "temperature_delta"

    def number(self, attribute: str) -> float | None:
        return as_number(self.attributes.get(attribute))

    def word(self, attribute: str) -> str | None:
        value = self.attributes.get(attribute)
        return value if isinstance(value, str) else None

    def words(self, attribute: str) -> tuple[str, ...]:
        values = self.attributes.get(attribute)
        return tuple(v for v in values if isinstance(v, str)) if isinstance(values, list) else ()

    def supports(self, feature: int) -> bool:
        return bool(int(self.number("supported_features") or 0) & feature)

    @property
    def device_class(self) -> str | None:
        return self.word("device_class")

    @property
    def assumed(self) -> bool:
        return self.attributes.get("assumed_state") is True


class Unknown(StrEnum):
    """Why nothing can be said of a device. The record's gaps carry the same words."""

    CONNECTING = "connecting"
    UNREACHABLE = "home_assistant_unreachable"
    BAD_TOKEN = "token_refused"
    STARTING = "home_assistant_starting"
    MISSING = "entity_missing"
    UNAVAILABLE = "unavailable"
    NO_STATE = "no_state"
    UNREADABLE = "state_unreadable"
    RESTARTING = "actor_restarting"
    UNBOUND = "left_the_house_file"

    def why(self, entity: str | None = None) -> Message:
        """The reason as a clause, in which "it" is the device."""
        named = entity or say("its entity")
        return {
            Unknown.CONNECTING: say("Dobby is still connecting to Home Assistant"),
            Unknown.UNREACHABLE: say("Home Assistant is unreachable"),
            Unknown.BAD_TOKEN: say("Home Assistant has refused Dobby's token"),
            Unknown.STARTING: say("Home Assistant is still starting"),
            Unknown.MISSING: say("Home Assistant does not have {entity}", entity=named),
            Unknown.UNAVAILABLE: say("it is unreachable (Home Assistant lists it as unavailable)"),
            Unknown.NO_STATE: say("it has not reported a state that Dobby can read"),
            Unknown.UNREADABLE: say(
                "Home Assistant cannot send the state of {entity} (its own log should say why)",
                entity=named,
            ),
            Unknown.RESTARTING: say("Dobby hit a fault with it and is recovering"),
            Unknown.UNBOUND: say("the house file no longer binds it"),
        }[self]
