"""One thing that a device reports, and how it is written for a person."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dobby.values.locale import Locale
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.text import scrub
from dobby.values.units import SECONDS, Scale
from dobby.wording import Message, duration, verbatim
from dobby.wording.figures import figure

DEGREES = "°"  # In the house's scale.
TIME = "unix time"
OWN = "own"  # Whichever unit the entity gives.
_STAMP = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:\d\d)")
_EARLIEST_STAMP = 1e9  # The year 2001 in seconds. No wait is that long.


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a field's values mean for one entity, which its class or its maker may decide."""

    claims: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    lively: tuple[str, ...] = ()
    heed: tuple[str, ...] = ()
    # For a claim that some values leave open, the only values that make the answer "No".
    denials: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # From each word that the record may hold, to the word that it would read now.
    renamed: Mapping[str, str] = field(default_factory=dict)
    nouns: tuple[str, ...] = ()  # What it can be called, beyond its type's nouns.
    answers_for: str = ""  # Another type's field, whose questions it can answer too.

    def is_silent_on(self, claim: str, value: Value | None) -> bool:
        """Whether neither yes nor no is sure: a washer that is off may never have started."""
        return claim in self.denials and value not in (*self.claims[claim], *self.denials[claim])

    def recorded_as(self, values: tuple[str, ...]) -> tuple[str, ...]:
        """These values, with the other words that the record may hold for them."""
        earlier = (old for old, new in self.renamed.items() if new in values)
        return tuple(dict.fromkeys((*values, *earlier)))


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
    # In place of `claims`, `lively` and `heed`, where the entity decides what its values mean.
    by_entity: Callable[[Report], Meaning | None] | None = None
    entity_claims: frozenset[str] = frozenset()  # Every claim that `by_entity` may give.
    # Whether a value is what a watch's word says, though it was not listed when that was made.
    matches: Callable[[str, Value], bool] | None = None
    # For a field with many values: those that some words mean, for "is jam on the list?".
    finds: Callable[[State, str], list[str]] | None = None
    stamped_by: str = ""  # The field whose time moves, where an entity reports only moments.
    is_a_wait: bool = False  # The time that is left, which some makers give as the finish time.
    says_for: Mapping[str, str] = field(default_factory=dict)  # Values that `says` does not suit.
    spoken: Callable[[str], str] = str  # A maker's word, as it can follow "It is".

    @property
    def label(self) -> Message:
        """Its name for a reader: "air quality"."""
        return verbatim(self.name.replace("_", " "))

    def word(self, word: str) -> Message:
        """One of its values, claims or options, for a reader: "shut"."""
        return verbatim(word if self.verbatim else word.replace("_", " "))

    def clause(self, value: Value, unit: str | None, locale: Locale) -> Message:
        """The value in words that complete "It is ...": "set to 70°F"."""
        return verbatim(self.saying(value, unit).format(self.show(value, unit, locale)))

    def meaning(self, report: Report | None) -> Meaning:
        """What its values mean for the entity that made this report."""
        own = self.by_entity(report) if self.by_entity and report else None
        return own or Meaning(self.claims, self.lively, self.heed)

    def vocabulary(self, report: Report | None) -> dict[str, tuple[str, ...]]:
        """Each word that it can be said to be, with the values that make it so."""
        claims = {word: values for word, values in self.meaning(report).claims.items() if values}
        further = self.values(report) if report else {}
        return claims | {word: values for word, values in further.items() if word not in claims}

    def unit_in(self, scale: Scale) -> str:
        return f"{DEGREES}{scale}" if self.unit == DEGREES else self.unit

    def saying(self, value: Value, unit: str | None) -> str:
        """The form of `says` that suits this value."""
        if self.is_a_wait and self._instant(value, unit) is not None:
            return "finish time: {}"
        return self.says_for.get(str(value), self.says)

    def show(self, value: Value, unit: str | None, locale: Locale) -> Message:
        unit = unit or ("" if self.unit == OWN else self.unit)
        if (instant := self._instant(value, unit)) is not None:
            return locale.when(datetime.fromtimestamp(instant, UTC))
        if isinstance(value, str):
            return value if self.verbatim else self.spoken(value).replace("_", " ")
        if self.is_a_wait and unit in ("s", "h") and value >= 0:
            return duration(value * SECONDS[unit], units=2)
        return f"{figure(value)}{'' if unit[:1] in ('', '%', DEGREES) else ' '}{unit}"

    def _instant(self, value: Value, unit: str | None) -> float | None:
        """The value in seconds since 1970, if it is a time, with or without a unit to say so."""
        if isinstance(value, str):
            return as_time(value, "UTC") if self.unit == OWN and _STAMP.fullmatch(value) else None
        is_a_stamp = self.is_a_wait and _EARLIEST_STAMP < value < 10 * _EARLIEST_STAMP
        return value if unit == TIME or (is_a_stamp and unit in (None, "", "s")) else None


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
