"""What a watch looks for, and how that is said."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from dobby.devices.fields import Field
from dobby.devices.registry import TYPES
from dobby.house.model import House
from dobby.readings.reading import Reading
from dobby.values.hours import Hours
from dobby.values.locale import Locale
from dobby.values.quantities import converted
from dobby.values.reports import Value
from dobby.wording import NOTHING, Message, duration, say, say_in

_BANDS = {"°F": 2, "°C": 1, "%": 3}
_BAND = 0.05  # Of the threshold, in any other unit.
_QUICKEST_CLEAR, _SLOWEST_CLEAR = 10, 60
# A condition is judged without the house, so these are found by the field's name alone.
_FIELDS = [field for kind in TYPES.values() for field in kind.fields]
_MATCHES = {field.name: field.matches for field in _FIELDS if field.matches}
_STAMPS = {field.name: field.stamped_by for field in _FIELDS if field.stamped_by}


class Check(StrEnum):
    """How a reading is judged."""

    IS = "is"
    IS_NOT = "is not"
    ABOVE = "above"
    BELOW = "below"
    UNCHANGED = "unchanged"


@dataclass(frozen=True, kw_only=True)
class Condition:
    """A check on one field of one device, with how long it must hold and in which hours."""

    device: str
    field: str
    check: Check
    word: str = ""  # As it is said: "open".
    values: tuple[str, ...] = ()  # The values that the word means: open, opening and closing.
    number: float = 0
    unit: str = ""
    lasts: float = 0
    hours: Hours | None = None

    @property
    def is_a_threshold(self) -> bool:
        return self.check in (Check.ABOVE, Check.BELOW)

    def value_in(self, reading: Reading) -> Value | None:
        """The value to judge, or None unless the device itself has reported one."""
        value = None if reading.is_guessed(self.field) else reading.state.get(self.field)
        if value is not None and (stamp := self.stamp_in(reading)):
            return reading.state.get(stamp, 0)
        if not self.is_a_threshold:
            return value
        if isinstance(value, int | float):
            unit = reading.units.get(self.field, "")
            return converted(value, unit, self.unit, is_a_difference=reading.is_a_difference)
        return None

    def stamp_in(self, reading: Reading) -> str | None:
        """The field to follow instead, if the entity reports only moments.

        Most doorbells never read "ringing". They give the time of the last ring.
        """
        stamp = _STAMPS.get(self.field)
        return stamp if stamp and reading.report and reading.report.words("event_types") else None

    def is_a_stamp(self, value: Value) -> bool:
        return self.field in _STAMPS and not isinstance(value, str)

    def holds(self, value: Value) -> bool:
        if self.is_a_threshold:
            return self._past_by(value) > 0
        matches = _MATCHES.get(self.field)
        is_so = value in self.values or bool(matches and matches(self.word, value))
        return is_so == (self.check is Check.IS)

    def is_well_clear(self, value: Value) -> bool:
        """Whether the value ends a breach. A number needs a margin, since one may hover."""
        if self.is_a_threshold:
            band = _BANDS.get(self.unit, abs(self.number) * _BAND)
            if self.unit == "%":  # It cannot come back further than 0 or 100.
                band = min(
                    band, abs(self.number if self.check is Check.ABOVE else 100 - self.number)
                )
            return self._past_by(value) <= -band
        return not self.holds(value)

    @property
    def clears_after(self) -> float:
        """Seconds for which the condition must stay clear. One sign of life ends an absence."""
        is_an_absence = self.check is Check.UNCHANGED or (self.check is Check.IS_NOT and self.lasts)
        return 0 if is_an_absence else min(self.lasts or _QUICKEST_CLEAR, _SLOWEST_CLEAR)

    def _past_by(self, value: Value) -> float:
        beyond = value - self.number if isinstance(value, int | float) else 0
        return beyond if self.check is Check.ABOVE else -beyond

    def declared(self, house: House) -> Field:
        device = house.devices.get(self.device)
        return (device and device.kind.field(self.field)) or Field(self.field)

    def subject(self, house: House) -> tuple[Message, bool]:
        """What is watched, as a sentence names it, and whether that is a plural."""
        if (device := house.devices.get(self.device)) is None:
            return say("“{name}”", name=self.device), False
        field, kind = self.declared(house), device.kind
        is_the_main_field = self.field == kind.fields[0].name and not (self.unit and kind.actions)
        is_of_a_part = not field.secondary and any(it.field.name == self.field for it in kind.parts)
        is_a_claim = self.word in field.claims and not is_of_a_part
        is_in_the_name = self.field.replace("_", " ") in device.name.casefold()
        if is_the_main_field or is_a_claim or is_in_the_name:
            return device.called, device.is_plural
        name = device.called_for_a_part if field.secondary else device.called
        return say("{device} {reading}", device=name, reading=field.label), False

    def shown_word(self, house: House) -> Message:
        return self.declared(house).word(self.word)

    def state(self, house: House, locale: Locale) -> Message:
        """Words that complete "It is ...", such as "above 80°F"."""
        if self.is_a_threshold:
            amount = self.declared(house).show(self.number, self.unit, locale)
            if self.check is Check.ABOVE:
                return say("above {amount}", amount=amount)
            return say("below {amount}", amount=amount)
        if self.check is Check.UNCHANGED:
            return say_in("a device's state", "unchanged")
        word = self.shown_word(house)
        return word if self.check is Check.IS else say("not {state}", state=word)

    def in_words(self, house: House, locale: Locale) -> Message:
        """The whole condition, as a clause."""
        news = self.as_news(house, locale)
        hours = self.hours.in_words(locale) if self.hours else NOTHING
        return say("{condition} {hours}", condition=news, hours=hours) if hours else news

    def as_news(self, house: House, locale: Locale) -> Message:
        """The condition without its hours, as a clause."""
        subject, is_plural = self.subject(house)
        parts = {"subject": subject, "state": self.state(house, locale)}
        if not self.lasts:
            if is_plural:
                return say("{subject} are {state}", **parts)
            return say("{subject} is {state}", **parts)
        parts["length"] = duration(self.lasts)
        if self.check is Check.IS_NOT:
            parts["state"] = self.shown_word(house)
            if is_plural:
                return say("{subject} have not been {state} for {length}", **parts)
            return say("{subject} has not been {state} for {length}", **parts)
        if is_plural:
            return say("{subject} have been {state} for {length}", **parts)
        return say("{subject} has been {state} for {length}", **parts)

    def as_cleared(self, house: House, locale: Locale, at: datetime) -> Message:
        """That the condition stopped holding, as a clause."""
        (subject, is_plural), time = self.subject(house), locale.time(at)
        if self.check is Check.UNCHANGED:
            return say("{subject} changed at {time}", subject=subject, time=time)
        if self.check is Check.IS_NOT:
            state = self.shown_word(house)
            if is_plural:
                return say(
                    "{subject} were {state} at {time}", subject=subject, state=state, time=time
                )
            return say("{subject} was {state} at {time}", subject=subject, state=state, time=time)
        state = self.state(house, locale)
        return say(
            "{subject} stopped being {state} at {time}", subject=subject, state=state, time=time
        )
