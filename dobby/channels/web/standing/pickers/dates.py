"""The picker for how far apart a schedule's days are, and for its first and last."""

from dataclasses import replace

from dobby.channels.web.standing.pickers.times import Picked, day_of
from dobby.schedules.dates import Dates
from dobby.services.drafts.parts import Unreadable
from dobby.understanding.english.time_phrases import When
from dobby.values.hours import EVERY_DAY
from dobby.wording import say


def show(dates: Dates) -> Picked:
    how = "days" if dates.every_days > 1 else "weeks" if dates.every_weeks > 1 else "each"
    return {
        "how": how,
        "every": str(max(dates.every_days, dates.every_weeks, 2)),
        "first": dates.first.isoformat() if dates.first else "",
        "last": dates.last.isoformat() if dates.last else "",
    }


def narrowed(start: When, picked: Picked) -> When:
    """Return a start that repeats, with the gaps and the days that were picked."""
    first, last = (day_of(picked[it], "dates") if picked[it] else None for it in ("first", "last"))
    start = replace(start, first=first, last=last)
    if picked["how"] not in ("days", "weeks"):
        return start
    if not (picked["every"].isdecimal() and len(picked["every"]) < 7):
        raise Unreadable("dates", say("Write a whole number, such as 2."))
    if picked["how"] == "days":
        return replace(start, days=EVERY_DAY, every_days=int(picked["every"]))
    return replace(start, every_weeks=int(picked["every"]))
