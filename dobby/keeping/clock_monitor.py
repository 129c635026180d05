"""Telling the owners of a wrong clock, and recording the time that a jump of it skips."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

from dobby.record.entries import Gap
from dobby.record.writer import Record
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import A_JUMP
from dobby.values.units import rough_duration

_LOOK_EVERY, _ASK_EVERY = 1, 60  # Seconds.


@dataclass
class ClockMonitor:
    clock: CheckedClock
    ask_home_assistant: Callable[[], Awaitable[None]]
    record: Record
    tell_owners: Callable[[str], None]
    _was_behind: bool = False

    async def run(self) -> None:
        clock = self.clock
        last, latest, asked = clock.moment(), clock.now(), clock.steady()
        while True:
            clock.review()
            now = clock.moment()
            expected = last.at + timedelta(seconds=now.steady - last.steady)
            # Time that was lived through before the clock was set back was not skipped.
            if (skipped := (now.at - max(latest, expected)).total_seconds()) > A_JUMP:
                start = max(latest, last.at)
                self.record.keep(Gap(None, start, "clock_jumped", now.at))
                self.tell_owners(
                    f"The clock jumped forward by {rough_duration(skipped)}."
                    " I saw nothing of that time."
                )
            last, latest = now, max(latest, now.at)
            self._tell_if_behind()
            if self._was_behind and now.steady - asked >= _ASK_EVERY:
                asked = now.steady
                await self.ask_home_assistant()  # Its clock may be the one that gets mended.
            await clock.sleep(_LOOK_EVERY)

    def _tell_if_behind(self) -> None:
        behind = self.clock.behind()
        if behind and not self._was_behind:
            source = "my record's last entry" if self.clock.is_a_guess() else "Home Assistant's"
            self.tell_owners(
                f"This machine's clock is {rough_duration(behind)} behind {source},"
                " so I count the time from that until it is set."
            )
        self._was_behind = behind > 0
