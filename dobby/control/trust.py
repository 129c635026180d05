"""Trust windows. They run on the steady clock and are not stored, so nothing can prolong one."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from dobby.devices.registry import TYPES
from dobby.house import rights
from dobby.house.ai_limits import preset_for, why_no_ai
from dobby.house.sections import Preset
from dobby.readings.latest import Readings
from dobby.values.clock import Clock
from dobby.values.requests import Asker
from dobby.values.signals import Signal
from dobby.wording import Message, say


@dataclass(frozen=True)
class TrustWindow:
    """A time during which the AI needs no Proceed for one asker's routine commands."""

    asker: Asker
    until: datetime


class Trust:
    """The open trust windows, and who may have one."""

    def __init__(self, readings: Readings, clock: Clock) -> None:
        self.changed: Signal[None] = Signal()
        self._readings = readings
        self._clock = clock
        self._open: dict[tuple[str, ...], tuple[TrustWindow, float]] = {}

    def may_have(self, asker: Asker) -> bool:
        house = self._readings.house
        is_offered = bool(house.model and house.model.trust) and not why_no_ai(house)
        return is_offered and rights.may_agree(asker) and bool(self.scope(asker))

    def scope(self, asker: Asker) -> list[Message]:
        """All that a window of theirs would cover, in words for its offer."""
        house = self._readings.house
        preset = preset_for(house, asker.people)
        if preset not in (Preset.PROPOSE, Preset.ACT):
            return []
        # With `act`, a routine command needs no trust.
        kinds = [it for it in TYPES.values() if it.routine and preset is Preset.PROPOSE]
        writes = [
            say("writes to {server} that are not destructive", server=server.name)
            for server in house.outside.values()
            if server.write and not server.web and server.is_for(asker.people)
        ]
        return [*(kind.plural for kind in kinds), *writes]

    def covers(self, asker: Asker) -> bool:
        return self.may_have(asker) and any(it.asker.people == asker.people for it in self.windows)

    @property
    def windows(self) -> list[TrustWindow]:
        return [window for window, end in self._open.values() if self._clock.steady() < end]

    def within_reach_of(self, asker: Asker) -> list[TrustWindow]:
        """The windows that they may see and end: their own, and for an adult, everyone's."""
        is_an_adult = rights.are_adults(asker.people, self._readings.house)
        return [it for it in self.windows if is_an_adult or it.asker.person == asker.person]

    def grant(self, asker: Asker) -> None:
        model = self._readings.house.model
        assert model  # Or nobody may have one.
        window = TrustWindow(asker, self._clock.now() + timedelta(seconds=model.trust_lasts))
        self._open[asker.people] = window, self._clock.steady() + model.trust_lasts
        self.changed.emit(None)

    def end(self, windows: list[TrustWindow]) -> None:
        for window in windows:
            self._open.pop(window.asker.people, None)
        self.changed.emit(None)

    def recheck(self) -> None:
        """End the windows that the house file does not allow, so that no later edit revives one."""
        model, now = self._readings.house.model, self._clock.steady()
        self.end(
            [
                window
                for window, end in self._open.values()
                if not (model and self.may_have(window.asker)) or end - now > model.trust_lasts
            ]
        )
