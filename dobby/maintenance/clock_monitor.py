"""Telling the owners of a wrong clock, and recording the time that a jump of it skips."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

from dobby.record.entries import Gap
from dobby.record.writer import Record
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import A_JUMP
from dobby.wording import Message, rough_duration, say

_LOOK_EVERY, _ASK_EVERY = 1, 60  # Seconds.


@dataclass
class ClockMonitor:
    """Looks at the clock each second, for a jump or for its being behind."""

    clock: CheckedClock
    ask_home_assistant: Callable[[], Awaitable[None]]
    record: Record
    tell_owners: Callable[[Message], None]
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
                say(
                    "The clock jumped forward by {duration}. I saw none of that time.",
                    duration=rough_duration(skipped),
                )
            )

    def _tell_if_behind(self) -> None:
        behind = self.clock.behind()
        if behind and not self._was_behind:
            self.tell_owners(_behind_notice(behind, by_the_record=self.clock.is_a_guess()))
        self._was_behind = behind > 0


def _behind_notice(seconds: float, *, by_the_record: bool) -> Message:
    if by_the_record:
        return say(
            "This machine's clock is {duration} behind my record's last entry,"
            " so I count the time from that until it is set.",
            duration=rough_duration(seconds),
        )
    return say(
        "This machine's clock is {duration} behind Home Assistant's,"
        " so I count the time from that until it is set.",
        duration=rough_duration(seconds),
    )
