"""The ending of a timed command gives way to whoever changes the device meanwhile."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from dobby.house.device import Device
from dobby.readings.latest import Readings
from dobby.record.writer import Record
from dobby.schedules.guards import Guard, Overridden
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.reports import State
from dobby.wording import Message, say

_SETTLES = timedelta(seconds=10)  # A lamp that has come on may report its brightness a bit later.


class ManualOverride:
    """Takes a device out of its timer once something else has changed the device."""

    def __init__(
        self, *, schedules: Schedules, readings: Readings, record: Record, clock: Clock
    ) -> None:
        self._schedules = schedules
        self._readings = readings
        self._record = record
        self._clock = clock
        # For each device and timer: the last values of the fields that the command left alone.
        self._others: dict[str, dict[UUID, State]] = defaultdict(dict)

    def note(self, schedule: Schedule) -> None:
        for key in schedule.guards:
            if schedule.live:
                self._others[key].setdefault(schedule.id, {})
            else:
                self._others[key].pop(schedule.id, None)

    def on_reading(self, key: str) -> None:
        if not (timers := self._others.get(key)) or key not in self._readings.house.devices:
            return
        for timer in self._schedules.store.among(timers):
            if key not in timer.guards:
                del self._others[key][timer.id]
                continue
            verdict = timer.guards[key].after(self._readings[key])
            if isinstance(verdict, Overridden):
                self._give_way(timer, key, verdict)
            elif self._has_moved(timer, key, verdict):
                self._give_way(timer, key, Overridden.CHANGED)
            elif verdict != timer.guards[key]:
                timer = replace(timer, guards={**timer.guards, key: verdict})
                self._schedules.changed(timer).enqueue(self._record)

    def _has_moved(self, timer: Schedule, key: str, guard: Guard) -> bool:
        """Whether a field that the command left alone has changed, such as a fan's speed."""
        state, fields = self._readings[key].state, self._readings.house.devices[key].kind.fields
        names = {it.name for it in fields if not it.measured} - {
            *guard.expect.values,
            *guard.shared,
        }
        now = {name: it for name, it in state.items() if name in names} if guard.met else {}
        was, self._others[key][timer.id] = self._others[key][timer.id], now
        settles = min(_SETTLES, ((timer.task.timing.once or timer.made) - timer.made) / 20)
        is_changed = any(was.get(name, value) != value for name, value in now.items())
        return is_changed and self._clock.now() > timer.made + settles

    def _give_way(self, timer: Schedule, key: str, why: Overridden) -> None:
        schedules, own = self._schedules, [it for it in timer.task.steps if it.device == key]
        text = _reason(why, self._readings.house.devices[key], schedules.asks(own))
        line = replace(schedules.notice(timer, text), devices=(key,))
        edit = schedules.changed(timer.without(key), "yielded", text) + Edit(entries=(line,))
        edit.enqueue(self._record)


def _reason(why: Overridden, device: Device, action: Message) -> Message:
    parts = {"device": device.called, "action": action}
    match why:
        case Overridden.HELD:
            return say("{device} did not do as it was asked, so I won't {action}.", **parts)
        case Overridden.COMMANDED:
            return say("{device} has had another command since, so I won't {action}.", **parts)
        case Overridden.CHANGED:
            return say("Something else has changed {device} since, so I won't {action}.", **parts)
