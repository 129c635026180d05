"""The time at which a watch is to check, as in "still unlocked at 10 pm"."""

from datetime import time, timedelta

from dobby.understanding.english import time_words
from dobby.understanding.english.time_phrases import when_of
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Words
from dobby.understanding.resolve.periods import Calendar
from dobby.values.hours import EVERY_DAY
from dobby.watches.condition import CheckTime
from dobby.wording import say

_LATE_EVENING, _SMALL_HOURS = time(21), time(6)


def check_time_in(
    words: Words, calendar: Calendar, *, may_be_a_delay: bool = False
) -> CheckTime | None:
    """With no day, it is every day. "In ten minutes" is usually a length, so it must be allowed."""
    when = when_of(words, calendar.today)
    if not (when and when.has_a_time) or when.lasts or when.until:
        return None
    if when.delay is not None:
        at = (calendar.now + timedelta(seconds=when.delay)).astimezone(calendar.locale.zone)
        return (
            CheckTime(at.time().replace(microsecond=0), day=at.date()) if may_be_a_delay else None
        )
    if when.sun:
        raise NoSuchDate(say("A watch checks at a time on the clock, and not by the sun."))
    if when != type(when)(
        clock=when.clock,
        part=when.part,
        days=when.days,
        day=when.day,
        weekly=when.weekly,
        by=when.by,
    ):
        raise NoSuchDate(say("A watch can check every day, on days of the week, or on one day."))
    if (clock := _clock(when.clock or "", when.part)) is None:
        return None
    days_on = int(when.part == "night" and clock < _SMALL_HOURS)  # "Tonight at one" is tomorrow.
    if when.day:
        return CheckTime(clock, day=when.day + timedelta(days_on))
    return CheckTime(clock, tuple(sorted((it + days_on) % 7 for it in when.days or EVERY_DAY)))


def _clock(text: str, part: str | None) -> time | None:
    is_exact = text.count(":") == 2 or text.startswith("0")
    if is_exact and not part and not text.endswith("m"):
        return next(iter(time_words.on_a_24_hour_clock(text)), None)
    times = time_words.times_of_day(text, part)
    # "Still open at ten" is said of bedtime. The proposal shows the hour, and can be refused.
    if times[1:] and max(times) < _LATE_EVENING:
        raise NoSuchDate(say("Say am or pm with that hour."))
    return max(times, default=None)
