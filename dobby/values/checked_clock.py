"""The machine's clock, corrected while it is plainly behind.

A machine with no battery clock boots in 1970, or on the day that it was last on. Whatever is
stamped with that date turns into a false claim once the date is set. So until then the time comes
from Home Assistant, or failing that it carries on from the record's last stamp.
"""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from dobby.values.clock import Clock, Timer
from dobby.values.locale import Moment

_APART = timedelta(minutes=2)
_FAR_APART = timedelta(days=2)
_AFTER_A_STAMP = timedelta(seconds=65)  # A run that was killed may have lasted so much longer.
_WAIT_FOR_NETWORK_TIME = 900  # Seconds.
_EARLIEST = datetime(2025, 1, 1, tzinfo=UTC)  # Dobby did not exist yet.


class CheckedClock(Clock):
    """A clock that reads the latest of the machine's, Home Assistant's and the record's times."""

    def __init__(self, machine: Clock) -> None:
        self.machine = machine
        self._origin = machine.moment()
        self._home_assistant: Moment | None = None  # Its time, while that is ahead.
        self._floor: Moment | None = None  # The record's time, while that is ahead of both.
        self._has_compared = False

    def now(self) -> datetime:
        now = self.machine.now()
        for known in (self._home_assistant, self._floor):
            if known:
                now = max(now, self._carried_on(known))
        return now

    def steady(self) -> float:
        return self.machine.steady()

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return self.machine.after(seconds, callback)

    def jumped(self) -> float:
        return (self.now() - self._carried_on(self._origin)).total_seconds()

    def is_a_guess(self) -> bool:
        return self._floor is not None

    def behind(self) -> float:
        """The seconds that are being added to the machine's clock. 0 if it is trusted."""
        if self._home_assistant or self._floor:
            return max(0, (self.now() - self.machine.now()).total_seconds())
        return 0

    def compare(self, home_assistant: datetime) -> None:
        """A clock that has lost its time is behind, so only a later one is believed."""
        self._has_compared = True
        if home_assistant - self.machine.now() <= _APART:
            self._home_assistant = None
        elif (
            not self._home_assistant
            or abs(home_assistant - self._carried_on(self._home_assistant)) > _APART
        ):
            self._home_assistant = Moment(home_assistant, self.steady())
        self.review()

    def resume_after(self, last_stamp: datetime) -> None:
        if last_stamp - self.now() > _APART:
            self._floor = Moment(last_stamp + _AFTER_A_STAMP, self.steady())
            self.review()
        elif self._home_assistant and last_stamp > self.now():
            # Home Assistant's time comes in whole seconds, and the record's order must hold.
            self._home_assistant = Moment(last_stamp, self.steady())

    def review(self) -> None:
        """Drop each correction that has stopped being needed."""
        best = self.machine.now()
        if (
            self._home_assistant
            and (ahead := self._carried_on(self._home_assistant)) - best > _APART
        ):
            best = ahead
        else:
            self._home_assistant = None
        if self._floor:
            lead = self._carried_on(self._floor) - best
            # The stamp may be what is wrong, if an earlier run's clock was ahead.
            is_outvoted = self._has_compared and lead < _FAR_APART
            has_waited = self.steady() - self._floor.steady > _WAIT_FOR_NETWORK_TIME
            if lead <= _APART or is_outvoted or (has_waited and best > _EARLIEST):
                self._floor = None

    def _carried_on(self, known: Moment) -> datetime:
        return known.at + timedelta(seconds=self.steady() - known.steady)
