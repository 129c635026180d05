"""Telling the owners of a wrong clock, and recording the time that a jump of it skips."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

from dobby.record.entries import Gap
from dobby.record.writer import Record
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import A_JUMP
from dobby.wording import rough_duration

_LOOK_EVERY, _ASK_EVERY = 1, 60  # Seconds.


@dataclass
class ClockMonitor:
    clock: CheckedClock
    ask_home_assistant: Callable[[], Awaitable[None]]
    record: Record
    tell_owners: Callable[[str], None]
    _was_behind: bool = False

    def __post_init__(self) -> None:
        self._last = self.clock.moment()
        self._latest = self._last.at  # The furthest that the date has been.

    async def run(self) -> None:
        asked = self.clock.steady()
        while True:
            self.clock.review()
            self._record_any_jump()
            self._tell_if_behind()
            if self._was_behind and self.clock.steady() - asked >= _ASK_EVERY:
                asked = self.clock.steady()
                await self.ask_home_assistant()  # Its clock may be the one that gets mended.
            await self.clock.sleep(_LOOK_EVERY)

    def _record_any_jump(self) -> None:
        last, latest, now = self._last, self._latest, self.clock.moment()
        self._last, self._latest = now, max(latest, now.at)
        expected = last.at + timedelta(seconds=now.steady - last.steady)
        # Time that was lived through before the clock was set back was not skipped.
        if (skipped := (now.at - max(latest, expected)).total_seconds()) > A_JUMP:
            self.record.enqueue(Gap(None, latest, "clock_jumped", now.at))
            self.tell_owners(
                f"The clock jumped forward by {rough_duration(skipped)}. I saw none of that time."
            )

    def _tell_if_behind(self) -> None:
        behind = self.clock.behind()
        if behind and not self._was_behind:
            source = "my record's last entry" if self.clock.is_a_guess() else "Home Assistant's"
            self.tell_owners(
                f"This machine's clock is {rough_duration(behind)} behind {source},"
                " so I count the time from that until it is set."
            )
        self._was_behind = behind > 0
