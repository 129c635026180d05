"""Reading quiet hours as people write them, on either clock."""

import re
import unicodedata
from contextlib import suppress
from datetime import time
from typing import NamedTuple

from dobby.values.hours import Hours
from dobby.wording import say

_BETWEEN = re.compile(r"[-–—]|\b(?:to|until|till)\b")
_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d|(?<=[:.])\d)(?::00)?)?(?:h|([ap])\.?m\.?)?", re.ASCII)
_NAMED = {"midnight": "12am", "noon": "12pm"}


class _End(NamedTuple):
    """One end of the hours, and what its spelling says of the clock that it is on."""

    at: time
    has_minutes: bool
    has_am_or_pm: bool
    is_24_hour: bool  # Past 12, or with a leading zero.


def quiet_hours(value: object) -> Hours:
    if isinstance(value, Hours):
        return value
    text = " to ".join(map(str, value)) if isinstance(value, list) else str(value)
    text = unicodedata.normalize("NFKC", text[:100]).casefold().strip().removeprefix("from")
    match [_end("".join(it.split())) for it in _BETWEEN.split(text)]:
        case [_End() as start, _End() as end] if start.at != end.at:
            if _is_ambiguous(start, end):
                raise ValueError(say("that could be am or pm. Write 22:00 to 07:00 or 10pm to 7am"))
            return Hours(start.at, end.at)
    raise ValueError(say("write when they start and end, such as 22:00 to 07:00 or 10pm to 7am"))


def _end(text: str) -> _End | None:
    if not (found := _TIME.fullmatch(_NAMED.get(text, text))):
        return None
    written, minutes, half = found.groups()
    hour, minute = int(written), int(minutes or 0)
    if half and not 1 <= hour <= 12:
        return None
    is_24_hour = not half and (hour > 12 or written.startswith("0"))
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    with suppress(ValueError):
        at = time.min if (hour, minute) == (24, 0) else time(hour, minute)
        return _End(at, bool(minutes), bool(half), is_24_hour)
    return None


def _is_ambiguous(start: _End, end: _End) -> bool:
    """Whether a bare hour could be in either half of the day, as in "10 to 7"."""
    is_bare = any(not (it.has_minutes or it.has_am_or_pm) for it in (start, end))
    return is_bare and not (start.is_24_hour or end.is_24_hour)
