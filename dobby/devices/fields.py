"""A field: one value that a device reports, and how it is shown to a person."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dobby.values.locale import Locale
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.text import scrub
from dobby.values.units import SECONDS, Scale, with_unit
from dobby.wording import NOTHING, Message, duration, say, say_in, verbatim

DEGREES = "°"  # In the house's scale.
TIME = "unix time"
OWN = "own"  # Whichever unit the entity gives.
_STAMP = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:\d\d)")
_EARLIEST_STAMP = 1e9  # The year 2001 in seconds. No wait is that long.
_UTC = Locale()

Clause: TypeAlias = Callable[[Message], Message]  # Puts a value into words that follow "It is".


def as_it_is(value: Message) -> Message:
    return value


def at_level(value: Message) -> Message:
    return say_in("after “It is”", "at {value}", value=value)


def set_to(value: Message) -> Message:
    return say_in("after “It is”", "set to {value}", value=value)


def in_mode(value: Message) -> Message:
    return say_in("after “It is”", "in {value} mode", value=value)


def _finishing_at(value: Message) -> Message:
    return say("finish time: {time}", time=value)


def by_english(*words: Message) -> dict[str, Message]:
    """Words to show, each under its English, which is how states and claims are stored."""
    return {str(word): word for word in words}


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
    nouns: tuple[str, ...] = ()  # What the entity can be called, beyond its type's nouns.
    answers_for: str = ""  # Another type's field, whose questions it can answer too.

    def is_silent_on(self, claim: str, value: Value | None) -> bool:
        """Whether neither yes nor no is sure: a washer that is off may never have started."""
        return claim in self.denials and value not in (*self.claims[claim], *self.denials[claim])

    def recorded_as(self, values: tuple[str, ...]) -> tuple[str, ...]:
        """These values, with the other words that the record may hold for them."""
        earlier = (old for old, new in self.renamed.items() if new in values)
        return tuple(dict.fromkeys((*values, *earlier)))


@dataclass(frozen=True, slots=True)
class Verdict:
    """A claim that a number can settle as well as a word: a battery at 8% is low."""

    holds: Callable[[Value, str], bool | None]  # Given a value and its unit. None if it cannot say.
    clause: Message  # Follows "It is", of the device that has the field as a part.


@dataclass(frozen=True, slots=True)
class Field:
    """One value that a device reports, such as its brightness.

    A field with several values at once has the keys `name:one`, `name:other` in a state.
    """

    name: str
    label: Message = NOTHING  # Its name for a reader: "air quality".
    says: Clause = as_it_is
    # Each value and claim that Dobby declares, for a reader. Any other is the device's own word.
    words: Mapping[str, Message] = field(default_factory=dict)
    unit: str = ""
    measured: bool = False  # The world changes it, so no command ever gets the credit.
    sums_up: bool = False  # A question about this field gets the whole reading.
    hidden: bool = False  # Recorded, but another field says it better.
    # Read out only if the device is named: "the temperature" is no oven's.
    incidental: bool = False
    secondary: bool = False  # A part's, such as a battery: read out only when it is asked for.
    is_a_piece: bool = False  # Alone, it is the subject: "the door of the oven is open".
    quiet: tuple[str, ...] = ()  # Values that go without saying.
    lively: tuple[str, ...] = ()  # Values at which its card lights up.
    heed: tuple[str, ...] = ()  # Values that put the device under "Needs attention".
    verbatim: bool = False  # Somebody's own text, not one of Home Assistant's snake_case words.
    claims: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # "Is it shut?" -> values
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)  # By claim, once it is named.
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
    says_for: Mapping[str, Clause] = field(default_factory=dict)  # Where `says` does not suit.
    # For a value that is not shown as one word, such as a maker's `spin`: "running (spin)".
    rephrase: Callable[[str], Message | None] = lambda _value: None

    def __post_init__(self) -> None:
        if not self.label:  # A stored watch may name a field that no type declares.
            object.__setattr__(self, "label", verbatim(self.name.replace("_", " ")))

    def word(self, word: str) -> Message:
        """One of its values, claims or options, for a reader."""
        spaced = word.replace("_", " ")
        return self.words.get(spaced) or verbatim(spaced)

    def meaning(self, report: Report | None) -> Meaning:
        """What its values mean for the entity that made this report."""
        own = self.by_entity(report) if self.by_entity and report else None
        return own or Meaning(self.claims, self.lively, self.heed)

    def vocabulary(self, report: Report | None) -> dict[str, tuple[str, ...]]:
        """Each word that it can be said to be, with the values that make it so."""
        claims = {word: values for word, values in self.meaning(report).claims.items() if values}
        further = self.values(report) if report else {}
        return claims | {word: values for word, values in further.items() if word not in claims}

    def unit_of(self, units: Mapping[str, str]) -> str:
        """What follows its number on a dial, given the units that its device reports."""
        if self.unit != OWN:
            return self.unit
        own = units.get(self.name, "")
        return f" {own}" if own[:1].isalpha() else own

    def unit_in(self, scale: Scale) -> str:
        return f"{DEGREES}{scale}" if self.unit == DEGREES else self.unit

    def saying(self, value: Value, unit: str | None) -> Clause:
        """The form of `says` that suits this value."""
        if self.is_a_wait and self._instant(value, unit) is not None:
            return _finishing_at
        return self.says_for.get(str(value), self.says)

    def clause(self, value: Value, unit: str | None, locale: Locale) -> Message:
        """The value in words that follow "It is": "set to 70°F"."""
        return self.saying(value, unit)(self.show(value, unit, locale))

    def show(self, value: Value, unit: str | None = None, locale: Locale = _UTC) -> Message:
        """The value by itself: "70°F"."""
        unit = unit or ("" if self.unit == OWN else self.unit)
        if (instant := self._instant(value, unit)) is not None:
            return locale.when(datetime.fromtimestamp(instant, UTC))
        if isinstance(value, str):
            return self.rephrase(value) or (verbatim(value) if self.verbatim else self.word(value))
        if self.is_a_wait and unit in ("s", "h") and value >= 0:
            return duration(value * SECONDS[unit], units=2)
        return with_unit(value, unit)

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
    """The states that a sensor lists as its options, each under the words that people would use."""
    is_a_word = report.state not in ("unknown", "unavailable") and as_number(report.state) is None
    options = report.words("options") or ((report.state,) if is_a_word else ())
    return {option.replace("_", " ").casefold(): (option,) for option in options}
