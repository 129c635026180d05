"""What all pretend hardware shares: what it holds, what it reports, and how those can differ."""

import asyncio
from typing import Any, ClassVar

from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity

QUIRKS = {
    "rounds": "It has coarser steps than Home Assistant says",
    "rests_one_off": "It stops a point short of where it was sent",
    "polls_late": "It obeys at once, and is seen only at the next `pretend.poll`",
    "times_out": "It obeys after Home Assistant has given it up, and is seen at the next poll",
    "one_thing_a_call": "A setpoint brings no mode with it, and a speed does not turn it on",
    "only_on_and_off": "It reports no playback, source, volume or position",
}


def to_step(value: float, step: float) -> float:
    return round(value / step) * step


class Pretend(entity.Entity):
    """`now` is what the hardware holds, and `shown` is what Home Assistant has heard of that.

    `fault` is silent, late or refuses. `quirk` is one of `QUIRKS`. `takes` is how long anything
    that moves is moving.
    """

    _attr_should_poll = False
    usual: ClassVar[dict[str, Any]] = {}

    def __init__(self, entity_id: str, name: str = "", *, part_of: str = "", **own: Any) -> None:
        self.entity_id = entity_id
        self.part_of = part_of  # The name of its hardware, if it shares that with others.
        self._attr_unique_id = entity_id
        self._attr_name = name or entity_id.partition(".")[2].replace("_", " ").capitalize()
        self.at_first = {"available": True, "assumed_state": False, "fault": None, "takes": 0}
        self.at_first |= {"quirk": None, "late_by": 6, **self.usual, **own}
        self.now: dict[str, Any] = {}
        self.shown: dict[str, Any] = {}
        self.later: list[asyncio.TimerHandle] = []
        self.take(self.at_first)

    def has(self, quirk: str) -> bool:
        assert quirk in QUIRKS
        return bool(self.now["quirk"] == quirk)

    def rounded(self, name: str, value: Any) -> Any:
        """What it makes of a setting if it `rounds`."""
        return value

    def one_off(self, name: str, value: Any) -> Any:
        """What it makes of a setting if it `rests_one_off`."""
        return value

    def as_on_or_off(self, name: str, value: Any) -> Any:
        """What it reports of a setting if it reports `only_on_and_off`."""
        return value

    def take(self, changes: dict[str, Any]) -> None:
        self.now |= changes
        is_terse = self.has("only_on_and_off")
        self.shown = {n: self.as_on_or_off(n, it) if is_terse else it for n, it in self.now.items()}
        for name, value in self.shown.items():
            if name == "features":  # By their names in Home Assistant's own flags.
                flags = type(self.supported_features)
                self._attr_supported_features = flags(sum(flags[it] for it in value))
            setattr(self, f"_attr_{name}", value)

    def show(self, changes: dict[str, Any]) -> None:
        self.take(changes)
        self.async_write_ha_state()

    def obey(
        self, meanwhile: dict[str, Any] | None = None, *, at_once: bool = False, **changes: Any
    ) -> None:
        fault = self.now["fault"]
        if fault == "refuses":
            raise HomeAssistantError("The device is busy and turned the command down")
        if fault == "silent":
            return
        if self.has("rounds") or self.has("rests_one_off"):
            bend = self.rounded if self.has("rounds") else self.one_off
            changes = {name: bend(name, value) for name, value in changes.items()}
        if self.has("polls_late") or self.has("times_out"):
            self.now |= (meanwhile or {}) | changes
            if self.has("times_out"):
                raise HomeAssistantError("Failed to send request: device did not respond")
            return
        if meanwhile:
            self.show(meanwhile)
        if not at_once and (wait := self.now["late_by" if fault == "late" else "takes"]):
            self.later = [*self.later[-20:], self.hass.loop.call_later(wait, self.show, changes)]
        else:
            self.show(changes)
