"""One thing that a device reports, and how it is written for a person."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dobby.values.locale import Locale
from dobby.values.reports import Report, Value, as_number
from dobby.values.text import scrub
from dobby.values.units import Scale, figure

DEGREES = "°"  # In the house's scale.
TIME = "unix time"
OWN = "own"  # Whichever unit the entity gives.


@dataclass(frozen=True, slots=True)
class Field:
    """A field with several values at once has the keys `name:one`, `name:other` in a state."""

    name: str
    says: str = "{}"  # Completes "It is ...".
    unit: str = ""
    measured: bool = False  # The world changes it, so no command ever gets the credit.
    sums_up: bool = False  # To ask for it is to ask for the whole reading.
    hidden: bool = False  # Recorded, but another field says it better.
    incidental: bool = (
        False  # Read out only if the device is named: "the temperature" is no oven's.
    )
    quiet: tuple[str, ...] = ()  # Values that go without saying.
    lively: tuple[str, ...] = ()  # Values at which its card lights up.
    heed: tuple[str, ...] = ()  # Values that put the device under "Needs attention".
    verbatim: bool = False  # Somebody's own text, not one of Home Assistant's snake_case words.
    claims: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # "Is it shut?" -> values
    # Further values to watch for, by what people call them, where they depend on the entity.
    values: Callable[[Report], Mapping[str, tuple[str, ...]]] = lambda _report: {}
    asks: tuple[str, ...] = ()  # Phrases that ask for this field.

    def vocabulary(self, report: Report | None) -> dict[str, tuple[str, ...]]:
        """Each word that it can be said to be, with the values that make it so."""
        own = dict(self.values(report)) if report else {}
        return own | {word: values for word, values in self.claims.items() if values}

    def unit_in(self, scale: Scale) -> str:
        return f"{DEGREES}{scale}" if self.unit == DEGREES else self.unit

    def show(self, value: Value, unit: str | None, locale: Locale) -> str:
        if isinstance(value, str):
            return value if self.verbatim else value.replace("_", " ")
        unit = unit or ("" if self.unit == OWN else self.unit)
        if unit == TIME:
            return locale.when(datetime.fromtimestamp(value, UTC))
        return f"{figure(value)}{'' if unit[:1] in ('', '%', DEGREES) else ' '}{unit}"


def own_unit(report: Report) -> str:
    if report.device_class == "timestamp":
        return TIME
    return scrub(report.word("unit_of_measurement") or "", 20)


def as_time(text: str | None, zone: str) -> float | None:
    with suppress(ValueError, ZoneInfoNotFoundError):
        at = datetime.fromisoformat(text or "")
        if 1970 < at.year < 3000:
            return (at if at.tzinfo else at.replace(tzinfo=ZoneInfo(zone))).timestamp()
    return None


def text_of(report: Report, attribute: str) -> str | None:
    return scrub(report.word(attribute) or "").strip() or None


def own_options(report: Report) -> dict[str, tuple[str, ...]]:
    """What a sensor of words says that it can read."""
    is_a_word = report.state not in ("unknown", "unavailable") and as_number(report.state) is None
    options = report.words("options") or (report.state,) * is_a_word
    return {option.replace("_", " ").casefold(): (option,) for option in options}
