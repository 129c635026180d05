"""The house as it stands, with news of each change. Nothing here can act."""

from dobby.house.model import House
from dobby.readings.reading import Reading
from dobby.values.locale import Locale
from dobby.values.reports import Unknown
from dobby.values.signals import Signal


class Readings:
    def __init__(self, house: House, locale: Locale) -> None:
        self.house = house
        self.locale = locale
        self.home_assistant: Unknown | None = Unknown.CONNECTING  # None while it is connected.
        self.changed: Signal[str | None] = Signal()  # A device's id, or None for the house.
        self._latest: dict[str, Reading] = {}

    def __getitem__(self, device: str) -> Reading:
        return self._latest.get(device) or Reading()

    def publish(self, device: str, reading: Reading) -> None:
        self._latest[device] = reading
        self.changed.give(device)
