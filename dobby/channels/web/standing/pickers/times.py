"""Pickers for days, times of day and lengths of time."""

import math
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any, TypeAlias

from multidict import MultiMapping

from dobby.schedules.task import Task
from dobby.schedules.timing import Sun, Timing
from dobby.services.drafts.parts import Unreadable, blaming, moment_from
from dobby.understanding.english.time_phrases import When
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.values.hours import EVERY_DAY, Hours
from dobby.watches.condition import CheckTime, Condition
from dobby.wording import Message, duration, say, say_in
from dobby.wording.figures import figure

Picked: TypeAlias = dict[str, Any]  # A picker's inputs by part, or only "text" if it was typed.

UNITS = {
    "seconds": say_in("a unit of time, in a menu", "seconds"),
    "minutes": say_in("a unit of time, in a menu", "minutes"),
    "hours": say_in("a unit of time, in a menu", "hours"),
    "days": say_in("a unit of time, in a menu", "days"),
}
SUNS = {
    Sun.DAWN: say("Dawn"),
    Sun.SUNRISE: say("Sunrise"),
    Sun.SUNSET: say("Sunset"),
    Sun.DUSK: say("Dusk"),
}
PAUSES = {
    "1 hour": (timedelta(hours=1), say("For 1 hour")),
    "8 hours": (timedelta(hours=8), say("For 8 hours")),
    "1 day": (timedelta(days=1), say("For 1 day")),
    "3 days": (timedelta(days=3), say("For 3 days")),
    "1 week": (timedelta(weeks=1), say("For 1 week")),
    "2 weeks": (timedelta(weeks=2), say("For 2 weeks")),
}
_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
_USUAL_END = Timing(at=time(23))
_OFFSETS = (300, 600, 900, 1200, 1800, 2700, 3600, 5400, 7200)
_LONGEST_OFFSET = 12 * 3600
_LONGEST = 1e10  # Seconds: past every limit, and short enough to add to a date.


def read(fields: MultiMapping[str], name: str, blank: Picked) -> Picked:
    """Return the inputs `name.part`. Without them, return the text field `name`, or `blank`."""
    if not is_picked(fields, name):
        return {"text": fields[name]} if fields.get(name) else blank
    return {
        part: fields.getall(f"{name}.{part}", [])
        if isinstance(default, list)
        else fields.get(f"{name}.{part}", "")
        for part, default in blank.items()
    }


def is_picked(fields: MultiMapping[str], name: str) -> bool:
    return any(key.startswith(f"{name}.") for key in fields)


def show_start(timing: Timing, calendar: Calendar, *, ahead: bool = False) -> Picked:
    local = timing.once.astimezone(calendar.locale.zone) if timing.once else None
    moment = show_moment(Timing(at=local.time()) if local else timing)
    return moment | {
        "repeat": "once" if local else "weekly",
        "days": _show_days(timing.days or EVERY_DAY),
        "day": (local.date() if local else calendar.today).isoformat(),
        "mark": "by" if ahead and not timing.sun else moment["mark"],
    }


def start_of(picked: Picked) -> When:
    """Return the start that was picked: once on a day, or on some days of the week."""
    if picked["repeat"] == "once":
        day = day_of(picked["day"], "when")
        return replace(_moment(picked, "when"), day=day)
    days = _days(picked["days"], "when")
    return replace(_moment(picked, "when"), days=days)


def show_end(task: Task, calendar: Calendar) -> Picked:
    """Return the choices for a task's end. A day is given only if the time does not settle it."""
    end, start, day = task.end_time, task.timing.once, ""
    if end and end.once:
        local = end.once.astimezone(calendar.locale.zone)
        if not start or end.once - start >= timedelta(hours=23):
            day = local.date().isoformat()
        end = Timing(at=local.time())
    how = "at" if end else "after" if task.lasts else "never"
    return {"how": how, "day": day, **show_length(task.lasts), **show_moment(end or _USUAL_END)}


def end_of(picked: Picked, *, repeats: bool) -> When:
    """Return the time that was picked for an end. A schedule that repeats has no last day."""
    day = day_of(picked["day"], "for") if picked["day"] and not repeats else None
    return replace(_moment(picked, "for"), day=day)


def show_moment(timing: Timing) -> Picked:
    """Return the choices for a time of day, by the clock or by the sun."""
    return {
        "mark": str(timing.sun or "at"),
        "time": f"{timing.at:%H:%M}",
        "offset": str(round(timing.offset)),
    }


def offsets(chosen: str) -> dict[str, Message]:
    """Return the choices of how long before or after the sun's moment, with the chosen one."""
    seconds = {0, *_OFFSETS, *(-it for it in _OFFSETS)}
    if chosen.removeprefix("-").isdecimal() and len(chosen) < 7:
        seconds.add(int(chosen))
    return {str(it): _offset_label(it) for it in sorted(seconds)}


def show_length(seconds: float | None) -> Picked:
    if not seconds:
        return {"amount": "", "unit": "minutes"}
    unit = next((name for name in reversed(_SECONDS) if not seconds % _SECONDS[name]), "seconds")
    return {"amount": figure(seconds / _SECONDS[unit]), "unit": unit}


def length_of(picked: Picked) -> float | None:
    """Return the length that was picked, in seconds, or None if none was filled in."""
    if not picked["amount"]:
        return None
    if (amount := _number(picked["amount"], "for")) < 0:
        raise Unreadable("for", say("A length of time cannot be less than 0."))
    if picked["unit"] not in _SECONDS:
        raise Unreadable("for", say("Choose a unit of time."))
    return min(amount * _SECONDS[picked["unit"]], _LONGEST)


def show_hours(hours: Hours | None) -> Picked:
    has_ends = hours is not None and hours.start != hours.end
    ends = hours if hours and has_ends else Hours(time(22), time(6))
    return {
        "how": "between" if has_ends else "days" if hours else "always",
        "days": _show_days(hours.days if hours else EVERY_DAY),
        "start": f"{ends.start:%H:%M}",
        "end": f"{ends.end:%H:%M}",
    }


def hours_of(picked: Picked) -> Hours | None:
    """Return the hours that were picked, or None for any time."""
    if picked["how"] == "always":
        return None
    days = _days(picked["days"], "hours")
    if picked["how"] == "days":
        return None if days == EVERY_DAY else Hours(days=days)
    return Hours(_clock(picked["start"], "hours"), _clock(picked["end"], "hours"), days)


def show_watched_times(condition: Condition | None) -> Picked:
    """Return the choices for when a watch counts: in some hours, or at one time."""
    hours = show_hours(condition.hours if condition else None) | {"time": "22:00", "day": ""}
    if not (condition and (at := condition.at)):
        return hours
    day = at.day.isoformat() if at.day else ""
    return hours | {
        "how": "at",
        "time": f"{at.time:%H:%M}",
        "days": _show_days(at.days),
        "day": day,
    }


def watched_times_of(picked: Picked) -> tuple[Hours | None, CheckTime | None]:
    if picked["how"] != "at":
        return hours_of(picked), None
    clock = _clock(picked["time"], "hours")
    if picked["day"]:
        return None, CheckTime(clock, day=day_of(picked["day"], "hours"))
    return None, CheckTime(clock, _days(picked["days"], "hours"))


def show_pause() -> Picked:
    return {"how": "", "day": ""}


def pause_end(picked: Picked, calendar: Calendar) -> datetime | None:
    """Return when a pause ends, or None if it lasts until somebody resumes it."""
    if not (how := picked.get("how")):
        return None
    if how in PAUSES:
        return calendar.now + PAUSES[how][0]
    if how != "day":  # A program may post a length that the menu does not offer.
        return moment_from(how[:200], calendar)
    with blaming("until"):
        return schedule_timing.following(When(day=day_of(picked["day"], "until")), calendar)


def _show_days(days: tuple[int, ...]) -> list[str]:
    return [str(day) for day in days]


def _days(ticked: list[str], field: str) -> tuple[int, ...]:
    if not (days := tuple(day for day in EVERY_DAY if str(day) in ticked)):
        raise Unreadable(field, say("Choose at least one day."))
    return days


def _moment(picked: Picked, field: str) -> When:
    if picked["mark"] not in SUNS:
        # With its seconds, a clock's time is never taken for the other half of the day.
        return When(clock=_clock(picked["time"], field).isoformat(), by=picked["mark"] == "by")
    if abs(offset := _number(picked["offset"] or "0", field)) > _LONGEST_OFFSET:
        raise Unreadable(field, say("Choose a time within 12 hours of the sun's."))
    return When(sun=Sun(picked["mark"]), offset=offset)


def _offset_label(seconds: float) -> Message:
    if seconds > 0:
        return say("{length} after", length=duration(seconds))
    return say("{length} before", length=duration(-seconds)) if seconds else say("Exactly")


def day_of(text: str, field: str) -> date:
    with suppress(ValueError):
        # At either end of the calendar, a change of time zone would overflow.
        if date.min.year < (day := date.fromisoformat(text)).year < date.max.year:
            return day
    raise Unreadable(field, say("Choose a day."))


def _clock(text: str, field: str) -> time:
    try:
        given = time.fromisoformat(text)
    except ValueError:
        raise Unreadable(field, say("Choose a time.")) from None
    return time(given.hour, given.minute)


def _number(text: str, field: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Unreadable(field, say("Write a number, such as 20."))
    return number
