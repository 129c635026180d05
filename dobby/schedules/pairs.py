"""Making one schedule of a start and an end that were given, or stored, apart. No I/O."""

from dataclasses import replace

from dobby.house.model import House
from dobby.schedules import spans
from dobby.schedules.dates import Dates
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import End, Task
from dobby.schedules.timing import Timing
from dobby.values.locale import Locale


def joined_task(first: Task, second: Task, house: House, locale: Locale) -> Task | None:
    """The first with the second as its end, if the second comes once after each of its firings."""
    are_plain = all(it.steps and it == it.without_end() for it in (first, second))
    if not (are_plain and _follows(first.timing, second.timing, locale)):
        return None
    opposites = first.opposites(house)
    undoes = tuple(second.commands(house)) == opposites and len(opposites) == len(
        first.commands(house)
    )
    steps = () if undoes else second.steps
    end = End(
        timing=replace(second.timing, days=(), dates=Dates()), steps=steps, ahead=second.ahead
    )
    return replace(first, end=end)


def _follows(start: Timing, end: Timing, locale: Locale) -> bool:
    if start.once or end.once:
        return bool(start.once and end.once and start.once < end.once)
    if end.dates not in (start.dates, Dates()):
        return False
    if start.has_the_time_of(end) or ((start.sun or end.sun) and not locale.place):
        return False
    next_days = tuple(sorted((day + 1) % 7 for day in start.days))
    if spans.is_overnight(start, replace(end, days=()), locale):
        return end.days == next_days
    # Made in a season when a sun time and a clock time had crossed, it was given the next days.
    return end.days == start.days or (bool(start.sun) != bool(end.sun) and end.days == next_days)


def joined(first: Schedule, second: Schedule, house: House, locale: Locale) -> Schedule | None:
    """One schedule that has accounted for the same firings as the two.

    None if that would lose something: a half has its own days, author or pause, or is held up.
    """
    task = joined_task(first.task, second.task, house, locale)
    terms = [(it.author, it.by_hand, it.paused, it.until) for it in (first, second)]
    if task is None or terms[0] != terms[1] or first.owed or second.owed:
        return None
    cursor = max(first.cursor, second.cursor)
    pending = (next(it.firings(locale), None) for it in (first, second))
    if any(firing and firing.at <= cursor for firing in pending):
        return None
    end_is_due = first.last_day is not None and first.cursor > second.cursor
    whole = replace(first, task=task, cursor=cursor, end_is_due=end_is_due, end_id=second.id)
    return whole if set(second.skips) <= set(first.skips) else None
