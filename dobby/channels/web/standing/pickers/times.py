"""Pickers for days, times of day and lengths of time."""

import math
from collections.abc import Mapping
from datetime import date, time, timedelta
from typing import Any, TypeAlias

from multidict import MultiMapping

from dobby.schedules.task import Task
from dobby.schedules.timing import Sun, Timing
from dobby.services.drafts.parts import Unreadable
from dobby.understanding.resolve.periods import Calendar
from dobby.values.hours import EVERY_DAY, Hours, days_in_words
from dobby.wording import duration
from dobby.wording.figures import figure

Picked: TypeAlias = dict[str, Any]  # A picker's inputs by part, or only "text" if it was typed.

UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
PAUSES = ("1 hour", "8 hours", "1 day", "3 days", "1 week", "2 weeks")
_USUAL_END = Timing(at=time(23))
_OFFSETS = (300, 600, 900, 1200, 1800, 2700, 3600, 5400, 7200)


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


def start_in_words(picked: Picked) -> str:
    """Return "" for a start that is now."""
    if "text" in picked:
        return str(picked["text"])
    if picked["repeat"] == "now":
        return ""
    if picked["repeat"] == "once":
        return f"{_day(picked['day'], 'when')} {moment_in_words(picked, 'when')}"
    return f"{_days_in_words(picked['days'], 'when')} {moment_in_words(picked, 'when')}"


def show_end(task: Task, calendar: Calendar) -> Picked:
    """Its day is shown only if its time of day does not settle that."""
    end, start, day = task.end_time, task.timing.once, ""
    if end and end.once:
        local = end.once.astimezone(calendar.locale.zone)
        if not start or end.once - start >= timedelta(hours=23):
            day = local.date().isoformat()
        end = Timing(at=local.time())
    how = "at" if end else "after" if task.lasts else "never"
    return {"how": how, "day": day, **show_length(task.lasts), **show_moment(end or _USUAL_END)}


def end_in_words(picked: Picked, *, repeats: bool) -> dict[str, str]:
    """Return a draft's `for` and `until`."""
    if "text" in picked:
        return {"for": picked["text"]}
    if picked["how"] == "at":
        day = _day(picked["day"], "for") if picked["day"] and not repeats else ""
        return {"until": f"{day} {moment_in_words(picked, 'for')}".strip()}
    if picked["how"] != "after":
        return {"for": "", "until": ""}
    if not picked["amount"]:
        raise Unreadable("for", "Fill in how long it lasts.")
    return {"for": length_in_words(picked)}


def show_moment(timing: Timing) -> Picked:
    """A time of day, by the clock or by the sun."""
    return {
        "mark": str(timing.sun or "at"),
        "time": f"{timing.at:%H:%M}",
        "offset": str(round(timing.offset)),
    }


def moment_in_words(picked: Picked, field: str) -> str:
    if picked["mark"] not in list(Sun):
        return f"{'by' if picked['mark'] == 'by' else 'at'} {_clock(picked['time'], field)}"
    offset = _number(picked["offset"] or "0", field)
    return f"{_offset_in_words(offset)} {picked['mark']}" if offset else f"at {picked['mark']}"


def offsets(chosen: str) -> dict[str, str]:
    """Return the choices of how long before or after the sun's moment, with the chosen one."""
    seconds = {0, *_OFFSETS, *(-it for it in _OFFSETS)}
    if chosen.removeprefix("-").isdecimal() and len(chosen) < 7:
        seconds.add(int(chosen))
    return {str(it): _offset_in_words(it) if it else "Exactly" for it in sorted(seconds)}


def show_length(seconds: float | None) -> Picked:
    if not seconds:
        return {"amount": "", "unit": "minutes"}
    unit = next((name for name, size in reversed(UNITS.items()) if not seconds % size), "seconds")
    return {"amount": figure(seconds / UNITS[unit]), "unit": unit}


def length_in_words(picked: Picked) -> str:
    if "text" in picked or not picked["amount"]:
        return str(picked.get("text", ""))
    if (amount := _number(picked["amount"], "for")) < 0:
        raise Unreadable("for", "A length of time cannot be less than 0.")
    return f"{figure(amount)} {picked['unit']}"


def show_hours(hours: Hours | None) -> Picked:
    has_ends = hours is not None and hours.start != hours.end
    ends = hours if hours and has_ends else Hours(time(22), time(6))
    return {
        "how": "between" if has_ends else "days" if hours else "always",
        "days": _show_days(hours.days if hours else EVERY_DAY),
        "start": f"{ends.start:%H:%M}",
        "end": f"{ends.end:%H:%M}",
    }


def hours_in_words(picked: Picked) -> str:
    if "text" in picked or picked["how"] == "always":
        return str(picked.get("text", ""))
    days = _days_in_words(picked["days"], "hours")
    if picked["how"] == "days":
        return days if len(picked["days"]) < len(EVERY_DAY) else ""
    return f"{_clock(picked['start'], 'hours')} to {_clock(picked['end'], 'hours')} {days}"


def show_pause() -> Picked:
    return {"how": "", "day": ""}


def pause_in_words(picked: Mapping[str, str]) -> str:
    """Return when a pause ends, or "" if it lasts until somebody resumes it."""
    if "text" in picked:
        return picked["text"]
    return _day(picked["day"], "until") if picked["how"] == "day" else picked["how"]


def _show_days(days: tuple[int, ...]) -> list[str]:
    return [str(it) for it in days]


def _days_in_words(ticked: list[str], field: str) -> str:
    if not (days := tuple(it for it in EVERY_DAY if str(it) in ticked)):
        raise Unreadable(field, "Choose at least one day.")
    return days_in_words(days)


def _offset_in_words(seconds: float) -> str:
    return f"{duration(abs(seconds))} {'after' if seconds > 0 else 'before'}"


def _day(text: str, field: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise Unreadable(field, "Choose a day.") from None


def _clock(text: str, field: str) -> str:
    try:
        return f"{time.fromisoformat(text):%H:%M}"
    except ValueError:
        raise Unreadable(field, "Choose a time.") from None


def _number(text: str, field: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Unreadable(field, "Write a number, such as 20.")
    return number
