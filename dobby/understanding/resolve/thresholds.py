"""The number in "above 2 kW", and what it comes to in a sensor's own unit."""

from dataclasses import dataclass

from dobby.devices.fields import OWN, TIME, Field
from dobby.readings.reading import Reading
from dobby.understanding.english import time_words
from dobby.understanding.english.words import Word, Words
from dobby.understanding.parsers.grammar.condition_phrases import NUMBER
from dobby.understanding.parsers.templates import Slots, Template
from dobby.values.locale import Locale
from dobby.values.quantities import conversion_as_said, is_a_unit
from dobby.values.units import Scale
from dobby.wording.figures import figure

_ALONE = Template(NUMBER)
_LONGEST_UNIT = 6  # Words, of which "μg/m³" is four.


@dataclass(frozen=True)
class Amount:
    """A number as somebody wrote it, with its unit."""

    number: float
    unit: str = ""  # As it was written, if one was.
    doubtful: str = ""  # The number as it was written, if that was like "1,5".

    @property
    def typed(self) -> str:
        return f"{self.doubtful or figure(self.number)} {self.unit}".strip()

    def in_unit(self, unit: str, *, is_a_difference: bool) -> float | None:
        """None if it is another kind of quantity, or its number would be a guess."""
        is_a_temperature = unit.startswith("°")
        if self.doubtful and not is_a_temperature:  # No temperature is in the thousands.
            return None
        if not self.unit:
            return self.number
        if (way := conversion_as_said(self.unit, unit)) is None:
            return None
        number = way.of_a_difference(self.number) if is_a_difference else way.of(self.number)
        return round(number, 1) if is_a_temperature and way.offset else number


def _typed(words: Words) -> str:
    return " ".join(word.typed if isinstance(word, Word) else word for word in words)


def amount_in(slots: Slots, words: Words) -> Amount | None:
    """The amount that `NUMBER` matched among these words, if its slots make one."""
    if "length" in slots:  # "Half an hour", or "1 hour 30 minutes".
        seconds = time_words.length(time_words.in_digits(slots["length"].words))
        return Amount(seconds / 60, "minutes") if seconds else None
    if "number" not in slots:
        return None
    said = slots["unit"].words if "unit" in slots else ()
    if len(said) > _LONGEST_UNIT or (said == ("in",) and "where" in slots and not _in_in(words)):
        return None
    unit = " ".join(filter(None, (slots.get("currency"), slots.get("scale"), _typed(said))))
    number = float(slots["number"])
    doubtful = next((word for word in words if "," in word), "")
    return Amount(number * int(slots.get("sign", 1)), unit, doubtful)


def _in_in(words: Words) -> bool:
    """Whether inches are meant: "5 in in the tank", and not "5 in the tank"."""
    return " in in " in " ".join(words)


def lone_amount(words: Words) -> Amount | None:
    """The amount, if that is all that the words are."""
    return next(filter(None, (amount_in(slots, words) for slots in _ALONE.matches(words))), None)


def is_a_number(field: Field, reading: Reading) -> bool:
    """Whether the field can be above or below something."""
    if reading.units.get(field.name, field.unit) == TIME or field.hidden:
        return False
    if field.name in reading.state:
        return isinstance(reading.state[field.name], int | float)
    # A lamp that is off has no brightness, and a sensor that is out of reach has no reading.
    return bool(field.unit) and (not reading.state or not (field.measured or field.unit == OWN))


def unit_of(field: Field, reading: Reading, locale: Locale) -> str:
    declared = "" if field.unit == OWN else field.unit_in(locale.scale or Scale.F)
    return reading.units.get(field.name) or declared


def level(
    amount: Amount, field: Field, reading: Reading, locale: Locale
) -> tuple[float, str] | None:
    """The amount in the field's unit, with that unit. None if it cannot be given so."""
    unit = unit_of(field, reading, locale)
    is_unseen = not (unit or reading.report) and not field.is_a_wait
    if is_unseen and is_a_unit(amount.unit) and not conversion_as_said(amount.unit, "°"):
        unit = amount.unit  # Its readings will be converted to this, once there are any.
    number = amount.in_unit(unit, is_a_difference=reading.is_a_difference)
    return None if number is None else (number, unit)
