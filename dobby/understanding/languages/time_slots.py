"""The lengths, clock times, days and dates of one language, and each of them in English."""

import re
from collections.abc import Mapping
from typing import TypeVar

from babel import Locale

from dobby.understanding.english.time_words import WEEKDAYS
from dobby.understanding.languages.patterns import any_of, expression, filled
from dobby.understanding.languages.phrasing import Phrasing
from dobby.values.text import plain_spellings

Value = TypeVar("Value")

AS_WRITTEN = "h"  # It follows a time that is on the 24-hour clock unless a part of the day is said.
_ENGLISH_UNITS = {"days": 86400, "hours": 3600, "minutes": 60}
_ENGLISH_MONTHS = Locale("en").months["format"]["wide"]
_DIGITS = r"(?:\d{1,12}(?:\.\d+)?|[13]/[24]|[½¼¾]) "
_FRACTIONS = {"1/2": 0.5, "½": 0.5, "1/4": 0.25, "¼": 0.25, "3/4": 0.75, "¾": 0.75}
_PLAINLY_MORNING = range(6, 12)  # Even so written, "3:30" is too often the afternoon's.
_DAY = 24 * 60


class TimeSlots:
    """`expressions` find the slots of a template, and `in_english` says what one took."""

    def __init__(self, code: str, phrasing: Phrasing) -> None:
        locale, one, joiner = Locale(code), expression(phrasing.one), expression(phrasing.joiner)
        self._weekdays = _by_name(locale.days["format"]["wide"])
        self._months = _by_name(locale.months["format"]["wide"])
        self._through = re.compile(expression(phrasing.through))
        self._units, self._amounts = _table(phrasing.units), _table(phrasing.amounts)
        self._fractions, self._lengths = _table(phrasing.fractions), _table(phrasing.lengths)
        self._suns = _table(phrasing.suns)

        unit, fraction = any_of(phrasing.units), any_of(phrasing.fractions)
        is_no_amount = f"(?!{expression(phrasing.measure)}|{unit}|: )"
        amount = f"{any_of(phrasing.amounts)}|{_DIGITS}|{one}"
        self._stretch = re.compile(
            f"{joiner}?(?:({any_of(phrasing.lengths)})|({amount})({fraction})?({unit})({fraction})?"
            r"|(\d\d?) )"
        )
        stretch = f"(?:{any_of(phrasing.lengths)}|(?:{amount}){fraction}?{unit}{fraction}?)"

        minutes = rf"\d\d? (?!{expression(phrasing.measure)})"
        parts = {"hour": rf"\d\d? |{one}", "figure": r"\d\d? ", "minute": minutes, "less": minutes}
        self._clocks = [
            (re.compile(expression(it, parts, named=True)), offset)
            for it, offset in phrasing.clocks.items()
        ]
        self._timetable = re.compile(expression(phrasing.timetable_clock, parts))

        weekday = f"(?:{'|'.join(self._weekdays)}) "
        of_each_week = f"{weekday.rstrip()}(?:s|en)? "
        link = f"(?:{joiner}|{self._through.pattern})?{expression(phrasing.small_words)}?"
        month = f"(?:{'|'.join(self._months)}) "
        self.expressions = {
            "number": rf"\d+ |{one}",
            "length": rf"{stretch}(?:{joiner}?{stretch}){{0,2}}(?:[0-5]\d {is_no_amount})?",
            "clock": f"{any_of(phrasing.clocks, parts)}{is_no_amount}",
            "weekday": weekday,
            "weekdays": f"{of_each_week}(?:{link}{of_each_week}){{0,6}}",
            "date": rf"(?:\d\d? (?:er |ste |de |e )?{month}|\d\d? : \d\d? )(?:(?:: |de )?20\d\d )?"
            r"|\d\d?/\d\d?(?:/20\d\d)? ",
            "late": r"(?=(?:0?[5-9]|1\d|2[0-3]) )",
            "twelve": r"(?=(?:\w+ )?12 )",
            "marked": f"(?={expression(phrasing.unmistakable_clock, parts)})",
            "sun": any_of(phrasing.suns),
        }
        self.expressions |= {"end": self.expressions["clock"], "other": self.expressions["number"]}

    def in_english(self, slot: str, text: str) -> str:
        match slot:
            case "length":
                return _as_a_length(self.seconds(text))
            case "clock" | "end":
                return self._clock(text)
            case "weekday" | "weekdays":
                return self._days(text)
            case "date":
                return self._date(text)
            case "sun":
                return _value_of(text, self._suns, "")
            case "number" | "other":
                return str(_whole(text))
        return text.strip()

    def seconds(self, text: str) -> float:
        seconds, unit = 0.0, 0
        for whole, amount, before, name, after, bare in self._stretch.findall(text):
            if whole:
                seconds += _value_of(whole, self._lengths, 0)
            elif bare:  # The 30 of "1 h 30".
                seconds += int(bare) * unit / 60
            else:
                unit = _value_of(name, self._units, 0)
                more = sum(_value_of(it, self._fractions, 0.0) for it in (before, after) if it)
                seconds += (self._amount(amount) + more) * unit
        return seconds

    def _amount(self, text: str) -> float:
        if known := _FRACTIONS.get(text.strip()) or _value_of(text, self._amounts, 0.0):
            return known
        return float(text) if text[0].isdigit() else 1

    def _clock(self, text: str) -> str:
        words = text.split()
        found, offset = next(
            (found, offset) for it, offset in self._clocks if (found := it.fullmatch(text))
        )
        said = {slot: words[at.start] for slot, at in filled(found).items()}
        said["hour"] = said.get("hour") or said.get("figure", "0")
        hour, minute, less = (_whole(said.get(it, "0")) for it in ("hour", "minute", "less"))
        if hour > 24 or minute > 59:
            return f"{hour}:{minute:02}"  # The resolver says that there is no such time.
        is_exact = not 0 < hour <= 12 or said["hour"].startswith("0")
        hour, minute = divmod((hour * 60 + minute - less + offset) % _DAY, 60)
        if is_exact:
            named = {(0, 0): "midnight", (12, 0): "noon"}.get((hour, minute))
            return named or f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'pm'}"
        is_written = self._timetable.fullmatch(text) and (hour in _PLAINLY_MORNING or hour == 12)
        return f"{hour or 12}:{minute:02}" + f" {AS_WRITTEN}" * bool(is_written)

    def _days(self, text: str) -> str:
        english, between = list[str](), ""
        for word in text.split():
            day = self._weekdays.get(word, self._weekdays.get(re.sub("(s|en)$", "", word)))
            if day is None:
                between += f"{word} "
            else:
                english += ["to" if self._through.match(between) else "and", WEEKDAYS[day]]
                between = ""
        return " ".join(english[1:])

    def _date(self, text: str) -> str:
        day, *numbers = map(int, re.findall(r"\d+", text))
        named = [self._months[it] for it in text.split() if it in self._months]
        month, *year = *named, *numbers
        return " ".join(map(str, (day, _ENGLISH_MONTHS.get(month, month), *year))).lower()


def _by_name(names: Mapping[int, str]) -> dict[str, int]:
    return {way: number for number, name in names.items() for way in plain_spellings(name)}


def _table(values: Mapping[str, Value]) -> list[tuple[re.Pattern[str], Value]]:
    return [(re.compile(expression(template)), value) for template, value in values.items()]


def _value_of(text: str, table: list[tuple[re.Pattern[str], Value]], otherwise: Value) -> Value:
    return next((value for pattern, value in table if pattern.fullmatch(text)), otherwise)


def _whole(text: str) -> int:
    """Of the numbers, only one is still a word."""
    return int(text) if text[0].isdigit() else 1


def _as_a_length(seconds: float) -> str:
    fitting = (it for it in _ENGLISH_UNITS.items() if seconds and seconds % it[1] == 0)
    unit, each = next(fitting, ("seconds", 1))
    return f"{round(seconds / each)} {unit}"
