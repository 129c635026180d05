"""What a watch looks for, and how that is said."""

from dataclasses import dataclass
from enum import StrEnum

from dobby.devices.fields import Field
from dobby.devices.registry import TYPES
from dobby.house.model import House
from dobby.readings.reading import Reading
from dobby.values.hours import Hours
from dobby.values.locale import Locale
from dobby.values.quantities import converted
from dobby.values.reports import Value
from dobby.wording import duration

_BANDS = {"°F": 2, "°C": 1, "%": 3}
_BAND = 0.05  # Of the threshold, in any other unit.
_QUICKEST_CLEAR, _SLOWEST_CLEAR = 10, 60
# A condition is judged without the house, so these are found by the field's name alone.
_FIELDS = [field for kind in TYPES.values() for field in kind.fields]
_MATCHES = {field.name: field.matches for field in _FIELDS if field.matches}
_STAMPS = {field.name: field.stamped_by for field in _FIELDS if field.stamped_by}


class Check(StrEnum):
    IS = "is"
    IS_NOT = "is not"
    ABOVE = "above"
    BELOW = "below"
    UNCHANGED = "unchanged"


@dataclass(frozen=True, kw_only=True)
class Condition:
    device: str
    field: str
    check: Check
    word: str = ""  # As it is said: "open".
    values: tuple[str, ...] = ()  # Those that it stands for: open, opening and closing.
    number: float = 0
    unit: str = ""
    lasts: float = 0
    hours: Hours | None = None

    @property
    def is_a_threshold(self) -> bool:
        return self.check in (Check.ABOVE, Check.BELOW)

    def value_in(self, reading: Reading) -> Value | None:
        """None unless the device itself has reported something that can be judged."""
        value = None if reading.assumed else reading.state.get(self.field)
        if value is not None and (stamp := self.stamp_in(reading)):
            return reading.state.get(stamp, 0)
        if not self.is_a_threshold:
            return value
        if isinstance(value, int | float):
            unit = reading.units.get(self.field, "")
            return converted(value, unit, self.unit, is_a_difference=reading.is_a_difference)
        return None

    def stamp_in(self, reading: Reading) -> str | None:
        """The field to follow in place of its own, if the entity reports only moments.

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
        """A number must come back by a margin, or one that hovers would breach again and again."""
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
        """One sign of life ends an absence. Anything else must stay away for a while."""
        is_an_absence = self.check is Check.UNCHANGED or (self.check is Check.IS_NOT and self.lasts)
        return 0 if is_an_absence else min(self.lasts or _QUICKEST_CLEAR, _SLOWEST_CLEAR)

    def _past_by(self, value: Value) -> float:
        beyond = value - self.number if isinstance(value, int | float) else 0
        return beyond if self.check is Check.ABOVE else -beyond

    def declared(self, house: House) -> Field:
        device = house.devices.get(self.device)
        return (device and device.kind.field(self.field)) or Field(self.field)

    def subject(self, house: House) -> tuple[str, bool]:
        """Its name in a sentence, and whether that is a plural."""
        if (device := house.devices.get(self.device)) is None:
            return f"“{self.device}”", False
        label, kind = self.field.replace("_", " "), device.kind
        is_plain = self.field == kind.fields[0].name and not (self.unit and kind.actions)
        is_a_claim = self.word in self.declared(house).claims and self.field not in (
            it.field.name for it in kind.parts
        )
        if is_plain or is_a_claim or label in device.name.casefold():
            return device.called, device.verb in ("are", "have")
        return f"{device.called} {label}", False

    def state(self, house: House, locale: Locale) -> str:
        """Completes "It is ..."."""
        if self.is_a_threshold:
            return f"{self.check} {self.declared(house).show(self.number, self.unit, locale)}"
        return {Check.IS: self.word, Check.IS_NOT: f"not {self.word}"}.get(self.check, "unchanged")

    def in_words(self, house: House, locale: Locale) -> str:
        return self.as_news(house, locale) + (
            f" {self.hours.in_words(locale)}" if self.hours else ""
        )

    def as_news(self, house: House, locale: Locale) -> str:
        name, is_plural = self.subject(house)
        if not self.lasts:
            return f"{name} {'are' if is_plural else 'is'} {self.state(house, locale)}"
        has, state = "have" if is_plural else "has", self.state(house, locale)
        been = f"not been {self.word}" if self.check is Check.IS_NOT else f"been {state}"
        return f"{name} {has} {been} for {duration(self.lasts)}"
