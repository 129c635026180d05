"""The house as it stands, with news of each change. Nothing here can act."""

from dobby.house import rights
from dobby.house.identities import Identities
from dobby.house.model import House
from dobby.house.visibility import narrowed, seen_by
from dobby.readings.reading import Countdown, Reading
from dobby.record.lines import ALWAYS, Reader
from dobby.values.locale import Locale
from dobby.values.reports import Unknown
from dobby.values.requests import Asker
from dobby.values.signals import Signal
from dobby.wording import Language
from dobby.wording.catalogues import language_for

_UNREAD = Reading()


class Readings:
    """The house file, the locale and each device's latest reading."""

    def __init__(self, house: House, locale: Locale) -> None:
        self.house = house
        self.locale = locale
        self.language = language_for(house.language)  # For whoever has none of their own.
        self.identities = Identities()
        self.home_assistant: Unknown | None = Unknown.CONNECTING  # None while it is connected.
        self.changed: Signal[str | None] = Signal()  # A device's id, or None for the house.
        self.countdowns: dict[str, Countdown | None] = {}
        self.countdown_changed: Signal[str] = Signal()  # A device's id.
        self._latest: dict[str, Reading] = {}
        self._views: dict[tuple[str, str | None], View] = {}

    def __getitem__(self, device: str) -> Reading:
        return self._latest.get(device, _UNREAD)

    def publish(self, device: str, reading: Reading) -> None:
        self._latest[device] = reading
        self.changed.emit(device)

    def count_down(self, device: str, countdown: Countdown | None) -> None:
        if self.countdowns.get(device) != countdown:
            self.countdowns[device] = countdown
            self.countdown_changed.emit(device)

    def apply_house(self, house: House) -> None:
        if house.language != self.house.language:
            self.language = language_for(house.language)
        self.house, self._views = house, {}
        self._latest = {key: it for key, it in self._latest.items() if key in house.devices}
        self.changed.emit(None)

    def identify(self, identities: Identities) -> None:
        self.identities, self._views = identities, {}

    def spoken_by(self, asker: Asker) -> str:
        """The code of the language in which their sentences are read first."""
        return asker.language or self.house.language_of(*asker.people)

    def language_for(self, code: str) -> Language:
        """What a speaker of that language reads."""
        return self.language if code == self.house.language else language_for(code)

    @property
    def public_reader(self) -> Reader:
        """The reader of what is private to nobody."""
        private = {key for key, it in self.house.devices.items() if it.visible_to is not None}
        return self.reader_for(None, private, own_only=False)

    def reader_for(self, person: str | None, hidden: set[str], *, own_only: bool) -> Reader:
        """A reader who misses `hidden`, and the earlier devices that they could not see."""
        removed = self.identities.removed_and_hidden(self.house, person)
        reused = self.identities.hidden_until(self.house, person)
        return Reader(
            person or "",
            tuple(sorted(hidden | removed)),
            own_only,
            self.identities.person_since(person or "") or ALWAYS,
            tuple(reused),
            tuple(reused.values()),
        )

    def view(self, person: str, named: str | None = None) -> "View":
        """`named` is who is at a shared screen. Their limits are added to the screen's."""
        if (person, named) not in self._views:
            self._views[person, named] = View(self, person, named)
        return self._views[person, named]


class View:
    """The house as one person may see it, until the house file next changes."""

    def __init__(self, readings: Readings, person: str, named: str | None = None) -> None:
        self.person = person
        self.house = seen_by(readings.house, person)
        self.people: tuple[str, ...] = (person,)  # Whose limits apply.
        if named and named in self.house.askers:
            self.people = (person, named)
            devices = self.house.devices
            devices.update({key: narrowed(self.house, named, key, devices[key]) for key in devices})
        self.language_code = readings.house.language_of(*self.people)
        found = self.house.askers.get(person)
        hidden = readings.house.devices.keys() - self.house.devices.keys()
        self.reader = readings.reader_for(
            person, hidden, own_only=rights.reads_only_their_own(person, self.house)
        )
        only_room = found.rooms[0] if found and found.rooms and len(found.rooms) == 1 else None
        self.usual_room = (found and found.room) or only_room
        self._readings = readings

    @property
    def locale(self) -> Locale:
        return self._readings.locale

    @property
    def language(self) -> Language:
        """The language that this person reads. At a shared screen, it is that of who is there."""
        return self._readings.language_for(self.language_code)

    def __getitem__(self, device: str) -> Reading:
        return self._readings[device] if device in self.house.devices else _UNREAD

    def countdown(self, device: str) -> Countdown | None:
        return self._readings.countdowns.get(device)
