"""What each card counts down to."""

from collections import defaultdict
from uuid import UUID

from dobby.readings.latest import Readings
from dobby.readings.reading import Countdown
from dobby.schedules.schedule import Schedule
from dobby.schedules.wording import SOON
from dobby.wording import NOTHING, all_of, single_spaced


class Countdowns:
    """Tells the readings which timer each device's card counts down to."""

    def __init__(self, *, readings: Readings) -> None:
        self._readings = readings
        self._by_device: dict[str, dict[UUID, Countdown]] = defaultdict(dict)

    def note(self, schedule: Schedule) -> None:
        own = self._of(schedule)
        for key in {*own, *(key for key, it in self._by_device.items() if schedule.id in it)}:
            running = self._by_device[key]
            running.pop(schedule.id, None)
            if key in own:
                running[schedule.id] = own[key]
            first = min(running.values(), key=lambda it: it.at, default=None)
            self._readings.count_down(key, first)

    def _of(self, schedule: Schedule) -> dict[str, Countdown]:
        house, is_once = self._readings.house, schedule.live and schedule.task.timing.once
        firing = next(schedule.upcoming(self._readings.locale), None) if is_once else None
        if firing and schedule.task.only_if and not firing.is_end:
            return {}  # A card would promise what its condition may stop.
        if firing is None or not (schedule.guards or firing.at - schedule.made <= SOON):
            return {}
        due, commands, found = firing.at, schedule.task.half(firing, house).commands(house), {}
        for key in house.devices.keys() & (schedule.owed or [it.device for it in commands]):
            device = house.devices[key]
            # The card has the device's name, so the words leave it out: "turn off".
            does = all_of(
                single_spaced(action.imperative(NOTHING, command.arguments))
                for command in commands
                if command.device == key and (action := device.kind.action(command.action))
            )
            if does:
                found[key] = Countdown(schedule.id, due, does)
        return found
