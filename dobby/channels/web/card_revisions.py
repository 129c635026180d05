"""When each card last changed, so that a page which connects is sent only what it lacks.

A revision is a time and not a count, which would tell of devices that a person cannot see.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from dobby.readings.latest import Readings
from dobby.values.clock import Clock
from dobby.values.reports import as_number


class CardRevisions:
    """The time of the last change to each card."""

    def __init__(self, readings: Readings, clock: Clock) -> None:
        self._readings = readings
        self._clock = clock
        self._run, self._began = secrets.token_hex(4), clock.steady()
        self._changed: dict[str | None, float] = {}

    @property
    def now(self) -> str:
        return f"{self._run}_{self._clock.steady() - self._began}"

    def since(self, revision: str) -> set[str]:
        """Return the devices whose cards have changed since that revision.

        That is all of them if Dobby has restarted or the house has changed.
        """
        run, _, text = revision.partition("_")
        at = as_number(text)
        if run != self._run or at is None or self._changed.get(None, -1) >= at:
            return set(self._readings.house.devices)
        return {key for key, changed in self._changed.items() if key and changed >= at}

    @contextmanager
    def kept(self) -> Iterator["CardRevisions"]:
        def note(device: str | None) -> None:
            self._changed[device] = self._clock.steady() - self._began

        with (
            self._readings.changed.subscribe(note),
            self._readings.countdown_changed.subscribe(note),
        ):
            yield self
