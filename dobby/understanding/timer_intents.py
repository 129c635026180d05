"""The intents about kitchen timers and alarms."""

from dataclasses import dataclass
from uuid import UUID

from dobby.kitchen_timers.timer import TimerAction
from dobby.understanding.english.time_phrases import When


@dataclass(frozen=True)
class WantedTimer:
    """A countdown, or an alarm. With neither a length nor a time, its speaker is asked for one."""

    is_an_alarm: bool = False
    seconds: float | None = None
    when: When | None = None
    name: str = ""
    room: str | None = None  # The key of the one that it is to ring in, if that was said.
    sleepers: tuple[str, ...] = ()  # The ids of those whom it wakes, if not the speaker alone.


@dataclass(frozen=True)
class SetKitchenTimers:
    """Start each of these."""

    wanted: tuple[WantedTimer, ...]
    names_a_device: bool = False  # So the reply says that it will be left alone.
    unsure: bool = False  # It is put to the speaker in exact words first.


@dataclass(frozen=True)
class AskKitchenTimers:
    """Say what these are doing."""

    timers: tuple[UUID, ...]
    of_alarms: bool = False
    is_of_all: bool = False  # So the timers of devices are part of the answer.


@dataclass(frozen=True)
class ChangeKitchenTimers:
    """Change these, or ask which of them is meant."""

    action: TimerAction
    timers: tuple[UUID, ...]
    every: bool = False  # Otherwise they are the ones that might be meant.
    seconds: float | None = None
    when: When | None = None  # A new time, or the day to skip.
    name: str = ""
    of_alarms: bool = False
    is_of_all: bool = False  # So the reply names the timers of devices, which it leaves.
    unsure: bool = False
