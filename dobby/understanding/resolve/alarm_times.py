"""When an alarm rings. People leave out "am" for one that is to wake them."""

from dataclasses import replace
from datetime import time

from dobby.kitchen_timers.timer import KitchenTimer
from dobby.schedules.timing import Timing
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.time_words import times_of_day
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear, settled

_WAKING_HOURS = range(4, 12)
_BEDTIME = time(20)


def in_the_morning(when: When) -> When:
    """The same, with a bare hour at which people get up taken as the morning's."""
    both = times_of_day(when.clock or "", when.part)
    is_a_waking_hour = len(both) == 2 and min(both).hour in _WAKING_HOURS
    return replace(when, part="morning") if is_a_waking_hour else when


def for_a_new_alarm(when: When | None, name: str, calendar: Calendar) -> Timing | Unclear:
    when, local = when or When(), calendar.now.astimezone(calendar.locale.zone)
    is_for_another_day = bool(when.days) or when.day not in (None, calendar.today)
    found = settled(when, calendar, name)
    is_night = local.time() >= _BEDTIME or local.hour < _WAKING_HOURS.start
    if isinstance(found, Unclear) and not name and (is_for_another_day or is_night):
        return settled(in_the_morning(when), calendar)
    return found


def for_a_moved_alarm(when: When, alarm: KitchenTimer, calendar: Calendar) -> Timing | Unclear:
    """It keeps its days, its time and its half of the day, unless the words give others."""
    if (old := alarm.timing) is None or when.delay is not None:
        return settled(when, calendar)
    local = (old.once or alarm.due).astimezone(calendar.locale.zone)
    was = local.time() if old.once or old.sun else old.at
    if not when.has_a_time:
        clock = None if old.sun else f"{was:%H:%M:%S}"
        when = replace(when, clock=clock, sun=old.sun, offset=old.offset, part=None)
    elif len(both := times_of_day(when.clock or "", when.part)) == 2:
        nearer = min(both, key=lambda it: min((it.hour - was.hour) % 24, (was.hour - it.hour) % 24))
        when = replace(when, clock=f"{nearer:%H:%M:%S}")
    if when.day or when.days:
        return settled(when, calendar)
    if old.once:
        return settled(replace(when, day=max(local.date(), calendar.today)), calendar)
    found = settled(replace(when, days=old.days), calendar)
    if isinstance(found, Unclear):
        return found
    return replace(old, at=found.at, sun=found.sun, offset=found.offset)
