"""What each card counts down to."""

from collections import defaultdict
from uuid import UUID

from dobby.readings.reading import Countdown
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.wording import SOON


class Countdowns:
    def __init__(self, schedules: Schedules) -> None:
        self._schedules = schedules
        self._by_device: dict[str, dict[UUID, Countdown]] = defaultdict(dict)

    def note(self, schedule: Schedule) -> None:
        own = self._of(schedule)
        for key in {*own, *(key for key, it in self._by_device.items() if schedule.id in it)}:
            running = self._by_device[key]
            running.pop(schedule.id, None)
            if key in own:
                running[schedule.id] = own[key]
            first = min(running.values(), key=lambda it: it.at, default=None)
            self._schedules.readings.count_down(key, first)

    def _of(self, schedule: Schedule) -> dict[str, Countdown]:
        house, is_once = self._schedules.readings.house, schedule.live and schedule.task.timing.once
        firing = next(schedule.upcoming(self._schedules.readings.locale), None) if is_once else None
        if firing is None or not (schedule.guards or firing.at - schedule.made <= SOON):
            return {}
        due, commands, found = firing.at, schedule.task.half(firing, house).commands(house), {}
        for key in house.devices.keys() & (schedule.owed or [it.device for it in commands]):
            does = self._schedules.asks([it for it in commands if it.device == key])
            # It stands on the device's own card, which has the name.
            found[key] = Countdown(
                schedule.id, due, does.replace(f" {house.devices[key].called}", "")
            )
        return found
