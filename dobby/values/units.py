"""Temperature scales, showing a number with its unit, and reading numbers and lengths of time."""

import re
from enum import StrEnum

from dobby.wording import Message, number, say, say_in


class Scale(StrEnum):
    """A temperature scale."""

    C = "C"
    F = "F"

    @classmethod
    def named(cls, text: str) -> "Scale | None":
        word = text.casefold().replace("℃", "c").replace("℉", "f").strip("°º ")
        return {"c": cls.C, "celsius": cls.C, "f": cls.F, "fahrenheit": cls.F}.get(word)


def convert(degrees: float, source: Scale, target: Scale) -> float:
    if source is target:
        return degrees
    return degrees * 9 / 5 + 32 if target is Scale.F else (degrees - 32) * 5 / 9


def as_shown(degrees: float, source: Scale, target: Scale) -> float:
    """Convert, and round as thermostats do: to whole °F or to tenths of °C."""
    if source is target:
        return degrees
    return round(float(convert(degrees, source, target)), 0 if target is Scale.F else 1)


def in_scale(value: float, unit: str, scale: Scale | None) -> float:
    """A temperature in this scale. A value in any other unit is left as it is."""
    own = unit.startswith("°") and Scale.named(unit)
    return round(convert(value, own, scale), 2) if own and scale and own is not scale else value


def with_unit(value: float, unit: str | None) -> Message:
    """Such as "40%", "21.5°C" or "2700 K"."""
    if not unit:
        return number(value)
    if unit.startswith("%"):
        return say_in("a percentage", "{number}{unit}", number=value, unit=unit)
    if unit.startswith("°"):
        return say_in("so many degrees", "{number}{unit}", number=value, unit=unit)
    return say_in("a measurement", "{number} {unit}", number=value, unit=unit)


GROUPED_NUMBER = r"[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)(?:\.\d+)?"


def ungrouped(text: str) -> str:
    """Turn "1,500" into "1500". Any other text is left as it is, "1,5" included."""
    is_grouped = "," in text and re.fullmatch(f" *-?{GROUPED_NUMBER} *", text)
    return text.replace(",", "") if is_grouped else text


SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
    **dict.fromkeys(("week", "weeks"), 7 * 86400),
}
_AMOUNT = r"(\d+(?:\.\d+)?) *([a-z]+) *"


def parse_duration(text: str) -> float:
    """Seconds from `20s`, `2 minutes` or `1m30s`. A bare number is ambiguous, and refused."""
    text = text.strip().casefold()
    parts = re.findall(_AMOUNT, text) if re.fullmatch(f"(?:{_AMOUNT})+", text) else []
    if not parts or any(unit not in SECONDS for _, unit in parts):
        raise ValueError(say("write a length of time with its unit, such as 20s or 2m"))
    return sum(float(amount) * SECONDS[unit] for amount, unit in parts)
