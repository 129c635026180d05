"""How fast anyone may send messages. Cards are never held to it, so a flood stops no tap."""

from dobby.house import rights
from dobby.readings.latest import Readings
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.wording import say

OWNERS, OTHERS = (50, 1000), (10, 200)  # Each second, and at once after a rest.


class TooFast(Failure):
    """The asker has sent more than their allowance."""

    def __init__(self) -> None:
        super().__init__(
            say("That is too many messages at once. Wait a second, then send it again.")
        )


class RateLimiter:
    """Holds each person's messages to a steady rate, after a burst."""

    def __init__(self, readings: Readings, clock: Clock) -> None:
        self._readings = readings
        self._clock = clock
        self._rested_at: dict[tuple[str, bool], float] = {}

    def admit(self, asker: Asker) -> None:
        """Count a message, or raise. An agent has its own allowance, and spares its person's."""
        rate, burst = OWNERS if rights.is_an_owner(asker.person, self._readings.house) else OTHERS
        key, now = (asker.person, asker.agent), self._clock.steady()
        rested_at = max(now, self._rested_at.get(key, now)) + 1 / rate
        if rested_at - now > burst / rate:
            raise TooFast
        self._rested_at[key] = rested_at
