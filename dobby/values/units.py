"""Temperatures and durations, and how they are written."""

import re
from enum import StrEnum


class Scale(StrEnum):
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


def figure(number: float) -> str:
    return f"{round(number, 2) + 0.0:.10g}"  # Adding zero turns -0.0 into 0.0.


_SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
}
_AMOUNT = r"(\d+(?:\.\d+)?) *([a-z]+) *"


def parse_duration(text: str) -> float:
    """Seconds from `20s`, `2 minutes` or `1m30s`. A bare number is ambiguous, and refused."""
    text = text.strip().casefold()
    parts = re.findall(_AMOUNT, text) if re.fullmatch(f"(?:{_AMOUNT})+", text) else []
    if not parts or any(unit not in _SECONDS for _, unit in parts):
        raise ValueError("write a length of time with its unit, such as 20s or 2m")
    return sum(float(amount) * _SECONDS[unit] for amount, unit in parts)


def spoken_duration(seconds: float) -> str:
    amount, unit = seconds, "second"
    if seconds >= 120 and seconds % 60 == 0:
        amount, unit = seconds / 60, "minute"
    return f"{figure(amount)} {unit}{'' if amount == 1 else 's'}"
