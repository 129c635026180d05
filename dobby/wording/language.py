"""A language: its catalogue of sentences, and Babel's rules for lists, numbers and dates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import Literal, TypeAlias

from babel import Locale, dates, lists, numbers, units

from dobby.wording.figures import figure

ListStyle: TypeAlias = Literal["standard", "or", "commas"]
TimeUnit: TypeAlias = Literal["day", "hour", "minute", "second"]
# Unicode's names for the parts of a date or time to show. Each language has its own order.
Skeleton: TypeAlias = Literal[
    "Hm", "hm", "Hms", "hms", "E", "EEEE", "MMMM", "MMMd", "MMMEd", "yMMMd", "yMMMEd", "yMMMMEEEEd"
]

# For these, Babel's nearest skeleton would shorten the names of days and months.
_IN_FULL: Mapping[Skeleton, str] = {"EEEE": "EEEE", "MMMM": "MMMM", "yMMMMEEEEd": "full"}


@dataclass(frozen=True, eq=False)
class Language:
    """All that it takes to render a message for one reader."""

    code: str  # A locale that Babel knows.
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    list_code: str | None = None  # The locale whose lists it uses, if that is another.
    number_code: str | None = None  # Likewise for its numbers.
    date_patterns: Mapping[Skeleton, str] = field(default_factory=dict)  # Instead of Babel's.

    @property
    def numbers_like(self) -> str:
        """The locale whose decimal sign and grouping it uses."""
        return self.number_code or self.code

    def number(self, value: float) -> str:
        return figure(value).replace(".", self.decimal_sign)

    def grouped(self, value: int) -> str:
        return numbers.format_decimal(value, locale=self.numbers_like)

    def money(self, amount: float, currency: str, *, is_exact: bool) -> str:
        return numbers.format_currency(
            amount, currency, locale=self.numbers_like, decimal_quantization=not is_exact
        )

    def list_of(self, items: Sequence[str], style: ListStyle) -> str:
        if style == "commas" or len(items) < 2:
            return ", ".join(items)
        # Babel formats each item into a pattern, so it is given placeholders and never the text.
        return _list_pattern(self.list_code or self.code, len(items), style).format(*items)

    def length_of_time(self, amount: float, unit: TimeUnit) -> str:
        return _length_of_time(self.code, amount, unit)

    def date_or_time(self, local: str, skeleton: Skeleton) -> str:
        return _date_or_time(self, local, skeleton)

    @cached_property
    def decimal_sign(self) -> str:
        return numbers.get_decimal_symbol(self.numbers_like)


@lru_cache(maxsize=256)
def _list_pattern(code: str, length: int, style: Literal["standard", "or"]) -> str:
    return lists.format_list([f"{{{place}}}" for place in range(length)], style, code)


@lru_cache(maxsize=1024)
def _length_of_time(code: str, amount: float, unit: TimeUnit) -> str:
    return units.format_unit(amount, f"duration-{unit}", format="0.##", locale=code)


def _uses_twelve_hours(code: str) -> bool:
    """Whether its readers know "7:00 PM". Any other reads 19:00, whatever the house's clock is."""
    return "h" in dates.get_time_format("short", code).pattern


@lru_cache(maxsize=4096)
def _date_or_time(language: Language, local: str, skeleton: Skeleton) -> str:
    moment = datetime.fromisoformat(local)
    if skeleton in ("hm", "hms") and not _uses_twelve_hours(language.code):
        skeleton = "Hm" if skeleton == "hm" else "Hms"
    pattern = language.date_patterns.get(skeleton) or _IN_FULL.get(skeleton)
    if "." in local and skeleton in ("Hms", "hms"):  # Skeletons have no fractions of a second.
        pattern = pattern or str(Locale.parse(language.code).datetime_skeletons[skeleton])
        pattern = pattern.replace("ss", f"ss{numbers.get_decimal_symbol(language.code)}SSS")
    if pattern == "full":
        return dates.format_date(moment, "full", locale=language.code)
    if pattern:
        return dates.format_datetime(moment, pattern, locale=language.code)
    return dates.format_skeleton(skeleton, moment, locale=language.code)


# Dates put the day before the month's name, which no reader can mistake.
ENGLISH = Language(
    "en",
    list_code="en_GB",
    date_patterns={
        "Hm": "HH:mm",
        "hm": "h:mm a",
        "Hms": "HH:mm:ss",
        "hms": "h:mm:ss a",
        "E": "EEE",
        "EEEE": "EEEE",
        "MMMM": "MMMM",
        "MMMd": "d MMM",
        "MMMEd": "EEE d MMM",
        "yMMMd": "d MMM y",
        "yMMMEd": "EEE d MMM y",
        "yMMMMEEEEd": "EEEE d MMMM y",
    },
)
